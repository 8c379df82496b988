"""What lives on the open heath and under it: three small things, the Grey Heron and the Peat King."""

from actors.field import rags
from kit.light import COLD, MARSH, flame, glow, motes, trail
from kit.palette import (
    BARK,
    BRASS,
    COAL,
    GOLD,
    INK,
    LIME,
    MOON,
    MOSS,
    PINE,
    PLUM,
    ROSE,
    SLATE,
    STEEL,
    STRAW,
    TEAL,
    WAX,
    WHITE,
    WINE,
    WOOD,
    mix,
)
from kit.pose import Pose
from kit.rig import eye, legs, lit_eye, ribbon, smear, springy, trunk
from kit.shapes import box, limb, oval, polar, polygon, star, tube
from kit.svg import at, fill, form, line, rod


def bog_leech(p: Pose) -> str:
    """A leech that rears up out of its own coil, in one pose."""
    skin = mix(PLUM, WINE, 0.5)
    hx, hy = p.point((22 + 3 * p.wave(0.2), -76), windup=(-4, -86), strike=(52, -54), cast=(14, -92), guard=(18, -56))
    spine = [(-62, -12 + 4 * p.wave(0.4)), (-40, -12), (-8, -16), (4, -40), (hx - 20, hy), (hx, hy)]
    rings = line("M-46 -30v30M-30 -34v34M-14 -40l4 40M-18 -44l44 14M-20 -58l44 4", INK, 1.8, 0.35)
    spots = fill(oval(-38, -18, 3.5) + oval(-22, -23, 4) + oval(-6, -36, 4) + oval(-5, -52, 3.5), LIME, 0.9)
    gape = p.blend(15, strike=20, cast=19, guard=10)
    teeth = "".join(
        fill(polygon([polar(gape, a - 18), polar(gape * 0.4, a), polar(gape, a + 18)]), WHITE)
        for a in range(0, 360, 45)
    )
    mouth = form(oval(0, 0, gape + 5), ROSE, depth=3) + fill(oval(0, 0, gape), INK) + teeth
    body = form(tube(spine, [6, 24, 36, 36, 34, 36]), skin, rings, spots, depth=8)
    return springy(p, body, at(hx + 12, hy + 2, mouth, wide=0.65), eye(p, hx - 10, hy - 8, 6, GOLD, 1.1), give=0.8)


def furze_hog(p: Pose) -> str:
    """A hedgehog with a gorse bush for a back, in one pose."""
    bristle = p.blend(1, guard=1.25, cast=1.2)
    flowers = "".join(
        form(star(x, y, 7, 4), GOLD, depth=1, ink=1.2) for x, y in ((-38, -40), (-16, -64), (-8, -34), (14, -56))
    )
    bush = at(
        -8,
        -44,
        form(star(0, 0, 52 * bristle, 36, 15), PINE, depth=6),
        form(star(3, 0, 38 * bristle, 26, 12), MOSS, depth=6, ink=1.4),
        size=0.84,
        wide=1.3,
        turn=2 * p.wave(0.3),
    )
    face = (
        form("M-16 -20Q8 -26 18 -8L38 0Q30 14 0 16Q-22 12 -16 -20Z", STRAW, fill(oval(10, 14, 26, 9), WAX))
        + form(oval(38, -1, 5), INK, depth=1, ink=1)
        + form(oval(-10, -19, 7), STRAW, fill(oval(-9, -18, 3.5), ROSE), depth=2)
        + eye(p, 8, -6, 4.5)
        + line("M1 -16L15 -11", INK, 2.4)
    )
    feet = "".join(form(oval(x + 8 * p["run"] * p.wave(x / 40), -5, 11, 5), WOOD, depth=2) for x in (-32, 22))
    return springy(p, feet, bush, flowers, at(p.blend(34, guard=18), -26, face, turn=p.blend(0, guard=40)), give=0.7)


def puffball(p: Pose) -> str:
    """A fungus that holds its breath, in one pose."""
    warts = "".join(
        fill(oval(x, y, r), STRAW, 0.8)
        for x, y, r in ((-28, -62, 5), (-12, -80, 4), (-34, -40, 4), (14, -82, 3), (-18, -48, 3), (-20, -28, 3))
    )
    cheeks = fill(oval(-2, -40, 9, 7) + oval(36, -40, 7), ROSE, 0.75)
    face = eye(p, 6, -56, 5) + eye(p, 28, -56, 4.4) + line("M13 -38q3 -4 5 0t6 0", INK, 2.4)
    ball = form(oval(0, -52, 44, 41), WAX, warts, cheeks, depth=11) + face
    vent = form("M-11 -89L-8 -101L-2 -96L2 -103L6 -96L11 -100L11 -89Q0 -84 -11 -89Z", WOOD, depth=2)
    stalk = form("M-24 0Q-14 -8 -18 -22H18Q14 -8 24 0Z", mix(STRAW, MOSS, 0.35))
    swell = at(0, 0, ball, vent, size=p.blend(1, cast=1.16, windup=1.12))
    return springy(p, stalk, swell, motes(0, -116, 18, LIME, 5, p.phase) if p.alive > 0.5 else "")


def grey_heron(p: Pose) -> str:
    """A tall heron whose neck is a drawn bow, in one pose."""
    plume = mix(SLATE, STEEL, 0.55)
    hx, hy = p.point(
        (26, -92 + 2 * p.wave(0.2)),
        windup=(-8, -84),
        strike=(78, -44),
        cast=(20, -106),
        guard=(18, -56),
        down=(62, -30),
    )
    neck = tube([(14, -16), (40, -36), (hx - 26, hy * 0.68), (hx - 10, hy + 4), (hx, hy)], [30, 19, 14, 15, 16])
    head = (
        at(-8, -8, form(ribbon(p, 46, 8, droop=0.4), COAL, depth=1, ink=1.5))
        + form("M10 -7L66 2L10 7Z", GOLD, line("M12 1H60", INK, 1.2), depth=2)
        + form(oval(0, 0, 17, 12), MOON, fill("M-18 -12H14L4 -3L-18 -1Z", COAL), depth=3)
        + eye(p, 6, 0, 4.6, GOLD, 1)
    )
    wing = form(
        "M8 -12Q-30 -26 -80 22L-58 18L-64 30L-42 22L-44 32Q10 26 8 -12Z",
        SLATE,
        line("M-14 2L-56 18M-8 12L-42 22M-20 -8L-60 10", MOON, 1.6, 0.6),
        depth=6,
    )
    bib = form("M24 -24L42 -20L38 14L32 2L28 18L22 2Z", MOON, depth=2, ink=1.6)
    return legs(p, 82, BRASS, rod("M-10 -2L0 -8L20 -2M0 -8L9 -2", BRASS, 3), 6) + trunk(
        p,
        82,
        at(-6, -14, form(oval(0, 0, 42, 25), plume, depth=8), turn=-20),
        bib,
        form(neck, MOON, depth=4),
        at(8, -22, wing, turn=p.blend(2 * p.wave(0.3), cast=58, guard=-30, hurt=30, run=14)),
        at(hx, hy, head, turn=p.blend(10, strike=0, cast=-36, guard=36, hurt=-24, down=-6)),
        at(hx + 10, hy, trail(64, -50, 20, COLD, p["smear"])),
        tilt=0.6,
    )


def peat_king(p: Pose) -> str:
    """A king whom the bog has kept, with a turf cloak and a cutter's spade, in one pose."""
    hide = mix(BARK, WOOD, 0.5)
    hand = p.point(
        (58, -34 + 2 * p.wave(0.2)),
        windup=(14, -104),
        strike=(62, -48),
        cast=(60, -84),
        guard=(38, -52),
        down=(48, -20),
    )
    spade = (
        rod("M0 58V-64", WOOD, 6)
        + form(
            "M-19 -58H19V-84Q16 -102 0 -110Q-16 -102 -19 -84Z", mix(TEAL, BRASS, 0.4), line("M0 -58V-88", INK, 2, 0.4)
        )
        + form(oval(0, 0, 11), hide, depth=3)
    )
    beard = form(
        f"M-16 -14Q4 -4 26 -14L22 16L14 8L{8 + 2 * p.wave(0.3):.1f} 36L0 10L-8 22Z", mix(MOSS, STEEL, 0.5), depth=4
    )
    crown = form(
        "M-24 -38L-30 -68L-14 -54L0 -76L14 -54L30 -68L25 -38Q0 -44 -24 -38Z",
        GOLD,
        fill(oval(1, -50, 4, 5), TEAL),
        depth=4,
    )
    head = (
        form(box(-23, -44, 50, 44, 15), hide, fill("M-10 -32H28V-18H-8Z", INK, 0.8), depth=6)
        + lit_eye(p, 1, -25, 5.5, LIME, 12)
        + lit_eye(p, 19, -25, 4.6, LIME, -12)
        + beard
        + at(0, 0, crown, turn=-6)
    )
    ribs = line("M-8 -62Q12 -54 32 -62M-8 -48Q12 -40 32 -48M-4 -34Q12 -27 30 -34", INK, 2.4, 0.5)
    belt = line("M-40 -8Q0 2 42 -8", BRASS, 9) + fill(oval(12, -4, 8), GOLD)
    turf = "".join(
        form(star(x, y, r, r * 0.62, 9), MOSS, depth=4, ink=1.8) for x, y, r in ((32, -80, 17), (-30, -78, 27))
    )
    heather = fill("".join(oval(x, y, 3) for x, y in ((-42, -86), (-30, -92), (-22, -78), (-38, -72), (36, -86))), ROSE)
    palm = p.point((-44, -8 + 2 * p.wave(0.4)), cast=(-66, -92), strike=(-60, -40), guard=(6, -36), hurt=(-62, -50))
    return legs(p, 62, mix(hide, INK, 0.2), form("M-14 0L-12 -16H10L24 -6V0Z", hide), 22) + trunk(
        p,
        62,
        at(-12, 0, form(rags(p, -90, 60, p.blend(54, down=14), 5), PINE, depth=12)),
        form(limb((26, -70), hand, 10, 22, 15), hide, depth=4),
        form("M-34 -80Q0 -96 40 -80L34 16L20 6L8 20L-6 6L-28 16Z", hide, glow(12, -48, 34, TEAL, p.alive), ribs, belt),
        form(limb((-30, -68), palm, 10, 23, 16), hide, depth=4) + form(oval(*palm, 11), hide, depth=3),
        turf + heather,
        at(6, -86, head, turn=p.blend(2 * p.wave(0.3), hurt=-16, cast=-10, down=34)),
        smear(p, 14, -60, 150, MARSH),
        at(*hand, spade, turn=p.blend(8, run=20, windup=-52, strike=70, cast=0, guard=-24, down=30)),
        flame(palm[0], palm[1] - 10, 46 * p["cast"], p.phase * 2, hues=MARSH),
        tilt=0.7,
    )
