"""Boards for Hypothesis, the library's own shrinking, and boards with one optimal beam."""

from collections.abc import Callable
from itertools import combinations
from typing import Any

import pytest
from hypothesis import find, given, settings

import exactmirrors as em
from exactmirrors.strategies import boards

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=300)


def examples(count: int = 300, **limits: Any) -> list[em.Board]:
    drawn: list[em.Board] = []
    test = given(boards(**limits))(lambda board: drawn.append(board))
    settings(SEEDED, max_examples=count)(test)()
    return drawn


def test_boards_have_every_kind_of_cell_and_hole_and_a_beam() -> None:
    drawn = examples()
    assert {cell for board in drawn for row in board.rows for cell in row} == set("?./\\|-@")
    sides = {
        (x == 0, y == 0, x == 2 * board.width, y == 2 * board.height)
        for board in drawn
        for x, y in board.holes
    }
    assert len(sides) == 4
    assert {board.height for board in drawn} == set(range(1, 10))
    assert {1, 20} <= {board.width for board in drawn} <= set(range(1, 21))
    assert all(em.check(board, str(em.solve(board).answer)) for board in drawn)


def test_limits_are_kept() -> None:
    limits = {"min_height": 2, "max_height": 3, "min_width": 4, "max_width": 4, "max_holes": 2}
    for board in examples(**limits, cells=".|"):
        assert (board.height, board.width) in {(2, 4), (3, 4)}
        assert len(board.holes) in {1, 2}
        assert set("".join(board.rows)) <= set(".|")
        assert em.solve(board).strength > 0
    assert any(em.solve(board).strength == 0 for board in examples(**limits, allow_no_beam=True))


def test_diagonal_mirrors_between_two_holes() -> None:
    drawn = examples(cells="./\\", max_holes=2)
    assert {len(board.holes) for board in drawn} == {2}
    assert max(em.solve(board).strength for board in drawn) > 2 * 20  # more than any straight beam


@pytest.mark.parametrize("max_holes", [1, 2, None])
@pytest.mark.parametrize("cells", [*map("".join, combinations("?./|-@", 2)), *"?.\\|-@", "./\\|-@"])
def test_any_kinds_of_cell(cells: str, max_holes: int | None) -> None:
    """A beam either returns from a flat mirror, or passes cells on its way to a second hole."""
    limits: Any = {"cells": cells, "max_holes": max_holes, "max_height": 4, "max_width": 6}
    if not (set(cells) & set("?|-") or (cells != "@" and max_holes != 1)):
        with pytest.raises(em.ArgumentError, match="has a beam; allow_no_beam"):
            boards(**limits)
        assert not any(map(em.solve, examples(20, **limits, allow_no_beam=True)))
        return
    for board in examples(20, **limits):
        assert set("".join(board.rows)) <= set(cells)
        assert max_holes is None or len(board.holes) <= max_holes
        assert em.solve(board)


@pytest.mark.parametrize(
    "limits",
    [{"min_height": 0}, {"min_width": 21}, {"max_height": 99}, {"cells": "x"}, {"max_holes": 0}],
)
def test_impossible_limits_are_refused_at_once(limits: dict[str, Any]) -> None:
    with pytest.raises(em.ArgumentError, match=next(iter(limits)).split("_")[-1]):
        boards(**limits)


def has_mirrors_in_a_column(board: em.Board) -> bool:
    return any({"/", "|"} <= set(column) for column in zip(*board.rows, strict=True))


def needs_three_mirrors(board: em.Board) -> bool:
    return em.solve(board, max_mirrors=2).strength < em.solve(board).strength


@pytest.mark.parametrize(
    ("fails", "most_cells"),
    [
        (lambda board: "@" in "".join(board.rows), 2),
        (has_mirrors_in_a_column, 4),
        (lambda board: em.solve(board).strength >= 12, 12),
        (needs_three_mirrors, 9),
    ],
)
def test_both_ways_of_shrinking(fails: Callable[[em.Board], bool], most_cells: int) -> None:
    """Shrinking ends where no single change helps, so the limits lie above the smallest boards."""
    first = em.generate("wild", 6, 8, seed=1)
    assert fails(first)
    found = find(boards(max_height=6, max_width=8), fails, settings=SEEDED)
    for board in found, em.shrink(first, fails):
        assert fails(board)
        assert board.height * board.width <= most_cells
        assert len(board.holes) <= 2


def test_an_exception_ends_the_shrinking() -> None:
    with pytest.raises(ZeroDivisionError):
        em.shrink(em.generate(), lambda board: 1 / (board.width - board.width))


def test_a_unique_board_has_one_optimal_beam() -> None:
    plain, unique = em.generate("open", 4, 5), em.generate("open", 4, 5, unique=True)
    assert em.count(plain).unique is False
    assert (em.count(unique).beams, em.solve(unique).strength) == (1, em.solve(plain).strength)
    with pytest.raises(em.ArgumentError, match="no board with one optimal beam"):
        em.generate("open", 1, 1, holes=4, unique=True)
