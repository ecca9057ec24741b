/* A binary heap of items, least key first. */
#ifndef BASE_HEAP_H
#define BASE_HEAP_H

#include "base/arena.h"

#include <stdint.h>

typedef struct {
    int64_t key;
    int item;
} Keyed;

typedef VECTOR(Keyed) KeyedList;
typedef KeyedList Heap; /* one that only heap_push and heap_pop change */

void heap_push(Arena *arena, Heap *heap, int64_t key, int item);
Keyed heap_pop(Heap *heap);
/* Sorts by key and then by item, so that the order does not depend on the C library. */
void sort_keyed(Keyed *items, int count);

#endif
