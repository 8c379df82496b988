"""Outlines and helpers that several props share."""

from kit.svg import form

SHIELD = "M0 -44Q18 -32 38 -34Q42 24 0 46Q-42 24 -38 -34Q-18 -32 0 -44Z"
HEART = "M0 42Q-46 10 -43 -16Q-40 -38 -20 -38Q-6 -38 0 -22Q6 -38 20 -38Q40 -38 43 -16Q46 10 0 42Z"
DROP = "M0 -46Q34 -2 32 16Q30 44 0 44Q-30 44 -32 16Q-34 -2 0 -46Z"
ARROW = "M0 -44L36 -2H15V42H-15V-2H-36Z"
CLOUD = "M-26 24Q-48 22 -45 2Q-42 -10 -30 -10Q-28 -34 -4 -32Q14 -32 20 -16Q44 -18 46 4Q46 24 26 24Z"


def solid(path: str, colour: str, *inside: str, depth: float = 7) -> str:
    """A form with an outline heavy enough to read at the size of an icon."""
    return form(path, colour, *inside, depth=depth, ink=3.2)
