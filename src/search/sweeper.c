#include "search/sweeper.h"

#include "bounds/relaxation.h"
#include "solvers/sweep/paths.h"

static const char BEYOND_LIMITS[] = "the sweep is beyond its limits";

typedef struct {
    Sweeper *sweeper;
    int64_t share;
    SweepJob job;
    void *context;
    bool done;
} Attempt;

Frontier *sweeper_plan(Arena *arena, const Graph *graph, bool prunes) {
    if (!prunes)
        return frontier_plan(arena, graph, graph->barred);
    bool *const out = graph_barred(arena, graph);
    const Components components = components_find(arena, graph, out);
    components_prune(arena, graph, &components, out, &(Ints){0});
    return frontier_plan(arena, graph, out);
}

Sweeper sweeper_new(Arena *arena, SweepSetup setup) {
    return (Sweeper){.setup = setup, .arena = arena_nest(arena)};
}

void sweeper_end(Sweeper *sweeper) {
    if (sweeper->arena)
        arena_free(sweeper->arena);
    *sweeper = (Sweeper){0};
}

static void plan_within_limits(Arena *arena, Sweeper *sweeper) {
    SweepSetup *const setup = &sweeper->setup;
    const Frontier *const frontier = sweeper->frontier =
        sweeper_plan(arena, setup->graph, setup->prunes);
    if (frontier->width > MOST_WIDTH)
        arena_fail(arena, BEYOND_LIMITS);
    setup->most_mirrors = smaller(setup->most_mirrors, frontier->step_count);
    sweeper->spare_bytes = setup->most_bytes - completions_bytes(frontier, setup->most_mirrors);
    if (sweeper->spare_bytes < 0)
        arena_fail(arena, BEYOND_LIMITS);
}

static void attempt_job(Arena *arena, void *context) {
    Attempt *const attempt = context;
    Sweeper *const sweeper = attempt->sweeper;
    const SweepSetup *const setup = &sweeper->setup;
    if (!sweeper->frontier)
        plan_within_limits(arena, sweeper);
    if (!sweeper->completions) {
        if (!setup->required && completions_effort(sweeper->frontier) > attempt->share)
            return;
        sweeper->completions =
            completions_new(arena, sweeper->frontier, setup->most_mirrors, kernels_best());
    }
    attempt->done = completions_fill(sweeper->completions, setup->search) &&
                    attempt->job(arena, sweeper, attempt->context);
}

static bool may_give_up_after(const Sweeper *sweeper, const char *failure) {
    return failure == BEYOND_LIMITS || failure == TOO_MANY_PATHS ||
           (failure == OUT_OF_MEMORY && !sweeper->setup.required);
}

bool sweeper_run(Sweeper *sweeper, int64_t share, SweepJob job, void *context) {
    if (sweeper_has_ended(sweeper))
        return false;
    Attempt attempt = {sweeper, share, job, context, false};
    Meter *const meter = sweeper->setup.search->meter;
    const int64_t before = meter->effort;
    const em_phase outer = meter_enter(meter, EM_PHASE_SWEEP);
    meter_allow(meter, share);
    const char *const failure = arena_try(sweeper->arena, attempt_job, &attempt);
    meter_allow(meter, NO_EFFORT_LIMIT);
    meter_enter(meter, outer);
    sweeper->spent += meter->effort - before;
    if (failure && !may_give_up_after(sweeper, failure))
        arena_fail(sweeper->arena, failure);
    if (failure || sweeper->spent > sweeper->setup.most_effort)
        sweeper_end(sweeper);
    return attempt.done;
}

static bool find_best(Arena *arena, Sweeper *sweeper, void *context) {
    (void)context;
    if (!sweeper->best_first)
        sweeper->best_first = sweep_new(arena, sweeper->completions, sweeper->setup.search);
    return sweep_run(sweeper->best_first);
}

bool sweeper_find_best(Sweeper *sweeper, int64_t share) {
    return sweeper_run(sweeper, share, find_best, NULL);
}
