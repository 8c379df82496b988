"""Things that shine or drift, drawn with no outline: glows, flames, sparks and smoke."""

import math
import random

from kit.palette import FIRE, GOLD, LILAC, MINT, MOON, PLUM, RED, SKY, TEAL, VIOLET, WHITE, mix
from kit.shapes import blob, oval, polar, polygon, sweep
from kit.svg import at, fill, line, radial

Hues = tuple[str, str, str]
WARM: Hues = (mix(RED, FIRE, 0.5), mix(FIRE, GOLD, 0.6), WHITE)
COLD: Hues = (SKY, MOON, WHITE)
MARSH: Hues = (TEAL, MINT, WHITE)
DARK: Hues = (mix(PLUM, VIOLET, 0.5), mix(VIOLET, LILAC, 0.4), WHITE)


def glow(x: float, y: float, r: float, colour: str, alpha: float = 0.6, flat: float = 1) -> str:
    """A soft pool of light, `flat` times as tall as it is wide."""
    if r <= 0:
        return ""
    paint = radial((0, colour, 1), (0.35, colour, 0.5), (0.7, colour, 0.13), (1, colour, 0))
    return fill(oval(x, y, r, r * flat), paint, alpha)


def tongue(phase: float = 0, lean: float = 0) -> str:
    """The outline of a flame 100 tall that stands on the origin. It loops as `phase` gains 1."""
    a, b, c = (math.sin(math.tau * (phase + lag)) for lag in (0, 0.3, 0.6))
    tip = (8 * a + lean, -100 - 6 * b)
    left = (-27 + 4 * c + lean * 0.6, -66 + 8 * a)
    right = (28 + 4 * b + lean * 0.5, -58 + 7 * c)
    notch = (-14 + lean * 0.4, -50)
    return blob(
        [(-22, 2), (-38, -26), (-26 + lean * 0.3, -48), left, left, notch, (-14 + 7 * b + lean * 0.6, -76), tip, tip]
        + [(10 + 8 * c + lean * 0.6, -70), (19 + lean * 0.3, -46), right, right, (38, -24), (22, 2)]
    )


def flame(x: float, y: float, height: float, phase: float = 0, lean: float = 0, hues: Hues = WARM) -> str:
    """A three-toned flame with its halo, standing on (x, y)."""
    if height < 1:
        return ""
    layers = [
        glow(0, -38, 85, hues[0], 0.5),
        fill(tongue(phase, lean), hues[0]),
        at(0, -2, fill(tongue(phase + 0.15, lean), hues[1]), size=0.72),
        at(0, -3, fill(blob([(-20, 0), (-14, -24), (0, -44), (0, -44), (14, -24), (20, 0)]), hues[2])),
    ]
    return at(x, y, *layers, size=height / 100)


def twinkle(x: float, y: float, r: float, colour: str = WHITE, alpha: float = 1) -> str:
    """A four-pointed glint."""
    path = "M0 -10Q1 -1 10 0Q1 1 0 10Q-1 1 -10 0Q-1 -1 0 -10Z"
    return at(x, y, fill(path, colour, alpha), size=r / 10) if r > 0.2 else ""


def motes(x: float, y: float, spread: float, colour: str, count: int = 8, phase: float = 0) -> str:
    """Glints that rise and fade about (x, y). They loop as `phase` gains 1."""
    chance = random.Random(count * 31 + round(spread))
    drawn = ""
    for i in range(count):
        age = (phase + i / count) % 1
        size = chance.uniform(3, 6.5) * math.sin(math.pi * age)
        drawn += twinkle(x + chance.uniform(-spread, spread), y + spread * (0.8 - 1.6 * age), size, colour)
    return drawn


def burst(x: float, y: float, r: float, hues: Hues = WARM, spikes: int = 9) -> str:
    """The flash of an impact."""
    chance = random.Random(spikes)
    radii = [chance.uniform(0.65, 1) if i % 2 else 0.3 for i in range(spikes * 2)]
    path = polygon([polar(r * k, i * 180 / spikes) for i, k in enumerate(radii)])
    layers = [at(0, 0, fill(path, hue), size=size) for hue, size in zip(hues, (1, 0.72, 0.42), strict=True)]
    return at(x, y, glow(0, 0, r * 1.1, hues[0]), *layers)


def trail(radius: float, start: float, end: float, hues: Hues = WARM, strength: float = 1) -> str:
    """The smear that a swing leaves about the origin."""
    if strength <= 0:
        return ""
    start = end + (start - end) * (0.35 + 0.65 * strength)
    widths = (0.42, 0.26, 0.1)
    return "".join(
        fill(sweep(radius, start, end, radius * width * strength), hue, 0.85)
        for hue, width in zip(hues, widths, strict=True)
    )


def smoke(x: float, y: float, height: float, colour: str, phase: float = 0) -> str:
    """A curling thread of smoke that rises from (x, y)."""
    sway = 14 + 4 * math.sin(math.tau * phase)
    path = f"M0 0C{-sway} -20 {sway} -34 2 -54S{-sway} -84 6 -100"
    return at(x, y, line(path, colour, 12, 0.25), line(path, colour, 5, 0.6), size=height / 100) if height > 1 else ""


def halo(x: float, y: float, r: float, colour: str, turn: float = 0) -> str:
    """A spell's ring of light and marks."""
    if r < 4:
        return ""
    marks = "".join(twinkle(*polar(r, i * 60), r * 0.2, WHITE) for i in range(6))
    rings = line(oval(0, 0, r), colour, 2, 0.9) + line(oval(0, 0, r * 0.78), colour, 1, 0.7)
    return at(x, y, glow(0, 0, r * 1.3, colour, 0.55), rings, marks, turn=turn)
