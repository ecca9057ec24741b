#include "base/arena.h"

#include <limits.h>
#include <setjmp.h>
#include <stdalign.h>
#include <stdlib.h>

const char OUT_OF_MEMORY[] = "out of memory";

/* The header of each allocation, in a ring whose sentinel is the arena's own. */
typedef struct Block {
    alignas(max_align_t) struct Block *older;
    struct Block *newer;
    void (*cleanup)(void *);
} Block;

typedef struct {
    jmp_buf point;
    const char *cause;
} Escape;

struct Arena {
    Block ring;
    Escape *escape;
};

static void start(Arena *arena, Escape *escape) {
    arena->ring.older = arena->ring.newer = &arena->ring;
    arena->escape = escape;
}

static void dispose(Block *block) {
    if (block->cleanup)
        block->cleanup(block + 1);
    free(block);
}

static void release(void *memory) {
    Arena *const arena = memory;
    for (Block *block = arena->ring.older, *older; block != &arena->ring; block = older) {
        older = block->older;
        dispose(block);
    }
}

/* Apart from arena_run, whose locals change after the setjmp. */
static void attempt(Arena *arena, void (*work)(Arena *, void *), void *context) {
    if (!setjmp(arena->escape->point))
        work(arena, context);
}

const char *arena_run(void (*work)(Arena *, void *), void *context) {
    Escape escape = {.cause = NULL};
    Arena arena;
    start(&arena, &escape);
    attempt(&arena, work, context);
    release(&arena);
    return escape.cause;
}

void arena_fail(Arena *arena, const char *cause) {
    arena->escape->cause = cause;
    longjmp(arena->escape->point, 1);
}

Arena *arena_nest(Arena *parent) {
    Arena *const arena = arena_own(parent, sizeof *arena, release);
    start(arena, parent->escape);
    return arena;
}

static void *link_in(Block *block) {
    block->older->newer = block->newer->older = block;
    return block + 1;
}

void *arena_own(Arena *arena, size_t size, void (*cleanup)(void *)) {
    Block *const block = calloc(1, sizeof *block + size);
    if (!block)
        arena_fail(arena, OUT_OF_MEMORY);
    *block = (Block){arena->ring.older, &arena->ring, cleanup};
    return link_in(block);
}

void arena_free(void *memory) {
    if (!memory)
        return;
    Block *const block = (Block *)memory - 1;
    block->older->newer = block->newer;
    block->newer->older = block->older;
    dispose(block);
}

void *arena_grow(Arena *arena, void *items, int *capacity, size_t item_size) {
    if (!items) {
        *capacity = 32;
        return arena_own(arena, *capacity * item_size, NULL);
    }
    if (*capacity > INT_MAX / 2)
        arena_fail(arena, OUT_OF_MEMORY);
    Block *const block = realloc((Block *)items - 1, sizeof *block + 2 * item_size * *capacity);
    if (!block)
        arena_fail(arena, OUT_OF_MEMORY);
    *capacity *= 2;
    return link_in(block);
}

int *new_ints(Arena *arena, int count, int value) {
    int *const ints = NEW(arena, int, count);
    for (int i = 0; i < count; i++)
        ints[i] = value;
    return ints;
}
