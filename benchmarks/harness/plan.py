"""Which solver meets which board, and for how long."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
BOARDS = ROOT / "benchmarks/boards"
BUILD = ROOT / os.environ.get("EXACTMIRRORS_BUILD_DIR", "build")


class Ours(NamedTuple):
    flags: str
    baseline: bool = False  # run by the program that `--baseline` names

    @property
    def title(self) -> str:
        return f"{'baseline' if self.baseline else 'exactmirrors'} {self.flags}".strip()


OURS = {
    "default": Ours(""),
    "sat": Ours("--backend sat"),
    "ilp": Ours("--backend ilp"),
    "sweep": Ours("--backend sweep"),
    "threads": Ours("--threads 2"),
    "flow-sat": Ours("--backend sat --encoding flow"),
    "flow-ilp": Ours("--backend ilp --encoding flow"),
    "bare-sat": Ours("--backend sat --presolve off"),
    "bare-ilp": Ours("--backend ilp --presolve off"),
    "bare-flow-sat": Ours("--backend sat --encoding flow --presolve off"),
    "bare-flow-ilp": Ours("--backend ilp --encoding flow --presolve off"),
}
# The baseline's counterpart of each solver that is compared with it.
BASELINES = {name: f"baseline-{name}" for name in ("default", "sat", "ilp", "threads")}
OURS |= {old: Ours(OURS[new].flags, baseline=True) for new, old in BASELINES.items()}
# This one has a shorter limit than its counterpart, so no ratio of their times is given.
OURS["baseline-bare-flow-sat"] = Ours(OURS["bare-flow-sat"].flags, baseline=True)
BASELINE_SOLVERS = {name for name, ours in OURS.items() if ours.baseline}
BARE_SOLVERS = {name for name, ours in OURS.items() if "--presolve off" in ours.flags}
PEERS = {"cpsat": "CP-SAT", "highs": "HiGHS", "scip": "SCIP", "rc2": "RC2", "cadical": "CaDiCaL"}
TITLES = {name: ours.title for name, ours in OURS.items()} | PEERS


class Trial(NamedTuple):
    solvers: tuple[str, ...]
    limit: float


COMPARISON = Trial(("default", "sat", "threads", *PEERS), 10)
# A trial's baselines run only when their program is given.
FULL_COMPARISON = Trial(
    ("default", "baseline-default", "sat", "baseline-sat", "ilp", "sweep", "threads", *PEERS),
    COMPARISON.limit,
)
SHORT_COMPARISON = Trial(("baseline-default", *COMPARISON.solvers), 2)
WITHOUT_PEERS = Trial(("default", "sat", "threads"), 2)
NARROW = Trial(("default", "baseline-default", "sweep", "sat", "ilp"), 10)
REACH = Trial(("threads", "baseline-threads"), 30)
OWN_REACH = Trial(("threads",), REACH.limit)
SHORT_REACH = Trial(("threads",), 15)
TRAIL = Trial(("sat", "ilp"), 10)
FLOW = Trial(("flow-sat", "flow-ilp"), 2)
BARE_TRAIL = Trial(("bare-sat", "bare-ilp"), 10)
# Release 1.2 seldom finishes at 9×20, so more time for the baseline would only repeat the limit.
BARE_FLOW_SAT = (Trial(("bare-flow-sat",), 15), Trial(("baseline-bare-flow-sat",), 2))
BARE_FLOW_ILP = Trial(("bare-flow-ilp",), 10)


FIRST_FAMILIES = (
    "mixed",
    "open",
    "dense",
    "sparse",
    "walls",
    "cross",
    "wild",
    "rooms",
    "pillars",
    "checker",
)
FAMILIES = (*FIRST_FAMILIES, "knight", "tiling", "maze")

LARGE, LARGER, HUGE, LARGEST = "new-100x100", "200x200", "new-300x300", "1000x1000"
MAZES = "mazes"
# A part runs these with so many seeds in a row, and the baseline with the first.
REACH_SETS, REACH_SEEDS = (LARGE, LARGER, HUGE), 3
LARGE_FAMILIES = sorted(family for family in FIRST_FAMILIES if family != "wild")
# The sets that `generate` makes: a family and a size for each label. A board's name is its label
# and its seed, so that no result for one seed is ever held against another's.
GENERATED = {
    LARGE: {family: (family, "100x100") for family in LARGE_FAMILIES},
    LARGER: {family: (family, LARGER) for family in LARGE_FAMILIES},
    HUGE: {family: (family, "300x300") for family in LARGE_FAMILIES},
    LARGEST: {"dense": ("dense", LARGEST)},
    MAZES: {f"{side}x{side}": ("maze", f"{side}x{side}") for side in range(40, 201, 20)},
}
# How a set runs when it is named by itself.
PLAN = {
    "standins": COMPARISON,
    "contest": FULL_COMPARISON,
    "hard": FULL_COMPARISON,
    "narrow": NARROW,
    "strips": NARROW,
    "20x20": SHORT_COMPARISON,
    "30x30": WITHOUT_PEERS,
    "50x50": REACH,
    "100x100": REACH,
    LARGE: REACH,
    LARGER: REACH,
    HUGE: REACH,
    MAZES: REACH,
    "patterns": REACH,
    "300x300": REACH,
    LARGEST: SHORT_REACH,
}
HEADLINE_SETS = ("contest", "hard")
HEADLINE_SOLVERS = ("default", "sat", "ilp", "sweep", "threads", *BASELINES.values())


def as_planned(*sets: str) -> dict[str, tuple[Trial, ...]]:
    return {name: (PLAN[name],) for name in sets}


BARE = "bare"

# The trials of each part, by set. A part holds both sides of every ratio that it is there for.
# The latest run counts, so `peers` comes after the parts that share solvers and boards with it.
PARTS: dict[str, dict[str, tuple[Trial, ...]]] = {
    "encodings": dict.fromkeys(HEADLINE_SETS, (TRAIL, FLOW)),
    BARE: {
        "standins": (BARE_TRAIL, *BARE_FLOW_SAT, BARE_FLOW_ILP),
        "contest": (BARE_TRAIL, *BARE_FLOW_SAT),
        "hard": BARE_FLOW_SAT,
    },
    "peers": as_planned(*HEADLINE_SETS),
    "narrow": as_planned("narrow", "strips"),
    "medium": as_planned("20x20", "30x30"),
    "large": as_planned("50x50", LARGE),
    "larger": as_planned(LARGER),
    "patterns": as_planned("patterns"),
    "huge": as_planned(HUGE, LARGEST),
}

CERTIFICATES = "certificates"
CERTIFIED_SETS = ("contest", "hard", "20x20", "30x30", MAZES)


class Question(NamedTuple):
    """What an outside solver is asked about an export."""

    title: str
    format: str
    excess: int | None  # the target less the optimum, if there is a target
    solver: tuple[str | Path, ...]
    sets: tuple[str, ...]


EXPORTS = "exports"
EXPORTED_SETS = ("standins", *HEADLINE_SETS)
ENCODINGS = ("trail", "flow")
# The stopwatch does not search the PATH.
CADICAL = (shutil.which("cadical") or "cadical", "-q")
# RC2 prints its model only with -vv.
RC2 = (sys.executable, Path(sys.executable).with_name("rc2.py"), "-vv")
QUESTIONS = {
    "find": Question("CaDiCaL finds a beam at the optimum", "cnf", 0, CADICAL, EXPORTED_SETS),
    "refute": Question("CaDiCaL refutes the optimum + 1", "cnf", 1, CADICAL, EXPORTED_SETS),
    "maximise": Question("RC2 solves the WCNF", "wcnf", None, RC2, ("standins",)),
}
EXPORT_LIMIT = 15
# Most of release 1.2's exports of 9×20 boards would reach the longer limit too.
BASELINE_EXPORT_LIMIT = 2

STOPS = "stops"
STOP_BOARDS = (
    "slow/knight.txt",
    "300x300/mixed.txt",
    f"{LARGEST}/dense-1.txt",
)
STOP_SOLVERS = ("default", "sat", "ilp")

LIBRARY = "library"
SURVEY = "survey"
BATCH = "batch"
WEB = "web"

# The parts that are not made of trials.
EXTRAS = (STOPS, CERTIFICATES, LIBRARY, SURVEY, BATCH, WEB, EXPORTS)
ALL_PARTS = (*PARTS, *EXTRAS)
# The others are slow, mostly wait for a limit, and run only when named.
DEFAULT_PARTS = tuple(part for part in ALL_PARTS if part not in (BARE, EXPORTS))
# Each of these is published on a page of its own, so that it can be measured again alone.
OWN_PAGES = {BARE: "Without the presolve", EXPORTS: "Outside solvers on the exports"}


def board_path(name: str) -> Path:
    """The file of a board of the sets."""
    return BUILD / "boards" / name if name.partition("/")[0] in GENERATED else BOARDS / name


def write_if_generated(program: Path, name: str) -> None:
    board_set, path = name.partition("/")[0], board_path(name)
    if board_set not in GENERATED:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    label, _, seed = path.stem.rpartition("-")
    family, size = GENERATED[board_set][label]
    recipe = [f"--family={family}", f"--size={size}", f"--seed={seed}"]
    path.write_bytes(subprocess.check_output([program, "generate", *recipe]))


def as_in_its_set(name: str) -> tuple[str, Path, Trial]:
    return name, board_path(name), PLAN.get(name.split("/")[0], COMPARISON)


def as_given(path: Path, folder: Path) -> tuple[str, Path, Trial]:
    """A board of the sets keeps its name. Any other is named by its path from the folder."""
    if path.is_relative_to(BOARDS):
        return as_in_its_set(str(path.relative_to(BOARDS)))
    return f"extra/{path.relative_to(folder)}", path, REACH


def boards_in(folder: Path) -> list[Path]:
    files = (path for ending in ("txt", "in") for path in folder.rglob(f"[!.]*.{ending}"))
    if boards := sorted(filter(Path.is_file, files)):
        return boards
    raise ValueError(f"{folder}: no board's name here ends in .txt or .in")


def select(word: str, seed: int) -> list[tuple[str, Path, Trial]]:
    """The boards that a set's name, or the path of a file or a folder, stands for."""
    board_set, _, label = word.removesuffix(".txt").partition("/")
    if labels := [known for known in GENERATED.get(board_set, ()) if label in ("", known)]:
        return [as_in_its_set(f"{board_set}/{known}-{seed}.txt") for known in labels]
    is_set = any(word == path.name and path.is_dir() for path in BOARDS.iterdir())
    path = (BOARDS / word if is_set or not Path(word).exists() else Path(word)).resolve()
    if path.is_dir():
        return [as_given(board, path) for board in boards_in(path)]
    if not path.is_file():
        raise ValueError(f"{word}: no such part, set, board or folder")
    return [as_given(path, path.parent)]


def schedule(word: str, seed: int) -> list[tuple[str, Path, tuple[Trial, ...]]]:
    """The boards and trials that a part, a set, a file or a folder stands for."""
    if word in EXTRAS:
        return []
    if word not in PARTS:
        return [(name, path, (trial,)) for name, path, trial in select(word, seed)]
    return [
        (name, path, (OWN_REACH,) if later else trials)
        for board_set, trials in PARTS[word].items()
        for later in range(REACH_SEEDS if board_set in REACH_SETS else 1)
        for name, path, _ in select(board_set, seed + later)
    ]
