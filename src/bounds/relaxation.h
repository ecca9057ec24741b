/* A bound on the beams that avoid some wires, with the makings of the cuts that show it. */
#ifndef GRAPH_RELAXATION_H
#define GRAPH_RELAXATION_H

#include "bounds/t_join.h"
#include "graph/components.h"

typedef struct {
    Arena *arena;
    const Graph *graph;
    const bool *out;
    Blocks blocks;
    /* A light block is a pocket. A beam that visits it uses two of the wires that leave it, ends
     * included, so each of those is worth half the pocket more, and the wires within nothing. */
    bool *is_pocket; /* by block */
    int *worth;      /* by wire, or RULED_OUT */
    int bound;
    double *wish; /* these two as in Join; NULL until it has been matched */
    int64_t *loss;
} Relaxation;

/* Rules out, in `out`, what no beam can reach, lists those junctions, and adds up the rest. */
Relaxation *relaxation_new(Arena *arena, const Graph *graph, bool *out, Ints *dead);
/* A wish that takes no matching: every wire, and ends in or near the heaviest block. */
double *relaxation_guess(const Relaxation *relaxation);
/* Lowers the bound by matching; false when stopped. */
bool relaxation_match(Relaxation *relaxation, bool (*stopped)(void *), void *context);
/* Marks the junctions at and behind the heaviest block, not a pocket, that the matching's beam does
 * not pass. NULL if there is none. */
bool *relaxation_aside(const Relaxation *relaxation);

#endif
