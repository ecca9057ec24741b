"""The cactus plot: how many boards each solver proves within a given time for each."""

from pathlib import Path

from harness.plan import COMPARISON, OURS, TITLES
from harness.results import Results

# Okabe and Ito's colours, which stay apart for colour-blind readers.
COLOURS = {
    "default": "#0072b2",
    "sat": "#009e73",
    "ilp": "#000000",
    "sweep": "#332288",
    "baseline-default": "#aaaaaa",
    "threads": "#56b4e9",
    "cpsat": "#d55e00",
    "highs": "#e69f00",
    "scip": "#cc79a7",
    "rc2": "#aa4499",
    "cadical": "#661100",
    "flow-sat": "#882255",
    "flow-ilp": "#999933",
}


def shared_boards(met: dict[str, set[str]]) -> set[str]:
    """Those of the main comparison's solvers that met at least half as many as any other."""
    leading = [s for s in COMPARISON.solvers if met.get(s)] or [s for s in met if met[s]]
    most = max((len(met[solver]) for solver in leading if solver != "threads"), default=0)
    kept = [met[solver] for solver in leading if 2 * len(met[solver]) >= most]
    return set.intersection(*kept) if kept else set()


def draw(results: Results, paths: list[Path]) -> bool:
    met = {s: {board for board, solver in results.solves if solver == s} for s in COLOURS}
    boards = shared_boards(met)
    solvers = [solver for solver in COLOURS if boards <= met[solver]]
    runs = [run for run in results.solves.values() if run.board in boards and run.solver in solvers]
    if not any(run.proved and run.seconds > 0 for run in runs):
        return False

    import matplotlib
    from matplotlib.figure import Figure

    # The salt and the absent date make the same results give the same file.
    matplotlib.rcParams.update({"svg.hashsalt": "cactus", "svg.fonttype": "none"})
    figure = Figure(figsize=(8, 5), layout="constrained")
    axes = figure.subplots()
    for solver in solvers:
        times = sorted(run.seconds for run in runs if run.solver == solver and run.proved)
        axes.plot(
            range(1, len(times) + 1),
            times,
            ".-" if solver in OURS else ".--",
            color=COLOURS[solver],
            label=f"{TITLES[solver]} ({len(times)})",
        )
    sets = ", ".join(dict.fromkeys(run.board_set for run in runs))
    axes.set(yscale="log", ylabel="Seconds for one board", xlim=(0, len(boards) + 1))
    axes.set_xlabel(f"Boards proved, of {len(boards)} ({sets})", parse_math=False)
    axes.yaxis.set_major_formatter("{x:g}")
    axes.xaxis.get_major_locator().set_params(integer=True)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.25)
    figure.legend(loc="outside upper center", ncols=2, frameon=False)
    for path in paths:
        figure.savefig(path, metadata={"Date": None})
    return True
