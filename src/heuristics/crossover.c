/* The wires in which two beams differ fall into groups that share no node. To flip a group is to
 * use the other beam's wires there. That leaves every node as one of the two beams has it, so the
 * result obeys every rule except perhaps connectivity. A flip is therefore kept only if the part
 * that the source reaches gets longer. A large board has many groups, and a beam that is weaker
 * overall is often stronger in a few of them. */
#include "heuristics/crossover.h"

#include "base/sets.h"
#include "heuristics/splice.h"

/* A pass over so many wires is a unit of effort. */
enum { WIRES_PER_EFFORT = 120 };

/* Returns the total length of the wires in use that are connected to the source. */
static int reached_length(Arena *arena, const Graph *graph, const bool *used) {
    int *const sets = sets_new(arena, graph->sink + 1);
    for (int w = 0; w < graph->wire_count; w++)
        if (used[w])
            sets_join(sets, graph->wires[w].from, graph->wires[w].to);
    const int main = sets_find(sets, graph->source);
    int length = 0;
    for (int w = 0; w < graph->wire_count; w++)
        if (used[w] && sets_find(sets, graph->wires[w].from) == main)
            length += graph->wires[w].length;
    arena_free(sets);
    return length;
}

static void flip_group(bool *beam, const int *next, int first) {
    for (int w = first; w >= 0; w = next[w])
        beam[w] ^= true;
}

bool beam_crossover(Arena *arena, const Graph *graph, bool *beam, const bool *other,
                    int64_t *effort) {
    Arena *const scratch = arena_nest(arena);
    const int node_count = graph->sink + 1, before = beam_length(graph, beam);
    int *const groups = sets_new(scratch, node_count), *const gain = NEW(scratch, int, node_count);
    int *const first = new_ints(scratch, node_count, -1);
    int *const next = NEW(scratch, int, graph->wire_count);
    for (int w = 0; w < graph->wire_count; w++)
        if (beam[w] != other[w])
            sets_join(groups, graph->wires[w].from, graph->wires[w].to);
    for (int w = 0; w < graph->wire_count; w++) {
        if (beam[w] == other[w])
            continue;
        const int group = sets_find(groups, graph->wires[w].from);
        gain[group] += other[w] ? graph->wires[w].length : -graph->wires[w].length;
        next[w] = first[group];
        first[group] = w;
    }
    int length = before;
    int64_t passes = 1;
    for (int group = 0; group < node_count; group++) {
        if (gain[group] <= 0)
            continue;
        passes++;
        flip_group(beam, next, first[group]);
        const int reached = reached_length(scratch, graph, beam);
        if (reached > length)
            length = reached;
        else
            flip_group(beam, next, first[group]);
    }
    if (length > before)
        splice_loops(scratch, graph, beam, effort);
    *effort += passes * graph->wire_count / WIRES_PER_EFFORT;
    arena_free(scratch);
    return length > before;
}
