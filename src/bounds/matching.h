/* The heaviest matching that covers every node but one, where the node left over gains a prize. */
#ifndef BOUNDS_MATCHING_H
#define BOUNDS_MATCHING_H

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>

/* Dual values are multiplied by this, to keep them whole. */
enum { MATCHING_DUAL_SCALE = 4 };
/* The prize of a node that may not be left over. Any other is at least 0. */
enum { NO_PRIZE = -1 };

typedef struct {
    int ends[2]; /* two different nodes */
    int weight;
} MatchingEdge;

typedef struct {
    int node_count, edge_count;
    const MatchingEdge *edges;
    const int *prize; /* by node */
    bool (*stopped)(void *context);
    void *context;
    bool *chosen;  /* out, by edge; all false on entry */
    int left_over; /* out */
    /* Out, by node: its dual value. Among the nodes that some matching leaves over, it is the
     * scaled weight that is lost by leaving that one, up to a constant, and prizes apart. */
    int64_t *potential;
} Matching;

/* Returns false when stopped, or if there is no such matching. Its working memory stays in the
 * arena. */
bool matching_solve(Arena *arena, Matching *matching);

#endif
