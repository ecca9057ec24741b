/* Lists the paths in order, by a best-first search that knows exactly what each node can add. */
#include "base/heap.h"
#include "solvers/sweep/paths.h"

#include <string.h>

/* A beam up to some step. */
typedef struct {
    int parent; /* -1 at an empty frontier */
    int edge;   /* from the parent */
    int step, node;
    int length, mirrors;
} Prefix;

typedef struct {
    Arena *arena;
    const Paths *paths;
    int *fewest; /* NULL, or by node: the fewest mirrors with which it adds its `rest` */
    VECTOR(Prefix) prefixes;
    Heap waiting;
    char *cells;
} Listing;

static int *find_fewest(Arena *arena, const Paths *paths) {
    const PathNode *const nodes = paths->nodes.at;
    int *const fewest = new_ints(arena, paths->nodes.count, paths->frontier->step_count);
    for (int node = paths->nodes.count - 2; node >= 0; node--)
        for (int e = nodes[node].first_edge; e < nodes[node + 1].first_edge; e++) {
            const PathEdge edge = paths->edges.at[e];
            const bool last = edge.to == COMPLETE;
            if (edge.gain + (last ? 0 : nodes[edge.to].rest) == nodes[node].rest)
                fewest[node] =
                    smaller(fewest[node], (edge.cell != '.') + (last ? 0 : fewest[edge.to]));
        }
    return fewest;
}

/* The order is by strength, then by mirrors, and then the deepest first, so that ties are finished
 * one at a time. */
static void add_prefix(Listing *listing, Prefix prefix) {
    const Paths *const paths = listing->paths;
    const bool complete = prefix.node == COMPLETE;
    const int strength = prefix.length + (complete ? 0 : paths->nodes.at[prefix.node].rest);
    if (strength < paths->threshold)
        return;
    const int64_t range = paths->frontier->step_count + 2;
    const int mirrors =
        listing->fewest ? prefix.mirrors + (complete ? 0 : listing->fewest[prefix.node]) : 0;
    const int64_t depth = complete ? range - 1 : prefix.step;
    heap_push(listing->arena, &listing->waiting, (mirrors - strength * range) * range - depth,
              listing->prefixes.count);
    PUSH(listing->arena, listing->prefixes, prefix);
}

/* Fills the cells, and returns the entry. */
static int trace_back(const Listing *listing, Prefix prefix) {
    const Frontier *const frontier = listing->paths->frontier;
    int entry = -1;
    memset(listing->cells, '.', frontier->graph->junction_count);
    for (; prefix.parent >= 0; prefix = listing->prefixes.at[prefix.parent]) {
        const PathEdge edge = listing->paths->edges.at[prefix.edge];
        const Step *const step = &frontier->steps[prefix.step - 1];
        listing->cells[step->junction] = edge.cell;
        entry = larger(entry, frontier->locals.at[step->first_local + edge.local].entry);
    }
    return entry;
}

static void extend_prefix(Listing *listing, int index) {
    const Prefix prefix = listing->prefixes.at[index];
    const PathNode *const node = &listing->paths->nodes.at[prefix.node];
    for (int e = node->first_edge; e < node[1].first_edge; e++) {
        const PathEdge edge = listing->paths->edges.at[e];
        add_prefix(listing, (Prefix){index, e, prefix.step + 1, edge.to, prefix.length + edge.gain,
                                     prefix.mirrors + (edge.cell != '.')});
    }
}

void paths_list(Arena *arena, const Paths *paths, bool fewest, PathVisit visit, void *context) {
    Arena *const scratch = arena_nest(arena);
    Listing listing = {.arena = scratch,
                       .paths = paths,
                       .fewest = fewest ? find_fewest(scratch, paths) : NULL,
                       .cells = NEW(scratch, char, paths->frontier->graph->junction_count)};
    for (int step = 0; step < paths->frontier->step_count; step++)
        add_prefix(&listing, (Prefix){.parent = -1, .step = step, .node = paths->first_node[step]});
    for (bool wanted = true; wanted && listing.waiting.count > 0;) {
        const int index = heap_pop(&listing.waiting).item;
        const Prefix prefix = listing.prefixes.at[index];
        if (prefix.node == COMPLETE)
            wanted = visit(context, trace_back(&listing, prefix), listing.cells, prefix.length);
        else
            extend_prefix(&listing, index);
    }
    arena_free(scratch);
}
