/* A bound on the beams that avoid some wires, with the makings of the cuts that show it. */
#ifndef BOUNDS_RELAXATION_H
#define BOUNDS_RELAXATION_H

#include "bounds/t_join.h"
#include "graph/components.h"

typedef struct {
    Arena *arena;
    const Graph *graph;
    const bool *out;
    Components components;
    /* A light component is a pocket. A beam that visits it uses two of the wires that leave it,
     * ends included, so each of those is weight half the pocket more, and the wires within nothing.
     */
    bool *is_pocket; /* by component */
    int *weight;     /* by wire, or RULED_OUT */
    int bound;
    double *point; /* these two as in TJoin; NULL until it has been matched */
    int64_t *loss;
} Relaxation;

/* Rules out, in `out`, what no beam can reach, lists those junctions, and adds up the rest. */
Relaxation *relaxation_new(Arena *arena, const Graph *graph, bool *out, Ints *dead);
/* A point that takes no matching: every wire, and ends in or near the heaviest component. */
double *relaxation_guess(const Relaxation *relaxation);
/* Lowers the bound by matching; false when stopped. */
bool relaxation_match(Relaxation *relaxation, bool (*stopped)(void *), void *context);
/* Marks the junctions at and behind the heaviest component, not a pocket, that the matching's beam
 * does not pass. NULL if there is none. */
bool *relaxation_bypassed(const Relaxation *relaxation);

#endif
