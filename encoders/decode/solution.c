#include "encoders/decode/solution.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Ten times the usual tolerance of a MIP solver. The rounded values are checked exactly. */
static const double NEAR_WHOLE = 1e-4;
enum { WORD_SIZE = 64 };

bool at_word_end(const Cursor *cursor) {
    const int code = cursor_peek(cursor);
    return code == ' ' || code == '\t' || code == '\n' || code == TEXT_END;
}

bool next_word(Solution *solution) {
    reader_skip_blank(&solution->reader);
    return cursor_peek(&solution->reader.at) != TEXT_END;
}

bool more_on_line(Solution *solution) {
    reader_skip_spaces(&solution->reader);
    return !cursor_at_line_end(&solution->reader.at);
}

bool take_words(Solution *solution, const char *words) {
    reader_skip_spaces(&solution->reader);
    Cursor at = solution->reader.at;
    for (; *words; words++) {
        if (cursor_peek(&at) != *words)
            return false;
        do
            cursor_advance(&at);
        while (*words == ' ' && cursor_peek(&at) == ' ');
    }
    if (!at_word_end(&at))
        return false;
    solution->reader.at = at;
    return true;
}

bool take_claim(Solution *solution, const ClaimPhrase *phrases) {
    for (; phrases->words; phrases++)
        if (take_words(solution, phrases->words)) {
            solution->claim = phrases->claim;
            return true;
        }
    return false;
}

bool take_comment(Solution *solution) {
    /* CaDiCaL and Kissat say only in a comment that they gave up, or were stopped by a signal. */
    static const ClaimPhrase GAVE_UP[] = {{"UNKNOWN", CLAIM_UNKNOWN},
                                          {"caught signal", CLAIM_UNKNOWN},
                                          {"raising signal", CLAIM_UNKNOWN},
                                          {NULL, CLAIM_MISSING}};
    if (!take_words(solution, "c"))
        return false;
    if (solution->claim == CLAIM_MISSING)
        take_claim(solution, GAVE_UP);
    return true;
}

void begin_values(Solution *solution) {
    solution->assignments++;
    solution->given = 0;
    solution->start = solution->reader.at;
}

bool set_value(Solution *solution, const Cursor *place, int64_t variable, bool value) {
    if (variable < 1 || variable > solution->most_count)
        return reader_fail(&solution->reader, place,
                           "the export has no variable %" PRId64 "; " SAME_OPTIONS, variable);
    if (solution->assignment_of[variable - 1] == solution->assignments)
        return reader_fail(&solution->reader, place, "variable %" PRId64 " is given twice",
                           variable);
    solution->assignment_of[variable - 1] = solution->assignments;
    solution->given += variable <= solution->least_count && solution->named[variable - 1];
    if (variable <= solution->model_count)
        solution->values[variable - 1] = value;
    return true;
}

/* Reads a number such as -1.5e-3, or returns NAN. strtod would expect the decimal point of the host
 * program's locale, so it is given the same number without one: -15e-4. */
static double number_of(const char *word) {
    static const char DIGITS[] = "0123456789";
    const size_t sign = *word == '-' || *word == '+';
    const size_t whole = sign + strspn(word + sign, DIGITS);
    const char *const fraction = word + whole + (word[whole] == '.');
    const size_t places = strspn(fraction, DIGITS);
    const char *const rest = fraction + places;
    char *end = NULL, plain[2 * WORD_SIZE];
    const long exponent = *rest == 'e' || *rest == 'E' ? strtol(rest + 1, &end, 10) : 0;
    if (whole + places == sign || (*rest && (!end || end == rest + 1 || *end)))
        return NAN;
    (void)snprintf(plain, sizeof plain, "%.*s%.*se%.0f", (int)whole, word, (int)places, fraction,
                   (double)exponent - (double)places);
    return strtod(plain, NULL);
}

bool read_value(Solution *solution, const Cursor *place, int64_t variable) {
    Reader *const reader = &solution->reader;
    reader_skip_spaces(reader);
    char word[WORD_SIZE] = "";
    size_t length = 0;
    Cursor at = reader->at;
    for (; cursor_peek(&at) > ' ' && cursor_peek(&at) < 0x7F && length + 1 < sizeof word;
         cursor_advance(&at))
        word[length++] = (char)cursor_peek(&at);
    const double value = number_of(word);
    if (!at_word_end(&at) || !isfinite(value))
        return reader_fail(reader, &reader->at, "expected a number as the value");
    if (variable <= solution->model_count && fmin(fabs(value), fabs(value - 1)) > NEAR_WHOLE)
        return reader_fail(reader, &reader->at, "x%" PRId64 " must be 0 or 1, not %s", variable,
                           word);
    reader->at = at;
    return set_value(solution, place, variable, value > 0.5);
}

bool read_variable(Solution *solution, bool has_prefix, int64_t *variable) {
    Reader *const reader = &solution->reader;
    if (has_prefix && cursor_peek(&reader->at) != 'x')
        return reader_expected(reader, "a variable such as x1");
    if (has_prefix)
        cursor_advance(&reader->at);
    if (at_word_end(&reader->at))
        return reader_expected(reader, "a variable's number");
    return reader_number(reader, "a variable's number", 1, INT32_MAX, variable);
}

bool expect_count(Solution *solution, const Cursor *place, int64_t count) {
    return count == solution->least_count || count == solution->most_count ||
           reader_fail(&solution->reader, place,
                       "the solver had %" PRId64 " variables, but the export has %d; " SAME_OPTIONS,
                       count, solution->least_count);
}

bool expect_all_values(Solution *solution) {
    return solution->given == solution->named_count ||
           reader_fail(&solution->reader, &solution->reader.at,
                       "only %d of the %d variables have a value: the output is truncated, or is "
                       "for another export",
                       solution->given, solution->named_count);
}
