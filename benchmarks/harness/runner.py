"""Runs one solver on one board, and checks each answer that it gives."""

import json
import signal
import statistics
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from harness.plan import OURS
from harness.process import Process, measure
from harness.repeat import repeat
from harness.results import Solve, Stop
from harness.rules import Board
from harness.verify import answer_fault

# Before a run counts as hung. A peer also needs untimed seconds to build its models.
GRACE_SECONDS = 30
PEER_GRACE_SECONDS = 600
TRIGGERS = ("--time-limit", "SIGINT")
# The sweep must take every board that is no more across than the contest's.
CONTEST_HEIGHT = 9
EXIT_REFUSED = 2


class FailedRunError(Exception):
    pass


class TooWideError(Exception):
    pass


def answers_of(process: Process, exit_codes: tuple[int, ...]) -> list[dict[str, Any]]:
    if process.exit_code not in exit_codes or not process.output:
        last_words = process.errors.rpartition("\n")[2] or "no message"
        raise FailedRunError(f"no result, exit code {process.exit_code}: {last_words}")
    try:
        return [json.loads(line) for line in process.output.splitlines()]
    except ValueError as error:
        raise FailedRunError(f"unreadable output: {error}") from error


@dataclass(frozen=True)
class Runner:
    program: Path
    name: str
    path: Path
    board: Board
    baseline: Path | None = None

    def command(self, solver: str, *flags: str) -> list[str | Path]:
        program = self.baseline if OURS[solver].baseline else self.program
        assert program is not None
        return [program, "--json", "--quiet", *OURS[solver].flags.split(), *flags, self.path]

    def check(self, answers: list[dict[str, Any]]) -> None:
        for answer in answers:
            if fault := answer_fault(self.name, self.board, answer):
                raise FailedRunError(fault)

    def run_ours(self, solver: str, limit: float) -> tuple[list[dict[str, Any]], float]:
        command = self.command(solver, "--time-limit", str(limit))
        runs = repeat(lambda: measure(command, limit + GRACE_SECONDS), lambda run: run.seconds)
        across = min(len(self.board.rows), len(self.board.rows[0]))
        if solver == "sweep" and runs[0].exit_code == EXIT_REFUSED and across > CONTEST_HEIGHT:
            raise TooWideError
        answers = [answers_of(run, (0, 1, 3))[0] for run in runs]
        for answer, run in zip(answers, runs, strict=True):
            answer |= {"seconds": run.seconds, "solving": answer["seconds"]}
        return answers, max(run.peak_mb for run in runs)

    def run_peer(self, solver: str, limit: float) -> tuple[list[dict[str, Any]], float]:
        arguments: list[str | Path] = [solver, self.path, str(limit), self.program]
        process = measure(
            [sys.executable, "-P", "-m", "peers", *arguments], limit + PEER_GRACE_SECONDS
        )
        return answers_of(process, (0,)), process.peak_mb

    def solve(self, solver: str, limit: float) -> Solve:
        try:
            answers, peak_mb = (self.run_ours if solver in OURS else self.run_peer)(solver, limit)
            self.check(answers)
        except TooWideError:
            return Solve(self.name, solver, limit, seconds=limit, too_wide=True)
        except FailedRunError as error:
            return Solve(self.name, solver, limit, seconds=limit, fault=str(error))
        answers.sort(key=lambda answer: answer["seconds"])
        middle = answers[len(answers) // 2]
        seconds = round(statistics.median(answer["seconds"] for answer in answers), 6)
        figures = middle["strength"], middle["bound"], seconds, round(peak_mb, 1), len(answers)
        solving = statistics.median(answer.get("solving", seconds) for answer in answers)
        return Solve(
            self.name, solver, limit, *figures, solving=solving, settled_by=middle.get("settled_by")
        )

    def stop(self, solver: str, trigger: str, after: float) -> Stop:
        if trigger == "SIGINT":
            process = measure(self.command(solver), after + GRACE_SECONDS, interrupt_after=after)
        else:
            process = measure(self.command(solver, trigger, str(after)), after + GRACE_SECONDS)
        late = round(process.seconds - after, 6) if process.seconds >= after else None
        try:
            self.check(answers_of(process, (0, 1, 3, -signal.SIGINT)))
        except FailedRunError as error:
            return Stop(self.name, solver, trigger, after, late, str(error))
        return Stop(self.name, solver, trigger, after, late)
