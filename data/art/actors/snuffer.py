"""The Snuffer, who put out the lighthouse: first robed under his cone, then unbound as smoke."""

from actors.field import rags
from kit.light import DARK, flame, glow, halo, motes, smoke, tongue
from kit.palette import BRASS, COAL, GOLD, INK, LILAC, NIGHT, PLUM, STEEL, STONE, VIOLET, WAX, WHITE, WINE, mix
from kit.pose import Pose
from kit.rig import lit_eye, ribbon, smear, trunk
from kit.shapes import Point, blob, box, limb, oval, star
from kit.svg import at, fill, form, line, rod

HIP = 84


def cone() -> str:
    """The Snuffer's crown, standing on the origin."""
    bands = line("M-30 -14Q0 -6 30 -14M-16 -46Q0 -42 16 -46", WINE, 3.5) + line("M6 -60L19 -18", WHITE, 3, 0.6)
    gem = form("M4 -36L10 -27L4 -18L-2 -27Z", VIOLET, depth=2, ink=1.3)
    return (
        form("M-40 2Q-22 -16 -3 -74H3Q22 -16 40 2Q0 14 -40 2Z", BRASS, bands, depth=9)
        + gem
        + form(oval(0, -77, 5.5), GOLD, depth=2)
    )


def _claw(hand: Point, turn: float, colour: str, size: float = 1) -> str:
    path = "M-8 -8Q4 -14 14 -12L28 -4L13 -5L30 8L12 3L22 19L4 9L2 18Q-10 8 -8 -8Z"
    return at(*hand, form(path, colour, depth=3, ink=2), turn=turn, size=size)


def robed(p: Pose) -> str:
    """The Snuffer's first phase, in one pose."""
    cloth = mix(PLUM, NIGHT, 0.5)
    low = p.blend(82, windup=74, strike=62, guard=64, down=20)
    hand = p.point(
        (56, -34 + 2 * p.wave(0.2)), windup=(50, -80), strike=(56, -46), cast=(58, -64), guard=(42, -50), down=(52, -20)
    )
    angle = p.blend(3, run=12, windup=-22, strike=52, cast=4, guard=-18, hurt=-8, down=34)
    cup = at(
        26,
        -104,
        at(0, 40, cone(), size=0.5),
        smoke(0, 72, 30 * p.alive, LILAC, p.phase),
        turn=7 * p.wave(0.3) + 20 * p.drag - angle * 0.6,
    )
    pole = rod("M0 104V-96Q2 -122 26 -106", COAL, 5) + rod("M0 -60V-70M0 -82V-84", BRASS, 7) + cup
    stubs = "".join(
        at(
            x,
            y,
            line("M0 0V10", BRASS, 1.5),
            form(box(-4, 10, 8, h, 2), WAX, depth=2, ink=1.5),
            turn=7 * p.wave(0.3 + x / 90) + 16 * p.drag,
        )
        for x, y, h in ((-26, -10, 16), (-10, -4, 24), (26, -8, 19))
    )
    stole = fill(f"M2 -80H18L{26 - 10 * p.drag} {low}H{-2 - 10 * p.drag}Z", WINE) + "".join(
        fill(star(11 - y * p.drag / 9, y, 7, 3, 4), GOLD) for y in (-40, 14, 36, 56)
    )
    mask = form(
        "M-12 -34H24Q28 -8 10 8Q-12 -4 -12 -34Z",
        mix(WAX, STEEL, 0.5),
        fill("M-8 -27L6 -22L4 -13L-6 -16ZM24 -27L12 -22L14 -13L23 -16Z", INK),
        line("M-1 -14V-4M18 -14V-6", PLUM, 1.6),
        depth=4,
    )
    head = (
        form(oval(0, -18, 28, 26), INK, depth=1)
        + mask
        + lit_eye(p, -1, -20, 4.2, VIOLET, 20)
        + lit_eye(p, 18, -20, 3.8, VIOLET, -20)
        + at(2, p.blend(-36, hurt=-44, guard=-24, down=-18), cone(), turn=p.blend(-4, hurt=-14))
    )
    palm = p.point((-44, -18 + 3 * p.wave(0.35)), cast=(-62, -100), strike=(-56, -44), guard=(12, -48), hurt=(-58, -64))
    mantle = form(
        "M-56 -58L-48 -76L-62 -100L-32 -88L-32 -112L-10 -90H14L34 -108L32 -86L54 -92L44 -72L48 -56Q0 -44 -56 -58Z",
        COAL,
        line("M-56 -59Q0 -45 48 -57", BRASS, 7),
        depth=6,
    )
    return trunk(
        p,
        HIP,
        at(-30, -66, form(ribbon(p, 74, 36, droop=1.4 - p["down"]), WINE, depth=8)),
        form(limb((26, -64), hand, 8, 18, 26), cloth),
        form(
            rags(p, -80, 60, low, 6),
            cloth,
            stole,
            line(f"M-22 0L-34 {low}M38 10L44 {low}", INK, 2, 0.4),
            glow(0, low, 70, VIOLET, 0.5),
            depth=15,
        ),
        rod("M-40 -14Q0 4 42 -14", BRASS, 2.5) + stubs,
        _claw((palm[0], palm[1] + 8), p.blend(70, cast=-80, guard=-20), STEEL),
        form(limb((-34, -62), palm, 8, 18, 26), cloth),
        mantle,
        at(2, -76, head, turn=p.blend(1.5 * p.wave(0.3), cast=-8, hurt=-10, down=24)),
        smear(p, 10, -56, 146, DARK),
        at(*hand, pole, form(oval(0, 0, 8), STEEL, depth=3), turn=angle),
        flame(palm[0], palm[1] - 16, 52 * p["cast"], p.phase * 2, 0, DARK),
        tilt=0.5,
    )


def unbound(p: Pose) -> str:
    """The Snuffer's second phase, in one pose."""
    soot = mix(NIGHT, COAL, 0.5)
    low = p.blend(82, strike=62, guard=62, windup=72, down=24)
    tail = [(10 * p.wave(0.2 + i * 0.18) - 6 * i * p.drag, low * i / 3) for i in range(4)]
    outline = [
        (-20, -96),
        (-66, -84),
        (-44, -34),
        (tail[1][0] - 24, tail[1][1]),
        (tail[2][0] - 4, tail[2][1]),
        (tail[3][0] - 34, low),
        (tail[3][0] - 34, low),
    ]
    outline += [(tail[2][0] + 34, tail[2][1] + 10), (tail[1][0] + 22, tail[1][1] - 10), (48, -36), (64, -84), (20, -96)]
    heart = flame(6, -30, p.blend(40, cast=54) * p.alive, p.phase * 2)
    ribs = rod("M-16 -68Q-26 -44 6 -24Q36 -44 28 -68M-4 -70Q-8 -44 6 -24Q20 -44 16 -70M-18 -69H30", BRASS, 2)
    mane = "".join(
        flame(x, y, h * p.blend(1, cast=1.3) * p.alive, p.phase * 2 + x / 70, -20 - 30 * p.drag, DARK)
        for x, y, h in ((-48, -74, 50), (46, -74, 42), (-20, -92, 70), (22, -92, 62), (0, -108, 72))
    )
    gape = p.blend(4 + p.wave(), cast=14, strike=14, hurt=10)
    grin = fill(
        f"M-10 -8L-3 -3L1 -8L7 -2L13 -8L17 -3L24 -9L18 {gape}L12 {gape - 3}L7 {gape + 3}L2 {gape - 3}L-4 {gape}Z",
        mix(LILAC, INK, p["down"]),
    )
    crown = at(
        0,
        p.blend(-42 + 3 * p.wave(0.3), down=-26),
        form(
            "M-26 2L-34 -26L-16 -12L-10 -36L2 -14L14 -38L19 -12L36 -26L28 2Q0 10 -26 2Z",
            BRASS,
            line("M-28 -2Q0 6 30 -2", WINE, 3),
            depth=4,
        ),
        turn=-6 - 8 * p.drag,
    )
    head = (
        form("M-24 -34Q2 -48 30 -34Q36 0 8 20Q-28 0 -24 -34Z", mix(soot, INK, 0.5), grin, depth=3)
        + lit_eye(p, -6, -22, 8, VIOLET, 24)
        + lit_eye(p, 20, -22, 7, VIOLET, -24)
        + crown
    )
    near = p.point(
        (-68, -12 + 5 * p.wave(0.3)),
        windup=(-56, -136),
        strike=(84, -34),
        cast=(-78, -120),
        guard=(16, -62),
        hurt=(-78, -64),
        down=(-60, 4),
    )
    far = p.point(
        (70, -24 + 5 * p.wave(0.5)),
        windup=(66, -70),
        strike=(44, -8),
        cast=(76, -120),
        guard=(50, -76),
        hurt=(72, -80),
        down=(64, -14),
    )
    eclipse = glow(0, -112, 84, VIOLET, 0.7 * p.alive) + line(oval(0, -112, 58), LILAC, 2.5, p.alive)
    wisps = at(0, low - 2, form(tongue(p.phase, -30), soot, depth=8), size=0.4, wide=p.blend(2.6, down=5))
    return trunk(
        p,
        HIP,
        eclipse + mane,
        form(limb((44, -72), far, -10, 26, 13), soot) + _claw(far, p.blend(30, cast=-70, guard=-70), STONE, 1.35),
        wisps
        + form(
            blob(outline),
            soot,
            glow(0, 40, 70, VIOLET, 0.6),
            line("M-34 -30Q-10 0 -8 30M30 -20Q10 10 14 44", VIOLET, 2, 0.6),
            heart,
            depth=12,
        )
        + ribs,
        at(
            *p.point((6, -102), strike=(16, -98), guard=(8, -90), down=(24, -80)),
            head,
            turn=p.blend(0, cast=-10, hurt=-16, down=30),
        ),
        smear(p, 10, -64, 130, DARK),
        form(limb((-46, -72), near, 10, 28, 14), soot)
        + _claw(near, p.blend(70, windup=-70, strike=10, cast=-100, guard=-40), STONE, 1.5),
        halo(6, -46, 48 * p["cast"], LILAC, p.phase * 120),
        motes(0, -70, 80, LILAC, 7, p.phase) if p.alive > 0.5 else "",
        tilt=0.6,
    )
