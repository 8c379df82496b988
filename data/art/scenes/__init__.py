"""The backgrounds, by name. Each is drawn on the 1280 by 720 stage."""

from collections.abc import Callable

from scenes import beacon, marsh, town, wood

SCENES: dict[str, Callable[[], str]] = {
    "marsh": marsh.draw,
    "wood": wood.draw,
    "town": town.draw,
    "beacon": beacon.draw,
    "beacon_lit": beacon.draw_lit,
}
