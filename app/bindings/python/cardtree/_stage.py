"""The stage's draw list and its textures. The fields are those of the C API's structs."""

import ctypes
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from . import _c

STAGE_SIZE: Final = (1280, 720)
"""Positions are in pixels of a stage of this size, from its top left."""


class Point(NamedTuple):
    x: float
    y: float


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class Color(NamedTuple):
    r: float
    g: float
    b: float
    a: float


@dataclass(frozen=True)
class Sprite:
    """One whole texture, stretched over four corners: from its top left, clockwise."""

    corners: tuple[Point, ...]
    tint: Color
    flash: Color
    texture: int
    layer: int
    additive: bool


@dataclass(frozen=True)
class Popup:
    text: str
    center: Point
    color: Color
    size: float
    icon: int | None


@dataclass(frozen=True)
class Place:
    """Where a unit or a tile is. `target` names it as a command does."""

    target: str
    bounds: Rect
    slot: Rect
    position: Point
    opacity: float


@dataclass(frozen=True)
class DrawList:
    """One picture. Its sprites go from the back, and its texts over them all."""

    sprites: list[Sprite]
    texts: list[Popup]
    units: list[Place]
    tiles: list[Place]
    moving: bool


@dataclass(frozen=True)
class Texture:
    """`rgba` has the rows from the top, with four bytes a pixel. Alpha is not premultiplied."""

    width: int
    height: int
    rgba: bytes = field(repr=False)
    smooth: bool


_Pair = ctypes.c_float * 2
_Four = ctypes.c_float * 4


class _Sprite(ctypes.Structure):
    _fields_ = [
        ("corners", _Pair * 4),
        *_c.fields(_Four, "tint flash"),
        *_c.fields(ctypes.c_int32, "texture layer additive"),
    ]

    def read(self) -> Sprite:
        corners = tuple(Point(*corner) for corner in self.corners)
        colors = (Color(*self.tint), Color(*self.flash))
        return Sprite(corners, *colors, self.texture, self.layer, bool(self.additive))


class _Text(ctypes.Structure):
    _fields_ = [
        ("text", ctypes.c_char_p),
        ("center", _Pair),
        ("color", _Four),
        ("size", ctypes.c_float),
        ("icon", ctypes.c_int32),
    ]

    def read(self) -> Popup:
        look = (Point(*self.center), Color(*self.color), self.size)
        return Popup(self.text.decode(), *look, self.icon or None)


class _Place(ctypes.Structure):
    _fields_ = [
        ("target", ctypes.c_char_p),
        *_c.fields(_Four, "bounds slot"),
        ("position", _Pair),
        ("opacity", ctypes.c_float),
    ]

    def read(self) -> Place:
        where = (Rect(*self.bounds), Rect(*self.slot), Point(*self.position))
        return Place(self.target.decode(), *where, self.opacity)


class _DrawList(ctypes.Structure):
    _fields_ = [
        *_c.fields(ctypes.c_int32, "sprite_count text_count unit_count tile_count"),
        ("sprites", _c.pointers(_Sprite)),
        ("texts", _c.pointers(_Text)),
        *_c.fields(_c.pointers(_Place), "units tiles"),
        ("moving", ctypes.c_int32),
    ]


class _Texture(ctypes.Structure):
    _fields_ = [
        *_c.fields(ctypes.c_int32, "width height"),
        ("rgba", ctypes.c_void_p),
        ("smooth", ctypes.c_int32),
    ]


def read_draw_list(address: int) -> DrawList:
    drawn = _DrawList.from_address(address)
    return DrawList(
        [each.contents.read() for each in drawn.sprites[: drawn.sprite_count]],
        [each.contents.read() for each in drawn.texts[: drawn.text_count]],
        [each.contents.read() for each in drawn.units[: drawn.unit_count]],
        [each.contents.read() for each in drawn.tiles[: drawn.tile_count]],
        bool(drawn.moving),
    )


def read_texture(address: int) -> Texture:
    texture = _Texture.from_address(address)
    pixels = ctypes.string_at(texture.rgba, 4 * texture.width * texture.height)
    return Texture(texture.width, texture.height, pixels, bool(texture.smooth))
