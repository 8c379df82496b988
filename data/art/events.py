"""A picture for each event of the run. The origin of its figures is the middle of the ground."""

from cards.staging import actor, prop
from kit.light import MARSH, flame, glow, motes
from kit.palette import GOLD, INK, MINT, MOON

WIDTH, HEIGHT = 512, 288  # The part of the stage that a picture shows.
TOP, GROUND = 176, 436


def _stood(name: str, x: float, size: float) -> str:
    """A prop on the ground, with its shadow."""
    return glow(x, 0, 62 * size, INK, 0.8, 0.16) + prop(name, x, -45 * size, size)


def _met(name: str, x: float, size: float = 1, **weights: float) -> str:
    """An actor on the ground, with its shadow."""
    return glow(x, 0, 80 * size, INK, 0.8, 0.16) + actor(name, x, 0, size, **weights)


# The background, the left edge of the part that is shown, and the figures.
EVENTS: dict[str, tuple[str, float, str]] = {
    "setting_out": ("marsh", 560, _stood("signpost", 90, 2) + _stood("chest", -70, 1.2) + _stood("lantern", -170, 0.8)),
    "peat_cutting": ("marsh", 120, _stood("spade", -90, 1.7) + _stood("chest", 70, 1.1) + motes(70, -90, 50, GOLD)),
    "holed_stone": ("marsh", 380, _stood("menhir", -150, 1.3) + _stood("menhir", 160, 1.2) + _stood("menhir", 0, 2.3)),
    "hives": (
        "wood",
        100,
        _stood("skep", -110, 1.3) + _stood("skep", 20, 1.8) + _stood("honey", 150, 0.8) + motes(0, -170, 70, GOLD, 12),
    ),
    "wisp_dance": (
        "wood",
        400,
        _met("wisp", -140, 0.9, cast=1)
        + _met("wisp", 150, 0.8)
        + _met("wisp", 10, 1.4)
        + motes(0, -130, 110, MINT, 16),
    ),
    "snared_hound": ("wood", 700, _met("fog_hound", 20, 1.4, guard=1) + prop("links", 100, -18, 0.6, 40)),
    "tinker": ("marsh", 700, _met("rook", 110, 1.25) + _stood("anvil", -40, 1.1) + _stood("campfire", -160, 0.9)),
    "dry_well": ("town", 140, _stood("well", 0, 2.4) + motes(0, -90, 40, MOON)),
    "ferry": ("town", 520, _stood("boat", 0, 2.6) + prop("lantern", -70, -100, 0.7) + flame(40, -68, 60, hues=MARSH)),
    "pawnshop": ("town", 760, _met("toll_crab", 70, 1.4) + _stood("mirror", -110, 1) + _stood("crown", -190, 0.6)),
    "dipping_vat": ("town", 0, _stood("kettle", -20, 2.2) + _stood("candle", -180, 1.1) + _met("drip", 160, 0.9)),
    "sunken_choir": (
        "town",
        340,
        _met("chorister", -130, 1) + _met("chorister", 140, 1) + _met("chorister", 0, 1.25, cast=1),
    ),
    "keepers_log": ("beacon", 60, _stood("book", 10, 1.7) + _stood("candle", -130, 1.2) + _stood("quill", 140, 1)),
    "bones": ("town", 640, _met("rook", 120, 1.25, cast=0.6) + _stood("die", -40, 0.8) + _stood("purse", -150, 1.1)),
}
