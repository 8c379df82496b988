from functools import cache
from pathlib import Path

import numpy as np

import cardtree
from cardtree.gym import Env

TESTS = Path(__file__).parents[1]
CASES = TESTS / "python/pack"


@cache
def content(folder):
    return cardtree.load(folder)


def case(id, **settings):
    return Env(id, packs=content(CASES), **settings)


def encounters(*folders):
    """Each battle and run that the packs themselves define."""
    found = []
    for folder in folders:
        info = content(folder).info()
        own = info["packs"][-1]["id"] + ":"
        for section in ("battles", "runs", "gauntlets"):
            found += [(folder, id) for id in info["ids"].get(section, []) if id.startswith(own)]
    return found


def seen(env, observation):
    """The entries that are not 0, by name."""
    return {env.observation_names[at]: float(observation[at]) for at in np.flatnonzero(observation)}


def allowed(env):
    return [env.action_names[action] for action in np.flatnonzero(env.action_masks())]


def take(env, *names):
    for name in names:
        step = env.step(env.action_names.index(name))
    return step


def any_action(env, dice):
    """It seldom stops, so that battles get somewhere."""
    weights = env.action_masks() * (0.1 + dice.random(len(env.action_names)))
    weights[0] /= 2
    return int(weights.argmax())


def is_halfway(env, observation):
    """Whether actions have been taken that make no whole command yet."""
    first = env.observation_names.index("picked stop")
    return observation[first : first + len(env.action_names)].any()
