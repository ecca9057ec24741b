"""The structures and prototypes of exactmirrors.h and binding.h, for ctypes.

tests/python/test_declarations.py holds them to those headers.
"""

import ctypes
import sys
from collections.abc import Callable, Iterator
from ctypes import c_bool, c_char, c_char_p, c_double, c_int, c_int64, c_size_t, c_uint64, c_void_p
from pathlib import Path
from typing import Any

MAX_SHARE = 1_000_000
MAX_BOARD_BYTES = 16 << 20
MAX_TABLE_BYTES = 1 << 20
MAX_SOLUTION_BYTES = 256 << 20
MAX_INT = 2**31 - 1
MAX_SEED = 2**64 - 1


def _ints(names: str) -> list[tuple[str, Any]]:
    return [(name, c_int) for name in names.split()]


class CError(ctypes.Structure):
    _fields_ = (*_ints("code line column"), ("message", c_char * 256), ("excerpt", c_char * 128))


class CRecipe(ctypes.Structure):
    _fields_ = (
        ("family", c_char_p),
        *_ints("height width"),
        ("seed", c_uint64),
        ("shares", c_int * 5),
        ("holes", c_int),
        ("allow_no_beam", c_bool),
    )


class CBeam(ctypes.Structure):
    _fields_ = _ints("x y heading length state")


class CVerdict(ctypes.Structure):
    _fields_ = (*_ints("strength x y"), ("reason", c_char * 128))


class CMission(ctypes.Structure):
    _fields_ = _ints("height width points alpha beta")


class CScoring(ctypes.Structure):
    _fields_ = (("mission", c_int), ("tenths", c_int64), *_ints("alpha beta"))


class CClaim(ctypes.Structure):
    _fields_ = _ints("kind number strength bound")


class CValue(ctypes.Structure):
    _fields_ = (("kind", c_int), ("number", c_double), ("word", c_char_p), *_ints("x y"))


class CStep(ctypes.Structure):
    _fields_ = (("seconds", c_double), *_ints("strength bound by"))


class CRegion(ctypes.Structure):
    _fields_ = (*_ints("cost cell_count"), ("cells", ctypes.POINTER(c_int)))


class CReason(ctypes.Structure):
    _fields_ = (
        ("kind", c_char_p),
        *_ints("loss left cell_count region_count"),
        ("cells", ctypes.POINTER(c_int)),
        ("regions", ctypes.POINTER(CRegion)),
        ("text", c_char * 384),
    )


class CPath(ctypes.Structure):
    _fields_ = (*_ints("length point_count"), ("points", ctypes.POINTER(c_int)))


class CEvidence(ctypes.Structure):
    _fields_ = (
        ("title", c_char_p),
        ("computed", c_bool),
        ("path_count", c_int),
        ("paths", ctypes.POINTER(CPath)),
    )


class CPicture(ctypes.Structure):
    _fields_ = (
        ("style", c_int),
        ("color", c_bool),
        ("answer", c_void_p),
        ("scoring", ctypes.POINTER(CScoring)),
        ("other", c_void_p),
        ("other_name", c_char_p),
    )


class CPage(ctypes.Structure):
    _fields_ = (
        ("name", c_char_p),
        ("start", c_void_p),
        ("scoring", ctypes.POINTER(CScoring)),
        ("solved", c_bool),
        ("best", c_void_p),
        ("bound", c_int),
    )


class CExportRequest(ctypes.Structure):
    _fields_ = (*_ints("format encoding target"), ("board_name", c_char_p))


class CExportSize(ctypes.Structure):
    _fields_ = (("variables", c_int64), ("constraints", c_int64))


ProgressFunction = ctypes.CFUNCTYPE(None, c_void_p, c_void_p)
CancelFunction = ctypes.CFUNCTYPE(c_bool, c_void_p)
TrialFunction = ctypes.CFUNCTYPE(c_int, c_void_p, c_void_p)
WriteFunction = ctypes.CFUNCTYPE(c_bool, c_void_p, c_size_t, c_void_p)

# Any pointer but a string's.
_P = c_void_p

# For each function, less its `em_`: the result's type, then the parameters'.
_QUICK: dict[str, tuple[Any, ...]] = {
    "version": (c_char_p,),
    "board_parse": (c_int, c_char_p, c_size_t, _P, _P),
    "board_copy": (_P, _P),
    "board_free": (None, _P),
    "board_height": (c_int, _P),
    "board_width": (c_int, _P),
    "board_hole": (c_bool, _P, c_int, _P, _P),
    "board_format": (c_size_t, _P, _P, c_size_t),
    "board_note": (c_char_p, _P, c_int),
    "board_fingerprint": (c_uint64, _P),
    "answer_parse": (c_int, _P, c_char_p, c_size_t, c_int, _P, _P),
    "answer_copy": (_P, _P),
    "answer_free": (None, _P),
    "answer_entry": (None, _P, _P, _P),
    "answer_format": (c_size_t, _P, _P, c_size_t),
    "answer_note": (c_char_p, _P, c_int),
    "family_name": (c_char_p, c_int),
    "beam_start": (c_bool, _P, _P, c_int, c_int, _P),
    "beam_step": (c_bool, _P, _P, _P),
    "beam_strength": (c_int, _P),
    "check": (c_bool, _P, _P, _P),
    "mission_get": (c_bool, c_int, _P),
    "mission_fit": (c_int, c_int, _P, _P),
    "scoring_tenths": (c_int64, _P, c_int),
    "table_parse": (c_int, c_char_p, c_size_t, _P, _P),
    "table_free": (None, _P),
    "table_row": (c_bool, _P, c_int, _P),
    "standing_of": (c_int, c_int, c_int, c_int),
    "gap": (c_double, c_int, c_int),
    "status_name": (c_char_p, c_int),
    "stop_name": (c_char_p, c_int),
    "sat_solver": (c_char_p,),
    "lp_solver": (c_char_p,),
    "options_new": (_P,),
    "options_free": (None, _P),
    "options_set": (c_int, _P, c_char_p, _P, _P),
    "options_set_start": (c_int, _P, _P),
    "options_set_certificate": (c_int, _P, c_bool),
    "options_set_count": (c_int, _P, c_bool, c_int),
    "options_set_progress": (c_int, _P, ProgressFunction, _P),
    "solver_free": (None, _P),
    "solver_result": (_P, _P),
    "solver_snapshot": (_P, _P),
    "solver_interrupt": (None, _P),
    "result_copy": (_P, _P),
    "result_conclude": (None, _P, c_int, c_int),
    "result_free": (None, _P),
    "result_status": (c_int, _P),
    "result_strength": (c_int, _P),
    "result_bound": (c_int, _P),
    "result_answer": (_P, _P),
    "result_certificate": (c_char_p, _P),
    "result_stopped_by": (c_int, _P),
    "result_seconds": (c_double, _P),
    "result_mirrors": (c_int, _P),
    "result_verified": (c_bool, _P),
    "result_top": (_P, _P, c_int, _P),
    "result_count": (c_char_p, _P, c_int),
    "result_settled_by": (c_int, _P),
    "result_counter": (c_int64, _P, c_int),
    "result_phase_seconds": (c_double, _P, c_int),
    "result_step": (c_bool, _P, c_int, _P),
    "options_set_explain": (c_int, _P, c_bool),
    "result_total": (c_int, _P),
    "result_reason": (c_bool, _P, c_int, _P),
    "result_evidence": (c_bool, _P, c_int, _P),
    "phase_name": (c_char_p, c_int),
    "counter_name": (c_char_p, c_int),
    "python_solve": (c_int, _P, c_bool, _P, _P, _P, _P),  # releases the GIL by itself
}
_SLOW: dict[str, tuple[Any, ...]] = {
    "board_from_recipe": (c_int, _P, _P, _P),
    "board_unique_from_recipe": (c_int, _P, CancelFunction, _P, _P, _P),
    "board_shrink": (c_int, _P, TrialFunction, _P, _P, _P),
    "verify": (c_int, _P, c_char_p, c_size_t, _P, _P),
    "solver_new": (c_int, _P, _P, _P, _P),
    "solver_run": (c_int, _P, _P),
    "draw": (c_int, _P, _P, WriteFunction, _P, _P),
    "draw_page": (c_int, _P, _P, WriteFunction, _P, _P),
    "draw_explanation": (c_int, _P, _P, c_int, WriteFunction, _P, _P),
    "export": (c_int, _P, _P, WriteFunction, _P, _P, _P),
    "decode": (c_int, _P, _P, c_char_p, c_size_t, _P, _P, _P),
}


def _location(name: str = "libexactmirrors-python.so") -> str:
    """After `pip install -e`, this file is in the checkout but built ones are in site-packages."""
    beside = Path(__file__).with_name(name)
    installed = (Path(folder, "exactmirrors", beside.name) for folder in sys.path)
    return str(beside if beside.exists() else next(filter(Path.exists, installed), beside))


def _load(loader: type[ctypes.CDLL], prototypes: dict[str, tuple[Any, ...]]) -> ctypes.CDLL:
    try:
        library = loader(_location())
    except OSError as error:
        raise ImportError(f"exactmirrors must be installed by pip: {error}") from error
    for name, (result, *parameters) in prototypes.items():
        function = getattr(library, f"em_{name}")
        function.restype, function.argtypes = result, parameters
    return library


# A quick call keeps the GIL, since getting it back from a busy thread takes milliseconds.
quick = _load(ctypes.PyDLL, _QUICK)
slow = _load(ctypes.CDLL, _SLOW)

_PYTHON_CALLS = ("PyEval_SaveThread", "PyEval_RestoreThread", "PyErr_CheckSignals")
INTERPRETER = (c_void_p * 3)(*(ctypes.cast(ctypes.pythonapi[name], _P) for name in _PYTHON_CALLS))


def strings(get: Callable[[int], bytes | None], index: int = 0) -> Iterator[str]:
    """A list that the library gives by index, and ends with NULL."""
    while (string := get(index)) is not None:
        yield string.decode()
        index += 1
