"""Old guardians that outlived their town: the Curfew Beetle and the Cairn Warden."""

from kit.light import MARSH, WARM, glow, halo, trail
from kit.palette import BRASS, COAL, FIRE, GOLD, INK, LIME, MINT, MOSS, NIGHT, RED, STONE, TEAL, WAX, WHITE, WINE, mix
from kit.pose import Pose
from kit.rig import legs, lit_eye, smear, stride, trunk
from kit.shapes import Point, limb, oval, polar, polyline
from kit.svg import at, fill, form, line, rod


def dial(r: float, minute: float) -> str:
    """A clock face about the origin, with its long hand turned by `minute` degrees."""
    ticks = line("".join(polyline([polar(r * 0.64, a), polar(r * 0.76, a)]) for a in range(0, 360, 30)), INK, r * 0.055)
    hands = line(polyline([polar(r * 0.6, minute - 90), (0, 0), polar(r * 0.4, -140)]), INK, r * 0.09)
    return form(oval(0, 0, r), BRASS, depth=3) + form(
        oval(0, 0, r * 0.82), WAX, ticks, hands, fill(oval(0, 0, r * 0.1), RED), depth=-3, ink=1.1
    )


def curfew_beetle(p: Pose) -> str:
    """A clockwork beetle with an alarm on its back, in one pose."""
    x = p.blend(-8, windup=-22, strike=24, hurt=-20)
    y = p.blend(-42, windup=-34, cast=-52, guard=-26, down=-18) + 1.5 * p.wave()

    def feet(shift: float, colour: str) -> str:
        drawn = ""
        for i, root in enumerate((-34, -2, 28)):
            fx, fy = stride(p, (root * p.blend(1.45, down=2) + shift, -3), i / 2 + shift / 24, 14)
            knee = ((x + root + fx) / 2 + root * 0.4, y + 14 - 12 * p["down"])
            drawn += rod(polyline([(x + root, y + 6), knee, (fx, fy), (fx + 6, fy)]), colour, 5) + form(
                oval(*knee, 4), BRASS, depth=1, ink=1.5
            )
        return drawn

    ringing = p["cast"] * 12 * p.wave(0, 3)
    bell = (
        rod("M0 0V-14", COAL, 3)
        + form("M-15 -10Q-14 -28 0 -28Q14 -28 15 -10Z", GOLD, depth=4)
        + form(oval(0, -30, 3), BRASS, depth=1, ink=1.5)
    )
    bells = at(-28, -60, bell, turn=-28 + ringing) + at(16, -62, bell, turn=22 - ringing)
    key = at(
        -56,
        -18,
        rod("M0 0V-16", BRASS, 4),
        at(0, -22, rod(oval(-9, 0, 7) + oval(9, 0, 7), BRASS, 3.5), wide=0.3 + 0.7 * abs(p.wave(0.25))),
        turn=-70,
    )
    rivets = "".join(fill(oval(rx, 3, 2), WHITE, 0.7) for rx in range(-50, 44, 13))
    shell = form(
        "M-60 10Q-64 -66 -4 -68Q48 -66 48 10Q-6 20 -60 10Z",
        mix(WINE, RED, 0.4),
        line("M-62 2Q-6 12 50 2", BRASS, 11),
        at(0, 3, rivets),
        line("M20 -54Q34 -44 38 -26", WHITE, 4, 0.5),
        depth=12,
    )
    horn = form("M10 -6Q36 -10 34 -44L28 -56L40 -50L48 -62L48 -42Q54 4 16 10Z", BRASS, depth=4)
    head = horn + form(oval(6, 2, 22, 19), COAL, depth=5) + lit_eye(p, 13, 0, 7, FIRE, 16)
    top = at(46, -2, head, turn=p.blend(3 * p.wave(0.2), windup=34, strike=-16, guard=20, hurt=-20, down=30))
    body = at(
        x,
        y,
        key,
        bells,
        top,
        shell,
        at(-6, -29, dial(27, p.phase * 360)),
        halo(-6, -29, 46 * p["cast"], GOLD),
        turn=p.blend(0, windup=7, strike=-9, cast=-12, hurt=-10),
    )
    return feet(12, NIGHT) + body + feet(0, COAL) + at(x + 60, y - 26, trail(56, 60, -80, WARM, p["smear"]))


def _fist(shoulder: Point, hand: Point, colour: str) -> str:
    knuckles = line("M2 8V20M12 6V17M-9 8V19", INK, 1.8, 0.6)
    rock = form(
        "M-20 -12L-6 -22L16 -18L23 2L16 20L-14 22L-23 6Z",
        colour,
        knuckles,
        fill("M-20 -12L-6 -22L16 -18L4 -8Z", WHITE, 0.2),
        depth=7,
    )
    return form(limb(shoulder, hand, 8, 24, 22), mix(colour, NIGHT, 0.25)) + at(*hand, rock)


def cairn_warden(p: Pose) -> str:
    """A heap of boundary stones that still keeps the road, in one pose."""
    shine = mix(MINT, COAL, p["down"])
    near = p.point(
        (-54, 4 + 3 * p.wave(0.25)),
        run=(-56, -10),
        windup=(-34, -128),
        strike=(66, -34),
        cast=(-62, -110),
        guard=(26, -56),
        hurt=(-62, -30),
        down=(-50, 4),
    )
    far = p.point(
        (56, -2 + 3 * p.wave(0.35)),
        windup=(30, -124),
        strike=(50, -14),
        cast=(60, -112),
        guard=(50, -76),
        hurt=(62, -50),
        down=(62, -26),
    )
    rune = "M8 -46m-2 0a4 4 0 1 1 6 4a10 10 0 1 1 4 -16a17 17 0 0 1 -4 30"
    cracks = line("M-40 -40L-26 -34L-22 -20M38 -74L28 -64L32 -54", INK, 1.8, 0.6) + fill(
        "M-50 -70L-26 -94L30 -92L10 -74Z", WHITE, 0.15
    )
    chest = form(
        "M-50 -70L-26 -94L30 -92L50 -66L38 -20L10 -8L-34 -18Z",
        STONE,
        cracks,
        glow(8, -46, p.blend(34, cast=54), TEAL, 0.9 * p.alive),
        line(rune, shine, 3.2),
        depth=13,
    )
    moss = form(
        "M-64 -72Q-62 -98 -36 -98Q-16 -96 -18 -80Q-24 -70 -30 -80Q-36 -62 -44 -76Q-54 -58 -64 -72Z",
        MOSS,
        fill(oval(-44, -88, 3) + oval(-30, -90, 2), LIME),
        depth=4,
    )
    sprout = at(
        -44,
        -96,
        rod("M0 0Q-2 -10 0 -16", WAX, 3),
        form("M-11 -14Q0 -32 11 -14Z", RED, fill(oval(2, -19, 2), WHITE), depth=2, ink=1.6),
        turn=-12 + 6 * p.wave(0.4),
    )
    pebbles = form(oval(-2, -39 + p.wave(0.3), 17, 7), mix(STONE, WAX, 0.3), depth=3) + form(
        oval(-1 - 5 * p.drag, -52 + 2 * p.wave(0.4), 9, 5.5), STONE, depth=2
    )
    head = (
        form("M-22 0L-24 -22L-10 -33L18 -31L27 -16L22 2Z", STONE, fill("M-8 -22H27V-9H-6Z", INK, 0.85), depth=6)
        + lit_eye(p, 2, -16, 4.5, MINT, 8)
        + lit_eye(p, 18, -16, 4, MINT, -8)
        + pebbles
    )
    return legs(p, 48, mix(STONE, NIGHT, 0.25), form("M-16 0L-14 -18L10 -20L22 -8V0Z", STONE), 25) + trunk(
        p,
        48,
        _fist((40, -68), far, mix(STONE, NIGHT, 0.15)),
        form(oval(0, -6, 30, 16), mix(STONE, NIGHT, 0.2)),
        chest,
        at(*p.point((12, -88), guard=(10, -78), down=(34, -74)), head, turn=p.blend(0, hurt=-14, down=40)),
        smear(p, 0, -60, 104, MARSH),
        _fist((-42, -66), near, STONE),
        form(oval(-42, -72, 21, 19), STONE),
        sprout,
        moss,
        tilt=0.7,
    )
