/* Arenas release everything, in order, however their work ends. */
#include "base/arena.h"
#include "support/unit.h"

#include <limits.h>
#include <stdalign.h>
#include <string.h>

typedef struct {
    char text[16];
} Log;

typedef struct {
    Log *log;
    char name;
} Tracked;

static void note(Log *log, char name) {
    log->text[strlen(log->text)] = name;
}

static void note_release(void *memory) {
    const Tracked *const tracked = memory;
    note(tracked->log, tracked->name);
}

static Tracked *track(Arena *arena, Log *log, char name) {
    Tracked *const tracked = arena_own(arena, sizeof *tracked, note_release);
    *tracked = (Tracked){log, name};
    return tracked;
}

static void nest_and_free(Arena *arena, void *log) {
    track(arena, log, 'a');
    Arena *const kept = arena_nest(arena), *const freed = arena_nest(arena);
    Tracked *const early = track(arena, log, 'b');
    track(arena, log, 'c');
    track(kept, log, 'd');
    track(freed, log, 'e');
    track(arena_nest(freed), log, 'f');
    arena_free(early);
    arena_free(freed);
    arena_free(NULL);
    note(log, '.');
}

TEST(releases_each_thing_once_and_the_newest_first) {
    Log log = {0};
    assert_null(arena_run(nest_and_free, &log));
    assert_string_equal(log.text, "bfe.cda");
}

static const char CAUSE[] = "a cause";

static void fail_within(Arena *arena, void *log) {
    track(arena, log, 'a');
    Arena *const nested = arena_nest(arena);
    track(nested, log, 'b');
    arena_fail(nested, CAUSE);
}

static void outlive_a_failure(Arena *arena, void *log) {
    track(arena, log, 'c');
    assert_ptr_equal(arena_run(fail_within, log), CAUSE);
    note(log, '.');
}

TEST(a_failure_unwinds_its_own_run_only) {
    Log log = {0};
    assert_null(arena_run(outlive_a_failure, &log));
    assert_string_equal(log.text, "ba.c");
}

static void grow_too_far(Arena *arena, void *log) {
    track(arena, log, 'a');
    int capacity = INT_MAX / 2 + 1;
    arena_grow(arena, NEW(arena, int, 1), &capacity, sizeof(int));
    note(log, '.');
}

TEST(a_vector_that_cannot_grow_is_out_of_memory) {
    Log log = {0};
    assert_ptr_equal(arena_run(grow_too_far, &log), OUT_OF_MEMORY);
    assert_string_equal(log.text, "a");
}

/* Two vectors grow in turn, so that blocks move while they have neighbours. */
static void fill_vectors(Arena *arena, void *log) {
    enum { COUNT = 5000 };
    Ints up = {0}, down = {0};
    track(arena, log, 'a');
    for (int i = 0; i < COUNT; i++) {
        PUSH(arena, up, i);
        PUSH(arena, down, -up.at[i]);
    }
    track(arena, log, 'b');
    const int *const zeros = NEW(arena, int, COUNT), *const sevens = new_ints(arena, COUNT, 7);
    for (int i = 0; i < COUNT; i++)
        assert_true(up.at[i] == i && down.at[i] == -i && zeros[i] == 0 && sevens[i] == 7);
    assert_int_equal((uintptr_t)zeros % alignof(max_align_t), 0);
    assert_non_null(NEW(arena, int, 0));
    arena_free(up.at);
}

TEST(memory_is_zeroed_and_vectors_keep_their_items) {
    Log log = {0};
    assert_null(arena_run(fill_vectors, &log));
    assert_string_equal(log.text, "ba");
}

/* Each size is dirtied, freed and asked for again, while its neighbours stay. */
static void reuse_every_size(Arena *arena, void *unused) {
    (void)unused;
    enum { SIZES = 1500 };
    unsigned char *kept[SIZES];
    for (int size = 0; size < SIZES; size++) {
        arena_free(memset(NEW(arena, char, size), UCHAR_MAX, size));
        kept[size] = NEW(arena, unsigned char, size);
        assert_int_equal((uintptr_t)kept[size] % alignof(max_align_t), 0);
        for (int i = 0; i < size; i++)
            assert_int_equal(kept[size][i], 0);
        memset(kept[size], size % UCHAR_MAX, size);
    }
    for (int size = 0; size < SIZES; size++)
        for (int i = 0; i < size; i++)
            assert_int_equal(kept[size][i], size % UCHAR_MAX);
}

TEST(reused_memory_is_zeroed_and_overlaps_nothing) {
    assert_null(arena_run(reuse_every_size, NULL));
}

static void fail_at_once(Arena *arena, void *context) {
    arena_fail(arena, context);
}

static void try_and_then_fail(Arena *arena, void *context) {
    static char inner[] = "inner";
    assert_ptr_equal(arena_try(arena_nest(arena), fail_at_once, inner), inner);
    arena_fail(arena, context);
}

TEST(a_tried_failure_stops_at_the_try) {
    static char outer[] = "outer";
    assert_ptr_equal(arena_run(try_and_then_fail, outer), outer);
}
