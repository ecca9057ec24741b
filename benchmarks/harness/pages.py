"""Publishes the results. Each figure goes to one page, and a page with no new figure is kept."""

import sys
from pathlib import Path

from harness import headline, plan, plot, report
from harness.results import Export, Part, Record, Results, Solve, load


def own_page_of(record: Record) -> str | None:
    """The part whose page has the record, or None if it goes to the shared pages."""
    if isinstance(record, Export):
        return plan.EXPORTS
    if isinstance(record, Solve) and record.solver in plan.BARE_SOLVERS:
        return plan.BARE
    return record.name if isinstance(record, Part) and record.name in plan.OWN_PAGES else None


def results_for(raw: Path, page: str | None) -> Results:
    return load(raw, lambda record: own_page_of(record) == page)


def write_shared_pages(measured: Results, root: Path) -> None:
    if missing := [part for part in plan.DEFAULT_PARTS if part not in measured.parts]:
        print(f"benchmarks/run: the pages now lack: {' '.join(missing)}", file=sys.stderr)
    page, svg = root / "docs/benchmarks.md", root / "docs/cactus.svg"
    plot_name = svg.name if plot.draw(measured, [svg]) else None
    page.write_text(report.fill_region(page.read_text(), report.headline(measured, plot_name)))
    readme = root / "README.md"
    readme.write_text(report.fill_region(readme.read_text(), headline.for_readme(measured)))
    (root / "benchmarks/results.md").write_text(report.full_tables(measured))
    (root / "benchmarks/each-board.md").write_text(report.each_board(measured))


def publish(raw: Path, root: Path) -> None:
    for part in plan.OWN_PAGES:
        measured = results_for(raw, part)
        if part in measured.parts:
            (root / f"benchmarks/{part}.md").write_text(report.own_page(measured, part))
    if (measured := results_for(raw, None)) != Results():
        write_shared_pages(measured, root)
