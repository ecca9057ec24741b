#include "encoders/trail/trail.h"

#include "base/numbers.h"
#include "encoders/trail/cores.h"
#include "encoders/trail/cuts.h"
#include "encoders/trail/rematch.h"
#include "encoders/trail/rows.h"
#include "graph/euler.h"
#include "heuristics/repair.h"

#include <assert.h>

/* Returns the form with 1 for each side whose bit is set in `plus`, and -1 for the other sides. */
static Form signed_form(unsigned plus, int stop) {
    Form form = {.stop = stop};
    for (int side = 0; side < 4; side++)
        form.side[side] = (plus >> side & 1) ? 1 : -1;
    return form;
}

/* Writes the rows that say that a junction uses 0, 2 or 4 sides, or one side and its stop.
 *
 *     For                 The row
 *     each hole           its entry + its exit <= 1
 *     each side           that side - the other sides - stop <= 0
 *     each three sides    those sides - the fourth + stop <= 2
 *     the junction        stop - all sides <= 0
 *     n sides, n even     all sides + (n - 1) * stop <= n */
static void write_junction(Model *model, const Graph *graph, int junction) {
    unsigned live = 0;
    for (int side = 0; side < 4; side++) {
        const int wire = graph->junctions[junction].wire[side];
        live |= (unsigned)(wire >= 0) << side;
        if (wire >= 0 && graph->wires[wire].kind == WIRE_ENTRY) {
            Form hole = {0};
            hole.side[side] = 1;
            trail_row_junction(model, junction, hole, 1);
        }
    }
    /* This visits every subset of `live` but the empty one. In binary, 1011 gives 1011, 1010, 1001,
     * 1000, 0011, 0010 and 0001. */
    for (unsigned chosen = live; chosen; chosen = (chosen - 1) & live) {
        const int size = bit_count(chosen);
        if (size % 2 == 1)
            trail_row_junction(model, junction, signed_form(chosen, size - 2), size - 1);
    }
    trail_row_junction(model, junction, signed_form(0, 1), 0);
    const int sides = bit_count(live);
    if (sides % 2 == 0)
        trail_row_junction(model, junction, signed_form(live, sides - 1), sides);
}

/* Gives the model a wire's gain, its link, and its end if it is one. */
static void describe_wire(Model *model, const Graph *graph, int w) {
    const Wire *const wire = &graph->wires[w];
    const bool ready = wire->kind == WIRE_READY;
    const Point place = ready ? (Point){0, 0} : graph->junctions[wire->from].centre;
    /* Each step to the next cell adds 2 to the length, and changes the cell's colour on a
     * chessboard. So modulo 4, a beam's inner wires add up to twice the sum of the colours of its
     * first and last junctions. An entry's length is odd, and 1 is moved from it to the last wire
     * so that its residue is even. For example, an entry of length 1 at colour 0 has residue 0, and
     * a stop on the next cell has 0 + 1 + 2 = 3, which is that beam's strength. */
    assert(wire->kind != WIRE_ENTRY || wire->length % 2 == 1);
    const int colour = (place.x / 2 + place.y / 2) % 2;
    const int length = wire->length + (ready ? 0 : wire->kind == WIRE_ENTRY ? -1 : 1);
    const End end = {w, place.x, place.y, (length + 2 * colour) % 4};
    model->gain[w] = wire->length;
    if (wire->kind == WIRE_INNER)
        PUSH(model->arena, model->links, (Link){w, wire->from, wire->to, true});
    if (wire->kind == WIRE_ENTRY)
        PUSH(model->arena, model->links, (Link){w, graph->source, wire->from, false});
    if (wire->kind == WIRE_ENTRY || ready)
        model_add_end(model, FIRST_END, ready ? (End){w, 0, 0, 0} : end);
    if (wire_is_last(wire))
        model_add_end(model, LAST_END, end);
}

/* A window's junctions may lie anywhere, so the slices count from the first that has one. */
static Slices find_slices(Arena *arena, const Model *model) {
    const Graph *const graph = ((const Trail *)model->state)->graph;
    Point least = graph->junctions[0].centre, most = least;
    for (int j = 0; j < graph->junction_count; j++) {
        const Point centre = graph->junctions[j].centre;
        least = (Point){smaller(least.x, centre.x), smaller(least.y, centre.y)};
        most = (Point){larger(most.x, centre.x), larger(most.y, centre.y)};
    }
    const bool by_columns = most.x - least.x > most.y - least.y;
    int *const slice = NEW(arena, int, graph->junction_count), count = 0;
    for (int j = 0; j < graph->junction_count; j++) {
        const Point centre = graph->junctions[j].centre;
        slice[j] = (by_columns ? centre.x - least.x : centre.y - least.y) / 2;
        count = larger(count, slice[j] + 1);
    }
    SliceSpan *const span = NEW(arena, SliceSpan, graph->wire_count);
    for (int w = 0; w < graph->wire_count; w++) {
        const Wire *const wire = &graph->wires[w];
        const int from = wire->kind == WIRE_READY ? 0 : slice[wire->from];
        const int to = wire->kind == WIRE_INNER ? slice[wire->to] : from;
        span[w] = (SliceSpan){smaller(from, to), larger(from, to)};
    }
    arena_free(slice);
    return (Slices){span, count};
}

static void separate(Model *model, const double *point) {
    trail_separate(model, point, true);
}

static bool repair(Model *model, const double *point, bool *values, int64_t *effort) {
    return beam_repair(model->arena, ((const Trail *)model->state)->graph, point, values, effort);
}

static void decode(const Model *model, const Board *board, const bool *values, Answer *answer) {
    beam_to_answer(model->arena, ((const Trail *)model->state)->graph, board, values, answer);
}

bool trail_orient(const Graph *graph, bool *values) {
    int entry = -1, exit = -1;
    for (int w = 0; w < graph->wire_count; w++) {
        entry = values[w] && graph->wires[w].kind == WIRE_ENTRY ? w : entry;
        exit = values[w] && graph->wires[w].kind == WIRE_EXIT ? w : exit;
    }
    /* The order rows keep only the reverse. A hole's exit is the wire after its entry. */
    if (exit >= 0 && exit < entry && !graph->one_way) {
        values[entry] = values[exit] = false;
        values[entry + 1] = values[exit - 1] = true;
    }
    return entry >= 0;
}

static bool encode(const Model *model, const Board *board, const Answer *answer, bool *values) {
    const Graph *const graph = ((const Trail *)model->state)->graph;
    beam_from_answer(graph, board, answer, values);
    return trail_orient(graph, values);
}

Model *trail_encode(Arena *arena, const Graph *graph) {
    Model *const model = model_new(arena, graph->wire_count, graph->source + 1, graph->source);
    Trail *const trail = NEW(arena, Trail, 1);
    *trail = (Trail){graph, NEW(arena, bool, graph->sink + 1), NULL};
    model->state = trail;
    model->out = graph->barred;
    model->modulus = 4;
    model->separate = separate;
    model->repair = repair;
    model->rematch = trail_rematch;
    model->focus = trail_focus;
    model->slice = graph->junction_count > 0 ? find_slices : NULL;
    model->decode = decode;
    model->encode = encode;
    for (int w = 0; w < graph->wire_count; w++)
        describe_wire(model, graph, w);
    trail_row_ends(model, FIRST_END);
    trail_row_ends(model, LAST_END);
    for (int j = 0; j < graph->junction_count; j++)
        write_junction(model, graph, j);
    model->own_rows = model->rows->rows.count;
    return model;
}
