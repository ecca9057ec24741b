#include "search/turns.h"

#include "heuristics/crossover.h"

/* Sizes of graph, in junctions. Below the first, an exact solve is quicker than any polish. Above
 * the second the ILP is nearly always the best prover. Above the third it rarely gets past its
 * root, and the time is better spent on ever larger windows. */
enum { WORTH_POLISHING = 300, LARGE = 1000, BEYOND_PROOF = 45000 };
/* Above this size the first thread is long at the root, and the others have no nodes to take. */
enum { SLOW_ROOT = 15000 };
/* Junctions to a window: larger ones find more, at a cost that grows faster than their size. */
enum { FIRST_WINDOW = 100, MIDDLE_WINDOW = 400, LAST_WINDOW = 800 };
/* The passes without gain after which the windows double. */
enum { PATIENCE = 2 };
/* Each backend's first share of effort. Doubling it bounds the waste by a constant factor,
 * whichever backend turns out to be the one that suits the board. */
enum { FIRST_SHARE = 4000 };
/* The polish gets this part of a share. */
enum { POLISH_PARTS = 8 };
/* A pass takes about this part of the junctions of the graph times those of a window, in effort. */
enum { PASS_PARTS = 4 };
/* On a large graph SAT gets this part, and is not started for less than so much a junction. */
enum { SAT_PARTS = 4, SAT_START_PER_JUNCTION = 50 };

static em_backend chosen_backend(const Turns *turns) {
    return turns->worker->incumbent->options.backend;
}

/* The size that decides how to polish; 0 where there is to be none. A window knows nothing of the
 * mirrors outside it. */
static int polish_size(const Turns *turns) {
    const Worker *const worker = turns->worker;
    const bool polishes =
        worker->incumbent->options.presolve && !restricts_paths(&worker->problem->restrictions);
    return polishes ? worker->graph->junction_count : 0;
}

Turns turns_new(Worker *worker, int index, bool in_company) {
    const bool by_sat = worker->incumbent->options.backend == EM_BACKEND_SAT;
    return (Turns){
        .worker = worker,
        .index = index,
        .in_company = in_company,
        .polish = {by_sat ? EM_BACKEND_SAT : EM_BACKEND_ILP, FIRST_WINDOW, {worker->search.seed}}};
}

/* Another thread may have gained elsewhere meanwhile, so the two beams are crossed. */
static void polish_once(Turns *turns) {
    Worker *const worker = turns->worker;
    bool *const beam = NEW(worker->arena, bool, worker->graph->wire_count);
    bool *const best = NEW(worker->arena, bool, worker->graph->wire_count);
    const em_phase outer = meter_enter(&worker->meter, EM_PHASE_POLISH);
    worker_best_beam(worker, beam);
    const int gain =
        polish_pass(worker->arena, &turns->polish, worker->graph, beam, &worker->search);
    if (gain > 0 && turns->in_company && !search_stopped(&worker->search)) {
        worker_best_beam(worker, best);
        beam_crossover(worker->arena, worker->graph, beam, best);
    }
    worker_offer(worker, beam);
    turns->passes_in_vain = gain > 0 ? 0 : turns->passes_in_vain + 1;
    if (turns->passes_in_vain == PATIENCE) {
        turns->polish.junctions *= 2;
        turns->passes_in_vain = 0;
    }
    meter_enter(&worker->meter, outer);
    arena_free(best);
    arena_free(beam);
}

static void polish_up_to(Turns *turns, int last_window) {
    while (turns->polish.junctions <= last_window && !search_stopped(&turns->worker->search))
        polish_once(turns);
}

void turns_polish_first(Turns *turns) {
    const int size = polish_size(turns);
    if (size <= LARGE || (turns->index == 0 && turns->in_company))
        return;
    const bool has_time = size > SLOW_ROOT && turns->in_company;
    polish_up_to(turns, size > BEYOND_PROOF ? LAST_WINDOW
                        : has_time          ? MIDDLE_WINDOW
                                            : FIRST_WINDOW);
    while (size > BEYOND_PROOF && turns->index > 0 && !search_stopped(&turns->worker->search)) {
        turns->polish.junctions = FIRST_WINDOW;
        polish_up_to(turns, LAST_WINDOW);
    }
}

/* A pass cannot pause, so what it overspends is taken from later turns. */
static void polish_for(Turns *turns, int64_t share) {
    const Meter *const meter = &turns->worker->meter;
    const int size = polish_size(turns);
    turns->polish_credit += share;
    while (size > WORTH_POLISHING && turns->polish.junctions <= smaller(LAST_WINDOW, size / 2) &&
           turns->polish_credit > (int64_t)size * turns->polish.junctions / PASS_PARTS &&
           !search_stopped(&turns->worker->search)) {
        const int64_t before = meter->effort;
        polish_once(turns);
        turns->polish_credit -= meter->effort - before;
    }
}

/* Under `auto`, a lone thread runs both backends. Of several, only every second one runs SAT, and
 * on a small graph it runs nothing else. */
static bool runs(const Turns *turns, em_backend backend) {
    if (chosen_backend(turns) != EM_BACKEND_AUTO)
        return backend == chosen_backend(turns);
    if (!turns->in_company)
        return true;
    if (turns->index % 2 == 0)
        return backend == EM_BACKEND_ILP;
    return backend == EM_BACKEND_SAT || turns->worker->graph->junction_count > LARGE;
}

static int64_t share_of(const Turns *turns, em_backend backend, int64_t share) {
    const int64_t size = turns->worker->graph->junction_count;
    if (backend != EM_BACKEND_SAT || chosen_backend(turns) != EM_BACKEND_AUTO || size <= LARGE)
        return share;
    const int64_t shrunk = share / SAT_PARTS;
    return shrunk < size * SAT_START_PER_JUNCTION ? 0 : shrunk;
}

void turns_take(Turns *turns, Cases *cases, Sweeper *sweeper) {
    Worker *const worker = turns->worker;
    bool done[BACKEND_COUNT] = {[EM_BACKEND_SAT] = !runs(turns, EM_BACKEND_SAT),
                                [EM_BACKEND_ILP] = !runs(turns, EM_BACKEND_ILP)};
    const bool unshared =
        chosen_backend(turns) != EM_BACKEND_AUTO && polish_size(turns) <= WORTH_POLISHING;
    if (unshared) {
        cases_solve(cases, chosen_backend(turns));
        return;
    }
    for (int64_t share = FIRST_SHARE;
         !search_stopped(&worker->search) && !(done[EM_BACKEND_ILP] && done[EM_BACKEND_SAT]);
         share *= 2) {
        for (em_backend backend = EM_BACKEND_ILP; backend >= EM_BACKEND_SAT; backend--) {
            const int64_t own = share_of(turns, backend, share);
            meter_allow(&worker->meter, own);
            done[backend] = done[backend] || (own > 0 && cases_solve(cases, backend));
        }
        if (sweeper)
            sweeper_run(sweeper, 2 * share); /* where it can run at all, it is the likeliest */
        polish_for(turns, share / POLISH_PARTS);
    }
    meter_allow(&worker->meter, NO_EFFORT_LIMIT);
}
