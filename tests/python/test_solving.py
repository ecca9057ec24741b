"""solve, prove and count, against the recorded results."""

import enum
import pickle
import subprocess
import sys
from importlib import metadata, resources
from pathlib import Path
from typing import Any

import pytest
from samples import BOARDS, EXAMPLE, HARD, NO_BEAM, ROOT, recorded

import exactmirrors as em


@pytest.mark.parametrize("row", recorded("optima.tsv", "edge/", "standins/"), ids=str)
def test_the_recorded_optima(row: dict[str, str]) -> None:
    board, optimum = em.Board.read(BOARDS / row["board"]), int(row["lower"])
    best = em.solve(board, certificate=True)
    assert (best.strength, best.bound) == (optimum, optimum)
    assert best.status == ("optimal" if optimum else "infeasible")
    assert (em.check(board, str(best.answer)).strength if best.answer else 0) == optimum
    assert em.verify(board, best.certificate or "").kind == ("optimum" if optimum else "no_beam")
    assert em.prove(board, optimum + 1).status == "unreachable"
    assert (
        em.verify(board, em.prove(board, optimum + 1, certificate=True).certificate or "").kind
        == "unreachable"
    )
    assert em.prove(board, max(optimum, 1)).status == ("reachable" if optimum else "unreachable")


@pytest.mark.parametrize("row", recorded("questions.tsv", "statement/", "standins/0"), ids=str)
def test_the_recorded_questions(row: dict[str, str]) -> None:
    board = em.Board.read(BOARDS / row["board"])
    x, y = map(int, row["last_hole"].split(","))
    assert em.count(board).beams == int(row["beams_mod_2^64"])
    assert em.solve(board, fewest_mirrors=True).mirrors == int(row["fewest_mirrors"])
    assert em.solve(board, entry=(x, y)).strength == int(row["optimum_from_that_hole"])


@pytest.mark.parametrize("backend", ["sat", "ilp", "sweep"])
def test_each_backend_works_alone(backend: Any) -> None:
    best = em.solve(EXAMPLE, backend=backend, presolve=False, stats=True, seed=2**64 - 1)
    assert (best.strength, best.settled_by) == (30, backend)
    assert best.stats is not None
    assert best.stats.counters[{"sat": "sat_calls", "ilp": "lp_solves"}.get(backend, "states")] > 0
    assert best.stats.seconds[backend] > 0
    assert best.stats.trace[-1][1:] == (30, 30, backend)


def test_threads_flow_and_verify() -> None:
    best = em.solve(EXAMPLE, threads=2, encoding="flow", presolve=False, verify=True)
    assert best.settled_by in ("sat", "ilp")
    assert (best.status, best.strength, best.verified) == ("optimal", 30, True)
    assert not em.solve(EXAMPLE).verified
    reached = em.verify(EXAMPLE, em.prove(EXAMPLE, 30, certificate=True).certificate or "")
    assert reached == em.Claim("reachable", 30, 30, None)


def test_top_and_count() -> None:
    row = "1 3\n???\n1\n0 1\n"  # a flat mirror in any of the three cells
    top = em.solve(row, top=5).answers
    assert [strength for strength, _ in top] == [5, 3, 1]
    assert [em.check(row, answer).strength for _, answer in top] == [5, 3, 1]
    counted = em.count(row, at_least=2)
    assert (counted.beams, counted.unique, counted.by_strength) == (1, True, {5: 1, 3: 1})
    assert (em.count(row, at_least=6).beams, em.count(row, at_least=6).by_strength) == (1, {})
    assert em.count(NO_BEAM).beams == 0
    assert em.count(BOARDS / "standins/12.txt", time_limit=0).beams is None


def test_a_gap_is_a_fraction() -> None:
    best = em.solve(HARD, gap=0.9)
    assert best.stopped_by == "gap"
    assert best.bound * 0.1 <= best.strength < best.bound


@pytest.mark.parametrize(
    ("options", "kind", "cause"),
    [
        ({"threads": 2**32 + 1}, em.ArgumentError, "from 1 to 64"),
        ({"time_limit": float("nan")}, em.ArgumentError, "time_limit"),
        ({"gap": 5}, em.ArgumentError, "from 0 to 1"),
        ({"backend": "sat\0"}, em.ArgumentError, "backend"),
        ({"target": 3}, TypeError, "no option"),
        ({"top": 2, "certificate": True}, em.ArgumentError, "certificate"),
        ({"top": 2, "verify": True, "progress": id}, em.ArgumentError, "certificate"),
        ({"start": "nonsense"}, em.InputError, "line 1"),
        ({"timelimit": None}, TypeError, "time_limit"),
        ({"presolve": "off"}, TypeError, "True or False"),
        ({"threads": 1.5}, TypeError, "integer"),
        ({"entry": 3}, TypeError, "pair"),
        ({"progress": 1}, TypeError, "function"),
    ],
)
def test_refused_options(options: Any, kind: type[Exception], cause: str) -> None:
    with pytest.raises(kind, match=cause):
        em.solve(EXAMPLE, **options)


def test_a_choice_may_be_an_enum_of_strings() -> None:
    class Backend(str, enum.Enum):  # noqa: UP042, since str() of a StrEnum is its value anyway
        SAT = "sat"

    sat: Any = Backend.SAT
    assert em.solve(EXAMPLE, backend=sat, presolve=False).settled_by == "sat"


OUT_OF_MEMORY = """
import mmap, pathlib, resource, sys
import exactmirrors as em
board = em.Board.read(sys.argv[1])
used = int(pathlib.Path("/proc/self/statm").read_text().split()[0]) * mmap.PAGESIZE
resource.setrlimit(resource.RLIMIT_AS, (used + (8 << 20), resource.RLIM_INFINITY))
try:
    em.solve(board, backend="sat", encoding="flow", time_limit=30)
except em.OutOfMemoryError as error:
    print(isinstance(error, MemoryError), error.result.stopped_by)
"""


def test_running_out_of_memory_keeps_the_result() -> None:
    output = subprocess.check_output([sys.executable, "-c", OUT_OF_MEMORY, HARD], text=True)
    assert output == "True memory\n"


def test_an_option_at_its_default_goes_with_every_question() -> None:
    assert em.prove(EXAMPLE, 30, gap=0, fewest_mirrors=False)
    assert em.count(EXAMPLE, verify=False).beams == 2
    assert em.solve(EXAMPLE, **dict.fromkeys(em.Options.__annotations__)).strength == 30


def test_a_mission_of_the_contest_keeps_its_size() -> None:
    with pytest.raises(em.ArgumentError, match="mission 12 is 9x20"):
        em.prove(EXAMPLE, mission=em.MISSIONS[12])


def test_values_can_go_to_another_process() -> None:
    best = em.solve(EXAMPLE, top=2, stats=True)
    values = [best, best.board, best.answer, em.count(EXAMPLE)]
    assert pickle.loads(pickle.dumps(values)) == values


@pytest.mark.parametrize(
    ("kind", "builtin"),
    [
        (em.InputError, ValueError),
        (em.ArgumentError, ValueError),
        (em.OutOfMemoryError, MemoryError),
        (em.InternalError, RuntimeError),
    ],
)
def test_an_exception_has_two_bases(kind: type[em.Error], builtin: type[Exception]) -> None:
    error = pickle.loads(pickle.dumps(kind("why")))
    assert (type(error), error.cause, error.result) == (kind, "why", None)
    assert isinstance(error, em.Error) and isinstance(error, builtin)


def test_the_package_is_whole() -> None:
    assert em.__version__ == metadata.version("exactmirrors")
    assert resources.files(em).joinpath("py.typed").is_file()
    assert not Path(em.__file__).is_relative_to(ROOT / "src")


def test_the_manual_shows_the_pytest_file_as_it_is() -> None:
    assert (ROOT / "examples/test_climb.py").read_text() in (ROOT / "docs/library.md").read_text()
