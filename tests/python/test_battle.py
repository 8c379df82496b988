"""The layer over the C API."""

import copy
import gc
import importlib.metadata
import json

import pytest

import cardtree
from support import CASES, content

DICE = {
    "dice/pack.json": json.dumps(
        {
            "pack": {"id": "dice", "format": 2},
            "cards": {
                "toss": {
                    "target": "enemy",
                    "effects": [{"game:toss": 6, "as": "roll"}, {"block": "roll.total"}],
                }
            },
            "battles": {"game": {"heroes": [{"hp": 9, "deck": ["toss"]}], "enemies": [{"hp": 50}]}},
        }
    )
}


def dice_game(run):
    action = cardtree.Action("toss", run, params=["sides"], results=["total"], performs=["damage"])
    return cardtree.load(files=DICE, actions=[action])


def test_the_version_is_that_of_the_wheel():
    assert cardtree.__version__ == importlib.metadata.version("cardtree")


def test_a_command_changes_the_state_and_gives_its_tree():
    battle = content(CASES).start("yard", seed=1)
    assert "end" in battle.legal()
    tree = battle.apply("play jab enemy 1", tree=True)
    assert "std:attack" in json.dumps(tree)
    assert [enemy["hp"] for enemy in battle.state()["enemies"]] == [10, 6]


def test_a_bot_says_that_it_cannot_be_copied():
    with pytest.raises(TypeError, match="cannot be pickled or copied"):
        copy.deepcopy(cardtree.Bot("random"))


def test_a_copy_and_a_save_go_on_by_themselves():
    battle = content(CASES).start("yard")
    battle.apply("play guard")
    others = [battle.copy(), copy.copy(battle), copy.deepcopy(battle)]
    others.append(content(CASES).replay(battle.save()))
    before = battle.hash
    battle.apply("end")
    assert [other.hash for other in others] == [before] * 4
    assert battle.hash != before


def test_a_seat_gets_only_its_share():
    battle = content(CASES).start("alley")
    ids = [{card["id"] for card in battle.state(viewer)["cards"]} for viewer in (0, -1, -2)]
    assert ids == [{"jab", "guard", "rest", "?"}, {"?"}, {"jab", "guard", "rest"}]
    assert battle.legal(1) == []


def test_text_comes_in_any_language():
    sample = cardtree.load()
    battle = sample.start("sample")
    play = battle.legal()[0]
    english, korean = (battle.preview(play, language=code) for code in (None, "ko"))
    assert english["text"].isascii() and not korean["text"].isascii()
    assert sample.describe("cards", english["id"], "ko")["name"] == korean["name"]
    assert "intent" in {caption["kind"] for caption in battle.captions()}


def test_a_bot_plays_to_the_end():
    battle, bot = content(CASES).start("yard"), cardtree.Bot("search", playouts=20, training=500)
    while command := bot.decide(battle):
        battle.apply(command)
    assert battle.result == "win"


def test_the_shown_state_catches_up_and_the_stage_is_drawn():
    sample = cardtree.load()
    battle = sample.start("sample")
    animator = battle.animator()
    animator.skip()
    before = animator.shown()["turn"]
    battle.apply("end")
    assert animator.shown()["turn"] == before
    tick = animator.advance(animator.tree(1)["end_ms"])
    assert animator.shown()["turn"] == before + 1 and not tick.is_playing
    assert tick.markers[-1].details["node"]["end_ms"] == animator.tree(1)["end_ms"]
    assert tick.sounds and all(sound.file.is_file() for sound in [*tick.sounds, tick.music])

    drawn, mirrored = animator.draw(), animator.draw(enemies_left=True)
    assert drawn.units[0].target == "hero 0" and drawn.units[0].opacity == 1
    assert drawn.units[0].position.x < cardtree.STAGE_SIZE[0] / 2 < mirrored.units[0].position.x
    assert drawn.sprites[0].layer == 0 and drawn.sprites[0].tint.a == 1
    texture = sample.texture(drawn.sprites[0].texture)
    assert len(texture.rgba) == 4 * texture.width * texture.height > 0
    assert sample.texture(sample.art("icons", "energy")).width > 0


def test_a_native_action_outlives_all_that_named_it():
    def toss(call):
        call.perform("damage", call.read(call.source, "hp"), call.target)
        return {"total": 100 + call.roll(call.arguments["sides"])}

    battle = dice_game(toss).start("game").copy()
    del toss
    gc.collect()
    battle.apply("play toss")
    assert battle.state()["enemies"][0]["hp"] == 41
    assert 100 <= battle.state()["heroes"][0]["block"] < 106


def test_an_exception_in_a_native_action_undoes_the_command():
    battle = dice_game(lambda call: {"total": 1 // 0}).start("game")
    before = battle.hash
    with pytest.raises(cardtree.FaultError, match="ZeroDivisionError") as raised:
        battle.apply("play toss")
    assert isinstance(raised.value.__cause__, ZeroDivisionError)
    assert battle.hash == before


def test_an_interrupt_in_a_native_action_is_passed_on():
    def interrupt(call):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        dice_game(interrupt).start("game").apply("play toss")


def test_a_call_that_is_kept_is_refused():
    calls = []
    dice_game(calls.append).start("game").apply("play toss")
    with pytest.raises(cardtree.MisuseError, match="has returned"):
        calls[0].roll(6)


@pytest.mark.parametrize(
    ("mistake", "error", "words"),
    [
        (lambda battle: battle.apply("play rest"), cardtree.RefusedError, "not in hand"),
        (lambda battle: battle.apply("dance"), cardtree.InputError, "dance"),
        (lambda battle: battle.apply("end\0"), cardtree.MisuseError, "NUL"),
        (lambda battle: battle.apply(3), TypeError, "str"),
        (lambda battle: battle.state(5), cardtree.MisuseError, "5"),
        (lambda battle: battle.state(2**32), cardtree.MisuseError, "viewer"),
        (lambda battle: battle.animator().advance(-1), cardtree.MisuseError, "below 0"),
        (lambda _: content(CASES).start("yrad"), cardtree.InputError, "yard"),
        (lambda _: content(CASES).start("yard", seed=-1), cardtree.MisuseError, "seed"),
        (lambda _: content(CASES).replay("{}"), cardtree.InputError, "replay"),
        (lambda _: cardtree.load("nowhere"), cardtree.InputError, "nowhere"),
        (lambda _: cardtree.load(files={"a/pack.json": "{"}), cardtree.InputError, "pack.json:1"),
        (lambda _: cardtree.Bot("clever"), ValueError, "clever"),
    ],
)
def test_a_mistake_raises_and_changes_nothing(mistake, error, words):
    battle = content(CASES).start("yard")
    before = battle.hash
    with pytest.raises(error, match=words):
        mistake(battle)
    assert battle.hash == before
