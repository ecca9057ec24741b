/* Solves a graph one component at a time, as suits a maze of rooms. The bridges
 * join the components into a tree, which is worked out from its leaves up.
 *
 * A beam crosses a bridge at most once, so behind it lies the beam's beginning, or its finish, or
 * all of it, or none. A backend finds the longest of each kind in a component. To the component
 * above, the bridge is then a hole whose entry and exit have those lengths. */
#ifndef SEARCH_ROOM_TREE_H
#define SEARCH_ROOM_TREE_H

#include "bounds/relaxation.h"
#include "search/sweeper.h"

enum { ROOMS_UNSOLVED = -1 };

typedef struct RoomTree RoomTree;

/* The most inner wires that a component has, apart from those ruled out. */
int room_tree_largest(Arena *arena, const Relaxation *relaxation);
/* Whether a beam can visit a component that has a cycle, other than the longest. */
bool room_tree_has_side_loops(const Relaxation *relaxation);

/* Each component goes to the backend. `setup` has the search, and the limits of each sweep. */
RoomTree *room_tree_new(Arena *arena, const Relaxation *relaxation, em_backend backend,
                        SweepSetup setup);
/* Spends about so much more effort, and goes on where the last call paused. After the last
 * component, it offers the optimal beam and its bound. Returns false if it has given up, because
 * the backend has given up on a component. */
bool room_tree_run(RoomTree *tree, int64_t share);
/* The length of the optimal beam, or ROOMS_UNSOLVED if that is not yet known. */
int room_tree_optimum(const RoomTree *tree);

#endif
