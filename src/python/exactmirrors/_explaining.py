"""Why no beam is stronger."""

from ctypes import byref
from dataclasses import dataclass, field
from typing import NamedTuple, Unpack

from ._boards import _MOST_CELLS_SHOWN, _STYLE_ASCII, _STYLE_SVG, BoardLike, as_board
from ._library import CEvidence, CPath, CReason, CRegion, quick, slow
from ._options import Options, new_options
from ._results import Result
from ._solving import ResultHandle, run_search
from ._threads import written

Cells = list[tuple[int, int]]

_NONE_YET = "The search was stopped before there was an explanation.\n"


class Region(NamedTuple):
    cost: int
    cells: Cells


class WirePath(NamedTuple):
    """One or more wires, end to end. The points are its ends, turns and free cells, as (x, y)."""

    points: list[tuple[int, int]]
    length: int


@dataclass
class Reason:
    """One step of an explanation. A cell is (row, column)."""

    kind: str
    loss: int
    left: int
    text: str = field(repr=False)
    cells: Cells = field(repr=False)
    regions: list[Region] = field(repr=False)
    title: str
    computed: bool = field(repr=False)
    paths: list[WirePath] = field(repr=False)


@dataclass
class Explanation:
    """`total` less the steps' losses is `bound`. Unless a limit came first, so is `strength`.

    It is true if its `result` is. If a limit left no time for any step, `total` is None.
    """

    strength: int
    bound: int
    total: int | None
    steps: list[Reason] = field(repr=False)
    result: Result = field(repr=False)
    _text: str = field(repr=False)
    _svg: str = field(repr=False)

    def __bool__(self) -> bool:
        return bool(self.result)

    def svg(self) -> str:
        return self._svg or self.result.svg()

    def _repr_svg_(self) -> str | None:
        board = self.result.board
        return self.svg() if board.height * board.width <= _MOST_CELLS_SHOWN else None

    def __str__(self) -> str:
        return self._text


def _read_path(path: CPath) -> WirePath:
    numbers = path.points[: 2 * path.point_count]
    return WirePath(list(zip(numbers[::2], numbers[1::2], strict=True)), path.length)


def _read_step(step: CReason, evidence: CEvidence, width: int) -> Reason:
    def cells(of: CReason | CRegion) -> Cells:
        return [divmod(cell, width) for cell in of.cells[: of.cell_count]]

    regions = [Region(region.cost, cells(region)) for region in step.regions[: step.region_count]]
    return Reason(
        step.kind.decode(),
        step.loss,
        step.left,
        step.text.decode(),
        cells(step),
        regions,
        evidence.title.decode(),
        evidence.computed,
        [_read_path(path) for path in evidence.paths[: evidence.path_count]],
    )


def explain(board: BoardLike, **options: Unpack[Options]) -> Explanation:
    """Solves the board, and accounts for its optimum in steps from the length of all wires."""
    board, found = as_board(board), ResultHandle()
    handle = new_options(board, options)
    quick.em_options_set_explain(handle, True)
    result = run_search(board, handle, options, found)
    total = quick.em_result_total(found)
    if total < 0:
        return Explanation(result.strength, result.bound, None, [], result, _NONE_YET, "")
    steps: list[Reason] = []
    step, evidence = CReason(), CEvidence()
    while quick.em_result_reason(found, len(steps), byref(step)):
        quick.em_result_evidence(found, len(steps), byref(evidence))
        steps.append(_read_step(step, evidence, board.width))

    def drawn(style: int) -> str:
        draw = slow.em_draw_explanation
        return written(lambda write, error: draw(board._handle, found, style, write, None, error))

    pictures = drawn(_STYLE_ASCII), drawn(_STYLE_SVG)
    return Explanation(result.strength, steps[-1].left, total, steps, result, *pictures)
