"""`explain`."""

import pickle
import time
from xml.etree import ElementTree

import pytest
from samples import BOARDS, EXAMPLE, NO_BEAM, recorded

import exactmirrors as em


@pytest.mark.parametrize("row", recorded("optima.tsv", "standins/"), ids=lambda row: row["board"])
def test_the_steps_add_up_to_the_recorded_optimum(row: dict[str, str]) -> None:
    why = em.explain(BOARDS / row["board"])
    assert why.total is not None
    assert why.total - sum(step.loss for step in why.steps) == int(row["lower"]) == why.strength
    assert why.result.verified
    for step in why.steps:
        assert all(why.result.board.rows[row][column] == "?" for row, column in step.cells)
        assert step.title
        assert step.kind == "search" or sum(path.length for path in step.paths) == step.loss
        assert not step.regions or sum(region.cost for region in step.regions) == step.loss


def test_a_path_is_a_list_of_points() -> None:
    """The best beam joins the two holes with the most wire between them, and avoids (0, 1)."""
    why = em.explain("2 2\n??\n.@\n3\n0 1\n1 4\n3 0\n")
    assert why.steps[1].paths == [em.WirePath([(1, 1), (0, 1)], 1)]


def test_words_and_picture() -> None:
    why = pickle.loads(pickle.dumps(em.explain(EXAMPLE, backend="ilp")))
    assert str(why).startswith("Why no beam is stronger than 30\n")
    assert ElementTree.fromstring(why.svg()).tag.endswith("svg")
    assert "absorbed by the border at (2, 1)" in em.explain(NO_BEAM).steps[1].text


def test_a_limit_may_come_before_any_step() -> None:
    """The callback holds the search until the limit, and the time for a certificate, are past."""
    board = em.generate("open", 250, 250)
    why = em.explain(board, time_limit=0, progress=lambda _: time.sleep(0.4))
    assert (why.total, why.steps, why.bound, bool(why)) == (None, [], 4 * 250 * 250, False)
    assert "stopped before" in str(why)
