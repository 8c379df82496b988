"""Two battles that differ only in a secret give the same observation and the same mask."""

import numpy as np
import pytest

from cardtree.gym import Env
from support import allowed, any_action, case, content, encounters, is_halfway, seen, take
from test_every_encounter import PACKS


def alley(mine, **rival):
    enemy = {"hp": 20, "commanded": True, "deck": [], **rival}
    return {"heroes": [{"hp": 20, "deck": mine}], "enemies": [enemy]}


def view(env, observation):
    return seen(env, observation), allowed(env)


def first_view(id, seed=0, **settings):
    env = case(id, **settings)
    return view(env, env.reset(seed=seed)[0])


@pytest.mark.parametrize("mine", [["jab"], ["peek"], ["swipe"]])
def test_the_other_hand_does_not_show(mine):
    def views(**keys):
        hands = (["guard", "jab"], ["rest", "rest"])
        return [first_view("alley", overrides=alley(mine, piles={"hand": h}) | keys) for h in hands]

    hidden, shown = views(), views(visible_to={"hand": "everyone"})
    assert hidden[0] == hidden[1] and hidden[0][0]["opposing hand count"] == 2
    assert shown[0] != shown[1]


@pytest.mark.parametrize("mine", [["jab"], ["taunt"]])
def test_a_hidden_variable_does_not_show(mine):
    def views(**keys):
        rivals = (alley(mine, vars={"luck": luck}) for luck in (1, 3))
        return [first_view("alley", overrides=rival | keys) for rival in rivals]

    hidden, shown = views(), views(visible_to={"luck": "everyone"})
    assert hidden[0] == hidden[1] and shown[0] != shown[1]


def test_a_hidden_intent_does_not_show():
    def views(**keys):
        return {str(first_view("read", seed, overrides=keys)) for seed in range(12)}

    assert len(views()) == 1 and len(views(visible_to={"intent": "everyone"})) == 2


@pytest.mark.parametrize("zone", ["draw_pile", "bag"])
def test_the_order_of_a_secret_zone_does_not_show(zone):
    cards = ["guard", "jab", {"id": "jab", "level": 1}]
    views, hashes = [], set()
    for order in (cards, cards[::-1]):
        env = case("yard", overrides={"heroes": [{"hp": 20, "piles": {zone: order}}]})
        views.append([view(env, env.reset(seed=0)[0]), view(env, take(env, "cards/cases:jab")[0])])
        hashes.add(env.battle().hash)
    assert len(hashes) == 2 and views[0] == views[1]


def test_a_trap_that_forbids_a_play_shows_only_when_that_is_tried():
    envs = [
        case("alley", overrides=alley(["jab"], piles={"traps": [trap]})) for trap in ("gag", "dud")
    ]
    views = [view(env, env.reset(seed=0)[0]) for env in envs]
    assert views[0] == views[1] and "cards/cases:jab" in views[0][1]
    assert [take(env, "cards/cases:jab")[-1]["refused"] for env in envs] == [True, False]
    assert [env.battle().state()["enemies"][0]["hp"] for env in envs] == [20, 16]
    take(envs[0], "cards/cases:jab")
    assert allowed(envs[0]) == ["stop"]


def test_a_hidden_card_that_is_aimed_at_is_any_of_its_pile():
    env = case("alley", overrides=alley(["swipe"], piles={"hand": ["guard", "jab"]}))
    lost = set()
    for seed in range(12):
        env.reset(seed=seed)
        facts = seen(env, take(env, "cards/cases:swipe")[0])
        lost |= {name for name in facts if name.startswith("opposing discard_pile cards/")}
    assert len(lost) == 2


@pytest.mark.parametrize(("pack", "id"), encounters(*PACKS))
def test_every_guess_at_the_secrets_looks_the_same(pack, id):
    """The engine's guess replaces all that the seat cannot see, and the episode goes on in it."""
    env = Env(id, packs=content(pack))
    dice = np.random.default_rng(2)
    observation, _ = env.reset(seed=0)
    decision = [(None, view(env, observation))]
    for number in range(200):
        action = any_action(env, dice)
        observation, _, terminated, truncated, info = env.step(action)
        if terminated or truncated:
            observation, _ = env.reset()
        if is_halfway(env, observation):
            decision.append((action, view(env, observation)))
        elif len(decision) == 1 and info["refused"]:
            continue
        else:
            decision = [(None, view(env, observation))]
        if not info["refused"]:
            observation = env._episodes.observe_a_guess(number)[0]
            for action, expected in decision:
                observation = observation if action is None else env.step(action)[0]
                assert view(env, observation) == expected
