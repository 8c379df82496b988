"""Packs: loading them, and starting what they hold."""

import ctypes
import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Self

from . import _c, _native, _stage
from ._actions import Action, add_action
from ._battle import Battle

DATA = Path(_native.__file__).parent / "data"
"""The folder of the packs that come with the wheel: `std`, `sample`, `duel` and `siege`."""


class Content:
    """Loaded packs, which `load` gives. It never changes."""

    def __init__(self, handle: _c.Handle) -> None:
        self._handle = handle

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def info(self) -> _c.Json:
        """`packs`, `languages`, `warnings`, and in `ids` the full ids of each section."""
        return _c.get_json("content_info", self._handle)

    def describe(self, section: str, id: str, language: str | None = None) -> _c.Json:
        """A definition's `name`, `text` and `body`. `section` is such as "cards"."""
        return _c.get_json("content_describe", self._handle, *map(_c.utf8, (section, id, language)))

    def start(
        self, id: str, seed: int = 0, overrides: Mapping[str, object] | None = None
    ) -> Battle:
        """Starts a battle, a run or a gauntlet. The keys of `overrides` replace its own."""
        keys = None if overrides is None else json.dumps(dict(overrides))
        start = (_c.utf8(id), _c.utf8(keys), ctypes.c_uint64(_c.checked_seed(seed)))
        return Battle(_c.Handle("battle_start", self._handle, *start, needs=self._handle))

    def replay(self, text: str, commands: int | None = None) -> Battle:
        """Plays the text of a replay or a save, or its first commands. Fails if a hash differs."""
        count = -1 if commands is None else _c.ranged("commands", commands, 0, 2**31 - 1)
        return Battle(
            _c.Handle("battle_load", self._handle, _c.utf8(text), count, needs=self._handle)
        )

    def art(self, section: str, id: str) -> int | None:
        """The number of the texture that stands for a definition, such as a card's picture."""
        return _c.get_number("content_art", self._handle, _c.utf8(section), _c.utf8(id)) or None

    def texture(self, number: int) -> _stage.Texture:
        """Decodes a texture. A number means the same in all of this content's battles."""
        with _c.borrow("content_texture", self._handle, _c.int32("number", number)) as address:
            return _stage.read_texture(address)


def load(
    *folders: str | os.PathLike[str],
    files: Mapping[str, str | bytes] | None = None,
    actions: Iterable[Action] = (),
) -> Content:
    """Loads `std`, then each pack's folder and what it depends on; with no pack, the sample.

    `files` holds packs in memory, by paths such as "frost/pack.json".
    """
    loader = _c.Handle("loader_new", _c.utf8(str(DATA)))
    for folder in folders:
        _c.call("loader_add_folder", loader, _c.utf8(os.fspath(folder)))
    for path, held in (files or {}).items():
        data = held.encode() if isinstance(held, str) else bytes(memoryview(held))
        _c.call("loader_add_file", loader, _c.utf8(path), data, ctypes.c_size_t(len(data)))
    callbacks = [add_action(loader, action) for action in actions]
    return Content(_c.Handle("content_load", loader, needs=callbacks))
