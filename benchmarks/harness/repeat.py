"""The one rule by which every solver's short runs are repeated."""

from collections.abc import Callable
from typing import TypeVar

MOST_RUNS = 9
ENOUGH_SECONDS = 0.2

Run = TypeVar("Run")


def repeat(run: Callable[[], Run], seconds: Callable[[Run], float]) -> list[Run]:
    runs = [run()]
    while len(runs) < MOST_RUNS and sum(map(seconds, runs)) < ENOUGH_SECONDS:
        runs.append(run())
    return runs
