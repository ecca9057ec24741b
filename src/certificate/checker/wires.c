/* The board's wires, found with the tracer, and the names that a certificate has for them. */
#include "certificate/checker/checker.h"

#include "board/trace.h"

static int cell_count(const Checker *checker) {
    return checker->board->height * checker->board->width;
}

static bool is_junction(const Checker *checker, int cell) {
    return checker->board->cells[cell] == '?';
}

static int add_wire(Checker *checker, Role role, int length, int from, int to) {
    checker->wires[checker->wire_count] = (TracedWire){role, length, from, to};
    return checker->wire_count++;
}

/* The tracer is at a centre after an odd number of steps, so the count starts from 1. */
static void trace_side(Checker *checker, int cell, Direction side) {
    const Board *const board = checker->board;
    const Point centre = {cell % board->width * 2 + 1, cell / board->width * 2 + 1};
    Beam beam = {board, board->cells, centre, side, 1, BEAM_MOVING};
    while (beam_step(&beam))
        continue;
    const int length = beam.length - 1;
    int *const port = checker->port[cell];
    if (beam.state == BEAM_UNFILLED) {
        const int to = beam.at.y / 2 * board->width + beam.at.x / 2;
        port[side] = checker->port[to][opposite(beam.heading)] =
            add_wire(checker, INNER, length, cell, to);
    } else if (beam.state == BEAM_OUT) {
        port[side] = add_wire(checker, FIRST, length, cell, cell);
        port[PORT_EXIT + side] = add_wire(checker, LAST, length, cell, cell);
    } else if (beam.state == BEAM_RETURNED) {
        port[side] = add_wire(checker, LAST, length, cell, cell);
    }
}

static int best_ready_beam(const Board *board) {
    int best = 0;
    for (int i = 0; i < board->hole_count; i++) {
        const Beam beam = beam_trace(board, board->cells, board->holes[i]);
        best = beam_strength(&beam) > best ? beam_strength(&beam) : best;
    }
    return best;
}

int wires_trace(Checker *checker) {
    const int cells = cell_count(checker);
    checker->port = allocate(checker, cells, sizeof *checker->port);
    checker->wires = allocate(checker, (size_t)PORTS * cells, sizeof(TracedWire));
    checker->ports = allocate(checker, (size_t)PORTS * cells, sizeof(int));
    checker->inside = allocate(checker, cells, sizeof(int));
    for (int i = 0; i < PORTS * cells; i++)
        checker->port[i / PORTS][i % PORTS] = NO_WIRE;
    for (int cell = 0; cell < cells; cell++) {
        if (!is_junction(checker, cell))
            continue;
        for (int side = 0; side < 4; side++)
            if (checker->port[cell][side] == NO_WIRE)
                trace_side(checker, cell, (Direction)side);
        checker->port[cell][PORT_STOP] = add_wire(checker, LAST, 0, cell, cell);
    }
    checker->idle = allocate(checker, checker->wire_count, sizeof(int));
    return best_ready_beam(checker->board);
}

int take_junction(Checker *checker) {
    const int cell = (int)take_number(checker, 0, cell_count(checker) - 1);
    require(checker, is_junction(checker, cell), "the cell is not a `?`");
    return cell;
}

int take_wire(Checker *checker) {
    const int cell = take_junction(checker);
    const int wire = checker->port[cell][take_number(checker, 0, PORTS - 1)];
    require(checker, wire != NO_WIRE, "the board has no such wire");
    return wire;
}

/* The cells must ascend, so only an INNER wire with both ends in the set is listed twice. */
void take_set(Checker *checker) {
    require(checker, take(checker, "{"), "expected a set");
    checker->set++;
    checker->port_count = 0;
    for (int64_t last = -1; !take(checker, "}");)
        for (int64_t cell = take_range(checker, last + 1, cell_count(checker) - 1, &last);
             cell <= last; cell++) {
            checker->inside[cell] = checker->set;
            for (int port = 0; port < PORTS; port++)
                if (checker->port[cell][port] != NO_WIRE)
                    checker->ports[checker->port_count++] = checker->port[cell][port];
        }
}

bool is_inside(const Checker *checker, int cell) {
    return checker->inside[cell] == checker->set;
}

bool crosses(const Checker *checker, int wire) {
    return wire != NO_WIRE && is_inside(checker, checker->wires[wire].from) !=
                                  is_inside(checker, checker->wires[wire].to);
}
