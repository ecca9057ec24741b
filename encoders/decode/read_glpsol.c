/* Reads the two files that glpsol writes: the raw one of -w, and the printed report of -o. HiGHS
 * can write both styles too. When there is no solution, glpsol still lists every column, but HiGHS
 * ends after the status. */
#include "encoders/decode/dialects.h"

static bool refuse_relaxation(Solution *solution) {
    return reader_fail(&solution->reader, &solution->reader.at,
                       "expected the status of an integer solution; was glpsol given --nomip?");
}

/* Handles an output that lacks its last line, which is allowed only if it claims no solution. */
static bool end_early(Solution *solution, const char *last_line) {
    if (solution->claim == CLAIM_NONE || solution->claim == CLAIM_UNKNOWN)
        return true;
    return reader_fail(&solution->reader, &solution->reader.at,
                       "the output is truncated: it does not end with '%s'", last_line);
}

static bool read_column_count(Solution *solution) {
    reader_skip_spaces(&solution->reader);
    const Cursor place = solution->reader.at;
    int64_t count = 0;
    return reader_number(&solution->reader, "the number of columns", 0, INT32_MAX, &count) &&
           expect_count(solution, &place, count);
}

/* "NUMBER VALUE", or in a report "NUMBER NAME [*] VALUE BOUNDS". */
static bool read_column(Solution *solution, bool in_report) {
    reader_skip_spaces(&solution->reader);
    if (solution->assignments == 0)
        begin_values(solution);
    const Cursor place = solution->reader.at;
    int64_t variable = 0;
    if (!read_variable(solution, false, &variable) ||
        (in_report && !read_variable(solution, true, &variable)))
        return false;
    if (in_report)
        take_words(solution, "*");
    return read_value(solution, &place, variable);
}

static bool finish(Solution *solution) {
    if (solution->claim == CLAIM_SOME && !expect_all_values(solution))
        return false;
    return !next_word(solution) || reader_expected(&solution->reader, "the end of the output");
}

bool read_glpsol_raw(Solution *solution) {
    static const ClaimPhrase PHRASES[] = {{"o", CLAIM_SOME},
                                          {"f", CLAIM_SOME},
                                          {"n", CLAIM_NONE},
                                          {"u", CLAIM_UNKNOWN},
                                          {NULL, CLAIM_MISSING}};
    Reader *const reader = &solution->reader;
    int64_t rows = 0;
    if (!take_words(solution, "s mip"))
        return refuse_relaxation(solution);
    if (!reader_number(reader, "the number of rows", 0, INT32_MAX, &rows) ||
        !read_column_count(solution))
        return false;
    if (!take_claim(solution, PHRASES))
        return reader_expected(reader, "the status o, f, n or u");
    for (cursor_skip_line(&reader->at); next_word(solution); cursor_skip_line(&reader->at)) {
        if (take_words(solution, "e o f"))
            return finish(solution);
        if (take_words(solution, "j")) {
            if (solution->claim == CLAIM_SOME && !read_column(solution, false))
                return false;
        } else if (!take_words(solution, "i") && !take_words(solution, "c")) {
            return reader_expected(reader, "a line that begins with i or j, or 'e o f'");
        }
    }
    return end_early(solution, "e o f");
}

static bool read_report_columns(Solution *solution) {
    Cursor *const at = &solution->reader.at;
    cursor_skip_line(at); /* the rest of the headings */
    cursor_skip_line(at); /* the rule under them */
    for (; more_on_line(solution); cursor_skip_line(at))
        if (!read_column(solution, true))
            return false;
    return true;
}

bool read_glpsol_report(Solution *solution) {
    static const ClaimPhrase PHRASES[] = {
        {"INTEGER OPTIMAL", CLAIM_SOME}, {"INTEGER NON-OPTIMAL", CLAIM_SOME},
        {"INTEGER EMPTY", CLAIM_NONE},   {"INTEGER UNDEFINED", CLAIM_UNKNOWN},
        {"UNDEFINED", CLAIM_UNKNOWN},    {NULL, CLAIM_MISSING}};
    for (; next_word(solution); cursor_skip_line(&solution->reader.at)) {
        if (take_words(solution, "End of output"))
            return finish(solution);
        bool sound = true;
        if (take_words(solution, "Columns:"))
            sound = read_column_count(solution);
        else if (take_words(solution, "Status:"))
            sound = take_claim(solution, PHRASES) || refuse_relaxation(solution);
        else if (take_words(solution, "No. Column name") && solution->claim == CLAIM_SOME)
            sound = read_report_columns(solution);
        if (!sound)
            return false;
    }
    return end_early(solution, "End of output");
}
