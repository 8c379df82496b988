"""SVG elements as strings. `form` gives any outline the house style: ink, shadow and rim light."""

import hashlib
import re

from kit.palette import INK, MOON, SHADE, WHITE, mix

_EVERYWHERE = "M-3000 -3000H3000V3000H-3000Z"
_definitions: dict[str, str] = {}


def _define(tag: str, attributes: str, content: str) -> str:
    name = "d" + hashlib.sha256((tag + attributes + content).encode()).hexdigest()[:12]
    _definitions[name] = f'<{tag} id="{name}" {attributes}>{content}</{tag}>'
    return f"url(#{name})"


def _stops(stops: tuple[tuple[float, str, float], ...]) -> str:
    return "".join(f'<stop offset="{at}" stop-color="{c}" stop-opacity="{a}"/>' for at, c, a in stops)


def linear(*stops: tuple[float, str, float], across: bool = False) -> str:
    """A paint that runs down its shape, or across it. A stop is (offset, colour, opacity)."""
    return _define("linearGradient", "" if across else 'x2="0" y2="1"', _stops(stops))


def radial(*stops: tuple[float, str, float]) -> str:
    """A paint that runs outwards from the middle of its shape."""
    return _define("radialGradient", "", _stops(stops))


def document(width: int, height: int, body: str) -> str:
    """A whole SVG file, with the paints and clips that `body` uses."""
    used = "".join(_definitions[name] for name in sorted(set(re.findall(r"url\(#(\w+)\)", body))))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'stroke-linejoin="round" stroke-linecap="round"><defs>{used}</defs>{body}</svg>'
    )


def at(x: float, y: float, *parts: str, turn: float = 0, size: float = 1, wide: float = 1) -> str:
    """Places parts: stretched by `wide`, scaled by `size`, turned clockwise in degrees, then moved."""
    transform = f"translate({x:.2f} {y:.2f}) rotate({turn:.2f}) scale({size * wide:.3f} {size:.3f})"
    return f'<g transform="{transform}">{"".join(parts)}</g>'


def clip(path: str, *parts: str) -> str:
    """Shows parts only inside `path`."""
    mask = _define("clipPath", "", f'<path d="{path}"/>')
    return f'<g clip-path="{mask}">{"".join(parts)}</g>'


def fill(path: str, paint: str, alpha: float = 1) -> str:
    """A flat shape with no outline."""
    return f'<path d="{path}" fill="{paint}" fill-opacity="{max(0, alpha):.2f}"/>'


def line(path: str, colour: str = INK, width: float = 2, alpha: float = 1) -> str:
    """A stroke."""
    return (
        f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width:.2f}" '
        f'stroke-opacity="{max(0, alpha):.2f}"/>'
    )


def rod(path: str, colour: str, width: float) -> str:
    """A stroke with an ink outline and a sheen: a shaft, a stalk or a wire."""
    sheen = line(path, mix(colour, WHITE, 0.4), width * 0.3)
    return line(path, INK, width + 4.4) + line(path, colour, width) + at(width * 0.16, -width * 0.16, sheen)


def _edge(path: str, dx: float, dy: float, colour: str, alpha: float) -> str:
    return (
        f'<path d="{_EVERYWHERE}{path}" transform="translate({dx:.1f} {dy:.1f})" '
        f'fill-rule="evenodd" fill="{colour}" fill-opacity="{alpha}"/>'
    )


def form(path: str, colour: str, *inside: str, depth: float = 5, ink: float = 2.3) -> str:
    """A solid lit from the upper right. `inside` is painted on it; `depth` is its shadow's width."""
    paint = linear((0, mix(colour, WHITE, 0.14), 1), (0.5, colour, 1), (1, mix(colour, SHADE, 0.2), 1))
    rim = min(2.0, depth * 0.4)
    light = (
        _edge(path, depth, -depth * 0.7, SHADE, 0.36)
        + _edge(path, rim * 0.8, rim * 0.2, MOON, 0.3)
        + _edge(path, -rim * 0.8, rim, WHITE, 0.42)
    )
    return line(path, INK, ink * 2) + fill(path, paint) + clip(path, *inside, light)
