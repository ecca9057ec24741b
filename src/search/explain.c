#include "search/explain.h"

#include "encoders/trail/trail.h"
#include "explain/steps.h"
#include "search/cases.h"

/* With more cases than this, as a maze has, the account is of all beams at once. */
enum { MOST_CASES = 200 };

typedef struct {
    SearchThread *thread;
    double seconds; /* of the solve, after which this stage stops */
    const Cases *cases;
    Model *model;
    CaseBound greatest; /* of the cases so far */
} Explainer;

static bool must_stop(void *context) {
    const Explainer *const explainer = context;
    const Incumbent *const incumbent = explainer->thread->incumbent;
    return incumbent_halted(incumbent) || limits_elapsed(&incumbent->limits) > explainer->seconds ||
           (explainer->cases && explainer->cases->all.count > MOST_CASES);
}

/* A case whose matching is no heavier than this cannot have the greatest bound. */
static int greatest_so_far(void *context) {
    return ((const Explainer *)context)->greatest.bound;
}

static void pass_beam_on(void *context, const Model *model, const bool *beam) {
    (void)model;
    search_thread_offer(((const Explainer *)context)->thread, beam);
}

static void ignore_bound(void *context, int bound) {
    (void)context, (void)bound;
}

/* The exact bound that the case's pockets and moats give. */
static CaseBound bound_of(Arena *arena, Explainer *explainer, const Case *at) {
    const Relaxation *const relaxation = at->relaxation;
    CaseBound found = {relaxation, .most = relaxation->bound, .bound = relaxation->bound};
    if (!relaxation->potential)
        return found;
    if (!explainer->model)
        explainer->model = trail_encode(arena, relaxation->graph);
    Model *const model = explainer->model;
    model->focus(model, relaxation);
    Arena *const scratch = arena_nest(arena);
    const Domain *const domain = domain_new(scratch, model);
    DualBound dual = dual_bound_new(scratch, model);
    dual_bound_compute(&dual, model, domain, &model->cores);
    found = (CaseBound){relaxation,
                        model->rows,
                        model->cores,
                        (int)(dual.most / SCALE),
                        dual_bound_strength(&dual, model, domain),
                        at->index > 0};
    model->cores = (Combination){0}; /* so that the next case does not write over these */
    arena_free(scratch);
    return found;
}

/* Every beam lies in one case, so the greatest of their bounds holds for all. The bound of all
 * beams at once makes the simpler account, and so is taken unless it is weaker. */
static CaseBound best_bound(Arena *arena, Explainer *explainer) {
    SearchThread *const thread = explainer->thread;
    const Search search = {explainer,    must_stop,           greatest_so_far, pass_beam_on,
                           ignore_bound, thread->search.seed, &thread->meter};
    Cases *const cases = cases_open(
        arena, &(CaseSetup){.graph = thread->graph, .search = &search, .spares_longest = true});
    explainer->cases = cases;
    Case *const all = cases->all.at[0];
    if (!all->relaxation)
        all->relaxation = relaxation_new(arena, thread->graph, all->out, &all->dead);
    const CaseBound whole = bound_of(arena, explainer, all);
    for (const Case *at; all->children[0] && (at = cases_take(cases));) {
        const CaseBound found = bound_of(arena, explainer, at);
        if (found.bound > explainer->greatest.bound)
            explainer->greatest = found;
    }
    const bool covered = all->children[0] && !must_stop(explainer);
    return covered && explainer->greatest.bound < whole.bound ? explainer->greatest : whole;
}

void explain_bound(SearchThread *thread, double share) {
    Incumbent *const incumbent = thread->incumbent;
    Arena *const scratch = arena_nest(thread->arena);
    const em_phase outer = meter_enter(&thread->meter, EM_PHASE_PRESOLVE);
    Explainer explainer = {thread, .seconds = share * incumbent->options.time_limit};
    const bool has_choices = thread->graph->junction_count > 0;
    const CaseBound found = has_choices ? best_bound(scratch, &explainer) : (CaseBound){0};
    Account *const account =
        steps_write(scratch, thread->problem->board, thread->graph, has_choices ? &found : NULL);
    pthread_mutex_lock(&incumbent->lock);
    incumbent->result.account = account;
    pthread_mutex_unlock(&incumbent->lock);
    arena_free(scratch);
    meter_enter(&thread->meter, outer);
}
