"""Scenery that the backgrounds share. Units stand at y = 432, and the hand covers all below 504."""

import math
from random import Random

from kit.light import flame, glow, twinkle
from kit.palette import (
    FIRE,
    GOLD,
    INK,
    LILAC,
    MOON,
    PLUM,
    SLATE,
    VIOLET,
    WAX,
    WHITE,
    mix,
)
from kit.shapes import blob, box, oval, polar, tube
from kit.svg import at, fill, line, linear


def band(top: float, bottom: float, *stops: tuple[float, str, float]) -> str:
    """A gradient across the whole stage."""
    return fill(box(0, top, 1280, bottom - top), linear(*stops))


def stars(chance: Random, count: int) -> str:
    """Stars that thin out towards the horizon."""
    drawn = ""
    for i in range(count):
        x, y = chance.uniform(0, 1280), 300 * chance.random() ** 1.5
        drawn += (
            twinkle(x, y, chance.uniform(3, 6), MOON, 0.8)
            if i % 12 == 0
            else fill(oval(x, y, chance.uniform(0.4, 1.2)), MOON, 0.8 - y / 420)
        )
    return drawn


def moon(x: float, y: float, r: float, colour: str) -> str:
    """A full moon in its halo."""
    craters = oval(-30, -24, 20) + oval(34, 18, 15) + oval(-8, 46, 11) + oval(26, -48, 8) + oval(-58, 22, 7)
    return glow(x, y, r * 5, colour, 0.4) + at(
        x,
        y,
        fill(oval(0, 0, 122), colour, 0.08),
        fill(oval(0, 0, 100), colour),
        fill(craters, SLATE, 0.17),
        size=r / 100,
    )


def cloud(chance: Random, x: float, y: float, width: float, colour: str, alpha: float = 0.8) -> str:
    """A long flat cloud that fades away underneath."""
    path = f"M{x - width / 2} {y}"
    for i in range(7):
        step = width / 7
        rise = (3 - i) * width * 0.016
        path += f"a{step * 0.62:.1f} {step * chance.uniform(0.3, 0.5):.1f} 0 0 1 {step:.1f} {-rise:.1f}"
    return fill(path + f"q{-width / 2} 26 {-width} 0Z", linear((0, colour, 1), (1, colour, 0.05)), alpha)


def ridge(chance: Random, y: float, height: float, top: str, bottom: str) -> str:
    """Rolling hills about the level `y`, misty at their feet."""
    crest = [(float(x), y - chance.uniform(0, height)) for x in range(-160, 1500, 110)]
    return fill(
        blob([*crest, (1500, y + 70), (1500, y + 70), (-200, y + 70), (-200, y + 70)]),
        linear((0, top, 1), (0.8, bottom, 1)),
    )


def tree(
    chance: Random, root: tuple[float, float], length: float, colour: str, heading: float = -90, forks: int = 5
) -> str:
    """A bare, crooked tree."""
    middle = polar(length / 2, heading + chance.uniform(-20, 20), root)
    tip = polar(length, heading, root)
    width = length * 0.042 * (forks + 0.6)
    drawn = fill(tube([root, middle, tip], [width * 1.2, width * 0.85, width * 0.7]), colour)
    for side in (-1, 1) if forks else ():
        fork = polar(length * 0.94, heading, root)
        drawn += tree(
            chance, fork, length * chance.uniform(0.6, 0.8), colour, heading + side * chance.uniform(14, 46), forks - 1
        )
    return drawn


def reeds(chance: Random, x: float, y: float, height: float, colour: str, count: int = 12) -> str:
    """A clump of grass, with bulrushes if it is tall."""
    drawn = ""
    for i in range(count):
        foot = x + chance.uniform(-0.3, 0.3) * height
        tx, ty = foot + (foot - x) * 0.9 + chance.uniform(-6, 6), y - height * chance.uniform(0.45, 1)
        half = 0.8 + height / 60
        drawn += fill(
            (
                f"M{foot - half} {y}Q{foot - half} {(y + ty) / 2} {tx} {ty}"
                f"Q{foot + half} {(y + ty) / 2} {foot + half} {y}Z"
            ),
            colour,
        )
        if height > 40 and i % 4 == 0:
            drawn += at(
                tx,
                ty,
                fill(oval(0, height * 0.07, height * 0.028, height * 0.1), colour),
                turn=(tx - foot) * 70 / height,
            )
    return drawn


def fireflies(chance: Random, count: int, colour: str) -> str:
    """Small lights in the middle air."""
    places = [(chance.uniform(0, 1280), chance.uniform(150, 420), chance.uniform(0.8, 2)) for _ in range(count)]
    return "".join(glow(x, y, r * 7, colour, 0.5) + fill(oval(x, y, r), mix(colour, WHITE, 0.5)) for x, y, r in places)


def mist(chance: Random, y: float, colour: str, alpha: float) -> str:
    """Banks of fog along a level."""
    return "".join(
        glow(x, y + chance.uniform(-14, 14), chance.uniform(200, 320), colour, alpha, 0.13) for x in range(0, 1400, 190)
    )


def lamp(x: float, y: float, size: float, side: float = 1) -> str:
    """A lit lamp on a crooked post that stands at (x, y)."""
    post = fill(tube([(0, 6), (5, -90), (-3, -170), (2, -226)], [15, 10, 9, 8]), INK) + line(
        "M-8 -206L62 -214M2 -176L36 -210M52 -212V-196", INK, 5
    )
    case = (
        fill("M38 -184H66L62 -152H42Z", GOLD)
        + flame(52, -154, 24)
        + line("M38 -184H66L62 -152H42Z", INK, 3)
        + fill("M32 -182L52 -200L72 -182Z", INK)
    )
    return at(
        x,
        y,
        glow(52, -168, 170, FIRE, 0.42),
        glow(70, 4, 190, FIRE, 0.3, 0.2),
        post,
        line("M7 -20Q9 -90 3 -170", FIRE, 1.5, 0.6),
        case,
        size=size,
        wide=side,
    )


def lighthouse(x: float, y: float, size: float, colour: str) -> str:
    """The dark lighthouse on its crag, far away."""
    crag = fill("M-150 60L-96 22L-70 24L-44 -4H40L62 18L96 26L160 60Z", colour)
    tower = fill("M-24 0L-14 -130H-22V-138H-12V-162H-17L0 -184L17 -162H12V-138H22V-130H14L24 0Z", colour)
    stripes = fill("M-21 -36L20 -50L18 -72L-19 -58ZM-17 -88L16 -100L15 -118L-15 -106Z", MOON, 0.13)
    return at(
        x, y, crag, tower, stripes, glow(0, -150, 46, VIOLET, 0.8), fill(box(-7, -159, 14, 18, 2), LILAC), size=size
    )


def earth(chance: Random, top: str, tuft: str) -> str:
    """A grassy bank with a trodden path along it."""
    edge = [(float(x), 386 + 5 * math.sin(x / 130) + chance.uniform(-4, 4)) for x in range(-80, 1400, 50)]
    bank = blob([*edge, (1400, 760), (1400, 760), (-100, 760), (-100, 760)])
    drawn = at(0, -2.5, fill(bank, mix(top, MOON, 0.28))) + fill(
        bank, linear((0, top, 1), (0.8, mix(top, INK, 0.55), 1))
    )
    drawn += glow(640, 434, 760, mix(top, WAX, 0.5), 0.5, 0.065)
    for _ in range(130):
        x, y = chance.uniform(0, 1280), 402 + 300 * chance.random() ** 2
        r = chance.uniform(3, 13) * (y - 250) / 170
        drawn += fill(oval(x, y + 1.5, r, r * 0.28), INK, 0.25) + fill(
            oval(x, y, r, r * 0.26), mix(top, MOON, 0.2), 0.5
        )
    return drawn + "".join(
        reeds(chance, chance.uniform(0, 1280), chance.uniform(390, 402), chance.uniform(10, 26), tuft, 7)
        for _ in range(50)
    )


def flagstones(chance: Random, colour: str) -> str:
    """Paving in perspective."""
    drawn = band(384, 720, (0, mix(colour, INK, 0.45), 1), (1, INK, 1))
    y, depth = 385.0, 9.0
    while y < 720:
        x = -chance.uniform(0, 80)
        while x < 1280:
            width = depth * chance.uniform(3.5, 6)
            tone = mix(colour, chance.choice((INK, MOON, PLUM)), chance.uniform(0, 0.13))
            drawn += fill(box(x, y, width - 2.5, depth - 2, 3), tone) + line(
                f"M{x + 4} {y + 0.6}h{width - 11}", MOON, 1, 0.14
            )
            x += width
        y, depth = y + depth, depth * 1.2
    return drawn


def shadows() -> str:
    """Darkens the top for the relic bar and the bottom for the hand."""
    return band(0, 110, (0, INK, 0.5), (1, INK, 0)) + band(
        440, 720, (0, INK, 0), (0.36, INK, 0.62), (0.7, INK, 0.82), (1, INK, 0.94)
    )
