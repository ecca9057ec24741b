"""Runs exactmirrors beside general solvers, checks every answer, and writes tables and a plot."""

import argparse
import itertools
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from harness import machine, plan, plot, report, results, verify
from harness.batch import measure_batches
from harness.certificates import certify
from harness.commands import measure_commands
from harness.rules import read_board
from harness.runner import TRIGGERS, Runner


def seconds(text: str) -> float:
    if not 0 < float(text) < 1e6:
        raise ValueError(text)
    return float(text)


def moments(text: str) -> list[float]:
    return [seconds(word) for word in text.split(",")]


def solvers(text: str) -> list[str]:
    if unknown := set(text.split(",")) - plan.TITLES.keys():
        raise argparse.ArgumentTypeError(f"{min(unknown)!r} is not in {', '.join(plan.TITLES)}")
    return text.split(",")


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="benchmarks/run", description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    everything = [*plan.PLAN, *plan.EXTRAS]
    add("sets", nargs="*", metavar="SET|BOARD", help=f"default: {' '.join(everything)}")
    add("--also", action="append", default=[], metavar="SET|BOARD", help="add to the default sets")
    add("--solvers", type=solvers, metavar="LIST", help=f"some of {','.join(plan.TITLES)}")
    add("--time-limit", type=seconds, metavar="SECONDS", help="for every set")
    add("--stop-after", type=moments, default="0.5,2", metavar="LIST", help="default: 0.5,2")
    add("--program", type=Path, metavar="FILE", help="measure this build of exactmirrors")
    add("--output", type=Path, default=plan.BUILD / "benchmark", metavar="DIR", help="for results")
    add("--append", action="store_true", help="keep the results in DIR that are not measured again")
    add("--report", action="store_true", help="measure nothing: report the results in DIR")
    add("--docs", action="store_true", help="copy the report into docs/benchmarks.md")
    options = parser.parse_intermixed_args()
    options.sets = (options.sets or everything) + options.also
    return options


def built_program() -> Path:
    subprocess.run([plan.ROOT / "scripts/run", "--version"], stdout=subprocess.DEVNULL, check=True)
    return plan.BUILD / "exactmirrors"


def runner_for(program: Path, name: str, path: Path) -> Runner:
    try:
        return Runner(program, name, path, read_board(path))
    except ValueError as error:
        raise ValueError(f"{path}: not a board in the contest's format: {error}") from error


def measure_stops(program: Path, options: argparse.Namespace) -> Iterator[results.Stop]:
    ours = [solver for solver in options.solvers or plan.STOP_SOLVERS if solver in plan.OURS]
    for name in plan.STOP_BOARDS:
        runner = runner_for(program, name, plan.board_path(name))
        for solver, trigger, after in itertools.product(ours, TRIGGERS, options.stop_after):
            stop = runner.stop(solver, trigger, after)
            late = "finished" if stop.late is None else f"{report.duration(stop.late)} late"
            print(f"{name:24} {solver:8} {trigger} {after:g}: {stop.fault or late}", flush=True)
            yield stop


def measure(options: argparse.Namespace, raw: Path) -> None:
    # Whatever can be refused is, before earlier results are replaced.
    sets = [word for word in options.sets if word not in plan.EXTRAS]
    chosen = [board for word in sets for board in plan.select(word)]
    if len({name for name, _, _ in chosen}) != len({path for _, path, _ in chosen}):
        raise ValueError("two of the boards have the same file name")
    program = options.program.resolve() if options.program else built_program()
    trials = [(runner_for(program, name, path), trial) for name, path, trial in chosen]
    description = machine.describe(program)
    raw.parent.mkdir(parents=True, exist_ok=True)
    if raw.exists() and not options.append:
        raw.replace(raw.with_suffix(".previous.jsonl"))
    results.append(raw, description)
    for runner, trial in trials:
        for solver in options.solvers or trial.solvers:
            run = runner.solve(solver, options.time_limit or trial.limit)
            results.append(raw, run)
            figures = f"{report.outcome(run):>11} {run.peak_mb:7.1f} MB  {run.strength}/{run.bound}"
            print(f"{run.board:24} {solver:8} {run.fault or figures}", flush=True)
    measure_extras(program, options, raw)


def measure_extras(program: Path, options: argparse.Namespace, raw: Path) -> None:
    if plan.STOPS in options.sets:
        for stop in measure_stops(program, options):
            results.append(raw, stop)
    if plan.CERTIFICATES in options.sets:
        for name, path, _ in itertools.chain(*map(plan.select, plan.CERTIFIED_SETS)):
            results.append(raw, certify(runner_for(program, name, path)))
    if plan.COMMANDS in options.sets:
        for timing in measure_commands(program):
            results.append(raw, timing)
    if plan.BATCH in options.sets:
        for batch in measure_batches(program):
            results.append(raw, batch)


def write_report(measured: results.Results, folder: Path, to_docs: bool) -> None:
    svg = folder / "cactus.svg"
    plotted = plot.draw(measured, [svg, svg.with_suffix(".png")])
    text = report.markdown(measured, svg.name if plotted else None)
    (folder / "report.md").write_text(text)
    (folder / "each-board.md").write_text(report.each_board(measured))
    print(f"report: {folder / 'report.md'}")
    if to_docs:
        page = plan.ROOT / "docs/benchmarks.md"
        page.write_text(report.fill_region(page.read_text(), text))
        shutil.copyfile(folder / "each-board.md", plan.ROOT / "benchmarks/each-board.md")
        if plotted:
            shutil.copyfile(svg, page.with_name(svg.name))


def main() -> int:
    options = parse_options()
    raw = options.output / "results.jsonl"
    try:
        if not options.report:
            measure(options, raw)
        measured = results.load(raw)
        faults = verify.faults(measured)
        write_report(measured, options.output, options.docs and not faults)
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
