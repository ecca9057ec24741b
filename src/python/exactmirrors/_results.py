"""Results, as plain values copied from the library's."""

from ctypes import byref, c_int
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Literal, NamedTuple, cast

from ._boards import Answer, Board
from ._errors import digits
from ._library import CStep, quick, strings
from ._missions import MissionLike
from ._rules import gap

SAT_SOLVER: str = quick.em_sat_solver().decode()
LP_SOLVER: str = quick.em_lp_solver().decode()

Status = Literal["unknown", "feasible", "optimal", "infeasible", "reachable", "unreachable"]
Stop = Literal["time", "signal", "memory", "gap"]
_STATUSES = cast(tuple[Status, ...], tuple(strings(quick.em_status_name)))
_STOPS = cast(dict[int, Stop], dict(enumerate(strings(quick.em_stop_name, 1), 1)))
_PHASES = dict(enumerate(strings(quick.em_phase_name, 1), 1))
_COUNTERS = tuple(strings(quick.em_counter_name))


class Ranked(NamedTuple):
    strength: int
    answer: Answer


class Step(NamedTuple):
    """The strength and bound after an improvement, and the phase that made it."""

    seconds: float
    strength: int
    bound: int
    by: str | None


@dataclass
class Stats:
    counters: dict[str, int]
    seconds: dict[str, float]
    trace: list[Step]


@dataclass
class Result:
    """The best beam found, and a bound that no beam passes. With no beam the strength is 0.

    It is true only if that beam answers the question: for `prove`, only if it reaches the target.
    """

    board: Board = field(repr=False)
    status: Status
    strength: int
    bound: int
    answer: Answer | None = field(repr=False)
    mirrors: int
    seconds: float
    settled_by: str | None
    stopped_by: Stop | None
    verified: bool = field(repr=False)
    certificate: str | None = field(repr=False)
    answers: list[Ranked] = field(default_factory=list, repr=False)
    stats: Stats | None = field(default=None, repr=False)
    sat_solver: str = field(default=SAT_SOLVER, repr=False)
    restricted: bool = field(default=False, repr=False)  # by entry, exit or max_mirrors

    def __bool__(self) -> bool:
        return self.status in ("optimal", "feasible", "reachable")

    @property
    def gap(self) -> float:
        return gap(self.strength, self.bound)

    def picture(
        self, *, ascii: bool = False, color: bool = False, mission: MissionLike | None = None
    ) -> str:
        if self.answer:
            return self.answer.picture(ascii=ascii, color=color, mission=mission)
        return self.board.picture(ascii=ascii, color=color)

    def svg(self, *, mission: MissionLike | None = None) -> str:
        return self.answer.svg(mission=mission) if self.answer else self.board.svg()

    def _repr_svg_(self) -> str | None:
        return (self.answer or self.board)._repr_svg_()


@dataclass
class Count:
    """How many beams are optimal; None if a limit came first. `result` has one of them.

    It is true only if `by_strength` counts a beam.
    """

    strength: int
    beams: int | None
    by_strength: dict[int, int]
    result: Result = field(repr=False)

    def __bool__(self) -> bool:
        return bool(self.by_strength)

    @property
    def status(self) -> Status:
        return self.result.status

    @property
    def unique(self) -> bool | None:
        return None if self.beams is None else self.beams == 1

    def __repr__(self) -> str:
        counts = ", ".join(f"{key}: {digits(beams)}" for key, beams in self.by_strength.items())
        beams = digits(self.beams)
        return f"Count(strength={self.strength}, beams={beams}, by_strength={{{counts}}})"


def read_result(board: Board, pointer: int, restricted: bool) -> Result:
    answer = quick.em_result_answer(pointer)
    certificate = quick.em_result_certificate(pointer)
    return Result(
        board,
        _STATUSES[quick.em_result_status(pointer)],
        quick.em_result_strength(pointer),
        quick.em_result_bound(pointer),
        Answer._copy_of(board, answer) if answer else None,
        quick.em_result_mirrors(pointer),
        quick.em_result_seconds(pointer),
        _PHASES.get(quick.em_result_settled_by(pointer)),
        _STOPS.get(quick.em_result_stopped_by(pointer)),
        quick.em_result_verified(pointer),
        certificate.decode() if certificate else None,
        restricted=restricted,
    )


def read_top(board: Board, pointer: int) -> list[Ranked]:
    top: list[Ranked] = []
    strength = c_int()
    while answer := quick.em_result_top(pointer, len(top), byref(strength)):
        top.append(Ranked(strength.value, Answer._copy_of(board, answer)))
    return top


def read_stats(pointer: int) -> Stats:
    trace: list[Step] = []
    step = CStep()
    while quick.em_result_step(pointer, len(trace), byref(step)):
        trace.append(Step(step.seconds, step.strength, step.bound, _PHASES.get(step.by)))
    return Stats(
        {name: quick.em_result_counter(pointer, index) for index, name in enumerate(_COUNTERS)},
        {name: quick.em_result_phase_seconds(pointer, index) for index, name in _PHASES.items()},
        trace,
    )


def read_count(result: Result, pointer: int, at_least: int) -> Count:
    def counted(strength: int) -> int:
        # `int` itself refuses a text of more than 4,300 digits.
        return int(Decimal((quick.em_result_count(pointer, strength) or b"0").decode()))

    if result.status != "optimal":
        return Count(result.strength, 0 if result.status == "infeasible" else None, {}, result)
    strengths = range(result.strength, (at_least or result.strength) - 1, -1)
    by_strength = {strength: beams for strength in strengths if (beams := counted(strength))}
    return Count(result.strength, counted(result.strength), by_strength, result)
