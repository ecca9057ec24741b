"""Solvers from PySAT on exactmirrors' own exports of `trail`. Only their solving is timed."""

import json
import multiprocessing
import subprocess
from collections.abc import Callable
from pathlib import Path
from time import perf_counter

from peers.geometry import Solution

# The seconds, and the model if there is one.
Verdict = tuple[float, list[int] | None]


def rc2(text: str) -> Verdict:
    from pysat.examples.rc2 import RC2
    from pysat.formula import WCNF

    formula = WCNF(from_string=text)
    solver = RC2(formula, solver="glucose4", adapt=True, exhaust=True, minz=True)
    start = perf_counter()
    model = solver.compute()
    return perf_counter() - start, model


def cadical(text: str) -> Verdict:
    from pysat.formula import CNF
    from pysat.solvers import Cadical195

    solver = Cadical195(bootstrap_with=CNF(from_string=text))
    start = perf_counter()
    solver.solve()
    return perf_counter() - start, solver.get_model()


def output_of(*command: str | Path, text: str = "") -> str:
    return subprocess.run(command, input=text, capture_output=True, text=True, check=False).stdout


def ask(
    solver: Callable[[str], Verdict], program: Path, question: list[str | Path], limit: float
) -> Solution:
    """The bound is that of the beam, or 0 if there is none, or None if the limit came first."""
    # PySAT cannot interrupt every solver, so each runs in a process that can be ended.
    with multiprocessing.Pool(1) as pool:
        try:
            call = pool.apply_async(solver, [output_of(program, "export", *question)])
            seconds, model = call.get(limit)
        except multiprocessing.TimeoutError:
            return Solution(seconds=limit)
    if model is None:
        return Solution(bound=0, seconds=seconds)
    text = f"s SATISFIABLE\nv {' '.join(map(str, model))} 0\n"
    beam = json.loads(output_of(program, "decode", "--json", *question, "-", text=text))
    return Solution(beam["strength"], beam["strength"], seconds, beam["entry"], beam["rows"])


def solve_by_rc2(program: Path, board: Path, limit: float) -> Solution:
    return ask(rc2, program, ["--format=wcnf", board], limit)


def solve_by_cadical(program: Path, board: Path, limit: float) -> Solution:
    """It is told the optimum, so that it has only to reach that and to refute one more."""
    optimum = json.loads(output_of(program, "--json", board))["strength"]
    best = ask(cadical, program, ["--format=cnf", f"--target={max(optimum, 1)}", board], limit)
    if best.bound:
        question: list[str | Path] = ["--format=cnf", f"--target={best.strength + 1}", board]
        above = ask(cadical, program, question, limit - best.seconds)
        best.seconds += above.seconds
        best.bound = best.strength if above.bound == 0 else None
    return best


SOLVERS = {"rc2": solve_by_rc2, "cadical": solve_by_cadical}
