"""Each step, and `settled_by`, names the part that did the work."""

from itertools import pairwise
from typing import Any

import pytest
from samples import ACROSS, BOARDS, EXAMPLE, NO_BEAM

import exactmirrors as em

SEARCHES = [
    ("sat", "trail"),
    ("sat", "flow"),
    ("ilp", "trail"),
    ("ilp", "flow"),
    ("sweep", "trail"),
]
QUESTIONS = [
    (BOARDS / "standins/05.txt", {}),
    (BOARDS / "edge/fixed-beam-wins.txt", {}),
    (NO_BEAM, {}),
    (EXAMPLE, {"time_limit": 600}),
    (EXAMPLE, {"start": ACROSS}),
    (EXAMPLE, {"max_mirrors": 3, "time_limit": 600}),
    (EXAMPLE, {"top": 2}),
]


@pytest.mark.parametrize(("backend", "encoding"), SEARCHES)
@pytest.mark.parametrize(("board", "options"), QUESTIONS)
def test_with_the_presolve_off(backend: Any, encoding: Any, board: Any, options: Any) -> None:
    best = em.solve(
        board, backend=backend, encoding=encoding, presolve=False, stats=True, **options
    )
    assert best.stats
    assert best.settled_by == backend
    assert best.stats.seconds["presolve"] == 0
    assert {step.by for step in best.stats.trace} <= {"setup", backend}
    steps = pairwise(best.stats.trace)
    assert all(after.by == backend for before, after in steps if after.bound < before.bound)


@pytest.mark.parametrize(("presolve", "phase"), [(False, "setup"), (True, "presolve")])
def test_a_start_counts_with_what_comes_before_the_backend(presolve: bool, phase: str) -> None:
    reached = em.prove(EXAMPLE, 6, start=ACROSS, presolve=presolve, stats=True)
    assert reached.stats
    first = reached.stats.trace[0]
    assert (first.strength, first.by, reached.settled_by) == (6, phase, phase)


def test_a_target_beyond_two_passes_of_each_cell_needs_no_search() -> None:
    assert em.prove(EXAMPLE, 65, backend="sat", presolve=False).settled_by == "setup"
