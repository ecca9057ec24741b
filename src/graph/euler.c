#include "graph/euler.h"

#include <assert.h>
#include <string.h>

static int unwalked_wire(const Graph *graph, const bool *left, int node) {
    if (node >= graph->junction_count)
        return -1;
    int wires[MOST_WIRES_AT];
    const int count = graph_wires_at(graph, node, wires);
    for (int i = 0; i < count; i++)
        if (left[wires[i]])
            return wires[i];
    return -1;
}

/* Only the source and the sink have an odd number of wires in use, so one trail between them takes
 * every connected wire (Euler). This is Hierholzer's algorithm, from the sink so that the wires
 * come out in the beam's order. */
Ints euler_trail(Arena *arena, const Graph *graph, const bool *beam) {
    Ints trail = {0}, walked = {0};
    bool *const left = memcpy(NEW(arena, bool, graph->wire_count), beam, graph->wire_count);
    int node = graph->sink, wire = -1;
    for (int w = 0; w < graph->wire_count; w++)
        if (beam[w] && wire_is_last(&graph->wires[w]))
            wire = w;
    while (wire >= 0 || walked.count > 0) {
        if (wire >= 0) {
            left[wire] = false;
            PUSH(arena, walked, wire);
        } else {
            wire = walked.at[--walked.count];
            PUSH(arena, trail, wire);
        }
        node = wire_far_end(&graph->wires[wire], node);
        wire = unwalked_wire(graph, left, node);
    }
    arena_free(walked.at);
    arena_free(left);
    return trail;
}

static char *cell_at(const Answer *answer, Point centre) {
    return &answer->cells[centre.y / 2 * answer->width + centre.x / 2];
}

/* The cell that sends a beam which came in by one side out by another, or back (-1). */
static char mirror_between(int in, int out) {
    const Direction heading = opposite((Direction)in);
    return out < 0 ? facing_mirror(heading) : turning_mirror(heading, (Direction)out);
}

void beam_to_answer(Arena *arena, const Graph *graph, const Board *board, const bool *beam,
                    Answer *answer) {
    const Ints trail = euler_trail(arena, graph, beam);
    answer->entry = graph->ready_hole;
    if (trail.count > 1) {
        const Wire *wire = &graph->wires[trail.at[0]];
        assert(wire->kind == WIRE_ENTRY);
        int junction = wire->from, in = wire->from_side;
        answer->entry = graph_hole(graph, board, trail.at[0]);
        for (int i = 1; i < trail.count && junction < graph->junction_count; i++) {
            wire = &graph->wires[trail.at[i]];
            const bool forwards = wire->from == junction;
            *cell_at(answer, graph->junctions[junction].centre) =
                mirror_between(in, forwards ? wire->from_side : wire->to_side);
            in = forwards ? wire->to_side : wire->from_side;
            junction = wire_far_end(wire, junction);
        }
    }
    arena_free(trail.at);
}

/* Junctions are numbered row by row. */
static int junction_at(const Graph *graph, Point centre) {
    int low = 0, high = graph->junction_count - 1;
    while (low < high) {
        const int middle = (low + high) / 2;
        const Point other = graph->junctions[middle].centre;
        if (other.y < centre.y || (other.y == centre.y && other.x < centre.x))
            low = middle + 1;
        else
            high = middle;
    }
    assert(graph->junctions[low].centre.x == centre.x &&
           graph->junctions[low].centre.y == centre.y);
    return low;
}

/* The wire by which a beam that came in by that side goes on. */
static int wire_onwards(const Graph *graph, const Answer *answer, int junction, int in, int *out) {
    const Junction *const at = &graph->junctions[junction];
    const char cell = *cell_at(answer, at->centre);
    if (cell == '|' || cell == '-')
        return at->stop;
    *out = (int)deflect(cell, opposite((Direction)in));
    return at->wire[*out] + (graph->wires[at->wire[*out]].kind == WIRE_ENTRY);
}

void beam_from_answer(const Graph *graph, const Board *board, const Answer *answer, bool *beam) {
    const Stretch first = stretch_follow(board, answer->entry, board_inward(board, answer->entry));
    for (int w = 0; w < graph->wire_count; w++)
        beam[w] = false;
    if (first.kind != WIRE_INNER)
        return;
    int junction = junction_at(graph, first.end), in = (int)opposite(first.heading);
    beam[graph->junctions[junction].wire[in]] = true;
    while (junction != graph->sink) {
        int out = -1;
        const int w = wire_onwards(graph, answer, junction, in, &out);
        const Wire *const wire = &graph->wires[w];
        beam[w] = true;
        in = wire->from == junction && wire->from_side == out ? wire->to_side : wire->from_side;
        junction = wire_far_end(wire, junction);
    }
}
