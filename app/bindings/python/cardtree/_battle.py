"""Battles, and the bots that play them."""

import ctypes
import json
from typing import Final, Literal, TypeAlias, overload

from . import _c
from ._animator import Animator

SPECTATOR: Final = -1
"""The viewer who has no seat. Any other viewer is a seat's number, or `WHOLE_BATTLE`."""
WHOLE_BATTLE: Final = -2
"""The viewer from whom nothing is hidden but future draws and rolls. It speaks for every seat."""

BotKind: TypeAlias = Literal["random", "greedy", "learned", "search"]


class Battle:
    """A battle or a run, which `Content.start` and `Content.replay` give. It holds every secret.

    A seat or a spectator gets only its share, in which cards have numbers of its own.
    """

    def __init__(self, handle: _c.Handle) -> None:
        self._handle = handle

    def _seen_by(self, viewer: int) -> tuple[_c.Handle, ctypes.c_int32]:
        return self._handle, _c.int32("viewer", viewer)

    def state(self, viewer: int = WHOLE_BATTLE) -> _c.Json:
        """How it stands: `result`, `turn`, `hash`, `heroes`, `enemies`, `cards` and more."""
        return _c.get_json("battle_state", *self._seen_by(viewer))

    @property
    def result(self) -> str:
        """One of "ongoing", "win", "loss", "draw" and "fled", as the heroes see it."""
        return str(self.state()["result"])

    @property
    def hash(self) -> str:
        """That of the whole state, as `cardtree run` prints it."""
        return str(self.state()["hash"])

    def legal(self, viewer: int = WHOLE_BATTLE) -> list[str]:
        """The commands that the viewer may give now, such as "play slash#7 enemy 0"."""
        return list(json.loads(_c.get_text("battle_legal", *self._seen_by(viewer))))

    @overload
    def apply(self, command: str, viewer: int = ..., *, tree: Literal[False] = ...) -> None: ...
    @overload
    def apply(self, command: str, viewer: int = ..., *, tree: Literal[True]) -> _c.Json: ...
    def apply(
        self, command: str, viewer: int = WHOLE_BATTLE, *, tree: bool = False
    ) -> _c.Json | None:
        """Carries out one command. With `tree`, returns the viewer's action tree."""
        if tree:
            return _c.get_json("battle_apply", *self._seen_by(viewer), _c.utf8(command))
        _c.call("battle_apply", *self._seen_by(viewer), _c.utf8(command), None)
        return None

    def preview(
        self, play: str, viewer: int = WHOLE_BATTLE, language: str | None = None
    ) -> _c.Json:
        """What a card would do now. `play` names the copy, and any targets: "play slash#7"."""
        return _c.get_json(
            "battle_preview", *self._seen_by(viewer), _c.utf8(play), _c.utf8(language)
        )

    def captions(self, viewer: int = WHOLE_BATTLE, language: str | None = None) -> list[_c.Json]:
        """The words for each intent, status and held card, and for a choice."""
        text = _c.get_text("battle_captions", *self._seen_by(viewer), _c.utf8(language))
        return list(json.loads(text))

    def save(self) -> str:
        """The text of a replay's file."""
        return _c.get_text("battle_save", self._handle)

    def copy(self) -> "Battle":
        """A battle that goes on by itself from here, with the same draws and rolls to come."""
        return Battle(_c.Handle("battle_copy", self._handle, needs=self._handle.needs))

    def __copy__(self) -> "Battle":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "Battle":
        return self.copy()

    def animator(self, viewer: int = WHOLE_BATTLE) -> Animator:
        """An animator at the battle's start. It plays each command, past or to come."""
        return Animator(_c.Handle("animator_new", *self._seen_by(viewer), needs=self._handle))


class Bot:
    """A player that needs no person. The options mean what the program's flags do."""

    def __init__(
        self,
        kind: BotKind = "random",
        seed: int = 0,
        *,
        playouts: int | None = None,
        enemy_bot: BotKind | None = None,
        training: int | None = None,
        training_seed: int | None = None,
    ) -> None:
        options = {
            "playouts": playouts,
            "enemy_bot": enemy_bot,
            "training": training,
            "training_seed": training_seed,
        }
        given = json.dumps({key: value for key, value in options.items() if value is not None})
        self._handle = _c.Handle(
            "bot_new", _c.utf8(kind), _c.utf8(given), ctypes.c_uint64(_c.checked_seed(seed))
        )

    def decide(self, battle: Battle, viewer: int = WHOLE_BATTLE) -> str | None:
        """Its next command. None if the viewer cannot act, or if it gives up, as at turn 100."""
        return _c.get_text("bot_decide", self._handle, *battle._seen_by(viewer)) or None
