/* The solver handle, and em_solve as its simplest use. */
#include "search/schedule.h"

#include "solvers/ilp/glpk_session.h"

#include "api/refusals.h"
#include "text/error.h"

#include <stdlib.h>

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
    const Problem problem = problem_of(board, &chosen);
    *solver = NULL;
    const em_code code = options_check(&chosen, &problem, error);
    if (code != EM_OK)
        return code;
    em_solver *const made = calloc(1, sizeof *made);
    if (!made || !incumbent_open(&made->incumbent, &problem, &chosen)) {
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

static void run_schedule(Arena *arena, void *incumbent) {
    schedule_run(arena, incumbent);
}

static void *run_search(void *incumbent) {
    const char *const failure = arena_run(run_schedule, incumbent);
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
    return incumbent->failure && !result_is_complete(&incumbent->result) ? out_of_memory(error)
                                                                         : EM_OK;
}

const em_result *em_solver_result(const em_solver *solver) {
    return &solver->incumbent.result;
}

em_result *em_solver_snapshot(em_solver *solver) {
    return incumbent_snapshot(&solver->incumbent);
}

void em_solver_interrupt(em_solver *solver) {
    solver->incumbent.limits.interrupted = true;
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
