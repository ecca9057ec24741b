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
    title: str
    flags: tuple[str, ...]


class Peer(NamedTuple):
    title: str
    environment: str


OURS = {
    "default": Ours("exactmirrors", ()),
    "sat": Ours("exactmirrors --backend sat", ("--backend", "sat")),
    "ilp": Ours("exactmirrors --backend ilp", ("--backend", "ilp")),
    "threads": Ours("exactmirrors --threads 2", ("--threads", "2")),
}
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


COMPARISON = Trial(("default", "sat", "threads", "cpsat", "highs", "scip"), 30)
REACH = Trial(("threads",), 30)
SCALE = Trial(("threads",), 60)
GENERATED = "1000x1000"
PLAN = {
    "contest": COMPARISON,
    "hard": COMPARISON,
    "20x20": COMPARISON,
    "30x30": COMPARISON,
    "50x50": REACH,
    "100x100": REACH,
    "300x300": SCALE,
    GENERATED: SCALE,
}
HEADLINE_SETS = ("contest", "hard")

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

# Measurements that are named as sets are.
EXTRAS = (STOPS, CERTIFICATES, BATCH, COMMANDS)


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
            raise ValueError(f"{word}: no such set or board")
        if not path.is_relative_to(BOARDS):
            return [(f"extra/{path.name}", path, SCALE)]
        names = [str(path.relative_to(BOARDS))]
    return [(name, board_path(name), PLAN.get(name.split("/")[0], COMPARISON)) for name in names]
