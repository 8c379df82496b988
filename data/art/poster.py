"""The duel's theme: a fight poster, printed in three inks on cream paper. Sizes are in stage pixels."""

from kit.shapes import box, oval, polar, polygon, star
from kit.svg import at, clip, fill

PAPER = "#F4E9D0"
BLANK = "#FFFFFF"  # The theme multiplies this by a colour.
INK = "#1D1A1C"
RED = "#E03E22"
TEAL = "#12807F"
YELLOW = "#F6BD2B"

SCALE = 2  # Sheet pixels to one stage pixel.


def _rule(path: str, width: float, colour: str = INK) -> str:
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}" stroke-linejoin="miter"/>'


def _inked(path: str, colour: str, width: float = 2.5) -> str:
    return fill(path, colour) + _rule(path, width)


def _dots(width: int, top: float, bottom: float, pitch: float, radii: tuple[float, float], colour: str) -> str:
    """A halftone whose dots go from the first radius at the top to the second at the bottom."""
    rows = round((bottom - top) / pitch * 2)
    dots = [
        oval(column * pitch + row % 2 * pitch / 2, top + row * pitch / 2, radii[0] + (radii[1] - radii[0]) * row / rows)
        for row in range(rows + 1)
        for column in range(int(width / pitch) + 2)
    ]
    return fill("".join(dots), colour)


def _rays(x: float, y: float, reach: float, count: int, colour: str) -> str:
    step = 360 / count
    wedges = [[(x, y), polar(reach, i * step, (x, y)), polar(reach, (i + 0.5) * step, (x, y))] for i in range(count)]
    return fill("".join(polygon(wedge) for wedge in wedges), colour)


def _notched(x: float, y: float, w: float, h: float, r: float) -> str:
    """A ticket: a rectangle with a quarter circle punched from each corner."""
    arc = f"A{r} {r} 0 0 0"
    return (
        f"M{x + r} {y}H{x + w - r}{arc} {x + w} {y + r}V{y + h - r}{arc} {x + w - r} {y + h}"
        f"H{x + r}{arc} {x} {y + h - r}V{y + r}{arc} {x + r} {y}Z"
    )


def _rapier(colour: str, ink: float = 2.5) -> str:
    """Upright, 100 long, about its middle."""
    blade = polygon([(0, -52), (5, -40), (5, 22), (-5, 22), (-5, -40)])
    hilt = _inked(box(-3.5, 26, 7, 18), INK, ink) + _inked(box(-16, 20, 32, 7), colour, ink)
    return _inked(blade, PAPER, ink) + hilt + _inked(oval(0, 46, 5), colour, ink)


def _crossed(ink: float = 2.5) -> str:
    return at(0, 0, _rapier(TEAL, ink), turn=-45) + at(0, 0, _rapier(RED, ink), turn=45)


def _panel() -> str:
    corners = "".join(box(x, y, 9, 9) for x in (4, 59) for y in (4, 59))
    return _inked(box(1.5, 1.5, 69, 69), BLANK, 3) + _rule(box(8, 8, 56, 56), 1) + fill(corners, INK)


def _back() -> str:
    face = box(9, 9, 138, 200)
    print_ = clip(face, fill(face, TEAL), _rays(78, 109, 160, 18, "#0E6867"))
    seal = _inked(star(78, 109, 56, 47, 16), YELLOW) + at(78, 109, _crossed(3), size=0.72)
    return _inked(box(1.5, 1.5, 153, 215), PAPER, 3) + print_ + _rule(face, 2) + seal


# The strokes of each letter, 20 wide and 26 high.
_HARVEST = (
    "M1 0V26M19 0V26M1 13H19",
    "M1 26V6L7 0H13L19 6V26M1 16H19",
    "M1 26V0H14L19 5V10L14 15H1M11 15L19 26",
    "M1 0V14L9 26H11L19 14V0",
    "M19 0H2V26H19M2 13H15",
    "M18 0H6L1 5V9L5 13H15L19 17V21L14 26H2",
    "M0 0H20M10 0V26",
)


def _logo() -> str:
    letters = (
        "M0 0H56L74 18V46L64 58L78 72V100L58 120H0ZM27 24V46H47V24ZM27 70V96H51V70Z"
        "M112 0H146L168 22V98L146 120H112L90 98V22ZM117 27V93H141V27Z"
        "M180 0H207V93H231V0H258V98L236 120H202L180 98Z"
        "M268 0H346V27H321V120H293V27H268Z"
    )

    def word(paint: str) -> str:
        return f'<path d="{letters}" fill="{paint}" fill-rule="evenodd"/>'

    shadow = "".join(at(step / 3, step / 3, word(INK), _rule(letters, 5)) for step in range(1, 28))
    slanted = f'<g transform="translate(146 88) skewX(-9) scale(0.82)">{shadow}{word(RED)}{_rule(letters, 5)}</g>'
    left = at(44, 115, _rapier(TEAL, 1.8), turn=-12, size=2)
    right = at(516, 115, _rapier(RED, 1.8), turn=12, size=2)
    burst = at(280, 122, _inked(star(0, 0, 104, 89, 24), YELLOW, 2.4), wide=2.05)
    ribbon = _inked(polygon([(140, 26), (420, 26), (404, 51), (420, 76), (140, 76), (156, 51)]), TEAL, 3)
    harvest = "".join(at(180 + 30 * i, 38, _rule(stroke, 5, PAPER)) for i, stroke in enumerate(_HARVEST))
    return burst + left + right + ribbon + harvest + slanted


def _stack(top: str, mark: str) -> str:
    cards = "".join(_inked(box(9 + step, 9 - step, 26, 35), PAPER, 2) for step in (0, 3))
    return cards + _inked(box(15, 3, 26, 35), top, 2) + at(28, 20.5, mark)


_ARROW = polygon([(0, -11), (9, 0), (4, 0), (4, 10), (-4, 10), (-4, 0), (-9, 0)])
_SHIELD = "M7 5H41V25Q41 37 24 45Q7 37 7 25Z"

# By name: the width, the height and the drawing.
PICTURES = {
    "ticket": (48, 40, _inked(_notched(1.25, 1.25, 45.5, 37.5, 6), BLANK)),
    "panel": (72, 72, _panel()),
    "card": (48, 48, _inked(box(1.5, 1.5, 45, 45), BLANK, 3) + _rule(box(5.5, 5.5, 37, 37), 0.8)),
    "ribbon": (96, 48, _inked(polygon([(3, 2), (93, 2), (80, 24), (93, 46), (3, 46), (16, 24)]), BLANK)),
    "seal": (144, 144, _inked(star(72, 72, 69, 61, 24), BLANK, 3) + _rule(oval(72, 72, 55), 1.2)),
    "flag": (32, 42, _inked(polygon([(1.5, 1.5), (30.5, 1.5), (30.5, 39), (16, 32), (1.5, 39)]), BLANK)),
    "back": (156, 218, _back()),
    "logo": (560, 230, _logo()),
    "icon": (64, 64, _inked(box(2, 2, 60, 60), YELLOW, 4) + at(32, 32, _crossed(4.5), size=0.6)),
}

ICON_SIZE = 48
# These take the place of std's icons of the same names.
ICONS = {
    "heart": _inked("M24 43L7 25A10 10 0 0 1 24 12A10 10 0 0 1 41 25Z", RED),
    "shield": _inked(_SHIELD, "#8CCFC6"),
    "block": _inked(_SHIELD, "#8CCFC6"),
    "intent_block": _inked(_SHIELD, TEAL),
    "intent_attack": at(24, 24, _rapier(RED, 3.5), turn=45, size=0.5, wide=1.7),
    "intent_buff": at(24, 24, _inked(_ARROW, YELLOW, 1.4), size=1.8),
    "intent_debuff": at(24, 24, _inked(_ARROW, TEAL, 1.4), size=1.8, turn=180),
    "pile": _stack(YELLOW, fill(star(0, 0, 10, 4.5), INK)),
    "draw_pile": _stack(TEAL, fill(_ARROW, PAPER)),
    "discard_pile": _stack(RED, at(0, 0, fill(_ARROW, PAPER), turn=180)),
    "exhaust_pile": _stack(INK, _rule("M-7 -7L7 7M7 -7L-7 7", 4, PAPER)),
    "energy": _inked(star(24, 24, 23, 19, 12), YELLOW, 1.4),
}


def ring() -> str:
    """The background, 1280 by 720: a sunburst behind the ropes, and the canvas of the ring."""
    floor = 128
    sky = fill(box(0, 0, 1280, 720), PAPER) + _rays(640, floor + 20, 900, 40, "#F3D08A")
    sun = fill(oval(640, floor + 20, 104), "#F7C955") + _dots(1280, -6, 70, 12, (4, 0.3), "#E9A588")
    ropes = "".join(
        _rule(f"M0 {y}Q640 {y + 16} 1280 {y}", 4, colour)
        for y, colour in ((62, "#E58C72"), (83, "#D9B984"), (104, "#7DB8AE"))
    )
    ground = fill(box(0, floor, 1280, 720), "#EDDDB6") + _rule(f"M0 {floor}H1280", 4, "#B99659")
    mark = _rule(oval(640, 340, 470, 184), 5, "#DDC693") + _rule(oval(640, 340, 452, 171), 1.5, "#DDC693")
    apron = _dots(1280, 500, 730, 14, (0.2, 5.4), "#DDC693")
    return sky + sun + ropes + ground + mark + apron
