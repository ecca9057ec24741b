"""An exact solver for the laser-and-mirrors puzzle "Survival Signal".

>>> import exactmirrors as em
>>> em.solve("1 2\\n??\\n1\\n0 1\\n").strength
3
"""

from ._boards import Answer, Board
from ._errors import ArgumentError, Error, InputError, InternalError, OutOfMemoryError
from ._exchange import Decoded, ExportSize, decode, export, export_to
from ._explaining import Explanation, Reason, Region, WirePath, explain
from ._generating import FAMILIES, generate
from ._library import quick as _quick
from ._missions import MISSIONS, Mission, table
from ._options import Options
from ._page import page
from ._results import LP_SOLVER, SAT_SOLVER, Count, Ranked, Result, Stats, Step
from ._rules import Beam, Claim, Verdict, check, gap, score, standing, trace, verify
from ._shrinking import shrink
from ._solving import count, prove, solve
from .testing import assert_optimal

__version__: str = _quick.em_version().decode()

__all__ = [
    "FAMILIES",
    "LP_SOLVER",
    "MISSIONS",
    "SAT_SOLVER",
    "Answer",
    "ArgumentError",
    "Beam",
    "Board",
    "Claim",
    "Count",
    "Decoded",
    "Error",
    "Explanation",
    "ExportSize",
    "InputError",
    "InternalError",
    "Mission",
    "Options",
    "OutOfMemoryError",
    "Ranked",
    "Reason",
    "Region",
    "Result",
    "Stats",
    "Step",
    "Verdict",
    "WirePath",
    "assert_optimal",
    "check",
    "count",
    "decode",
    "explain",
    "export",
    "export_to",
    "gap",
    "generate",
    "page",
    "prove",
    "score",
    "shrink",
    "solve",
    "standing",
    "table",
    "trace",
    "verify",
]
