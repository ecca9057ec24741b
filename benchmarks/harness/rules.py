"""The rules of the puzzle, sharing no code with the program or with the peers' models."""

from dataclasses import dataclass
from pathlib import Path

Point = tuple[int, int]


@dataclass(frozen=True)
class Board:
    rows: list[str]
    holes: frozenset[Point]


class InvalidAnswerError(Exception):
    pass


def read_board(path: Path) -> Board:
    """Reads a board in the contest's exact format."""
    height, width, *rest = path.read_text().split()
    rows = rest[: int(height)]
    count, *numbers = map(int, rest[int(height) :])
    if not rows or any(len(row) != int(width) for row in rows) or len(numbers) != 2 * count:
        raise ValueError("the sizes do not match the rows and holes")
    return Board(rows, frozenset(zip(numbers[::2], numbers[1::2], strict=True)))


def check_filling(board: Board, rows: list[str]) -> None:
    if [len(row) for row in rows] != [len(row) for row in board.rows]:
        raise InvalidAnswerError("the answer has another size than the board")
    for given, placed in set(zip("".join(board.rows), "".join(rows), strict=True)):
        if placed not in ("./\\|-" if given == "?" else given):
            raise InvalidAnswerError(f"a cell {given} became {placed}")


def trace(board: Board, entry: Point, rows: list[str]) -> int:
    """Returns the strength, following the beam all the way back after a flat mirror."""
    check_filling(board, rows)
    if entry not in board.holes:
        raise InvalidAnswerError(f"no hole at {entry}")
    right, bottom = 2 * len(rows[0]), 2 * len(rows)
    x, y = entry
    dx, dy = {0: 1, right: -1}.get(x, 0), {0: 1, bottom: -1}.get(y, 0)
    distance, retraced = 0, False
    while distance == 0 or (0 < x < right and 0 < y < bottom):
        x, y = x + dx, y + dy
        match rows[y // 2][x // 2], dx != 0:
            case ".", _:
                pass
            case "/", _:
                dx, dy = -dy, -dx
            case "\\", _:
                dx, dy = dy, dx
            case ("|", True) | ("-", False):
                dx, dy, retraced = -dx, -dy, True
            case _:
                raise InvalidAnswerError(f"the beam is absorbed at {(x, y)}")
        x, y, distance = x + dx, y + dy, distance + 2
    if (x, y) not in board.holes:
        raise InvalidAnswerError(f"the beam hits the border at {(x, y)}")
    return distance // 2 if retraced else distance
