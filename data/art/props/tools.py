"""A lamplighter's tools and weapons."""

from actors.relicts import dial
from actors.tallow import buckler, sword
from kit.light import burst, flame, glow
from kit.palette import (
    BARK,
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
    RED,
    SLATE,
    STEEL,
    STONE,
    STRAW,
    TEAL,
    VIOLET,
    WAX,
    WHITE,
    WINE,
    WOOD,
    mix,
)
from kit.shapes import box, oval
from kit.svg import at, fill, line, rod
from props.common import solid

_CANDLE = (
    solid(box(-12, -18, 24, 52, 4), WAX, line("M-5 -18v16M5 -18v8", WHITE, 6))
    + line("M0 -18v-6", INK, 3)
    + flame(0, -21, 30, 0.1)
)

TOOLS: dict[str, str] = {
    "sword": at(-27, 27, sword(0.6), turn=45, size=1.05),
    "buckler": at(0, 0, buckler(), size=1.65),
    "candle": rod(oval(32, 26, 9), BRASS, 4) + solid(oval(0, 36, 34, 9), BRASS, depth=3) + _CANDLE,
    "taper": at(0, -12, _CANDLE) + at(0, 12, _CANDLE, turn=180) + rod("M-12 0H12", RED, 8),
    "lantern": rod(oval(0, -37, 9), BRASS, 3)
    + solid(
        "M-24 -16H24L19 32H-19Z",
        mix(FIRE, WINE, 0.3),
        glow(0, 10, 36, GOLD, 1),
        flame(0, 28, 38),
        line("M-13 -16L-10 32M13 -16L10 32", BARK, 2.5),
        depth=0,
    )
    + solid("M-31 -14L-8 -34H8L31 -14Z" + box(-25, 31, 50, 11, 4), BRASS, depth=4),
    "anvil": solid(
        "M-46 -22H-22V-28H42V-8Q18 -6 18 12L32 24V34H-26V24L-10 12Q-10 -2 -22 -4Q-40 -8 -46 -22Z",
        SLATE,
        fill(box(-22, -28, 66, 8), STEEL),
    ),
    "hammer": at(
        0,
        0,
        rod("M0 50V-20", WOOD, 9),
        solid(box(-30, -42, 60, 32, 6), STEEL, fill(box(-8, -44, 16, 36), BRASS)),
        turn=35,
    ),
    "bellows": at(
        0,
        0,
        rod("M-22 -16L-44 -28M-22 16L-44 28", WOOD, 8),
        solid("M22 -6L48 -2V2L22 6Z", BRASS, depth=2),
        solid(
            "M26 -7Q-2 -34 -28 -24L-20 -12L-30 0L-20 12L-28 24Q-2 34 26 7Z",
            WINE,
            line("M26 0H-30M24 -3L-20 -12M24 3L-20 12", INK, 2),
            line("M26 -8Q-2 -35 -28 -25M26 8Q-2 35 -28 25", STRAW, 10),
        ),
        turn=-20,
    ),
    "keg": rod("M0 -26Q2 -42 20 -36", WAX, 3)
    + solid(
        "M-24 -26H24Q40 8 24 42H-24Q-40 8 -24 -26Z",
        WOOD,
        line("M-10 -26Q-16 8 -10 42M10 -26Q16 8 10 42", BARK, 2),
        line("M-40 -12H40M-40 28H40", STEEL, 7),
    )
    + burst(25, -35, 15),
    "fuse": rod("M-40 36Q-6 44 -10 18Q-18 0 -30 10Q-36 26 -6 22Q22 14 20 -16", STRAW, 6) + burst(20, -20, 28),
    "match": at(
        -4, 6, rod("M0 46V-14", STRAW, 8), flame(0, -8, 50, 0.2, -20), solid(oval(0, -16, 8, 11), RED, depth=3), turn=28
    ),
    "tinderbox": at(0, 0, solid(box(-36, -32, 72, 26, 6), STEEL, fill(box(-28, -26, 56, 20, 3), SLATE)), turn=-8)
    + flame(0, 6, 46)
    + solid(box(-40, 0, 80, 38, 7), SLATE, line("M-40 9H40", BRASS, 5), fill(box(-6, 8, 12, 16, 3), GOLD)),
    "brand": at(
        0,
        0,
        rod("M0 54V-6", COAL, 6),
        rod("M0 54V32", WOOD, 10),
        glow(0, -26, 32, FIRE),
        rod(oval(0, -26, 19) + "M0 -38L10 -19H-10Z", FIRE, 5),
        turn=40,
    ),
    "whetstone": solid(
        "M-44 8L14 -26L44 -12V6L-14 40L-44 26Z",
        SLATE,
        fill("M-44 8L14 -26L44 -12L-14 22Z", STEEL),
        line("M-20 6L14 -14", WHITE, 2.5),
    )
    + burst(-14, -26, 18),
    "key": at(0, 0, rod("M0 -14V50M0 46H17M0 32H13", BRASS, 8), rod(oval(0, -31, 16), BRASS, 9), turn=-42, size=0.95),
    "horseshoe": rod("M-22 -36Q-46 30 0 34Q46 30 22 -36", STEEL, 15)
    + fill("".join(oval(x, y, 2.6) for x, y in ((-26, -20), (-29, 2), (-21, 23), (26, -20), (29, 2), (21, 23))), INK),
    "hook": rod("M12 -30V16Q10 42 -12 40Q-32 36 -28 8L-17 18", STEEL, 6)
    + rod(oval(12, -37, 7), STEEL, 4)
    + solid("M16 -24Q44 -20 40 12Q22 4 16 -24Z", RED, depth=3),
    "spyglass": at(
        0,
        0,
        solid(box(-50, -8, 36, 16, 3), BRASS, depth=4),
        solid(box(-24, -12, 40, 24, 3), BLUE),
        solid(box(10, -17, 34, 34, 4), BRASS),
        solid(oval(44, 0, 6, 16), MOON, depth=2),
        turn=-35,
        size=0.95,
    ),
    "compass": rod(oval(0, -38, 7), BRASS, 3)
    + solid(oval(0, 6, 38), BRASS)
    + solid(
        oval(0, 6, 28), NIGHT, at(0, 6, fill("M0 -26L8 0H-8Z", RED), fill("M0 26L8 0H-8Z", WHITE), turn=35), depth=-3
    ),
    "watch": rod("M0 -38Q-34 -52 -42 -20", STEEL, 3)
    + solid(box(-7, -42, 14, 16, 3), BRASS, depth=2)
    + at(0, 8, dial(37, 60)),
    "quill": at(
        0,
        0,
        solid("M0 28Q-26 0 -16 -24L-8 -18L-12 -34Q-4 -50 8 -56Q26 -24 16 0L8 2L14 8Z", SLATE),
        rod("M0 40Q0 0 5 -34", WHITE, 2),
        solid("M-5 34H5L0 54Z", GOLD, depth=1),
        turn=40,
    ),
    "spool": solid(
        box(-22, -28, 44, 56), LILAC, line("M-22 -18L22 -12M-22 -6L22 0M-22 6L22 12M-22 18L22 24", VIOLET, 2.5)
    )
    + solid(box(-32, -40, 64, 13, 5) + box(-32, 27, 64, 13, 5), WOOD, depth=3)
    + rod("M22 0Q46 2 40 20", LILAC, 2),
    "thimble": solid(
        "M-28 28L-22 -20Q-20 -40 0 -40Q20 -40 22 -20L28 28Z",
        STEEL,
        fill("".join(oval(x + y % 4 * 2, y, 2.4) for x in range(-18, 19, 10) for y in range(-26, 18, 10)), SLATE),
    )
    + solid(box(-33, 24, 66, 15, 6), BRASS, depth=3),
    "umbrella": at(
        0,
        0,
        rod("M0 -46V34Q0 46 -12 44Q-18 42 -18 34", WOOD, 5),
        solid(
            "M-44 2Q-40 -36 0 -38Q40 -36 44 2Q30 -10 16 2Q0 -10 -16 2Q-30 -10 -44 2Z",
            PLUM,
            fill("M0 -38Q18 -24 16 4H-16Q-18 -24 0 -38Z", TEAL),
        ),
        turn=18,
    ),
    "bell": rod(oval(0, -36, 7), BRASS, 4)
    + solid(oval(6, 35, 9), WOOD, depth=3)
    + solid(
        "M-40 28Q-26 14 -25 -8Q-24 -32 0 -32Q24 -32 25 -8Q26 14 40 28Q0 38 -40 28Z",
        BRASS,
        line("M-34 18Q0 26 34 18", WOOD, 3),
        line("M12 -20Q16 -8 17 6", WHITE, 4, 0.7),
    ),
    "hearth": solid(
        "M-42 40V-22H42V40Z",
        mix(RED, STONE, 0.4),
        line("M-42 -2H42M-42 20H42M-30 -22V-2M30 -22V-2", INK, 2, 0.6),
        fill("M-25 42V10Q0 -24 25 10V42Z", INK),
        flame(0, 40, 46),
    )
    + solid(box(-47, -34, 94, 14, 4), WOOD, depth=3),
}
