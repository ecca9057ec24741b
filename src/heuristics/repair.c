#include "heuristics/repair.h"

#include "base/heap.h"
#include "heuristics/splice.h"

#include <math.h>

/* Flipping a wire of which the point is sure costs this many times as much as a doubtful one. */
enum { SURE_COST = 16 };

static const double ROUNDING = 1e-6;

typedef struct {
    Arena *arena;
    const Graph *graph;
    const double *point;
    bool *beam;
    bool *odd;  /* by node */
    int closed; /* the junction that holds the stop, or -1 */
    Heap heap;
    int64_t *distance;
    int *via, *seen, visit;
} Repair;

static void flip(Repair *repair, int wire) {
    repair->beam[wire] ^= true;
    repair->odd[repair->graph->wires[wire].from] ^= true;
    repair->odd[repair->graph->wires[wire].to] ^= true;
}

/* The most wanted first wire, or the most wanted last one that can go with `entry`. */
static int best_end(const Repair *repair, int entry) {
    int best = -1;
    for (int w = 0; w < repair->graph->wire_count; w++) {
        const WireKind kind = repair->graph->wires[w].kind;
        const bool fits = entry < 0 ? kind == WIRE_ENTRY : kind >= WIRE_EXIT && w != entry + 1;
        if (fits && !graph_bars(repair->graph, w) &&
            (best < 0 || repair->point[w] > repair->point[best]))
            best = w;
    }
    return best;
}

/* Leaves the stop's junction one side in use. */
static void close_junction(Repair *repair, int junction) {
    int kept = -1;
    repair->closed = junction;
    for (int side = 0; side < 4; side++) {
        const int wire = graph_inner(repair->graph, junction, side);
        if (wire < 0)
            continue;
        if (repair->beam[wire])
            flip(repair, wire);
        if (repair->graph->wires[wire].from != repair->graph->wires[wire].to &&
            (kept < 0 || repair->point[wire] > repair->point[kept]))
            kept = wire;
    }
    if (kept >= 0 && repair->odd[junction])
        flip(repair, kept);
}

/* Going against the point costs most; then giving up length. */
static int64_t flip_cost(const Repair *repair, int wire) {
    if (!repair->beam[wire])
        return 1 + (int64_t)(SURE_COST * fabs(1 - 2 * repair->point[wire]));
    return (int64_t)(repair->graph->wires[wire].length *
                     (1 + (SURE_COST - 1) * fabs(2 * repair->point[wire] - 1)));
}

static void relax(Repair *repair, int junction, int64_t radius) {
    for (int side = 0; side < 4; side++) {
        const int wire = graph_inner(repair->graph, junction, side);
        if (wire < 0)
            continue;
        const int next = wire_far_end(&repair->graph->wires[wire], junction);
        const int64_t distance = repair->distance[junction] + flip_cost(repair, wire);
        if (next == repair->closed || distance > radius ||
            (repair->seen[next] == repair->visit && repair->distance[next] <= distance))
            continue;
        repair->seen[next] = repair->visit;
        repair->distance[next] = distance;
        repair->via[next] = wire;
        heap_push(repair->arena, &repair->heap, distance, next);
    }
}

/* Flips the cheapest path to another odd junction, if one lies within the radius. That makes both
 * even, and changes the parity of no junction between them. */
static bool pair_up(Repair *repair, int start, int64_t radius) {
    repair->heap.count = 0;
    repair->seen[start] = ++repair->visit;
    repair->distance[start] = 0;
    relax(repair, start, radius);
    while (repair->heap.count > 0) {
        const Keyed nearest = heap_pop(&repair->heap);
        if (repair->odd[nearest.item]) {
            for (int at = nearest.item; at != start;
                 at = wire_far_end(&repair->graph->wires[repair->via[at]], at))
                flip(repair, repair->via[at]);
            return true;
        }
        if (nearest.key == repair->distance[nearest.item])
            relax(repair, nearest.item, radius);
    }
    return false;
}

/* Near pairs go first, so that no junction takes the neighbour of another from afar. */
static bool even_out(Repair *repair) {
    static const int64_t RADII[] = {8, 32, 64, 128, 256, 1024, INT64_MAX};
    bool even = false;
    for (size_t round = 0; !even && round < sizeof RADII / sizeof *RADII; round++) {
        even = true;
        for (int j = 0; j < repair->graph->junction_count; j++)
            if (repair->odd[j] && (j == repair->closed || !pair_up(repair, j, RADII[round])))
                even = false;
    }
    return even;
}

static bool mend(Repair *repair) {
    const Graph *const graph = repair->graph;
    const int entry = best_end(repair, -1);
    if (entry < 0)
        return false;
    flip(repair, entry);
    for (int w = 0; w < graph->wire_count; w++)
        if (graph->wires[w].kind == WIRE_INNER && repair->point[w] > 0.5 - ROUNDING)
            flip(repair, w);
    const int last = best_end(repair, entry);
    if (last < 0)
        return false;
    flip(repair, last);
    if (graph->wires[last].kind == WIRE_STOP)
        close_junction(repair, graph->wires[last].from);
    if (!even_out(repair))
        return false;
    splice_loops(repair->arena, graph, repair->beam);
    return true;
}

bool beam_repair(Arena *arena, const Graph *graph, const double *point, bool *beam) {
    Arena *const scratch = arena_nest(arena);
    Repair repair = {.arena = scratch,
                     .graph = graph,
                     .point = point,
                     .beam = beam,
                     .odd = NEW(scratch, bool, graph->sink + 1),
                     .closed = -1,
                     .distance = NEW(scratch, int64_t, graph->junction_count),
                     .via = NEW(scratch, int, graph->junction_count),
                     .seen = NEW(scratch, int, graph->junction_count)};
    for (int w = 0; w < graph->wire_count; w++)
        beam[w] = false;
    const bool mended = mend(&repair);
    arena_free(scratch);
    return mended;
}
