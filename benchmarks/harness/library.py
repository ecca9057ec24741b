"""Times `em_solve` on generated 9×20 boards, with no process to start for each."""

import statistics
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from harness.plan import FAMILIES, FIRST_FAMILIES, ROOT
from harness.process import measure
from harness.results import Sample, percentile_99
from harness.runner import GRACE_SECONDS, FailedRunError

COMPARED_BOARDS = 1000
SURVEYED_BOARDS = 10000
COMPARED_RUNS = 3
LIMIT_SECONDS = 10


class Solved(NamedTuple):
    name: str
    strength: int
    bound: int
    seconds: float


class Question(NamedTuple):
    backend: str
    boards: int
    families: tuple[str, ...]


class Run(NamedTuple):
    boards: list[Solved]
    peak_mb: float


def library_of(program: Path) -> Path:
    library = program.with_name("libexactmirrors.so")
    if not library.is_file():
        raise ValueError(f"{library}: missing; build the shared library beside the program")
    return library


def build_timer(program: Path, timer: Path) -> Path:
    source, headers = ROOT / "benchmarks/time_library.c", ROOT / "src"
    link: list[str | Path] = [library_of(program), "-Xlinker", f"-rpath={program.parent}"]
    subprocess.run(["cc", "-O2", "-I", headers, source, *link, "-o", timer], check=True)
    return timer


def run_timer(timer: Path, question: Question) -> Run:
    backend, count, families = question
    command: list[str | Path] = [timer, backend, str(LIMIT_SECONDS), str(count), *families]
    process = measure(command, count * LIMIT_SECONDS + GRACE_SECONDS)
    if process.exit_code != 0:
        raise FailedRunError(f"exit code {process.exit_code}: {process.errors or 'no message'}")
    boards = [
        Solved(f"{family}, seed {seed}", int(strength), int(bound), float(seconds))
        for family, seed, strength, bound, seconds in map(str.split, process.output.splitlines())
    ]
    return Run(boards, process.peak_mb)


def by_board(runs: list[Run]) -> Iterator[tuple[Solved, ...]]:
    return zip(*(run.boards for run in runs), strict=True)


def check_agreement(runs: list[Run]) -> None:
    for solves in by_board(runs):
        strength, bound = max(s.strength for s in solves), min(s.bound for s in solves)
        if strength > bound:
            raise FailedRunError(f"{solves[0].name}: strength {strength} is above bound {bound}")


def summarise(runs: list[Run], question: Question, baseline: bool) -> Sample:
    times = {s[0].name: statistics.median(one.seconds for one in s) for s in by_board(runs)}
    slowest = max(times, key=times.__getitem__)
    return Sample(
        len(question.families),
        baseline,
        backend=question.backend,
        boards=len(times),
        proved=sum(all(s.strength == s.bound for s in solves) for solves in by_board(runs)),
        median=statistics.median(times.values()),
        percentile_99=percentile_99(times.values()),
        worst=times[slowest],
        slowest=slowest,
        peak_mb=max(run.peak_mb for run in runs),
    )


def measure_samples(
    program: Path, baseline: Path | None, question: Question, runs: int
) -> list[Sample]:
    """The two libraries take turns, and must not contradict each other."""
    programs = [program, baseline] if baseline else [program]
    with tempfile.TemporaryDirectory() as folder:
        timers = [build_timer(path, Path(folder, str(i))) for i, path in enumerate(programs)]
        try:
            made = [run_timer(timer, question) for _ in range(runs) for timer in timers]
            check_agreement(made)
        except FailedRunError as error:
            families = len(question.families)
            return [Sample(families, False, backend=question.backend, fault=str(error))]
    return [summarise(made[i :: len(timers)], question, i > 0) for i in range(len(timers))]


def compare_libraries(program: Path, baseline: Path | None, count: int | None) -> list[Sample]:
    question = Question("auto", count or COMPARED_BOARDS, FIRST_FAMILIES)
    return measure_samples(program, baseline, question, COMPARED_RUNS)


def survey_families(program: Path, baseline: Path | None, count: int | None) -> Iterator[Sample]:
    for backend in ("auto", "sat"):
        question = Question(backend, count or SURVEYED_BOARDS, FAMILIES)
        yield from measure_samples(program, baseline, question, 1)
