"""Wax gone bad: the Drip, and the Glut that falls apart into Drips."""

from kit.light import MARSH, flame, glow, smoke
from kit.palette import FIRE, INK, MINT, RED, ROSE, STONE, WAX, WHITE, WINE, mix
from kit.pose import Pose
from kit.rig import eye, springy
from kit.shapes import box, oval
from kit.svg import at, fill, form, line

_SEALING_WAX = mix(RED, ROSE, 0.22)


def _wick(p: Pose, x: float, y: float, height: float, lag: float) -> str:
    lit = flame(x, y - 5, p.blend(height, cast=height * 1.7) * p.alive, p.phase * 2 + lag, -35 * p.drag, MARSH)
    return line(f"M{x} {y + 2}q-1 -6 2 -10", INK, 2.6) + lit + smoke(x, y - 8, 50 * p["down"], STONE)


def _maw(p: Pose, x: float, y: float, size: float) -> str:
    gape = p.blend(5 + p.wave(), windup=2, strike=15, cast=12, hurt=10, guard=1, down=2)
    path = f"M-14 0Q0 -3 14 -2Q12 {gape * 1.5} 0 {gape * 1.5}Q-12 {gape * 1.5} -14 0Z"
    teeth = fill("M-9 -3v6q2 4 5 0v-6ZM3 -3v8q2.5 4 5 0v-8Z", WHITE)
    return at(
        x,
        y,
        form(path, mix(WINE, INK, 0.55), fill(oval(0, gape * 1.5, 8, 5), ROSE), teeth, depth=0, ink=1.2),
        size=size,
    )


def drip(p: Pose) -> str:
    """A Drip in one pose."""
    tip = -4 - 10 * p.drag + 3 * p.wave(0.25)
    body = f"M-44 0Q-52 -10 -38 -14Q-40 -46 -14 -60Q{tip - 2} -66 {tip} -78Q14 -66 24 -56Q42 -40 39 -14Q54 -10 46 0Z"
    runs = line("M-22 -52Q-30 -40 -27 -26M-14 -56V-46", WHITE, 5, 0.45) + fill(oval(22, -50, 5, 3), WHITE, 0.8)
    face = (
        eye(p, 2, -38, 7, MINT, 1.15) + eye(p, 24, -38, 5.5, MINT, 1.25) + line("M-7 -50L9 -45M31 -48L19 -45", INK, 2.6)
    )
    return springy(p, form(body, _SEALING_WAX, runs, depth=10), face, _maw(p, 13, -22, 0.85), _wick(p, tip, -76, 26, 0))


def _stub(p: Pose, x: float, y: float, height: float, turn: float) -> str:
    candle = form(box(-8, -height, 16, height + 14, 3), WAX, line(f"M-3 {-height}v12M4 {-height}v6", WHITE, 5), depth=4)
    return at(x, y, candle, _wick(p, 0, -height, 24, turn / 50), turn=turn + 3 * p.wave(0.3) - 10 * p.drag)


def glut(p: Pose) -> str:
    """The Glut in one pose."""
    body = "M-76 0Q-88 -14 -68 -22Q-78 -52 -56 -68Q-56 -120 0 -124Q56 -122 58 -72Q76 -52 68 -22Q88 -14 78 0Z"
    cap = (
        "M-54 -84Q-48 -126 0 -127Q48 -126 55 -92Q50 -84 45 -96Q38 -106 28 -102Q20 -96 14 -104Q0 -110 -12 -100"
        "V-88Q-18 -78 -24 -88Q-30 -98 -36 -86V-64Q-42 -52 -48 -64Z"
    )
    folds = line("M-58 -66Q-44 -52 -22 -54M-68 -22Q-40 -8 -8 -14M68 -22Q56 -12 40 -12", WINE, 2, 0.45)
    face = (
        eye(p, 8, -82, 10, MINT, 1.1) + eye(p, 38, -80, 7, MINT, 1.2) + line("M-5 -97L19 -90M47 -92L31 -88", INK, 3.2)
    )
    reach = p.blend(4 * p.wave(0.2), windup=70, strike=-90, cast=110, guard=-60)
    arm = at(-38, -50, form("M-10 -6Q6 -14 12 2Q20 26 8 34Q2 42 -2 32Q-12 38 -14 24Z", _SEALING_WAX), turn=reach)
    stubs = _stub(p, -32, -112, 20, -22) + _stub(p, 28, -114, 14, 18) + _stub(p, -2, -122, 30, -3)
    solid = form(body, _SEALING_WAX, glow(10, -36, 50, FIRE), folds, depth=16) + form(cap, WAX, depth=4, ink=1.8)
    return springy(p, stubs, solid, face, _maw(p, 24, -58, 1.8), arm, give=0.85)
