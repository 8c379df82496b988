"""One picture for each card, by the card's id."""

from cards import junk, tallow, vesper
from cards.staging import frame

CARDS = {name: frame(name, subject) for name, subject in (tallow.PICTURES | vesper.PICTURES | junk.PICTURES).items()}
