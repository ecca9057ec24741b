/* The solver handle, and em_solve as its simplest use. */
#include "certificate/writer/writer.h"
#include "search/questions.h"

#include "solvers/ilp/glpk_session.h"

#include "api/refusals.h"
#include "text/error.h"

#include <stdlib.h>
#include <string.h>

struct em_solver {
    Incumbent incumbent;
    bool has_run;
};

static em_code out_of_memory(em_error *error) {
    return error_set(error, EM_ERROR_MEMORY, "%s", OUT_OF_MEMORY);
}

em_code em_solver_new(const em_board *board, const em_options *options, em_solver **solver,
                      em_error *error) {
    const em_options chosen = options ? *options : options_default();
    *solver = NULL;
    const em_code code = options_check(board, &chosen, error);
    if (code != EM_OK)
        return code;
    em_solver *const made = calloc(1, sizeof *made);
    if (!made || !incumbent_open(&made->incumbent, board, &chosen)) {
        free(made);
        return out_of_memory(error);
    }
    *solver = made;
    return EM_OK;
}

void em_solver_free(em_solver *solver) {
    if (solver)
        incumbent_release(&solver->incumbent);
    free(solver);
}

/* The certificate must pass the checker, and its claim must be the result's. */
static void verify(Worker *worker) {
    const em_result *const result = &worker->incumbent->result;
    meter_enter(&worker->meter, EM_PHASE_VERIFY);
    em_claim claim = {0};
    const em_code code = em_verify(worker->problem->board, result->certificate,
                                   strlen(result->certificate), &claim, NULL);
    if (code == EM_ERROR_MEMORY)
        arena_fail(worker->arena, OUT_OF_MEMORY);
    const bool bound_holds =
        claim.bound < 0 ? claim.strength >= result->target
                        : claim.bound == result->bound || claim.bound == result->target - 1;
    if (code != EM_OK || !bound_holds)
        arena_fail(worker->arena, "the checker has rejected the result's certificate");
    incumbent_verified(worker->incumbent);
}

static void search_and_certify(Arena *arena, void *context) {
    Incumbent *const incumbent = context;
    Worker *const worker = worker_new(arena, incumbent, 0);
    Cases *const cases = questions_run(worker);
    if (incumbent->options.certificate)
        certificate_make(worker, cases);
    if (incumbent->options.verify && incumbent->result.certificate)
        verify(worker);
}

static void *run_search(void *incumbent) {
    const char *const failure = arena_run(search_and_certify, incumbent);
    if (failure)
        incumbent_fail(incumbent, failure);
    return NULL;
}

em_code em_solver_run(em_solver *solver, em_error *error) {
    Incumbent *const incumbent = &solver->incumbent;
    if (solver->has_run)
        return error_set(error, EM_ERROR_ARGUMENT, "a solver runs only once");
    solver->has_run = true;
    incumbent_begin(incumbent);
    if (!glpk_run_apart(run_search, incumbent))
        incumbent_fail(incumbent, OUT_OF_MEMORY);
    incumbent_close(incumbent);
    if (incumbent->failure && incumbent->failure != OUT_OF_MEMORY)
        return error_set(error, EM_ERROR_INTERNAL, "%s", incumbent->failure);
    return incumbent->result.stopped_by == EM_STOP_MEMORY ? out_of_memory(error) : EM_OK;
}

const em_result *em_solver_result(const em_solver *solver) {
    return &solver->incumbent.result;
}

em_result *em_solver_snapshot(em_solver *solver) {
    return incumbent_snapshot(&solver->incumbent);
}

void em_solver_interrupt(em_solver *solver) {
    solver->incumbent.interrupted = true;
}

/* The result's room is taken first, since the search may leave no memory. */
em_code em_solve(const em_board *board, const em_options *options, em_result **result,
                 em_error *error) {
    *result = NULL;
    em_result *const kept = malloc(sizeof *kept);
    if (!kept)
        return out_of_memory(error);
    em_solver *solver;
    em_code code = em_solver_new(board, options, &solver, error);
    if (!solver) {
        free(kept);
        return code;
    }
    code = em_solver_run(solver, error);
    *kept = solver->incumbent.result;
    solver->incumbent.result = (em_result){0};
    em_solver_free(solver);
    *result = kept;
    return code;
}
