"""The headline figures: the speed-up over the peers, and the reach on large boards."""

import itertools
from collections import Counter
from statistics import geometric_mean, median

from harness.cells import board_title, duration, outcome, short_title, summary_row, table, title
from harness.plan import BASELINES, HEADLINE_SETS, HEADLINE_SOLVERS, PEERS, REACH, REACH_SETS
from harness.results import Results, Solve

SPEEDUP = f"### Speed-up over the fastest peer on {' and '.join(HEADLINE_SETS)}"
SETTLED = "### What settles a board"


def speedups(results: Results) -> tuple[dict[str, Solve], dict[str, dict[str, float]]]:
    """The fastest peer's run by board, and our speed-ups by solver and board."""
    fastest: dict[str, Solve] = {}
    for run in sorted(results.solves.values(), key=lambda run: (not run.proved, run.seconds)):
        if run.solver in PEERS and run.board_set in HEADLINE_SETS and not run.fault:
            fastest.setdefault(run.board, run)
    ratios: dict[str, dict[str, float]] = {}
    for run in results.solves.values():
        if run.solver in HEADLINE_SOLVERS and run.board in fastest:
            ratios.setdefault(run.solver, {})[run.board] = fastest[run.board].seconds / run.seconds
    return fastest, ratios


def solving_speedup(results: Results, solver: str) -> float:
    """The geometric mean with our solve alone, as a peer's is timed."""
    fastest, ratios = speedups(results)
    runs = (results.solves[board, solver] for board in ratios[solver])
    return geometric_mean(fastest[run.board].seconds / (run.solving or run.seconds) for run in runs)


def speedup_section(results: Results) -> list[str]:
    _, ratios = speedups(results)
    summary = [
        [
            title(solver),
            f"{sum(results.solves[board, solver].proved for board in ratio)}/{len(ratio)}",
            f"{geometric_mean(ratio.values()):.1f}×",
            f"{min(ratio.values()):.1f}× ({board_title(min(ratio, key=ratio.__getitem__))})",
            f"{solving_speedup(results, solver):.1f}×",
        ]
        for solver, ratio in ratios.items()
    ]
    heads = ["Solver", "Proved", "Whole process", "At least", "Solve alone"]
    return [SPEEDUP, table(heads, summary)] if ratios else []


def settled_section(results: Results) -> list[str]:
    rows = []
    for solver in ("default", "sat", "ilp"):
        parts = Counter(
            run.settled_by
            for run in results.solves.values()
            if run.solver == solver and run.board_set in HEADLINE_SETS and run.settled_by
        )
        if parts:
            rows.append([title(solver), ", ".join(f"{n} by `{p}`" for p, n in parts.most_common())])
    return [SETTLED, table(["Solver", "Boards settled"], rows)] if rows else []


def runs_by_seed(results: Results, board_set: str, solver: str) -> dict[str, list[Solve]]:
    runs: dict[str, list[Solve]] = {}
    for run in results.solves.values():
        if (run.board_set, run.solver) == (board_set, solver):
            runs.setdefault(run.board.removesuffix(".txt").rpartition("-")[2], []).append(run)
    return runs


def reach_section(results: Results) -> list[str]:
    rows = []
    for board_set, solver in itertools.product(REACH_SETS, ("threads", BASELINES["threads"])):
        if seeds := runs_by_seed(results, board_set, solver).values():
            proved = (f"{sum(run.proved for run in runs)}/{len(runs)}" for runs in seeds)
            figures = summary_row([*itertools.chain(*seeds)])
            rows.append([size_of(board_set), *figures[:2], ", ".join(proved), *figures[-2:]])
    heads = ["Size", "Solver", "Limit", "Proved, by seed", "Worst gap", "Peak memory"]
    return ["### Large boards", table(heads, rows)] if rows else []


def size_of(board_set: str) -> str:
    return board_set.removeprefix("new-").replace("x", "×")


def speedup_details(results: Results) -> list[str]:
    fastest, ratios = speedups(results)
    details = [
        [board_title(board), f"{title(peer.solver)}, {outcome(peer)}"]
        + [f"{ratio[board]:.1f}×" if board in ratio else "" for ratio in ratios.values()]
        for board, peer in sorted(fastest.items())
    ]
    heads = ["Board", "Fastest peer", *map(short_title, ratios)]
    return [SPEEDUP, table(heads, details)] if ratios else []


def speed_sentences(results: Results) -> list[str]:
    _, ratios = speedups(results)
    if not {"default", "sat"} <= ratios.keys():
        return []
    typical = median(results.solves[board, "default"].seconds for board in ratios["default"])
    whole, alone = geometric_mean(ratios["default"].values()), solving_speedup(results, "default")
    sat, sat_alone = geometric_mean(ratios["sat"].values()), solving_speedup(results, "sat")
    return [
        f"A proof on a 9×20 board, the contest's largest size, takes about {duration(typical)} as"
        f" a whole process. By the geometric mean, that is {whole:.0f} times as fast as the"
        f" fastest general solver on each board ({', '.join(PEERS.values())}), or {alone:.0f} times"
        f" if our start-up is left out, as theirs is. Under `--backend sat` the figures are"
        f" {sat:.0f} and {sat_alone:.0f}."
    ]


def reach_sentences(results: Results) -> list[str]:
    sizes = [
        f"{sum(run.proved for run in runs)} of {len(runs)} at {size_of(board_set)}"
        for board_set in REACH_SETS
        if (runs := [*itertools.chain(*runs_by_seed(results, board_set, "threads").values())])
    ]
    opening = f"With two threads and {REACH.limit:g} s for each new board, it proved"
    return [f"{opening} {', '.join(sizes)}."] if sizes else []


def for_readme(results: Results) -> str:
    return " ".join([*speed_sentences(results), *reach_sentences(results)]) + "\n"
