"""Calls of the C API: its arguments, its errors, and the freeing of what it gives."""

import ctypes
import json
import operator
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NoReturn, SupportsIndex, TypeAlias

from . import _native

Json: TypeAlias = dict[str, Any]


class Error(Exception):
    """A call failed, and changed nothing."""


class MisuseError(Error, ValueError):
    """An argument is out of range, or a native action made a call that it may not."""


class InputError(Error, ValueError):
    """A pack, a replay or an id is wrong, or a command cannot be parsed."""


class RefusedError(Error):
    """The rules do not allow the command now."""


class FaultError(Error):
    """The rules or a native action faulted, or went past a limit. The command is undone."""


class StoppedError(Error):
    """Inside a native action: the command has stopped. Let this pass."""


_ERRORS: dict[int, type[Error]] = {
    1: MisuseError,
    2: InputError,
    3: RefusedError,
    4: FaultError,
    5: StoppedError,
}

# ctypes lets go of the GIL for each call, so other threads run while a bot thinks.
_library = ctypes.CDLL(_native.__file__)
_library.cardtree_error.restype = ctypes.c_char_p
_library.cardtree_version.restype = ctypes.c_char_p


class _Raised(threading.local):
    """What a native action raised during this thread's call. It cannot pass through C."""

    error: BaseException | None = None


raised = _Raised()


def version() -> str:
    return str(_library.cardtree_version().decode())


def ranged(name: str, number: SupportsIndex, least: int, most: int) -> int:
    """ctypes would cut a number that is too large down to another."""
    whole = operator.index(number)
    if not least <= whole <= most:
        raise MisuseError(f"{name} must be from {least} to {most}, not {whole}")
    return whole


def int32(name: str, number: SupportsIndex) -> ctypes.c_int32:
    return ctypes.c_int32(ranged(name, number, -(2**31), 2**31 - 1))


def int64(name: str, number: SupportsIndex) -> ctypes.c_int64:
    return ctypes.c_int64(ranged(name, number, -(2**63), 2**63 - 1))


def checked_seed(seed: SupportsIndex) -> int:
    return ranged("a seed", seed, 0, 2**64 - 1)


def utf8(text: str | None) -> bytes | None:
    if text is None:
        return None
    if not isinstance(text, str):
        raise TypeError(f"expected a str, not {type(text).__name__}")
    if "\0" in text:
        raise MisuseError("text may not hold a NUL character")
    return text.encode()


def call(function: str, *arguments: object) -> None:
    """Calls `cardtree_<function>`, and raises its error."""
    raised.error = None
    status = getattr(_library, f"cardtree_{function}")(*arguments)
    cause, raised.error = raised.error, None
    if cause is not None and not isinstance(cause, Exception):
        raise cause
    if status != 0:
        message = _library.cardtree_error().decode(errors="replace").rstrip()
        raise _ERRORS.get(status, Error)(message) from cause


@contextmanager
def borrow(function: str, *arguments: object) -> Iterator[int]:
    """The address of a function's result, or 0, which is freed when the block ends."""
    out = ctypes.c_void_p()
    try:
        call(function, *arguments, ctypes.byref(out))
        yield out.value or 0
    finally:
        _library.cardtree_free(out)


def get_text(function: str, *arguments: object) -> str:
    with borrow(function, *arguments) as address:
        return ctypes.string_at(address).decode() if address else ""


def get_json(function: str, *arguments: object) -> Json:
    value: Json = json.loads(get_text(function, *arguments))
    return value


def get_number(function: str, *arguments: object) -> int:
    out = ctypes.c_int32()
    call(function, *arguments, ctypes.byref(out))
    return out.value


class Handle:
    """What a function made. It is freed with this object, which keeps `needs` alive until then."""

    def __init__(self, function: str, *arguments: object, needs: object = None) -> None:
        self._as_parameter_ = ctypes.c_void_p()
        self.needs = needs
        self._free = _library.cardtree_free
        call(function, *arguments, ctypes.byref(self._as_parameter_))

    def __del__(self) -> None:
        self._free(self._as_parameter_)

    def __reduce__(self) -> NoReturn:
        raise TypeError("this object lives in the engine, and cannot be pickled or copied")

    @property
    def address(self) -> int:
        return self._as_parameter_.value or 0


def fields(kind: Any, names: str) -> list[tuple[str, Any]]:  # noqa: ANN401
    """For a struct's `_fields_`: several of one type."""
    return [(name, kind) for name in names.split()]


def pointers(struct: type[ctypes.Structure]) -> Any:  # noqa: ANN401
    """The type of a list of structs."""
    return ctypes.POINTER(ctypes.POINTER(struct))
