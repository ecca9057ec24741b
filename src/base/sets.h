/* Disjoint sets of small integers. A root holds minus the size of its set. */
#ifndef BASE_SETS_H
#define BASE_SETS_H

#include "base/arena.h"

static inline int *sets_new(Arena *arena, int count) {
    return new_ints(arena, count, -1);
}

static inline int sets_find(int *sets, int item) {
    while (sets[item] >= 0) {
        if (sets[sets[item]] >= 0)
            sets[item] = sets[sets[item]];
        item = sets[item];
    }
    return item;
}

/* Returns the root of the union. */
static inline int sets_join(int *sets, int first, int second) {
    const int a = sets_find(sets, first), b = sets_find(sets, second);
    if (a == b)
        return a;
    const int root = sets[a] <= sets[b] ? a : b, child = a + b - root;
    sets[root] += sets[child];
    sets[child] = root;
    return root;
}

/* Lists each set: its root is first, and next[] leads through the rest to -1. */
static inline int *sets_chain(Arena *arena, int *sets, int count) {
    int *const next = new_ints(arena, count, -1);
    for (int item = count - 1; item >= 0; item--) {
        const int root = sets_find(sets, item);
        if (root != item) {
            next[item] = next[root];
            next[root] = item;
        }
    }
    return next;
}

#endif
