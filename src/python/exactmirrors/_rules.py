"""What needs no solver: checking, tracing, scoring and verifying."""

from ctypes import byref
from dataclasses import dataclass
from typing import Literal, get_args

from ._boards import AnswerLike, BoardLike, Point, as_answer, as_board
from ._errors import ArgumentError, encoded, exception, integer
from ._library import CBeam, CClaim, CError, CVerdict, quick, slow
from ._missions import MissionLike, as_scoring, scoring_on

# Each in the order of its enum in the header.
Ending = Literal["out", "returned", "wall", "block", "edge_on", "unfilled"]
Standing = Literal["optimal", "suboptimal", "unproved", "above_bound"]
ClaimKind = Literal["optimum", "no_beam", "unreachable", "reachable", "bound"]


@dataclass(frozen=True)
class Verdict:
    """True if the answer is valid. Otherwise the strength is 0, for `reason`, found `at`."""

    valid: bool
    strength: int
    reason: str | None = None
    at: Point | None = None
    score: float | None = None  # in the mission, if one was given

    def __bool__(self) -> bool:
        return self.valid


def check(board: BoardLike, answer: AnswerLike, *, mission: MissionLike | None = None) -> Verdict:
    """Traces an answer by the rules. Text that is no answer at all raises InputError."""
    board, verdict = as_board(board), CVerdict()
    scoring = None if mission is None else scoring_on(board._handle, mission)
    valid = quick.em_check(board._handle, as_answer(board, answer)._handle, byref(verdict))
    points = quick.em_scoring_tenths(byref(scoring), verdict.strength) / 10 if scoring else None
    if valid:
        return Verdict(True, verdict.strength, score=points)
    reason = verdict.reason.decode(errors="replace")
    return Verdict(False, 0, reason, (verdict.x, verdict.y), points)


@dataclass(frozen=True)
class Beam:
    """A beam's points, half a cell apart. The way back from a flat mirror is left out.

    It is true only if the beam comes out through a hole.
    """

    points: tuple[Point, ...]
    ending: Ending
    strength: int

    def __bool__(self) -> bool:
        return self.strength > 0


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


def score(strength: int, *, mission: MissionLike) -> float:
    """The points for a strength, rounded down to a tenth, in a contest's mission or your own."""
    tenths: int = quick.em_scoring_tenths(byref(as_scoring(mission)), integer("strength", strength))
    return tenths / 10


def standing(strength: int, best: int, bound: int) -> Standing:
    """Judges a strength by the strongest beam that is known and a bound, as `judge` does."""
    figures = integer("strength", strength), integer("best", best), integer("bound", bound)
    found: Standing = get_args(Standing)[quick.em_standing_of(*figures)]
    return found


def gap(strength: int, bound: int) -> float:
    """(bound - strength) / bound, or 0 if the bound is not above the strength."""
    return float(quick.em_gap(integer("strength", strength), integer("bound", bound)))


@dataclass(frozen=True)
class Claim:
    """What a certificate proves about `number`. `strength` is that of its answer, or 0.

    It is true whatever its kind, since `verify` returns only a claim that has been proved.
    """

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
