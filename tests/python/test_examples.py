"""The manual's page and the example, as their readers run them."""

import re
import subprocess
import sys

from support import TESTS

ROOT = TESTS.parent


def run(*arguments):
    return subprocess.run(
        [sys.executable, *arguments], check=True, stdout=subprocess.PIPE, text=True
    ).stdout


def test_a_short_training_beats_random_on_new_seeds():
    example = ROOT / "app/bindings/python/examples/train.py"
    printed = run(example, "--updates", "150", "--battles", "200")
    agent, random = map(int, re.findall(r"wins (\d+)", printed))
    assert agent > 2 * random > 0


def test_the_manual_prints_what_it_shows():
    """A `text` block holds what the `python` block before it prints."""
    page = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    code, shown = (
        "".join(re.findall(f"```{kind}\n(.*?)```", page, re.S)) for kind in ("python", "text")
    )
    assert shown and run("-c", code) == shown
