"""Boards for Hypothesis. This needs `pip install "exactmirrors[hypothesis]"`."""

from collections.abc import Callable

from hypothesis import strategies as st

from ._boards import Answer, Board, Point
from ._errors import ArgumentError, flag, integer
from ._rules import trace
from ._solving import prove

__all__ = ["boards"]

# The simplest comes first. Flat mirrors and blocks end most beams, so they are the rarest.
_WEIGHTED_CELLS = "...????????//\\\\|-@"
# Hypothesis limits how much one example may draw.
_MOST_CELLS = 1000
_KEPT_FROM = 20


def _lines(name: str, least: int, most: int) -> st.SearchStrategy[list[int]]:
    """Which of the greatest board's rows, or columns, are kept.

    Each line has a number, and a bonus for all of them makes the sizes vary. Hypothesis lowers
    numbers towards 0, and a line at 0 is dropped unless it is needed for the least size.
    """
    least = integer(f"min_{name}", least, 1)
    most = integer(f"max_{name}", most, least)

    def kept(bonus: int, numbers: list[int]) -> list[int]:
        count = max(least, sum(number + bonus >= _KEPT_FROM for number in numbers))
        return sorted(sorted(range(most), key=lambda line: -numbers[line])[:count])

    numbers = st.lists(st.integers(0, _KEPT_FROM), min_size=most, max_size=most)
    return st.builds(kept, st.integers(0, _KEPT_FROM - 1), numbers)


def _hole(side: int, line: int, rows: list[int], columns: list[int]) -> Point:
    """The hole at an end of the kept line that is nearest to this one."""
    kept = columns if side % 2 else rows
    along = 2 * min(range(len(kept)), key=lambda index: abs(kept[index] - line)) + 1
    return [(0, along), (along, 0), (2 * len(columns), along), (along, 2 * len(rows))][side]


def _with_cell(board: Board, at: Point, cell: str) -> Board:
    """Replaces the cell that has this centre, or lies behind this hole."""
    rows = [list(row) for row in board.rows]
    rows[min(at[1] // 2, board.height - 1)][min(at[0] // 2, board.width - 1)] = cell
    return Board.from_rows(rows, board.holes)


def _with_way_back(board: Board, cells: str) -> Board:
    """A free cell behind the first hole sends the beam back, and so does a mirror that faces it."""
    hole, *others = board.holes
    facing = "|" if hole[0] % 2 == 0 else "-"
    cell = next(cell for cell in f"?{facing}|-" if cell in cells)
    if cell not in ("?", facing):
        hole = (0, 1) if cell == "|" else (1, 0)
    return _with_cell(Board.from_rows(board.rows, {hole, *others}), hole, cell)


def _with_way_out(board: Board, passable: str, most_holes: int | None) -> Board:
    """Clears what absorbs the first hole's beam, and opens the border where that beam meets it."""
    while not (beam := trace(board, Answer.from_rows(board, board.rows, board.holes[0]))):
        if beam.ending == "wall":
            kept = board.holes[:-1] if len(board.holes) == most_holes else board.holes
            return Board.from_rows(board.rows, [*kept, beam.points[-1]])
        board = _with_cell(board, beam.points[-1], passable)
    return board


def _beam_maker(cells: str, most_holes: int | None) -> Callable[[Board], Board]:
    """How a board with no beam is given one. Discarding it would leave too few of some kinds."""
    passable = [cell for cell in "./\\" if cell in cells]
    if passable and "?" not in cells and most_holes != 1:
        return lambda board: _with_way_out(board, passable[0], most_holes)
    if set(cells) & set("?|-"):
        return lambda board: _with_way_back(board, cells)
    one_hole = " and one hole" if passable else ""
    raise ArgumentError(
        f"no board with the cells {cells!r}{one_hole} has a beam; allow_no_beam=True draws them"
    )


def boards(
    *,
    min_height: int = 1,
    max_height: int = 9,
    min_width: int = 1,
    max_width: int = 20,
    cells: str = "?./\\|-@",
    max_holes: int | None = None,
    allow_no_beam: bool = False,
) -> st.SearchStrategy[Board]:
    """Boards made of the given kinds of cell, with at least one hole, and by default a valid beam.

    They shrink to fewer rows, columns and holes, and to empty cells. The greatest board is drawn
    whole and then cut down, so that removing a row or a column leaves the others as they were.
    """
    heights, widths = (
        _lines("height", min_height, max_height),
        _lines("width", min_width, max_width),
    )
    if max_height * max_width > _MOST_CELLS:
        raise ArgumentError(f"max_height * max_width must be at most {_MOST_CELLS}")
    if not cells or not set(cells) <= set(_WEIGHTED_CELLS):
        raise ArgumentError(f"cells must be some of ? . / \\ | - @, not {cells!r}")
    kinds = [cell for cell in _WEIGHTED_CELLS if cell in cells]
    area = max_height * max_width
    grids = st.lists(st.sampled_from(kinds), min_size=area, max_size=area)
    border = [(side, i) for side in range(4) for i in range(max_width if side % 2 else max_height)]
    most_holes = None if max_holes is None else integer("max_holes", max_holes, 1)
    with_beam = None if flag("allow_no_beam", allow_no_beam) else _beam_maker(cells, most_holes)
    openings = st.lists(st.sampled_from(border), min_size=1, max_size=most_holes)

    def cut(rows: list[int], columns: list[int], holes: list[Point], grid: list[str]) -> Board:
        board = Board.from_rows(
            ([grid[row * max_width + column] for column in columns] for row in rows),
            {_hole(side, line, rows, columns) for side, line in holes},
        )
        return board if with_beam is None or prove(board, 1) else with_beam(board)

    return st.builds(cut, heights, widths, openings, grids)
