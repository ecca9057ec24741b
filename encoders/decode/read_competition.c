/* The output of the SAT, MaxSAT and pseudo-Boolean competitions, and MiniSat's result file. */
#include "encoders/decode/solution.h"

static const Verdict VERDICTS[] = {{"SATISFIABLE", CLAIM_SOME},    {"OPTIMUM FOUND", CLAIM_SOME},
                                   {"UNSATISFIABLE", CLAIM_NONE},  {"UNKNOWN", CLAIM_UNKNOWN},
                                   {"UNSUPPORTED", CLAIM_UNKNOWN}, {"INDETERMINATE", CLAIM_UNKNOWN},
                                   {NULL, CLAIM_MISSING}};
static const Verdict MINISAT_VERDICTS[] = {
    {"SAT", CLAIM_SOME}, {"UNSAT", CLAIM_NONE}, {"INDET", CLAIM_UNKNOWN}, {NULL, CLAIM_MISSING}};

/* The assignment being read, which may take many lines. */
typedef struct {
    bool is_bits;
    int bit_count;
    bool ended;       /* by a 0 */
    bool interrupted; /* by a line of another kind */
    bool is_one_line; /* which has its line end */
} Assignment;

/* A lone word of two or more binary digits. Solvers begin their literals with variable 1. */
static bool looks_like_bits(Cursor at) {
    const int first_column = at.column;
    while (cursor_peek(&at) == '0' || cursor_peek(&at) == '1')
        cursor_advance(&at);
    const int length = at.column - first_column;
    while (at_word_end(&at) && !cursor_at_line_end(&at))
        cursor_advance(&at);
    return length > 1 && cursor_at_line_end(&at);
}

static bool read_bits(Solution *solution, Assignment *assignment) {
    Reader *const reader = &solution->reader;
    for (; more_on_line(solution); cursor_advance(&reader->at)) {
        const int bit = cursor_peek(&reader->at);
        if (bit != '0' && bit != '1')
            return reader_expected(reader, "0 or 1");
        if (!set_value(solution, &reader->at, ++assignment->bit_count, bit == '1'))
            return false;
    }
    return true;
}

static bool read_literal(Solution *solution) {
    Cursor *const at = &solution->reader.at;
    const Cursor place = *at;
    const bool negated = cursor_peek(at) == '-' || cursor_peek(at) == '~';
    if (negated)
        cursor_advance(at);
    int64_t variable = 0;
    return read_variable(solution, cursor_peek(at) == 'x', &variable) &&
           set_value(solution, &place, variable, !negated);
}

static bool read_literals(Solution *solution, Assignment *assignment) {
    while (more_on_line(solution)) {
        assignment->ended = take_words(solution, "0");
        if (assignment->ended)
            return reader_end_line(&solution->reader);
        if (!read_literal(solution))
            return false;
    }
    return true;
}

/* Variables that were left out are false. Some solvers omit those that are free, so any may be left
 * out before a mark of the end: a 0 or, as z3 writes for CNF, the end of the only line. With no
 * mark, only a value for each named variable shows that nothing is lost. */
static bool finish_assignment(Solution *solution, const Assignment *assignment) {
    for (int v = 0; v < solution->model_count; v++)
        solution->values[v] &= solution->round_of[v] == solution->round;
    const bool one_line = solution->expects_zero && !assignment->is_bits && assignment->is_one_line;
    return assignment->ended || one_line || expect_all_values(solution);
}

static bool read_values(Solution *solution, Assignment *assignment) {
    if (!more_on_line(solution))
        return true;
    const bool awaits_zero = solution->expects_zero && !assignment->is_bits;
    const bool complete = solution->given == solution->named_count && !awaits_zero;
    const bool is_first =
        solution->round == 0 || assignment->ended || (complete && assignment->interrupted);
    if (is_first) {
        begin_values(solution);
        *assignment = (Assignment){.is_bits = looks_like_bits(solution->reader.at)};
    }
    assignment->interrupted = false;
    const bool sound =
        assignment->is_bits ? read_bits(solution, assignment) : read_literals(solution, assignment);
    assignment->is_one_line = is_first && cursor_peek(&solution->reader.at) == '\n';
    return sound;
}

static bool read_line(Solution *solution, Assignment *assignment, bool bare_values) {
    Reader *const reader = &solution->reader;
    if (take_words(solution, "v") || bare_values)
        return read_values(solution, assignment);
    assignment->interrupted = true;
    if (take_words(solution, "c") || take_words(solution, "o")) {
        cursor_skip_line(&reader->at);
        return true;
    }
    if (!take_words(solution, "s"))
        return reader_expected(reader, "a line that begins with c, o, s or v");
    if (!take_verdict(solution, VERDICTS))
        return reader_expected(reader, "SATISFIABLE, OPTIMUM FOUND, UNSATISFIABLE or UNKNOWN");
    return reader_end_line(reader);
}

bool read_competition(Solution *solution) {
    Assignment assignment = {0};
    const bool minisat = take_verdict(solution, MINISAT_VERDICTS);
    while (next_word(solution))
        if (!read_line(solution, &assignment, minisat))
            return false;
    return solution->round == 0 || finish_assignment(solution, &assignment);
}
