"""The wood of giant toadstools."""

from random import Random

from kit.light import glow
from kit.palette import (
    INK,
    LIME,
    MINT,
    NIGHT,
    PINE,
    PLUM,
    ROSE,
    SLATE,
    TEAL,
    VIOLET,
    mix,
)
from kit.shapes import oval, tube
from kit.svg import at, fill, line, linear
from scenes.common import band, earth, fireflies, mist, reeds, shadows


def _trunk(chance: Random, x: float, width: float, colour: str) -> str:
    spine = [(x + chance.uniform(-0.35, 0.35) * width, float(y)) for y in (430, 370, 250, 110, -60)]
    side = chance.choice((-1, 1))
    bough = [spine[2], (x + side * width * 1.2, 150), (x + side * width * 2.6, 90), (x + side * width * 3, -30)]
    return fill(tube(spine, [width * k for k in (2.2, 1.1, 0.9, 0.85, 1)]), colour) + fill(
        tube(bough, [width * k for k in (0.5, 0.4, 0.3, 0.2)]), colour
    )


def _toadstool(chance: Random, x: float, size: float, colour: str, light: str) -> str:
    stalk = fill(
        tube([(0, 10), (8, -60), (-4, -130), (0, -172)], [44, 24, 20, 24]),
        linear((0, mix(colour, light, 0.45), 1), (0.7, colour, 1)),
    )
    gills = fill(oval(0, -168, 92, 15), mix(colour, light, 0.65)) + line(
        "".join(f"M{i * 2} -162L{i * 11} -174" for i in range(-8, 9)), colour, 1.5, 0.6
    )
    cap = fill(
        "M-100 -166Q-84 -240 0 -242Q84 -240 100 -166Q0 -188 -100 -166Z",
        linear((0, mix(colour, light, 0.3), 1), (1, colour, 1)),
    )
    spots = "".join(
        fill(oval(sx + chance.uniform(-6, 6), sy, r, r * 0.6), light, 0.6)
        for sx, sy, r in ((-58, -196, 10), (-20, -220, 12), (14, -196, 7), (46, -212, 9), (72, -188, 6))
    )
    return at(x, 394, glow(0, -150, 170, light, 0.3), stalk, gills, cap, spots, size=size, turn=chance.uniform(-9, 9))


def _canopy(chance: Random, y: float, colour: str) -> str:
    drawn = ""
    for x in range(-20, 1320, 24):
        low = y * (0.4 + abs(x - 640) / 700) + chance.uniform(-16, 16)
        drawn += fill(oval(x, low - 70, 44, 76), colour)
        if chance.random() < 0.3:
            length = chance.randrange(3, 9)
            drawn += line(f"M{x} {low}v{length * 12}", colour, 1.5)
            drawn += "".join(
                at(x, low + i * 12 + 10, fill(oval(5, 0, 6, 2.6), colour), turn=40 + i % 2 * 100) for i in range(length)
            )
    return drawn


def draw() -> str:
    """The whole scene."""
    chance = Random(8)
    haze, deep = mix(TEAL, PINE, 0.45), mix(NIGHT, PINE, 0.3)
    beams = "".join(
        fill(f"M{x} 0h{w}l{w - 150} 420h{-w * 2.4}Z", linear((0, MINT, 0.2), (1, MINT, 0)))
        for x, w in ((640, 40), (730, 18), (800, 54))
    )
    return "".join(
        [
            band(0, 400, (0, deep, 1), (0.8, haze, 1)),
            glow(620, 250, 420, MINT, 0.4, 0.7),
            *(_trunk(chance, x + chance.uniform(-30, 30), 20, mix(haze, deep, 0.3)) for x in range(30, 1280, 105)),
            mist(chance, 350, MINT, 0.2),
            *(_trunk(chance, x, 38, mix(haze, deep, 0.68)) for x in (150, 340, 470, 850, 1010, 1160)),
            *(
                _toadstool(chance, x, s, mix(deep, SLATE, 0.4), c)
                for x, s, c in (
                    (545, 0.5, MINT),
                    (730, 0.72, ROSE),
                    (670, 0.3, MINT),
                    (400, 0.36, ROSE),
                    (960, 0.4, MINT),
                )
            ),
            beams,
            _canopy(chance, 96, mix(deep, PINE, 0.25)),
            _trunk(chance, 0, 84, mix(INK, deep, 0.4)),
            _trunk(chance, 1284, 90, mix(INK, deep, 0.4)),
            *(
                _toadstool(chance, x, s, mix(NIGHT, PLUM, 0.45), c)
                for x, s, c in ((70, 1.2, VIOLET), (1224, 1.3, VIOLET), (150, 0.42, ROSE), (1130, 0.34, MINT))
            ),
            _canopy(chance, 50, mix(INK, deep, 0.4)),
            mist(chance, 384, MINT, 0.13),
            earth(chance, mix(PINE, PLUM, 0.3), deep),
            fireflies(chance, 46, LIME),
            shadows(),
            *(reeds(chance, x, 724, 150, mix(INK, "#000000", 0.35), 18) for x in (30, 1250)),
        ]
    )
