/* Bytes as characters with a line and a column. A cursor decodes in place and owns nothing, so a
 * copy is a way to look ahead or to remember a place. */
#ifndef TEXT_CURSOR_H
#define TEXT_CURSOR_H

#include "text/unicode.h"

typedef struct {
    const unsigned char *bytes;
    size_t size;
    size_t offset, line_offset; /* of this character, and of the first on its line */
    Charset charset;
    int line, column; /* from 1 */
} Cursor;

/* At the first character after any byte order mark. `size` is less than INT_MAX. */
Cursor cursor_start(const char *bytes, size_t size);
/* The two functions below, for any character; they are apart so that ASCII can be inlined. */
int cursor_peek_any(const Cursor *cursor);
void cursor_advance_any(Cursor *cursor);

static inline bool cursor_at_plain_ascii(const Cursor *cursor) {
    return cursor->charset == CHARSET_UTF8 && cursor->offset < cursor->size &&
           cursor->bytes[cursor->offset] >= ' ' && cursor->bytes[cursor->offset] < 0x80;
}

/* The code point here: '\n' for each of LF, CRLF and CR, and TEXT_END after the last. */
static inline int cursor_peek(const Cursor *cursor) {
    return cursor_at_plain_ascii(cursor) ? cursor->bytes[cursor->offset] : cursor_peek_any(cursor);
}

/* Does nothing at the end of the text. */
static inline void cursor_advance(Cursor *cursor) {
    if (cursor_at_plain_ascii(cursor)) {
        cursor->offset++;
        cursor->column++;
    } else {
        cursor_advance_any(cursor);
    }
}

/* True at the end of the text too. */
static inline bool cursor_at_line_end(const Cursor *cursor) {
    const int code = cursor_peek(cursor);
    return code == '\n' || code == TEXT_END;
}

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
