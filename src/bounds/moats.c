#include "bounds/moats.h"

#include "base/heap.h"
#include "base/sets.h"

/* Water rises through the losses. A node is flooded at its own loss, and a wire from both ends. */
typedef struct {
    Arena *arena;
    Moats moats;
    int *sets;
    int *head, *tail, *next; /* a lake's nodes as a list, so that every lake is a run of the last */
    bool *odd;               /* by root */
    int64_t *since;          /* by root: the level at which the lake took its shape */
} Flood;

/* Levels are in eighths of a length, as losses are in quarters and wires flood at their mean. */
enum { LEVELS_PER_LENGTH = 8 };

static void end_lake(Flood *flood, int root, int64_t level) {
    const int64_t width = (level - flood->since[root]) / LEVELS_PER_LENGTH;
    if (flood->odd[root] && width > 0)
        PUSH(flood->arena, flood->moats.all,
             (Moat){flood->head[root], -flood->sets[root], (int)width});
}

static void merge(Flood *flood, const Wire *wire, int64_t level) {
    const int a = sets_find(flood->sets, wire->from), b = sets_find(flood->sets, wire->to);
    if (a == b)
        return;
    end_lake(flood, a, level);
    end_lake(flood, b, level);
    const int head = flood->head[a], tail = flood->tail[b];
    const bool odd = flood->odd[a] != flood->odd[b];
    flood->next[flood->tail[a]] = flood->head[b];
    const int root = sets_join(flood->sets, a, b);
    flood->head[root] = head;
    flood->tail[root] = tail;
    flood->odd[root] = odd;
    flood->since[root] = level;
}

/* Lays the lists out in `nodes`, and turns each moat's first node into its place there. */
static void lay_out(Flood *flood, int count) {
    int *const place = flood->tail, laid = 0;
    for (int root = 0; root < count; root++)
        for (int node = flood->sets[root] < 0 ? flood->head[root] : -1; node >= 0;
             node = flood->next[node]) {
            place[node] = laid;
            flood->moats.nodes[laid++] = node;
        }
    for (int i = 0; i < flood->moats.all.count; i++)
        flood->moats.all.at[i].first = place[flood->moats.all.at[i].first];
}

Moats moats_draw(Arena *arena, const Relaxation *relaxation) {
    const Graph *const graph = relaxation->graph;
    const int64_t *const loss = relaxation->loss;
    Arena *const scratch = arena_nest(arena);
    const int count = graph->source + 1;
    Flood flood = {arena,
                   {.nodes = NEW(arena, int, count)},
                   sets_new(scratch, count),
                   NEW(scratch, int, count),
                   NEW(scratch, int, count),
                   new_ints(scratch, count, -1),
                   NEW(scratch, bool, count),
                   NEW(scratch, int64_t, count)};
    for (int node = 0; node < count; node++) {
        flood.head[node] = flood.tail[node] = node;
        flood.since[node] = 2 * loss[node];
    }
    flood.odd[graph->source] = true;
    flood.since[graph->source] = INT64_MAX / 2; /* alone it is no cut */
    Heap meetings = {0};
    for (int w = 0; w < graph->wire_count; w++) {
        const Wire *const wire = &graph->wires[w];
        const int64_t cost =
            wire->kind == WIRE_INNER ? relaxation->weight[w] : -relaxation->weight[w];
        if (wire_is_last(wire) || relaxation->out[w])
            continue;
        PUSH(scratch, meetings, (Keyed){loss[wire->from] + loss[wire->to] + 4 * cost, w});
        flood.odd[wire->from] ^= wire->kind == WIRE_INNER;
        flood.odd[wire->to] ^= wire->kind == WIRE_INNER;
    }
    sort_keyed(meetings.at, meetings.count);
    for (int i = 0; i < meetings.count; i++)
        merge(&flood, &graph->wires[meetings.at[i].item], meetings.at[i].key);
    lay_out(&flood, count);
    arena_free(scratch);
    return flood.moats;
}
