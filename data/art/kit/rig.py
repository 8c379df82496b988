"""Body parts that rigs share. A rig draws in stage pixels, facing right, with its feet on the origin."""

import math

from kit.light import Hues, glow, trail
from kit.palette import INK, WHITE
from kit.pose import Pose
from kit.shapes import Point, limb, oval, tube
from kit.svg import at, fill, form, line

BOOT = "M-9 -17H8L9 -11Q20 -9 20 0H-10Z"


def hips(p: Pose, height: float) -> Point:
    """Where a walker's hips are, when they rest `height` above the ground."""
    x = p.blend(0, windup=-10, strike=22, rise=16, guard=-6, hurt=-14, down=-6)
    stand = p.blend(1, windup=0.9, strike=0.8, rise=1.25, cast=1.08, guard=0.8, down=0.3)
    return x, -height * stand + 1.6 * p.wave() * (1 - p["run"]) - 4 * p["run"] * p.wave(0.1, 2)


def lean(p: Pose) -> float:
    """How far a walker's trunk tips forward, in degrees."""
    return p.blend(0, run=13, windup=-12, strike=18, rise=-6, cast=-7, guard=7, hurt=-19, down=30) + p.wave(0.15)


def trunk(p: Pose, height: float, *parts: str, tilt: float = 1) -> str:
    """Parts drawn about the hips, moving with them."""
    return at(*hips(p, height), *parts, turn=lean(p) * tilt)


def stride(p: Pose, rest: Point, lag: float, reach: float) -> Point:
    """A foot that leaves `rest` to circle under a running body."""
    angle = math.tau * (p.phase + lag)
    return rest[0] + p["run"] * reach * math.cos(angle), rest[1] + p["run"] * reach * 0.7 * min(0, math.sin(angle))


def legs(p: Pose, height: float, colour: str, foot: str, thick: float = 15) -> str:
    """Two legs from the hips to the ground, each ending in the picture `foot`."""
    x, y = hips(p, height)
    far = p.point((16, 0), run=(4, 0), strike=(44, 0), rise=(34, -22), guard=(22, 0), hurt=(14, -9), down=(26, 0))
    near = p.point((-16, 0), run=(-4, 0), windup=(-24, 0), strike=(-20, 0), rise=(0, -6), guard=(-26, 0), down=(-34, 0))
    drawn = ""
    for side, rest, lag in ((1, far, 0.0), (-1, near, 0.5)):
        fx, fy = stride(p, rest, lag, height * 0.55)
        bend = p.blend(-4, run=-10, strike=-9, guard=-11, down=-12)
        drawn += form(limb((x + side * 8, y), (fx, fy - 9), bend, thick, thick * 0.75), colour, depth=3)
        drawn += at(fx, fy, foot, turn=-fy * 1.2)
    return drawn


def springy(p: Pose, *parts: str, give: float = 1) -> str:
    """Parts that move as one soft body: they squash, stretch, hop and lunge."""
    tall = p.blend(0, windup=-0.2, strike=-0.06, cast=0.18, guard=-0.24, hurt=0.1, down=-0.62)
    tall = 1 + give * (tall + 0.035 * p.wave() + 0.08 * p["run"] * p.wave())
    x = p.blend(0, windup=-14, strike=34, hurt=-14)
    y = -give * 16 * p["run"] * max(0, p.wave()) - 8 * give * p["strike"]
    skew = p.blend(0, run=-8, windup=12, strike=-22, hurt=16) * give
    return at(x, y, f'<g transform="skewX({skew:.1f})">{"".join(parts)}</g>', size=tall, wide=tall**-1.5)


def afloat(p: Pose, height: float, rest: float, *parts: str, size: float = 1) -> str:
    """Parts that hover at `height`, dart at a foe, and sink to `rest` in death."""
    x = p.blend(0, windup=-18, strike=40, guard=-8, hurt=-18)
    y = p.blend(-height, windup=-height - 10, strike=-height + 8, cast=-height - 14, down=-rest) + 5 * p.wave()
    return at(
        x,
        y,
        *parts,
        turn=p.blend(2 * p.wave(0.25), run=10, windup=-16, strike=12, cast=-12, guard=14, hurt=-22, down=16),
        size=size,
    )


def ribbon(p: Pose, length: float, width: float, lag: float = 0, droop: float = 0.6) -> str:
    """The outline of a scarf or tail that streams to the left of the origin."""
    fall = droop * (1 - 0.85 * p.drag) + p["down"] * 0.3
    steps = [i / 5 for i in range(6)]
    spine = [(-length * t * (0.8 + 0.2 * p.drag), length * t * (fall * t + 0.11 * p.wave(lag + t))) for t in steps]
    return tube(spine, [width * k for k in (0.7, 0.9, 1, 1, 0.8, 0.1)])


def eye(p: Pose, x: float, y: float, r: float, colour: str = INK, tall: float = 1.3) -> str:
    """An eye that blinks, winces and closes. Ink makes a bright bead; any other colour, an iris."""
    stroke = max(1.8, r * 0.42)
    if p["down"] > 0.6:
        return at(x, y, line(f"M{-r} {-r}L{r} {r}M{r} {-r}L{-r} {r}", INK, stroke), size=0.8)
    if p["hurt"] > 0.4:
        return at(x, y, line(f"M{-r} {-r}L{r} 0L{-r} {r * 0.8}", INK, stroke))
    if p["blink"]:
        return at(x, y, line(f"M{-r} 0Q0 {r} {r} 0", INK, stroke))
    ball = fill(oval(0, 0, r, r * tall), INK)
    if colour != INK:
        ball = form(
            oval(0, 0, r, r * tall), colour, fill(oval(r * 0.25, 0, r * 0.42, r * tall * 0.7), INK), depth=1.5, ink=1.5
        )
    return at(x, y, ball, fill(oval(r * 0.35, -r * 0.45, r * 0.3), WHITE))


def lit_eye(p: Pose, x: float, y: float, r: float, colour: str, slant: float = 0) -> str:
    """An eye that glows out of a shadow, and goes out in death."""
    opening = p.blend(1, blink=0.15, hurt=0.3, guard=0.6, cast=1.25) * p.alive
    if opening < 0.1:
        return ""
    path = (
        f"M{-r} {-r * 0.5 * opening}L{r} {-r * 0.5 * opening}"
        f"Q{r} {r * opening} 0 {r * opening}T{-r} {-r * 0.5 * opening}Z"
    )
    return at(
        x, y, glow(0, 0, r * 3, colour, 0.55), fill(path, colour), at(0, 0, fill(path, WHITE), size=0.5), turn=slant
    )


def smear(p: Pose, x: float, y: float, radius: float, hues: Hues) -> str:
    """The trail of the blow in progress, about the shoulder at (x, y)."""
    if p["rise"]:
        return at(x, y, trail(radius, 50, -50 - 40 * p["rise"], hues, p["smear"]))
    return at(x, y, trail(radius, -130, -32 + 40 * p["strike"], hues, p["smear"]))
