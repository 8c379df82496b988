"""The causeway over the marsh, with the lighthouse far off."""

from random import Random

from kit.light import glow
from kit.palette import (
    BLUE,
    GOLD,
    INK,
    LILAC,
    MINT,
    MOON,
    NIGHT,
    PINE,
    SLATE,
    TEAL,
    WAX,
    mix,
)
from kit.shapes import oval
from kit.svg import fill
from scenes.common import (
    band,
    cloud,
    earth,
    fireflies,
    lamp,
    lighthouse,
    mist,
    moon,
    reeds,
    ridge,
    shadows,
    stars,
    tree,
)


def _water(chance: Random) -> str:
    drawn = band(326, 400, (0, mix(TEAL, SLATE, 0.45), 1), (1, mix(NIGHT, PINE, 0.4), 1)) + glow(
        610, 350, 170, MOON, 0.4, 0.25
    )
    for _ in range(46):
        drawn += fill(oval(chance.gauss(610, 36), chance.uniform(330, 386), chance.uniform(6, 30), 0.8), MOON, 0.55)
        drawn += fill(oval(chance.uniform(0, 1280), chance.uniform(332, 386), chance.uniform(14, 50), 0.7), MINT, 0.16)
    return drawn


def draw() -> str:
    """The whole scene."""
    chance = Random(3)
    haze = mix(TEAL, SLATE, 0.55)
    far, near = mix(NIGHT, haze, 0.45), mix(NIGHT, PINE, 0.3)
    return "".join(
        [
            band(0, 340, (0, mix(NIGHT, INK, 0.4), 1), (0.5, mix(NIGHT, BLUE, 0.35), 1), (1, haze, 1)),
            stars(chance, 220),
            moon(610, 150, 62, mix(MOON, WAX, 0.5)),
            *(
                cloud(chance, x, y, w, mix(SLATE, LILAC, 0.25), 0.6)
                for x, y, w in ((480, 200, 300), (760, 172, 240), (1080, 120, 340), (220, 130, 300), (930, 240, 380))
            ),
            ridge(chance, 296, 60, mix(far, BLUE, 0.2), haze),
            lighthouse(752, 272, 0.66, far),
            ridge(chance, 324, 34, far, mix(far, haze, 0.6)),
            *(tree(chance, (x, 328), chance.uniform(16, 27), far, forks=4) for x in (190, 260, 420, 900, 1010, 1090)),
            _water(chance),
            mist(chance, 330, MINT, 0.17),
            *(
                reeds(chance, x + chance.uniform(-30, 30), 392, chance.uniform(42, 78), near)
                for x in (20, 90, 160, 250, 430, 790, 960, 1080, 1170, 1250)
            ),
            tree(chance, (1262, 410), 132, mix(INK, NIGHT, 0.5), -99, 6),
            tree(chance, (-6, 410), 120, mix(INK, NIGHT, 0.5), -80, 6),
            earth(chance, mix(PINE, SLATE, 0.3), near),
            lamp(52, 410, 1),
            fireflies(chance, 26, GOLD),
            shadows(),
            *(
                reeds(chance, x, 724, h, mix(INK, "#000000", 0.35), 18)
                for x, h in ((20, 220), (110, 130), (1180, 140), (1268, 230))
            ),
        ]
    )
