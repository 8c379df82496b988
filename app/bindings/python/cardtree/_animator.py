"""The clock that plays a battle's trees, and the markers that it passes."""

import ctypes
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeAlias

from . import _c, _stage

MarkerKind: TypeAlias = Literal["node_start", "part_start", "change", "cue", "node_end"]
_KINDS: tuple[MarkerKind, ...] = ("node_start", "part_start", "change", "cue", "node_end")


@dataclass(frozen=True)
class Marker:
    """A moment that the clock has passed. Tree 0 is the start, and tree n the nth command."""

    kind: MarkerKind
    at_ms: int
    end_ms: int
    tree: int
    node: int
    index: int
    action: str
    part: str
    details: _c.Json
    """`node`, and any `part` or `change`, as in `Animator.tree`."""


@dataclass(frozen=True)
class Sound:
    file: Path
    volume: float
    pitch: float
    pan: float
    fade_ms: int


@dataclass(frozen=True)
class Tick:
    """What one move of the clock passed, and where the clock now stands."""

    now_ms: int
    end_ms: int
    trees: int
    trees_ended: int
    markers: list[Marker]
    sounds: list[Sound]
    music: Sound | None
    ambience: Sound | None

    @property
    def is_playing(self) -> bool:
        return self.trees_ended < self.trees


class _Marker(ctypes.Structure):
    _fields_ = [
        *_c.fields(ctypes.c_int64, "at_ms end_ms"),
        *_c.fields(ctypes.c_int32, "kind tree node index"),
        *_c.fields(ctypes.c_char_p, "action part json"),
    ]

    def read(self) -> Marker:
        place = (self.at_ms, self.end_ms, self.tree, self.node, self.index)
        names = (self.action.decode(), self.part.decode())
        return Marker(_KINDS[self.kind], *place, *names, json.loads(self.json))


class _Sound(ctypes.Structure):
    _fields_ = [
        ("file", ctypes.c_char_p),
        *_c.fields(ctypes.c_float, "volume pitch pan"),
        ("fade_ms", ctypes.c_int32),
    ]

    def read(self) -> Sound:
        return Sound(Path(self.file.decode()), self.volume, self.pitch, self.pan, self.fade_ms)


class _Tick(ctypes.Structure):
    _fields_ = [
        *_c.fields(ctypes.c_int64, "now_ms end_ms"),
        *_c.fields(ctypes.c_int32, "trees trees_ended marker_count sound_count"),
        ("markers", _c.pointers(_Marker)),
        ("sounds", _c.pointers(_Sound)),
        *_c.fields(ctypes.POINTER(_Sound), "music ambience"),
    ]

    def read(self) -> Tick:
        return Tick(
            self.now_ms,
            self.end_ms,
            self.trees,
            self.trees_ended,
            [each.contents.read() for each in self.markers[: self.marker_count]],
            [each.contents.read() for each in self.sounds[: self.sound_count]],
            self.music.contents.read() if self.music else None,
            self.ambience.contents.read() if self.ambience else None,
        )


class Animator:
    """Plays one viewer's trees, one after another. `Battle.animator` gives one."""

    def __init__(self, handle: _c.Handle) -> None:
        self._handle = handle

    def advance(self, elapsed_ms: int) -> Tick:
        """Moves the clock forwards. It stops at the end of the last tree."""
        elapsed = _c.int64("elapsed_ms", elapsed_ms)
        with _c.borrow("animator_advance", self._handle, elapsed) as address:
            return _Tick.from_address(address).read()

    def seek(self, time_ms: int) -> None:
        """Jumps to a time on the clock, back or forth, with no markers."""
        _c.call("animator_seek", self._handle, _c.int64("time_ms", time_ms))

    def skip(self) -> None:
        """Jumps to the end of the last tree."""
        self.seek(2**63 - 1)

    def shown(self) -> _c.Json:
        """The shown state, which catches up with the battle as changes appear."""
        return _c.get_json("animator_shown", self._handle)

    def tree(self, number: int, language: str | None = None) -> _c.Json:
        """A tree with its times, as in `cardtree timeline --json`."""
        which = _c.int32("number", number)
        return _c.get_json("animator_tree", self._handle, which, _c.utf8(language))

    def draw(
        self,
        language: str | None = None,
        *,
        reduced_motion: bool = False,
        enemies_left: bool = False,
    ) -> _stage.DrawList:
        """The stage at the clock's present time: background, actors, part effects and popups."""
        flags = (1 if reduced_motion else 0) | (2 if enemies_left else 0)
        with _c.borrow("animator_draw", self._handle, _c.utf8(language), flags) as address:
            return _stage.read_draw_list(address)
