"""Counts the instructions of both environments, and of the same commands in C++.

Episodes are recorded first, so that picking the actions is in no count. Each form then plays them
twice under callgrind, which counts the second time. Starting the battles is in every count.
"""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np

from cardtree import DATA
from cardtree.gym import Env, VectorEnv
from support import TESTS, content, encounters

ENVIRONMENTS = 8
STEPS = 500
ENCOUNTERS = encounters(TESTS / "reference", DATA / "sample", DATA / "siege", DATA / "duel")


def record(pack, id):
    """Like the bot `random`, it stops only when it can do nothing else."""
    envs = VectorEnv(id, ENVIRONMENTS, packs=content(pack))
    dice = np.random.default_rng(0)
    envs.reset(seed=0)
    actions, ends, episodes = [], [], []
    for step in range(STEPS):
        weights = envs.action_masks() * (1 + dice.random((ENVIRONMENTS, len(envs.action_names))))
        weights[:, 0] /= 4
        actions.append(weights.argmax(axis=1).tolist())
        _, _, terminated, truncated, _ = envs.step(np.array(actions[-1]))
        ends.append((terminated | truncated).tolist())
        for place in range(ENVIRONMENTS):
            if ends[-1][place] or step == STEPS - 1:
                commands = "\n".join(envs._episodes.commands(place))
                episodes.append({"seed": envs._episodes.seed(place), "commands": commands})
    return {"pack": str(pack), "id": id, "actions": actions, "ends": ends, "episodes": episodes}


def play_vector(envs, steps):
    envs.reset(seed=0)
    for actions in steps:
        envs.step(actions)


def play_single(env, episodes):
    for seed, actions in episodes:
        env.reset(seed=seed)
        for action in actions:
            env.step(action)


def split(recorded):
    """Each episode's seed, if it is an environment's first, and its actions."""
    episodes = []
    for place in range(ENVIRONMENTS):
        episodes.append((place, []))
        was_over = False
        for actions, ends in zip(recorded["actions"], recorded["ends"], strict=True):
            if was_over:
                episodes.append((None, []))
            else:
                episodes[-1][1].append(np.int64(actions[place]))
            was_over = ends[place]
    return episodes


def play(recorded):
    id, pack = recorded["id"], recorded["pack"]
    for form, env, moves in (
        (
            play_vector,
            VectorEnv(id, ENVIRONMENTS, packs=content(pack)),
            list(np.array(recorded["actions"])),
        ),
        (play_single, Env(id, packs=content(pack)), split(recorded)),
    ):
        form(env, moves)
        os.getppid()
        form(env, moves)
        os.getppid()


def counts(name, *command):
    """The instructions between each pair of calls of `getppid`."""
    options = ["--tool=callgrind", "--quiet", "--dump-before=getppid"]
    subprocess.run(["valgrind", *options, f"--callgrind-out-file={name}", *command], check=True)
    parts = sorted(Path().glob(f"{name}.*"), key=lambda part: int(part.suffix[1:]))
    return [int(re.search(r"^totals: (\d+)", part.read_text(), re.M)[1]) for part in parts[1::2]]


def compare(program):
    # callgrind counts each byte of a string instruction, which would make C++'s copies look dear.
    os.environ["GLIBC_TUNABLES"] = "glibc.cpu.x86_rep_movsb_threshold=100000000"
    recordings = [record(*encounter) for encounter in ENCOUNTERS]
    Path("episodes.json").write_text(json.dumps(recordings))
    native = counts("native", program, "episodes.json")
    python = counts("python", sys.executable, __file__, "--play", "episodes.json")
    print("Instructions a command; the aim is at most 3 times those of C++.")
    print(f"{'':26}{'entries':>8}{'steps':>7}{'C++':>8}{'vector':>15}{'single':>15}")
    for recorded, base, *forms in zip(recordings, native, python[::2], python[1::2], strict=True):
        commands = sum(len(episode["commands"].splitlines()) for episode in recorded["episodes"])
        steps = sum(len(actions) for _, actions in split(recorded))
        entries = len(Env(recorded["id"], packs=content(recorded["pack"])).observation_names)
        cells = "".join(f"{form // commands:8,} {form / base:5.2f}x" for form in forms)
        print(f"{recorded['id']:26}{entries:8,}{steps / commands:7.2f}{base // commands:8,}{cells}")


if sys.argv[1] == "--play":
    for each in json.loads(Path(sys.argv[2]).read_text()):
        play(each)
else:
    compare(sys.argv[1])
