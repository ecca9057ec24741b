"""One 0-1 program on each general solver. Only the call that solves it is timed.

The settings are the fastest that were found for 9×20 boards, which are too small to repay a
presolve, most heuristics or a second thread. Each engine imports its library when called, so that
its memory is not charged to the others.
"""

from collections.abc import Callable
from time import perf_counter
from typing import Any, NamedTuple


class Row(NamedTuple):
    """The weighted sum of the columns is at most the limit."""

    weights: dict[int, int]
    limit: int


class Outcome(NamedTuple):
    """The columns at 1 in the best solution; without a solution, the bound means nothing."""

    chosen: set[int] | None
    bound: float
    seconds: float


class Program(NamedTuple):
    """`cuts` gives rows that a point violates because it has a loop that no beam reaches."""

    gains: list[int]
    rows: list[Row]
    cuts: Callable[[list[float]], list[Row]]


Engine = Callable[[Program, float], Outcome]


def timed(call: Callable[[], object]) -> float:
    start = perf_counter()
    call()
    return perf_counter() - start


def highs(program: Program, limit: float) -> Outcome:
    import highspy

    solver = highspy.Highs()
    # Strengths are whole numbers, so a gap below 1 is a proof.
    settings = {"output_flag": False, "time_limit": limit, "mip_rel_gap": 0.0, "mip_abs_gap": 0.99}
    settings["mip_heuristic_effort"] = 0.0
    for heuristic in ("feasibility_jump", "rins", "rens", "root_reduced_cost"):
        settings[f"mip_heuristic_run_{heuristic}"] = False
    for setting in settings.items():
        solver.setOptionValue(*setting)
    for column, gain in enumerate(program.gains):
        solver.addCol(-gain, 0, 1, 0, [], [])
        solver.changeColIntegrality(column, highspy.HighsVarType.kInteger)
    for weights, most in program.rows:
        solver.addRow(-highspy.kHighsInf, most, len(weights), [*weights], [*weights.values()])
    seconds = timed(solver.run)
    info = solver.getInfo()
    if info.primal_solution_status != int(highspy.SolutionStatus.kSolutionStatusFeasible):
        return Outcome(None, 0, seconds)
    chosen = {column for column, value in enumerate(solver.getSolution().col_value) if value > 0.5}
    return Outcome(chosen, -info.mip_dual_bound, seconds)


def loop_handler(program: Program, columns: list[Any]) -> Any:
    """A constraint handler that cuts loops off within SCIP's one tree, and counts its own time."""
    import pyscipopt
    from pyscipopt import SCIP_RESULT

    class Loops(pyscipopt.Conshdlr):  # type: ignore[misc]
        seconds = 0.0

        def cut(self, solution: Any, if_none: int, adds: bool = True) -> dict[str, int]:
            start = perf_counter()
            cuts = program.cuts([self.model.getSolVal(solution, column) for column in columns])
            for weights, most in cuts if adds else ():
                total = pyscipopt.quicksum(w * columns[c] for c, w in weights.items())
                self.model.addCons(total <= most, removable=True)
            self.seconds += perf_counter() - start
            if_any = SCIP_RESULT.CONSADDED if adds else SCIP_RESULT.INFEASIBLE
            return {"result": if_any if cuts else if_none}

        def conscheck(self, _: Any, solution: Any, *__: Any) -> dict[str, int]:
            return self.cut(solution, SCIP_RESULT.FEASIBLE, adds=False)

        def consenfolp(self, *_: Any) -> dict[str, int]:
            return self.cut(None, SCIP_RESULT.FEASIBLE)

        consenfops = consenfolp

        def conssepalp(self, *_: Any) -> dict[str, int]:
            return self.cut(None, SCIP_RESULT.DIDNOTFIND)

        def conslock(self, _: Any, kind: Any, ups: int, downs: int) -> None:
            for column in columns:
                self.model.addVarLocksType(column, kind, ups + downs, ups + downs)

    return Loops()


def scip(program: Program, limit: float) -> Outcome:
    import pyscipopt

    model = pyscipopt.Model()
    model.hideOutput()
    model.setPresolve(pyscipopt.SCIP_PARAMSETTING.OFF)
    model.setHeuristics(pyscipopt.SCIP_PARAMSETTING.FAST)
    # Of SCIP's own cuts only the zero-half ones pay, since they include the parity cuts.
    model.setSeparating(pyscipopt.SCIP_PARAMSETTING.OFF)
    model.setParams({"separating/zerohalf/freq": 1, "separating/zerohalf/maxroundsroot": -1})
    # These two would judge the model by its rows alone.
    model.setParams({"misc/usesymmetry": 0, "constraints/components/maxprerounds": 0})
    model.setParam("limits/time", limit)
    model.setMaximize()
    columns = [model.addVar(vtype="B", obj=gain) for gain in program.gains]
    for weights, most in program.rows:
        model.addCons(pyscipopt.quicksum(w * columns[c] for c, w in weights.items()) <= most)
    loops = loop_handler(program, columns)
    model.includeConshdlr(
        loops, "loops", "", enfopriority=-1, chckpriority=-(10**7), sepafreq=1, needscons=False
    )
    seconds = timed(model.optimize) - loops.seconds
    if model.getNSols() == 0:
        return Outcome(None, 0, seconds)
    chosen = {index for index, column in enumerate(columns) if model.getVal(column) > 0.5}
    return Outcome(chosen, model.getDualbound(), seconds)


def cpsat(program: Program, limit: float) -> Outcome:
    from ortools.sat.python import cp_model

    model = cp_model.CpModel()
    columns = [model.new_bool_var("") for _ in program.gains]
    for weights, most in program.rows:
        model.add(sum(w * columns[c] for c, w in weights.items()) <= most)
    model.maximize(cp_model.LinearExpr.weighted_sum(columns, program.gains))
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = limit
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 2
    solver.parameters.cp_model_presolve = False
    solver.parameters.cp_model_probing_level = 0
    solver.parameters.symmetry_level = 0
    start = perf_counter()
    status = solver.solve(model)
    seconds = perf_counter() - start
    if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        return Outcome(None, 0, seconds)
    chosen = {index for index, column in enumerate(columns) if solver.value(column)}
    return Outcome(chosen, solver.best_objective_bound, seconds)


def whole_bound(bound: float) -> int:
    """Rounds down, forgiving a bound that floating point left just under a whole number."""
    return int(bound + 1e-4)


ENGINES: dict[str, Engine] = {"cpsat": cpsat, "highs": highs, "scip": scip}
