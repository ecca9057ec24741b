#include "graph/components.h"

#include "base/sets.h"

/* A breadth-first forest of the junctions. */
typedef struct {
    int *order, *place; /* inverse to each other */
    int *via;           /* by junction: the wire to its parent, or -1 */
} Forest;

static Forest grow_forest(Arena *arena, const Graph *graph, const bool *out) {
    const int count = graph->junction_count;
    const Forest forest = {NEW(arena, int, count), new_ints(arena, count, -1),
                           new_ints(arena, count, -1)};
    for (int start = 0, done = 0, found = 0; start < count; start++) {
        if (forest.place[start] < 0)
            forest.order[forest.place[start] = found++] = start;
        for (; done < found; done++)
            for (int side = 0; side < 4; side++) {
                const int wire = graph_inner(graph, forest.order[done], side);
                const int next =
                    wire < 0 ? start : wire_far_end(&graph->wires[wire], forest.order[done]);
                if (forest.place[next] < 0 && !out[wire]) {
                    forest.order[forest.place[next] = found++] = next;
                    forest.via[next] = wire;
                }
            }
    }
    return forest;
}

/* Each wire outside the forest closes a cycle, which is merged into its topmost junction. */
static int *merge_cycles(Arena *arena, const Graph *graph, const bool *out, const Forest *forest) {
    int *const sets = sets_new(arena, graph->junction_count);
    for (int w = 0; w < graph->wire_count; w++) {
        const Wire *const wire = &graph->wires[w];
        if (wire->kind != WIRE_INNER || out[w] || forest->via[wire->from] == w ||
            forest->via[wire->to] == w)
            continue;
        for (int a, b; (a = sets_find(sets, wire->from)) != (b = sets_find(sets, wire->to));) {
            const int lower = forest->place[a] > forest->place[b] ? a : b;
            sets[lower] = wire_far_end(&graph->wires[forest->via[lower]], lower);
        }
    }
    return sets;
}

Blocks blocks_find(Arena *arena, const Graph *graph, const bool *out) {
    const int count = graph->junction_count;
    Arena *const scratch = arena_nest(arena);
    const Forest forest = grow_forest(scratch, graph, out);
    int *const sets = merge_cycles(scratch, graph, out, &forest);
    Blocks blocks = {.all = {NEW(arena, Block, 16), 0, 16},
                     .of = NEW(arena, int, count),
                     .junctions = NEW(arena, int, count)};
    for (int i = 0; i < count; i++) {
        const int j = forest.order[i], via = forest.via[j], top = sets_find(sets, j);
        blocks.of[j] = top == j ? blocks.all.count : blocks.of[top];
        if (top == j) {
            const int parent = via < 0 ? -1 : blocks.of[wire_far_end(&graph->wires[via], j)];
            PUSH(arena, blocks.all,
                 (Block){.parent = parent,
                         .root = via < 0 ? blocks.of[j] : blocks.all.at[parent].root});
        }
        blocks.all.at[blocks.of[j]].first++;
    }
    for (int b = 1; b < blocks.all.count; b++)
        blocks.all.at[b].first += blocks.all.at[b - 1].first;
    for (int j = count - 1; j >= 0; j--) {
        blocks.junctions[--blocks.all.at[blocks.of[j]].first] = j;
        blocks.all.at[blocks.of[j]].count++;
    }
    for (int w = 0; w < graph->wire_count; w++) {
        const Wire *const wire = &graph->wires[w];
        if (wire->kind == WIRE_INNER && !out[w] && blocks.of[wire->from] == blocks.of[wire->to])
            blocks.all.at[blocks.of[wire->from]].length += wire->length;
    }
    arena_free(scratch);
    return blocks;
}

typedef struct {
    int entries, lasts; /* in the block's subtree */
    int ways;           /* 2 for ends of its own, and 1 for each child with ends */
} Tally;

void blocks_prune(Arena *arena, const Graph *graph, const Blocks *blocks, bool *out, Ints *dead) {
    Tally *const tally = NEW(arena, Tally, blocks->all.count);
    for (int w = 0; w < graph->wire_count; w++) {
        Tally *const own = &tally[blocks->of[graph->wires[w].from]];
        if (out[w] || graph->wires[w].kind == WIRE_INNER)
            continue;
        (*(graph->wires[w].kind == WIRE_ENTRY ? &own->entries : &own->lasts))++;
        own->ways = 2;
    }
    for (int b = blocks->all.count - 1; b >= 0; b--)
        if (blocks->all.at[b].parent >= 0) {
            Tally *const parent = &tally[blocks->all.at[b].parent];
            parent->entries += tally[b].entries;
            parent->lasts += tally[b].lasts;
            parent->ways += tally[b].entries + tally[b].lasts > 0;
        }
    for (int j = 0; j < graph->junction_count; j++) {
        const Tally own = tally[blocks->of[j]], tree = tally[blocks->all.at[blocks->of[j]].root];
        const bool ends_above = tree.entries + tree.lasts > own.entries + own.lasts;
        if (tree.entries > 0 && tree.lasts > 0 && own.ways + ends_above >= 2)
            continue;
        int wires[MOST_WIRES_AT];
        for (int i = graph_wires_at(graph, j, wires) - 1; i >= 0; i--)
            out[wires[i]] = true;
        PUSH(arena, *dead, j);
    }
    arena_free(tally);
}

bool *blocks_between(Arena *arena, const Blocks *blocks, int first, int last) {
    bool *const between = NEW(arena, bool, blocks->all.count);
    while (first != last) {
        int *const lower = first > last ? &first : &last;
        between[*lower] = true;
        *lower = blocks->all.at[*lower].parent;
    }
    between[first] = true;
    return between;
}

bool *blocks_behind(Arena *arena, const Graph *graph, const Blocks *blocks, int block,
                    int seen_from) {
    /* The viewer's side of the bridge is the subtree of `near`, or else all but that of `block`. */
    int near = seen_from;
    while (near >= 0 && blocks->all.at[near].parent != block)
        near = blocks->all.at[near].parent;
    const int root = blocks->all.at[block].root;
    const int top = near >= 0 || blocks->all.at[seen_from].root != root ? root : block;
    bool *const hidden = NEW(arena, bool, blocks->all.count);
    for (int b = top; b < blocks->all.count; b++) {
        const int parent = blocks->all.at[b].parent;
        hidden[b] = b == top || (b != near && parent >= 0 && hidden[parent]);
    }
    bool *const behind = NEW(arena, bool, graph->junction_count);
    for (int j = 0; j < graph->junction_count; j++)
        behind[j] = hidden[blocks->of[j]];
    arena_free(hidden);
    return behind;
}
