"""What the sea left in the town: a crab, a weathercock, a chorister, a diving suit and a figurehead."""

from kit.light import COLD, WARM, glow, halo, trail
from kit.palette import (
    BARK,
    BLUE,
    BRASS,
    COAL,
    FIRE,
    GOLD,
    INK,
    LILAC,
    MINT,
    MOON,
    MOSS,
    NIGHT,
    RED,
    ROSE,
    SKY,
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
from kit.rig import afloat, eye, legs, lit_eye, ribbon, smear, springy, stride, trunk
from kit.shapes import box, limb, oval, polar, polyline, star, tube
from kit.svg import at, fill, form, line, rod


def toll_crab(p: Pose) -> str:
    """A hermit crab that lives in a strongbox, in one pose."""
    shell = mix(RED, FIRE, 0.5)
    x = p.blend(-6, windup=-18, strike=24, hurt=-18)
    y = p.blend(-34, cast=-42, guard=-22, down=-16) + 1.5 * p.wave()
    feet = ""
    for i, root in enumerate((-30, -8, 16)):
        fx, fy = stride(p, (root * p.blend(1.7, down=2.3), -3), i / 3, 12)
        feet += rod(polyline([(x + root, y + 6), (fx + root * 0.2, y + 14), (fx, fy)]), shell, 5)
    strongbox = (
        form(box(-40, -34, 70, 42, 4), WOOD, line("M-26 -34V8M16 -34V8", BRASS, 7), depth=7)
        + "".join(form(oval(cx, -37, 8, 6), GOLD, depth=2, ink=1.4) for cx in (-14, 0, 16))
        + at(
            -40,
            -34,
            form("M0 0Q0 -24 18 -24H52Q70 -24 70 0Z", WOOD, line("M14 -26V0M56 -26V0", BRASS, 7)),
            turn=p.blend(-13 - 2 * p.wave(0.3), cast=-40, guard=0),
        )
    )
    pincer = at(6, -4, form("M0 0Q14 -22 36 -8Q18 -8 8 6Z", shell, depth=3), turn=p.blend(-14, windup=-40, strike=14))
    claw = pincer + form("M-10 0Q-6 -14 10 -6Q22 8 42 2Q30 24 4 18Q-10 14 -10 0Z", shell, depth=5)
    hand = p.point((48, 4 + 2 * p.wave(0.3)), windup=(36, -34), strike=(66, -6), cast=(48, -40), down=(52, -4))
    eyes = "".join(rod(f"M{ex - 4} -8L{ex} -30", shell, 3.5) + eye(p, ex, -34, 6.5, WAX, 1.1) for ex in (28, 44))
    body = eyes + form(oval(20, 0, 28, 17), shell, line("M28 2q8 4 14 -2", INK, 2), depth=6)
    arm = form(limb((14, 8), hand, 8, 11, 10), shell, depth=3) + at(*hand, claw, turn=p.blend(-10, guard=-70))
    return feet + at(x, y, at(-14, -4, strongbox, turn=-8), body, arm, at(50, -8, trail(56, -80, 40, WARM, p["smear"])))


def weathercock(p: Pose) -> str:
    """A copper cockerel that hops about on its own spindle, in one pose."""
    copper = mix(TEAL, MOSS, 0.3)
    tail = "".join(
        at(
            -20,
            -6,
            form("M4 4Q-6 -44 -44 -34Q-18 -28 -10 10Z", colour, depth=3),
            turn=turn + 5 * p.wave(0.3) - 10 * p.drag,
        )
        for turn, colour in ((14, BRASS), (-14, copper), (-42, BRASS))
    )
    comb = form("M10 -50Q4 -66 15 -62Q18 -74 25 -63Q36 -68 32 -50Z" + oval(33, -30, 4, 7), RED, depth=2)
    beak = form(f"M32 -48L50 -43L36 -40L47 {p.blend(-39, cast=-31, hurt=-33):.1f}L32 -36Z", GOLD, depth=2, ink=1.6)
    body = form("M-28 -10Q0 -6 8 -44Q20 -60 35 -48Q32 -30 38 -12Q36 20 2 20Q-24 18 -28 -10Z", copper, depth=7)
    wing = form("M16 -8Q-4 -14 -22 0Q0 20 16 -8Z", BRASS, fill(oval(9, -4, 2), INK), depth=3, ink=1.6)
    bird = at(0, -96, tail, comb, beak, body, wing, eye(p, 24, -44, 4.4, GOLD, 1), turn=p.blend(0, strike=24, cast=-14))
    arrow = rod("M-44 -60H40", COAL, 4) + form("M36 -70L58 -60L36 -50ZM-56 -70H-42L-34 -60L-42 -50H-56L-50 -60Z", GOLD)
    spindle = rod("M0 -6V-80", COAL, 5) + form(oval(0, -36, 9), BRASS, depth=3) + form("M-20 0L0 -20L20 0Z", SLATE)
    return springy(p, spindle, at(0, 0, arrow, wide=0.85 + 0.15 * p.wave()), bird, give=0.75)


def chorister(p: Pose) -> str:
    """A jellyfish in a choirboy's ruff, in one pose."""
    trailing = "".join(
        form(
            tube(
                [
                    (x + 5 * p.wave(i / 5 + x / 60) * i / 2 - 6 * i * p.drag, 8 + i * p.blend(14, down=3))
                    for i in range(5)
                ],
                [9, 9, 8, 6, 2],
            ),
            colour,
            depth=2,
            ink=1.6,
        )
        for x, colour in ((-22, VIOLET), (20, VIOLET), (-8, ROSE), (7, ROSE))
    )
    ruff = at(0, 6, form(star(0, 0, 17, 12, 14), WHITE, depth=3, ink=1.2), wide=2.6)
    bell = form("M-36 0Q-42 -56 0 -56Q42 -56 36 0Q0 8 -36 0Z", LILAC, glow(4, -26, 32, WHITE, 0.8 * p.alive), depth=8)
    song = fill(oval(12, -12, 5, p.blend(6 + p.wave(), cast=9, guard=2, down=1)), WINE)
    face = eye(p, 0, -30, 4.4) + eye(p, 22, -30, 4) + song
    hymnal = at(42, 20, form("M-14 -10L0 -5L14 -12V8L0 14L-14 9Z", WINE, line("M0 -5V14", GOLD, 2), depth=2), turn=-10)
    light = glow(0, -20, 72, VIOLET, 0.45 * p.alive)
    return afloat(p, 80, 26, light, trailing, ruff, bell, face, hymnal, halo(0, -24, 58 * p["cast"], LILAC))


def empty_diver(p: Pose) -> str:
    """A diving suit with only a fish inside, in one pose."""
    canvas = mix(STRAW, SLATE, 0.4)
    hand = p.point(
        (52, -20 + 2 * p.wave(0.2)), windup=(6, -100), strike=(60, -40), cast=(56, -76), guard=(36, -50), down=(44, -22)
    )
    anchor = (
        rod("M0 14V-66M-13 -12H13M-28 -44Q-24 -70 0 -70Q24 -70 28 -44", SLATE, 7)
        + form("M-36 -52L-29 -32L-18 -48ZM36 -52L29 -32L18 -48Z", STEEL, depth=2)
        + form(oval(0, 2, 11), COAL, depth=3)
    )
    fish = at(
        10 + 4 * p.wave(0.2),
        -28,
        fill(oval(0, 0, 8, 5) + "M-6 0L-14 -6V6Z", FIRE),
        fill(oval(4, -1, 1.4), INK),
        turn=180 * p["down"],
    )
    bolts = "".join(fill(oval(*polar(22, a, (9, -28)), 1.8), INK, 0.7) for a in range(0, 360, 45))
    helmet = (
        at(-24, -38, form(ribbon(p, 56, 10, droop=0.9), WINE, depth=2))
        + form(oval(0, -28, 33, 32), BRASS, depth=8)
        + form(oval(9, -28, 25), GOLD, bolts, depth=2, ink=1.5)
        + form(oval(9, -28, 18), NIGHT, glow(9, -26, 24, TEAL, p.alive), fish, depth=-3, ink=1.5)
    )
    suit = form(
        box(-36, -74, 72, 86, 24),
        canvas,
        line("M-38 -6H38", BARK, 11),
        fill(box(-24, -14, 13, 16, 2) + box(-2, -14, 13, 16, 2) + box(20, -14, 13, 16, 2), STEEL),
        depth=11,
    )
    plate = form("M-36 -66Q0 -90 36 -66Q34 -44 0 -42Q-34 -44 -36 -66Z", BRASS, fill(star(14, -53, 7, 3), ROSE))
    palm = p.point((-44, 0 + 2 * p.wave(0.4)), cast=(-58, -84), strike=(-56, -30), guard=(10, -32), hurt=(-58, -44))
    return legs(p, 54, canvas, form("M-15 0V-20H11L25 -10V0Z", BRASS), 25) + trunk(
        p,
        54,
        form(limb((24, -58), hand, 8, 23, 18), canvas, depth=4),
        suit,
        form(limb((-28, -56), palm, 9, 24, 19), canvas, depth=4) + form(oval(*palm, 12), COAL, depth=3),
        plate,
        at(2, -70, helmet, turn=p.blend(2 * p.wave(0.3), hurt=-14, down=36)),
        smear(p, 10, -52, 124, COLD),
        at(*hand, anchor, turn=p.blend(26, windup=-50, strike=84, cast=6, guard=-10, down=70)),
        tilt=0.7,
    )


def figurehead(p: Pose) -> str:
    """A ship's carved lady, riding a wave of her own, in one pose."""
    oak = mix(STRAW, WAX, 0.4)
    prow = form(
        "M-66 -8L-74 -112L-56 -100L-48 -118L-34 -102L-8 -108Q26 -70 4 -8Z",
        WOOD,
        line("M-74 -84H20M-74 -60H20M-74 -36H20", BARK, 2.4),
        line("M-12 -108Q20 -70 0 -8", GOLD, 6),
        depth=10,
    )
    hair = "".join(
        at(26, y, form(ribbon(p, length, 20, lag, 0.25), TEAL, depth=4))
        for y, length, lag in ((-176, 72, 0), (-162, 62, 0.3))
    )
    gown = form(
        "M10 -142Q30 -150 46 -136Q52 -114 34 -100Q36 -56 4 -26Q-14 -60 4 -104Z",
        WAX,
        line("M2 -104L38 -98", RED, 7),
        line("M14 -94Q10 -60 4 -40M26 -92Q24 -66 14 -48", WOOD, 1.6, 0.6),
        depth=7,
    )
    head = (
        form(oval(36, -163, 18, 20), oak, line("M28 -182l4 12l-4 8M42 -151h7", BARK, 1.6), depth=4)
        + form("M16 -160Q12 -188 38 -186Q54 -184 55 -170Q36 -178 26 -166L24 -148Z", TEAL, depth=3)
        + fill(oval(36, -163, 5, 4) + oval(48, -163, 4), INK)
        + lit_eye(p, 36, -163, 3.8, SKY, 10)
        + lit_eye(p, 48, -163, 3, SKY, -10)
        + form(star(28, -186, 10, 4.5), GOLD, depth=2, ink=1.5)
    )
    hand = p.point(
        (66, -116 + 2 * p.wave(0.2)), windup=(30, -170), strike=(78, -120), cast=(66, -172), guard=(50, -140)
    )
    arm = form(limb((22, -134), hand, 9, 13, 9), oak, depth=3) + at(
        *hand, glow(0, -8, 30, SKY, 0.8 * p.alive), form(star(0, -8, 12, 6, 6), MINT, depth=2, ink=1.6)
    )
    crest = 4 * p.wave(0.2) + p.blend(0, cast=-16, strike=-18)
    sea = f"M-92 0Q-84 -34 -56 -26Q-36 -44 -12 -28Q14 {-62 + crest:.1f} 56 {-46 + crest:.1f}Q36 -34 46 -18Q60 -8 76 0Z"
    wave = form(sea, BLUE, line(sea[: sea.index("Q36 -34")], MOON, 11), line("M-60 -8q14 -8 28 0t28 0t28 0", SKY, 3))
    ship = at(0, -4, prow, hair, gown, head, arm, halo(*hand, 44 * p["cast"], SKY), turn=3 * p.wave(0.1))
    return springy(p, ship, wave, give=0.6)
