/* The heaviest even set (bounds/t_join.h) is nearly a choice, but may have one of three flaws. It
 * may leave by the hole that it entered, light a loop in a dead end, or have a flat mirror at a
 * cell with three lit wires. A flaw is removed by splitting the choices into branches, each of
 * which rules out some wires and is matched again. Every choice stays in some branch, and the
 * heaviest branch is taken first. So no choice is longer than any even set that is taken. */
#include "explain/choice.h"

#include "base/heap.h"
#include "bounds/relaxation.h"

#include <string.h>

/* A branch costs about as much as the graph has junctions. Past this many in all, only the first
 * flaw is still removed, since no picture could show a wire that is lit twice. */
enum { MOST_MATCHED_JUNCTIONS = 200000 };

typedef struct {
    bool *out;              /* by wire */
    Relaxation *relaxation; /* NULL until it is matched */
} ChoiceBranch;

typedef struct {
    Arena *arena;
    const Graph *graph;
    VECTOR(ChoiceBranch) branches;
    Heap open;
} Chooser;

/* Of two branches with one bound, a matched one comes first. */
static void enqueue(Chooser *chooser, int branch, int bound) {
    const bool matched = chooser->branches.at[branch].relaxation != NULL;
    heap_push(chooser->arena, &chooser->open, -2 * (int64_t)bound - matched, branch);
}

/* Returns the new branch's `out`, in which the caller rules out more than the parent does. */
static bool *add_branch(Chooser *chooser, const Relaxation *parent) {
    bool *const out = NEW(chooser->arena, bool, chooser->graph->wire_count);
    memcpy(out, parent->out, (size_t)chooser->graph->wire_count);
    PUSH(chooser->arena, chooser->branches, (ChoiceBranch){out, NULL});
    enqueue(chooser, chooser->branches.count - 1, parent->bound);
    return out;
}

/* Makes a branch in which this wire is the entry, or the last wire. */
static bool *add_branch_with(Chooser *chooser, const Relaxation *parent, int end) {
    const Wire *const wires = chooser->graph->wires;
    bool *const out = add_branch(chooser, parent);
    for (int w = 0; w < chooser->graph->wire_count; w++)
        out[w] |= w != end && wire_is_end(&wires[w], wire_is_last(&wires[end]));
    return out;
}

/* The hole is the way in and so not the way out, or else it is not the way in. */
static bool split_by_hole(Chooser *chooser, const Relaxation *parent) {
    const int entry = relaxation_end(parent, false);
    if (relaxation_end(parent, true) != entry + 1)
        return false;
    add_branch_with(chooser, parent, entry)[entry + 1] = true;
    add_branch(chooser, parent)[entry] = true;
    return true;
}

/* The entry is in the dead end, or only the last wire is, or neither is. */
static bool split_by_dead_end(Chooser *chooser, const Relaxation *parent) {
    const bool *const inside = relaxation_bypassed(parent);
    if (!inside)
        return false;
    bool *const first = add_branch(chooser, parent), *const last = add_branch(chooser, parent),
                *const neither = add_branch(chooser, parent);
    for (int w = 0; w < chooser->graph->wire_count; w++) {
        const Wire *const wire = &chooser->graph->wires[w];
        const bool in = inside[wire->from];
        first[w] |= wire_is_end(wire, false) && !in;
        last[w] |= wire_is_end(wire, !in);
        neither[w] |= wire->kind != WIRE_INNER && in;
    }
    return true;
}

/* The cell has no flat mirror, or it has one that is met by one wire and bars the others. */
static bool split_by_mirror(Chooser *chooser, const Relaxation *parent) {
    const Graph *const graph = chooser->graph;
    const int stop = relaxation_end(parent, true);
    int wires[MOST_WIRES_AT], ways = 0;
    const int count = graph_wires_at(graph, graph->wires[stop].from, wires);
    for (int i = 0; i < count; i++)
        if (!parent->out[wires[i]] && !wire_is_last(&graph->wires[wires[i]]))
            wires[ways++] = wires[i];
    if (graph->wires[stop].kind != WIRE_STOP || ways == 1)
        return false;
    add_branch(chooser, parent)[stop] = true;
    for (int way = 0; way < ways; way++) {
        bool *const out = add_branch_with(chooser, parent, stop);
        for (int other = 0; other < ways; other++)
            out[wires[other]] |= other != way;
    }
    return true;
}

static Choice choice_of(Arena *arena, const Board *board, const Relaxation *relaxation) {
    const Graph *const graph = relaxation->graph;
    bool *const lit = NEW(arena, bool, graph->wire_count);
    for (int w = 0; w < graph->wire_count; w++)
        lit[w] = relaxation->point[w] > 0;
    return (Choice){lit, graph_hole(graph, board, relaxation_end(relaxation, false))};
}

/* A branch with no even set is dropped. So is one that is stopped, but then the search ends. */
static void match_branch(Chooser *chooser, int index, bool (*stopped)(void *), void *context) {
    ChoiceBranch *const branch = &chooser->branches.at[index];
    Relaxation *const relaxation = branch->relaxation =
        relaxation_new(chooser->arena, chooser->graph, branch->out, &(Ints){0});
    relaxation_drop_pockets(relaxation);
    if (relaxation->bound > 0 && relaxation_match(relaxation, stopped, context))
        enqueue(chooser, index, relaxation->bound);
}

Choice choice_find(Arena *arena, const Board *board, const Graph *graph, bool (*stopped)(void *),
                   void *context) {
    const Choice ready = {graph->ready_length ? NEW(arena, bool, graph->wire_count) : NULL,
                          graph->ready_hole};
    if (graph->junction_count == 0)
        return ready;
    Chooser chooser = {arena, graph, .open = {0}};
    Choice latest = {0};
    PUSH(arena, chooser.branches, (ChoiceBranch){graph_barred(arena, graph), NULL});
    enqueue(&chooser, 0, 0);
    while (!stopped(context)) {
        const int index = heap_pop(&chooser.open).item;
        const Relaxation *const heaviest = chooser.branches.at[index].relaxation;
        if (!heaviest) {
            match_branch(&chooser, index, stopped, context);
        } else if (heaviest->bound <= graph->ready_length) {
            return ready;
        } else if (!split_by_hole(&chooser, heaviest)) {
            latest = choice_of(arena, board, heaviest);
            if (chooser.branches.count > MOST_MATCHED_JUNCTIONS / graph->junction_count ||
                !(split_by_dead_end(&chooser, heaviest) || split_by_mirror(&chooser, heaviest)))
                break;
        }
    }
    return latest;
}
