"""What stands by the road, and what travellers carry along it."""

from kit.light import flame, glow, smoke, twinkle
from kit.palette import BARK, BLUE, BRASS, FIRE, GOLD, INK, MOON, MOSS, RED, SKY, STEEL, STONE, STRAW, WAX, WOOD, mix
from kit.shapes import box, oval
from kit.svg import at, fill, line, rod
from props.common import solid

_COPPER = mix(FIRE, WOOD, 0.45)
_LOG = solid(box(-40, -7, 80, 15, 7), WOOD, depth=4)

WAYSIDE: dict[str, str] = {
    "campfire": flame(0, 30, 72) + at(0, 32, _LOG, turn=14) + at(0, 32, _LOG, turn=-14),
    "purse": solid("M-12 -20L-24 -42Q0 -34 24 -42L12 -20Z", WOOD, depth=3)
    + solid("M-12 -22H12Q50 10 34 36Q0 50 -34 36Q-50 10 -12 -22Z", WOOD)
    + rod("M-15 -21H15", RED, 5)
    + solid(oval(0, 14, 16), GOLD, fill(box(-4, 10, 8, 8), INK), depth=3),
    "chest": solid(box(-42, -4, 84, 42, 4), WOOD, line("M-27 -4V40M27 -4V40", BRASS, 8))
    + solid("M-42 -4Q-44 -36 -20 -36H20Q44 -36 42 -4Z", WOOD, line("M-27 -38V0M27 -38V0", BRASS, 8))
    + solid(box(-9, -12, 18, 24, 4), GOLD, fill(oval(0, 0, 3, 5), INK), depth=2),
    "signpost": rod("M0 44V-42", BARK, 8)
    + solid("M-28 -36H28L44 -23L28 -10H-28Z", STRAW, line("M-18 -23H22", BARK, 3), depth=4)
    + solid("M28 0H-28L-44 13L-28 26H28Z", WOOD, line("M-22 13H18", WAX, 3), depth=4),
    "spade": at(
        0,
        0,
        rod("M0 8V-44M-11 -44H11", WOOD, 6),
        solid("M-19 4H19V26Q16 42 0 50Q-16 42 -19 26Z", STEEL, line("M0 4V26", INK, 2, 0.4)),
        turn=32,
    ),
    "wave": solid(
        "M-44 38Q-44 -38 10 -38Q40 -36 42 -10Q24 -22 12 -8Q2 22 44 20V38Z",
        BLUE,
        line("M-30 -12Q-14 -40 14 -36Q38 -32 42 -10", MOON, 12),
        line("M-24 28Q-24 0 -6 -12", SKY, 4),
    ),
    "tally": at(
        0,
        0,
        solid(box(-48, -13, 96, 26, 7), STRAW, line("M-24 -13v16M-8 -13v16M8 -13v16M24 -13v16", BARK, 4.5), depth=5),
        rod("M-38 -14V14", RED, 4),
        turn=-38,
    ),
    "pie": smoke(-8, -18, 28, MOON)
    + smoke(10, -18, 24, MOON, 0.5)
    + solid("M-42 8H42L32 36H-32Z", STEEL, line("M-20 8l3 28M0 8v28M20 8l-3 28", INK, 2, 0.4))
    + solid(
        "M-45 10Q-38 -22 0 -22Q38 -22 45 10Q0 18 -45 10Z", BRASS, line("M-16 -10l-5 9M0 -12v10M16 -10l5 9", RED, 4)
    ),
    "nest": solid(oval(-16, -8, 14, 18), SKY, depth=4)
    + solid(oval(14, -10, 17), GOLD, twinkle(18, -16, 9), depth=4)
    + solid(
        "M-45 -2Q0 10 45 -2Q42 38 0 38Q-42 38 -45 -2Z",
        WOOD,
        line("M-44 8L20 30M-30 28L42 8M-20 4L36 22M-40 18L10 8", STRAW, 3),
    ),
    "kettle": rod("M-22 -12Q-24 -44 0 -44Q24 -44 22 -12", BARK, 5)
    + solid("M24 8L36 -16H46L34 26Z", _COPPER, depth=3)
    + solid("M-20 -16H20Q44 10 32 38H-32Q-44 10 -20 -16Z", _COPPER, line("M-36 24H36", GOLD, 3), twinkle(14, 2, 9))
    + solid(oval(0, -18, 15, 6), BRASS, depth=2),
    "clipped_coin": solid(
        "M8 -38L38 -4A38 38 0 1 1 8 -38Z", _COPPER, line(oval(0, 0, 27), BARK, 3), line("M-12 0H12M0 -12V12", GOLD, 6)
    ),
    "well": rod("M-28 14V-26M28 14V-26M-28 -14H28", WOOD, 4)
    + line("M0 -14V14", STRAW, 2)
    + solid("M-42 -22L0 -46L42 -22Z", mix(RED, BARK, 0.5), depth=4)
    + solid(box(-36, 10, 72, 36, 4), STONE, line("M-36 22H36M-36 34H36M-12 10V22M14 22V34M-8 34V46", INK, 1.5, 0.5)),
    "boat": rod("M26 22L40 -44", STRAW, 2.5)
    + solid("M-48 8Q0 26 48 8Q38 44 0 44Q-38 44 -48 8Z", WOOD, line("M-44 20Q0 38 44 20M-40 30Q0 46 40 30", BARK, 2)),
    "menhir": solid(
        "M-26 46L-22 -26L-4 -46L20 -34L27 46Z",
        STONE,
        glow(0, -8, 24, SKY, 0.8),
        solid(oval(0, -8, 7, 9), INK, depth=0),
        fill(oval(-16, 44, 24, 12), MOSS),
    ),
    "skep": solid(
        "M-36 44Q-42 -40 0 -40Q42 -40 36 44Z",
        STRAW,
        line("".join(f"M-44 {y}Q0 {y + 9} 44 {y}" for y in range(-30, 40, 12)), WOOD, 2),
        fill(oval(0, 42, 9, 12), INK),
    ),
}
