"""What must hold in each battle and run of the repository's packs."""

import json

import numpy as np
import pytest

import cardtree
from cardtree.gym import Env
from support import CASES, TESTS, any_action, content, encounters, is_halfway, seen

PACKS = [cardtree.DATA / name for name in ("sample", "duel", "siege")]
PACKS += [CASES, TESTS / "boards", TESTS / "share/pack", TESTS / "run/frozen/1/pack"]
each_encounter = pytest.mark.parametrize(("pack", "id"), encounters(*PACKS))


def commands_within_reach(env, seed, taken):
    """The agent's next command, for each way to go on from these actions."""

    def go(actions):
        observation, _ = env.reset(seed=seed)
        for action in actions:
            observation = env.step(action)[0]
        return observation

    go(taken)
    given = len(env._episodes.commands(0))
    found, open_ends = [], [[]]
    while open_ends:
        more = open_ends.pop()
        observation = go(taken + more)
        if more and not is_halfway(env, observation):
            found += env._episodes.commands(0)[given : given + 1]
        else:
            open_ends += [[*more, action] for action in np.flatnonzero(env.action_masks())]
    go(taken)
    return found


def is_forbidden(battle, command, seat):
    try:
        battle.copy().apply(command, seat)
    except cardtree.RefusedError as error:
        assert "cannot see" in str(error)
        return True
    return False


def meaning(command, state):
    """The same for commands that differ only in copies that are alike, or in the order of picks."""
    words = command.replace("#", " card:").split()

    def card(number):
        return json.dumps(state["cards"][int(number)], sort_keys=True)

    if "choose" in words:
        options = [
            state["choice"]["options"][int(pick)] for pick in words[words.index("choose") + 1 :]
        ]
        return str(sorted(card(each["card"]) if "card" in each else str(each) for each in options))
    return " ".join(card(word[5:]) if word.startswith("card:") else word for word in words)


@each_encounter
def test_the_actions_reach_the_legal_commands_and_no_other(pack, id):
    env = Env(id, packs=content(pack))
    dice = np.random.default_rng(0)
    observation, _ = env.reset(seed=3)
    taken = []
    for _ in range(40):
        if not is_halfway(env, observation) and len(taken) % 3 == 0:
            battle = env.battle()
            state = battle.state()
            reached = commands_within_reach(env, 3, taken)
            for command in reached:
                battle.copy().apply(command)
            # Where a secret has a say, the seat's own list is the measure.
            seat = state["next_seat"]
            legal = [each for each in battle.legal(seat) if not is_forbidden(battle, each, seat)]
            if len(legal) < 100:
                share = battle.state(seat)
                assert {meaning(each, state) for each in reached} == {
                    meaning(each, share) for each in legal
                }
        taken.append(any_action(env, dice))
        observation, _, terminated, truncated, _ = env.step(taken[-1])
        if terminated or truncated:
            break


@each_encounter
def test_the_observation_tells_the_state(pack, id):
    env = Env(id, packs=content(pack), units=(62, 62))
    assert len(set(env.observation_names)) == len(env.observation_names)
    assert len(set(env.action_names)) == len(env.action_names)
    dice = np.random.default_rng(1)
    observation, _ = env.reset(seed=4)
    for _ in range(25):
        observation, _, terminated, truncated, info = env.step(any_action(env, dice))
        if terminated or truncated:
            break
    state, facts = env.battle().state(), seen(env, observation)
    assert facts.get("turn", 0) == state["turn"]
    for side, units in (("ally", state["heroes"]), ("foe", state["enemies"])):
        standing = [
            (unit["hp"], unit["block"]) for unit in units if unit["hp"] and not unit.get("gone")
        ]
        shown = [
            (facts[f"{side} {slot} hp"], facts.get(f"{side} {slot} block", 0))
            for slot in range(62)
            if f"{side} {slot} hp" in facts
        ]
        assert sorted(shown) == sorted(standing)
