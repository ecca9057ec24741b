"""Exceptions, and the checks of values that ctypes would convert in silence."""

import operator
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from typing import Any, SupportsIndex

from ._library import MAX_INT, CError


class Error(Exception):
    """The base of this package's exceptions. `line` and `column` count from 1."""

    def __init__(
        self, cause: str, line: int | None = None, column: int | None = None, excerpt: str = ""
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.line = line
        self.column = column
        self.excerpt = excerpt
        self.path: str | None = None
        self.result: Any = None  # the best Result so far, if a search failed

    def __str__(self) -> str:
        line = self.line and f"line {self.line}"
        column = self.column and f"column {self.column}"
        place = ", ".join(part for part in (self.path, line, column) if part)
        message = f"{place}: {self.cause}" if place else self.cause
        return f"{message}\n    {self.excerpt}" if self.excerpt else message


class InputError(Error, ValueError):
    """Malformed text, or a certificate that does not prove its claim."""


class ArgumentError(Error, ValueError):
    """A value out of range, or options that do not go together."""


class OutOfMemoryError(Error, MemoryError):
    """The library ran out of memory."""


class InternalError(Error, RuntimeError):
    """A self-check failed: a fault of the library."""


_BY_CODE: dict[int, type[Error]] = {1: InputError, 2: ArgumentError, 3: OutOfMemoryError}


def exception(error: CError) -> Error:
    return _BY_CODE.get(error.code, InternalError)(
        error.message.decode(errors="replace"),
        error.line or None,
        error.column or None,
        error.excerpt.decode(errors="replace"),
    )


@contextmanager
def reading(path: str | os.PathLike[str], most_bytes: int) -> Iterator[bytes]:
    """Gives enough of a file for the library to read or refuse, and names the file in an error."""
    with Path(path).open("rb") as file:
        text = file.read(most_bytes + 1)
    try:
        yield text
    except Error as error:
        error.path = os.fspath(path)
        raise


def digits(number: float | None) -> str:
    """As `str`, which refuses an integer of more than 4,300 digits."""
    return str(Decimal(number) if isinstance(number, int) else number)


def allocated(pointer: int | None) -> int:
    if pointer is None:
        raise OutOfMemoryError("out of memory")
    return pointer


def whole(name: str, value: SupportsIndex) -> int:
    if not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer, not {value!r}")
    return operator.index(value)


def integer(name: str, value: SupportsIndex, least: int = 0, most: int = MAX_INT) -> int:
    if not least <= (given := whole(name, value)) <= most:
        taken = f"a whole number from {least} to {most}"
        raise ArgumentError(f"{name} takes {taken}, not '{digits(given)}'")
    return given


def number(name: str, value: float) -> float:
    if not hasattr(value, "__float__"):
        raise TypeError(f"{name} must be a number, not {value!r}")
    try:
        return float(value)
    except OverflowError:
        raise ArgumentError(f"{name} is too large for a float") from None


def real(name: str, value: float, most: float) -> float:
    if not 0 <= (given := number(name, value)) <= most:
        raise ArgumentError(f"{name} takes a number from 0 to {most}, not '{value}'")
    return given


def flag(name: str, value: bool) -> bool:
    if value not in (False, True):
        raise TypeError(f"{name} must be True or False, not {value!r}")
    return bool(value)


def choice(name: str, value: str, choices: Sequence[str]) -> int:
    if value not in choices:
        *first, last = choices
        raise ArgumentError(f"{name} takes {', '.join(first)} or {last}, not {value!r}")
    return choices.index(value)


def point(name: str, value: Sequence[int]) -> tuple[int, int]:
    try:
        x, y = value
    except (TypeError, ValueError):
        raise TypeError(f"{name} must be a pair (x, y), not {value!r}") from None
    return integer(f"the x of {name}", x), integer(f"the y of {name}", y)


def encoded(name: str, text: str | bytes) -> bytes:
    if isinstance(text, str):
        return text.encode(errors="surrogatepass")
    if not isinstance(text, bytes):
        raise TypeError(f"{name} must be text, not {type(text).__name__}")
    return text


def label(name: str | None) -> bytes | None:
    """A name for the library to show. It may be a file's, with bytes that are not UTF-8."""
    if name is not None and not isinstance(name, str):
        raise TypeError(f"name must be text, not {type(name).__name__}")
    return None if name is None else name.replace("\0", "?").encode(errors="replace")
