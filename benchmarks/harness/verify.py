"""Holds every claim against the rules, the recorded optima and the other solvers."""

import csv
from functools import cache
from typing import Any

from harness.plan import BOARDS
from harness.results import Results
from harness.rules import Board, InvalidAnswerError, trace


@cache
def optima() -> dict[str, tuple[int, int]]:
    with (BOARDS / "optima.tsv").open() as file:
        table = csv.DictReader(file, delimiter="\t")
        return {row["board"]: (int(row["lower"]), int(row["upper"])) for row in table}


def range_fault(name: str, strength: int, bound: int | None) -> str | None:
    lower, upper = optima().get(name, (0, strength))
    if strength > upper:
        return f"strength {strength} is above the recorded bound {upper}"
    if bound is not None and bound < max(lower, strength):
        return f"bound {bound} is below the known strength {max(lower, strength)}"
    return None


def answer_fault(name: str, board: Board, answer: dict[str, Any]) -> str | None:
    strength, bound = answer["strength"], answer["bound"]
    try:
        traced = trace(board, tuple(answer["entry"]), answer["rows"]) if answer["rows"] else 0
    except InvalidAnswerError as error:
        return f"invalid answer: {error}"
    if traced != strength:
        return f"claims strength {strength}, but the beam has {traced}"
    if answer.get("status") in ("optimal", "infeasible") and strength != bound:
        return f"claims a proof with strength {strength} and bound {bound}"
    return range_fault(name, strength, bound)


def faults(results: Results) -> list[str]:
    found = [
        f"{s.board}, {s.solver}, {s.trigger}: {s.fault}" for s in results.stops.values() if s.fault
    ]
    found += [
        f"{c.board}, certificate: {c.fault}" for c in results.certificates.values() if c.fault
    ]
    found += [f"{e.board}, {e.title}: {e.fault}" for e in results.exports.values() if e.fault]
    found += [f"batch of {b.boards}: {b.fault}" for b in results.batches.values() if b.fault]
    found += [
        f"library, {s.families} families: {s.fault}" for s in results.samples.values() if s.fault
    ]
    strongest: dict[str, int] = {}
    for run in results.solves.values():
        if not run.fault:
            strongest[run.board] = max(strongest.get(run.board, 0), run.strength)
    for run in results.solves.values():
        if fault := run.fault or range_fault(run.board, strongest[run.board], run.bound):
            found.append(f"{run.board}, {run.solver}: {fault}")
    return found
