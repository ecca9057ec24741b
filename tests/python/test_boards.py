"""Boards, answers and the rules."""

import pickle
from pathlib import Path
from xml.etree import ElementTree

import pytest
from samples import ACROSS, BEST, EXAMPLE, NO_BEAM, ROOT, STRAIGHT

import exactmirrors as em


def test_a_board_gives_back_what_it_read() -> None:
    board = em.Board("1 2\n?/\n2\n0 1\n3 0\n")
    assert (board.height, board.width, board.rows) == (1, 2, ("?/",))
    assert board.holes == ((0, 1), (3, 0))
    assert str(board) == "1 2\n?/\n2\n0 1\n3 0\n"
    assert {board} == {em.Board.from_rows([["?", "/"]], [(3, 0), (0, 1)])}
    assert board != em.Board.from_rows(["?/"], [(0, 1)])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_as_people_save_it(tmp_path: Path, encoding: str) -> None:
    path = tmp_path / "board.txt"
    path.write_text(EXAMPLE.replace("\\", "₩"), encoding, newline="\r\n")
    board = em.Board.read(path)
    assert board == em.Board(EXAMPLE)
    assert board.notes
    assert em.solve(path).strength == 30
    path.write_text(BEST, "utf-8", newline="\r\n")
    assert em.check(board, path).strength == 30


def test_an_error_has_its_place_and_cause(tmp_path: Path) -> None:
    path = tmp_path / "bad.txt"
    path.write_text("2 2\n??\n?x\n1\n0 1\n")
    with pytest.raises(em.InputError) as caught:
        em.Board.read(path)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.path, error.line, error.column, error.excerpt) == (str(path), 3, 2, "?x")
    assert "x" in error.cause
    assert str(error).startswith(f"{path}, line 3, column 2: {error.cause}")


@pytest.mark.parametrize("text", ["", "board.txt", "1 1\n\0\n0\n", "1 1\n\ud800\n0\n", "1001 1\n"])
def test_text_that_is_no_board(text: str) -> None:
    with pytest.raises(em.InputError):
        em.Board(text)


def test_an_endless_file_is_refused() -> None:
    with pytest.raises(em.InputError):
        em.Board.read("/dev/zero")


def test_generate_gives_the_released_board() -> None:
    assert em.generate("mixed", 3, 5, seed=7).rows == (".????", "?/..\\", "?.???")
    board = em.generate("mixed", 2, 3, shares=[1, 0, 0, 0, 0], holes=4)
    assert (board.rows, len(board.holes)) == (("???", "???"), 4)
    assert em.generate(height=1, width=1, shares=[0, 0, 0, 0, 1], allow_no_beam=True).rows == ("@",)


@pytest.mark.parametrize(
    "recipe",
    [
        {"family": "mixed\0"},
        {"height": 1001},
        {"width": 2**32 + 5},
        {"seed": -1},
        {"seed": 2**64},
        {"shares": [1, 2]},
        {"shares": [0] * 5},
        {"holes": 0},
    ],
)
def test_a_recipe_out_of_range(recipe: dict[str, object]) -> None:
    with pytest.raises(em.ArgumentError):
        em.generate(**recipe)  # type: ignore[arg-type]


def test_check() -> None:
    assert em.check(EXAMPLE, BEST) == em.Verdict(True, 30)
    assert em.check(EXAMPLE, ACROSS).strength == 6
    verdict = em.check(NO_BEAM, "0 1\n.\n")
    assert not verdict
    assert (verdict.strength, verdict.at) == (0, (2, 1))
    assert verdict.reason
    with pytest.raises(em.InputError) as caught:
        em.check(EXAMPLE, BEST.replace(".@..", ".@."))
    assert caught.value.line == 3


def test_an_answer_of_another_size_is_refused() -> None:
    with pytest.raises(em.InputError):
        em.check(EXAMPLE, em.Answer(NO_BEAM, "0 1\n.\n"))


def test_an_answer_is_read_strictly_unless_asked() -> None:
    fenced = f"```\n{BEST}```\n"
    with pytest.raises(em.InputError):
        em.Answer(EXAMPLE, fenced)
    answer = em.Answer(EXAMPLE, fenced, lenient=True)
    assert (str(answer), answer.entry, len(answer.notes)) == (BEST, (8, 5), 1)
    assert em.Answer.from_rows(EXAMPLE, answer.rows, answer.entry) == answer


def test_trace() -> None:
    points = (*((x, 7) for x in range(6)), (5, 8))
    assert em.trace(EXAMPLE, ACROSS) == em.Beam(points, "out", 6)
    endings = [em.trace(NO_BEAM, f"0 1\n{cell}\n").ending for cell in ".@-"]
    assert endings == ["wall", "block", "edge_on"]
    assert em.trace("1 1\n?\n1\n0 1\n", "0 1\n|\n") == em.Beam(((0, 1), (1, 1)), "returned", 1)
    with pytest.raises(em.ArgumentError, match="holes"):
        em.trace(NO_BEAM, "2 1\n.\n")


def test_score() -> None:
    assert [em.score(strength, mission=2) for strength in (0, 24, 26, 30)] == [0, 4.2, 5.3, 7]
    assert em.MISSIONS[12] == em.Mission(11, 320, 396, (9, 20))
    assert em.score(15, mission=em.Mission(2.5, 10, 20)) == 2
    for mission in (0, 13, em.Mission(5, 10, 10), em.Mission(0.25, 1, 2)):
        with pytest.raises(em.ArgumentError):
            em.score(1, mission=mission)


def test_a_stored_certificate_is_true_of_its_board_alone() -> None:
    certificate = (ROOT / "tests/stored/example-1.cert").read_bytes()
    assert em.verify(EXAMPLE, certificate) == em.Claim("optimum", 30, 30, 30)
    with pytest.raises(em.InputError):
        em.verify(NO_BEAM, certificate)


def test_a_picture_against_another_answer() -> None:
    answer = em.Answer(EXAMPLE, ACROSS)
    assert "░" in answer.picture(against=BEST)
    assert "the other answer" in answer.svg(against=BEST)
    with pytest.raises(em.InputError):
        answer.svg(against=em.Answer(NO_BEAM, "0 1\n.\n"))


def test_pictures_for_a_notebook() -> None:
    shown: list[tuple[em.Board | em.Answer | em.Result, str]] = [
        (em.Board(EXAMPLE), "Board 4x4"),
        (em.Answer(EXAMPLE, STRAIGHT), "Invalid"),
        (em.solve(EXAMPLE), "Strength 30"),
        (em.solve(NO_BEAM), "Board 1x1"),
    ]
    for value, headline in shown:
        svg = ElementTree.fromstring(value._repr_svg_() or "")
        assert svg.findtext("{*}title", "").startswith(headline)
        assert headline in value.picture()
        assert value.picture(ascii=True).isascii()
    assert em.generate("open", 101, 100)._repr_svg_() is None
