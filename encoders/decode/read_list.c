/* Lines of "name value", with the headings that MIP solvers put around them. Most leave out the
 * zeros and mark no end, so a list that has lost a 1 shows only in not being a beam. */
#include "encoders/decode/solution.h"

/* The first that fits counts. */
static const Verdict VERDICTS[] = {
    /* SCIP */
    {"solution status: infeasible", CLAIM_NONE},
    {"solution status: optimal", CLAIM_SOME},
    {"solution status:", CLAIM_UNKNOWN},
    /* HiGHS and CBC */
    {"Optimal", CLAIM_SOME},
    {"Feasible", CLAIM_SOME},
    {"Infeasible", CLAIM_NONE},
    {"Integer infeasible", CLAIM_NONE},
    {"Time limit reached", CLAIM_UNKNOWN},
    {"Iteration limit reached", CLAIM_UNKNOWN},
    {"Solution limit reached", CLAIM_UNKNOWN},
    {"Interrupted by user", CLAIM_UNKNOWN},
    {"Stopped on", CLAIM_UNKNOWN},
    /* MIPLIB */
    {"=infeas=", CLAIM_NONE},
    {NULL, CLAIM_MISSING}};

static bool take_heading(Solution *solution) {
    static const char *const HEADINGS[] = {
        "objective value:", "no solution available", "Model status", "Objective", "None", "=obj="};
    for (size_t i = 0; i < sizeof HEADINGS / sizeof *HEADINGS; i++)
        if (take_words(solution, HEADINGS[i]))
            return true;
    return cursor_peek(&solution->reader.at) == '#' || take_verdict(solution, VERDICTS);
}

/* When it stops with no solution, CBC lists the relaxation's values. */
static bool lists_no_solution(Solution *solution) {
    if (solution->claim != CLAIM_UNKNOWN)
        return solution->claim == CLAIM_NONE;
    for (; more_on_line(solution); cursor_advance(&solution->reader.at))
        if (take_words(solution, "(no integer solution"))
            return true;
    return false;
}

/* CBC puts an index before the name. It and SCIP put a cost after the value. */
static bool read_pair(Solution *solution) {
    Reader *const reader = &solution->reader;
    int64_t variable = 0;
    if (solution->round == 0)
        begin_values(solution);
    if (cursor_peek(&reader->at) >= '0' && cursor_peek(&reader->at) <= '9' &&
        !reader_number(reader, "an index", 0, INT32_MAX, &variable))
        return false;
    const Cursor place = reader->at;
    return read_variable(solution, true, &variable) && read_value(solution, &place, variable);
}

bool read_list(Solution *solution) {
    bool counted = false;
    for (; next_word(solution); cursor_skip_line(&solution->reader.at)) {
        /* HiGHS lists every column, and then rows and duals. */
        if (take_words(solution, "# Rows") || take_words(solution, "# Dual solution values"))
            break;
        if (take_words(solution, "# Columns")) {
            counted = true;
        } else if (solution->round == 0 && take_heading(solution)) {
            if (lists_no_solution(solution))
                return true;
        } else if (cursor_peek(&solution->reader.at) != '#' && !read_pair(solution)) {
            return false;
        }
    }
    return !counted || expect_all_values(solution);
}
