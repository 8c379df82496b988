"""Vesper, the moth astronomer."""

from kit.light import COLD, glow, halo, motes, twinkle
from kit.palette import (
    BLUE,
    COAL,
    GOLD,
    INK,
    LILAC,
    MINT,
    MOON,
    NIGHT,
    PLUM,
    ROSE,
    SKY,
    TEAL,
    VIOLET,
    WAX,
    WHITE,
    WOOD,
    mix,
)
from kit.pose import Pose
from kit.rig import eye, legs, smear, trunk
from kit.shapes import blob, crescent, limb, oval, polar, star
from kit.svg import at, fill, form, line, rod

HIP = 56
_FUR = mix(LILAC, WHITE, 0.65)


def wing() -> str:
    """A pair of wings, fore and hind, that spreads to the left of the origin."""
    hind = "M0 0Q-40 -4 -58 22Q-66 42 -50 54Q-54 64 -72 70Q-42 74 -30 52Q-4 42 0 0Z"
    fore = "M0 0Q-24 -52 -84 -58Q-96 -30 -76 -2Q-50 20 0 0Z"
    veins = line("M0 0Q-40 -30 -84 -44M0 0Q-40 -12 -86 -22M0 0Q-40 4 -72 -2", TEAL, 1.3, 0.8)
    spot = fill(oval(-56, -24, 12), PLUM) + fill(oval(-56, -24, 9), GOLD) + at(-55, -24, fill(crescent(6.5), NIGHT))
    return form(
        hind,
        mix(TEAL, MINT, 0.45),
        line(hind, VIOLET, 7, 0.8),
        fill(oval(-36, 30, 7), PLUM),
        fill(oval(-36, 30, 4), GOLD),
    ) + form(fore, MINT, glow(0, 0, 60, TEAL, 0.9), veins, line(fore, VIOLET, 8, 0.85), spot)


def staff(shine: float = 0) -> str:
    """Her staff, gripped at the origin, with its moon 84 above."""
    return (
        rod("M0 66V-66", WOOD, 4)
        + glow(0, -84, 34 + 16 * shine, SKY, 0.55 + 0.4 * shine)
        + at(0, -84, form(crescent(19), GOLD, depth=3), turn=-40)
        + form(oval(0, -62, 5, 4), GOLD, depth=2, ink=1.6)
        + fill(oval(4, -88, 5.5), MOON)
        + twinkle(4, -88, 11 + 12 * shine)
    )


def _feeler(turn: float) -> str:
    barbs = "".join(f"M{-i * 0.9} {-8 - i * 6}l-9 -2M{-i * 0.9} {-8 - i * 6}l8 -7" for i in range(1, 7))
    plume = form("M0 -8Q-18 -28 -10 -52Q14 -36 0 -8Z", mix(GOLD, WAX, 0.5), line(barbs, WOOD, 1, 0.7), depth=2, ink=1.8)
    return at(0, 0, plume, line("M0 2Q1 -24 -7 -44", INK, 1.8), turn=turn)


def _head(p: Pose) -> str:
    whip = -24 * p.drag + 70 * p["down"]
    mouth = (
        fill(oval(11, -9, 2.6, 3), INK)
        if p["cast"] + p["hurt"] + p["strike"] > 0.5
        else line("M8 -10Q11 -7.5 14 -10", INK, 1.6)
    )
    face = (
        fill(oval(-8, -12, 5, 2.8) + oval(24, -12, 4, 2.8), ROSE, 0.7)
        + eye(p, -1, -21, 5.6, tall=1.3)
        + eye(p, 20, -21, 4.6, tall=1.5)
        + line("M-5 -26L-10 -28M23 -26L27 -29", INK, 1.8)
        + mouth
    )
    fringe = (
        "M-30 -22Q-36 -58 2 -58Q36 -56 32 -24Q26 -32 22 -40Q18 -32 9 -30"
        "Q9 -36 6 -41Q-2 -30 -14 -29Q-14 -14 -20 -2Q-30 -8 -30 -22Z"
    )
    return (
        at(14, -52, _feeler(26 + 6 * p.wave(0.4) + whip))
        + form("M-34 -24Q-36 -56 0 -56Q34 -54 33 -22Q36 -6 28 2H-28Q-42 -2 -34 -24Z", mix(LILAC, VIOLET, 0.3))
        + form(oval(3, -22, 27, 23), mix(WAX, ROSE, 0.2), face, depth=3)
        + form(fringe, _FUR, line("M-4 -52Q-18 -44 -21 -26M12 -52Q18 -48 21 -42", VIOLET, 1.3, 0.5), depth=4)
        + at(-4, -54, _feeler(-16 + 6 * p.wave(0.3) + whip))
        + at(-20, -38, form(crescent(6.5), GOLD, depth=1, ink=1.3), turn=-20)
    )


def _robe(p: Pose) -> str:
    out, low = -14 * p.drag + 3 * p.wave(0.3), p.blend(36, down=14, strike=30, guard=30)
    hem = f"M{-36 + out} {low - 4}Q{-18 + out} {low + 6} {out} {low}Q{18 + out} {low + 6} {34 + out} {low - 4}"
    stars = "".join(
        twinkle(x + out * 0.5, y, r, GOLD)
        for x, y, r in ((-14, 12, 5), (16, 18, 4), (2, 2, 3), (-2, 23, 2.5), (18, 0, 2.5))
    )
    return (
        form(
            f"{hem}Q20 -8 15 -48H-15Q-18 -8 {-36 + out} {low - 4}Z",
            mix(PLUM, BLUE, 0.35),
            stars,
            line(hem, GOLD, 7),
            depth=9,
        )
        + form("M-18 -20H19L20 -12H-19Z", TEAL, depth=2, ink=1.6)
        + form(star(6, -16, 7.5, 3.8), GOLD, depth=1, ink=1.4)
    )


def draw(p: Pose) -> str:
    """Vesper in one pose."""
    hand = p.point(
        (42, -22 + 2 * p.wave(0.2)),
        windup=(40, -58),
        strike=(46, -36),
        rise=(40, -64),
        cast=(48, -56),
        guard=(48, -30),
        hurt=(38, -40),
        down=(36, -24),
    )
    angle = p.blend(7, run=26, windup=-26, strike=66, rise=8, cast=18, guard=-6, hurt=14, down=62)
    palm = p.point(
        (-24, -12),
        windup=(-34, -24),
        strike=(-36, -34),
        cast=(-42, -56),
        guard=(12, -30),
        hurt=(-36, -40),
        down=(-6, 2),
    )
    spread = p.blend(-2, run=-8, cast=30, rise=20, strike=8, guard=-16, hurt=22, down=-34) + p.blend(
        5, run=16
    ) * p.wave(0.15)
    ruff = blob(
        [(x, y * 0.42 - 48) for i in range(14) for x, y in [polar(33 if i % 2 else 23, i * 360 / 14)] * (1 + i % 2)]
    )
    sleeve = mix(PLUM, BLUE, 0.45)
    skin = mix(WAX, ROSE, 0.2)
    moon = polar(84, angle - 90, hand)
    wings = at(0, -42, wing(), turn=spread + 30, size=0.86, wide=0.8) + at(
        -8, -38, wing(), turn=spread, wide=0.95 + 0.06 * p.wave()
    )
    return (
        trunk(p, HIP, wings)
        + legs(p, HIP, COAL, form("M-5 -14H5L6 -8Q14 -6 19 -9Q18 0 8 0H-6Z", TEAL, depth=2), 9)
        + trunk(
            p,
            HIP,
            form(limb((12, -40), hand, 7, 10, 16), sleeve, depth=3),
            _robe(p),
            form(oval(palm[0] - 1, palm[1] + 7, 5.5), skin, depth=2),
            form(limb((-12, -40), palm, 5, 10, 17), sleeve, depth=3),
            form(ruff, _FUR, depth=4),
            at(2, -53, _head(p), turn=p.blend(2 * p.wave(0.3), hurt=-12, cast=-8, strike=-8, down=18)),
            smear(p, 8, -44, 132, COLD),
            at(*hand, staff(p["cast"] + p["smear"] * 0.5), form(oval(0, 0, 6), skin, depth=2), turn=angle),
            halo(*moon, 32 * max(p["cast"], p["guard"] * 0.8), SKY, p.phase * 120),
            motes(-40, -20, 42, MINT, 5, p.phase) if p.alive > 0.5 else "",
        )
    )
