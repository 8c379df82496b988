"""Things found on the moor."""

from kit.light import glow, twinkle
from kit.palette import (
    BARK,
    BLUE,
    BRASS,
    FIRE,
    GOLD,
    INK,
    LILAC,
    MOSS,
    PLUM,
    RED,
    ROSE,
    SKY,
    STEEL,
    STRAW,
    TEAL,
    VIOLET,
    WAX,
    WHITE,
    WINE,
    WOOD,
    mix,
)
from kit.shapes import box, crescent, oval, star
from kit.svg import at, fill, line, rod
from props.common import solid

_PIPS = oval(0, 0, 6) + "".join(oval(x, y, 6) for x in (-17, 17) for y in (-17, 17))

CURIOS: dict[str, str] = {
    "ember": glow(0, 0, 50, FIRE, 0.9)
    + solid(
        "M-34 -8L-14 -36L18 -32L37 -2L24 32L-16 36Z",
        mix(RED, WINE, 0.4),
        glow(2, 0, 38, GOLD, 1),
        line("M-14 -34L-4 -10L-30 0M-4 -10L12 4L34 -4M12 4L2 34", GOLD, 4),
        twinkle(4, -3, 18),
    ),
    "locket": rod("M0 -16Q-40 -44 0 -44Q40 -44 0 -16", STEEL, 2.5)
    + solid(oval(0, 14, 28, 31), STEEL)
    + solid(oval(0, 14, 19, 22), BLUE, at(1, 14, fill(crescent(14), GOLD)), depth=-3),
    "shell": solid(
        "M-42 34Q-50 -30 0 -36Q42 -34 42 4Q40 36 6 36Z",
        mix(STRAW, ROSE, 0.4),
        line("M4 2q8 -6 10 4q-2 14 -18 8q-14 -14 2 -28q26 -8 30 20q-2 22 -30 24q-20 -2 -26 -10", WINE, 3.5),
    ),
    "toadstool": solid("M-12 0H12L17 38Q0 46 -17 38Z", WAX)
    + solid(
        "M-44 6Q-38 -40 0 -40Q38 -40 44 6Q0 16 -44 6Z",
        RED,
        fill(oval(-20, -10, 8) + oval(6, -24, 7) + oval(24, -4, 6), WHITE),
    ),
    "acorn": at(
        0,
        0,
        rod("M0 -28Q0 -40 8 -44", BARK, 5),
        solid("M-27 -6H27Q28 32 0 44Q-28 32 -27 -6Z", BRASS),
        solid(
            "M-34 0Q-34 -32 0 -32Q34 -32 34 0Z",
            WOOD,
            line("M-24 -22L-8 0M-8 -30L12 0M10 -30L28 -4M24 -22L8 0M8 -30L-12 0M-10 -30L-28 -4", BARK, 2),
        ),
        turn=18,
    ),
    "crown": solid(
        "M-34 30L-44 -22L-20 0L0 -36L20 0L44 -22L34 30Q0 40 -34 30Z",
        GOLD,
        line("M-38 20Q0 30 38 20", WINE, 5),
        fill(oval(0, 4, 6, 8), TEAL),
    ),
    "mirror": at(
        0,
        0,
        rod("M0 14V48", BRASS, 8),
        solid(oval(0, -14, 28, 32), BRASS),
        solid(oval(0, -14, 19, 23), SKY, line("M-14 -6L8 -32M-6 2L16 -24", WHITE, 4, 0.8), depth=-3),
        turn=24,
    ),
    "die": at(0, 0, solid(box(-33, -33, 66, 66, 12), WAX, fill(_PIPS, WINE)), turn=16),
    "book": at(
        0,
        0,
        solid(box(-28, -34, 62, 76, 5), WAX, depth=2),
        solid(
            box(-34, -42, 64, 74, 6),
            PLUM,
            fill(box(-34, -42, 11, 74), BRASS),
            at(5, -6, fill(crescent(17), GOLD)),
            twinkle(13, -8, 7),
        ),
        turn=-8,
    ),
    "chart": solid(
        box(-36, -30, 72, 60),
        WAX,
        line("M-22 14L-8 -12L10 6L22 -16", BLUE, 2),
        *(fill(star(x, y, 7, 3), PLUM) for x, y in ((-22, 14), (-8, -12), (10, 6), (22, -16))),
    )
    + solid(box(-45, -37, 13, 74, 6) + box(32, -37, 13, 74, 6), STRAW, depth=4),
    "cocoon": rod("M-36 -40Q0 -46 36 -36M0 -42V-30", BARK, 4)
    + solid(
        "M0 -32Q30 -20 24 12Q18 36 0 46Q-18 36 -24 12Q-30 -20 0 -32Z",
        mix(LILAC, WHITE, 0.5),
        glow(0, 8, 26, TEAL),
        line("M-24 -16L26 -4L-26 6L22 20L-16 30", VIOLET, 2.5),
    ),
    "nightshade": rod("M-6 44Q-10 -10 8 -34M-4 4Q14 -8 24 6M0 -16Q-16 -26 -26 -12", MOSS, 3)
    + solid("M-6 34Q-44 36 -44 10Q-14 8 -6 34ZM8 -32Q20 -52 44 -38Q30 -20 8 -32Z", MOSS, depth=4)
    + solid(oval(25, 18, 14), PLUM, twinkle(29, 13, 6))
    + solid(oval(-27, -6, 11), PLUM, twinkle(-24, -10, 5)),
    "fang": rod("M-42 -38Q0 -12 42 -38", WOOD, 3)
    + solid("M-15 -20H17Q22 20 -14 46Q-4 14 -15 -20Z", WAX)
    + solid(box(-19, -30, 40, 14, 4), STEEL, depth=3),
    "coin": solid(
        oval(0, 0, 39), GOLD, line(oval(0, 0, 29), BRASS, 4), fill(box(-10, -10, 20, 20, 2), INK), twinkle(22, -22, 12)
    ),
    "lily": solid("M0 26L30 40Q50 30 42 18Q0 2 -42 18Q-54 42 12 42Z", MOSS, depth=3)
    + "".join(
        at(
            0,
            22,
            solid("M0 0Q-20 -28 0 -54Q20 -28 0 0Z", mix(ROSE, WHITE, 0.7 - abs(t) / 100), depth=4),
            turn=t,
            size=1 - abs(t) / 400,
        )
        for t in (-62, 62, -31, 31, 0)
    ),
    "boot": solid(
        "M-26 -36H14L12 4Q44 10 44 36H-28Z",
        WOOD,
        fill(box(-30, 27, 80, 10), BARK),
        line("M2 -14h10M2 -4h10M8 8l8 -3", WAX, 3),
    )
    + solid(box(-31, -42, 50, 16, 5), MOSS, depth=3),
}
