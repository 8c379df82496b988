"""Things of mist and false light: the Wisp, the Fog Hound and the False Lantern."""

from kit.light import COLD, MARSH, flame, glow, halo, motes, tongue, trail
from kit.palette import (
    BLUE,
    BRASS,
    GOLD,
    INK,
    MINT,
    MOON,
    NIGHT,
    PINE,
    ROSE,
    SKY,
    SLATE,
    STEEL,
    TEAL,
    VIOLET,
    WHITE,
    WINE,
    mix,
)
from kit.pose import Pose
from kit.rig import afloat, eye, lit_eye, ribbon, stride
from kit.shapes import box, limb, oval
from kit.svg import at, fill, form, line, rod


def wisp(p: Pose) -> str:
    """A marsh light with a face, in one pose."""
    outline = tongue(p.phase * 2, -40 * p.drag)
    core = at(2, -4, fill(tongue(p.phase * 2 + 0.2, -30 * p.drag), MINT), size=0.76) + glow(4, -24, 30, WHITE, 0.9)
    face = (
        eye(p, -5, -30, 5.5, tall=1.5)
        + eye(p, 17, -30, 4.6, tall=1.6)
        + fill(oval(7, -14, 4, p.blend(2.5, cast=7, strike=7, hurt=6)), INK)
    )
    lift = p.blend(0, cast=-26, strike=-10, guard=-12)
    hands = "".join(
        form(oval(x, -12 + lift + 4 * p.wave(lag), 6, 7), MINT, depth=2, ink=1.8) for x, lag in ((-42, 0.2), (42, 0.45))
    )
    tail = at(4, -4, form(ribbon(p, 40, 20, droop=0.35), TEAL, depth=3))
    body = glow(0, -36, 70, TEAL, 0.55 * p.alive) + tail + form(outline, TEAL, core, depth=4) + face + hands
    return afloat(
        p, 40, 10, body, halo(0, -36, 54 * p["cast"], MINT), size=p.blend(0.8, cast=0.92, guard=0.66, down=0.26)
    )


def fog_hound(p: Pose) -> str:
    """A hound whose tail and mane are fog, in one pose."""
    coat = mix(SLATE, STEEL, 0.45)
    x = p.blend(0, windup=-16, strike=30, guard=-8, hurt=-14)
    y = p.blend(-62, windup=-48, strike=-68, guard=-44, down=-22) + 1.5 * p.wave() + 5 * p["run"] * p.wave()
    pitch = p.blend(0, windup=8, strike=-8, cast=-16, guard=10, hurt=-10)

    def leg(root: float, lag: float, colour: str) -> str:
        ahead = root > 0
        rest = p.point((root * 1.15, 0), strike=(root + 66, -26) if ahead else (root - 6, 0), down=(root + 36, 0))
        fx, fy = stride(p, rest, lag, 26)
        shape = limb((x + root, y + root * pitch / 57), (fx, fy - 7), 5 if ahead else -10, 22 if ahead else 28, 9)
        return form(shape, colour, depth=4) + form(oval(fx + 4, fy - 5, 10, 5), mix(colour, MOON, 0.5), depth=2)

    gape = p.blend(4 + 2 * p.wave(), windup=14, strike=36, cast=28, hurt=24, down=2)
    ear = form("M-8 0Q-14 -20 -8 -34Q6 -20 8 0Z", coat, fill("M-3 0L-6 -22L3 0Z", NIGHT), depth=2)
    head = (
        at(6, -14, ear, turn=4 - 24 * p.drag)
        + at(
            6,
            6,
            form("M-6 -4L36 0Q34 10 0 12Z", coat, depth=3),
            fill("M22 0l3 -7l3 7ZM12 0l3 -6l3 6Z", WHITE),
            turn=gape,
        )
        + fill("M30 4l3 9l4 -9ZM20 4l3 7l3 -7Z", WHITE)
        + form(
            "M-22 -4Q-16 -22 6 -20Q18 -18 24 -11L48 -6Q50 4 40 6L6 7L-8 20L-12 12L-26 14L-20 6L-30 2Z",
            coat,
            fill("M8 0L50 -2V8H2Z", MOON, 0.7),
            fill("M0 -14L22 -10L16 -1L2 -3Z", NIGHT, 0.8),
        )
        + form(oval(47, -4, 4, 3.4), INK, depth=1, ink=1)
        + lit_eye(p, 11, -8, 5.5, SKY, 18)
        + at(-8, -14, ear, turn=-16 - 24 * p.drag + 4 * p.wave(0.3) - 40 * p["down"])
    )
    mane = "".join(
        at(
            mx,
            my,
            form(tongue(p.phase + mx / 40, -30), MOON, depth=9, ink=4.4),
            turn=-52 - 14 * p.drag,
            size=s * p.blend(1, down=0.6, cast=1.25),
        )
        for mx, my, s in ((2, -10, 0.36), (18, -16, 0.46), (32, -28, 0.46))
    )
    tail = at(
        -42,
        -8,
        glow(0, -26, 44, SKY, 0.4 * p.alive),
        at(0, 0, form(tongue(p.phase, 20), MOON, glow(0, -90, 70, SKY), depth=9, ink=3.6), size=0.62, wide=0.7),
        turn=p.blend(-44, down=-92) - 26 * p.drag + 7 * p.wave(0.3),
    )
    marks = line("M-28 -12q10 2 6 12M-14 -12q10 2 6 12M0 -12q8 2 6 10", SKY, 2.6, 0.9)
    torso = form(
        "M-50 0Q-50 -20 -22 -17Q8 -16 22 -34L48 -28Q54 4 34 20Q10 26 -12 12Q-46 22 -50 0Z",
        coat,
        fill(oval(44, 4, 16, 24), MOON, 0.8),
        marks,
        depth=8,
    )
    collar = rod("M22 -24Q32 -8 50 -12", WINE, 5) + form(oval(42, -4, 4.5), BRASS, depth=2, ink=1.5)
    hx, hy = p.point((46, -36), windup=(44, -22), strike=(54, -26), guard=(46, -18), down=(54, -2))
    top = at(hx, hy, head, turn=p.blend(4 + 2 * p.wave(0.2), cast=-42, hurt=-22, strike=-6))
    bite = at(x + 70, y - 24, trail(48, -100, 50, COLD, p["smear"]))
    far = mix(coat, NIGHT, 0.35)
    whole = (
        leg(-22, 0.1, far)
        + leg(36, 0.6, far)
        + at(x, y, tail, mane, torso, turn=pitch)
        + leg(-34, 0, coat)
        + leg(22, 0.5, coat)
        + at(x, y, collar, top, turn=pitch)
        + bite
    )
    return at(-6, 0, whole, size=0.92)


def false_lantern(p: Pose) -> str:
    """An anglerfish that swims in fog and dangles a lamp, in one pose."""
    scales = mix(BLUE, PINE, 0.5)
    fin = form(
        "M0 -8Q-22 -34 -42 -30Q-32 -16 -38 -6Q-30 2 -40 12Q-32 18 -38 30Q-18 30 0 8Z",
        VIOLET,
        line("M0 0L-36 -24M0 0L-34 -4M0 0L-34 14", INK, 1.3, 0.5),
        depth=4,
    )
    gape = p.blend(10 + 3 * p.wave(0.2), windup=36, strike=-2, cast=24, guard=-4, hurt=26, down=14)
    fangs = "".join(
        form(f"M{x} 4l5 {-h}l4 {h}Z", WHITE, depth=1, ink=1.3) for x, h in ((20, 13), (34, 18), (48, 15), (59, 23))
    )
    jaw = at(
        -8,
        12,
        fangs,
        form("M-14 -4Q30 8 72 0Q68 34 20 34Q-10 30 -14 -4Z", scales, fill(oval(30, 34, 44, 14), MINT, 0.6)),
        turn=gape,
    )
    upper = "".join(
        form(f"M{x} 0l5 {h}l4 {-h - 2}Z", WHITE, depth=1, ink=1.3) for x, h in ((8, 16), (22, 15), (37, 14))
    )
    dots = "".join(
        glow(x, y, 7, MINT, p.alive * 0.8) + fill(oval(x, y, 2), MINT)
        for x, y in ((-48, 0), (-38, -8), (-27, -13), (-15, -15))
    )
    arcs = line("M-36 -24q6 5 0 10M-24 -34q6 5 0 10M-10 -40q6 5 0 10", SKY, 1.5, 0.6)
    body = form("M-60 0Q-44 -52 6 -52Q46 -48 56 -4Q24 2 -6 10Q-4 30 6 42Q-40 44 -60 0Z", scales, dots, arcs, depth=11)
    spines = form(
        f"M-46 -24L{-58 + 2 * p.wave(0.3)} -50L-36 -44L{-38 + 2 * p.wave(0.2)} -66L-18 -52L-12 -70L2 -48Z",
        VIOLET,
        depth=3,
    )
    lx, ly = p.point((70 + 4 * p.wave(0.35) - 16 * p.drag, -74), cast=(56, -96), windup=(50, -86), down=(78, -44))
    lamp = (
        glow(0, 16, p.blend(42, cast=62), GOLD, 0.8 * p.alive)
        + form(box(-9, 5, 18, 22, 4), mix(GOLD, SLATE, p["down"]), flame(0, 25, 17 * p.alive, p.phase * 2), depth=0)
        + form("M-12 7L0 -4L12 7Z", BRASS, depth=2, ink=1.8)
        + rod("M-9 28H9", BRASS, 2.5)
    )
    lure = rod(f"M16 -48Q26 {ly - 40} {lx} {ly}", scales, 3.5) + at(lx, ly, lamp, turn=10 * p.wave(0.5) + 24 * p.drag)
    return afloat(
        p,
        84,
        58,
        at(-54, 0, fin, turn=10 * p.wave(0.3), wide=0.85 + 0.15 * p.wave(0.1)),
        spines,
        lure,
        fill(f"M-10 0H52L{58 - gape * 0.4} {14 + gape}L-4 36Z", mix(WINE, INK, 0.55))
        + fill(oval(14, 22 + gape * 0.3, 18, 7), ROSE, 0.7),
        upper,
        body,
        jaw,
        eye(p, 24, -24, 10, MINT, 1) + line("M10 -39L38 -30", INK, 3.6),
        at(-22, 14, fin, turn=-24 + 18 * p.wave(0.1), size=0.55),
        motes(-50, -30, 30, MARSH[1], 3, p.phase) if p.alive > 0.5 else "",
        size=0.92,
    )
