"""Haunters of the fields and lanes: the Rook, the Turnip Reaper and Mother Mire."""

from kit.light import COLD, MARSH, WARM, flame, glow, halo, motes
from kit.palette import (
    BARK,
    BRASS,
    COAL,
    FIRE,
    GOLD,
    INK,
    LIME,
    MINT,
    MOSS,
    NIGHT,
    PINE,
    PLUM,
    RED,
    ROSE,
    SLATE,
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
from kit.pose import Pose
from kit.rig import eye, legs, lit_eye, ribbon, smear, trunk
from kit.shapes import Point, box, limb, oval, polygon, star
from kit.svg import at, fill, form, line, rod


def rags(p: Pose, top: float, half: float, low: float, points: int = 5) -> str:
    """The outline of a cloak from the shoulders at `top` to a torn hem `half` wide at `low`."""
    hem: list[Point] = []
    for i in range(points * 2 + 1):
        sway = 3 * p.wave(0.3 + i * 0.07) - 14 * p.drag
        hem.append((half * (i / points - 1) + sway, low - (i % 2) * 13 - abs(i - points) * 1.2))
    edge = polygon(hem)[:-1]
    return (
        f"{edge}Q{half * 0.8} {top + 10} {half * 0.35} {top}H{-half * 0.35}"
        f"Q{-half * 0.95} {top + 6} {hem[0][0]} {hem[0][1]}Z"
    )


def rook(p: Pose) -> str:
    """A hooded crow with a knife and a stolen purse, in one pose."""
    feather = mix(COAL, SLATE, 0.45)
    hand = p.point(
        (38, -18 + 2 * p.wave(0.2)),
        windup=(-4, -74),
        strike=(54, -30),
        cast=(44, -62),
        guard=(32, -44),
        hurt=(34, -46),
        down=(26, 0),
    )
    knife = (
        form("M-4 -6Q-8 -30 8 -50Q10 -26 5 -6Z", STEEL, depth=2)
        + rod("M-8 -6H9", BRASS, 3)
        + form(oval(0, 2, 7), feather, depth=2)
    )
    gape = p.blend(0, cast=22, hurt=20, strike=12)
    head = (
        form(
            f"M-26 4Q-34 -16 -26 -32L{-44 - 8 * p.drag} {-44 + 3 * p.wave(0.3)}Q-6 -58 16 -40Q28 -26 20 4Z",
            WINE,
            depth=6,
        )
        + form(oval(6, -20, 18, 19), mix(COAL, INK, 0.3), depth=2, ink=1.5)
        + at(16, -14, form("M0 -2L32 0Q16 10 0 7Z", BRASS, depth=2), turn=gape)
        + form("M14 -26Q40 -28 56 -8Q34 -14 14 -12Q10 -20 14 -26Z", GOLD, fill(oval(24, -21, 2, 1.2), INK), depth=3)
        + lit_eye(p, 4, -25, 6, GOLD, 16)
    )
    tail = "".join(
        at(
            -16,
            0,
            form("M0 -6Q-30 -12 -52 0Q-30 10 0 6Z", feather, depth=3),
            turn=t + 4 * p.wave(0.3) + 16 * p.drag + 20 * p["down"],
        )
        for t in (-6, -24, -42)
    )
    purse = form("M-4 0H4Q18 14 10 22H-10Q-18 14 -4 0Z", WOOD, fill(oval(0, 13, 4), GOLD), depth=3)
    return legs(p, 46, BRASS, rod("M-8 -2L0 -8L16 -2M0 -8L7 -2", BRASS, 3), 6) + trunk(
        p,
        46,
        tail,
        form(
            oval(2, -20, 27, 33),
            feather,
            line("M8 -22q5 6 10 0M14 -12q5 6 10 0M2 -10q5 6 10 0", STEEL, 1.5, 0.7),
            line("M-26 0Q0 10 28 0", BARK, 6),
            depth=8,
        ),
        at(-8, 2, purse, turn=8 * p.wave(0.3) + 24 * p.drag),
        at(-6, 0, form(rags(p, -54, 30, -12, 3), WINE)),
        at(4, -50, head, turn=p.blend(3 * p.wave(0.2), cast=-22, hurt=-18, down=26)),
        smear(p, 10, -40, 92, COLD),
        form(limb((4, -36), hand, 9, 17, 10), feather, depth=3),
        at(*hand, knife, turn=p.blend(44, windup=-40, strike=88, cast=6, guard=-10, down=60)),
    )


def _turnip(p: Pose) -> str:
    blaze = mix(GOLD, INK, p["down"])
    gape = p.blend(0, cast=5, strike=5, hurt=4)
    squint = p.blend(0, blink=5, hurt=6)
    carved = (
        f"M-10 {-33 + squint}L4 -25L-9 -20ZM26 {-33 + squint}L14 -25L25 -20ZM-12 -14L-4 -11L0 -15"
        f"L6 -10L12 -15L16 -11L24 -15L17 {-3 + gape}L11 -6L6 {gape - 1}L0 -6L-4 {-3 + gape}Z"
    )
    skin = (
        glow(0, -52, 48, VIOLET, 1) + glow(8, -18, 28, FIRE, 0.6 * p.alive) + line(carved, INK, 3) + fill(carved, blaze)
    )
    leaves = "".join(
        at(-4, -62, form("M0 0Q-12 -18 0 -32Q12 -18 0 0Z", MOSS, depth=3), turn=t + 6 * p.wave(0.3) - 20 * p.drag)
        for t in (-46, 16, -14)
    )
    hat = form(
        "M-44 -36Q-24 -48 -20 -48L-16 -66L14 -68L20 -50Q36 -48 48 -42Q4 -36 -44 -36Z",
        BARK,
        line("M-20 -50L20 -52", RED, 5),
        depth=4,
    )
    return leaves + form("M2 8Q-30 0 -29 -26Q-26 -50 2 -50Q32 -50 32 -26Q32 0 2 8Z", WAX, skin, depth=7) + hat


def turnip_reaper(p: Pose) -> str:
    """A scarecrow with a scythe, in one pose."""
    hand = p.point(
        (44, -22 + 2 * p.wave(0.2)), windup=(8, -70), strike=(46, -34), cast=(48, -52), guard=(34, -36), down=(34, -20)
    )
    blade = form("M-6 -92Q34 -112 66 -68Q32 -88 -4 -78Z", STEEL, line("M2 -80Q34 -89 64 -69", WHITE, 3), depth=3)
    scythe = rod("M2 64Q-6 0 0 -94", WOOD, 4.5) + blade + form(star(0, 0, 11, 6, 7), STRAW, depth=2, ink=1.6)
    palm = p.point((-44, -12 + 3 * p.wave(0.4)), cast=(-52, -72), strike=(-50, -44), guard=(6, -26), hurt=(-50, -50))
    coat = mix(PINE, SLATE, 0.4)
    patches = (
        fill(box(-22, 0, 16, 14), WINE)
        + line("M-24 3h5M-24 10h5M-9 3h5M-9 10h5", WAX, 1.2)
        + line("M-30 -14Q0 -6 30 -14M6 -10l-3 18M6 -10l7 15", STRAW, 3.4)
        + fill(oval(8, -26, 2.4) + oval(8, -38, 2.4), BRASS)
    )
    return legs(p, 66, WOOD, form("M-6 -20H6L14 0L5 -5L0 0L-5 -5L-12 0Z", STRAW, depth=2), 8) + trunk(
        p,
        66,
        form(limb((14, -48), hand, 8, 13, 15), coat, depth=3),
        form(rags(p, -58, 36, p.blend(32, down=14), 4), coat, patches, depth=9),
        form(star(palm[0], palm[1] + 6, 13, 6, 7), STRAW, depth=2, ink=1.6),
        form(limb((-14, -48), palm, 6, 13, 16), coat, depth=3),
        at(0, -56, form(star(0, 0, 17, 10, 9), STRAW, depth=2, ink=1.6), wide=1.7),
        at(2, -64, _turnip(p), turn=p.blend(5 + 4 * p.wave(0.3), hurt=-20, cast=-10, down=36)),
        smear(p, 10, -44, 134, WARM),
        at(*hand, scythe, turn=p.blend(8, run=20, windup=-56, strike=52, cast=0, guard=-24, hurt=-8, down=12)),
        flame(palm[0], palm[1] - 8, 40 * p["cast"], p.phase * 2),
    )


def mother_mire(p: Pose) -> str:
    """A bog witch who keeps wisps in a cage, in one pose."""
    skin = mix(MOSS, MINT, 0.45)
    hand = p.point(
        (48, -26 + 2 * p.wave(0.2)), windup=(22, -58), strike=(54, -34), cast=(50, -56), guard=(38, -36), down=(42, -24)
    )
    angle = p.blend(3, run=14, windup=-40, strike=48, cast=6, guard=-16, hurt=-8, down=46)
    bars = rod("M-11 36Q-16 12 0 10Q16 12 11 36ZM0 0V10", BRASS, 2) + line("M-4 11V36M4 11V36", BARK, 1.2)
    cage = at(
        24,
        -106,
        flame(0, 34, p.blend(24, cast=44) * p.alive, p.phase * 2, 0, MARSH),
        bars,
        turn=8 * p.wave(0.3) + 24 * p.drag - angle * 0.7,
    )
    crook = (
        rod("M0 66Q6 20 -2 -30Q-10 -70 -2 -100Q10 -122 26 -106", BARK, 5) + cage + form(oval(0, 0, 7), skin, depth=2)
    )
    tip = -46 - 10 * p.drag + 3 * p.wave(0.35)
    toadstools = "".join(
        at(
            x,
            y,
            rod("M0 0V-7", WAX, 2.5),
            form("M-8 -7Q0 -19 8 -7Z", RED, fill(oval(1, -11, 1.6), WHITE), depth=1, ink=1.5),
            turn=x,
        )
        for x, y in ((26, -36), (-30, -34))
    )
    head = (
        at(-12, -24, form(ribbon(p, 46, 20, droop=1.1), STEEL, depth=4))
        + form(
            "M-16 -30H24Q28 -4 20 8Q0 8 -14 -8Z",
            skin,
            line(f"M4 -6Q12 {p.blend(0, cast=8, hurt=-10)} 22 -5", INK, 2),
            fill("M11 -3v4h4v-4Z", WHITE),
            fill(oval(-4, -12, 5, 3), ROSE, 0.5),
            depth=4,
        )
        + eye(p, 4, -21, 5.5, GOLD, 1)
        + form("M15 -24Q36 -22 42 -4Q28 -12 15 -11Z", skin, fill(oval(30, -16, 2), PINE), depth=2, ink=1.8)
        + toadstools
        + form(
            (
                f"M-52 -22Q-36 -34 -22 -38Q-14 -58 -20 -70L{tip} -66"
                f"Q-22 -98 -2 -80Q14 -62 20 -42Q40 -40 54 -32Q0 -24 -52 -22Z"
            ),
            mix(PLUM, NIGHT, 0.3),
            line("M-22 -41Q0 -38 20 -45", TEAL, 7),
            fill(box(0, -47, 8, 9, 2), GOLD),
            depth=7,
        )
    )
    palm = p.point((4, -14), cast=(-44, -70), strike=(-30, -24), guard=(24, -40), hurt=(-30, -46))
    shawl = form(
        "M-42 -24Q-48 -70 -4 -68Q26 -62 30 -36L18 -24L10 -32L-2 -16L-12 -26L-26 -12L-30 -26Z",
        MOSS,
        fill(oval(-26, -48, 4) + oval(-12, -56, 3) + oval(-14, -40, 2.5), LIME, 0.7),
        depth=7,
    )
    return legs(p, 44, COAL, form("M-6 -10H6Q16 -6 24 -12Q22 0 10 0H-8Z", BARK, depth=2), 8) + trunk(
        p,
        44,
        form(limb((14, -42), hand, 8, 15, 14), PINE, depth=3),
        at(
            -4,
            0,
            form(
                rags(p, -60, 48, p.blend(38, down=12, strike=30, guard=30), 6),
                PINE,
                line("M-20 -10L-28 24M4 -6V26M24 -8L30 22", INK, 1.6, 0.4),
                depth=12,
            ),
        ),
        form(limb((-16, -40), palm, 10, 15, 15), PINE, depth=3) + form(oval(palm[0] + 4, palm[1], 6.5), skin, depth=2),
        shawl,
        at(14, -52, head, turn=p.blend(2 * p.wave(0.25), cast=-12, hurt=-12, down=16)),
        smear(p, 10, -44, 136, MARSH),
        at(*hand, crook, turn=angle),
        halo(palm[0], palm[1] - 14, 26 * p["cast"], MINT, p.phase * 120),
        motes(0, -50, 64, MINT, 10, p.phase) if p["cast"] > 0.5 else "",
        tilt=0.7,
    )
