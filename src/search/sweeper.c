#include "search/sweeper.h"

#include "solvers/sweep/table.h"

/* `auto` leaves the memory to the other backends rather than fill a table of more volume than this
 * (256 MB), or search with more effort (about 1 GB). */
static const double MOST_VOLUME = 1 << 26;
enum { MOST_EFFORT = 7000000 };
/* A graph with more junctions than a board 64 cells across is not worth trying. */
enum { MOST_SWEPT = 64 * BOARD_MAX_SIDE };

Frontier *sweeper_plan(Arena *arena, const Graph *graph, const em_options *options) {
    if (!options->presolve)
        return frontier_plan(arena, graph, graph->barred);
    bool *const out = graph_barred(arena, graph);
    const Components components = components_find(arena, graph, out);
    components_prune(arena, graph, &components, out, &(Ints){0});
    return frontier_plan(arena, graph, out);
}

static void give_up(Sweeper *sweeper) {
    arena_free(sweeper->arena);
    sweeper->arena = NULL;
}

Sweeper sweeper_new(Worker *worker) {
    const em_options *const options = &worker->incumbent->options;
    const bool chosen = options->backend == EM_BACKEND_SWEEP;
    Sweeper sweeper = {.worker = worker};
    if (!chosen &&
        (!options_allow_sweep(options) || restricts_paths(&worker->problem->restrictions) ||
         worker->graph->junction_count > MOST_SWEPT))
        return sweeper;
    sweeper.arena = arena_nest(worker->arena);
    sweeper.frontier = sweeper_plan(sweeper.arena, worker->graph, options);
    if (!chosen && sweeper.frontier->volume > MOST_VOLUME)
        give_up(&sweeper);
    return sweeper;
}

static void sweep(Arena *arena, void *context) {
    Sweeper *const sweeper = context;
    const Backend *const backend = &BACKENDS[EM_BACKEND_SWEEP];
    if (!sweeper->state)
        sweeper->state = backend->open(
            arena, &(Task){.search = &sweeper->worker->search, .frontier = sweeper->frontier});
    backend->run(sweeper->state);
}

void sweeper_run(Sweeper *sweeper, int64_t share) {
    Meter *const meter = &sweeper->worker->meter;
    const bool chosen = sweeper->worker->incumbent->options.backend == EM_BACKEND_SWEEP;
    if (!sweeper->arena || (!chosen && !sweeper->state && table_effort(sweeper->frontier) > share))
        return;
    const int64_t before = meter->effort;
    const em_phase outer = meter_enter(meter, EM_PHASE_SWEEP);
    meter_allow(meter, share);
    const char *const failure = arena_try(sweeper->arena, sweep, sweeper);
    meter_allow(meter, NO_EFFORT_LIMIT);
    meter_enter(meter, outer);
    sweeper->spent += meter->effort - before;
    if (failure && (chosen || failure != OUT_OF_MEMORY))
        arena_fail(sweeper->arena, failure);
    if (failure || (!chosen && sweeper->spent > MOST_EFFORT))
        give_up(sweeper);
}
