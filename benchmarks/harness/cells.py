"""How names, figures and tables are written in Markdown."""

import re
from collections.abc import Callable, Iterable
from statistics import median

from harness.plan import OURS, TITLES
from harness.results import Export, Solve, percentile_99


def plain(text: str) -> str:
    """Keeps a file's name or a message from being read as Markdown."""
    return re.sub(r"[\\`*_|<>\[\]&]", r"\\\g<0>", " ".join(text.split()))


def title(solver: str) -> str:
    return f"`{TITLES[solver]}`" if solver in OURS else TITLES[solver]


def short_title(solver: str) -> str:
    if solver not in OURS or OURS[solver].baseline:
        return title(solver)
    return f"`{OURS[solver].flags}`" if OURS[solver].flags else "Default"


def board_title(name: str) -> str:
    return plain(name.removesuffix(".txt"))


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.1f} s"


def percent(gap: float) -> str:
    return "<0.01%" if 0 < gap < 1e-4 else f"{gap:.2%}"


def spread(values: list[float], show: Callable[[float], str]) -> list[str]:
    """The median, the 99th percentile and the worst."""
    return [show(pick(values)) for pick in (median, percentile_99, max)]


def table(heads: list[str], rows: Iterable[list[str]]) -> str:
    lines = [heads, ["---"] + ["--:"] * (len(heads) - 1), *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def outcome(run: Solve | None) -> str:
    if run is None:
        return ""
    if run.fault:
        return "fault"
    if run.too_wide:
        return "too wide"
    return duration(run.seconds) if run.proved else f"gap {percent(run.gap)}"


def duration_or_limit(seconds: float) -> str:
    return duration(seconds) if seconds < float("inf") else "limit"


def limits(runs: Iterable[Solve | Export]) -> str:
    return ", ".join(f"{limit:g} s" for limit in sorted({run.limit for run in runs}))


def summary_row(runs: list[Solve]) -> list[str]:
    times = [run.seconds if run.proved else float("inf") for run in runs]
    return [
        title(runs[0].solver),
        limits(runs),
        f"{sum(run.proved for run in runs)}/{len(runs)}",
        *spread(times, duration_or_limit),
        percent(max(run.gap for run in runs)),
        f"{max(run.peak_mb for run in runs):.0f} MB",
    ]
