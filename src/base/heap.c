#include "base/heap.h"

#include <assert.h>
#include <stdlib.h>

void heap_push(Arena *arena, Heap *heap, int64_t key, int item) {
    const Keyed entry = {key, item};
    int at = heap->count;
    PUSH(arena, *heap, entry);
    for (; at > 0 && key < heap->at[(at - 1) / 2].key; at = (at - 1) / 2)
        heap->at[at] = heap->at[(at - 1) / 2];
    heap->at[at] = entry;
}

Keyed heap_pop(Heap *heap) {
    assert(heap->count > 0);
    const Keyed least = heap->at[0], last = heap->at[--heap->count];
    int at = 0;
    for (int child = 1; child < heap->count; at = child, child = 2 * at + 1) {
        if (child + 1 < heap->count && heap->at[child + 1].key < heap->at[child].key)
            child++;
        if (last.key <= heap->at[child].key)
            break;
        heap->at[at] = heap->at[child];
    }
    heap->at[at] = last;
    return least;
}

static int compare_keyed(const void *first, const void *second) {
    const Keyed *const a = first, *const b = second;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return (a->item > b->item) - (a->item < b->item);
}

void sort_keyed(Keyed *items, int count) {
    if (count > 1)
        qsort(items, count, sizeof *items, compare_keyed);
}
