"""The model that comes first to mind on CP-SAT: one circuit over (free cell, heading) states."""

from collections import defaultdict
from collections.abc import Hashable
from typing import Any

from ortools.sat.python import cp_model

from harness.rules import Board, Point
from peers import geometry
from peers.engines import maximise_on_cpsat, whole_bound
from peers.geometry import End, Solution, Stretch

SOURCE, SINK = "source", "sink"


def node_after(stretch: Stretch) -> Hashable:
    return (stretch.point, stretch.heading) if stretch.end is End.JUNCTION else SINK


class Model:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.program = cp_model.CpModel()
        self.nodes: dict[Hashable, int] = {SOURCE: 0, SINK: 1}
        self.arcs: list[tuple[int, int, Any]] = []
        self.lengths: list[int] = []
        # What an arc means for the answer, by its index.
        self.entries: dict[int, Point] = {}
        self.placements: dict[int, tuple[Point, str]] = {}
        for hole, stretch in geometry.shots(board).items():
            self.entries[len(self.arcs)] = hole
            self.add_arc(SOURCE, node_after(stretch), stretch.length)
        self.add_arc(SOURCE, SINK, 0)
        for cell in geometry.free_cells(board):
            self.add_cell(cell)
        self.program.AddCircuit([(self.nodes[SINK], self.nodes[SOURCE], True), *self.arcs])

    def add_arc(self, tail: Hashable, head: Hashable, length: int) -> Any:
        for node in (tail, head):
            self.nodes.setdefault(node, len(self.nodes))
        used = self.program.NewBoolVar("")
        self.arcs.append((self.nodes[tail], self.nodes[head], used))
        self.lengths.append(length)
        return used

    def add_cell(self, cell: Point) -> None:
        placed = {mirror: self.program.NewBoolVar("") for mirror in "./\\|-"}
        self.program.AddExactlyOne(placed.values())

        def add_move(state: Hashable, mirror: str, head: Hashable, length: int) -> Any:
            self.placements[len(self.arcs)] = cell, mirror
            used = self.add_arc(state, head, length)
            self.program.AddImplication(used, placed[mirror])
            return used

        through_side = defaultdict(list)
        for heading in geometry.HEADINGS:
            state = cell, heading
            through_side[geometry.opposite(heading)].append(self.add_arc(state, state, 0).Not())
            add_move(state, geometry.facing_mirror(heading), SINK, 0)
            for mirror in geometry.PASSING_MIRRORS:
                onwards = geometry.deflect(mirror, heading)
                stretch = geometry.follow(self.board, cell, onwards)
                if stretch and (head := node_after(stretch)) != state:
                    through_side[onwards].append(add_move(state, mirror, head, stretch.length))
        for passes in through_side.values():
            self.program.AddAtMostOne(passes)


def solve(board: Board, limit: float) -> Solution:
    model = Model(board)
    columns = [used for _, _, used in model.arcs]
    chosen, bound, seconds = maximise_on_cpsat(model.program, columns, model.lengths, limit)
    best = Solution(seconds=seconds)
    if chosen is not None:
        best.bound = whole_bound(bound)
        mirrors = dict(model.placements[arc] for arc in chosen & model.placements.keys())
        for arc in chosen & model.entries.keys():
            best.offer(board, sum(model.lengths[a] for a in chosen), model.entries[arc], mirrors)
    return best
