#include "bounds/relaxation.h"

#include <stddef.h>

/* A block is a pocket if it is shorter than this, or than this part of the whole. */
enum { POCKET_LENGTH = 24, POCKET_PARTS = 20 };

static int half_of_pocket(const Relaxation *relaxation, int node) {
    if (node >= relaxation->graph->junction_count)
        return 0;
    const int block = relaxation->blocks.of[node];
    return relaxation->is_pocket[block] ? relaxation->blocks.all.at[block].length / 2 : 0;
}

static int worth_of(const Relaxation *relaxation, const Wire *wire) {
    const int *const of = relaxation->blocks.of;
    if (wire->kind == WIRE_INNER && of[wire->from] == of[wire->to])
        return relaxation->is_pocket[of[wire->from]] ? 0 : wire->length;
    return wire->length + half_of_pocket(relaxation, wire->from) +
           half_of_pocket(relaxation, wire->to);
}

Relaxation *relaxation_new(Arena *arena, const Graph *graph, bool *out, Ints *dead) {
    Relaxation *const relaxation = NEW(arena, Relaxation, 1);
    *relaxation = (Relaxation){arena, graph, out, blocks_find(arena, graph, out), .bound = 0};
    blocks_prune(arena, graph, &relaxation->blocks, out, dead);
    const int total = relaxation->bound = graph_total_length(graph, out);
    relaxation->is_pocket = NEW(arena, bool, relaxation->blocks.all.count);
    for (int b = 0; b < relaxation->blocks.all.count; b++) {
        const int length = relaxation->blocks.all.at[b].length;
        relaxation->is_pocket[b] = length < POCKET_LENGTH || length < total / POCKET_PARTS;
    }
    relaxation->worth = NEW(arena, int, graph->wire_count);
    for (int w = 0; w < graph->wire_count; w++)
        relaxation->worth[w] = out[w] ? RULED_OUT : worth_of(relaxation, &graph->wires[w]);
    return relaxation;
}

double *relaxation_guess(const Relaxation *relaxation) {
    const Graph *const graph = relaxation->graph;
    const Blocks *const blocks = &relaxation->blocks;
    double *const wish = NEW(relaxation->arena, double, graph->wire_count);
    int heaviest = 0;
    for (int b = 0; b < blocks->all.count; b++)
        if (blocks->all.at[b].length > blocks->all.at[heaviest].length)
            heaviest = b;
    for (int w = 0; w < graph->wire_count; w++) {
        const Wire *const wire = &graph->wires[w];
        const int block = blocks->of[wire->from];
        const int merit = 2 * (blocks->all.at[block].root == blocks->all.at[heaviest].root) +
                          (block == heaviest) + (wire->kind != WIRE_STOP);
        /* Among equals, the entry is the first and the last end the last, to keep them apart. */
        const double order = wire_is_last(wire) ? (double)w / graph->wire_count : 0;
        wish[w] = wire->kind == WIRE_INNER ? 1 : (merit + order) / 5;
    }
    return wish;
}

static int wished_block(const Relaxation *relaxation, bool last) {
    const Graph *const graph = relaxation->graph;
    int w = 0;
    while (relaxation->wish[w] == 0 ||
           !(last ? wire_is_last(&graph->wires[w]) : graph->wires[w].kind == WIRE_ENTRY))
        w++;
    return relaxation->blocks.of[graph->wires[w].from];
}

bool relaxation_match(Relaxation *relaxation, bool (*stopped)(void *), void *context) {
    const Graph *const graph = relaxation->graph;
    Join join;
    if (!join_by_matching(relaxation->arena, graph, relaxation->worth, stopped, context, &join))
        return false;
    relaxation->wish = join.wish;
    relaxation->loss = join.loss;
    int bound = 0;
    for (int w = 0; w < graph->wire_count; w++) {
        bound += join.wish[w] > 0 ? relaxation->worth[w] : 0;
        /* Within a pocket the matching did not care. */
        if (relaxation->worth[w] == 0 && graph->wires[w].kind == WIRE_INNER)
            join.wish[w] = 0.6;
    }
    relaxation->bound = bound < relaxation->bound ? bound : relaxation->bound;
    return true;
}

bool *relaxation_aside(const Relaxation *relaxation) {
    const Blocks *const blocks = &relaxation->blocks;
    if (!relaxation->wish)
        return NULL;
    const int first = wished_block(relaxation, false);
    bool *const passed =
        blocks_between(relaxation->arena, blocks, first, wished_block(relaxation, true));
    int heaviest = -1;
    for (int w = 0; w < relaxation->graph->wire_count; w++) {
        const int block = blocks->of[relaxation->graph->wires[w].from];
        if (!relaxation->out[w] && !passed[block] && !relaxation->is_pocket[block] &&
            (heaviest < 0 || blocks->all.at[block].length > blocks->all.at[heaviest].length))
            heaviest = block;
    }
    arena_free(passed);
    return heaviest < 0
               ? NULL
               : blocks_behind(relaxation->arena, relaxation->graph, blocks, heaviest, first);
}
