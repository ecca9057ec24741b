#include "bounds/relaxation.h"

#include "bounds/dual_check.h"

#include <assert.h>
#include <stddef.h>

/* A component is a pocket if it is shorter than POCKET_LENGTH, or than the total length divided by
 * POCKET_PARTS. */
enum { POCKET_LENGTH = 24, POCKET_PARTS = 20 };

/* The point's value for a wire within a pocket. Such a wire weighs nothing, so the matching's
 * choice says nothing about it. A value just above one half makes the repair use it where it
 * can. */
static const double POCKET_VALUE = 0.6;
/* One more than the greatest merit of an end in relaxation_guess. */
enum { MERIT_LEVELS = 5 };

static int half_of_pocket(const Relaxation *relaxation, int node) {
    if (node >= relaxation->graph->junction_count)
        return 0;
    const int component = relaxation->components.of[node];
    /* every inner wire's length is even */
    assert(relaxation->components.all.at[component].length % 2 == 0);
    return relaxation->is_pocket[component] ? relaxation->components.all.at[component].length / 2
                                            : 0;
}

static int weight_of(const Relaxation *relaxation, const Wire *wire) {
    const int *const of = relaxation->components.of;
    if (wire->kind == WIRE_INNER && of[wire->from] == of[wire->to])
        return relaxation->is_pocket[of[wire->from]] ? 0 : wire->length;
    return wire->length + half_of_pocket(relaxation, wire->from) +
           half_of_pocket(relaxation, wire->to);
}

static void weigh(Relaxation *relaxation) {
    const Graph *const graph = relaxation->graph;
    for (int w = 0; w < graph->wire_count; w++)
        relaxation->weight[w] =
            relaxation->out[w] ? RULED_OUT : weight_of(relaxation, &graph->wires[w]);
}

Relaxation *relaxation_new(Arena *arena, const Graph *graph, bool *out, Ints *dead) {
    Relaxation *const relaxation = NEW(arena, Relaxation, 1);
    *relaxation = (Relaxation){arena, graph, out, components_find(arena, graph, out), .bound = 0};
    components_prune(arena, graph, &relaxation->components, out, dead);
    const int total = relaxation->bound = graph_total_length(graph, out);
    relaxation->is_pocket = NEW(arena, bool, relaxation->components.all.count);
    for (int b = 0; b < relaxation->components.all.count; b++) {
        const int length = relaxation->components.all.at[b].length;
        relaxation->is_pocket[b] = length < POCKET_LENGTH || length < total / POCKET_PARTS;
    }
    relaxation->weight = NEW(arena, int, graph->wire_count);
    weigh(relaxation);
    return relaxation;
}

int relaxation_longest(const Relaxation *relaxation) {
    const Component *const all = relaxation->components.all.at;
    int longest = 0;
    for (int b = 0, most = 0; b < relaxation->components.all.count; b++)
        if (all[b].length > most && !relaxation_is_dead(relaxation, b))
            most = all[longest = b].length;
    return longest;
}

void relaxation_drop_pockets(Relaxation *relaxation) {
    for (int b = 0; b < relaxation->components.all.count; b++)
        relaxation->is_pocket[b] = relaxation->components.all.at[b].length == 0;
    weigh(relaxation);
}

bool relaxation_is_dead(const Relaxation *relaxation, int component) {
    const Components *const components = &relaxation->components;
    int wires[MOST_WIRES_AT];
    const int junction = components->junctions[components->all.at[component].first];
    for (int i = graph_wires_at(relaxation->graph, junction, wires) - 1; i >= 0; i--)
        if (!relaxation->out[wires[i]])
            return false;
    return true;
}

double *relaxation_guess(const Relaxation *relaxation) {
    const Graph *const graph = relaxation->graph;
    const Components *const components = &relaxation->components;
    double *const point = NEW(relaxation->arena, double, graph->wire_count);
    const int longest = relaxation_longest(relaxation);
    for (int w = 0; w < graph->wire_count; w++) {
        const Wire *const wire = &graph->wires[w];
        const int component = components->of[wire->from];
        /* An end earns 2 for being connected to the longest component, 1 more for lying in it, and
         * 1 for not being a stop. */
        const int merit =
            2 * (components->all.at[component].root == components->all.at[longest].root) +
            (component == longest) + (wire->kind != WIRE_STOP);
        /* Among ends of equal merit, the repair takes the first entry. This fraction makes it take
         * the latest last wire, so that the two ends lie far apart. */
        const double order = wire_is_last(wire) ? (double)w / graph->wire_count : 0;
        point[w] = wire->kind == WIRE_INNER ? 1 : (merit + order) / MERIT_LEVELS;
    }
    return point;
}

int relaxation_end(const Relaxation *relaxation, bool last) {
    int w = 0;
    while (relaxation->point[w] == 0 || !wire_is_end(&relaxation->graph->wires[w], last))
        w++;
    return w;
}

static int component_of_end(const Relaxation *relaxation, bool last) {
    return relaxation->components
        .of[relaxation->graph->wires[relaxation_end(relaxation, last)].from];
}

/* Fails the arena unless the potentials prove exactly the value that the matching claims. */
static void check_matching(const Relaxation *relaxation, const int *potential, int value) {
    const Evidence evidence = {.graph = relaxation->graph,
                               .out = relaxation->out,
                               .part = relaxation->components.of,
                               .part_count = relaxation->components.all.count,
                               .weight = relaxation->weight,
                               .potential = potential};
    if (dual_check_bound(relaxation->arena, &evidence) != value)
        arena_fail(relaxation->arena, "the matching's duals do not prove its bound");
}

bool relaxation_match(Relaxation *relaxation, bool (*stopped)(void *), void *context) {
    const Graph *const graph = relaxation->graph;
    TJoin join;
    if (!t_join_find(relaxation->arena, graph, relaxation->weight, stopped, context, &join))
        return false;
    int bound = 0;
    for (int w = 0; w < graph->wire_count; w++) {
        bound += join.point[w] > 0 ? relaxation->weight[w] : 0;
        if (relaxation->weight[w] == 0 && graph->wires[w].kind == WIRE_INNER)
            join.point[w] = POCKET_VALUE;
    }
    check_matching(relaxation, join.potential, bound);
    relaxation->point = join.point;
    relaxation->potential = join.potential;
    relaxation->bound = bound < relaxation->bound ? bound : relaxation->bound;
    return true;
}

bool *relaxation_bypassed(const Relaxation *relaxation) {
    const Components *const components = &relaxation->components;
    if (!relaxation->point)
        return NULL;
    const int first = component_of_end(relaxation, false);
    bool *const passed = components_between(relaxation->arena, components, first,
                                            component_of_end(relaxation, true));
    int longest = -1;
    for (int w = 0; w < relaxation->graph->wire_count; w++) {
        const int component = components->of[relaxation->graph->wires[w].from];
        if (!relaxation->out[w] && !passed[component] && !relaxation->is_pocket[component] &&
            (longest < 0 ||
             components->all.at[component].length > components->all.at[longest].length))
            longest = component;
    }
    arena_free(passed);
    return longest < 0 ? NULL
                       : components_behind(relaxation->arena, relaxation->graph, components,
                                           longest, first);
}
