"""Solves one board with one peer, and prints one JSON object for each timed run."""

import argparse
import json
from dataclasses import asdict
from functools import partial
from pathlib import Path

from harness.repeat import repeat
from harness.rules import read_board
from peers import exported, trail
from peers.engines import ENGINES


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m peers", description=__doc__)
    parser.add_argument("peer", choices=[*ENGINES, *exported.SOLVERS])
    parser.add_argument("board", type=Path)
    parser.add_argument("seconds", type=float)
    parser.add_argument("program", type=Path, help="exactmirrors, for the exports")
    options = parser.parse_args()
    if options.peer in ENGINES:
        board = read_board(options.board)
        solve = partial(trail.solve, board, ENGINES[options.peer], options.seconds)
    else:
        solver = exported.SOLVERS[options.peer]
        solve = partial(solver, options.program, options.board, options.seconds)
    for solution in repeat(solve, lambda run: run.seconds):
        print(json.dumps(asdict(solution)))


main()
