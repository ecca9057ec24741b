"""Turns raw results into Markdown. A new kind of measurement adds a function to SECTIONS."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from statistics import geometric_mean, median

from harness.cells import (
    board_title,
    duration,
    duration_or_limit,
    limits,
    outcome,
    plain,
    short_title,
    spread,
    summary_row,
    table,
    title,
)
from harness.headline import reach_section, settled_section, speedup_details, speedup_section
from harness.plan import (
    ALL_PARTS,
    BASELINES,
    ENCODINGS,
    OWN_PAGES,
    PLAN,
    QUESTIONS,
    REACH_SETS,
    TITLES,
)
from harness.results import Export, Results, Sample, Solve
from harness.verify import faults

BEGIN, END = "<!-- results: begin -->", "<!-- results: end -->"
SPREAD = ("Median", "99th percentile", "Worst")
ORIGIN = "Written by `benchmarks/run`. The manual's benchmarks page has the method."


def machine_section(results: Results) -> list[str]:
    versions: dict[str, list[str]] = {}
    for m in results.machines:
        where = f"Measured on {m.date}: {m.processor}, cores: {m.cores}, memory: {m.memory_gb} GB."
        versions.setdefault(where, []).extend(m.versions)
    return [
        f"{plain(where)}\n{plain(', '.join(dict.fromkeys(names)))}."
        for where, names in versions.items()
    ]


def fault_section(results: Results) -> list[str]:
    found = faults(results)
    return ["### Faults", "\n".join(f"- {plain(fault)}" for fault in found)] if found else []


def ratio_rows(results: Results) -> Iterator[list[str]]:
    """A row for each set on which a solver and the baseline's counterpart both ran."""
    for name in dict.fromkeys(run.board_set for run in results.solves.values()):
        for solver, rival in BASELINES.items():
            pairs = [
                (run, other)
                for run in results.solves.values()
                if (run.board_set, run.solver) == (name, solver)
                and (other := results.solves.get((run.board, rival)))
                and not (run.fault or other.fault)
            ]
            if ratio := {run.board: other.seconds / run.seconds for run, other in pairs}:
                worst = min(ratio, key=ratio.__getitem__)
                yield [
                    title(solver),
                    plain(name),
                    f"{sum(run.proved for run, _ in pairs)}/{len(pairs)}",
                    f"{sum(other.proved for _, other in pairs)}/{len(pairs)}",
                    f"{geometric_mean(ratio.values()):.2f}×",
                    f"{ratio[worst]:.2f}× ({board_title(worst.rpartition('/')[2])})",
                ]


def baseline_section(results: Results) -> list[str]:
    rows = list(ratio_rows(results))
    heads = ["Solver", "Set", "Proved", "Proved by the baseline", "Geometric mean", "Minimum"]
    return ["### Speed-up over the baseline", table(heads, rows)] if rows else []


def board_sets(results: Results) -> Iterator[tuple[str, list[Solve], list[str]]]:
    """The heading, runs and solvers of each set that was measured."""
    for name in dict.fromkeys([*PLAN, *(run.board_set for run in results.solves.values())]):
        if runs := [run for run in results.solves.values() if run.board_set == name]:
            solvers = [solver for solver in TITLES if any(run.solver == solver for run in runs)]
            yield f"### {plain(name)}", runs, solvers


def set_sections(results: Results) -> list[str]:
    heads = ["Solver", "Limit", "Proved", *SPREAD, "Worst gap", "Peak memory"]
    blocks = []
    for heading, runs, solvers in board_sets(results):
        if runs[0].board_set in REACH_SETS:
            continue
        rows = [summary_row([run for run in runs if run.solver == solver]) for solver in solvers]
        blocks += [heading, table(heads, rows)]
    return blocks


def set_details(results: Results) -> list[str]:
    blocks = []
    for heading, runs, solvers in board_sets(results):
        rows = [
            [board_title(board.rpartition("/")[2])]
            + [outcome(results.solves.get((board, solver))) for solver in solvers]
            for board in sorted({run.board for run in runs})
        ]
        blocks += [heading, table(["Board", *map(short_title, solvers)], rows)]
    return blocks


def stop_section(results: Results) -> list[str]:
    stops = results.stops.values()
    if not stops:
        return []
    columns = list(dict.fromkeys((stop.solver, stop.trigger) for stop in stops))

    def latest(board: str, column: tuple[str, str]) -> str:
        runs = [s for s in stops if (s.board, s.solver, s.trigger) == (board, *column)]
        if any(run.fault for run in runs):
            return "fault"
        delays = [run.late for run in runs if run.late is not None]
        return duration(max(delays)) if delays else "finished" if runs else ""

    moments = ", ".join(f"{after:g} s" for after in sorted({stop.after for stop in stops}))
    rows = [
        [board_title(board), *(latest(board, column) for column in columns)]
        for board in dict.fromkeys(stop.board for stop in stops)
    ]
    return [
        "### Stopping",
        f"The longest delay until the process had ended, over stops after {moments}.",
        table(["Board", *(f"{solver}, `{trigger}`" for solver, trigger in columns)], rows),
    ]


def certificate_section(results: Results) -> list[str]:
    rows = []
    for name in PLAN:
        made = [c for c in results.certificates.values() if c.board.startswith(f"{name}/")]
        if good := [c for c in made if not c.fault]:
            sizes, times = [c.size / 1000 for c in good], [c.verifying for c in good]
            rows.append(
                [
                    name,
                    f"{len(good)}/{len(made)}",
                    " / ".join(spread([c.certifying / c.plain for c in good], "{:.2f}×".format)),
                    " / ".join(spread(sizes, "{:.1f} kB".format)),
                    " / ".join(spread(times, duration)),
                    " / ".join(spread([c.formal for c in good], duration)),
                ]
            )
    heads = ["Set", "Verified", "Time against a plain solve", "Size", "C checker", "Lean checker"]
    remark = "Median / 99th percentile / worst, for the default backend."
    return ["### Certificates", remark, table(heads, rows)] if rows else []


def release(baseline: bool) -> str:
    return "baseline" if baseline else "exactmirrors"


def export_row(board_set: str, runs: list[Export]) -> list[str]:
    times = [run.seconds or float("inf") for run in runs]
    return [
        board_set,
        f"`{runs[0].encoding}`",
        release(runs[0].baseline),
        limits(runs),
        f"{sum(run.seconds is not None for run in runs)}/{len(runs)}",
        duration_or_limit(median(times)),
        duration_or_limit(max(times)),
        f"{median(run.size for run in runs) / 1000:,.0f} kB",
    ]


def export_rows(results: Results, question: str) -> Iterator[list[str]]:
    for row in itertools.product(QUESTIONS[question].sets, ENCODINGS, (False, True)):
        if runs := [
            run
            for run in results.exports.values()
            if run.question == question
            and (run.board.partition("/")[0], run.encoding, run.baseline) == row
        ]:
            yield export_row(row[0], runs)


def export_sections(results: Results) -> list[str]:
    heads = ["Set", "Encoding", "Exported by", "Limit", "Solved", "Median", "Worst", "Median size"]
    blocks = []
    for name, question in QUESTIONS.items():
        if rows := list(export_rows(results, name)):
            blocks += [f"### {question.title}", table(heads, rows)]
    return blocks


def sample_speedups(new: Sample, old: Sample) -> str:
    return f"{old.median / new.median:.2f}× / {old.percentile_99 / new.percentile_99:.2f}×"


def sample_section(results: Results) -> list[str]:
    good = {key: sample for key, sample in results.samples.items() if not sample.fault}
    rows = []
    for (families, backend, baseline), sample in sorted(good.items()):
        old = None if baseline else good.get((families, backend, True))
        rows.append(
            [
                release(baseline),
                f"`{backend}`",
                str(families),
                f"{sample.proved:,}/{sample.boards:,}",
                duration(sample.median),
                duration(sample.percentile_99),
                f"{duration(sample.worst)} ({plain(sample.slowest)})",
                f"{sample.peak_mb:.0f} MB",
                sample_speedups(sample, old) if old and old.boards == sample.boards else "",
            ]
        )
    heads = ["Library", "Backend", "Families", "Proved", *SPREAD, "Peak memory", "Speed-up"]
    remark = (
        "`em_solve` on generated 9×20 boards, in one process."
        " The speed-ups are those of the median and the 99th percentile."
    )
    return ["### Through the library", remark, table(heads, rows)] if rows else []


def batch_section(results: Results) -> list[str]:
    good = {key: run for key, run in results.batches.items() if not run.fault}
    rows = []
    for (boards, stored, baseline, jobs), run in sorted(good.items()):
        old = None if baseline else good.get((boards, stored, True, jobs))
        rows.append(
            [
                f"{release(baseline)} `batch{' --out' if stored else ''}`",
                f"{boards:,}",
                str(jobs),
                duration(run.seconds),
                f"{old.seconds / run.seconds:.2f}×" if old else "",
                f"{run.peak_mb:.1f} MB",
            ]
        )
    heads = ["Command", "Boards", "Jobs", "Time", "Speed-up over the baseline", "Peak memory"]
    remark = "Generated 9×20 boards of ten families. The peak is that of the largest process."
    return ["### Many boards", remark, table(heads, rows)] if rows else []


def module_section(results: Results) -> list[str]:
    rows = [
        [f"`{m.backend}`", duration(m.native), duration(m.module), f"{m.module / m.native:.1f}×"]
        for m in results.modules.values()
    ]
    nodes = plain(", ".join({m.node for m in results.modules.values()}))
    heads = ["Backend", "The program", "The module", "Ratio"]
    remark = f"Geometric means over `standins`, `contest` and `hard`, in Node {nodes}."
    return ["### WebAssembly", remark, table(heads, rows)] if rows else []


def part_section(results: Results) -> list[str]:
    parts = [results.parts[name] for name in ALL_PARTS if name in results.parts]
    rows = [[f"`{part.name}`", f"{part.seconds:.0f} s"] for part in parts]
    return ["### Time to run each part", table(["Part", "Time"], rows)] if rows else []


HEADLINE_SECTIONS = (speedup_section, settled_section, reach_section)
SECTIONS = (
    machine_section,
    fault_section,
    *HEADLINE_SECTIONS,
    baseline_section,
    set_sections,
    stop_section,
    certificate_section,
    export_sections,
    sample_section,
    batch_section,
    module_section,
    part_section,
)


def blocks_of(results: Results, sections: Iterable[Callable[[Results], list[str]]]) -> list[str]:
    return [block for section in sections for block in section(results)]


def joined(*blocks: str) -> str:
    return "\n\n".join(blocks) + "\n"


def plot_blocks(plot_name: str | None) -> list[str]:
    return [f"![Boards proved against time]({plot_name})"] if plot_name else []


def markdown(results: Results, plot_name: str | None) -> str:
    return joined(*plot_blocks(plot_name), *blocks_of(results, SECTIONS))


def headline(results: Results, plot_name: str | None) -> str:
    """The part of the report that stands in the manual."""
    sections = (machine_section, *HEADLINE_SECTIONS)
    return joined(*plot_blocks(plot_name), *blocks_of(results, sections))


def full_tables(results: Results) -> str:
    """The rest of the report, so that each figure is published once."""
    sections = [section for section in SECTIONS if section not in HEADLINE_SECTIONS]
    return joined("# Results", ORIGIN, *blocks_of(results, sections))


def each_board(results: Results) -> str:
    sections = (machine_section, speedup_details, set_details)
    return joined("# Each board", ORIGIN, *blocks_of(results, sections))


def own_page(results: Results, part: str) -> str:
    blocks = blocks_of(results, SECTIONS)
    if details := set_details(results):
        blocks += ["## Each board", *details]
    return joined(f"# {OWN_PAGES[part]}", ORIGIN, *blocks)


def fill_region(page: str, text: str) -> str:
    head, begin, rest = page.partition(BEGIN)
    _, end, tail = rest.partition(END)
    if not end:
        raise ValueError(f"the page has no region from {BEGIN} to {END}")
    return f"{head}{begin}\n\n{text}\n{end}{tail}"
