"""Boards and answers. Neither can be changed, so threads may share them."""

import ctypes
import os
from collections.abc import Callable, Iterable
from ctypes import byref, c_int, c_void_p, pointer
from functools import cached_property, partial
from typing import Any, Self

from ._errors import (
    allocated,
    encoded,
    exception,
    flag,
    point,
    reading,
)
from ._library import (
    MAX_BOARD_BYTES,
    CError,
    CPicture,
    quick,
    slow,
    strings,
)
from ._missions import MissionLike, scoring_on
from ._threads import written

Point = tuple[int, int]

# A notebook draws a value unasked, and a larger picture would make it slow.
_MOST_CELLS_SHOWN = 10_000

_STYLE_UNICODE, _STYLE_ASCII, _STYLE_SVG = range(3)


class BoardHandle(c_void_p):
    def __del__(self, free: Any = quick.em_board_free) -> None:
        free(self)


class AnswerHandle(c_void_p):
    def __del__(self, free: Any = quick.em_answer_free) -> None:
        free(self)


def _formatted(write: Callable[..., int], handle: c_void_p) -> str:
    buffer = ctypes.create_string_buffer(write(handle, None, 0) + 1)
    write(handle, buffer, len(buffer))
    return buffer.value.decode()


def _picture(
    board: "Board",
    style: int,
    answer: "Answer | None" = None,
    against: "AnswerLike | None" = None,
    mission: MissionLike | None = None,
    color: bool = False,
) -> str:
    other = None if against is None else as_answer(board, against)
    scoring = None if mission is None else pointer(scoring_on(board._handle, mission))

    def draw(write: Any, error: Any) -> int:
        picture = CPicture(
            style, color, answer and answer._handle, scoring, other and other._handle
        )
        return int(slow.em_draw(board._handle, byref(picture), write, None, error))

    return written(draw)


def _text_style(ascii: bool) -> int:
    return _STYLE_ASCII if ascii else _STYLE_UNICODE


class Board:
    """A board, read from the contest's format. `str` gives that format."""

    def __init__(self, text: str | bytes) -> None:
        data, error = encoded("a board", text), CError()
        self._handle = BoardHandle()
        if quick.em_board_parse(data, len(data), byref(self._handle), byref(error)):
            raise exception(error)

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> Self:
        with reading(path, MAX_BOARD_BYTES) as text:
            return cls(text)

    @classmethod
    def from_rows(cls, rows: Iterable[Iterable[str]], holes: Iterable[Point]) -> Self:
        cells = ["".join(row) for row in rows]
        places = ["{} {}".format(*point("a hole", hole)) for hole in holes]
        size = f"{len(cells)} {len(cells[0]) if cells else 0}"
        return cls("\n".join([size, *cells, str(len(places)), *places]))

    @classmethod
    def _of(cls, handle: BoardHandle) -> Self:
        board = cls.__new__(cls)
        board._handle = handle
        return board

    @property
    def height(self) -> int:
        return int(quick.em_board_height(self._handle))

    @property
    def width(self) -> int:
        return int(quick.em_board_width(self._handle))

    @cached_property
    def rows(self) -> tuple[str, ...]:
        return tuple(str(self).splitlines()[1 : 1 + self.height])

    @cached_property
    def holes(self) -> tuple[Point, ...]:
        """Each as (x, y), where the cell in row r and column c has its centre at (2c+1, 2r+1)."""
        holes: list[Point] = []
        x, y = c_int(), c_int()
        while quick.em_board_hole(self._handle, len(holes), byref(x), byref(y)):
            holes.append((x.value, y.value))
        return tuple(holes)

    @property
    def notes(self) -> tuple[str, ...]:
        """What the reader had to reinterpret."""
        return tuple(strings(partial(quick.em_board_note, self._handle)))

    @property
    def fingerprint(self) -> str:
        """Identifies the cells and holes, as in the files that the program stores."""
        return f"{quick.em_board_fingerprint(self._handle):016x}"

    def picture(self, *, ascii: bool = False, color: bool = False) -> str:
        return _picture(self, _text_style(ascii), color=color)

    def svg(self) -> str:
        return _picture(self, _STYLE_SVG)

    def _repr_svg_(self) -> str | None:
        return self.svg() if self.height * self.width <= _MOST_CELLS_SHOWN else None

    def __str__(self) -> str:
        return _formatted(quick.em_board_format, self._handle)

    def __repr__(self) -> str:
        return f"<Board {self.height}x{self.width} {self.fingerprint}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return self.rows == other.rows and set(self.holes) == set(other.holes)

    def __hash__(self) -> int:
        return hash(self.fingerprint)

    def __reduce__(self) -> tuple[Any, ...]:
        return Board, (str(self),)


BoardLike = Board | str | bytes | os.PathLike[str]


def as_board(board: BoardLike) -> Board:
    if isinstance(board, Board):
        return board
    return Board.read(board) if isinstance(board, os.PathLike) else Board(board)


class Answer:
    """An entry and filled rows for a board, valid or not. `str` gives the contest's format.

    The text is read as a contest's judge would, or if `lenient` with a board's variations.
    """

    def __init__(self, board: BoardLike, text: str | bytes, *, lenient: bool = False) -> None:
        data, error = encoded("an answer", text), CError()
        self._board, self._handle = as_board(board), AnswerHandle()
        manner = flag("lenient", lenient)
        if quick.em_answer_parse(
            self._board._handle, data, len(data), manner, byref(self._handle), byref(error)
        ):
            raise exception(error)

    @classmethod
    def read(cls, board: BoardLike, path: str | os.PathLike[str], *, lenient: bool = False) -> Self:
        board = as_board(board)
        with reading(path, MAX_BOARD_BYTES) as text:
            return cls(board, text, lenient=lenient)

    @classmethod
    def from_rows(cls, board: BoardLike, rows: Iterable[Iterable[str]], entry: Point) -> Self:
        x, y = point("entry", entry)
        return cls(board, "\n".join([f"{x} {y}", *map("".join, rows)]))

    @classmethod
    def _copy_of(cls, board: Board, address: int) -> Self:
        answer = cls.__new__(cls)
        answer._board = board
        answer._handle = AnswerHandle(allocated(quick.em_answer_copy(address)))
        return answer

    @property
    def board(self) -> Board:
        return self._board

    @property
    def entry(self) -> Point:
        x, y = c_int(), c_int()
        quick.em_answer_entry(self._handle, byref(x), byref(y))
        return x.value, y.value

    @cached_property
    def rows(self) -> tuple[str, ...]:
        return tuple(str(self).splitlines()[1:])

    @property
    def notes(self) -> tuple[str, ...]:
        """What a lenient reading had to reinterpret."""
        return tuple(strings(partial(quick.em_answer_note, self._handle)))

    def picture(
        self,
        *,
        against: "AnswerLike | None" = None,
        ascii: bool = False,
        color: bool = False,
        mission: MissionLike | None = None,
    ) -> str:
        """`against` marks the stretches that only one of two beams uses; `mission` adds a score."""
        return _picture(self._board, _text_style(ascii), self, against, mission, color)

    def svg(
        self, *, against: "AnswerLike | None" = None, mission: MissionLike | None = None
    ) -> str:
        return _picture(self._board, _STYLE_SVG, self, against, mission)

    def _repr_svg_(self) -> str | None:
        return self.svg() if self._board.height * self._board.width <= _MOST_CELLS_SHOWN else None

    def __str__(self) -> str:
        return _formatted(quick.em_answer_format, self._handle)

    def __repr__(self) -> str:
        return f"<Answer {self._board.height}x{self._board.width} from {self.entry}>"

    def __eq__(self, other: object) -> bool:
        return str(self) == str(other) if isinstance(other, Answer) else NotImplemented

    def __hash__(self) -> int:
        return hash(str(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return Answer, (self._board, str(self))


AnswerLike = Answer | str | bytes | os.PathLike[str]


def as_answer(board: Board, answer: AnswerLike) -> Answer:
    """Another board's answer is read again, so that its size is this board's."""
    if isinstance(answer, Answer):
        return answer if answer.board is board else Answer(board, str(answer))
    return Answer.read(board, answer) if isinstance(answer, os.PathLike) else Answer(board, answer)
