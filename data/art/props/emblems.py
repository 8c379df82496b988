"""Signs for statuses, intents and piles. No two share a silhouette."""

from kit.light import WARM, Hues, glow, tongue, twinkle
from kit.palette import (
    BARK,
    BLUE,
    BRASS,
    COAL,
    FIRE,
    GOLD,
    INK,
    LILAC,
    LIME,
    MINT,
    MOON,
    MOSS,
    NIGHT,
    PINE,
    PLUM,
    RED,
    ROSE,
    SKY,
    SLATE,
    STEEL,
    STONE,
    TEAL,
    VIOLET,
    WAX,
    WHITE,
    WINE,
    WOOD,
    mix,
)
from kit.shapes import box, crescent, oval, polar, polyline, star
from kit.svg import at, clip, fill, form, line, rod
from props.common import ARROW, CLOUD, DROP, HEART, SHIELD, solid


def _fire(hues: Hues) -> str:
    heart = at(0, -3, fill(tongue(0.3), hues[1]), size=0.68) + at(0, -5, fill(tongue(0.5), hues[2]), size=0.34)
    return at(0, 44, solid(tongue(0.1), hues[0], heart, depth=4), size=0.88, wide=1.2)


def _card(colour: str, *face: str) -> str:
    return solid(box(-26, -36, 52, 72, 7), colour, line(box(-19, -29, 38, 58, 3), WAX, 2, 0.7), *face, depth=4)


def moth(flap: float = 1) -> str:
    """One of Vesper's moths from above, with its wings open by `flap`."""
    hind = solid("M0 2Q30 -2 34 18Q30 32 20 32L18 44Q4 32 0 2Z", TEAL, fill(oval(20, 17, 5), GOLD), depth=3)
    fore = solid(
        "M0 -6Q20 -34 46 -32Q48 -2 26 6Q10 8 0 -6Z",
        MINT,
        fill(oval(28, -14, 8), PLUM),
        fill(oval(28, -14, 4), GOLD),
        depth=3,
    )
    feelers = rod("M-2 -20Q-4 -34 -14 -40M2 -20Q4 -34 14 -40", GOLD, 2.5)
    return (
        at(0, 0, hind, fore, wide=flap)
        + at(0, 0, hind, fore, wide=-flap)
        + feelers
        + solid(oval(0, 0, 7, 22), WHITE, depth=4)
    )


_BLADE = (
    rod("M0 22V44", BARK, 7)
    + solid("M-11 20V-38L0 -58L11 -38V20Z", STEEL, fill(box(0, -60, 12, 82), WHITE, 0.6), depth=2)
    + solid(box(-23, 17, 46, 10, 5), BRASS, depth=3)
    + solid(oval(0, 48, 6), BRASS, depth=2)
)
_HALVES = ("M-60 -60H6L-8 -14L8 2L-6 22L2 60H-60Z", "M60 -60H6L-8 -14L8 2L-6 22L2 60H60Z")


def _broken(picture: str) -> str:
    crack = clip(SHIELD, line("M6 -60L-8 -14L8 2L-6 22L2 60", INK, 6))
    return "".join(
        at(side * 5, 0, clip(half, picture, crack), turn=side * 7, size=0.92)
        for side, half in zip((-1, 1), _HALVES, strict=True)
    )


_EYE = "M-46 0Q0 -52 46 0Q0 52 -46 0Z"
_SPIRAL = "M0 0q8 -8 12 2q2 16 -16 14q-20 -6 -14 -26q10 -22 34 -14q26 14 16 42q-12 22 -40 18"

EMBLEMS: dict[str, str] = {
    "blade": at(0, 0, _BLADE, turn=45),
    "blades": at(0, 0, _BLADE, turn=-42, size=0.9) + at(0, 0, _BLADE, turn=42, size=0.9),
    "broken_blade": at(
        -4,
        4,
        clip("M-40 70V-4L-6 -12L0 -2L40 -14V70Z", _BLADE),
        at(16, -2, clip("M-40 -70V-4L-6 -12L0 -2L40 -14V-70Z", _BLADE), turn=24),
        turn=12,
        size=0.86,
    ),
    "fist": solid(box(-22, 20, 44, 24, 4), BRASS)
    + solid(
        "M-34 -22Q-34 -38 -18 -34Q-10 -44 0 -37Q10 -44 18 -35Q36 -40 35 -20V6Q32 24 18 26H-18Q-36 18 -34 -22Z",
        RED,
        line("M-17 -34V-12M0 -36V-12M18 -34V-10", INK, 3),
    )
    + solid("M-38 -6H6Q14 8 -2 11H-16Q-38 18 -38 -6Z", mix(RED, FIRE, 0.4), depth=3),
    "feather": at(
        0,
        0,
        solid(
            "M0 36Q-30 10 -20 -16L-10 -10L-17 -26Q-10 -46 4 -56Q28 -30 22 -4L12 0L20 6Q14 26 0 36Z",
            mix(MOSS, LIME, 0.5),
        ),
        rod("M-1 54Q2 0 3 -30", WAX, 3),
        turn=38,
    ),
    "shield": solid(
        SHIELD, STEEL, at(0, 0, fill(SHIELD, BLUE), fill("M0 -44Q18 -32 38 -34Q42 24 0 46Z", SKY), size=0.76)
    ),
    "guard": solid("M-32 -40H32V16L0 46L-32 16Z", SKY, line("M-18 -8L0 8L18 -8M-18 -24L0 -8L18 -24", WHITE, 7)),
    "broken_shield": _broken(solid(SHIELD, mix(STONE, SKY, 0.3))),
    "target": rod(oval(0, 0, 29), FIRE, 9)
    + rod("M0 -44V-20M0 44V20M-44 0H-20M44 0H20", WAX, 6)
    + solid(oval(0, 0, 8), RED, depth=2),
    "heart": solid(HEART, RED, line("M16 -26Q30 -26 31 -12", WHITE, 5, 0.7), depth=9),
    "venom": solid(
        DROP,
        mix(MOSS, LIME, 0.5),
        fill(oval(-11, 12, 7) + oval(11, 12, 7) + "M0 20l4 7h-8Z", INK),
        line("M-8 33v6M0 33v8M8 33v6", INK, 3),
    ),
    "thorns": solid(star(0, 0, 48, 24, 8), MOSS) + solid(oval(0, 0, 15), PINE, depth=-4),
    "orb": form(star(0, 0, 48, 40, 12), BRASS, depth=3)
    + form(oval(0, 0, 39), BRASS, depth=3)
    + form(
        oval(0, 0, 33),
        mix(RED, WINE, 0.6),
        glow(0, 22, 46, FIRE, 1),
        at(0, 36, fill(tongue(), FIRE, 0.45), size=0.64, wide=1.3),
        line("M8 -26Q20 -22 25 -11", WHITE, 3, 0.6),
        depth=-4,
    ),
    "plain_shield": solid(SHIELD, STEEL, at(0, 0, fill(SHIELD, BLUE), size=0.82)),
    "cross": solid("M-14 -40H14V-14H40V14H14V40H-14V14H-40V-14H-14Z", mix(MOSS, MINT, 0.5)),
    "pile": at(-6, 5, _card(COAL)) + at(6, -5, _card(PINE, fill(oval(0, 0, 9), MINT))),
    "mask": solid(
        "M-36 -44L-16 -28H16L36 -44Q44 20 0 46Q-44 20 -36 -44Z",
        PLUM,
        fill("M-26 -12L-6 0L-22 6ZM26 -12L6 0L22 6ZM-16 18L0 22L16 18L0 34Z", LILAC),
    ),
    "up": solid(ARROW, mix(FIRE, GOLD, 0.5)) + twinkle(34, 22, 13) + twinkle(-33, -30, 10),
    "down": at(
        0,
        0,
        solid("M0 -44L38 -6L24 6L0 -16L-24 6L-38 -6Z", VIOLET),
        at(0, 36, solid("M0 -44L38 -6L24 6L0 -16L-24 6L-38 -6Z", VIOLET)),
        turn=180,
    ),
    "summon": solid(oval(0, 32, 44, 12), PLUM, fill(oval(0, 32, 32, 6), LILAC))
    + solid(
        "M-26 30V-12Q-26 -42 0 -42Q26 -42 26 -12V30L13 20L0 30L-13 20Z",
        MINT,
        fill(oval(-10, -14, 5, 8) + oval(10, -14, 5, 8), INK),
    ),
    "question": rod("M-20 -20Q-18 -38 2 -38Q24 -36 22 -16Q20 -6 8 -1Q1 3 1 12", GOLD, 13)
    + solid(oval(1, 37, 8), GOLD, depth=3),
    "deck": at(-9, 7, _card(NIGHT)) + at(0, 0, _card(PLUM)) + at(9, -7, _card(BLUE, fill(star(0, 0, 16, 6, 4), GOLD))),
    "discards": at(-12, 0, _card(BARK), turn=-20)
    + at(10, 2, _card(WINE, at(0, 0, fill(ARROW, WAX), turn=180, size=0.42)), turn=14),
    "burnt_card": at(8, -12, _fire(WARM), size=0.75)
    + solid(
        "M-28 42V-14L-14 -4L-6 -12L4 6L16 0L26 14V42Z", STONE, line("M-28 -14L-14 -4L-6 -12L4 6L16 0L26 14", FIRE, 9)
    ),
    "rune": solid("M0 -44L38 -22V22L0 44L-38 22V-22Z", SLATE, line(oval(0, 0, 17), MOON, 6), fill(oval(0, 0, 5), MOON)),
    "gem": solid(
        "M-24 -32H24L44 -8L0 42L-44 -8Z",
        TEAL,
        fill("M-16 -8L0 -32L16 -8L0 42Z", MINT),
        line("M-44 -8H44", WHITE, 2, 0.7),
    ),
    "spark": solid("M0 -47Q6 -6 47 0Q6 6 0 47Q-6 6 -47 0Q-6 -6 0 -47Z", GOLD, twinkle(0, 0, 28), depth=2),
    "fire": _fire(WARM),
    "heat": rod("M-26 38q-14 -18 0 -36t0 -36M0 40q-14 -20 0 -40t0 -42M26 38q-14 -18 0 -36t0 -36", FIRE, 9),
    "sun": solid(star(0, 0, 48, 30, 12), FIRE, depth=3) + solid(oval(0, 0, 25), GOLD),
    "coals": solid(oval(0, -8, 22, 24), RED, fill(oval(2, -6, 11), GOLD))
    + solid("M-44 30L-36 4L-12 -2L2 14L-4 34Z", COAL, line("M-32 22l10 -10l10 6", FIRE, 4))
    + solid("M0 34L4 8L28 0L44 16L40 32Z", COAL, line("M14 24l8 -10l10 8", FIRE, 4)),
    "moon": at(6, 0, solid(crescent(42), mix(MOON, GOLD, 0.3)), turn=-20),
    "full_moon": solid(
        oval(0, 0, 42),
        MOON,
        fill(oval(-14, -12, 10) + oval(16, 10, 7) + oval(-6, 20, 5) + oval(14, -22, 4), STEEL),
        depth=9,
    ),
    "eclipse": solid(star(0, 0, 48, 36, 16), LILAC, depth=2) + solid(oval(0, 0, 31), NIGHT),
    "star": solid(star(0, 3, 47, 22), GOLD),
    "moth": moth(),
    "eye": solid(_EYE, WHITE, fill(oval(0, 0, 21), VIOLET), fill(oval(0, 0, 10), INK), twinkle(8, -8, 9), depth=3),
    "cloud": solid(CLOUD, STEEL, line("M-22 6q10 8 20 0t22 2", SLATE, 3)),
    "soot": solid(CLOUD, COAL, fill(oval(-12, 2, 4) + oval(14, -2, 3) + oval(28, 10, 2.5), FIRE))
    + solid(oval(-18, 38, 5) + oval(12, 40, 4), COAL, depth=1),
    "wax_drop": solid(DROP, WAX, at(0, 14, _fire(WARM), size=0.42)),
    "split": at(-14, -6, solid(DROP, RED), size=0.82) + at(28, 22, solid(DROP, ROSE), size=0.5),
    "swirl": at(-4, -4, rod(_SPIRAL, GOLD, 7)),
    "wind": rod("M-42 -10H14Q32 -12 30 -26Q24 -40 12 -30M-34 8H28Q44 10 42 24Q36 36 26 28M-42 26H2", MINT, 7),
    "ripples": rod(oval(0, 14, 42, 22), SKY, 5)
    + rod(oval(0, 14, 21, 9), MOON, 5)
    + at(0, -20, solid(DROP, MOON), size=0.5),
    "links": at(
        0, 0, rod(box(-46, -15, 54, 30, 15), STEEL, 8), rod(box(-8, -15, 54, 30, 15), SKY, 8), turn=-40, size=0.95
    ),
    "strings": rod("M-30 -28V24M30 -28V14M0 -30V36", WAX, 2)
    + rod("M-38 -36L38 -20M-38 -20L38 -36", WOOD, 9)
    + solid(oval(-30, 28, 7) + oval(30, 20, 7) + oval(0, 38, 7), MINT, depth=3),
    "stars": rod(polyline([(-34, 28), (-12, -6), (16, 10), (32, -30)]), SKY, 2)
    + "".join(solid(star(x, y, 15, 7), GOLD, depth=2) for x, y in ((-32, 28), (-12, -8), (16, 12), (31, -29))),
    "seal": solid("M-22 16L-30 46L-14 40L-4 48L0 20L4 48L14 40L30 46L22 16Z", GOLD, depth=3)
    + solid(
        "M" + "A9 9 0 0 1 ".join("{:.1f} {:.1f}".format(*polar(31, a, (0, -8))) for a in range(0, 361, 30)) + "Z",
        RED,
        line(oval(0, -8, 21), WINE, 4),
        fill(star(0, -8, 15, 6), WAX),
    ),
}
