"""The top of the lighthouse: under the Snuffer's eclipse, and once its lamp is lit."""

from random import Random

from kit.light import DARK, WARM, Hues, flame, glow, twinkle
from kit.palette import (
    BLUE,
    BRASS,
    COAL,
    FIRE,
    GOLD,
    INK,
    LILAC,
    MOON,
    NIGHT,
    PLUM,
    ROSE,
    SKY,
    SLATE,
    VIOLET,
    WAX,
    WHITE,
    WINE,
    mix,
)
from kit.shapes import box, oval, star
from kit.svg import at, fill, line, linear, radial
from scenes.common import band, cloud, fireflies, flagstones, moon, shadows, stars

_STONE = mix(NIGHT, COAL, 0.5)
_LAMP_MOUNT = "M-50 0L-36 -14L-22 -32H22L36 -14L50 0ZM-22 -138L0 -160L22 -138Z"


def _eclipse() -> str:
    corona = (
        glow(0, 0, 420, WINE, 0.7)
        + fill(star(0, 0, 170, 84, 18), ROSE, 0.1)
        + fill(star(0, 0, 122, 80, 29), GOLD, 0.18)
        + glow(0, 0, 150, GOLD, 1)
    )
    return at(
        620, 160, corona, fill(oval(1.5, -1.5, 76), WAX), fill(oval(0, 0, 74), INK), glow(54, -54, 34, WHITE, 0.9)
    )


def _lamp() -> str:
    """The great lamp, cold."""
    lens = fill(oval(0, -84, 46, 58), linear((0, SLATE, 0.9), (1, NIGHT, 1))) + line(
        "".join(oval(0, -84, r, r * 1.26) for r in (12, 24, 35)), LILAC, 1.2, 0.35
    )
    frame = line(oval(0, -84, 47, 59), mix(BRASS, NIGHT, 0.55), 5) + fill(_LAMP_MOUNT, mix(BRASS, NIGHT, 0.68))
    return at(620, 390, lens, frame, glow(0, -80, 22, FIRE, 0.7), fill(oval(0, -80, 2.5), GOLD), size=0.9)


def _lit_lamp() -> str:
    """The great lamp, burning, with a beam to each side."""
    fade = linear((0, WHITE, 0.9), (0.25, GOLD, 0.5), (1, GOLD, 0.04), across=True)
    beam = "".join(fill(f"M0 -12L760 {-50 - k}V{k - 50}L0 12Z", fade, 0.34) for k in (110, 80, 52, 26))
    lens = fill(oval(0, -84, 46, 58), radial((0, WHITE, 1), (0.5, WAX, 1), (1, GOLD, 1))) + line(
        "".join(oval(0, -84, r, r * 1.26) for r in (12, 24, 35)), FIRE, 1.2, 0.5
    )
    frame = line(oval(0, -84, 47, 59), BRASS, 5) + fill(_LAMP_MOUNT, mix(BRASS, NIGHT, 0.25))
    return (
        glow(620, 314, 460, FIRE, 0.5)
        + at(620, 314, beam)
        + at(620, 314, beam, wide=-1)
        + at(620, 390, lens, frame, size=0.9)
        + glow(620, 314, 130, GOLD, 0.45)
        + twinkle(620, 314, 40, WHITE, 0.9)
    )


def _parapet(light: str) -> str:
    baluster = "M-7 0V-6Q-14 -18 -4 -34V-46H4V-34Q14 -18 7 -6V0Z"
    posts = "".join(at(x, 382, fill(baluster, _STONE)) for x in range(10, 1280, 30))
    return posts + fill(box(0, 328, 1280, 11) + box(0, 378, 1280, 9), _STONE) + line("M0 328H1280", light, 1.5, 0.45)


def _pillar(side: float, edge: str, fire: Hues, light: str) -> str:
    dark = mix(_STONE, INK, 0.5)
    arch = fill("M0 410V0H330Q96 30 74 200H84V214H70V380H86V410Z", dark) + line(
        "M330 0Q96 30 74 200M70 216V378", edge, 2, 0.3
    )
    joints = line("".join(f"M0 {y}H66M{20 + y % 3 * 14} {y}v32" for y in range(90, 380, 32)), INK, 1.5, 0.6)
    brazier = flame(116, 318, 64, side / 3, 0, fire) + fill(
        "M90 312H142Q138 334 120 336V396L134 408H98L112 396V336Q94 334 90 312Z", INK
    )
    return at(
        640 - 640 * side,
        0,
        arch,
        joints,
        glow(116, 290, 150, light, 0.35),
        glow(130, 412, 170, light, 0.3, 0.2),
        brazier,
        wide=side,
    )


def _clouds(chance: Random, far: str, near: str) -> str:
    banks = ((250, 0.25), (290, 0.42), (330, 0.55), (372, 0.7))
    return "".join(
        cloud(chance, x + chance.uniform(-70, 70), y + chance.uniform(-12, 12), 380, mix(far, near, k * 0.7), 0.6)
        for y, k in banks
        for x in range(40, 1400, 300)
    )


def draw() -> str:
    """The scene while the Snuffer holds it."""
    chance = Random(2)
    return "".join(
        [
            band(0, 390, (0, INK, 1), (0.45, mix(NIGHT, WINE, 0.3), 1), (1, mix(WINE, ROSE, 0.25), 1)),
            stars(chance, 160),
            _eclipse(),
            _clouds(chance, PLUM, ROSE),
            _parapet(ROSE),
            flagstones(chance, mix(COAL, PLUM, 0.45)),
            _lamp(),
            glow(620, 430, 520, ROSE, 0.22, 0.1),
            line(oval(640, 436, 500, 34) + oval(640, 436, 470, 29), BRASS, 1.5, 0.25),
            *(_pillar(side, ROSE, DARK, VIOLET) for side in (1, -1)),
            fireflies(chance, 24, VIOLET),
            shadows(),
        ]
    )


def draw_lit() -> str:
    """The same place once he has fallen. It draws the same random numbers, so nothing moves in a cross-fade."""
    chance = Random(2)
    return "".join(
        [
            band(0, 390, (0, NIGHT, 1), (0.45, mix(NIGHT, BLUE, 0.55), 1), (1, mix(BLUE, PLUM, 0.4), 1)),
            stars(chance, 160),
            moon(620, 140, 54, MOON),
            _clouds(chance, mix(BLUE, NIGHT, 0.3), mix(SKY, LILAC, 0.5)),
            _parapet(GOLD),
            flagstones(chance, mix(COAL, BRASS, 0.3)),
            _lit_lamp(),
            glow(620, 430, 620, GOLD, 0.5, 0.13),
            line(oval(640, 436, 500, 34) + oval(640, 436, 470, 29), GOLD, 1.5, 0.6),
            *(_pillar(side, GOLD, WARM, FIRE) for side in (1, -1)),
            fireflies(chance, 24, GOLD),
            shadows(),
        ]
    )
