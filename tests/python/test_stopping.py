"""Signals, callbacks and threads. The hard board's search ends only if something stops it."""

import ctypes
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from samples import EXAMPLE, HARD

import exactmirrors as em
from exactmirrors._library import _location

# A search that ignores its signal ends here, and the test then fails.
LAST_RESORT = 30


def example_by_ilp(progress: Callable[[em.Result], object] | None = None) -> int:
    """Gives the example's optimum through GLPK, whose state two solves must never share."""
    best = em.solve(EXAMPLE, backend="ilp", presolve=False, progress=progress)
    assert best.settled_by == "ilp"
    return best.strength


@contextmanager
def ctrl_c_during_the_search() -> Iterator[pytest.ExceptionInfo[KeyboardInterrupt]]:
    """The sender is a Python thread, so it runs only if the search has released the GIL."""
    late = threading.Timer(LAST_RESORT - 1, lambda: None)
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    late.start()
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    try:
        with pytest.raises(KeyboardInterrupt) as raised:
            yield raised
        assert late.is_alive()
    finally:
        late.cancel()
        signal.signal(signal.SIGINT, previous)


@pytest.mark.parametrize(
    "options",
    [{}, {"backend": "sat"}, {"backend": "ilp"}, {"threads": 2}, {"progress": id}],
    ids=str,
)
def test_ctrl_c(options: em.Options) -> None:
    board = em.Board.read(HARD)
    options["time_limit"] = LAST_RESORT
    with ctrl_c_during_the_search():
        em.solve(board, **options)
    assert example_by_ilp() == 30


@pytest.mark.parametrize("options", [{}, {"progress": id}], ids=str)
def test_ctrl_c_keeps_the_best_answer(options: em.Options) -> None:
    board = em.Board.read(HARD)
    first = em.solve(board, gap=1)
    options |= {"time_limit": LAST_RESORT, "start": first.answer}
    with ctrl_c_during_the_search() as raised:
        em.solve(board, **options)
    best = vars(raised.value)["result"]
    assert (best.status, best.stopped_by) == ("feasible", "signal")
    assert em.check(board, best.answer).strength == best.strength >= first.strength


def test_ctrl_c_in_a_host_that_uses_glpk() -> None:
    """The package's GLPK has a name of its own, so the host reaches it through the package."""
    board, glpk = em.Board.read(HARD), ctypes.CDLL(_location())
    assert glpk.glp_init_env() == 0
    try:
        with ctrl_c_during_the_search():
            em.solve(board, time_limit=LAST_RESORT)
    finally:
        assert glpk.glp_free_env() == 0


def test_a_handler_that_returns_lets_the_search_go_on() -> None:
    board, seen = em.Board.read(HARD), []
    previous = signal.signal(signal.SIGALRM, lambda *_: seen.append(example_by_ilp()))
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.05)
        assert em.solve(board, time_limit=0.4).stopped_by == "time"
    finally:
        signal.signal(signal.SIGALRM, previous)
    assert seen == [30]


def test_two_threads_solve_at_once() -> None:
    """Neither search gets past its first report until the other has made one."""
    both = threading.Barrier(2, timeout=LAST_RESORT)

    def solve() -> int:
        waits = [both.wait]
        return example_by_ilp(progress=lambda _: waits and waits.pop()())

    with ThreadPoolExecutor(2) as pool:
        solves = [pool.submit(solve), pool.submit(solve)]
        assert [each.result() for each in solves] == [30, 30]


def test_the_main_thread_solves_while_another_does() -> None:
    board, solved = em.Board.read(HARD), 0
    with ThreadPoolExecutor(1) as pool:
        long = pool.submit(em.solve, board, time_limit=0.5)
        while not long.done():
            assert example_by_ilp() == 30
            solved += long.running()
    assert solved > 10
    assert long.result().stopped_by == "time"


def test_progress_and_cancel() -> None:
    seen: list[em.Result] = []
    best = em.solve(HARD, progress=seen.append, cancel=lambda: any(r.answer for r in seen))
    assert (best.status, best.stopped_by) == ("feasible", "signal")
    assert [result.strength for result in seen] == sorted(result.strength for result in seen)
    assert em.check(HARD, str(seen[-1].answer)).strength == seen[-1].strength


@pytest.mark.parametrize("name", ["progress", "cancel"])
def test_a_callback_that_raises_stops_the_search(name: str) -> None:
    with pytest.raises(ZeroDivisionError):
        em.solve(HARD, **{name: lambda *_: 1 / 0})  # type: ignore[arg-type]
