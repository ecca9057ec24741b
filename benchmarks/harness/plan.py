"""Which solver meets which board, and for how long."""

import os
import random
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
BOARDS = ROOT / "benchmarks/boards"
BUILD = ROOT / os.environ.get("EXACTMIRRORS_BUILD_DIR", "build")
PEER_HOME = Path(os.environ.get("EXACTMIRRORS_PEERS", ROOT / "build-peers"))


class Ours(NamedTuple):
    flags: str
    baseline: bool = False  # run by the program that `--baseline` names

    @property
    def title(self) -> str:
        return f"{'baseline' if self.baseline else 'exactmirrors'} {self.flags}".strip()


class Peer(NamedTuple):
    title: str
    environment: str


OURS = {
    "default": Ours(""),
    "sat": Ours("--backend sat"),
    "ilp": Ours("--backend ilp"),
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
PEERS = {
    "cpsat": Peer("CP-SAT", "cpsat"),
    "highs": Peer("HiGHS", "mip"),
    "scip": Peer("SCIP", "mip"),
    "circuit": Peer("CP-SAT, circuit model", "cpsat"),
}
TITLES = {name: ours.title for name, ours in OURS.items()}
TITLES |= {name: peer.title for name, peer in PEERS.items()}


class Trial(NamedTuple):
    solvers: tuple[str, ...]
    limit: float


TRAIL_PEERS = ("cpsat", "highs", "scip")
COMPARISON = Trial(("default", "sat", "threads", *TRAIL_PEERS), 10)
SHORT_COMPARISON = Trial(COMPARISON.solvers, 5)
REACH = Trial(("threads",), 30)
TRAIL = Trial(("sat", "ilp"), 10)
FLOW = Trial(("flow-sat", "flow-ilp"), 10)
BARE_TRAIL = Trial(("bare-sat", "bare-ilp"), 10)
# It cannot finish at 9×20, so more time or more such boards would only repeat the limit.
BARE_FLOW = Trial(("bare-flow-sat", "bare-flow-ilp"), 2)
CIRCUIT = Trial(("circuit",), 5)


def beside_baseline(solvers: tuple[str, ...], limit: float) -> Trial:
    return Trial(tuple(name for new in solvers for name in (new, BASELINES[new])), limit)


GENERATED = "1000x1000"
# How a set runs when it is named by itself.
PLAN = {
    "standins": COMPARISON,
    "contest": COMPARISON,
    "hard": COMPARISON,
    "20x20": SHORT_COMPARISON,
    "30x30": SHORT_COMPARISON,
    "50x50": REACH,
    "100x100": REACH,
    "300x300": REACH,
    GENERATED: REACH,
}
HEADLINE_SETS = ("contest", "hard")
HEADLINE_SOLVERS = ("default", "sat", "ilp", "threads")

BASELINE = "baseline"
# The trials of each part, by set. A part holds both sides of every ratio that it is there for.
PARTS: dict[str, dict[str, tuple[Trial, ...]]] = {
    "peers": dict.fromkeys(HEADLINE_SETS, (COMPARISON,)),
    "encodings": dict.fromkeys(("standins", "contest", "hard"), (TRAIL, FLOW)),
    "circuit": {"contest": (FLOW, CIRCUIT)},
    "bare": {"standins": (BARE_TRAIL, BARE_FLOW), "contest": (BARE_TRAIL,)},
    "medium": dict.fromkeys(("20x20", "30x30"), (SHORT_COMPARISON,)),
    "large": dict.fromkeys(("50x50", "100x100"), (REACH,)),
    "huge": dict.fromkeys(("300x300", GENERATED), (REACH,)),
    BASELINE: {
        "contest": (beside_baseline(("default", "sat", "threads"), COMPARISON.limit),),
        "50x50": (beside_baseline(REACH.solvers, REACH.limit),),
    },
}

CERTIFICATES = "certificates"
CERTIFIED_SETS = ("contest", "hard", "20x20", "30x30")

STOPS = "stops"
STOP_BOARDS = (
    "30x30/pillars.txt",
    "100x100/pillars.txt",
    "300x300/mixed.txt",
    f"{GENERATED}/dense.txt",
)
STOP_SOLVERS = ("sat", "ilp")

BATCH = "batch"
COMMANDS = "commands"

# The parts that are not made of trials.
EXTRAS = (STOPS, CERTIFICATES, BATCH, COMMANDS)
ALL_PARTS = (*PARTS, *EXTRAS)


def dense_board(size: int) -> str:
    """A board of the family `dense`, too large to keep as a file."""
    draw = random.Random(size)
    rows = ["".join(draw.choices("?./\\|-@", (80, 6, 3, 3, 1, 1, 6), k=size)) for _ in range(size)]
    sides = [(along, edge) for along in range(1, 2 * size, 2) for edge in (0, 2 * size)]
    sides += [(y, x) for x, y in sides]
    holes = [f"{x} {y}" for x, y in sides if draw.random() < 0.15]
    return "\n".join([f"{size} {size}", *rows, str(len(holes)), *holes, ""])


def board_path(name: str) -> Path:
    """The file of a board of the sets."""
    if not name.startswith(f"{GENERATED}/"):
        return BOARDS / name
    path = BUILD / "boards" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(dense_board(1000))
    return path


def select(word: str) -> list[tuple[str, Path, Trial]]:
    """The boards that a set's name or a file's path stands for."""
    if word == GENERATED:
        names = [f"{GENERATED}/dense.txt"]
    elif "/" not in word and (BOARDS / word).is_dir():
        names = [f"{word}/{path.name}" for path in sorted((BOARDS / word).glob("*.txt"))]
    else:
        path = (Path(word) if Path(word).exists() else BOARDS / word).resolve()
        if not path.is_file():
            raise ValueError(f"{word}: no such part, set or board")
        if not path.is_relative_to(BOARDS):
            return [(f"extra/{path.name}", path, REACH)]
        names = [str(path.relative_to(BOARDS))]
    return [(name, board_path(name), PLAN.get(name.split("/")[0], COMPARISON)) for name in names]


def schedule(word: str) -> list[tuple[str, Path, tuple[Trial, ...]]]:
    """The boards and trials that a part, a set or a file stands for."""
    if word in EXTRAS:
        return []
    if word not in PARTS:
        return [(name, path, (trial,)) for name, path, trial in select(word)]
    return [
        (name, path, trials)
        for board_set, trials in PARTS[word].items()
        for name, path, _ in select(board_set)
    ]
