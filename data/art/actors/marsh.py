"""Creatures of the open marsh: the Reed Lancer, the Gloomcap and the Bell Snail."""

from kit.light import MARSH, glow, halo, motes
from kit.palette import (
    BARK,
    BRASS,
    GOLD,
    INK,
    LILAC,
    LIME,
    MINT,
    MOSS,
    PINE,
    PLUM,
    RED,
    ROSE,
    STEEL,
    STRAW,
    TEAL,
    VIOLET,
    WAX,
    WINE,
    WOOD,
    mix,
)
from kit.pose import Pose
from kit.rig import eye, legs, lit_eye, ribbon, springy, trunk
from kit.shapes import limb, oval, tube
from kit.svg import at, fill, form, line, rod


def _spear(p: Pose) -> str:
    pennant = at(0, -66, form(ribbon(p, 30, 8, 0.3), RED, depth=2, ink=1.6))
    streak = fill("M-9 -20L0 -132L9 -20L0 -60Z", MINT, 0.8 * p["smear"])
    head = form("M0 -108Q12 -88 4 -74H-4Q-12 -88 0 -108Z", STEEL, line("M0 -100V-76", INK, 1, 0.5), depth=3)
    return streak + pennant + rod("M0 44V-76", STRAW, 4) + head + rod("M0 -70V-54", WOOD, 8)


def reed_lancer(p: Pose) -> str:
    """A toad with a bulrush spear, in one pose."""
    hand = p.point(
        (46, -16 + p.wave(0.2)), windup=(-10, -22), strike=(52, -34), cast=(48, -52), guard=(40, -26), down=(40, -22)
    )
    angle = p.blend(8, run=50, windup=92, strike=70, cast=0, guard=-38, hurt=-10, down=58)
    throat = p.blend(10 + 2.5 * p.wave(), cast=22, hurt=6)
    warts = fill(oval(-26, -30, 5) + oval(-16, -14, 3) + oval(-30, -12, 3.5), PINE, 0.6)
    belly = (
        fill(oval(16, -10, 25, 28), mix(WAX, LIME, 0.3)) + line("M-36 -34L34 8", BARK, 8) + fill(oval(4, -10, 5), BRASS)
    )
    mouth = line(f"M-6 -8Q16 {p.blend(-14, strike=-2, hurt=-22)} 42 -12", INK, 2.4) + fill(oval(36, -21, 1.4), INK)
    hat = form(
        "M-46 2Q-20 -10 -4 -28Q16 -10 44 0Q0 12 -46 2Z",
        STRAW,
        line("M-4 -28L-24 6M-4 -28L-2 8M-4 -28L20 6", WOOD, 1.3),
        depth=4,
    )
    head = (
        at(-14, -40, hat, turn=-20 - 10 * p.drag + 2 * p.wave(0.3) - 20 * p["hurt"])
        + form(oval(18, -2, throat * 1.7, throat), mix(WAX, GOLD, 0.4), depth=3)
        + form(oval(27, -32, 10, 11), MOSS)
        + form(
            "M-32 -6Q-34 -34 -6 -34Q36 -36 43 -14Q42 -2 8 0Q-20 8 -32 -6Z",
            MOSS,
            fill(oval(-18, -16, 4) + oval(-24, -8, 2), PINE, 0.6),
            mouth,
        )
        + form(oval(3, -32, 12.5), MOSS, depth=2)
        + eye(p, 4, -32, 7.5, GOLD, 1)
        + eye(p, 29, -34, 5.5, GOLD, 1.1)
        + line("M-6 -42L14 -37M35 -42L23 -39", INK, 3)
    )
    fist = p.point((-22, -8), windup=(-34, -18), strike=(10, -26), cast=(-44, -52), guard=(20, -14))
    return legs(p, 38, MOSS, form("M-8 -10Q4 -12 24 -3L16 -2L22 0H-10Z", MOSS, depth=2), 17) + trunk(
        p,
        38,
        form(limb((20, -34), hand, 5, 12, 9), MOSS),
        form(oval(0, -18, 38, 34), MOSS, warts, belly, depth=9),
        at(-22, -46, form(ribbon(p, 42, 11), RED, depth=3)),
        form(oval(0, -44, 31, 10), RED, depth=3),
        at(2, -50, head, turn=p.blend(0, cast=-14, hurt=-10, down=10)),
        form(limb((-22, -34), fist, 8, 13, 11), MOSS, depth=3),
        at(*hand, _spear(p), form(oval(0, 0, 7), MOSS, depth=2), turn=angle),
    )


def gloomcap(p: Pose) -> str:
    """A walking mushroom, in one pose."""
    spots = "".join(
        glow(x, y, r * 2.2, MINT, 0.5 * p.alive) + fill(oval(x, y, r, r * 0.75), MINT)
        for x, y, r in (
            (-32, -20, 9),
            (2, -42, 10),
            (32, -20, 8),
            (-4, -14, 5),
            (-24, -44, 4),
            (52, -6, 4),
            (-54, -4, 4),
        )
    )
    gills = line("".join(f"M{x * 0.4} 2L{x} 18" for x in range(-60, 61, 12)), PLUM, 1.4)
    cap = (
        form(oval(0, 3, 56, 12), LILAC, gills, depth=3)
        + form(
            "M-64 4Q-60 -24 -34 -42Q-20 -66 4 -62Q30 -60 42 -36Q62 -22 64 2Q40 -8 0 -5Q-40 -6 -64 4Z",
            mix(PLUM, VIOLET, 0.45),
            spots,
            depth=11,
        )
        + "".join(
            line(f"M{x} 6v{n + 2 * p.wave(x / 90)}", MINT, 1.2) + fill(oval(x, 8 + n + 2 * p.wave(x / 90), 2.6), MINT)
            for x, n in ((-52, 14), (-38, 24), (50, 16))
        )
    )
    face = (
        fill(oval(4, -52, 34, 22), INK, 0.85) + lit_eye(p, 0, -40, 5.5, LIME, 14) + lit_eye(p, 19, -40, 4.5, LIME, -14)
    )
    mouth = fill(oval(10, -21, 4.5, p.blend(2, cast=7, strike=6, hurt=6)), INK)
    lift = p.blend(0, cast=-34, windup=-22, strike=-8, guard=-8, hurt=-20)
    arms = [
        form(limb((s * 20, -22), (s * 38, -4 + lift + 2 * p.wave(0.2)), -4 * s, 10, 8), WAX, depth=3) for s in (-1, 1)
    ]
    stalk = form(
        "M-20 -62H22Q24 -30 30 -8Q30 10 0 10Q-30 10 -28 -8Q-20 -30 -20 -62Z",
        WAX,
        line("M-14 -16v14M-4 -6v10M18 -8v10", WOOD, 1.3, 0.5),
        face,
        mouth,
        depth=9,
    )
    tip = p.blend(-5, windup=-16, strike=30, guard=24, hurt=-14, down=26) + 3 * p.wave(0.3)
    top = at(0, p.blend(-64, cast=-76, guard=-50, down=-48), cap, turn=tip, size=p.blend(1, cast=1.1))
    spores = (
        motes(0, -100, 62, LIME, 16, p.phase)
        if p["cast"] > 0.3
        else motes(0, -80, 56, MINT, 4, p.phase) * (p.alive > 0.5)
    )
    return legs(p, 26, WAX, form(oval(3, -6, 13, 6), mix(WAX, WOOD, 0.4), depth=3), 14) + trunk(
        p, 26, arms[1], stalk, arms[0], top, spores
    )


def bell_snail(p: Pose) -> str:
    """A snail that lives in a church bell, in one pose."""
    skin = mix(TEAL, WAX, 0.45)
    x, y = p.point(
        (52, -62 + 2 * p.wave()),
        run=(62, -52),
        windup=(36, -72),
        strike=(82, -40),
        cast=(52, -84),
        guard=(26, -28),
        hurt=(38, -66),
        down=(62, -16),
    )
    stalks = ""
    for dx, lag in ((12, 0.4), (-8, 0.2)):
        tip = (x + dx * 1.4 - 10 * p.drag + 3 * p.wave(lag) + 20 * p["down"], y - p.blend(36, guard=16, down=12))
        stalks += (
            form(limb((x + dx * 0.4, y - 6), tip, 3, 7, 5), skin, depth=2)
            + form(oval(*tip, 8), skin, depth=2)
            + eye(p, tip[0] + 1, tip[1], 5.2, GOLD, 1)
        )
    ripple = 2 * p.wave(0, 2)
    foot = form(f"M-80 0Q-64 {-12 + ripple} -40 -22H30Q52 -16 60 0Z", skin, line("M-70 -3H56", WAX, 4, 0.7))
    neck = form(
        tube([(4, -14), (x * 0.8, -16), (x - 3, y + 12), (x + 2, y - 4)], [26, 32, 28, 32]),
        skin,
        fill(oval(x + 2, y + 8, 4, 2.5), ROSE),
        line(f"M{x + 6} {y + 4}q6 4 12 -1", INK, 2),
        depth=6,
    )
    trim = line("M-50 -16Q0 -4 50 -16M-34 -66Q0 -58 34 -66", WOOD, 2.4) + line(
        "M0 -38m-2 0a4 4 0 1 1 6 4a9 9 0 1 1 4 -15a15 15 0 0 1 2 20", WINE, 2.4, 0.7
    )
    patina = fill("M-36 -70Q-20 -98 10 -92Q-6 -84 -10 -70Q-16 -60 -20 -72Q-26 -48 -36 -56Z", TEAL, 0.75) + line(
        "M22 -78Q27 -56 30 -36", WAX, 4, 0.7
    )
    bell = rod(oval(0, -98, 9), BRASS, 5) + form(
        "M-54 -4Q-36 -22 -35 -58Q-32 -92 0 -92Q32 -92 35 -58Q36 -22 54 -4Q0 14 -54 -4Z", BRASS, trim, patina, depth=12
    )
    ring = (
        p.blend(-10, strike=12, windup=-22, guard=0, hurt=-22, down=-24)
        + 2 * p.wave(0.3)
        + 14 * p["cast"] * p.wave(0, 3)
    )
    return springy(
        p,
        foot,
        stalks,
        neck,
        at(-14, p.blend(-20, guard=-8, cast=-30), bell, turn=ring),
        halo(-14, -78, 62 * p["cast"], MARSH[1]),
        give=0.25,
    )
