"""Outside solvers: a model out, and a solution back."""

import os
from ctypes import byref, c_int
from dataclasses import dataclass
from io import BytesIO
from typing import Literal, NamedTuple, Protocol, get_args

from ._boards import Answer, AnswerHandle, Board, BoardLike, as_board
from ._errors import ArgumentError, choice, encoded, exception, integer, label, reading
from ._keywords import Encoding
from ._library import MAX_SOLUTION_BYTES, CError, CExportRequest, CExportSize, slow
from ._rules import check
from ._solving import solve
from ._threads import write_to

# Each in the order of its enum in the header.
Format = Literal["cnf", "wcnf", "opb", "lp", "mps", "wcnf-2022", "opb-2024"]
DecodedStatus = Literal["valid", "unsatisfiable", "unknown"]
NamedTarget = Literal["optimum", "optimum+1"]
Target = int | NamedTarget


class BinaryFile(Protocol):
    def write(self, data: bytes, /) -> object: ...


class ExportSize(NamedTuple):
    variables: int
    constraints: int


@dataclass(frozen=True)
class Decoded:
    """A solver's output. "unsatisfiable" rests on its word.

    Only a "valid" one has an answer, and is true.
    """

    status: DecodedStatus
    strength: int
    answer: Answer | None

    def __bool__(self) -> bool:
        return self.status == "valid"


def _strength(board: Board, target: Target | None) -> int:
    if not isinstance(target, str):
        return 0 if target is None else integer("target", target, 1)
    above = choice("target", target, get_args(NamedTarget))
    strength = solve(board).strength + above
    if strength == 0:
        raise ArgumentError("the board has no valid beam, so no export is satisfiable")
    return strength


def _request(
    board: Board, format: Format, encoding: Encoding, target: Target | None, name: str | None = None
) -> CExportRequest:
    return CExportRequest(
        choice("format", format, get_args(Format)),
        choice("encoding", encoding, get_args(Encoding)),
        _strength(board, target),
        label(name),
    )


def export_to(
    file: BinaryFile,
    board: BoardLike,
    format: Format,
    *,
    encoding: Encoding = "trail",
    target: Target | None = None,
    name: str | None = None,
) -> ExportSize:
    """As export, but writes to a file opened with "wb", and never holds the whole text."""
    board, size = as_board(board), CExportSize()
    request = _request(board, format, encoding, target, name)
    write_to(
        file.write,
        lambda write, error: slow.em_export(
            board._handle, byref(request), write, None, byref(size), error
        ),
    )
    return ExportSize(size.variables, size.constraints)


def export(
    board: BoardLike,
    format: Format,
    *,
    encoding: Encoding = "trail",
    target: Target | None = None,
    name: str | None = None,
) -> str:
    """A model whose solutions are the valid beams, or those that reach `target`, which CNF needs.

    The targets "optimum" and "optimum+1" solve the board first. `name` is the board's,
    for the opening comment.
    """
    file = BytesIO()
    export_to(file, board, format, encoding=encoding, target=target, name=name)
    return file.getvalue().decode()


def decode(
    board: BoardLike,
    format: Format,
    output: str | bytes | os.PathLike[str],
    *,
    encoding: Encoding = "trail",
    target: Target | None = None,
) -> Decoded:
    """Reads a solver's output for that export. InputError if it is malformed or is no beam."""
    board = as_board(board)
    if isinstance(output, os.PathLike):
        with reading(output, MAX_SOLUTION_BYTES) as text:
            return decode(board, format, text, encoding=encoding, target=target)
    request, data = _request(board, format, encoding, target), encoded("a solver's output", output)
    kind, found, error = c_int(), AnswerHandle(), CError()
    if slow.em_decode(
        board._handle, byref(request), data, len(data), byref(kind), byref(found), byref(error)
    ):
        raise exception(error)
    answer = Answer._copy_of(board, found.value) if found.value else None
    strength = check(board, answer).strength if answer else 0
    return Decoded(get_args(DecodedStatus)[kind.value], strength, answer)
