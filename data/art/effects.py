"""Projectiles and particles. Projectiles fly to the right; white pictures are for tinting."""

from kit.light import COLD, DARK, MARSH, WARM, Hues, burst, flame, glow, halo, trail, twinkle
from kit.palette import (
    FIRE,
    GOLD,
    LIME,
    MINT,
    MOON,
    SKY,
    WHITE,
)
from kit.shapes import crescent, oval
from kit.svg import at, fill, line
from props import PROPS
from props.common import CLOUD, SHIELD

SIZE = 144


def _comet(hues: Hues) -> str:
    return at(40, 0, flame(0, 0, 96, 0.2, 0, hues), turn=-90, wide=0.8) + glow(22, 0, 30, WHITE, 0.8)


def _small(prop: str, size: float, light: str) -> str:
    return glow(0, 0, 70 * size, light) + at(0, 0, PROPS[prop], size=size)


_EFFECTS = {
    "fireball": _comet(WARM),
    "moonbolt": _comet(COLD),
    "marshfire": _comet(MARSH),
    "gloombolt": _comet(DARK),
    "crescent": glow(0, 0, 60, SKY) + at(0, 0, fill(crescent(44), MOON), turn=180),
    "moth": at(0, 0, _small("moth", 1, MINT), turn=70),
    "star": _small("star", 1, GOLD),
    "keg": at(0, 0, PROPS["keg"], size=1.1),
    "sun": _small("sun", 1, GOLD),
    "moon": _small("full_moon", 1, SKY),
    "glob": at(0, 0, PROPS["wax_drop"], size=0.9, turn=-90),
    "flame": flame(0, 32, 84),
    "ember": glow(0, 0, 70, FIRE, 0.9) + fill(oval(0, 0, 20), GOLD),
    "glint": glow(0, 0, 70, WHITE, 0.5) + twinkle(0, 0, 66),
    "spore": glow(0, 0, 70, LIME, 0.8) + fill(oval(0, 0, 22), LIME),
    "smoke": at(0, 0, fill(CLOUD, WHITE, 0.7), size=1.1),
    "shard": fill("M-27 -12L12 -30L30 9L-9 27Z", WHITE),
    "ring": halo(0, 0, 54, WHITE),
    "blast": burst(0, 0, 64),
    "moonburst": burst(0, 0, 64, COLD, 11),
    "slash": at(-50, 0, trail(90, -50, 50, WARM)),
    "ward": glow(0, 0, 68, SKY, 0.4) + at(0, 0, fill(SHIELD, SKY, 0.4), line(SHIELD, MOON, 4), size=1.2),
}

EFFECTS = {name: at(SIZE / 2, SIZE / 2, picture) for name, picture in _EFFECTS.items()}
