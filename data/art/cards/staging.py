"""Stages card pictures from the rigs and the props. The origin is the picture's middle."""

import random
import zlib

from actors import ENEMIES, HEROES
from kit.light import WARM, Hues, flame, glow, twinkle
from kit.palette import (
    BARK,
    BLUE,
    BRASS,
    FIRE,
    INK,
    NIGHT,
    PINE,
    SKY,
    SLATE,
    TEAL,
    VIOLET,
    WHITE,
    WINE,
    mix,
)
from kit.pose import pose
from kit.shapes import box, oval, polar, polygon
from kit.svg import at, fill, radial
from props import PROPS

WIDTH, HEIGHT = 320, 200
_ZOOM = WIDTH / 248  # Scenes are staged 248 wide.

# A backdrop is the colour of its light and the colour of its corners.
Mood = tuple[str, str]
Picture = tuple[Mood, str]
BLAZE: Mood = (FIRE, mix(WINE, INK, 0.45))
AMBER: Mood = (BRASS, mix(BARK, INK, 0.4))
IRON: Mood = (mix(SKY, SLATE, 0.5), mix(NIGHT, INK, 0.3))
DUSK: Mood = (VIOLET, mix(NIGHT, INK, 0.3))
MIDNIGHT: Mood = (BLUE, INK)
FEN: Mood = (TEAL, mix(PINE, INK, 0.7))


def _backdrop(name: str, mood: Mood) -> str:
    """Rays, stars and a line of reeds, different for every name."""
    chance = random.Random(zlib.crc32(name.encode()))
    light, dark = mood
    turn = chance.uniform(0, 30)
    rays = "".join(
        polygon([(0, 0), polar(170, a + turn), polar(170, a + turn + chance.uniform(7, 16))]) for a in range(0, 360, 30)
    )
    stars = "".join(
        twinkle(chance.uniform(-115, 115), chance.uniform(-76, 50), chance.uniform(1.5, 4.5), WHITE, 0.7)
        for _ in range(14)
    )
    reeds = "".join(
        (
            f"M{x - 3} 82Q{x} 60 {x + chance.uniform(-9, 9):.0f} {74 - abs(x) * chance.uniform(0.1, 0.45):.0f}"
            f"Q{x + 2} 66 {x + 3} 82Z"
        )
        for x in range(-120, 121, 6)
    )
    sky = radial((0, light, 1), (0.55, mix(light, dark, 0.6), 1), (1, dark, 1))
    return (
        fill(box(-125, -80, 250, 160), dark)
        + fill(oval(0, 0, 165, 130), sky)
        + fill(rays, WHITE, 0.07)
        + stars
        + fill(reeds, mix(dark, INK, 0.5))
    )


def prop(name: str, x: float = 0, y: float = 0, size: float = 1.25, turn: float = 0) -> str:
    """A prop in a pool of light."""
    return at(x, y, glow(0, 0, 66, WHITE, 0.25), PROPS[name], size=size, turn=turn)


def actor(name: str, x: float, y: float, size: float, **weights: float) -> str:
    """A hero facing right or an enemy facing left, with its feet at (x, y)."""
    figure = (HEROES | ENEMIES)[name](pose(0.15, 0.5, **weights))
    return at(x, y, figure, size=size, wide=1 if name in HEROES else -1)


def fires(y: float, height: float, hues: Hues = WARM) -> str:
    """A wall of flame."""
    return "".join(
        flame(x, y, height * (0.7 + x * 7 % 11 / 25), x / 47, 12, hues) for x in (-105, 108, -70, 72, -34, 38, 0)
    )


def moths(*places: tuple[float, float, float]) -> str:
    """Moths, each at (x, y, size)."""
    return "".join(prop("moth", x, y, size, (x + y * 3) % 70 - 20) for x, y, size in places)


def streaks(colour: str, turn: float = 0) -> str:
    """Lines of speed."""
    return at(
        0, 0, *(fill(f"M{-140 + y * 7 % 50} {y}l150 -2.5v5Z", colour, 0.6) for y in range(-60, 61, 17)), turn=turn
    )


def picture(mood: Mood, *parts: str) -> Picture:
    """Parts, from the back to the front, and the backdrop to set them on."""
    return mood, "".join(parts)


def frame(name: str, subject: Picture) -> str:
    """A card's finished picture, with its top left on the origin."""
    mood, parts = subject
    return at(WIDTH / 2, HEIGHT / 2, _backdrop(name, mood), parts, size=_ZOOM)
