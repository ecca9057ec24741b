/* Reads numbers and lines from text as people save it. Nothing here allocates, and each function
 * takes time in step with the text that it passes. One that returns false has set the error. */
#ifndef TEXT_READER_H
#define TEXT_READER_H

#include "text/cursor.h"
#include "text/error.h"
#include "text/notes.h"

typedef struct {
    Cursor at;
    em_error *error; /* may be NULL */
    int title_line;  /* the last line skipped as a title; 0 for none */
    int variation_count;
    struct {
        Variation kind;
        Cursor place;
    } variations[VARIATION_COUNT]; /* the first of each kind, in the order met */
} Reader;

/* Refuses more than `max_size` bytes, which is less than INT_MAX, without looking at them. */
bool reader_open(Reader *reader, const char *bytes, size_t size, size_t max_size, em_error *error);

/* Sets an input error at `place`, and returns false. */
bool reader_fail(const Reader *reader, const Cursor *place, const char *format, ...)
    PRINTF_LIKE(3, 4);
/* Fails with "expected `what`, found ..." at the present place. */
bool reader_expected(const Reader *reader, const char *what);

/* Skips white space within the line, and returns whether there was any. */
bool reader_skip_spaces(Reader *reader);
/* Skips white space and line ends. */
void reader_skip_blank(Reader *reader);
/* Skips to the header: past blank lines, code fences and titles, which are lines with a letter.
 * Fails if that was the whole text, or was not text. */
bool reader_skip_preamble(Reader *reader);
/* Skips white space, line ends and code fences, and returns whether that was all that was left. */
bool reader_skip_to_end(Reader *reader);

/* Reads a whole number in [min, max] on this line, and the spaces and one comma after it. `what`
 * names it in an error. Both limits are below 10^18 in size. */
bool reader_number(Reader *reader, const char *what, int64_t min, int64_t max, int64_t *value);
bool reader_int(Reader *reader, const char *what, int min, int max, int *value);
/* The same for a 0 or a 1 right here, except that a failure sets no error and moves nothing. */
bool reader_bit(Reader *reader, bool *value);
/* Fails unless only white space is left on this line. */
bool reader_end_line(Reader *reader);

void reader_vary(Reader *reader, const Cursor *place, Variation kind);
void reader_notes(const Reader *reader, Notes *notes);
/* For a strict reading: fails at the first variation, if there was one. */
bool reader_refuse_variations(const Reader *reader);

#endif
