/* Reads lines of "name value", with the headings that MIP solvers put around them. Most solvers
 * leave out the zeros and do not mark the end. So a truncated list can be detected only later, when
 * its values turn out not to be a beam. */
#include "encoders/decode/dialects.h"

/* The first phrase that matches is taken, so a longer one comes before its own prefix. */
static const ClaimPhrase PHRASES[] = {
    /* SCIP */
    {"solution status: infeasible", CLAIM_NONE},
    {"solution status: optimal", CLAIM_SOME},
    {"solution status:", CLAIM_UNKNOWN},
    /* HiGHS and CBC */
    {"Optimal", CLAIM_SOME},
    {"Feasible", CLAIM_SOME},
    {"Infeasible", CLAIM_NONE},
    {"Integer infeasible", CLAIM_NONE},
    {"Primal infeasible or unbounded", CLAIM_NONE}, /* no export is unbounded */
    {"Time limit reached", CLAIM_UNKNOWN},
    {"Iteration limit reached", CLAIM_UNKNOWN},
    {"Solution limit reached", CLAIM_UNKNOWN},
    {"Memory limit reached", CLAIM_UNKNOWN},
    {"Bound on objective reached", CLAIM_UNKNOWN},
    {"Target for objective reached", CLAIM_UNKNOWN},
    {"Interrupted by", CLAIM_UNKNOWN},
    {"Not Set", CLAIM_UNKNOWN},
    {"Load error", CLAIM_UNKNOWN},
    {"Model error", CLAIM_UNKNOWN},
    {"Presolve error", CLAIM_UNKNOWN},
    {"Solve error", CLAIM_UNKNOWN},
    {"Postsolve error", CLAIM_UNKNOWN},
    {"Empty", CLAIM_UNKNOWN},
    {"Unbounded", CLAIM_UNKNOWN},
    {"Unknown", CLAIM_UNKNOWN},
    {"Status unknown", CLAIM_UNKNOWN},
    {"Stopped on", CLAIM_UNKNOWN},
    /* z3 */
    {"timeout", CLAIM_UNKNOWN},
    /* MIPLIB */
    {"=infeas=", CLAIM_NONE},
    {NULL, CLAIM_MISSING}};

static bool take_heading(Solution *solution) {
    static const char *const HEADINGS[] = {"objective value:", "Model status", "Objective", "None",
                                           "=obj="};
    for (size_t i = 0; i < sizeof HEADINGS / sizeof *HEADINGS; i++)
        if (take_words(solution, HEADINGS[i]))
            return true;
    return cursor_peek(&solution->reader.at) == '#' || take_claim(solution, PHRASES);
}

/* Whether this line says that no solution follows, which does not mean that there is none. After
 * its status, HiGHS's "Infeasible" describes only the values that it stopped with. */
static bool take_lack_of_solution(Solution *solution) {
    if (solution->claim == CLAIM_UNKNOWN && take_words(solution, "Infeasible"))
        return true;
    if (!take_words(solution, "no solution available"))
        return false;
    if (solution->claim == CLAIM_MISSING)
        solution->claim = CLAIM_UNKNOWN;
    return true;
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

static bool refuse_style(Solution *solution, const Cursor *place) {
    return reader_fail(&solution->reader, place,
                       "not a style that is read; those are 's' and 'v' lines, MiniSat's file, "
                       "glpsol -w or -o, SCIP's, CBC's, HiGHS's raw or sparse, and lines of "
                       "'x1 1'");
}

/* CBC puts an index before the name. It, SCIP and HiGHS may put more after the value. */
static bool read_pair(Solution *solution) {
    Reader *const reader = &solution->reader;
    const Cursor line = reader->at;
    while (cursor_peek(&reader->at) >= '0' && cursor_peek(&reader->at) <= '9')
        cursor_advance(&reader->at);
    if (!reader_skip_spaces(reader))
        reader->at = line;
    const Cursor place = reader->at;
    if (solution->assignments == 0) {
        if (cursor_peek(&place) != 'x')
            return refuse_style(solution, &line);
        begin_values(solution);
    }
    int64_t variable = 0;
    return read_variable(solution, true, &variable) && read_value(solution, &place, variable);
}

/* Checks the list against HiGHS's "# Columns N". If N is not negative, every column is listed. If
 * it is negative, only the -N columns that are not 0 are listed. */
static bool expect_columns(Solution *solution, int64_t announced, int listed) {
    if (announced >= 0)
        return expect_all_values(solution);
    return listed == -announced ||
           reader_fail(&solution->reader, &solution->reader.at,
                       "%d values are listed, but %d were announced: the output is truncated or "
                       "damaged",
                       listed, (int)-announced);
}

bool read_list(Solution *solution) {
    Reader *const reader = &solution->reader;
    bool counted = false;
    int64_t announced = 0;
    int listed = 0;
    for (; next_word(solution); cursor_skip_line(&reader->at)) {
        /* HiGHS lists the columns, and then rows and duals. */
        if (take_words(solution, "# Rows") || take_words(solution, "# Dual solution values"))
            break;
        if (solution->assignments == 0 && take_lack_of_solution(solution))
            return true;
        if (take_words(solution, "# Columns")) {
            counted = true;
            if (!reader_number(reader, "the number of columns", -INT32_MAX, INT32_MAX, &announced))
                return false;
        } else if (solution->assignments == 0 && take_heading(solution)) {
            if (lists_no_solution(solution))
                return true;
        } else if (cursor_peek(&reader->at) != '#') {
            if (!read_pair(solution))
                return false;
            listed++;
        }
    }
    return !counted || expect_columns(solution, announced, listed);
}
