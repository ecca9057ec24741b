#include "heuristics/repair.h"

#include "base/heap.h"
#include "heuristics/splice.h"

#include <math.h>

/* To flip a wire is to change whether it is used. Flipping one whose value is 0 or 1 costs about
 * this many times as much as flipping one whose value is one half. */
enum { SURE_COST = 16 };
/* A unit of effort is so many wires, or steps of the searches for paths. */
enum { STEPS_PER_EFFORT = 40 };

static const double ROUNDING = 1e-6;

typedef struct {
    Arena *arena;
    const Graph *graph;
    const double *point;
    bool *beam;
    bool *odd;         /* by node: whether it has an odd number of wires in use */
    int stop_junction; /* the junction whose stop is used, or -1; no path may enter it */
    Heap heap;
    int64_t *distance;
    int *via;         /* by junction: the wire by which the shortest path reaches it */
    int *seen, visit; /* `distance` and `via` are valid where seen[junction] == visit */
    size_t steps;     /* of all the searches for paths */
} Repair;

static void flip(Repair *repair, int wire) {
    repair->beam[wire] ^= true;
    repair->odd[repair->graph->wires[wire].from] ^= true;
    repair->odd[repair->graph->wires[wire].to] ^= true;
}

/* If `entry` is -1, returns the entry with the greatest value. Otherwise returns the last wire with
 * the greatest value, other than the exit by that entry's own hole. Returns -1 if there is none. */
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

/* A junction with a stop uses exactly one side. Drops all its inner wires and, unless the entry is
 * that side, takes back the one with the greatest value. */
static void keep_one_side(Repair *repair, int junction) {
    int kept = -1;
    repair->stop_junction = junction;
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

/* A flip costs more the further the wire's value is from one half. Dropping a wire also loses its
 * length, so that cost is multiplied by the length. */
static int64_t flip_cost(const Repair *repair, int wire) {
    if (!repair->beam[wire])
        return 1 + (int64_t)(SURE_COST * fabs(1 - 2 * repair->point[wire]));
    return (int64_t)(repair->graph->wires[wire].length *
                     (1 + (SURE_COST - 1) * fabs(2 * repair->point[wire] - 1)));
}

/* One step of Dijkstra's algorithm, which goes no further than `radius`. */
static void reach_neighbours(Repair *repair, int junction, int64_t radius) {
    arena_poll_at(repair->arena, repair->steps++);
    for (int side = 0; side < 4; side++) {
        const int wire = graph_inner(repair->graph, junction, side);
        if (wire < 0)
            continue;
        const int next = wire_far_end(&repair->graph->wires[wire], junction);
        const int64_t distance = repair->distance[junction] + flip_cost(repair, wire);
        if (next == repair->stop_junction || distance > radius ||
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
    reach_neighbours(repair, start, radius);
    while (repair->heap.count > 0) {
        const Keyed nearest = heap_pop(&repair->heap);
        if (repair->odd[nearest.item]) {
            for (int at = nearest.item; at != start;
                 at = wire_far_end(&repair->graph->wires[repair->via[at]], at))
                flip(repair, repair->via[at]);
            return true;
        }
        if (nearest.key == repair->distance[nearest.item])
            reach_neighbours(repair, nearest.item, radius);
    }
    return false;
}

/* Pairs up all the odd junctions, and returns whether it could. The radius grows in rounds, so that
 * close pairs are joined before a distant junction can take one of the two. */
static bool even_out(Repair *repair) {
    static const int64_t RADII[] = {8, 32, 64, 128, 256, 1024, INT64_MAX};
    bool even = false;
    for (size_t round = 0; !even && round < sizeof RADII / sizeof *RADII; round++) {
        even = true;
        for (int j = 0; j < repair->graph->junction_count; j++)
            if (repair->odd[j] && (j == repair->stop_junction || !pair_up(repair, j, RADII[round])))
                even = false;
    }
    return even;
}

static bool round_point(Repair *repair) {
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
        keep_one_side(repair, graph->wires[last].from);
    return even_out(repair);
}

bool beam_repair(Arena *arena, const Graph *graph, const double *point, bool *beam,
                 int64_t *effort) {
    Arena *const scratch = arena_nest(arena);
    Repair repair = {.arena = scratch,
                     .graph = graph,
                     .point = point,
                     .beam = beam,
                     .odd = NEW(scratch, bool, graph->sink + 1),
                     .stop_junction = -1,
                     .distance = NEW(scratch, int64_t, graph->junction_count),
                     .via = NEW(scratch, int, graph->junction_count),
                     .seen = NEW(scratch, int, graph->junction_count)};
    for (int w = 0; w < graph->wire_count; w++)
        beam[w] = false;
    const bool repaired = round_point(&repair);
    if (repaired)
        splice_loops(scratch, graph, beam, effort);
    *effort += (graph->wire_count + (int64_t)repair.steps) / STEPS_PER_EFFORT;
    arena_free(scratch);
    return repaired;
}
