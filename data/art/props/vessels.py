"""Bottles, jars and cups."""

from kit.light import glow, smoke, twinkle
from kit.palette import (
    BLUE,
    BRASS,
    FIRE,
    GOLD,
    LIME,
    MOON,
    MOSS,
    RED,
    ROSE,
    SLATE,
    WAX,
    WHITE,
    WOOD,
    mix,
)
from kit.shapes import box, crescent, oval, star
from kit.svg import at, fill, line, rod
from props.common import HEART, solid

_GLASS = mix(SLATE, MOON, 0.45)


def _bottle(outline: str, liquid: str, mark: str = "") -> str:
    contents = (
        fill("M-50 -4Q-20 -12 0 -4T50 -4V50H-50Z", liquid) + glow(4, 20, 26, WHITE, 0.5) + mark + twinkle(13, -4, 9)
    )
    return (
        solid(box(-8, -47, 16, 14, 3), WOOD, depth=3)
        + solid(outline, _GLASS, contents)
        + solid(box(-14, -37, 28, 8, 4), MOON, depth=2)
    )


VESSELS: dict[str, str] = {
    "flask": _bottle("M-9 -32H9V-20A32 32 0 1 1 -9 -20Z", ROSE),
    "oil": rod("M14 -20Q44 -22 26 14", BRASS, 4)
    + _bottle("M-9 -32H9Q10 -12 26 0Q36 30 18 44H-18Q-36 30 -26 0Q-10 -12 -9 -32Z", FIRE),
    "milk": _bottle(
        "M-10 -32H10L22 -12V38Q22 44 16 44H-16Q-22 44 -22 38V-12Z", WHITE, at(0, 20, fill(crescent(13), BLUE))
    ),
    "brew": _bottle(
        "M-9 -32H9V-14L36 34Q38 44 28 44H-28Q-38 44 -36 34L-9 -14Z",
        MOSS,
        fill(oval(-10, 28, 5) + oval(8, 16, 4) + oval(14, 33, 3), LIME),
    ),
    "dawn": _bottle("M-9 -32H9V-24L38 6L0 46L-38 6L-9 -24Z", GOLD, fill(star(0, 14, 18, 9, 8), WHITE)),
    "cordial": _bottle(
        "M-9 -32H9V-18Q42 -28 38 4Q32 26 0 46Q-32 26 -38 4Q-42 -28 -9 -18Z", RED, at(0, 14, fill(HEART, WAX), size=0.26)
    ),
    "teacup": smoke(-8, -10, 36, WHITE)
    + smoke(10, -10, 30, WHITE, 0.5)
    + solid(oval(0, 35, 42, 8), MOON, depth=3)
    + rod("M26 -2Q50 -4 40 14Q34 22 22 20", MOON, 4)
    + solid("M-32 -10H32Q32 32 0 34Q-32 32 -32 -10Z", MOON, line("M-32 2H32", BLUE, 5), fill(star(0, 18, 8, 4), BLUE)),
    "honey": solid(
        "M-22 -24H22Q44 8 24 42H-24Q-44 8 -22 -24Z", mix(FIRE, GOLD, 0.5), fill("M0 -2L13 6V20L0 28L-13 20V6Z", WAX)
    )
    + solid(
        "M-24 -40H24L26 -28L34 -14L16 -18L2 -12L-14 -18L-34 -14L-26 -28Z", RED, line("M-26 -28H26", WAX, 3), depth=3
    ),
    "hourglass": solid(
        "M-24 -34H24Q24 -10 5 0Q24 10 24 34H-24Q-24 10 -5 0Q-24 -10 -24 -34Z",
        _GLASS,
        fill("M-20 -18H20L1 2V18L24 34H-24L-1 18V2Z", GOLD),
        depth=3,
    )
    + solid(box(-32, -44, 64, 11, 4) + box(-32, 33, 64, 11, 4), WOOD, depth=3),
}
