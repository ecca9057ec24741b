#include "text/cursor.h"

#include <stdio.h>
#include <string.h>

enum { EXCERPT_LEAD = 60, EXCERPT_CUT_LEAD = 20 };

static Character decode(const Cursor *cursor, size_t offset) {
    if (offset == cursor->size)
        return (Character){TEXT_END, 0};
    return unicode_decode(cursor->charset, cursor->bytes + offset, cursor->size - offset);
}

Cursor cursor_start(const char *bytes, size_t size) {
    Cursor cursor = {.bytes = (const unsigned char *)bytes, .size = size, .line = 1, .column = 1};
    cursor.charset = unicode_charset(cursor.bytes, size);
    const Character first = decode(&cursor, 0);
    if (first.code == BYTE_ORDER_MARK)
        cursor.offset = cursor.line_offset = first.length;
    return cursor;
}

int cursor_peek_any(const Cursor *cursor) {
    const int code = decode(cursor, cursor->offset).code;
    return code == '\r' ? '\n' : code;
}

void cursor_advance_any(Cursor *cursor) {
    const Character here = decode(cursor, cursor->offset);
    cursor->offset += here.length;
    if (here.code == '\r') {
        const Character next = decode(cursor, cursor->offset);
        cursor->offset += next.code == '\n' ? next.length : 0;
    }
    if (here.code == '\r' || here.code == '\n') {
        cursor->line_offset = cursor->offset;
        cursor->line++;
        cursor->column = 1;
    } else if (here.code != TEXT_END) {
        cursor->column++;
    }
}

void cursor_skip_line(Cursor *cursor) {
    while (!cursor_at_line_end(cursor))
        cursor_advance(cursor);
    cursor_advance(cursor);
}

void cursor_excerpt(const Cursor *cursor, char *buffer, size_t size) {
    static const char dots[] = "...";
    Cursor at = *cursor;
    at.offset = at.line_offset;
    at.column = 1;
    size_t length = 0;
    if (cursor->offset - cursor->line_offset > EXCERPT_LEAD &&
        cursor->column > EXCERPT_CUT_LEAD + 1) {
        while (at.column < cursor->column - EXCERPT_CUT_LEAD)
            cursor_advance(&at);
        memcpy(buffer, dots, sizeof dots);
        length = sizeof dots - 1;
    }
    for (; !cursor_at_line_end(&at); cursor_advance(&at)) {
        if (length + 4 + sizeof dots > size) {
            memcpy(buffer + length, dots, sizeof dots);
            return;
        }
        const int code = cursor_peek(&at) == '\t' ? ' ' : cursor_peek(&at);
        length += unicode_encode(unicode_is_printable(code) ? code : TEXT_INVALID, buffer + length);
    }
    buffer[length] = '\0';
}

CharacterName cursor_name(const Cursor *cursor) {
    const int code = cursor_peek(cursor);
    if (code == TEXT_END)
        return (CharacterName){"the end of the text"};
    if (code == '\n')
        return (CharacterName){"the end of the line"};
    if (code == TEXT_INVALID)
        return (CharacterName){"bytes that are not Unicode text"};
    CharacterName name;
    char bytes[5] = "";
    unicode_encode(code, bytes);
    if (!unicode_is_printable(code))
        (void)snprintf(name.text, sizeof name.text, "U+%04X", (unsigned)code);
    else if (code < 0x80)
        (void)snprintf(name.text, sizeof name.text, "'%s'", bytes);
    else
        (void)snprintf(name.text, sizeof name.text, "'%s' (U+%04X)", bytes, (unsigned)code);
    return name;
}
