"""How long outside solvers, with their default settings, take on the exports."""

import itertools
import json
import statistics
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from harness.plan import BASELINE_EXPORT_LIMIT, ENCODINGS, EXPORT_LIMIT, QUESTIONS, Question
from harness.process import Process, measure
from harness.repeat import repeat
from harness.results import Export
from harness.runner import FailedRunError, Runner
from harness.verify import optima


def export_options(question: Question, encoding: str, optimum: int) -> list[str]:
    """Those that `export` and `decode` share."""
    target = [] if question.excess is None else [f"--target={optimum + question.excess}"]
    return ["--quiet", f"--format={question.format}", f"--encoding={encoding}", *target]


def call(command: list[str | Path], text: str = "") -> str:
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    if not done.stdout:
        raise FailedRunError(f"{command[1]} gave exit code {done.returncode}: {done.stderr}")
    return done.stdout


def check_verdict(runner: Runner, question: Question, decoded: str, run: Process) -> None:
    answer, optimum = json.loads(decoded), optima()[runner.name][0]
    expected = ("unsatisfiable", 0) if question.excess else ("valid", optimum)
    if (answer["status"], answer["strength"]) != expected:
        raise FailedRunError(
            f"the output is {answer['status']} with strength {answer['strength']},"
            f" after exit code {run.exit_code}; the optimum is {optimum}"
        )
    runner.check([answer | {"bound": None}])


def solve_export(runner: Runner, export: Export, folder: Path) -> Export:
    program = runner.baseline if export.baseline else runner.program
    assert program is not None
    question = QUESTIONS[export.question]
    options = export_options(question, export.encoding, optima()[runner.name][0])
    # RC2 tells the format from the file's name.
    file = folder / f"export.{question.format}"
    size = file.write_text(call([program, "export", *options, runner.path]))
    runs = repeat(lambda: measure([*question.solver, file], export.limit), lambda run: run.seconds)
    if any(run.seconds >= export.limit for run in runs):
        return replace(export, size=size)
    for run in runs:
        decoded = call([program, "decode", "--json", *options, runner.path, "-"], run.output)
        check_verdict(runner, question, decoded, run)
    seconds = round(statistics.median(run.seconds for run in runs), 6)
    return replace(export, size=size, seconds=seconds)


def measure_exports(runner: Runner, time_limit: float | None) -> Iterator[Export]:
    board_set = runner.name.partition("/")[0]
    questions = [name for name, question in QUESTIONS.items() if board_set in question.sets]
    programs = (False, True) if runner.baseline else (False,)
    for question, encoding, baseline in itertools.product(questions, ENCODINGS, programs):
        limit = time_limit or (BASELINE_EXPORT_LIMIT if baseline else EXPORT_LIMIT)
        export = Export(runner.name, question, encoding, baseline, limit)
        with tempfile.TemporaryDirectory() as folder:
            try:
                export = solve_export(runner, export, Path(folder))
            except FailedRunError as error:
                export = replace(export, fault=str(error))
        yield export
