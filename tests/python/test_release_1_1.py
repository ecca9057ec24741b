"""A user's calls of release 1.1: every public name, signature, keyword, field and exception.

Each test passed on that release. Adapt one only to a break that CHANGELOG.md names.
"""

import dataclasses
import inspect
import pickle
from collections.abc import Callable
from operator import attrgetter
from pathlib import Path
from typing import Any

import pytest

import exactmirrors as em

FILES = Path(__file__).parents[1] / "stored/release-1.1/files"
EXAMPLE = FILES / "boards/example.txt"  # the statement's example, whose optimum is 30
ACROSS = "0 7\n/...\n.@..\n.|..\n..\\.\n"  # a beam of strength 6 on it
# Three free cells in a row. The only beams are sent back from the centre of one of the cells, and
# so have the strengths 1, 3 and 5.
ROW = "1 3\n???\n1\n0 1\n"
BEST, WEAK, INTO_THE_WALL = "0 1\n..|\n", "0 1\n.|.\n", "0 1\n...\n"
HOLES = "1 3\n???\n3\n0 1\n3 0\n6 1\n"  # the same with two more holes
NO_BEAM = "1 1\n@\n1\n0 1\n"

NAMES = """FAMILIES MISSIONS Answer ArgumentError Beam Board Claim Count Error InputError
    InternalError Mission Options OutOfMemoryError Ranked Result Stats Step Verdict assert_optimal
    check count generate prove score solve trace verify"""

OPTIONS = """backend encoding time_limit threads seed presolve start gap certificate verify stats
    entry exit max_mirrors fewest_mirrors top progress cancel"""

# The signatures without their annotations. A method's first parameter is `self`.
SIGNATURES = {
    "Answer": "(board, text, *, lenient=False)",
    "Answer.from_rows": "(board, rows, entry)",
    "Answer.picture": "(self, *, against=None, ascii=False)",
    "Answer.read": "(board, path, *, lenient=False)",
    "Answer.svg": "(self, *, against=None)",
    "Beam": "(points, ending, strength)",
    "Board": "(text)",
    "Board.from_rows": "(rows, holes)",
    "Board.picture": "(self, *, ascii=False)",
    "Board.read": "(path)",
    "Board.svg": "(self)",
    "Claim": "(kind, number, strength, bound)",
    "Error": "(cause, line=None, column=None, excerpt='')",
    "Mission": "(points, alpha, beta, size=None)",
    "Ranked": "(strength, answer)",
    "Result.picture": "(self, *, ascii=False)",
    "Result.svg": "(self)",
    "Step": "(seconds, strength, bound, by)",
    "Verdict": "(valid, strength, reason=None, at=None)",
    "assert_optimal": "(board, answer, *, max_gap=0, time_limit=None, threads=1)",
    "check": "(board, answer)",
    "count": "(board, at_least=None, **options)",
    "generate": "(family='mixed', height=9, width=20, seed=0, *, shares=None, holes=None, "
    "allow_no_beam=False)",
    "prove": "(board, target, **options)",
    "score": "(strength, *, mission)",
    "solve": "(board, **options)",
    "trace": "(board, answer)",
    "verify": "(board, certificate)",
}

# The fields of the records that only the package makes.
FIELDS = {
    "Count": "strength beams by_strength result",
    "Result": """board status strength bound answer mirrors seconds settled_by stopped_by verified
        certificate answers stats""",
    "Stats": "counters seconds trace",
}


def test_the_names() -> None:
    assert set(NAMES.split()) <= set(em.__all__) <= set(dir(em))
    assert set(OPTIONS.split()) <= em.Options.__optional_keys__
    assert em.__version__.startswith("1.")
    assert em.testing.assert_optimal is em.assert_optimal


@pytest.mark.parametrize("name", SIGNATURES)
def test_a_signature_has_gained_only_optional_parameters(name: str) -> None:
    released = SIGNATURES[name].strip("()").split(", ")
    names = [text.lstrip("*").partition("=")[0] for text in released if text != "*"]
    now = inspect.signature(attrgetter(name)(em)).parameters
    kept = [now[each].replace(annotation=inspect.Parameter.empty) for each in now if each in names]
    assert str(inspect.Signature(kept)) == SIGNATURES[name]
    positional = [each.name for each in kept if each.kind is each.POSITIONAL_OR_KEYWORD]
    assert list(now)[: len(positional)] == positional
    assert all(now[each].default is not inspect.Parameter.empty for each in now.keys() - names)


@pytest.mark.parametrize("name", FIELDS)
def test_a_record_keeps_its_fields(name: str) -> None:
    fields = {field.name for field in dataclasses.fields(getattr(em, name))}
    assert set(FIELDS[name].split()) <= fields


def test_a_board(tmp_path: Path) -> None:
    board, path = em.Board(ROW), tmp_path / "row.txt"
    path.write_text(ROW)
    assert (board.height, board.width, board.rows, board.holes) == (1, 3, ("???",), ((0, 1),))
    assert (str(board), board.fingerprint, board.notes) == (ROW, "695421cf26babe6e", ())
    assert len(em.Board("1, 3\n???\n1\n0 1\n").notes) == 1
    read = [em.Board(ROW.encode()), em.Board.read(path), em.Board.read(str(path))]
    assert {*read, em.Board.from_rows(["???"], [(0, 1)])} == {board}
    assert board != em.Board(HOLES)
    assert [em.solve(each).strength for each in (board, ROW, ROW.encode(), path)] == [5] * 4


def test_an_answer(tmp_path: Path) -> None:
    answer, path = em.Answer(ROW, WEAK), tmp_path / "weak.txt"
    path.write_text(WEAK)
    assert (answer.board, answer.entry, answer.rows) == (em.Board(ROW), (0, 1), (".|.",))
    assert (str(answer), answer.notes) == (WEAK, ())
    loose = em.Answer(ROW, "0, 1\n.|.\n", lenient=True)
    assert len(loose.notes) == 1
    assert {loose, em.Answer.read(ROW, path), em.Answer.from_rows(ROW, [".|."], (0, 1))} == {answer}
    assert [em.check(ROW, each).strength for each in (answer, WEAK, WEAK.encode(), path)] == [3] * 4


def test_pictures() -> None:
    board, answer, result = em.Board(ROW), em.Answer(ROW, WEAK), em.solve(ROW)
    for drawn in (board, answer, result):
        assert drawn.picture(ascii=True).isascii()
        assert not drawn.picture().isascii()
        assert "<svg" in drawn.svg()
        assert drawn._repr_svg_() == drawn.svg()
    assert answer.picture(against=BEST) != answer.picture()
    assert answer.svg(against=result.answer) != answer.svg()


def test_generated_boards() -> None:
    fingerprints = {
        "mixed": "e153f85511f2ffac",
        "open": "085668f8d0c72a2b",
        "dense": "03704e85b608ce5b",
        "sparse": "9f2391298e44dc64",
        "walls": "5a5834ac25518b03",
        "cross": "034a98cdb581e447",
        "wild": "4485d282370864b0",
        "rooms": "7ddb3e2958b3324b",
        "pillars": "c4fd182ec58d14e5",
        "checker": "c812f41352c169e9",
        "knight": "0ecbb39a2d2d23ea",
        "tiling": "4321b1d9ee2144bc",
        "maze": "4618fd37c0944373",
    }
    assert em.FAMILIES[: len(fingerprints)] == tuple(fingerprints)
    assert {name: em.generate(name, 9, 20, 4).fingerprint for name in fingerprints} == fingerprints
    assert em.generate() == em.generate(family="mixed", height=9, width=20, seed=0)
    board = em.generate("wild", 2, 4, 5, shares=[5, 4, 3, 2, 1], holes=2, allow_no_beam=True)
    assert str(board) == "2 4\n@\\\\.\n@?@?\n2\n7 0\n8 1\n"


def test_check_and_trace() -> None:
    valid, invalid = em.check(ROW, WEAK), em.check(ROW, INTO_THE_WALL)
    assert (bool(valid), valid) == (True, em.Verdict(valid=True, strength=3, reason=None, at=None))
    assert (bool(invalid), invalid.valid, invalid.strength, invalid.at) == (False, False, 0, (6, 1))
    assert invalid.reason
    assert em.trace(ROW, WEAK) == em.Beam(((0, 1), (1, 1), (2, 1), (3, 1)), "returned", 3)
    endings = [em.trace(HOLES, f"0 1\n{row}\n").ending for row in ("...", "\\..", "@..", "-..")]
    assert endings == ["out", "wall", "block", "edge_on"]


def test_scores() -> None:
    assert list(em.MISSIONS) == list(range(1, 13))
    assert em.MISSIONS[12] == em.Mission(points=11, alpha=320, beta=396, size=(9, 20))
    assert em.score(26, mission=2) == 5.3
    assert em.score(3, mission=em.Mission(2.5, 3, 5)) == 1.5


@pytest.mark.parametrize(
    ("board", "certificate", "claim"),
    [
        ("rooms.txt", "batch/boards/rooms.txt.cert", ("optimum", 33, 33, 33)),
        ("dark.txt", "batch/boards/dark.txt.cert", ("no_beam", 0, 0, 0)),
        ("example.txt", "batch/boards/example.txt.cert", ("bound", 42, 30, 42)),
        ("wild.txt", "wild-reachable.cert", ("reachable", 21, 21, None)),
        ("wild.txt", "wild-unreachable.cert", ("unreachable", 22, 0, 21)),
    ],
)
def test_a_stored_certificate(board: str, certificate: str, claim: tuple[Any, ...]) -> None:
    found = em.verify(FILES / "boards" / board, (FILES / certificate).read_bytes())
    assert (found.kind, found.number, found.strength, found.bound) == claim


def test_a_result() -> None:
    best = em.solve(ROW)
    assert (best.board, best.status, best.strength, best.bound) == (em.Board(ROW), "optimal", 5, 5)
    assert (str(best.answer), best.mirrors, best.stopped_by) == (BEST, 1, None)
    assert (best.verified, best.certificate, best.answers, best.stats) == (False, None, [], None)
    assert isinstance(best.seconds, float)
    assert isinstance(best.settled_by, str)
    none = em.solve(NO_BEAM)
    assert (none.status, none.strength, none.bound, none.answer) == ("infeasible", 0, 0, None)
    assert [em.prove(ROW, target).status for target in (5, 6)] == ["reachable", "unreachable"]


def test_none_is_the_default_of_every_option() -> None:
    options: Any = dict.fromkeys(OPTIONS.split())
    assert em.solve(ROW, **options).strength == 5


@pytest.mark.parametrize(
    ("backend", "encoding", "counter"),
    [("sat", "flow", "sat_calls"), ("ilp", "trail", "lp_solves"), ("sweep", "trail", "states")],
)
def test_statistics(backend: Any, encoding: Any, counter: str) -> None:
    best = em.solve(EXAMPLE, backend=backend, encoding=encoding, presolve=False, stats=True)
    assert (best.strength, best.settled_by) == (30, backend)
    assert isinstance(best.stats, em.Stats)
    counters = "variables constraints sat_calls cores lp_solves nodes cuts states"
    phases = "presolve polish sweep sat ilp certificate verify"
    assert set(counters.split()) <= best.stats.counters.keys()
    assert set(phases.split()) <= best.stats.seconds.keys()
    assert best.stats.counters[counter] > 0
    seconds, strength, bound, by = best.stats.trace[-1]
    assert best.stats.trace[-1] == em.Step(seconds=seconds, strength=strength, bound=bound, by=by)
    assert (strength, bound, by) == (30, 30, backend)


def test_a_certificate_is_made_and_checked() -> None:
    best = em.solve(ROW, backend="auto", threads=2, seed=2**64 - 1, certificate=True, verify=True)
    assert best.verified
    assert isinstance(best.certificate, str)
    assert em.verify(ROW, best.certificate) == em.Claim("optimum", 5, 5, 5)


def test_each_way_to_stop() -> None:
    late = em.solve(EXAMPLE, start=ACROSS, time_limit=0)
    assert (late.status, late.stopped_by, late.settled_by) == ("feasible", "time", None)
    assert em.solve(EXAMPLE, start=ACROSS, gap=1).stopped_by == "gap"
    assert em.prove(EXAMPLE, 30, time_limit=0).status == "unknown"
    assert em.solve(em.generate("pillars", 100, 100), cancel=lambda: True).stopped_by == "signal"


def test_progress() -> None:
    seen: list[em.Result] = []
    em.solve(ROW, progress=seen.append)
    assert (seen[-1].strength, str(seen[-1].answer)) == (5, BEST)


def test_restrictions_and_rankings() -> None:
    assert em.solve(HOLES, exit="hole").strength == 6
    assert em.solve(HOLES, exit="mirror").strength == 5
    assert em.solve(HOLES, entry=(0, 1), exit=(3, 0)).strength == 4
    assert em.prove(HOLES, 1, exit="mirror", max_mirrors=0).status == "unreachable"
    assert em.solve(EXAMPLE, fewest_mirrors=True).mirrors == 3
    top = em.solve(ROW, top=2).answers
    assert top == [(5, em.Answer(ROW, BEST)), em.Ranked(strength=3, answer=em.Answer(ROW, WEAK))]


def test_counts() -> None:
    counted = em.count(ROW, at_least=2)
    assert (counted.status, counted.strength, counted.result.strength) == ("optimal", 5, 5)
    assert (counted.beams, counted.unique, counted.by_strength) == (1, True, {5: 1, 3: 1})
    assert (em.count(EXAMPLE).beams, em.count(EXAMPLE).unique) == (2, False)
    assert em.count(NO_BEAM).beams == 0
    stopped = em.count(EXAMPLE, time_limit=0)
    assert (stopped.beams, stopped.unique) == (None, None)


def test_assert_optimal() -> None:
    assert em.assert_optimal(ROW, BEST, time_limit=60, threads=2).strength == 5
    assert em.assert_optimal(ROW, WEAK, max_gap=0.4).strength == 5
    assert em.assert_optimal(NO_BEAM, None).status == "infeasible"
    for answer in (WEAK, INTO_THE_WALL, "nonsense", None):
        with pytest.raises(AssertionError):
            em.assert_optimal(ROW, answer, max_gap=0.39)


def test_values_can_be_pickled() -> None:
    values = [em.Board(ROW), em.Answer(ROW, WEAK), em.solve(ROW, top=2, stats=True), em.count(ROW)]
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
def test_an_exception_keeps_its_bases(kind: type[em.Error], builtin: type[Exception]) -> None:
    error = pickle.loads(pickle.dumps(kind("why")))
    assert (type(error), error.cause, error.result) == (kind, "why", None)
    assert issubclass(kind, em.Error)
    assert issubclass(kind, builtin)


def test_an_error_has_its_place(tmp_path: Path) -> None:
    path = tmp_path / "bad.txt"
    path.write_text("2 2\n??\n?x\n1\n0 1\n")
    with pytest.raises(em.InputError) as caught:
        em.Board.read(path)
    error = caught.value
    assert (error.path, error.line, error.column, error.excerpt) == (str(path), 3, 2, "?x")
    assert error.cause in str(error)


WRONG_CALLS: dict[str, tuple[type[Exception], Callable[[], object]]] = {
    "a loose answer": (em.InputError, lambda: em.check(ROW, "0, 1\n.|.\n")),
    "no certificate": (em.InputError, lambda: em.verify(ROW, "nonsense")),
    "no such family": (em.ArgumentError, lambda: em.generate("none")),
    "no such mission": (em.ArgumentError, lambda: em.score(1, mission=13)),
    "no such hole": (em.ArgumentError, lambda: em.solve(ROW, entry=(1, 1))),
    "an invalid start": (em.ArgumentError, lambda: em.solve(ROW, start=INTO_THE_WALL)),
    "no threads": (em.ArgumentError, lambda: em.solve(ROW, threads=0)),
    "a gap with a target": (em.ArgumentError, lambda: em.prove(ROW, 3, gap=0.5)),
    "no such keyword": (TypeError, lambda: em.solve(ROW, nonsense=1)),  # type: ignore[call-arg]
    "a wrong type": (TypeError, lambda: em.solve(ROW, threads=1.5)),  # type: ignore[arg-type]
    "no such file": (FileNotFoundError, lambda: em.Board.read(FILES / "absent")),
}


@pytest.mark.parametrize("name", WRONG_CALLS)
def test_a_wrong_call_raises_the_same_class(name: str) -> None:
    kind, call = WRONG_CALLS[name]
    with pytest.raises(kind):
        call()
