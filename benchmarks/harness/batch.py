"""How `batch` compares with the baseline, and how it scales with jobs and boards."""

import statistics
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from harness.plan import FIRST_FAMILIES
from harness.process import Process, measure
from harness.results import Batch
from harness.rules import read_board
from harness.runner import FailedRunError, answers_of
from harness.verify import answer_fault

BOARDS = 1000
MANY_TIMES = 10  # as many boards, to show how memory grows
RUNS = 3
KILL_SECONDS = 1800


class Way(NamedTuple):
    jobs: int
    stored: bool  # with `--out`
    baseline: bool = False


def run_once(program: Path, boards: Path, way: Way) -> Process:
    with tempfile.TemporaryDirectory() as out:
        flags = [f"--jobs={way.jobs}", *(["--out", out] if way.stored else [])]
        return measure([program, "batch", *flags, boards], KILL_SECONDS)


def check(process: Process, count: int) -> None:
    lines = answers_of(process, (0,))
    if sum(line["status"] == "optimal" for line in lines) != count:
        raise FailedRunError("not every board has a proved line")
    for line in lines:
        if fault := answer_fault(line["board"], read_board(Path(line["board"])), line):
            raise FailedRunError(fault)


def summarise(runs: list[Process], count: int, way: Way) -> Batch:
    try:
        for run in runs:
            check(run, count)
    except FailedRunError as error:
        return Batch(count, way.jobs, fault=str(error), stored=way.stored, baseline=way.baseline)
    seconds = statistics.median(run.seconds for run in runs)
    peak_mb = max(run.peak_mb for run in runs)
    return Batch(count, way.jobs, seconds, peak_mb, stored=way.stored, baseline=way.baseline)


def measure_ways(programs: dict[Way, Path], each_family: int, runs: int) -> Iterator[Batch]:
    with tempfile.TemporaryDirectory() as boards:
        generate = [str(next(iter(programs.values()))), "generate", "--quiet", "--out", boards]
        for family in FIRST_FAMILIES:
            subprocess.run([*generate, f"--family={family}", f"--count={each_family}"], check=True)
        # In turns, so that a slow spell of the machine falls on each way alike.
        rounds = [
            {way: run_once(program, Path(boards), way) for way, program in programs.items()}
            for _ in range(runs)
        ]
        for way in programs:
            yield summarise([made[way] for made in rounds], each_family * len(FIRST_FAMILIES), way)


def measure_batches(program: Path, baseline: Path | None, count: int | None) -> Iterator[Batch]:
    each_family = max(1, (count or BOARDS) // len(FIRST_FAMILIES))
    for stored in (False, True):
        programs = {Way(jobs, stored): program for jobs in (1, 2)}
        if baseline:
            programs[Way(1, stored, baseline=True)] = baseline
        yield from measure_ways(programs, each_family, 1 if stored else RUNS)
    yield from measure_ways({Way(2, stored=False): program}, MANY_TIMES * each_family, 1)
