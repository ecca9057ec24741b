"""The commands that need no search, on large inputs and on inputs a quarter of that size."""

import math
import random
import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from harness.process import measure
from harness.results import Timing

RUNS = 7
KILL_SECONDS = 60
MODULUS = 1_000_000_007


class Task(NamedTuple):
    title: str
    arguments: list[str | Path]
    expected: str = ""  # the start of its output


def box_task(side: int, file: Path) -> Task:
    draw = random.Random(side)
    rows = [draw.choices("01", k=side) for _ in range(side)]
    file.write_text(f"{side} {side}\n" + "".join(" ".join(row) + "\n" for row in rows))
    # Going up and right, a `/` swaps the beams of its row and its column.
    columns = list(range(side, 2 * side))
    exits = [0] * (4 * side)
    for row in reversed(range(side)):
        beam = row
        for column in range(side):
            if rows[row][column] == "1":
                beam, columns[column] = columns[column], beam
        exits[beam] = 3 * side - row
    for column, beam in enumerate(columns):
        exits[beam] = 4 * side - column
    expected = " ".join(map(str, exits[: 2 * side]))
    return Task(f"`trace --format box`, {side}×{side}", ["trace", "--format=box", file], expected)


def lattice_task(size: int, file: Path) -> Task:
    """Each trap comes twice, and leaves two ways to take the four steps before it."""
    traps = [f"{4 * i} {2 * i}\n" for i in range(1, size // 2 + 1)] * 2
    random.Random(size).shuffle(traps)
    file.write_text(f"{size} {size}\n" + "".join(traps))
    expected = f"{pow(2, size // 2, MODULUS)}\n"
    return Task(f"`lattice`, N = M = {size:,}", ["lattice", file], expected)


def board_tasks(side: int, folder: Path) -> Iterator[Task]:
    """A beam that sweeps the whole board, row by row."""
    board, answer = folder / "board", folder / "answer"
    board.write_text(f"{side} {side}\n" + ("?" * side + "\n") * side + "1\n0 1\n")
    middle = "." * (side - 2)
    rows = [f"/{middle}/" if row % 2 else f"\\{middle}\\" for row in range(side)]
    rows[0], rows[-1] = f".{middle}\\", f"|{middle}/"
    answer.write_text("0 1\n" + "\n".join(rows) + "\n")
    size = f"{side}×{side}"
    yield Task(f"`check`, {size}", ["check", board, answer], f"valid: strength {2 * side**2 - 1}")
    for form in ("text", "svg"):
        yield Task(f"`render`, {form}, {size}", ["render", f"--format={form}", board, answer])


def time_task(program: Path, task: Task) -> Timing:
    runs = [measure([program, *task.arguments], KILL_SECONDS) for _ in range(RUNS)]
    if any(run.exit_code != 0 or not run.output.startswith(task.expected) for run in runs):
        return Timing(task.title, fault=runs[0].errors or "wrong output")
    seconds = statistics.median(run.seconds for run in runs)
    return Timing(task.title, seconds, max(run.peak_mb for run in runs))


def measure_commands(program: Path) -> Iterator[Timing]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for cells in (250_000, 1_000_000):
            side = math.isqrt(cells)
            yield time_task(program, box_task(side, folder / "box"))
            yield time_task(program, lattice_task(cells, folder / "traps"))
            for task in board_tasks(side, folder):
                yield time_task(program, task)
