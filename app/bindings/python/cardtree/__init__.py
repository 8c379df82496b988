"""cardtree's rules, replays, bots and timed animation. `cardtree.gym` has the environments."""

from ._actions import Action, Call
from ._animator import Animator, Marker, Sound, Tick
from ._battle import SPECTATOR, WHOLE_BATTLE, Battle, Bot
from ._c import (
    Error,
    FaultError,
    InputError,
    Json,
    MisuseError,
    RefusedError,
    StoppedError,
    version,
)
from ._content import DATA, Content, load
from ._stage import STAGE_SIZE, Color, DrawList, Place, Point, Popup, Rect, Sprite, Texture

__version__ = version()

__all__ = [
    "DATA",
    "SPECTATOR",
    "STAGE_SIZE",
    "WHOLE_BATTLE",
    "Action",
    "Animator",
    "Battle",
    "Bot",
    "Call",
    "Color",
    "Content",
    "DrawList",
    "Error",
    "FaultError",
    "InputError",
    "Json",
    "Marker",
    "MisuseError",
    "Place",
    "Point",
    "Popup",
    "Rect",
    "RefusedError",
    "Sound",
    "Sprite",
    "StoppedError",
    "Texture",
    "Tick",
    "load",
]
