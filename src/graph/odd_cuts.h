/* Light cuts with an odd number of marked nodes on each side (Padberg and Rao). */
#ifndef GRAPH_ODD_CUTS_H
#define GRAPH_ODD_CUTS_H

#include "graph/network.h"

typedef void (*CutVisitor)(void *context, const int *nodes, int count);

/* Visits each odd component of the undirected network and then, within the even ones, the odd cuts
 * of a Gomory-Hu tree that are lighter than `limit`. If any such cut exists, one is visited. */
void find_odd_cuts(Network *network, int node_count, const bool *odd, double limit,
                   CutVisitor visit, void *context);

#endif
