"""Tables, scores in pictures, and the web page."""

import json
from pathlib import Path
from typing import Any

import pytest
from samples import ACROSS, BEST, EXAMPLE, NO_BEAM, STRAIGHT

import exactmirrors as em


def data_of(page: str) -> Any:
    """Reads as a browser does, for which the first end tag closes the script."""
    return json.loads(page.partition('type="application/json">')[2].partition("</script")[0])


def test_a_table(tmp_path: Path) -> None:
    path = tmp_path / "missions.csv"
    path.write_text("beta;mission;alpha;points\n32;3;24;7,5\n9;0;4;1\n", encoding="utf-16")
    assert em.table(path) == {0: em.Mission(1, 4, 9), 3: em.Mission(7.5, 24, 32)}
    with pytest.raises(em.InputError, match="line 2: a quotation mark"):
        em.table('mission,points,alpha,beta,note\n1,5,1,3,"easy\n2,5,1,3,hard\n')


def test_a_score_and_colour_in_a_picture() -> None:
    """7.5 * (3/5 + 2/5 * 6/8) is 6.75."""
    assert "score 6.7 of 7.5" in em.Answer(EXAMPLE, BEST).svg(mission=em.Mission(7.5, 24, 32))
    assert "score 7.0 of 7;" in em.solve(EXAMPLE).picture(mission=2)
    assert "\x1b[" in em.Board(EXAMPLE).picture(color=True)


def test_a_page_holds_only_what_it_is_given() -> None:
    bare = data_of(em.page(EXAMPLE))
    assert (bare["rows"], bare["start"]) == (EXAMPLE.splitlines()[1:5], None)
    assert not {"best", "mission"} & bare.keys()
    full = data_of(em.page(EXAMPLE, ACROSS, solution=em.solve(EXAMPLE), mission=2))
    assert full["start"] == {"entry": [0, 7], "rows": ACROSS.splitlines()[1:]}
    assert [full["best"][key] for key in ("proved", "strength", "bound")] == [True, 30, 30]
    assert full["mission"] == {"number": 2, "points": 7, "alpha": 24, "beta": 29}
    assert data_of(em.page(EXAMPLE, STRAIGHT))["flaw"]
    assert data_of(em.page(NO_BEAM, solution=em.solve(NO_BEAM)))["best"]["answer"] is None
    with pytest.raises(em.ArgumentError, match="another board"):
        em.page(EXAMPLE, solution=em.solve(NO_BEAM))


@pytest.mark.parametrize("limit", [{"entry": (0, 7)}, {"exit": "mirror"}, {"max_mirrors": 0}])
def test_a_restricted_optimum_is_not_shown_as_the_boards(limit: Any) -> None:
    seen: list[em.Result] = []
    for solution in em.solve(EXAMPLE, progress=seen.append, **limit), seen[-1]:
        with pytest.raises(em.ArgumentError, match="restrictions"):
            em.page(EXAMPLE, solution=solution)


def test_a_name_stays_text() -> None:
    name = '</script><!-- "거울" \\ \n@data@'
    assert data_of(em.page(EXAMPLE, name=name))["name"] == name
    assert data_of(em.page(EXAMPLE, name="a\udcffb"))["name"] == "a?b"
