"""What both models need: the fixed stretches of a board, and turning a beam into an answer."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from harness.rules import Board, Point

HEADINGS: tuple[Point, ...] = ((1, 0), (-1, 0), (0, 1), (0, -1))
PASSING_MIRRORS = "./\\"


class Side(NamedTuple):
    """A side of a free cell: the cell's centre and the heading from it to the side."""

    cell: Point
    heading: Point


class End(Enum):
    JUNCTION = auto()
    HOLE = auto()
    FLAT = auto()


class Stretch(NamedTuple):
    end: End
    length: int
    point: Point
    heading: Point


@dataclass
class Solution:
    strength: int = 0
    bound: int | None = None
    seconds: float = 0.0
    entry: Point | None = None
    rows: list[str] | None = None

    def offer(self, board: Board, strength: int, entry: Point, mirrors: dict[Point, str]) -> None:
        if strength <= self.strength:
            return
        cells = [list(row.replace("?", ".")) for row in board.rows]
        for (x, y), mirror in mirrors.items():
            cells[y // 2][x // 2] = mirror
        self.strength, self.entry, self.rows = strength, entry, ["".join(row) for row in cells]


def opposite(heading: Point) -> Point:
    return -heading[0], -heading[1]


def deflect(mirror: str, heading: Point) -> Point:
    if mirror == ".":
        return heading
    swapped = heading[1], heading[0]
    return swapped if mirror == "\\" else opposite(swapped)


def facing_mirror(heading: Point) -> str:
    return "|" if heading[0] else "-"


def free_cells(board: Board) -> list[Point]:
    return [
        (2 * column + 1, 2 * line + 1)
        for line, row in enumerate(board.rows)
        for column, cell in enumerate(row)
        if cell == "?"
    ]


def follow(board: Board, point: Point, heading: Point) -> Stretch | None:
    """Follows a beam from a hole or a free cell over the fixed cells; None if it is absorbed."""
    x, y = point
    length = 0
    while True:
        x, y, length = x + heading[0], y + heading[1], length + 1
        if not (0 < x < 2 * len(board.rows[0]) and 0 < y < 2 * len(board.rows)):
            return Stretch(End.HOLE, length, (x, y), heading) if (x, y) in board.holes else None
        if x % 2 == 0 or y % 2 == 0:
            continue
        cell = board.rows[y // 2][x // 2]
        if cell in ("?", facing_mirror(heading)):
            return Stretch(End.JUNCTION if cell == "?" else End.FLAT, length, (x, y), heading)
        if cell not in PASSING_MIRRORS:
            return None
        heading = deflect(cell, heading)


def shots(board: Board) -> dict[Point, Stretch]:
    """The first stretch of the beam from each hole where it is not absorbed."""
    found = {}
    for x, y in sorted(board.holes):
        inwards = (0, -1 if y else 1) if x % 2 else (-1 if x else 1, 0)
        if stretch := follow(board, (x, y), inwards):
            found[x, y] = stretch
    return found
