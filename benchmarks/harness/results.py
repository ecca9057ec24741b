"""The raw results: JSON lines, each with the format's version and a kind."""

import json
import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import get_args

VERSION = 1


def percentile_99(values: Iterable[float]) -> float:
    """By nearest rank, so of fewer than 100 values it is the largest."""
    ordered = sorted(values)
    return ordered[math.ceil(99 * len(ordered) / 100) - 1]


@dataclass(frozen=True)
class Machine:
    date: str
    processor: str
    cores: int
    memory_gb: int
    versions: list[str]


@dataclass(frozen=True)
class Solve:
    """One solver on one board. With a fault, no figure of the run counts."""

    board: str
    solver: str
    limit: float
    strength: int = 0
    bound: int | None = None
    seconds: float = 0.0
    peak_mb: float = 0.0
    runs: int = 1
    fault: str | None = None
    too_wide: bool = False  # the sweep refused the board
    solving: float = 0.0  # the seconds without the start of the process, reading and writing
    settled_by: str | None = None

    @property
    def board_set(self) -> str:
        return self.board.rpartition("/")[0]

    @property
    def proved(self) -> bool:
        return self.fault is None and self.strength == self.bound

    @property
    def gap(self) -> float:
        if self.proved:
            return 0.0
        return 1 - self.strength / self.bound if self.bound and not self.fault else 1.0


@dataclass(frozen=True)
class Stop:
    """How late a run ended after it was told to; None if it finished before that."""

    board: str
    solver: str
    trigger: str
    after: float
    late: float | None
    fault: str | None = None


@dataclass(frozen=True)
class Certificate:
    """Seconds to solve without and with a certificate and to verify it, and its bytes."""

    board: str
    plain: float = 0.0
    certifying: float = 0.0
    verifying: float = 0.0
    size: int = 0
    formal: float = 0.0  # seconds in the verified checker
    fault: str | None = None


@dataclass(frozen=True)
class Export:
    """An outside solver on one export. Without seconds, it reached the limit or had a fault."""

    board: str
    question: str
    encoding: str
    baseline: bool
    limit: float
    size: int = 0
    seconds: float | None = None
    fault: str | None = None

    @property
    def title(self) -> str:
        return f"{self.question} {self.encoding}{' baseline' if self.baseline else ''}"


@dataclass(frozen=True)
class Batch:
    """A run of `batch` over generated boards. The peak is that of its largest process."""

    boards: int
    jobs: int
    seconds: float = 0.0
    peak_mb: float = 0.0
    fault: str | None = None
    stored: bool = True
    baseline: bool = False


@dataclass(frozen=True)
class Sample:
    """Seconds in `em_solve`, over generated boards of so many families."""

    families: int
    baseline: bool
    boards: int = 0
    proved: int = 0
    median: float = 0.0
    percentile_99: float = 0.0
    worst: float = 0.0
    slowest: str = ""
    peak_mb: float = 0.0
    fault: str | None = None
    backend: str = "auto"


@dataclass(frozen=True)
class Module:
    """The seconds that a typical solve takes in the program, and in the JavaScript module."""

    backend: str
    node: str
    native: float
    module: float


@dataclass(frozen=True)
class Part:
    """A part of the plan that ran to its end, and how long that took."""

    name: str
    seconds: float


Record = Machine | Solve | Stop | Certificate | Export | Batch | Sample | Module | Part
KINDS: dict[str, type[Record]] = {kind.__name__.lower(): kind for kind in get_args(Record)}


@dataclass
class Results:
    """A later measurement replaces an earlier one of the same thing."""

    machines: list[Machine] = field(default_factory=list)
    solves: dict[tuple[str, str], Solve] = field(default_factory=dict)
    stops: dict[tuple[str, str, str, float], Stop] = field(default_factory=dict)
    certificates: dict[str, Certificate] = field(default_factory=dict)
    exports: dict[tuple[str, str], Export] = field(default_factory=dict)
    batches: dict[tuple[int, bool, bool, int], Batch] = field(default_factory=dict)
    samples: dict[tuple[int, str, bool], Sample] = field(default_factory=dict)
    modules: dict[str, Module] = field(default_factory=dict)
    parts: dict[str, Part] = field(default_factory=dict)

    def add(self, record: Record) -> None:
        if isinstance(record, Solve):
            self.solves[record.board, record.solver] = record
        elif isinstance(record, Stop):
            self.stops[record.board, record.solver, record.trigger, record.after] = record
        elif isinstance(record, Certificate):
            self.certificates[record.board] = record
        elif isinstance(record, Export):
            self.exports[record.board, record.title] = record
        elif isinstance(record, Batch):
            self.batches[record.boards, record.stored, record.baseline, record.jobs] = record
        elif isinstance(record, Sample):
            self.samples[record.families, record.backend, record.baseline] = record
        elif isinstance(record, Module):
            self.modules[record.backend] = record
        elif isinstance(record, Part):
            self.parts[record.name] = record
        elif record not in self.machines:
            self.machines.append(record)


def append(path: Path, record: Record) -> None:
    fields = {"version": VERSION, "kind": type(record).__name__.lower(), **asdict(record)}
    if isinstance(record, Solve):
        fields |= {"proved": record.proved, "gap": record.gap}
    with path.open("a") as file:
        print(json.dumps(fields), file=file)


def records_in(path: Path) -> Iterator[Record]:
    for number, line in enumerate(path.read_text().splitlines(), 1):
        try:
            fields = json.loads(line)
            if fields["version"] != VERSION:
                raise ValueError(f"version {fields['version']} is not {VERSION}")
            kind = KINDS[fields["kind"]]
            given = fields.keys() & kind.__annotations__.keys()
            yield kind(**{name: fields[name] for name in given})
        except (KeyError, TypeError, ValueError) as error:
            raise ValueError(f"{path}:{number}: not a benchmark record: {error!r}") from error


def load(path: Path, wanted: Callable[[Record], bool] = lambda _: True) -> Results:
    """The wanted measurements, and the machines that made them."""
    results, machine = Results(), None
    for record in records_in(path):
        if isinstance(record, Machine):
            machine = record
        elif wanted(record):
            results.add(record)
            if machine:
                results.add(machine)
    return results
