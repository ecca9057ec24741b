/* The 2-edge-connected components: the parts of the graph that stay joined when its bridges are
 * cut. The bridges join them into a forest. A beam uses no wire twice, so it never comes back over
 * a bridge, and visits exactly the components on the forest's path between its two ends.
 *
 * Throughout, `out` marks the wires that are ruled out. */
#ifndef GRAPH_COMPONENTS_H
#define GRAPH_COMPONENTS_H

#include "graph/graph.h"

typedef struct {
    int parent; /* an earlier component, or -1 */
    int root;
    int length;       /* of the wires within */
    int first, count; /* its range of `junctions` */
} Component;

typedef struct {
    VECTOR(Component) all;
    int *of; /* by junction */
    int *junctions;
} Components;

Components components_find(Arena *arena, const Graph *graph, const bool *out);

/* Rules out the wires of each component that lies on no path between the ends that are left, and
 * appends its junctions to `dead`. */
void components_prune(Arena *arena, const Graph *graph, const Components *components, bool *out,
                      Ints *dead);

/* Marks, by junction, the component and everything that it hides from another component. */
bool *components_behind(Arena *arena, const Graph *graph, const Components *components,
                        int component, int seen_from);
/* Marks, by component, the path between two components of one tree. */
bool *components_between(Arena *arena, const Components *components, int first, int last);

#endif
