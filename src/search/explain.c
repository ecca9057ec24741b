#include "search/explain.h"

#include "explain/steps.h"

typedef struct {
    const Incumbent *incumbent;
    double seconds; /* of the solve, after which this stage stops */
} Explainer;

static bool must_stop(void *context) {
    const Explainer *const explainer = context;
    const Incumbent *const incumbent = explainer->incumbent;
    return incumbent_halted(incumbent) || limits_elapsed(&incumbent->limits) > explainer->seconds;
}

static void write_account(const SearchThread *thread, Arena *arena, Choice choice) {
    Incumbent *const incumbent = thread->incumbent;
    Account *const account = steps_write(arena, thread->problem->board, thread->graph, choice);
    pthread_mutex_lock(&incumbent->lock);
    account_release(incumbent->result.account);
    incumbent->result.account = account;
    pthread_mutex_unlock(&incumbent->lock);
}

void explain_bound(SearchThread *thread, double share) {
    Arena *const scratch = arena_nest(thread->arena);
    const em_phase outer = meter_enter(&thread->meter, EM_PHASE_PRESOLVE);
    Explainer explainer = {thread->incumbent, share * thread->incumbent->options.time_limit};
    write_account(
        thread, scratch,
        choice_find(scratch, thread->problem->board, thread->graph, must_stop, &explainer));
    arena_free(scratch);
    meter_enter(&thread->meter, outer);
}

void explain_best_beam(SearchThread *thread) {
    const Incumbent *const incumbent = thread->incumbent;
    const int bound = incumbent->result.account->bound;
    if (incumbent->strength > bound)
        arena_fail(thread->arena, "a beam is stronger than the explanation's bound");
    if (incumbent->strength < bound || bound == 0)
        return;
    Arena *const scratch = arena_nest(thread->arena);
    bool *const lit = NEW(scratch, bool, thread->graph->wire_count);
    search_thread_best_beam(thread, lit);
    write_account(thread, scratch, (Choice){lit, thread->answer.entry});
    arena_free(scratch);
}
