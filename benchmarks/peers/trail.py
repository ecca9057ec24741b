"""The trail model: a column for each wire, the parity hull at each junction, lazy loop cuts.

An engine that cannot take cuts during its search is started again with them.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import NamedTuple

from harness.rules import Board, Point
from peers import geometry
from peers.engines import Engine, Program, Row, whole_bound
from peers.geometry import End, Side, Solution

# Both ends of the beam meet in this vertex, which makes the beam a closed trail.
OUTSIDE = Side((0, 0), (0, 0))

# A fractional point is searched for loops among its wires above each of these values.
LEVELS = (0.001, 0.35, 0.7)


class Wire(NamedTuple):
    """A stretch from a junction, or a stop: a flat mirror in the junction, of length 0."""

    near: Side
    far: Side
    length: int
    hole: Point | None = None


def components(wires: Iterable[Wire]) -> list[set[Point]]:
    neighbours = defaultdict(list)
    for wire in wires:
        neighbours[wire.near.cell].append(wire.far.cell)
        neighbours[wire.far.cell].append(wire.near.cell)
    groups = []
    while neighbours:
        pending, group = [next(iter(neighbours))], set()
        while pending:
            group.add(cell := pending.pop())
            pending += neighbours.pop(cell, [])
        groups.append(group)
    return groups


def lit_wires(board: Board) -> list[Wire]:
    """The wires of the junctions that a beam from some hole can reach."""
    wires = []
    for cell in geometry.free_cells(board):
        for heading in geometry.HEADINGS:
            near, stretch = Side(cell, heading), geometry.follow(board, cell, heading)
            if stretch is None:
                continue
            if stretch.end is not End.JUNCTION:
                hole = stretch.point if stretch.end is End.HOLE else None
                wires.append(Wire(near, OUTSIDE, stretch.length, hole))
            elif near < (far := Side(stretch.point, geometry.opposite(stretch.heading))):
                wires.append(Wire(near, far, stretch.length))
    groups = components(wire for wire in wires if wire.hole or wire.far != OUTSIDE)
    lit = next((group for group in groups if OUTSIDE.cell in group), set())
    return [wire for wire in wires if wire.near.cell in lit]


def row(limit: int, *parts: tuple[int, Iterable[int]]) -> Row:
    """Adds up (weight, columns) parts. A wire back to its own junction comes twice."""
    total: Counter[int] = Counter()
    for weight, columns in parts:
        for column in columns:
            total[column] += weight
    return Row({column: weight for column, weight in total.items() if weight}, limit)


def junction_rows(sides: list[int], stop: int) -> Iterator[Row]:
    """An even number of sides is used, or one side and the stop."""
    for size in (1, 3):
        for odd in combinations(sides, size):
            yield row(size - 1, (-1, sides), (2, odd), (size - 2, [stop]))
    yield row(0, (-1, sides), (1, [stop]))
    if most := len(sides) - len(sides) % 2:
        yield row(most, (1, sides), (most - 1, [stop]))


class Model:
    def __init__(self, board: Board) -> None:
        self.wires = lit_wires(board)
        self.sides: dict[Point, list[int]] = defaultdict(list)
        for column, wire in enumerate(self.wires):
            for side in {wire.near, wire.far} - {OUTSIDE}:
                self.sides[side.cell].append(column)
        self.stops: dict[Point, int] = {}
        self.rows: list[Row] = []
        for cell in sorted(self.sides):
            self.stops[cell] = len(self.wires)
            self.wires.append(Wire(Side(cell, (0, 0)), OUTSIDE, 0))
            self.rows += junction_rows(self.sides[cell], self.stops[cell])
        ends = [column for column, wire in enumerate(self.wires) if wire.far == OUTSIDE]
        holes = [column for column in ends if self.wires[column].hole]
        self.rows += [row(2, (1, ends)), row(-2, (-1, ends)), row(-1, (-1, holes))]

    def rows_against(self, loop: set[Point]) -> Iterator[Row]:
        """A beam that uses a wire among these junctions comes in, and then leaves or stops."""
        inner, crossing, entrances = [], [], []
        for column in sorted({column for cell in loop for column in self.sides[cell]}):
            wire = self.wires[column]
            if wire.near.cell in loop and wire.far.cell in loop:
                inner.append(column)
                continue
            crossing.append(column)
            if wire.hole or wire.far != OUTSIDE:
                entrances.append(column)
        stops = [self.stops[cell] for cell in sorted(loop)]
        for column in inner:
            yield row(0, (1, [column]), (-1, entrances))
            yield row(0, (2, [column]), (-1, crossing + stops))

    def cuts(self, point: list[float]) -> list[Row]:
        """The rows against loops that the point violates. Each has the limit 0."""
        loops = {
            frozenset(group)
            for level in LEVELS
            for group in components(w for w, x in zip(self.wires, point, strict=True) if x > level)
            if OUTSIDE.cell not in group
        }
        rows = (cut for loop in sorted(map(sorted, loops)) for cut in self.rows_against({*loop}))
        return [cut for cut in rows if sum(w * point[c] for c, w in cut.weights.items()) > 0.01]


def place_mirrors(beam: list[Wire], first: Wire) -> dict[Point, str]:
    """Walks the wires in one trail (Hierholzer), and sets each junction to match."""
    exits: dict[Point, list[tuple[Side, Side]]] = defaultdict(list)
    for wire in beam:
        if wire is not first:
            exits[wire.near.cell].append((wire.near, wire.far))
            exits[wire.far.cell].append((wire.far, wire.near))
    pending, backwards = [(OUTSIDE, first.near)], []
    while pending:
        if choices := exits[pending[-1][1].cell]:
            leave, reach = choices.pop()
            exits[reach.cell].remove((reach, leave))
            pending.append((leave, reach))
        else:
            backwards.append(pending.pop())
    mirrors = {}
    for (leave, _), (_, reach) in zip(backwards, backwards[1:], strict=False):
        heading = geometry.opposite(reach.heading)
        turns = {geometry.deflect(mirror, heading): mirror for mirror in geometry.PASSING_MIRRORS}
        mirrors[reach.cell] = turns.get(leave.heading, geometry.facing_mirror(heading))
    return mirrors


def solve(board: Board, engine: Engine, limit: float) -> Solution:
    best = Solution()
    for hole, stretch in geometry.shots(board).items():
        if stretch.end is not End.JUNCTION:
            best.offer(board, stretch.length, hole, {})
    model = Model(board)
    gains = [wire.length for wire in model.wires]
    bound = sum(gains)
    while best.strength < bound and best.seconds < limit:
        outcome = engine(Program(gains, model.rows, model.cuts), limit - best.seconds)
        best.seconds += outcome.seconds
        if outcome.chosen is None:
            break
        bound = whole_bound(min(bound, outcome.bound))
        used = [model.wires[column] for column in sorted(outcome.chosen)]
        for group in components(used):
            if OUTSIDE.cell not in group:
                model.rows += model.rows_against(group)
                continue
            beam = [wire for wire in used if wire.near.cell in group]
            hole, first = next((wire.hole, wire) for wire in beam if wire.hole)
            best.offer(board, sum(wire.length for wire in beam), hole, place_mirrors(beam, first))
    best.bound = max(bound, best.strength)
    return best
