#include "bounds/moats.h"

#include "base/heap.h"
#include "base/sets.h"

#include <stdlib.h>

/* Turns the matching's potentials into moats, much as Kruskal's algorithm builds a tree.
 *
 * A number, the level, rises. Each node becomes a set of its own when the level reaches its
 * potential. A wire merges its two sets when the widths on its two sides add up to its weight. A
 * set is odd if it fits a line of the table in moats.h. Each odd set is a moat, and its width is
 * the span of levels for which it lasts. For example, take two odd junctions with potentials 0 and
 * 2, and a wire of weight 6 between them. They merge at level 4, and give moats of widths 4 and 2.
 *
 * With exact potentials, the moats give exactly the matching's bound (Sebo's theorem). Any widths
 * give a true bound, so a mistake here could cost only speed. dual_check.c makes the same sets, but
 * shares no code with this file, because a bound does rest on it. */
typedef struct {
    Arena *arena;
    Moats moats;
    int least_width;
    int *sets;
    /* Each set's nodes form a list, with `head` and `tail` by root and `next` by node. A merge
     * joins two lists end to end, so every earlier set remains an unbroken part of the list. */
    int *head, *tail, *next;
    bool *odd;      /* by root */
    int64_t *since; /* by root: the level at which the set was formed */
} MoatBuilder;

/* A wire merges its sets at half the sum of its cost and two potentials, so levels count in halves.
 */
enum { LEVELS_PER_LENGTH = 2 };

/* Records a set that is about to be merged as a moat, if it is odd and wide enough. */
static void end_set(MoatBuilder *builder, int root, int64_t level) {
    const int64_t width = (level - builder->since[root]) / LEVELS_PER_LENGTH;
    if (builder->odd[root] && width >= builder->least_width)
        PUSH(builder->arena, builder->moats.all,
             (Moat){builder->head[root], -builder->sets[root], (int)width});
}

static void merge(MoatBuilder *builder, const Wire *wire, int64_t level) {
    const int a = sets_find(builder->sets, wire->from), b = sets_find(builder->sets, wire->to);
    if (a == b)
        return;
    end_set(builder, a, level);
    end_set(builder, b, level);
    const int head = builder->head[a], tail = builder->tail[b];
    const bool odd = builder->odd[a] != builder->odd[b];
    builder->next[builder->tail[a]] = builder->head[b];
    const int root = sets_join(builder->sets, a, b);
    builder->head[root] = head;
    builder->tail[root] = tail;
    builder->odd[root] = odd;
    builder->since[root] = level;
}

/* Copies the lists into `nodes`. A moat's `first` has held its first node so far, and now becomes
 * that node's index in `nodes`. */
static void lay_out(MoatBuilder *builder, int count) {
    int *const place = builder->tail, laid = 0;
    for (int root = 0; root < count; root++)
        for (int node = builder->sets[root] < 0 ? builder->head[root] : -1; node >= 0;
             node = builder->next[node]) {
            place[node] = laid;
            builder->moats.nodes[laid++] = node;
        }
    for (int i = 0; i < builder->moats.all.count; i++)
        builder->moats.all.at[i].first = place[builder->moats.all.at[i].first];
}

Moats moats_draw(Arena *arena, const Graph *graph, const int *weight, const int *potential,
                 int least_width) {
    Arena *const scratch = arena_nest(arena);
    const int count = graph->source + 1;
    MoatBuilder builder = {
        arena,
        {.nodes = NEW(arena, int, count), .idle = NEW(arena, bool, graph->wire_count)},
        least_width,
        sets_new(scratch, count),
        NEW(scratch, int, count),
        NEW(scratch, int, count),
        new_ints(scratch, count, -1),
        NEW(scratch, bool, count),
        NEW(scratch, int64_t, count)};
    for (int node = 0; node < count; node++) {
        builder.head[node] = builder.tail[node] = node;
        builder.since[node] = (int64_t)LEVELS_PER_LENGTH * potential[node];
    }
    builder.odd[graph->source] = true;
    /* The source alone has no wires to leave unused, so this keeps it from becoming a moat. */
    builder.since[graph->source] = INT64_MAX / 2;
    KeyedList merges = {0};
    for (int w = 0; w < graph->wire_count; w++) {
        const Wire *const wire = &graph->wires[w];
        builder.moats.idle[w] = weight[w] < 0;
        if (wire_is_last(wire) || weight[w] == RULED_OUT)
            continue;
        const int64_t cost = wire->kind == WIRE_INNER ? abs(weight[w]) : -weight[w];
        PUSH(scratch, merges, (Keyed){cost + potential[wire->from] + potential[wire->to], w});
        const bool is_counted = wire->kind == WIRE_INNER && !builder.moats.idle[w];
        builder.odd[wire->from] ^= is_counted;
        builder.odd[wire->to] ^= is_counted;
    }
    sort_keyed(merges.at, merges.count);
    for (int i = 0; i < merges.count; i++)
        merge(&builder, &graph->wires[merges.at[i].item], merges.at[i].key);
    lay_out(&builder, count);
    arena_free(scratch);
    return builder.moats;
}
