#include "search/subsolve.h"

static void release(void *subsolve) {
    incumbent_release(subsolve);
}

Incumbent *subsolve_new(Arena *arena, Incumbent *whole, Problem problem,
                        const em_options *options) {
    problem.known = NULL; /* since it need not be optimal for this problem */
    Incumbent *const subsolve = arena_own(arena, sizeof *subsolve, release);
    incumbent_open(subsolve, &problem, options); /* with no start, it cannot fail */
    subsolve->whole = whole;
    return subsolve;
}

bool subsolve_run(Arena *arena, Incumbent *subsolve, Schedule schedule) {
    Arena *const scratch = arena_nest(arena);
    schedule(scratch, subsolve);
    arena_free(scratch);
    if (subsolve->failure)
        arena_fail(arena, subsolve->failure);
    return status_is_settled(result_status(&subsolve->result));
}
