"""One 0-1 program on each general solver. Only the call that solves it is timed.

Each engine imports its library when called, so that its memory is not charged to the others.
"""

from collections.abc import Callable
from time import perf_counter
from typing import NamedTuple

# With fewer workers CP-SAT leaves out its core-guided and LP-heavy searches.
CPSAT_WORKERS = 8


class Row(NamedTuple):
    """The weighted sum of the columns is at most the limit."""

    weights: dict[int, int]
    limit: int


class Outcome(NamedTuple):
    """The columns at 1 in the best solution; without a solution, the bound means nothing."""

    chosen: set[int] | None
    bound: float
    seconds: float


Engine = Callable[[list[int], list[Row], float], Outcome]


def timed(call: Callable[[], object]) -> float:
    start = perf_counter()
    call()
    return perf_counter() - start


def highs(gains: list[int], rows: list[Row], limit: float) -> Outcome:
    import highspy

    solver = highspy.Highs()
    # Strengths are whole numbers, so a gap below 1 is a proof.
    settings = {"output_flag": False, "time_limit": limit, "mip_rel_gap": 0.0, "mip_abs_gap": 0.99}
    for setting in settings.items():
        solver.setOptionValue(*setting)
    for column, gain in enumerate(gains):
        solver.addCol(-gain, 0, 1, 0, [], [])
        solver.changeColIntegrality(column, highspy.HighsVarType.kInteger)
    for weights, most in rows:
        solver.addRow(-highspy.kHighsInf, most, len(weights), [*weights], [*weights.values()])
    seconds = timed(solver.run)
    info = solver.getInfo()
    if info.primal_solution_status != int(highspy.SolutionStatus.kSolutionStatusFeasible):
        return Outcome(None, 0, seconds)
    chosen = {column for column, value in enumerate(solver.getSolution().col_value) if value > 0.5}
    return Outcome(chosen, -info.mip_dual_bound, seconds)


def scip(gains: list[int], rows: list[Row], limit: float) -> Outcome:
    import pyscipopt

    model = pyscipopt.Model()
    model.hideOutput()
    model.setParam("limits/time", limit)
    model.setMaximize()
    columns = [model.addVar(vtype="B", obj=gain) for gain in gains]
    for weights, most in rows:
        model.addCons(pyscipopt.quicksum(w * columns[c] for c, w in weights.items()) <= most)
    seconds = timed(model.optimize)
    if model.getNSols() == 0:
        return Outcome(None, 0, seconds)
    chosen = {index for index, column in enumerate(columns) if model.getVal(column) > 0.5}
    return Outcome(chosen, model.getDualbound(), seconds)


def cpsat(gains: list[int], rows: list[Row], limit: float) -> Outcome:
    from ortools.sat.python import cp_model

    model = cp_model.CpModel()
    columns = [model.NewBoolVar("") for _ in gains]
    for weights, most in rows:
        model.Add(sum(w * columns[c] for c, w in weights.items()) <= most)
    model.Maximize(cp_model.LinearExpr.WeightedSum(columns, gains))
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = limit
    solver.parameters.num_search_workers = CPSAT_WORKERS
    start = perf_counter()
    status = solver.Solve(model)
    seconds = perf_counter() - start
    if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        return Outcome(None, 0, seconds)
    chosen = {index for index, column in enumerate(columns) if solver.Value(column)}
    return Outcome(chosen, solver.BestObjectiveBound(), seconds)


def whole_bound(bound: float) -> int:
    """Rounds down, forgiving a bound that floating point left just under a whole number."""
    return int(bound + 1e-4)


ENGINES: dict[str, Engine] = {"cpsat": cpsat, "highs": highs, "scip": scip}
