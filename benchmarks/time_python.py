"""Usage: time_python.py TIME_LIBRARY

Prints what a solve costs from Python beyond its cost from C, given the built time_library program.
Each board's time is the least of several rounds, taken in turn on the two sides.
"""

import statistics
import subprocess
import sys
import time

import exactmirrors as em

FAMILY, BOARDS, ROUNDS, TIME_LIMIT = "mixed", 100, 25, 60


def from_c(program: str) -> list[float]:
    command = [program, "auto", str(TIME_LIMIT), str(BOARDS), FAMILY]
    output = subprocess.check_output(command, text=True)
    return [float(line.split()[-1]) for line in output.splitlines()]


def from_python(seed: int) -> float:
    board = em.generate(FAMILY, 9, 20, seed)
    start = time.perf_counter()
    em.solve(board, time_limit=TIME_LIMIT)
    return time.perf_counter() - start


def main() -> None:
    rounds = [(from_c(sys.argv[1]), list(map(from_python, range(BOARDS)))) for _ in range(ROUNDS)]
    c, python = (list(map(min, *side)) for side in zip(*rounds, strict=True))
    extra = [ours - theirs for ours, theirs in zip(python, c, strict=True)]
    print(f"median from C: {statistics.median(c) * 1e6:.0f} us")
    print(f"median extra from Python: {statistics.median(extra) * 1e6:.0f} us")


if __name__ == "__main__":
    main()
