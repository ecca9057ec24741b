#include "api/refusals.h"

#include "search/search_thread.h"
#include "search/sweeper.h"
#include "text/error.h"

/* Why options that each suit the question cannot go together, or NULL. */
static const char *conflict(const em_options *options, const Restrictions *restrictions) {
    const bool goes_beyond = options_go_beyond(options);
    if (goes_beyond && options->gap > 0)
        return "the top beams and the fewest mirrors need the optimum, and so no gap";
    if (options_certify(options) &&
        (goes_beyond || restricts_ends(restrictions) || restricts_paths(restrictions)))
        return "a certificate speaks of all beams, and cannot state a restriction, a ranking or a "
               "count";
    if (options_need_sweep(options) && options->encoding != EM_ENCODING_TRAIL)
        return "the sweep works on wires, and cannot use the flow encoding";
    if (options->counts && !options_allow_sweep(options))
        return "only the sweep can count";
    return NULL;
}

static em_code check_hole(const Board *board, const char *name, Point hole, em_error *error) {
    if (board_has_hole(board, hole))
        return EM_OK;
    return error_set(error, EM_ERROR_ARGUMENT, "the %s (%d, %d) is not one of the board's holes",
                     name, hole.x, hole.y);
}

static em_code check_start(const Problem *problem, const Answer *start, em_error *error) {
    em_verdict verdict;
    if (!em_check(problem->board, start, &verdict))
        return error_set(error, EM_ERROR_ARGUMENT, "the start is not a valid answer: %s",
                         verdict.reason);
    if (problem_strength(problem, start) == 0)
        return error_set(error, EM_ERROR_ARGUMENT, "the start does not obey the restrictions");
    return EM_OK;
}

typedef struct {
    const em_options *options;
    const Problem *problem;
    int width;
} WidthQuery;

static void find_width(Arena *arena, void *context) {
    WidthQuery *const query = context;
    const Graph *const graph = graph_of_problem(arena, query->problem);
    query->width = sweeper_plan(arena, graph, query->options->presolve)->width;
}

static em_code check_width(const em_options *options, const Problem *problem, em_error *error) {
    WidthQuery query = {options, problem, 0};
    if (arena_run(find_width, &query))
        return error_set(error, EM_ERROR_MEMORY, "%s", OUT_OF_MEMORY);
    if (query.width <= MOST_WIDTH)
        return EM_OK;
    return error_set(error, EM_ERROR_ARGUMENT,
                     "the board is too wide %s: its width is %d wires, and the limit is %d",
                     options->counts ? "to count" : "for the sweep", query.width, MOST_WIDTH);
}

em_code options_check(const em_options *options, const Problem *problem, em_error *error) {
    const Restrictions *const restrictions = &problem->restrictions;
    const char *const cause = conflict(options, restrictions);
    em_code code = options_fit_question(options, error);
    if (code == EM_OK && cause)
        code = error_set(error, EM_ERROR_ARGUMENT, "%s", cause);
    if (code == EM_OK && restrictions->fixes_entry)
        code = check_hole(problem->board, "entry", restrictions->entry, error);
    if (code == EM_OK && restrictions->exit == EM_EXIT_AT)
        code = check_hole(problem->board, "exit", restrictions->exit_hole, error);
    if (code == EM_OK && options->start)
        code = check_start(problem, options->start, error);
    return code == EM_OK && options_need_sweep(options) ? check_width(options, problem, error)
                                                        : code;
}
