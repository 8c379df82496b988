"""Pictures for the cards that enemies and events put in a deck."""

from cards.staging import AMBER, FEN, IRON, Picture, fires, picture, prop
from kit.light import DARK, MARSH
from kit.palette import INK, STONE

PICTURES: dict[str, Picture] = {
    "soot": picture((STONE, INK), fires(96, 60, DARK), prop("soot", 0, -8, 1.5)),
    "bog_water": picture(FEN, fires(100, 50, MARSH), prop("ripples", 0, 34, 1.5), prop("boot", 0, -10, 1.05, 16)),
    "damp": picture(IRON, prop("ripples", 0, 40, 1.4), prop("cloud", 0, -22, 1.5)),
    "debt": picture(AMBER, prop("purse", -26, 4, 1.3, -14), prop("quill", 50, -4, 1.1)),
}
