#include "heuristics/window.h"

#include "base/heap.h"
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

static void index_steps(OrderedBeam *ordered) {
    const Graph *const graph = ordered->graph;
    memset(ordered->steps, -1, 2 * sizeof(int) * (graph->sink + 1));
    for (int i = 0, node = graph->source, length = 0; i < ordered->wires.count; i++) {
        const Wire *const wire = &graph->wires[ordered->wires.at[i]];
        ordered->nodes[i] = node = wire_far_end(wire, node);
        ordered->lengths[i] = length += wire->length;
        ordered->steps[2 * node + (ordered->steps[2 * node] >= 0)] = i;
    }
}

/* A beam passes a junction at most twice. */
OrderedBeam ordered_beam_new(Arena *arena, const Graph *graph, bool *beam) {
    const int most_steps = 2 * (graph->sink + 1);
    OrderedBeam ordered = {arena,
                           graph,
                           beam,
                           euler_trail(arena, graph, beam),
                           NEW(arena, int, most_steps),
                           NEW(arena, int, most_steps),
                           NEW(arena, int, most_steps),
                           new_ints(arena, graph->sink + 1, -1)};
    index_steps(&ordered);
    return ordered;
}

/* Adds a wire to the window that stands for a span. A WIRE_EXIT adds an entry too, so `used` names
 * the kind of the new wire that the current beam uses, or is -1 if it uses none. */
static void add_span(const Window *window, Wire wire, Span span, int used) {
    const int first = window->graph->wire_count, *const place = window->whole->place;
    graph_add(window->graph, wire.kind, wire.length, place[wire.from], wire.from_side,
              place[wire.to], wire.to_side);
    for (int w = first; w < window->graph->wire_count; w++) {
        window->spans[w] = span;
        window->beam[w] = (int)window->graph->wires[w].kind == used;
    }
}

/* Adds one wire for a part of the beam that runs outside the window.
 *
 *     From         To                       The new wire
 *     a junction   a junction               an inner wire
 *     the source   a junction               a hole, which the beam uses as its entry
 *     a junction   the sink, by a hole      a hole, which the beam uses as its exit
 *     a junction   the sink, at a mirror    a WIRE_FLAT */
static void add_detour(const Window *window, int first_step, int last_step) {
    const OrderedBeam *const beam = window->whole;
    const Graph *const whole = beam->graph;
    const Wire *const first = &whole->wires[beam->wires.at[first_step]];
    const Wire *const last = &whole->wires[beam->wires.at[last_step]];
    const int from = wire_far_end(first, beam->nodes[first_step]), to = beam->nodes[last_step];
    const int length = beam->lengths[last_step] - beam->lengths[first_step] + first->length;
    Wire wire = {WIRE_INNER, length, from, to, wire_side_at(first, from), wire_side_at(last, to)};
    if (from == whole->source)
        wire = (Wire){WIRE_EXIT, wire.length, to, from, wire.to_side, -1};
    else if (to == whole->sink)
        wire.kind = last->kind == WIRE_EXIT ? WIRE_EXIT : WIRE_FLAT;
    add_span(window, wire, (Span){-1, first_step, last_step + 1 - first_step},
             (int)(from == whole->source ? WIRE_ENTRY : wire.kind));
}

/* A detour lies between two steps that end in the window, unless the second follows the first at
 * once. Returns false if no step ends there. */
static bool add_detours(Arena *arena, const Window *window, Ints members) {
    const OrderedBeam *const beam = window->whole;
    KeyedList steps = {0};
    for (int i = 0; i < 2 * members.count; i++)
        if (beam->steps[2 * members.at[i / 2] + i % 2] >= 0)
            PUSH(arena, steps, (Keyed){beam->steps[2 * members.at[i / 2] + i % 2], 0});
    if (steps.count == 0)
        return false;
    PUSH(arena, steps, (Keyed){beam->wires.count - 1, 0});
    sort_keyed(steps.at, steps.count);
    for (int i = 0, first = 0; i < steps.count; first = (int)steps.at[i++].key + 1)
        if (steps.at[i].key > first)
            add_detour(window, first, (int)steps.at[i].key);
    return true;
}

/* Adds the junction's wires that stay within the window or end the beam, on the sides that no
 * detour or earlier wire has taken. */
static void add_own_wires(const Window *window, int junction) {
    const OrderedBeam *const whole = window->whole;
    for (int side = 0; side < 4; side++) {
        const int w = whole->graph->junctions[junction].wire[side];
        if (w < 0 || window->graph->junctions[whole->place[junction]].wire[side] >= 0)
            continue;
        Wire wire = whole->graph->wires[w];
        int used = whole->beam[w] ? (int)wire.kind : -1;
        if (wire.kind == WIRE_INNER && whole->place[wire_far_end(&wire, junction)] < 0)
            continue;
        if (wire.kind == WIRE_ENTRY) {
            wire.kind = WIRE_EXIT;
            used = whole->beam[w + 1] ? WIRE_EXIT : used;
        }
        add_span(window, wire, (Span){w, 0, 1}, used);
    }
}

/* Returns the wire of the whole graph at `index` in the span of the window's wire w. A span records
 * only one of a hole's two wires, but the window's beam may use the hole either way. The exit
 * follows the entry both in the wires' numbers and in WireKind. So if the span holds entry 12 and w
 * is an exit, the result is 12 + WIRE_EXIT - WIRE_ENTRY = 13. */
static int whole_wire(const Window *window, int w, int index) {
    const Span span = window->spans[w];
    const int wire = span.wire >= 0 ? span.wire : window->whole->wires.at[span.first + index];
    const WireKind kind = window->whole->graph->wires[wire].kind;
    const bool at_hole = kind == WIRE_ENTRY || kind == WIRE_EXIT;
    return at_hole ? wire + (int)window->graph->wires[w].kind - (int)kind : wire;
}

/* Bars each wire of the window that stands for a barred wire of the whole. Only an end can be
 * barred, and it comes first or last in its span. */
static void bar_ends(Arena *arena, const Window *window) {
    const Graph *const whole = window->whole->graph;
    bool *const barred = NEW(arena, bool, window->graph->wire_count);
    for (int w = 0; w < window->graph->wire_count; w++)
        barred[w] = graph_bars(whole, whole_wire(window, w, 0)) ||
                    graph_bars(whole, whole_wire(window, w, window->spans[w].count - 1));
    window->graph->barred = barred;
    window->graph->one_way = whole->one_way;
}

static void add_junctions(const Window *window, Ints members) {
    for (int i = 0; i < members.count; i++)
        add_own_wires(window, members.at[i]);
    graph_finish(window->graph);
    for (int i = 0; i < members.count; i++) {
        Junction *const junction = &window->graph->junctions[i];
        const Junction *const original = &window->whole->graph->junctions[members.at[i]];
        junction->centre = original->centre;
        window->spans[junction->stop] = (Span){original->stop, 0, 1};
        window->beam[junction->stop] = window->whole->beam[original->stop];
    }
}

bool window_cut(Arena *arena, OrderedBeam *whole, Ints members, Window *window) {
    const int most_wires = MOST_WIRES_AT * members.count;
    *window = (Window){whole, graph_new(arena, members.count), NEW(arena, bool, most_wires),
                       NEW(arena, Span, most_wires)};
    for (int i = 0; i < members.count; i++)
        whole->place[members.at[i]] = i;
    const bool meets_beam = add_detours(arena, window, members);
    if (meets_beam)
        add_junctions(window, members);
    if (meets_beam && whole->graph->barred)
        bar_ends(arena, window);
    for (int i = 0; i < members.count; i++)
        whole->place[members.at[i]] = -1;
    return meets_beam;
}

/* The new beam is the spans of the window's beam in order. A span is taken backwards if it is met
 * from the end at which the old beam left it. */
void window_paste(const Window *window) {
    OrderedBeam *const whole = window->whole;
    const Ints order = euler_trail(whole->arena, window->graph, window->beam);
    Ints wires = {0};
    for (int i = 0, node = window->graph->source; i < order.count; i++) {
        const int w = order.at[i], count = window->spans[w].count;
        const Wire *const wire = &window->graph->wires[w];
        const bool began_beam = window->spans[w].wire < 0 && window->spans[w].first == 0;
        const bool backwards = (wire->from != node) != began_beam;
        for (int k = 0; k < count; k++)
            PUSH(whole->arena, wires, whole_wire(window, w, backwards ? count - 1 - k : k));
        node = wire_far_end(wire, node);
    }
    memset(whole->beam, 0, whole->graph->wire_count);
    for (int i = 0; i < wires.count; i++)
        whole->beam[wires.at[i]] = true;
    arena_free(order.at);
    arena_free(whole->wires.at);
    whole->wires = wires;
    index_steps(whole);
}
