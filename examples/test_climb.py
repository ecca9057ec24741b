import pytest

import exactmirrors as em
from climb import climb


@pytest.mark.parametrize("seed", range(5))
def test_optimal_on_small_boards(seed: int) -> None:
    board = em.generate("mixed", 3, 3, seed)
    em.assert_optimal(board, climb(board))


@pytest.mark.parametrize("family", ["open", "rooms", "dense"])
def test_close_on_larger_boards(family: str) -> None:
    board = em.generate(family, 4, 4, seed=1)
    em.assert_optimal(board, climb(board), max_gap=0.4)
