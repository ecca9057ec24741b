/* Memory for one search. A failed allocation, here or inside a library, unwinds to arena_run, which
 * releases everything; so code that uses an arena never checks for NULL. An arena and those nested
 * in it share their spare blocks, so only one thread at a time may allocate or free in them.
 *
 * The unwinding is a longjmp, which runs no destructor, so nothing may unwind across a C++ frame.
 * A callback that the SAT solver calls must not use an arena; and its C++ shim catches its
 * exceptions and returns a code, which its C callers turn into arena_fail. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Arena Arena;

/* Runs `work` with a fresh arena and releases it. Returns NULL, or the cause given
 * to arena_fail. */
const char *arena_run(void (*work)(Arena *, void *), void *context);

/* Runs `work` in an arena that already exists, and stops a failure there. Returns NULL, or the
 * cause. What the work allocated stays in its arenas. */
const char *arena_try(Arena *arena, void (*work)(Arena *, void *), void *context);

/* The cause of every failure to get memory; compare by address. */
extern const char OUT_OF_MEMORY[];
_Noreturn void arena_fail(Arena *arena, const char *cause);

/* From now on, the run fails with the cause INTERRUPTED once `must_end` says so. That is asked at
 * each large allocation, where the work must be ready to unwind anyway, and by arena_poll. */
void arena_interrupt_when(Arena *arena, bool (*must_end)(void *), void *context);
extern const char INTERRUPTED[];
void arena_poll(Arena *arena);

/* For a long loop that allocates nothing: polls at a few of its steps. */
static inline void arena_poll_at(Arena *arena, size_t step) {
    enum { STEPS_PER_POLL = 1 << 13 };
    if ((step + 1) % STEPS_PER_POLL == 0)
        arena_poll(arena);
}

/* A nested arena, released by arena_free or with its parent. */
Arena *arena_nest(Arena *parent);
/* Zeroed memory. `cleanup` is called with it just before it is released, newest first. */
void *arena_own(Arena *arena, size_t size, void (*cleanup)(void *));
void arena_free(void *memory);
/* Doubles *capacity and returns the moved items. */
void *arena_grow(Arena *arena, void *items, int *capacity, size_t item_size);

/* The bytes of so many items. Where that is beyond size_t, no allocation of the result succeeds. */
static inline size_t array_size(uint64_t count, size_t item_size) {
    return count > SIZE_MAX / item_size ? SIZE_MAX : (size_t)count * item_size;
}

#define NEW(arena, type, count) ((type *)arena_own(arena, array_size(count, sizeof(type)), NULL))

/* A growable array; all zero is empty. */
#define VECTOR(type)                                                                               \
    struct {                                                                                       \
        type *at; /* NOLINT(bugprone-macro-parentheses): a type */                                 \
        int count, capacity;                                                                       \
    }

#define PUSH(arena, vector, ...)                                                                   \
    do {                                                                                           \
        if ((vector).count == (vector).capacity)                                                   \
            (vector).at = arena_grow(arena, (vector).at, &(vector).capacity, sizeof *(vector).at); \
        (vector).at[(vector).count] = (__VA_ARGS__);                                               \
        (vector).count++;                                                                          \
    } while (0)

typedef VECTOR(int) Ints;

/* `count` ints, each set to `value`. */
int *new_ints(Arena *arena, int count, int value);

#endif
