"""What needs no solver: checking, tracing, scoring and verifying."""

import math
from collections.abc import Iterator, Mapping
from ctypes import byref
from dataclasses import dataclass
from types import MappingProxyType
from typing import Literal, get_args

from ._boards import AnswerLike, BoardLike, Point, as_answer, as_board
from ._errors import ArgumentError, encoded, exception, integer, real
from ._library import MAX_INT, CBeam, CClaim, CError, CMission, CScoring, CVerdict, quick, slow

# Each in the order of its enum in the header.
Ending = Literal["out", "returned", "wall", "block", "edge_on", "unfilled"]
ClaimKind = Literal["optimum", "no_beam", "unreachable", "reachable", "bound"]


@dataclass(frozen=True)
class Verdict:
    """True if the answer is valid. Otherwise the strength is 0, for `reason`, found `at`."""

    valid: bool
    strength: int
    reason: str | None = None
    at: Point | None = None

    def __bool__(self) -> bool:
        return self.valid


def check(board: BoardLike, answer: AnswerLike) -> Verdict:
    """Traces an answer by the rules. Text that is no answer at all raises InputError."""
    board, verdict = as_board(board), CVerdict()
    if quick.em_check(board._handle, as_answer(board, answer)._handle, byref(verdict)):
        return Verdict(True, verdict.strength)
    return Verdict(False, 0, verdict.reason.decode(errors="replace"), (verdict.x, verdict.y))


@dataclass(frozen=True)
class Beam:
    """A beam's points, half a cell apart. The way back from a flat mirror is left out."""

    points: tuple[Point, ...]
    ending: Ending
    strength: int


def trace(board: BoardLike, answer: AnswerLike) -> Beam:
    """Follows the beam through an answer's cells, whether or not they keep the board's."""
    board, beam = as_board(board), CBeam()
    answer = as_answer(board, answer)
    if not quick.em_beam_start(board._handle, answer._handle, *answer.entry, byref(beam)):
        raise ArgumentError(f"the entry {answer.entry} is not one of the board's holes")
    points = [answer.entry]
    while quick.em_beam_step(board._handle, answer._handle, byref(beam)):
        points.append((beam.x, beam.y))
    ending = get_args(Ending)[beam.state - 1]
    return Beam(tuple(points), ending, quick.em_beam_strength(byref(beam)))


@dataclass(frozen=True)
class Mission:
    """Strength `alpha` earns 60% of the points, and `beta` all of them."""

    points: float
    alpha: int
    beta: int
    size: tuple[int, int] | None = None


def _missions() -> Iterator[Mission]:
    number, found = 1, CMission()
    while quick.em_mission_get(number, byref(found)):
        yield Mission(found.points, found.alpha, found.beta, (found.height, found.width))
        number += 1


MISSIONS: Mapping[int, Mission] = MappingProxyType(dict(enumerate(_missions(), 1)))


def score(strength: int, *, mission: int | Mission) -> float:
    """The points for a strength, rounded down to a tenth, in a contest's mission or your own."""
    if not isinstance(mission, Mission):
        mission = MISSIONS[integer("mission", mission, 1, len(MISSIONS))]
    alpha = integer("alpha", mission.alpha, 1)
    beta = integer("beta", mission.beta, alpha + 1)
    marks = 10 * real("points", mission.points, MAX_INT)
    if not math.isclose(marks, round(marks)):
        raise ArgumentError(f"points must be in whole tenths, not {mission.points}")
    scoring = CScoring(tenths=round(marks), alpha=alpha, beta=beta)
    tenths: int = quick.em_scoring_tenths(byref(scoring), integer("strength", strength))
    return tenths / 10


@dataclass(frozen=True)
class Claim:
    """What a certificate proves about `number`. `strength` is that of its answer, or 0."""

    kind: ClaimKind
    number: int
    strength: int
    bound: int | None


def verify(board: BoardLike, certificate: str | bytes) -> Claim:
    """Checks a certificate's text with no solver. InputError unless it is true of this board."""
    data, claim, error = encoded("a certificate", certificate), CClaim(), CError()
    if slow.em_verify(as_board(board)._handle, data, len(data), byref(claim), byref(error)):
        raise exception(error)
    bound = claim.bound if claim.bound >= 0 else None
    return Claim(get_args(ClaimKind)[claim.kind], claim.number, claim.strength, bound)
