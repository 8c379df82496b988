"""Pictures for the cards that enemies put in a deck."""

from cards.staging import FEN, Picture, fires, picture, prop
from kit.light import DARK, MARSH
from kit.palette import INK, STONE

PICTURES: dict[str, Picture] = {
    "soot": picture((STONE, INK), fires(96, 60, DARK), prop("soot", 0, -8, 1.5)),
    "bog_water": picture(FEN, fires(100, 50, MARSH), prop("ripples", 0, 34, 1.5), prop("boot", 0, -10, 1.05, 16)),
}
