"""The drowned town's quay, at the last of the dusk."""

from random import Random

from kit.light import glow
from kit.palette import (
    FIRE,
    GOLD,
    INK,
    NIGHT,
    PLUM,
    RED,
    ROSE,
    SLATE,
    mix,
)
from kit.shapes import box, oval
from kit.svg import at, fill, line
from scenes.common import band, cloud, flagstones, lamp, lighthouse, mist, shadows, stars


def _house(chance: Random, x: float, y: float, size: float, colour: str) -> str:
    half, wall, roof = chance.uniform(30, 44), chance.uniform(70, 130), chance.uniform(44, 70)
    gable = (
        f"M{-half - 10} {-wall}Q{-half * 0.3} {-wall - roof * 0.4} 0 {-wall - roof}"
        f"Q{half * 0.3} {-wall - roof * 0.4} {half + 10} {-wall}Z"
    )
    shell = (
        fill(box(-half, -wall - 1, half * 2, wall + 30), colour)
        + fill(box(half * 0.4, -wall - roof * 0.8, 11, roof), colour)
        + fill(gable, mix(colour, INK, 0.18))
    )
    beams = line(f"M{-half} {-wall / 2}H{half}M0 {-wall}V0M{-half} 0L0 {-wall / 2}L{half} 0", INK, 2, 0.16) + line(
        f"M{half} {-wall + 2}V0", ROSE, 1.5, 0.25
    )
    windows = ""
    for wx, wy in ((-half / 2, -wall + 28), (half / 2, -wall + 28), (0, -wall - 8)):
        lit = chance.random() < 0.3
        windows += glow(wx, wy - 8, 28, FIRE, 0.5 * lit) + fill(
            f"M{wx - 5} {wy}v-12q5 -9 10 0v12Z", GOLD if lit else mix(colour, INK, 0.45)
        )
    return at(x, y, shell, beams, windows, size=size, turn=chance.uniform(-5, 5))


def _belfry(colour: str) -> str:
    tower = fill("M-42 30V-150H-50V-162H-38V-220H-48Q-10 -250 0 -310Q10 -250 48 -220H38V-162H50V-150H42V30Z", colour)
    arch = fill("M-22 -166V-196Q0 -228 22 -196V-166Z", mix(ROSE, PLUM, 0.4)) + fill(
        "M-15 -174Q-9 -182 -9 -194Q0 -208 9 -194Q9 -182 15 -174Z", colour
    )
    clock = (
        glow(0, -112, 70, GOLD, 0.5)
        + fill(oval(0, -112, 23), mix(GOLD, ROSE, 0.3))
        + line(oval(0, -112, 18) + "M0 -127V-112L-8 -119", colour, 2)
    )
    return at(590, 356, tower, arch, clock, turn=5, size=0.92)


def _bunting(left: float, right: float, y: float) -> str:
    drawn = line(f"M{left} {y}Q{(left + right) / 2} {y + 90} {right} {y}", INK, 1.5)
    for i in range(1, 8):
        x, low = left + (right - left) * i / 8, y + 180 * i / 8 * (1 - i / 8) + 9
        drawn += glow(x, low, 30, FIRE, 0.45) + fill(oval(x, low, 6, 8), mix(GOLD, RED, i % 3 / 4))
    return drawn


def draw() -> str:
    """The whole scene."""
    chance = Random(5)
    haze = mix(ROSE, PLUM, 0.42)
    ripples = (
        fill(
            oval(chance.uniform(0, 1280), chance.uniform(354, 384), chance.uniform(10, 40), 0.8),
            chance.choice((ROSE, GOLD)),
            0.35,
        )
        for _ in range(80)
    )
    return "".join(
        [
            band(0, 360, (0, NIGHT, 1), (0.45, mix(PLUM, NIGHT, 0.2), 1), (0.8, haze, 1), (1, mix(ROSE, FIRE, 0.4), 1)),
            stars(chance, 110),
            glow(720, 330, 380, GOLD, 0.4, 0.5),
            *(
                cloud(chance, x, y, w, mix(ROSE, PLUM, 0.35), 0.55)
                for x, y, w in ((330, 170, 380), (820, 130, 300), (1050, 200, 360), (660, 230, 280))
            ),
            lighthouse(760, 300, 0.95, mix(haze, PLUM, 0.6)),
            *(_house(chance, x, 356, 0.55, mix(haze, PLUM, 0.75)) for x in range(0, 1300, 44) if not 660 < x < 850),
            _belfry(mix(PLUM, NIGHT, 0.4)),
            *(_house(chance, x, 360, 0.85, mix(PLUM, NIGHT, 0.5)) for x in (170, 250, 345, 440, 930, 1020, 1110)),
            band(350, 390, (0, haze, 1), (1, NIGHT, 1)),
            *ripples,
            mist(chance, 348, ROSE, 0.18),
            *(
                _house(chance, x, 386, s, mix(NIGHT, INK, 0.3))
                for x, s in ((104, 1.3), (10, 1.9), (1180, 1.3), (1276, 1.9))
            ),
            _bunting(-20, 380, 50) + _bunting(900, 1300, 50),
            line("M380 50Q420 30 440 -10M900 50Q860 30 840 -10", INK, 1.5),
            flagstones(chance, mix(SLATE, PLUM, 0.45)),
            glow(660, 420, 520, ROSE, 0.22, 0.1),
            lamp(1240, 412, 0.95, -1),
            shadows(),
        ]
    )
