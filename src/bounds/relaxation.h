/* Bounds the beams that avoid some wires, by the heaviest even set (t_join.h). It keeps the weights
 * and dual values from which encoders/trail/cores.c writes that bound as rows.
 *
 * An even set can hold closed loops in a component that the beam never visits, which makes the
 * bound loose. For a short component, called a pocket, the weights prevent that. A beam that visits
 * a pocket uses exactly two of the wires that leave it, counting an entry or a last wire within it.
 * So each of those wires gets half the pocket's length added to its weight, and the wires within
 * weigh nothing. A beam still weighs at least its strength, and a pocket now counts only if it is
 * visited.
 *
 * A visit is credited with the whole pocket, however little of it the beam uses. That would be too
 * loose for a long component, so the search splits into cases on those instead. */
#ifndef BOUNDS_RELAXATION_H
#define BOUNDS_RELAXATION_H

#include "bounds/t_join.h"
#include "graph/components.h"

typedef struct {
    Arena *arena;
    const Graph *graph;
    const bool *out; /* by wire: whether it is ruled out */
    Components components;
    bool *is_pocket; /* by component */
    int *weight;     /* by wire, or RULED_OUT */
    int bound;       /* no beam that avoids the wires in `out` is stronger */
    /* These two are as in TJoin, except that `point` is fractional within pockets. Both are NULL
     * until relaxation_match has succeeded. */
    double *point;
    int *potential;
} Relaxation;

/* Marks in `out` the wires that no beam can reach, and appends their junctions to `dead`. The first
 * bound is graph_total_length of what is left. The relaxation keeps the pointer `out`. */
Relaxation *relaxation_new(Arena *arena, const Graph *graph, bool *out, Ints *dead);
/* Returns the longest component that is not dead, or 0 if there is none. */
int relaxation_longest(const Relaxation *relaxation);
/* Before the matching: takes no component that has a wire for a pocket. Each weight is then the
 * wire's own length. */
void relaxation_drop_pockets(Relaxation *relaxation);
/* Returns whether the component's wires are all ruled out, so that no beam can visit it. */
bool relaxation_is_dead(const Relaxation *relaxation, int component);
/* Returns a point for beam_repair without the cost of a matching. It asks for every inner wire, and
 * prefers ends in or near the longest component. */
double *relaxation_guess(const Relaxation *relaxation);
/* Finds the heaviest even set, sets `point` and `potential`, and lowers the bound to that set's
 * weight. Returns false when stopped. Fails the arena unless dual_check.h proves that weight to be
 * a bound. */
bool relaxation_match(Relaxation *relaxation, bool (*stopped)(void *), void *context);
/* After the matching: returns the even set's last wire or, if `last` is false, its entry. */
int relaxation_end(const Relaxation *relaxation, bool last);
/* Finds the longest component, other than a pocket, that is not on the path between the even set's
 * two ends. Returns, by junction, whether it lies in that component or beyond it as seen from the
 * entry. Returns NULL if there is no such component, or no even set yet. */
bool *relaxation_bypassed(const Relaxation *relaxation);

#endif
