"""Native actions, written in Python."""

import ctypes
import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from . import _c

_Callback = ctypes.CFUNCTYPE(
    None,
    ctypes.c_void_p,
    ctypes.c_void_p,
    ctypes.c_char_p,
    ctypes.c_char_p,
    ctypes.POINTER(ctypes.c_int32),
    ctypes.POINTER(ctypes.c_int32),
)


@dataclass
class Call:
    """One resolving of a native action. It is of no use once the action has returned."""

    source: str | None
    target: str | None
    arguments: Mapping[str, int]
    _handle: ctypes.c_void_p | None

    def read(self, unit: str, field: str) -> int:
        """A unit's "hp", "max_hp" or "block", or one of its variables or statuses."""
        return _c.get_number("call_read", self._running(), _c.utf8(unit), _c.utf8(field))

    def roll(self, bound: int) -> int:
        """A number from 0 to `bound` - 1, from the battle's own generator."""
        return _c.get_number("call_roll", self._running(), _c.int32("bound", bound))

    def perform(self, action: str, amount: int, target: str | None = None) -> None:
        """Resolves one of the action's `performs`, with `amount` as its first parameter."""
        first = _c.int32("amount", amount)
        _c.call("call_perform", self._running(), _c.utf8(action), first, _c.utf8(target))

    def _running(self) -> ctypes.c_void_p:
        if self._handle is None:
            raise _c.MisuseError("the action of this call has returned")
        return self._handle


@dataclass(frozen=True)
class Action:
    """A native action, which packs call as `game:<id>`.

    `run` returns the values of its `results`, if it has any. It must depend on the call alone,
    since it is run again for previews, bots and animators. An exception makes the command fault.
    """

    id: str
    run: Callable[[Call], Mapping[str, int] | None]
    params: Sequence[str] = ()
    results: Sequence[str] = ()
    performs: Sequence[str] = ()


def add_action(loader: _c.Handle, action: Action) -> object:
    """Registers it, and returns what must stay alive for as long as it may be run."""

    def resolve(
        _user: int | None,
        address: int,
        source: bytes | None,
        target: bytes | None,
        arguments: "ctypes._Pointer[ctypes.c_int32]",
        results: "ctypes._Pointer[ctypes.c_int32]",
    ) -> None:
        handle = ctypes.c_void_p(address)
        call = Call(
            source.decode() if source else None,
            target.decode() if target else None,
            {name: arguments[place] for place, name in enumerate(action.params)},
            handle,
        )
        try:
            for name, value in (action.run(call) or {}).items():
                if name not in action.results:
                    raise _c.MisuseError(f"'{name}' is not one of the results of '{action.id}'")
                results[action.results.index(name)] = _c.int32(name, value)
        except _c.StoppedError:
            pass
        except BaseException as error:
            message = f"{type(error).__name__}: {error}".encode(errors="replace")
            with suppress(_c.StoppedError):
                _c.call("call_fail", handle, message)
            _c.raised.error = error
        finally:
            call._handle = None

    declaration = {
        "id": action.id,
        "params": action.params,
        "results": action.results,
        "performs": action.performs,
    }
    callback = _Callback(resolve)
    _c.call("loader_add_action", loader, _c.utf8(json.dumps(declaration)), callback, None, None)
    return callback
