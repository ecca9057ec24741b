/* Rebuilds each row from its name and the board, so that no name can stand for a false row. */
#include "certificate/checker/checker.h"

enum { LARGEST_WEIGHT = 9 };

static void add_term(Checker *checker, int wire, int coefficient) {
    if (wire != NO_WIRE)
        *(ProofTerm *)append(checker, &checker->terms, sizeof(ProofTerm)) =
            (ProofTerm){wire, coefficient};
}

/* Adds a weighted sum of the junction's four sides and its stop. Returns its greatest value over
 * all that a beam can do there: use 0, 2 or 4 sides, or one side and the stop. */
static int take_form(Checker *checker, int cell) {
    const int *const port = checker->port[cell];
    int weight[4], most = 0;
    for (int side = 0; side < 4; side++) {
        weight[side] = (int)take_number(checker, -LARGEST_WEIGHT, LARGEST_WEIGHT);
        add_term(checker, port[side], weight[side]);
        add_term(checker, port[PORT_EXIT + side], weight[side]);
    }
    const int stop = (int)take_number(checker, -LARGEST_WEIGHT, LARGEST_WEIGHT);
    add_term(checker, port[PORT_STOP], stop);
    for (unsigned used = 1; used < 16; used++) {
        int count = 0, value = 0;
        bool possible = true;
        for (int side = 0; side < 4; side++)
            if (used >> side & 1U) {
                count++;
                value += weight[side];
                possible &= port[side] != NO_WIRE;
            }
        value += count == 1 ? stop : 0;
        if (possible && count != 3 && value > most)
            most = value;
    }
    return most;
}

/* A beam between two holes may be taken to enter by the earlier one. */
static int take_order(Checker *checker) {
    const int hole = take_wire(checker);
    require(checker, checker->wires[hole].role == FIRST, "the wire is not a way in");
    for (int wire = 0; wire < checker->wire_count; wire++) {
        if (checker->wires[wire].role == FIRST && wire >= hole)
            add_term(checker, wire, 1);
        if (checker->wires[wire].role == FIRST && wire <= hole)
            add_term(checker, wire + 1, 1); /* the way out by the same hole */
    }
    return 1;
}

/* A beam that visits the junction passes at least two doors of the set. */
static int take_connected(Checker *checker) {
    const int cell = take_junction(checker);
    require(checker, take_form(checker, cell) <= 2, "the form can exceed 2");
    take_set(checker);
    require(checker, is_inside(checker, cell), "the junction is not in the set");
    for (int i = 0; i < checker->port_count; i++)
        if (crosses(checker, checker->ports[i]) || checker->wires[checker->ports[i]].role != INNER)
            add_term(checker, checker->ports[i], -1);
    return 0;
}

static bool is_busy(const Checker *checker, int wire) {
    return crosses(checker, wire) && checker->idle[wire] != checker->set;
}

/* A stop leaves all but one of its junction's busy wires unused. Only the first of those wires adds
 * the term, so that it is added once. */
static void lift_stop(Checker *checker, int cell, int wire, bool last_is_busy) {
    const int *const port = checker->port[cell];
    int first = NO_WIRE, mismatches = (is_inside(checker, cell) != last_is_busy) - 1;
    for (int side = 3; side >= 0; side--)
        if (is_busy(checker, port[side])) {
            first = port[side];
            mismatches++;
        }
    if (wire == first && mismatches >= 2)
        add_term(checker, port[PORT_STOP], mismatches / 2 * 2);
}

/* A beam passes an even number of the set's doors, so it cannot pass exactly the busy ones. */
static int take_parity(Checker *checker) {
    bool end_is_busy[3] = {[INNER] = false};
    end_is_busy[FIRST] = take_number(checker, 0, 1);
    end_is_busy[LAST] = take_number(checker, 0, 1);
    take_set(checker);
    while (has_word(checker))
        checker->idle[take_wire(checker)] = checker->set;
    int busy = end_is_busy[FIRST] + end_is_busy[LAST];
    for (int i = 0; i < checker->port_count; i++) {
        const int wire = checker->ports[i];
        const TracedWire *const door = &checker->wires[wire];
        if (is_busy(checker, wire)) {
            busy++;
            add_term(checker, wire, 1);
            lift_stop(checker, door->from, wire, end_is_busy[LAST]);
            lift_stop(checker, door->to, wire, end_is_busy[LAST]);
        } else if (crosses(checker, wire) || door->role != INNER) {
            add_term(checker, wire, end_is_busy[door->role] ? 1 : -1);
        }
    }
    require(checker, busy % 2 == 1, "the parity set has an even number of busy doors");
    return busy - 1;
}

void take_row(Checker *checker) {
    ProofRow row = {.first = checker->terms.count};
    if (take(checker, "junction"))
        row.limit = take_form(checker, take_junction(checker));
    else if (take(checker, "parity"))
        row.limit = take_parity(checker);
    else if (take(checker, "connected"))
        row.limit = take_connected(checker);
    else if (take(checker, "order"))
        row.limit = take_order(checker);
    else
        require(checker, false, "unknown kind of row");
    row.after = checker->terms.count;
    *(ProofRow *)append(checker, &checker->rows, sizeof row) = row;
}
