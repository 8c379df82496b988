"""The installed wheel plays the committed replays as C++ does."""

import json
import os
import subprocess
from pathlib import Path
from typing import get_args

import pytest

import cardtree
from cardtree._animator import MarkerKind
from support import TESTS

REPLAYS = [
    path
    for pattern in ("sample/*.json", "frozen/*/replays/*.json", "frozen/rules2/*.json")
    for path in sorted((TESTS / "replay").glob(pattern))
]


def test_the_package_lies_outside_the_checkout():
    assert not Path(cardtree.__file__).is_relative_to(TESTS.parent)
    assert not cardtree.DATA.is_relative_to(TESTS.parent)
    assert len(REPLAYS) >= 24


@pytest.fixture(scope="module")
def sample():
    return cardtree.load()


@pytest.fixture(scope="module")
def expected():
    command = [os.environ["EXPECTED_REPLAYS"], TESTS.parent / "data", *REPLAYS]
    lines = subprocess.run(command, check=True, capture_output=True).stdout.splitlines()
    return dict(zip(REPLAYS, map(json.loads, lines), strict=True))


@pytest.mark.parametrize("path", REPLAYS, ids=lambda path: str(path.relative_to(TESTS)))
def test_hashes_and_markers_are_those_of_cpp(path, sample, expected):
    text = path.read_text(encoding="utf-8")
    battle = sample.replay(text, commands=0)
    animator = battle.animator()
    hashes = [battle.hash]
    for command in expected[path]["commands"]:
        battle.apply(command)
        hashes.append(battle.hash)
    assert hashes == expected[path]["hashes"]
    assert sample.replay(text).hash == hashes[-1]

    ticks = [animator.advance(0)]
    while ticks[-1].is_playing:
        ticks.append(animator.advance(777))
    markers = [
        [get_args(MarkerKind).index(each.kind), each.at_ms, each.tree, each.node, each.index]
        for tick in ticks
        for each in tick.markers
    ]
    assert markers == expected[path]["markers"]
