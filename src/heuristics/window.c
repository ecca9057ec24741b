#include "heuristics/window.h"

#include "graph/euler.h"

#include <limits.h>
#include <string.h>

Box graph_box(const Graph *graph) {
    Box box = {INT_MAX, INT_MAX, 0, 0};
    for (int j = 0; j < graph->junction_count; j++) {
        const Point centre = graph->junctions[j].centre;
        box.left = centre.x < box.left ? centre.x : box.left;
        box.top = centre.y < box.top ? centre.y : box.top;
        box.right = centre.x >= box.right ? centre.x + 1 : box.right;
        box.bottom = centre.y >= box.bottom ? centre.y + 1 : box.bottom;
    }
    return box;
}

typedef struct {
    Arena *arena;
    Window *window;
    const bool *beam;
    int *inner; /* by node of the whole: its junction in the window, or -1 */
} Cutter;

/* Adds a wire that stands for a span; `used` is the kind as which the beam uses it, or -1. */
static void add_span(const Cutter *cutter, Wire wire, Span span, int used) {
    Window *const window = cutter->window;
    const int first = window->graph->wire_count;
    graph_add(window->graph, wire.kind, wire.length, cutter->inner[wire.from], wire.from_side,
              cutter->inner[wire.to], wire.to_side);
    for (int w = first; w < window->graph->wire_count; w++) {
        window->spans[w] = span;
        window->beam[w] = (int)window->graph->wires[w].kind == used;
    }
}

/* The beam's way from one node to another, of which at least one lies in the window. */
static void add_detour(const Cutter *cutter, int from, int to, Span span) {
    const Graph *const whole = cutter->window->whole;
    const int *const wires = cutter->window->wires.at + span.first;
    const Wire *const first = &whole->wires[wires[0]], *const last =
                                                           &whole->wires[wires[span.count - 1]];
    Wire wire = {WIRE_INNER, 0, from, to, wire_side_at(first, from), wire_side_at(last, to)};
    for (int i = 0; i < span.count; i++)
        wire.length += whole->wires[wires[i]].length;
    if (from == whole->source)
        wire = (Wire){WIRE_EXIT, wire.length, to, from, wire.to_side, -1};
    else if (to == whole->sink)
        wire.kind = last->kind == WIRE_EXIT ? WIRE_EXIT : WIRE_FLAT;
    add_span(cutter, wire, span, (int)(from == whole->source ? WIRE_ENTRY : wire.kind));
}

static bool add_detours(const Cutter *cutter) {
    const Graph *const whole = cutter->window->whole;
    const Ints trail = cutter->window->wires;
    int from = whole->source, node = from, first = 0;
    for (int i = 0; i < trail.count; i++) {
        node = wire_far_end(&whole->wires[trail.at[i]], node);
        if (node == whole->sink && from == whole->source)
            return false;
        if (node != whole->sink && cutter->inner[node] < 0)
            continue;
        if (i > first)
            add_detour(cutter, from, node, (Span){first, i + 1 - first});
        from = node;
        first = i + 1;
    }
    return true;
}

static Span span_of(const Cutter *cutter, int wire) {
    PUSH(cutter->arena, cutter->window->wires, wire);
    return (Span){cutter->window->wires.count - 1, 1};
}

static void add_own_wires(const Cutter *cutter, int junction) {
    const Graph *const whole = cutter->window->whole;
    for (int side = 0; side < 4; side++) {
        const int w = whole->junctions[junction].wire[side];
        if (w < 0 || cutter->window->graph->junctions[cutter->inner[junction]].wire[side] >= 0)
            continue;
        Wire wire = whole->wires[w];
        int used = cutter->beam[w] ? (int)wire.kind : -1;
        if (wire.kind == WIRE_INNER && cutter->inner[wire_far_end(&wire, junction)] < 0)
            continue;
        if (wire.kind == WIRE_ENTRY) {
            wire.kind = WIRE_EXIT;
            used = cutter->beam[w + 1] ? WIRE_EXIT : used;
        }
        add_span(cutter, wire, span_of(cutter, w), used);
    }
}

Ints box_junctions(Arena *arena, const Graph *graph, Box box) {
    Ints members = {0};
    for (int j = 0; j < graph->junction_count; j++) {
        const Point at = graph->junctions[j].centre;
        if (at.x >= box.left && at.x < box.right && at.y >= box.top && at.y < box.bottom)
            PUSH(arena, members, j);
    }
    return members;
}

/* One of the wires for which a wire of the window stands. A hole may have changed from entry to
 * exit or back; its two wires are neighbours. */
static int whole_wire(const Window *window, int w, int index) {
    const int wire = window->wires.at[window->spans[w].first + index];
    const WireKind kind = window->whole->wires[wire].kind;
    const bool at_hole = kind == WIRE_ENTRY || kind == WIRE_EXIT;
    return at_hole ? wire + (int)window->graph->wires[w].kind - (int)kind : wire;
}

static void bar_ends(Arena *arena, const Window *window) {
    bool *const barred = NEW(arena, bool, window->graph->wire_count);
    for (int w = 0; w < window->graph->wire_count; w++)
        for (int i = 0; i < window->spans[w].count; i++)
            barred[w] |= graph_bars(window->whole, whole_wire(window, w, i));
    window->graph->barred = barred;
    window->graph->one_way = window->whole->one_way;
}

bool window_cut(Arena *arena, const Graph *whole, const bool *beam, Ints members, Window *window) {
    const Cutter cutter = {arena, window, beam, new_ints(arena, whole->sink + 1, -1)};
    for (int i = 0; i < members.count; i++)
        cutter.inner[members.at[i]] = i;
    *window = (Window){
        whole, graph_new(arena, members.count), NEW(arena, bool, MOST_WIRES_AT *members.count),
        euler_trail(arena, whole, beam), NEW(arena, Span, MOST_WIRES_AT * members.count)};
    if (!add_detours(&cutter))
        return false;
    for (int i = 0; i < members.count; i++)
        add_own_wires(&cutter, members.at[i]);
    graph_finish(window->graph);
    for (int i = 0; i < members.count; i++) {
        Junction *const junction = &window->graph->junctions[i];
        const Junction *const original = &whole->junctions[members.at[i]];
        junction->centre = original->centre;
        window->spans[junction->stop] = span_of(&cutter, original->stop);
        window->beam[junction->stop] = beam[original->stop];
    }
    if (whole->barred)
        bar_ends(arena, window);
    return true;
}

void window_paste(const Window *window, bool *beam) {
    memset(beam, 0, window->whole->wire_count);
    for (int w = 0; w < window->graph->wire_count; w++)
        for (int i = 0; window->beam[w] && i < window->spans[w].count; i++)
            beam[whole_wire(window, w, i)] = true;
}
