"""Gymnasium's contract, and what the manual says of steps, seeds and endings."""

import json
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env

import cardtree
from cardtree.gym import ID, LAYOUT_VERSION, Env, VectorEnv
from support import CASES, TESTS, allowed, any_action, case, content, seen, take

KINDS = [("sample", "sample"), ("sample", "last_light"), ("duel", "duel"), ("siege", "siege")]


def hero(*deck, hp=20):
    return {"heroes": [{"hp": hp, "deck": list(deck)}]}


@pytest.mark.parametrize(("pack", "id"), KINDS)
def test_check_env_passes_with_no_warning(pack, id):
    with warnings.catch_warnings(action="error"):
        check_env(gymnasium.make(ID, encounter=id, packs=cardtree.DATA / pack).unwrapped)


@pytest.mark.parametrize(("pack", "id"), KINDS)
def test_the_vector_form_equals_gymnasiums_vector_of_single_ones(pack, id):
    settings = {"encounter": id, "packs": content(cardtree.DATA / pack), "max_steps": 70}
    ours = gymnasium.make_vec(ID, 3, **settings)
    theirs = gymnasium.make_vec(ID, 3, vectorization_mode="sync", **settings)
    assert isinstance(ours, VectorEnv)
    assert ours.observation_space == theirs.observation_space
    assert ours.action_space == theirs.action_space
    step, expected = ours.reset(seed=5), theirs.reset(seed=5)
    dice = np.random.default_rng(0)
    for _ in range(250):
        for mine, its in zip(step[:-1], expected[:-1], strict=True):
            np.testing.assert_array_equal(mine, its, strict=True)
        for key in ("action_mask", "_action_mask"):
            np.testing.assert_array_equal(step[-1][key], expected[-1][key], strict=True)
        np.testing.assert_array_equal(
            step[-1].get("refused", False), expected[-1].get("refused", False)
        )
        actions = (dice.random(ours.action_masks().shape) + 0.9 * ours.action_masks()).argmax(1)
        step, expected = ours.step(actions), theirs.step(actions)


def test_a_seed_starts_the_battle_of_that_seed_and_decides_the_later_ones():
    env = Env("sample")
    hashes = []
    for seed in (7, None, None, 7, None, None):
        env.reset(seed=seed)
        hashes.append(env.battle().hash)
    assert hashes[0] == cardtree.load().start("sample", 7).hash
    assert hashes[:3] == hashes[3:] and len(set(hashes)) == 3


def test_with_no_seed_each_environment_plays_other_battles():
    envs = [VectorEnv("yard", 2, packs=content(CASES)) for _ in range(2)]
    for each in envs:
        each.reset()
    assert len({each.battle(place).hash for each in envs for place in range(2)}) == 4


def test_a_card_and_then_its_target_are_picked():
    env = case("yard")
    observation, info = env.reset(seed=0)
    assert allowed(env) == ["stop", "cards/cases:guard", "cards/cases:jab"]
    assert seen(env, observation)["own hand cards/cases:jab"] == 2
    assert env.action_space.sample(mask=info["action_mask"]) in np.flatnonzero(env.action_masks())
    facts = seen(env, take(env, "cards/cases:jab")[0])
    assert facts["asks target"] == facts["picked cards/cases:jab"] == 1
    assert allowed(env) == ["foe 0", "foe 1"]
    facts = seen(env, take(env, "foe 1")[0])
    assert (facts["foe 0 hp"], facts["foe 1 hp"], facts["asks command"]) == (10, 6, 1)


def test_copies_that_differ_and_units_with_no_slot_go_by_place():
    env = case("crowd", units=(1, 2))
    env.reset(seed=0)
    facts = seen(env, take(env, "cards/cases:jab")[0])
    assert allowed(env) == ["option 0", "option 1"]
    assert [facts.get(f"option {place} value", 0) for place in (0, 1)] == [0, 1]
    take(env, "option 1", "foe 1", "option 7")
    assert len(allowed(env)) == 6
    take(env, "option 5")
    assert [enemy["hp"] for enemy in env.battle().state()["enemies"]] == [10] * 13 + [5]


def test_a_choice_is_answered_item_by_item():
    env = case("crowd")
    env.reset(seed=0)
    facts = seen(env, take(env, "cards/cases:sort")[0])
    assert (facts["choice min"], facts["choice max"]) == (1, 2)
    assert facts["asker cards/cases:sort"] == facts["purpose std:discard"] == 1
    assert "stop" not in allowed(env)
    facts = seen(env, take(env, "cards/cases:guard", "stop")[0])
    assert facts["own discard_pile cards/cases:guard"] == facts["asks command"] == 1


def test_a_masked_out_action_changes_nothing():
    env = case("yard")
    before, _ = env.reset(seed=0)
    after, *rest, info = take(env, "foe 0")
    assert (after == before).all() and after is not before
    assert rest == [0, False, False] and info["refused"]
    assert not take(env, "stop")[-1]["refused"]


def test_an_episode_is_cut_short():
    env = case("yard", max_steps=2)
    env.reset()
    assert [take(env, "foe 0")[2:4] for _ in range(2)] == [(False, False), (False, True)]
    env = case("yard")
    env.reset()
    assert [take(env, "stop")[3] for _ in range(100)] == [False] * 99 + [True]
    env = case("yard", overrides=hero("again"), max_steps=20_000)
    env.reset()
    assert [take(env, "cards/cases:again")[3] for _ in range(10_000)][-2:] == [False, True]


@pytest.mark.parametrize("seat", [0, 1])
def test_the_reward_is_the_result_for_the_agents_side(seat):
    env = Env("duel", packs=content(cardtree.DATA / "duel"), seats=[seat])
    dice = np.random.default_rng(0)
    results = set()
    for seed in range(12):
        env.reset(seed=seed)
        reward, terminated = 0, False
        while not terminated:
            assert reward == 0
            _, reward, terminated, _, _ = env.step(any_action(env, dice))
        results.add((env.battle().result, reward))
        assert allowed(env) == ["stop"]
    assert results == {("win", 1 - 2 * seat), ("loss", 2 * seat - 1)}


def test_a_battle_that_is_lost_before_the_first_decision_takes_one_step():
    rival = {"enemies": [{"hp": 1, "commanded": True, "deck": ["jab"]}], **hero("jab")}
    env = case("alley", seats=[1], bot="greedy", overrides=rival)
    env.reset()
    assert take(env, "stop")[1:4] == (-1, True, False)


def test_the_agent_plays_each_of_its_seats_and_a_bot_the_rest():
    env = case("pair")
    facts = seen(env, env.reset(seed=0)[0])
    assert (facts["ally 0 hp"], facts["allied hand cards/cases:guard"]) == (20, 1)
    assert seen(env, take(env, "stop")[0])["ally 0 hp"] == 25
    env = case("pair", seats=[1])
    assert seen(env, env.reset(seed=0)[0])["foe 0 hp"] == 26


def test_a_fault_in_the_rules_raises_and_needs_a_reset():
    envs = VectorEnv("yard", 2, packs=content(CASES), overrides=hero("broken"))
    envs.reset()
    with pytest.raises(cardtree.FaultError, match=r"pack\.json:\d+"):
        envs.step(np.full(2, envs.action_names.index("cards/cases:broken")))
    with pytest.raises(ResetNeeded):
        envs.step(np.zeros(2, int))
    envs.reset()
    envs.step(np.zeros(2, int))


def started(env):
    env.reset()
    return env


def vector():
    return started(VectorEnv("yard", 2, packs=content(CASES)))


@pytest.mark.parametrize(
    ("mistake", "error", "words"),
    [
        (lambda: case("yrad"), cardtree.InputError, "yard"),
        (lambda: case("yard", overrides={"heros": []}), cardtree.InputError, "heroes"),
        (lambda: case("yard", bot="clever"), ValueError, "no bot 'clever'"),
        (lambda: case("yard", seats=[1]), ValueError, "no seat 1"),
        (lambda: case("yard", seats=[]), ValueError, "one seat"),
        (lambda: case("alley", seats=[0, 1]), ValueError, "one side"),
        (lambda: case("yard", units=(0, 1)), ValueError, "units"),
        (lambda: case("yard", max_steps=0), ValueError, "max_steps"),
        (lambda: case("yard", render_mode="human"), ValueError, "replay"),
        (lambda: case("yard").step(0), ResetNeeded, "reset"),
        (lambda: case("yard").action_masks(), ResetNeeded, "reset"),
        (lambda: case("yard").battle(), ResetNeeded, "reset"),
        (lambda: case("yard").reset(seed=2**64), ValueError, "seed"),
        (lambda: case("yard").reset(options={"hp": 1}), ValueError, "hp"),
        (lambda: take(started(case("yard", max_steps=1)), "stop", "stop"), ResetNeeded, "reset"),
        (lambda: started(case("yard")).step(-1), ValueError, "no action -1"),
        (lambda: started(case("yard")).step(2**70), ValueError, "no action"),
        (lambda: started(case("yard")).step(0.5), TypeError, "float"),
        (lambda: VectorEnv("sample", 0), ValueError, "num_envs"),
        (lambda: vector().step(np.zeros(3, int)), ValueError, r"\(2,\)"),
        (lambda: vector().step(np.zeros(2)), TypeError, "float"),
        (lambda: vector().step(np.array([0, 999])), ValueError, "no action 999"),
        (lambda: vector().reset(seed=[1]), ValueError, "1 seeds"),
        (lambda: vector().battle(2), ValueError, "place"),
    ],
)
def test_a_mistake_is_named(mistake, error, words):
    with pytest.raises(error, match=words):
        mistake()


def test_the_layout_is_that_of_the_release():
    """A later `std` may add names. Those that there were must keep their meaning."""
    folder = TESTS / f"python/frozen/layout{LAYOUT_VERSION}"
    for episode in json.loads((folder / "episodes.json").read_text()):
        env = Env(episode["id"], packs=TESTS / episode["pack"])
        for key, names in (("actions", env.action_names), ("entries", env.observation_names)):
            assert [name for name in names if name in episode[key]] == episode[key]
        observation, _ = env.reset(seed=episode["seed"])
        for step in episode["steps"]:
            facts = seen(env, observation).items()
            assert {key: value for key, value in facts if key in episode["entries"]} == step["seen"]
            assert allowed(env) == step["allowed"]
            observation = take(env, step["action"])[0]
