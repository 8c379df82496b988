"""Outlines, as SVG path data. Angles are degrees clockwise from the x axis; y points down."""

import math
from collections.abc import Sequence

Point = tuple[float, float]


def polar(radius: float, angle: float, centre: Point = (0, 0)) -> Point:
    """The point at `radius` and `angle` from `centre`."""
    return (
        centre[0] + radius * math.cos(math.radians(angle)),
        centre[1] + radius * math.sin(math.radians(angle)),
    )


def oval(x: float, y: float, rx: float, ry: float | None = None) -> str:
    """An ellipse, or a circle when `ry` is left out."""
    arc = f"A{rx:.2f} {rx if ry is None else ry:.2f} 0 1 0"
    return f"M{x - rx:.2f} {y:.2f}{arc} {x + rx:.2f} {y:.2f}{arc} {x - rx:.2f} {y:.2f}Z"


def box(x: float, y: float, w: float, h: float, r: float = 0) -> str:
    """A rectangle from its top left, with corners rounded by `r`."""
    return (
        f"M{x + r} {y}H{x + w - r}q{r} 0 {r} {r}V{y + h - r}q0 {r} {-r} {r}"
        f"H{x + r}q{-r} 0 {-r} {-r}V{y + r}q0 {-r} {r} {-r}Z"
    )


def polyline(points: Sequence[Point]) -> str:
    """Straight lines through the points."""
    return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points)


def polygon(points: Sequence[Point]) -> str:
    """A closed shape with straight sides."""
    return polyline(points) + "Z"


def blob(points: Sequence[Point]) -> str:
    """A closed curve that rounds off every point. A point given twice stays sharp."""
    path = f"M{(points[-1][0] + points[0][0]) / 2:.1f} {(points[-1][1] + points[0][1]) / 2:.1f}"
    for (x, y), (nx, ny) in zip(points, [*points[1:], points[0]], strict=True):
        path += f"Q{x:.1f} {y:.1f} {(x + nx) / 2:.1f} {(y + ny) / 2:.1f}"
    return path + "Z"


def tube(spine: Sequence[Point], widths: Sequence[float]) -> str:
    """A limb, tail or ribbon along `spine`, as wide as `widths` at each point."""
    left: list[Point] = []
    right: list[Point] = []
    headings: list[float] = []
    for i, (point, width) in enumerate(zip(spine, widths, strict=True)):
        before, after = spine[max(0, i - 1)], spine[min(len(spine) - 1, i + 1)]
        headings.append(math.degrees(math.atan2(after[1] - before[1], after[0] - before[0])))
        left.append(polar(width / 2, headings[-1] - 90, point))
        right.append(polar(width / 2, headings[-1] + 90, point))
    tip = polar(widths[-1] * 0.6, headings[-1], spine[-1])
    root = polar(-widths[0] * 0.6, headings[0], spine[0])
    return blob([*left, tip, *reversed(right), root])


def limb(start: Point, end: Point, bend: float, thick: float, thin: float) -> str:
    """An arm or leg whose joint sticks out by `bend`, clockwise from its direction."""
    heading = math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
    joint = polar(bend, heading + 90, ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2))
    return tube([start, joint, end], [thick, (thick + thin) / 2, thin])


def star(x: float, y: float, outer: float, inner: float, points: int = 5) -> str:
    """A star with one point straight up."""
    radii = [outer, inner] * points
    return polygon([polar(r, i * 180 / points - 90, (x, y)) for i, r in enumerate(radii)])


def crescent(r: float) -> str:
    """A moon about the origin, open to the right."""
    x, y = r * 0.55, r * 0.835
    return f"M{x} {-y}A{r} {r} 0 1 0 {x} {y}A{r * 0.85} {r * 0.85} 0 1 1 {x} {-y}Z"


def sweep(radius: float, start: float, end: float, width: float) -> str:
    """The trail of a blade about the origin: thin at `start`, fullest just before `end`."""
    steps = [i / 20 for i in range(21)]
    outer = [polar(radius, start + (end - start) * t) for t in steps]
    inner = [polar(radius - width * math.sin(math.pi * t**2), start + (end - start) * t) for t in steps]
    return polygon(outer + inner[::-1])
