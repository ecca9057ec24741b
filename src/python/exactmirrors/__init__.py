"""An exact solver for the laser-and-mirrors puzzle "Survival Signal".

>>> import exactmirrors as em
>>> em.solve("1 2\\n??\\n1\\n0 1\\n").strength
3
"""

from ._boards import FAMILIES, Answer, Board, generate
from ._errors import ArgumentError, Error, InputError, InternalError, OutOfMemoryError
from ._library import quick as _quick
from ._options import Options
from ._results import Count, Ranked, Result, Stats, Step
from ._rules import MISSIONS, Beam, Claim, Mission, Verdict, check, score, trace, verify
from ._solving import count, prove, solve
from .testing import assert_optimal

__version__: str = _quick.em_version().decode()

__all__ = [
    "FAMILIES",
    "MISSIONS",
    "Answer",
    "ArgumentError",
    "Beam",
    "Board",
    "Claim",
    "Count",
    "Error",
    "InputError",
    "InternalError",
    "Mission",
    "Options",
    "OutOfMemoryError",
    "Ranked",
    "Result",
    "Stats",
    "Step",
    "Verdict",
    "assert_optimal",
    "check",
    "count",
    "generate",
    "prove",
    "score",
    "solve",
    "trace",
    "verify",
]
