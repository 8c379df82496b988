"""Tallow, the candle knight."""

from kit.light import WARM, flame, glow, halo, motes, smoke
from kit.palette import BARK, BRASS, COAL, FIRE, GOLD, INK, RED, ROSE, SLATE, STEEL, STONE, WAX, WHITE, WINE, mix
from kit.pose import Pose
from kit.rig import BOOT, eye, legs, ribbon, smear, trunk
from kit.shapes import blob, box, limb, oval, star
from kit.svg import at, fill, form, line, rod

HIP = 52


def sword(heat: float = 0) -> str:
    """His sword, gripped at the origin and pointing up."""
    core = fill("M0 -16L3.4 -60L0 -80L-3.4 -60Z", FIRE) + line("M0 -24V-66", GOLD, 1.5)
    return (
        glow(0, -56, 44, FIRE, 0.6 * heat)
        + rod("M0 12V-10", BARK, 5)
        + form(oval(0, 15, 4.5), BRASS, depth=2)
        + form(
            "M-7 -12L-9 -72L0 -94L9 -72L7 -12Z",
            mix(STEEL, GOLD, heat * 0.7),
            fill(box(0, -95, 10, 90), WHITE, 0.5),
            core,
            depth=2,
        )
        + form("M-19 -19Q-14 -6 0 -6Q14 -6 19 -19Q10 -13 0 -16Q-10 -13 -19 -19Z", BRASS, depth=2)
    )


def buckler() -> str:
    """His shield, centred on the origin."""
    face = form(oval(0, 0, 20), WINE, fill(star(0, 0, 19, 9, 8), GOLD), depth=-3, ink=1.2)
    return form(oval(0, 0, 26), BRASS, depth=4) + face + form(oval(0, 0, 7), BRASS, depth=2, ink=1.5)


def _head(p: Pose) -> str:
    frown = p.blend(2, windup=5, strike=6, rise=5, guard=5, run=4, hurt=-3, down=-3)
    shout = p.blend(0, strike=5, rise=5, cast=4, hurt=5)
    mouth = fill(oval(11, -11, 4, shout), INK) if shout > 2 else line("M7 -12Q11 -10 15 -12.5", INK, 1.8)
    face = (
        fill(oval(-9, -15, 5.5, 3) + oval(25, -15, 4, 3), ROSE, 0.55)
        + eye(p, -1, -24, 4.2, tall=1.45)
        + eye(p, 19, -24, 3.7, tall=1.6)
        + line(f"M-7 -35L4 {-35 + frown}M24 -35L15 {-35 + frown}", INK, 2.3)
        + mouth
    )
    drips = (
        "M-28 -54Q-28 -62 0 -62Q29 -62 29 -54V-44Q25 -38 22 -45Q18 -50 12 -45Q7 -40 3 -46Q-4 -51 -11 -45"
        "V-38Q-15 -31 -19 -38Q-21 -42 -22 -34V-24Q-26 -16 -30 -24Z"
    )
    height = p.blend(44, cast=72, strike=54, rise=58, guard=32, hurt=26) * p.alive
    return (
        form("M-26 -56H27L28 -4Q0 5 -27 -4Z", WAX, glow(2, -50, 42, FIRE, 0.55 * p.alive), face, depth=7)
        + form(drips, mix(WAX, WHITE, 0.6), fill(oval(1, -56, 20, 3.6), GOLD, 0.8), depth=2, ink=1.6)
        + line("M1 -57Q0 -64 3 -68", INK, 3)
        + flame(1, -62, height, p.phase * 2, -38 * p.drag)
        + at(3, -68, smoke(0, 0, 44 * p["down"], STONE, p.phase), turn=-48)
    )


def _cape(p: Pose) -> str:
    out, lift = 18 * p.drag, 22 * max(0, p.drag) + 16 * p["down"]
    hem = [(-54 - out + 4 * p.wave(0.3), 26 - lift * 1.6), (-28 - out + 4 * p.wave(0.45), 38 - lift), (4, 26 - lift)]
    outline = [
        (8, -58),
        (-20, -60),
        (-38 - out / 2, -20),
        hem[0],
        hem[0],
        (-36 - out, 22 - lift),
        hem[1],
        hem[1],
        (-14, 24 - lift),
        hem[2],
    ]
    return form(blob(outline), WINE, line(f"M-18 -40Q-28 -10 {-34 - out} 22", INK, 2, 0.4), depth=8)


def _body() -> str:
    emblem = fill("M6 -42Q16 -30 12 -24Q6 -18 0 -24Q-3 -30 6 -42Z", GOLD)
    return (
        form("M-20 -8H21L27 14Q2 22 -26 14Z", SLATE, line("M-26 11Q2 19 27 11", BRASS, 3), depth=4)
        + form("M-5 -6H16L17 22L6 28L-5 22Z", RED, line("M-5 19L6 25L17 19", GOLD, 2), depth=3)
        + form("M-22 -54H22Q32 -30 20 -6H-19Q-28 -30 -22 -54Z", STEEL, emblem, depth=9)
        + form(box(-22, -12, 45, 8, 3), BARK, depth=2)
        + form(box(1, -14, 11, 12, 3), BRASS, depth=2, ink=1.6)
    )


def draw(p: Pose) -> str:
    """Tallow in one pose."""
    sway = 1.5 * p.wave(0.2)
    hand = p.point(
        (-30, -16 + sway),
        run=(-36, -24),
        windup=(-36, -78),
        strike=(40, -34),
        rise=(34, -78),
        cast=(-40, -84),
        hurt=(-42, -34),
        down=(-14, 4),
    )
    angle = p.blend(-30 + 2 * sway, run=-88, windup=-48, strike=78, rise=12, cast=-12, guard=-26, hurt=-70, down=-128)
    shield = p.point(
        (33, -26 - sway),
        windup=(40, -40),
        strike=(6, -22),
        rise=(-4, -24),
        guard=(40, -52),
        hurt=(38, -48),
        down=(34, -22),
    )
    buckler_arm = form(limb((14, -46), shield, 6, 13, 11), SLATE) + at(
        *shield, buckler(), size=p.blend(0.92, guard=1.25), wide=0.82
    )
    behind = p["strike"] + p["rise"] > 0.4
    heat = min(1, p["cast"] + p["smear"] + p["windup"] * 0.6)
    sword_arm = (
        form(limb((-18, -44), hand, 7, 14, 12), SLATE, depth=3)
        + at(*hand, sword(heat), form(oval(0, 1, 8, 8.5), STEEL, depth=3), turn=angle)
        + form(
            "M-34 -38Q-36 -58 -18 -57Q-4 -56 -6 -42Q-20 -42 -34 -38Z",
            STEEL,
            line("M-34 -39Q-20 -43 -6 -43", BRASS, 5),
            depth=3,
        )
    )
    neck = (
        at(-16, -56, form(ribbon(p, 74, 15, droop=0.3), RED, depth=4))
        + form("M-25 -64H27Q30 -50 6 -46Q-22 -46 -25 -64Z", RED, line("M-12 -54Q4 -50 18 -55", WINE, 2), depth=3)
        + at(
            1,
            -63,
            form(oval(0, 0, 35, 7), BRASS, depth=3),
            _head(p),
            turn=p.blend(1.5 * p.wave(0.3), hurt=-12, strike=-9, cast=-6, down=18),
        )
    )
    spell = halo(hand[0] - 6, hand[1] - 62, 30 * p["cast"], GOLD, p.phase * 120) + (
        motes(0, -70, 60, GOLD, 9, p.phase) if p["cast"] > 0.5 else ""
    )
    return (
        trunk(p, HIP, _cape(p))
        + legs(p, HIP, COAL, form(BOOT, STEEL, line("M-9 -15H9", BRASS, 4), depth=3))
        + trunk(
            p,
            HIP,
            buckler_arm if behind else "",
            _body(),
            neck,
            "" if behind else buckler_arm,
            smear(p, 8, -44, 128, WARM),
            sword_arm,
            spell,
        )
    )
