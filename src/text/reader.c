#include "text/reader.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static const struct {
    const char *name, *remedy;
} VARIATIONS[VARIATION_COUNT] = {
    [VARIATION_UTF16] = {"UTF-16 text", "converted"},
    [VARIATION_BYTE_ORDER_MARK] = {"a byte order mark", "skipped"},
    [VARIATION_TITLE] = {"a title", "skipped"},
    [VARIATION_FENCE] = {"a code fence", "skipped"},
    [VARIATION_UNICODE_SPACE] = {"a no-break or other Unicode space", "read as a plain space"},
    [VARIATION_COMMA] = {"a comma after a number", "read as a space"},
    [VARIATION_SPACED_CELLS] = {"white space between cells", "skipped"},
    [VARIATION_CURRENCY_SIGN] = {"a won or yen sign", "read as a backslash"},
    [VARIATION_REPEATED_HOLE] = {"a repeated hole", "counted once"},
};

bool reader_open(Reader *reader, const char *bytes, size_t size, size_t max_size, em_error *error) {
    if (size > max_size) {
        error_set(error, EM_ERROR_INPUT, "the text is larger than the limit of %zu bytes",
                  max_size);
        return false;
    }
    *reader = (Reader){.at = cursor_start(bytes, size), .error = error};
    if (reader->at.charset != CHARSET_UTF8)
        reader_vary(reader, &reader->at, VARIATION_UTF16);
    else if (reader->at.offset > 0)
        reader_vary(reader, &reader->at, VARIATION_BYTE_ORDER_MARK);
    return true;
}

bool reader_fail(const Reader *reader, const Cursor *place, const char *format, ...) {
    em_error *error = reader->error;
    if (!error)
        return false;
    va_list arguments;
    va_start(arguments, format);
    error_vset(error, EM_ERROR_INPUT, format, arguments);
    va_end(arguments);
    error->line = place->line;
    error->column = place->column;
    cursor_excerpt(place, error->excerpt, sizeof error->excerpt);
    return false;
}

bool reader_expected(const Reader *reader, const char *what) {
    const CharacterName found = cursor_name(&reader->at);
    return reader_fail(reader, &reader->at, "expected %s, found %s", what, found.text);
}

static bool is_plain_space(int code) {
    return code == ' ' || code == '\t' || code == '\v' || code == '\f';
}

/* Zero-width spaces are left out: inside a number, one would split what looks whole. */
static bool is_space(int code) {
    if (code < 0xA0)
        return is_plain_space(code);
    return code == 0xA0 || (code >= 0x2000 && code <= 0x200A) || code == 0x202F || code == 0x205F ||
           code == 0x3000;
}

static bool is_digit(int code) {
    return code >= '0' && code <= '9';
}

/* Beyond ASCII, all but the blocks of signs and punctuation. Invalid bytes count, so that a title
 * in a legacy code page is still a title. */
static bool is_letter(int code) {
    if (code < 0xC0)
        return (code >= 'a' && code <= 'z') || (code >= 'A' && code <= 'Z');
    return code != 0xD7 && code != 0xF7 && !(code >= 0x2000 && code <= 0x303F) &&
           !(code >= 0xFE00 && code <= 0xFFEF);
}

static inline void skip_spaces(Reader *reader) {
    for (; is_space(cursor_peek(&reader->at)); cursor_advance(&reader->at))
        if (!is_plain_space(cursor_peek(&reader->at)))
            reader_vary(reader, &reader->at, VARIATION_UNICODE_SPACE);
}

bool reader_skip_spaces(Reader *reader) {
    const size_t start = reader->at.offset;
    skip_spaces(reader);
    return reader->at.offset > start;
}

void reader_skip_blank(Reader *reader) {
    reader_skip_spaces(reader);
    while (cursor_peek(&reader->at) == '\n') {
        cursor_advance(&reader->at);
        reader_skip_spaces(reader);
    }
}

/* Skips three or more backticks or tildes. What follows them on the line is left to be read. */
static bool skip_fence(Reader *reader) {
    Cursor after = reader->at;
    const int mark = cursor_peek(&after);
    while ((mark == '`' || mark == '~') && cursor_peek(&after) == mark)
        cursor_advance(&after);
    if (after.column - reader->at.column < 3)
        return false;
    reader_vary(reader, &reader->at, VARIATION_FENCE);
    reader->at = after;
    return true;
}

static bool line_has_letter(Cursor at) {
    while (!cursor_at_line_end(&at) && !is_letter(cursor_peek(&at)))
        cursor_advance(&at);
    return !cursor_at_line_end(&at);
}

/* A NUL among the first two bytes passes for UTF-16, but then no line seems to end. */
static bool is_binary(const Cursor *at) {
    return memchr(at->bytes, 0, at->size) &&
           (at->charset == CHARSET_UTF8 || (at->line == 1 && at->bytes[0] < 0x80));
}

/* Lines that no number follows may have been no title. */
static bool confirm_title(const Reader *reader, const Cursor *start) {
    if (reader->title_line == 0 || is_digit(cursor_peek(&reader->at)))
        return true;
    if (is_binary(&reader->at))
        return reader_fail(reader, start,
                           "this is not text: it has a NUL byte, as compressed files do");
    return cursor_peek(&reader->at) != TEXT_END ||
           reader_fail(reader, start, "expected a line of numbers, but every line has a letter");
}

bool reader_skip_preamble(Reader *reader) {
    reader_skip_blank(reader);
    const Cursor start = reader->at;
    for (;;) {
        reader_skip_blank(reader);
        const bool fence = skip_fence(reader); /* letters after it name a language */
        reader_skip_spaces(reader);
        if (!line_has_letter(reader->at) && !(fence && cursor_at_line_end(&reader->at)))
            return confirm_title(reader, &start);
        if (!fence) {
            reader_vary(reader, &reader->at, VARIATION_TITLE);
            reader->title_line = reader->at.line;
        }
        cursor_skip_line(&reader->at);
    }
}

bool reader_skip_to_end(Reader *reader) {
    reader_skip_blank(reader);
    while (skip_fence(reader))
        reader_skip_blank(reader);
    return cursor_peek(&reader->at) == TEXT_END;
}

/* Stops growing at 10^18, which is beyond every limit. */
static inline int64_t read_digits(Cursor *at) {
    const int64_t ceiling = INT64_C(1000000000000000000);
    int64_t value = 0;
    for (; is_digit(cursor_peek(at)); cursor_advance(at))
        value = value >= ceiling / 10 ? ceiling : (value * 10) + (cursor_peek(at) - '0');
    return value;
}

static inline bool ends_number(const Cursor *at) {
    const int next = cursor_peek(at);
    return is_space(next) || cursor_at_line_end(at) || next == ',' || next == '`';
}

static inline void skip_separator(Reader *reader) {
    skip_spaces(reader);
    if (cursor_peek(&reader->at) == ',') {
        reader_vary(reader, &reader->at, VARIATION_COMMA);
        cursor_advance(&reader->at);
        reader_skip_spaces(reader);
    }
}

bool reader_bit(Reader *reader, bool *value) {
    const int code = cursor_peek(&reader->at);
    if (code != '0' && code != '1')
        return false;
    const size_t offset = reader->at.offset;
    cursor_advance(&reader->at);
    if (!ends_number(&reader->at)) {
        reader->at.offset = offset;
        reader->at.column--;
        return false;
    }
    *value = code == '1';
    skip_separator(reader);
    return true;
}

bool reader_number(Reader *reader, const char *what, int64_t min, int64_t max, int64_t *value) {
    reader_skip_spaces(reader);
    const Cursor start = reader->at;
    Cursor at = start;
    const bool negative = cursor_peek(&at) == '-';
    if (negative)
        cursor_advance(&at);
    if (!is_digit(cursor_peek(&at)))
        return reader_expected(reader, what);
    const int64_t size = read_digits(&at);
    if (!ends_number(&at)) {
        const CharacterName found = cursor_name(&at);
        return reader_fail(reader, &at, "%s must be a whole number, but runs into %s", what,
                           found.text);
    }
    *value = negative ? -size : size;
    if (*value < min || *value > max)
        return reader_fail(reader, &start, "%s must be from %" PRId64 " to %" PRId64, what, min,
                           max);
    reader->at = at;
    skip_separator(reader);
    return true;
}

bool reader_int(Reader *reader, const char *what, int min, int max, int *value) {
    int64_t wide = 0;
    if (!reader_number(reader, what, min, max, &wide))
        return false;
    *value = (int)wide;
    return true;
}

bool reader_end_line(Reader *reader) {
    reader_skip_spaces(reader);
    return cursor_at_line_end(&reader->at) || reader_expected(reader, "the end of the line");
}

void reader_vary(Reader *reader, const Cursor *place, Variation kind) {
    for (int i = 0; i < reader->variation_count; i++)
        if (reader->variations[i].kind == kind)
            return;
    reader->variations[reader->variation_count].kind = kind;
    reader->variations[reader->variation_count++].place = *place;
}

void reader_notes(const Reader *reader, Notes *notes) {
    notes->count = reader->variation_count;
    for (int i = 0; i < notes->count; i++) {
        const Variation kind = reader->variations[i].kind;
        (void)snprintf(notes->sentences[i], sizeof notes->sentences[i], "%s on line %d was %s",
                       VARIATIONS[kind].name, reader->variations[i].place.line,
                       VARIATIONS[kind].remedy);
    }
}

bool reader_refuse_variations(const Reader *reader) {
    return reader->variation_count == 0 ||
           reader_fail(reader, &reader->variations[0].place,
                       "a contest's judge may not accept %s; only a lenient reading does",
                       VARIATIONS[reader->variations[0].kind].name);
}
