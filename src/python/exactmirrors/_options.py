"""The keywords of solve, prove and count, and their way into an em_options."""

import math
from collections.abc import Callable
from ctypes import c_void_p
from functools import partial
from typing import Any, Literal, TypedDict

from ._boards import AnswerLike, Board, Point, as_answer
from ._errors import allocated, choice, flag, integer, point, real
from ._library import MAX_SEED, MAX_THREADS, MAX_TOP, quick, strings
from ._results import Result

Backend = Literal["auto", "sat", "ilp", "sweep"]
Encoding = Literal["trail", "flow"]
BACKENDS = tuple(strings(quick.em_backend_name))
ENCODINGS = tuple(strings(quick.em_encoding_name))
_EXIT_AT = 1
_EXIT_KINDS = ("hole", "mirror")  # those after it in the header's enum


class Options(TypedDict, total=False):
    """The keywords of solve, prove and count. Each may be left out, or be None."""

    backend: Backend | None
    encoding: Encoding | None
    time_limit: float | None  # in seconds
    threads: int | None
    seed: int | None
    presolve: bool | None
    start: AnswerLike | None
    gap: float | None  # a fraction of the bound
    certificate: bool | None
    verify: bool | None
    stats: bool | None
    entry: Point | None
    exit: Point | Literal["hole", "mirror"] | None
    max_mirrors: int | None
    fewest_mirrors: bool | None
    top: int | None
    listing_memory: int | None  # in MB: the cap on what the sweep lists for a count or a ranking
    progress: Callable[[Result], object] | None
    cancel: Callable[[], object] | None


# For each option of one value: the library's setter, and the check of that value.
_SETTERS: dict[str, tuple[Any, Callable[[str, Any], object]]] = {
    "backend": (quick.em_options_set_backend, partial(choice, choices=BACKENDS)),
    "encoding": (quick.em_options_set_encoding, partial(choice, choices=ENCODINGS)),
    "time_limit": (quick.em_options_set_time_limit, partial(real, most=math.inf)),
    "threads": (quick.em_options_set_threads, partial(integer, least=1, most=MAX_THREADS)),
    "seed": (quick.em_options_set_seed, partial(integer, most=MAX_SEED)),
    "presolve": (quick.em_options_set_presolve, flag),
    "gap": (quick.em_options_set_gap, partial(real, most=1)),
    "certificate": (quick.em_options_set_certificate, flag),
    "verify": (quick.em_options_set_verify, flag),
    "stats": (quick.em_options_set_trace, flag),
    "max_mirrors": (quick.em_options_set_max_mirrors, integer),
    "fewest_mirrors": (quick.em_options_set_fewest_mirrors, flag),
    "top": (quick.em_options_set_top, partial(integer, least=1, most=MAX_TOP)),
    "listing_memory": (quick.em_options_set_listing_memory, partial(integer, least=1)),
}


class OptionsHandle(c_void_p):
    start: object  # the library does not copy it

    def __del__(self, free: Any = quick.em_options_free) -> None:
        free(self)


def _set(handle: OptionsHandle, board: Board, name: str, value: Any) -> None:
    code = 0
    if name in _SETTERS:
        setter, checked = _SETTERS[name]
        code = setter(handle, checked(name, value))
    elif name == "start":
        handle.start = as_answer(board, value)._handle
        code = quick.em_options_set_start(handle, handle.start)
    elif name == "entry":
        code = quick.em_options_set_entry(handle, *point(name, value))
    elif name == "exit" and isinstance(value, str):
        kind = _EXIT_AT + 1 + choice(name, value, _EXIT_KINDS)
        code = quick.em_options_set_exit(handle, kind, 0, 0)
    elif name == "exit":
        code = quick.em_options_set_exit(handle, _EXIT_AT, *point(name, value))
    elif not callable(value):
        raise TypeError(f"{name} must be a function, not {value!r}")
    assert code == 0, f"the library has another range for {name}"


def new_options(board: Board, options: Options) -> OptionsHandle:
    handle = OptionsHandle(allocated(quick.em_options_new()))
    for name, value in options.items():
        if name not in Options.__optional_keys__:
            raise TypeError(f"no option {name!r}; there are {', '.join(Options.__annotations__)}")
        if value is not None:
            _set(handle, board, name, value)
    return handle


def restricts(options: Options) -> bool:
    return any(options.get(name) is not None for name in ("entry", "exit", "max_mirrors"))
