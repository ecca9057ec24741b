#include "base/arena.h"

#include <limits.h>
#include <setjmp.h>
#include <stdalign.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

const char OUT_OF_MEMORY[] = "out of memory";
const char INTERRUPTED[] = "interrupted";

/* A small block is a whole number of grains, cut from a chunk. Once freed it waits for the next
 * request of its size, and the chunks go when the run ends. Any other block is malloc's own. */
enum { GRAIN_BYTES = 32, MOST_GRAINS = 32, CHUNK_BYTES = 8192 };
/* Filling a block of this size takes far longer than a poll does. */
enum { POLL_FROM_BYTES = 1 << 16 };

/* The address sanitizer sees an overrun or a late use only in a block that is malloc's own. */
#ifdef EXACTMIRRORS_SANITIZE_ADDRESS
static const bool CUTS_CHUNKS = false;
#else
static const bool CUTS_CHUNKS = true;
#endif

/* The header of each allocation, in a ring whose sentinel is the arena's own. */
typedef struct Block {
    alignas(max_align_t) struct Block *older;
    struct Block *newer;
    void (*cleanup)(void *);
    struct Block **spares; /* the list that a small block joins when freed, else NULL */
} Block;

typedef struct Chunk {
    struct Chunk *older;
    alignas(max_align_t) char bytes[CHUNK_BYTES];
} Chunk;

/* What an arena shares with those nested in it. */
typedef struct {
    jmp_buf *escape;
    const char *cause;
    bool (*must_end)(void *); /* may be NULL */
    void *context;            /* of that function */
    Chunk *chunk;
    size_t uncut;                   /* bytes at the end of that chunk */
    Block *spares[MOST_GRAINS + 1]; /* by size in grains, linked by `older` */
} ArenaRun;

struct Arena {
    Block ring;
    ArenaRun *run;
};

static void start(Arena *arena, ArenaRun *run) {
    arena->ring.older = arena->ring.newer = &arena->ring;
    arena->run = run;
}

static void dispose(Block *block) {
    if (block->cleanup)
        block->cleanup(block + 1);
    if (block->spares) {
        block->older = *block->spares;
        *block->spares = block;
    } else {
        free(block);
    }
}

static void release(void *memory) {
    Arena *const arena = memory;
    for (Block *block = arena->ring.older, *older; block != &arena->ring; block = older) {
        older = block->older;
        dispose(block);
    }
}

#ifdef __wasm__
#define NOINLINE_IN_WASM __attribute__((noinline))
#else
#define NOINLINE_IN_WASM
#endif

/* In WebAssembly, the calls after a setjmp are put in a `try`. WebKit's interpreter misses the
 * `catch` if the last instruction before it is a call through a pointer. So that call is made here,
 * and a store follows it in case the linker inlines this. scripts/check-web checks the result. */
static NOINLINE_IN_WASM void call_work(Arena *arena, void (*work)(Arena *, void *), void *context) {
    work(arena, context);
    arena->run->escape = NULL;
}

/* Apart from arena_run, whose locals change after the setjmp. */
static void attempt(Arena *arena, void (*work)(Arena *, void *), void *context) {
    jmp_buf escape;
    arena->run->escape = &escape;
    if (setjmp(escape))
        arena->run->escape = NULL;
    else
        call_work(arena, work, context);
}

const char *arena_run(void (*work)(Arena *, void *), void *context) {
    ArenaRun run = {.cause = NULL};
    Arena arena;
    start(&arena, &run);
    attempt(&arena, work, context);
    release(&arena);
    for (Chunk *chunk = run.chunk, *older; chunk; chunk = older) {
        older = chunk->older;
        free(chunk);
    }
    return run.cause;
}

const char *arena_try(Arena *arena, void (*work)(Arena *, void *), void *context) {
    ArenaRun *const run = arena->run;
    jmp_buf *const outer = run->escape;
    attempt(arena, work, context);
    const char *const cause = run->cause;
    run->escape = outer;
    run->cause = NULL;
    return cause;
}

void arena_fail(Arena *arena, const char *cause) {
    arena->run->cause = cause;
    longjmp(*arena->run->escape, 1);
}

void arena_interrupt_when(Arena *arena, bool (*must_end)(void *), void *context) {
    arena->run->must_end = must_end;
    arena->run->context = context;
}

void arena_poll(Arena *arena) {
    if (arena->run->must_end && arena->run->must_end(arena->run->context))
        arena_fail(arena, INTERRUPTED);
}

Arena *arena_nest(Arena *parent) {
    Arena *const arena = arena_own(parent, sizeof *arena, release);
    start(arena, parent->run);
    return arena;
}

static void *link_in(Block *block) {
    block->older->newer = block->newer->older = block;
    return block + 1;
}

static Block *cut_block(Arena *arena, size_t bytes) {
    ArenaRun *const run = arena->run;
    if (run->uncut < bytes) {
        Chunk *const chunk = malloc(sizeof *chunk);
        if (!chunk)
            arena_fail(arena, OUT_OF_MEMORY);
        chunk->older = run->chunk;
        run->chunk = chunk;
        run->uncut = CHUNK_BYTES;
    }
    void *const block = run->chunk->bytes + CHUNK_BYTES - run->uncut;
    run->uncut -= bytes;
    return block;
}

static Block *small_block(Arena *arena, size_t size) {
    const size_t grains = (sizeof(Block) + size + GRAIN_BYTES - 1) / GRAIN_BYTES;
    Block **const spares = &arena->run->spares[grains], *block = *spares;
    if (block)
        *spares = block->older;
    else
        block = cut_block(arena, grains * GRAIN_BYTES);
    block->spares = spares;
    memset(block + 1, 0, size);
    return block;
}

static Block *large_block(Arena *arena, size_t size) {
    if (size >= POLL_FROM_BYTES)
        arena_poll(arena);
    Block *const block = size > SIZE_MAX - sizeof *block ? NULL : calloc(1, sizeof *block + size);
    if (!block)
        arena_fail(arena, OUT_OF_MEMORY);
    return block;
}

/* Zeroed, and in no ring yet. */
static Block *new_block(Arena *arena, size_t size) {
    const bool small = CUTS_CHUNKS && size <= (size_t)MOST_GRAINS * GRAIN_BYTES - sizeof(Block);
    return small ? small_block(arena, size) : large_block(arena, size);
}

void *arena_own(Arena *arena, size_t size, void (*cleanup)(void *)) {
    Block *const block = new_block(arena, size);
    *block = (Block){arena->ring.older, &arena->ring, cleanup, block->spares};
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
    const size_t size = item_size * *capacity;
    if (size >= POLL_FROM_BYTES)
        arena_poll(arena);
    Block *const old = (Block *)items - 1;
    Block *block;
    if (old->spares) {
        block = new_block(arena, 2 * size);
        /* It takes the old block's place, which may be in another arena's ring. */
        *block = (Block){old->older, old->newer, NULL, block->spares};
        memcpy(block + 1, items, size);
        dispose(old);
    } else if (!(block = realloc(old, sizeof *block + 2 * size))) {
        arena_fail(arena, OUT_OF_MEMORY);
    }
    *capacity *= 2;
    return link_in(block);
}

int *new_ints(Arena *arena, int count, int value) {
    int *const ints = NEW(arena, int, count);
    for (int i = 0; i < count; i++)
        ints[i] = value;
    return ints;
}
