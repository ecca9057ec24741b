"""The web page on which a board is played."""

from ctypes import byref, pointer
from typing import Any

from ._boards import AnswerLike, BoardLike, as_answer, as_board
from ._errors import ArgumentError, integer, label
from ._library import CPage, slow
from ._missions import MissionLike, scoring_on
from ._results import Result
from ._threads import written


def page(
    board: BoardLike,
    start: AnswerLike | None = None,
    *,
    solution: Result | None = None,
    mission: MissionLike | None = None,
    name: str | None = None,
) -> str:
    """One HTML file, which opens with `start` and needs no network.

    It can reveal the answer and bound of `solution`. Without one it holds neither.
    """
    board = as_board(board)
    first = None if start is None else as_answer(board, start)
    scoring = None if mission is None else pointer(scoring_on(board._handle, mission))
    heading = label(name)
    if solution is not None and solution.board != board:
        raise ArgumentError("the solution is that of another board")
    if solution is not None and solution.restricted:
        raise ArgumentError("the solution has restrictions, so its bound is not the board's")
    solved = solution is not None
    best = None if solution is None else solution.answer
    bound = 0 if solution is None else integer("bound", solution.bound)

    def draw(write: Any, error: Any) -> int:
        contents = CPage(
            heading, first and first._handle, scoring, solved, best and best._handle, bound
        )
        return int(slow.em_draw_page(board._handle, byref(contents), write, None, error))

    return written(draw)
