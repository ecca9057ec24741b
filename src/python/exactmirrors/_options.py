"""The keywords of the searches, and their way into an em_options."""

from collections.abc import Callable
from ctypes import byref, c_void_p
from typing import Any

from ._boards import AnswerLike, Board, as_answer
from ._errors import allocated, digits, exception, flag, label, number, point, whole
from ._keywords import KINDS, SearchKeywords
from ._library import CError, CValue, quick
from ._results import Result

_NUMBER, _SWITCH, _WORD, _HOLE = range(4)  # the header's em_value_kind


class Options(SearchKeywords, total=False):
    """The keywords of solve, prove, count and explain. Each may be left out, or be None."""

    start: AnswerLike | None
    certificate: bool | None
    progress: Callable[[Result], object] | None
    cancel: Callable[[], object] | None


class OptionsHandle(c_void_p):
    start: object  # the library does not copy it

    def __del__(self, free: Any = quick.em_options_free) -> None:
        free(self)


def _value(name: str, value: Any) -> CValue:
    """Only the type is checked here. The library knows the range."""
    kind = KINDS[name]
    if kind == "SWITCH":
        return CValue(_SWITCH, flag(name, value))
    if kind in ("WHOLE", "UINT64"):
        text = digits(whole(name, value))
        return CValue(_NUMBER if kind == "WHOLE" else _WORD, float(text), text.encode())
    if kind == "CHOICE" or (kind == "HOLE" and isinstance(value, str)):
        return CValue(_WORD, 0, label(value if isinstance(value, str) else str(value)))
    if kind == "HOLE":
        return CValue(_HOLE, 0, None, *point(name, value))
    return CValue(_NUMBER, number(name, value))


def set_option(handle: OptionsHandle, name: str, value: Any) -> None:
    error = CError()
    if quick.em_options_set(handle, name.encode(), byref(_value(name, value)), byref(error)):
        raise exception(error)


def new_options(board: Board, options: Options) -> OptionsHandle:
    handle = OptionsHandle(allocated(quick.em_options_new()))
    value: Any
    for name, value in options.items():
        if name not in Options.__optional_keys__:
            raise TypeError(f"no option {name!r}; there are {', '.join(Options.__annotations__)}")
        if value is None:
            continue
        if name in KINDS:
            set_option(handle, name, value)
        elif name == "start":
            handle.start = as_answer(board, value)._handle
            quick.em_options_set_start(handle, handle.start)
        elif name == "certificate":
            quick.em_options_set_certificate(handle, flag(name, value))
        elif not callable(value):
            raise TypeError(f"{name} must be a function, not {value!r}")
    return handle


def restricts(options: Options) -> bool:
    return any(options.get(name) is not None for name in ("entry", "exit", "max_mirrors"))
