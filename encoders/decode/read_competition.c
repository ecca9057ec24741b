/* The output of the SAT, MaxSAT and pseudo-Boolean competitions, and MiniSat's result file. */
#include "encoders/decode/dialects.h"

static const ClaimPhrase PHRASES[] = {
    {"SATISFIABLE", CLAIM_SOME},    {"OPTIMUM FOUND", CLAIM_SOME},
    {"UNSATISFIABLE", CLAIM_NONE},  {"UNKNOWN", CLAIM_UNKNOWN},
    {"UNSUPPORTED", CLAIM_UNKNOWN}, {"INDETERMINATE", CLAIM_UNKNOWN},
    {"TIMELIMIT", CLAIM_UNKNOWN},   {"TIMEOUT", CLAIM_UNKNOWN},
    {"MEMOUT", CLAIM_UNKNOWN},      {"INTERRUPTED", CLAIM_UNKNOWN},
    {NULL, CLAIM_MISSING}};
static const ClaimPhrase MINISAT_PHRASES[] = {
    {"SAT", CLAIM_SOME}, {"UNSAT", CLAIM_NONE}, {"INDET", CLAIM_UNKNOWN}, {NULL, CLAIM_MISSING}};

/* The assignment being read, which may take many lines. */
typedef struct {
    bool is_bits; /* whether it is written as a string such as 0110, and not as literals */
    int bit_count;
    bool ended;       /* whether a 0 has ended it */
    bool interrupted; /* whether a line of another kind has followed its last values */
    bool is_one_line; /* whether it is a single line so far, complete with its line end */
} Assignment;

/* Returns whether the rest of the line is one word of two or more binary digits. That cannot be the
 * literal 10 or 11, because solvers begin a list of literals with variable 1. */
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

/* Sets the variables that the last assignment left out to false, and checks that the output was not
 * truncated. Some solvers omit variables that are free, so any may be missing if the end is marked.
 * The mark is a 0 or, as z3 writes for CNF, the end of the only line. With no mark, every variable
 * that the export names must have a value. */
static bool finish_assignment(Solution *solution, const Assignment *assignment) {
    for (int v = 0; v < solution->model_count; v++)
        solution->values[v] &= solution->assignment_of[v] == solution->assignments;
    const bool one_line = solution->expects_zero && !assignment->is_bits && assignment->is_one_line;
    return assignment->ended || one_line || expect_all_values(solution);
}

/* Reads a line of values. It starts a new assignment if the last one was ended by a 0, or was
 * complete and followed by another kind of line. Otherwise it continues the last one. Bits count as
 * complete there, or the two short solutions of one version could pass for one of the other. */
static bool read_values(Solution *solution, Assignment *assignment) {
    if (!more_on_line(solution))
        return true;
    const bool complete = assignment->is_bits ||
                          (solution->given == solution->named_count && !solution->expects_zero);
    const bool is_first =
        solution->assignments == 0 || assignment->ended || (complete && assignment->interrupted);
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
    if (take_comment(solution) || take_words(solution, "o")) {
        cursor_skip_line(&reader->at);
        return true;
    }
    if (!take_words(solution, "s"))
        return reader_expected(reader, "a line that begins with c, o, s or v");
    if (!take_claim(solution, PHRASES))
        return reader_expected(reader, "SATISFIABLE, OPTIMUM FOUND, UNSATISFIABLE or UNKNOWN");
    return reader_end_line(reader);
}

bool read_competition(Solution *solution) {
    Assignment assignment = {0};
    const bool minisat = take_claim(solution, MINISAT_PHRASES);
    while (next_word(solution))
        if (!read_line(solution, &assignment, minisat))
            return false;
    return solution->assignments == 0 || finish_assignment(solution, &assignment);
}
