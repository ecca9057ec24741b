/* Finds the heaviest even set of wires, which bounds the weight of every beam.
 *
 * A set of wires is even if it has one entry and one last wire, and an even number of wires at each
 * junction, the stop included. Unlike a beam, it need not be connected, and it may have a stop
 * beside three sides. Every beam is an even set, so none weighs more than the heaviest.
 *
 * Fix the two ends. The inner wires that an even set leaves unused must then be odd in number at
 * each junction of a certain set T, and even elsewhere. Such wires are called a T-join, and the
 * lightest is found exactly, in integers, as a weighted matching. docs/encodings.md has an example.
 */
#ifndef BOUNDS_T_JOIN_H
#define BOUNDS_T_JOIN_H

#include "graph/graph.h"

#include <limits.h>

enum { RULED_OUT = INT_MIN };

typedef struct {
    double *point; /* by wire: 1 if it is in the heaviest even set, else 0 */
    /* The matching's dual values, by junction and then the source. Take the heaviest even set that
     * ends at the junction, without its last wire. The potential is how much less that weighs than
     * the heaviest set of closed loops, so it may be negative. The source's potential is 0, and so
     * is that of a junction whose wires are all ruled out. */
    int *potential;
} TJoin;

/* `weight` gives each wire's weight, or RULED_OUT. Any but a last wire's may be negative.
 * Returns false when stopped, or if there is no even set. */
bool t_join_find(Arena *arena, const Graph *graph, const int *weight, bool (*stopped)(void *),
                 void *context, TJoin *join);

#endif
