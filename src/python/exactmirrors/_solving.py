"""The searches. Each releases the GIL, and stops if a signal handler raises, as Ctrl-C's does."""

from collections.abc import Callable
from ctypes import byref, c_void_p
from functools import partial
from typing import Any, Unpack

from ._boards import Board, BoardLike, as_board
from ._errors import ArgumentError, Error, allocated, exception
from ._library import INTERPRETER, CError, ProgressFunction, quick, slow
from ._missions import MissionLike, scoring_on
from ._options import Options, OptionsHandle, new_options, restricts, set_option
from ._results import Count, Result, read_count, read_result, read_stats, read_top
from ._threads import on_main_thread, run_apart

_STOP_CANCEL = 2  # in the header's enum


class ResultHandle(c_void_p):
    def __del__(self, free: Any = quick.em_result_free) -> None:
        free(self)


class SolverHandle(c_void_p):
    def __del__(self, free: Any = quick.em_solver_free) -> None:
        free(self)


class _WatchedSearch:
    """A search on a thread of its own, while the caller's waits for signals and polls `cancel`."""

    def __init__(self, board: Board, handle: OptionsHandle, options: Options) -> None:
        self.board = board
        self.progress: Callable[[Result], object] | None = options.get("progress")
        self.cancel = options.get("cancel")
        self.restricted = restricts(options)
        self.raised: BaseException | None = None
        self.solver = SolverHandle()
        self.handle = handle

    def _report(self, so_far: int, _user: None) -> None:
        try:
            if self.progress is not None and self.raised is None:
                self.progress(read_result(self.board, so_far, self.restricted))
        except BaseException as error:
            self.raised = error
            quick.em_solver_interrupt(self.solver)

    def _search(self, error: CError, _callback: object) -> int:
        """Its arguments keep all that the library uses alive, even if the caller stops waiting."""
        return int(slow.em_solver_run(self.solver, byref(error)))

    def run(self, result: ResultHandle, error: CError) -> int:
        callback = ProgressFunction(self._report)
        if self.progress is not None:
            quick.em_options_set_progress(self.handle, callback, None)
        if slow.em_solver_new(self.board._handle, self.handle, byref(self.solver), byref(error)):
            raise exception(error)
        stop = partial(quick.em_solver_interrupt, self.solver)
        try:
            code = run_apart(partial(self._search, error, callback), stop, self.cancel)
        except KeyboardInterrupt:  # after a second Ctrl-C, the search may still be running
            result.value = quick.em_solver_snapshot(self.solver)
            if result.value:
                quick.em_result_conclude(result, _STOP_CANCEL, 0)
            raise
        result.value = allocated(quick.em_result_copy(quick.em_solver_result(self.solver)))
        if self.raised is not None:
            raise self.raised
        return code


def _search(
    board: Board, handle: OptionsHandle, options: Options, found: ResultHandle, error: CError
) -> int:
    if options.get("progress") is None and options.get("cancel") is None:
        code: int = quick.em_python_solve(
            INTERPRETER, on_main_thread(), board._handle, handle, byref(found), byref(error)
        )
        if code >= 0:
            return code
    return _WatchedSearch(board, handle, options).run(found, error)


def run_search(
    board: Board, handle: OptionsHandle, options: Options, found: ResultHandle
) -> Result:
    error, restricted = CError(), restricts(options)
    try:
        if _search(board, handle, options, found, error):
            raise exception(error)
    except (Error, KeyboardInterrupt) as ended:
        if found.value:
            vars(ended)["result"] = read_result(board, found.value, restricted)
        raise
    pointer = allocated(found.value)
    result = read_result(board, pointer, restricted)
    if options.get("top"):
        result.answers = read_top(board, pointer)
    if options.get("stats"):
        result.stats = read_stats(pointer)
    return result


def solve(board: BoardLike, **options: Unpack[Options]) -> Result:
    """Finds the strongest beam and proves it optimal. `Options` has the keywords.

    A limit is no error: the status is then "feasible" or "unknown", and the bound is still true.
    After Ctrl-C, the KeyboardInterrupt has the best so far as its `result`.
    """
    board = as_board(board)
    return run_search(board, new_options(board, options), options, ResultHandle())


def prove(
    board: BoardLike,
    target: int | None = None,
    *,
    mission: MissionLike | None = None,
    **options: Unpack[Options],
) -> Result:
    """Decides whether a strength is "reachable" or "unreachable"; after a limit, "unknown".

    The strength is `target`, or the mission's beta. The result is true only in the first case.
    """
    if (target is None) == (mission is None):
        raise ArgumentError("prove needs either a target or a mission")
    board = as_board(board)
    handle = new_options(board, options)
    set_option(
        handle, "target", scoring_on(board._handle, mission).beta if mission is not None else target
    )
    return run_search(board, handle, options, ResultHandle())


def count(board: BoardLike, at_least: int | None = None, **options: Unpack[Options]) -> Count:
    """Counts the optimal beams and, with `at_least`, those of each strength from there up."""
    board, found = as_board(board), ResultHandle()
    handle = new_options(board, options)
    quick.em_options_set_count(handle, True, 0)
    if at_least is not None:
        set_option(handle, "at_least", at_least)
    result = run_search(board, handle, options, found)
    return read_count(result, allocated(found.value), at_least or 0)
