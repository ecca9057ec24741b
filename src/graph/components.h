/* Blocks: the parts of the graph that remain joined when its bridges are cut. The bridges make them
 * a forest, along one path of which a beam runs. `out` marks the wires that are ruled out. */
#ifndef GRAPH_BLOCKS_H
#define GRAPH_BLOCKS_H

#include "graph/graph.h"

typedef struct {
    int parent; /* an earlier block, or -1 */
    int root;
    int length;       /* of the wires within */
    int first, count; /* its range of `junctions` */
} Block;

typedef struct {
    VECTOR(Block) all;
    int *of; /* by junction */
    int *junctions;
} Blocks;

Blocks blocks_find(Arena *arena, const Graph *graph, const bool *out);

/* Rules out the wires of each block that lies on no path between the ends that are left, and
 * appends its junctions to `dead`. */
void blocks_prune(Arena *arena, const Graph *graph, const Blocks *blocks, bool *out, Ints *dead);

/* Marks, by junction, the block and everything that it hides from another block. */
bool *blocks_behind(Arena *arena, const Graph *graph, const Blocks *blocks, int block,
                    int seen_from);
/* Marks, by block, the path between two blocks of one tree. */
bool *blocks_between(Arena *arena, const Blocks *blocks, int first, int last);

#endif
