"""Missions: the contest's, and those of a table."""

import os
from collections.abc import Iterator, Mapping
from ctypes import byref, c_void_p
from dataclasses import dataclass
from types import MappingProxyType

from ._errors import ArgumentError, encoded, exception, integer, reading, real
from ._library import MAX_INT, MAX_TABLE_BYTES, CError, CMission, CScoring, quick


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

MissionLike = int | Mission


def as_scoring(mission: MissionLike) -> CScoring:
    number = 0
    if not isinstance(mission, Mission):
        number = integer("mission", mission, 1, len(MISSIONS))
        mission = MISSIONS[number]
    alpha = integer("alpha", mission.alpha, 1)
    beta = integer("beta", mission.beta, 1)
    if alpha >= beta:
        raise ArgumentError("alpha must be less than beta")
    marks = 10 * real("points", mission.points, MAX_INT)
    if abs(marks - round(marks)) > 1e-5:  # more than rounding explains
        raise ArgumentError(f"points must be in whole tenths, not {mission.points}")
    return CScoring(mission=number, tenths=round(marks), alpha=alpha, beta=beta)


def scoring_on(board: c_void_p, mission: MissionLike) -> CScoring:
    """As as_scoring, but a mission of the contest refuses a board of another size."""
    scoring, error = as_scoring(mission), CError()
    numbers = (number for number, known in MISSIONS.items() if known == mission)
    if quick.em_mission_fit(next(numbers, scoring.mission), board, byref(error)):
        raise exception(error)
    return scoring


def table(source: str | bytes | os.PathLike[str]) -> dict[int, Mission]:
    """Reads a table of missions as a spreadsheet saves it, and gives them by their numbers."""
    if isinstance(source, os.PathLike):
        with reading(source, MAX_TABLE_BYTES) as text:
            return table(text)
    data, handle, error = encoded("a table", source), c_void_p(), CError()
    try:
        if quick.em_table_parse(data, len(data), byref(handle), byref(error)):
            raise exception(error)
        missions: dict[int, Mission] = {}
        row = CScoring()
        while quick.em_table_row(handle, len(missions), byref(row)):
            missions[row.mission] = Mission(row.tenths / 10, row.alpha, row.beta)
        return missions
    finally:
        quick.em_table_free(handle)
