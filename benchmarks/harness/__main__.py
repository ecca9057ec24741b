"""Measures what the options ask for, and writes the report."""

import argparse
import itertools
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from harness import cells, library, machine, pages, plan, plot, report, results, verify
from harness.batch import measure_batches
from harness.certificates import built_formal_checker, certify
from harness.exports import measure_exports
from harness.options import parse_options
from harness.rules import read_board
from harness.runner import TRIGGERS, Runner
from harness.web import measure_module


def built_program(with_library: bool) -> Path:
    subprocess.run([plan.ROOT / "scripts/run", "--version"], stdout=subprocess.DEVNULL, check=True)
    if with_library:
        build = [
            "cmake",
            "--build",
            str(plan.BUILD),
            "--target",
            "exactmirrors_public_exactmirrors",
        ]
        subprocess.run(build, stdout=subprocess.DEVNULL, check=True)
    return plan.BUILD / "exactmirrors"


def runner_for(program: Path, name: str, path: Path, baseline: Path | None = None) -> Runner:
    plan.write_if_generated(program, name)
    try:
        return Runner(program, name, path, read_board(path), baseline)
    except ValueError as error:
        raise ValueError(f"{path}: not a board in the contest's format: {error}") from error


def measure_stops(program: Path, options: argparse.Namespace) -> Iterator[results.Stop]:
    ours = [solver for solver in options.solvers or plan.STOP_SOLVERS if solver in plan.OURS]
    for name in plan.STOP_BOARDS:
        runner = runner_for(program, name, plan.board_path(name), options.baseline)
        for solver, trigger, after in itertools.product(ours, TRIGGERS, options.stop_after):
            stop = runner.stop(solver, trigger, after)
            late = "finished" if stop.late is None else f"{cells.duration(stop.late)} late"
            print(f"{name:24} {solver:8} {trigger} {after:g}: {stop.fault or late}", flush=True)
            yield stop


def measure_board(
    runner: Runner, trials: tuple[plan.Trial, ...], options: argparse.Namespace
) -> Iterator[results.Solve]:
    limits: dict[str, float] = {}
    for trial in trials:
        for solver in options.solvers or trial.solvers:
            if options.baseline or solver not in plan.BASELINE_SOLVERS:
                limits.setdefault(solver, options.time_limit or trial.limit)
    for solver, limit in limits.items():
        run = runner.solve(solver, limit)
        figures = f"{cells.outcome(run):>11} {run.peak_mb:7.1f} MB  {run.strength}/{run.bound}"
        print(f"{run.board:24} {solver:16} {run.fault or figures}", flush=True)
        yield run


def measure_exported_sets(program: Path, options: argparse.Namespace) -> Iterator[results.Export]:
    for board_set in plan.EXPORTED_SETS:
        for name, path, _ in plan.select(board_set, options.seed):
            runner = runner_for(program, name, path, options.baseline)
            for run in measure_exports(runner, options.time_limit):
                time_taken = cells.duration(run.seconds) if run.seconds else "limit"
                print(f"{name:24} {run.title:24} {run.fault or time_taken}", flush=True)
                yield run


def measure_extra(
    part: str, program: Path, options: argparse.Namespace
) -> Iterator[results.Record]:
    if part == plan.STOPS:
        yield from measure_stops(program, options)
    elif part == plan.CERTIFICATES:
        formal = built_formal_checker()
        for board_set in plan.CERTIFIED_SETS:
            for name, path, _ in plan.select(board_set, options.seed):
                yield certify(runner_for(program, name, path), formal)
    elif part == plan.EXPORTS:
        yield from measure_exported_sets(program, options)
    elif part == plan.LIBRARY:
        yield from library.compare_libraries(program, options.baseline, options.boards)
    elif part == plan.SURVEY:
        yield from library.survey_families(program, options.baseline, options.boards)
    elif part == plan.BATCH:
        yield from measure_batches(program, options.baseline, options.boards)
    elif part == plan.WEB:
        yield from measure_module(program)


def measure(options: argparse.Namespace, raw: Path) -> None:
    # Whatever can be refused is, before earlier results are replaced.
    chosen = {word: plan.schedule(word, options.seed) for word in options.sets}
    boards = {(name, path) for name, path, _ in itertools.chain(*chosen.values())}
    if len({name for name, _ in boards}) != len(boards):
        raise ValueError("two of the boards have the same file name")
    with_library = plan.LIBRARY in chosen or plan.SURVEY in chosen
    program = options.program.resolve() if options.program else built_program(with_library)
    if with_library:
        library.library_of(program)
        library.library_of(options.baseline or program)
    runners = {name: runner_for(program, name, path, options.baseline) for name, path in boards}
    description = machine.describe(program, options.baseline, plan.EXPORTS in chosen)
    raw.parent.mkdir(parents=True, exist_ok=True)
    if raw.exists() and not options.append:
        raw.replace(raw.with_suffix(".previous.jsonl"))
    results.append(raw, description)
    for word, schedule in chosen.items():
        start = time.monotonic()
        solves = (measure_board(runners[name], trials, options) for name, _, trials in schedule)
        for record in itertools.chain(*solves, measure_extra(word, program, options)):
            results.append(raw, record)
        if word in plan.ALL_PARTS:
            part = results.Part(word, round(time.monotonic() - start, 1))
            results.append(raw, part)
            print(f"part {word}: {part.seconds:.0f} s", flush=True)


def write_report(measured: results.Results, folder: Path) -> None:
    svg = folder / "cactus.svg"
    plot_name = svg.name if plot.draw(measured, [svg, svg.with_suffix(".png")]) else None
    (folder / "report.md").write_text(report.markdown(measured, plot_name))
    (folder / "each-board.md").write_text(report.each_board(measured))
    print(f"report: {folder / 'report.md'}")


def main() -> int:
    options = parse_options()
    raw = options.output / "results.jsonl"
    try:
        if not options.report:
            measure(options, raw)
        measured = results.load(raw)
        faults = verify.faults(measured)
        write_report(measured, options.output)
        if options.docs and not faults:
            pages.publish(raw, plan.ROOT)
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        print(f"benchmarks/run: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print(f"benchmarks/run: interrupted; the results so far are in {raw}", file=sys.stderr)
        return 130
    for fault in faults:
        print(f"benchmarks/run: {fault}", file=sys.stderr)
    return 1 if faults else 0


sys.exit(main())
