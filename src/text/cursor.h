/* Bytes as characters with a line and a column. A cursor decodes in place and owns nothing, so a
 * copy is a way to look ahead or to remember a place. */
#ifndef TEXT_CURSOR_H
#define TEXT_CURSOR_H

#include <stdbool.h>
#include <stddef.h>

enum {
    TEXT_END = -1,
    TEXT_INVALID = 0xFFFD /* stands for bytes that are no character */
};

typedef enum { CHARSET_UTF8, CHARSET_UTF16_LE, CHARSET_UTF16_BE } Charset;

typedef struct {
    const unsigned char *bytes;
    size_t size;
    size_t offset, line_offset; /* of this character, and of the first on its line */
    Charset charset;
    int line, column; /* from 1 */
} Cursor;

/* At the first character after any byte order mark. `size` is less than INT_MAX. */
Cursor cursor_start(const char *bytes, size_t size);
/* The code point here: '\n' for each of LF, CRLF and CR, and TEXT_END after the last. */
int cursor_peek(const Cursor *cursor);
/* Does nothing at the end of the text. */
void cursor_advance(Cursor *cursor);
/* True at the end of the text too. */
bool cursor_at_line_end(const Cursor *cursor);
/* Moves to the start of the next line. */
void cursor_skip_line(Cursor *cursor);

/* The line around the cursor as printable UTF-8, with "..." where it is cut. `size` >= 16. */
void cursor_excerpt(const Cursor *cursor, char *buffer, size_t size);

typedef struct {
    char text[32];
} CharacterName;

/* What is here, for a message: "'x'", "U+0007", "the end of the line". */
CharacterName cursor_name(const Cursor *cursor);

#endif
