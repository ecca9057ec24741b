"""How `batch` scales with its jobs, and its memory with the boards."""

import statistics
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from harness.process import Process, measure
from harness.results import Batch
from harness.rules import read_board
from harness.runner import FailedRunError, answers_of
from harness.verify import answer_fault

COUNTS = (100, 1000, 10000)
JOBS = (1, 2)
RUNS = 3
KILL_SECONDS = 1800


def run_once(program: Path, boards: Path, jobs: int) -> Process:
    with tempfile.TemporaryDirectory() as out:
        return measure([program, "batch", f"--jobs={jobs}", "--out", out, boards], KILL_SECONDS)


def check(process: Process, count: int) -> None:
    lines = answers_of(process, (0,))
    if sum(line["status"] == "optimal" for line in lines) != count:
        raise FailedRunError("not every board has a proved line")
    for line in lines:
        if fault := answer_fault(line["board"], read_board(Path(line["board"])), line):
            raise FailedRunError(fault)


def summarise(runs: list[Process], count: int, jobs: int) -> Batch:
    try:
        for run in runs:
            check(run, count)
    except FailedRunError as error:
        return Batch(count, jobs, fault=str(error))
    seconds = statistics.median(run.seconds for run in runs)
    return Batch(count, jobs, seconds, max(run.peak_mb for run in runs))


def measure_batches(program: Path) -> Iterator[Batch]:
    for count in COUNTS:
        with tempfile.TemporaryDirectory() as boards:
            generate = ["generate", "--quiet", "--size=9x20", f"--count={count}", "--out", boards]
            subprocess.run([str(program), *generate], stdout=subprocess.DEVNULL, check=True)
            # In turns, so that a slow spell of the machine falls on each number of jobs alike.
            rounds = [
                {jobs: run_once(program, Path(boards), jobs) for jobs in JOBS}
                for _ in range(1 if count == max(COUNTS) else RUNS)
            ]
            for jobs in JOBS:
                yield summarise([runs[jobs] for runs in rounds], count, jobs)
