#include "text/cursor.h"

#include <stdio.h>
#include <string.h>

enum { BYTE_ORDER_MARK = 0xFEFF, EXCERPT_LEAD = 60, EXCERPT_CUT_LEAD = 20 };

typedef struct {
    int code;
    size_t length; /* in bytes; 0 only for TEXT_END */
} Character;

static bool is_surrogate(int code) {
    return code >= 0xD800 && code <= 0xDFFF;
}

static Character decode_utf8(const unsigned char *bytes, size_t left) {
    static const int smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const Character invalid = {TEXT_INVALID, 1};
    if (bytes[0] < 0x80)
        return (Character){bytes[0], 1};
    const size_t length = 2 + (size_t)(bytes[0] >= 0xE0) + (size_t)(bytes[0] >= 0xF0);
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4 || length > left)
        return invalid;
    int code = bytes[0] & (0x7F >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return invalid;
        code = code << 6 | (bytes[i] & 0x3F);
    }
    if (code < smallest[length] || code > 0x10FFFF || is_surrogate(code))
        return invalid;
    return (Character){code, length};
}

static Character decode_utf16(const unsigned char *bytes, size_t left, bool big_endian) {
    if (left < 2)
        return (Character){TEXT_INVALID, 1};
    const size_t high = big_endian ? 0 : 1;
    const int first = bytes[high] << 8 | bytes[1 - high];
    if (!is_surrogate(first))
        return (Character){first, 2};
    const int second = left < 4 ? 0 : bytes[2 + high] << 8 | bytes[3 - high];
    if (first >= 0xDC00 || second < 0xDC00 || second > 0xDFFF)
        return (Character){TEXT_INVALID, 2};
    return (Character){0x10000 + ((first - 0xD800) << 10) + (second - 0xDC00), 4};
}

static Character decode(const Cursor *cursor, size_t offset) {
    const size_t left = cursor->size - offset;
    if (left == 0)
        return (Character){TEXT_END, 0};
    if (cursor->charset == CHARSET_UTF8)
        return decode_utf8(cursor->bytes + offset, left);
    return decode_utf16(cursor->bytes + offset, left, cursor->charset == CHARSET_UTF16_BE);
}

/* UTF-16 shows itself by its mark, or by the zero half of a first character that is ASCII. */
static Charset detect_charset(const unsigned char *bytes, size_t size) {
    if (size < 2)
        return CHARSET_UTF8;
    if ((bytes[0] == 0xFF && bytes[1] == 0xFE) || (bytes[0] != 0 && bytes[1] == 0))
        return CHARSET_UTF16_LE;
    if ((bytes[0] == 0xFE && bytes[1] == 0xFF) || (bytes[0] == 0 && bytes[1] != 0))
        return CHARSET_UTF16_BE;
    return CHARSET_UTF8;
}

Cursor cursor_start(const char *bytes, size_t size) {
    Cursor cursor = {.bytes = (const unsigned char *)bytes, .size = size, .line = 1, .column = 1};
    cursor.charset = detect_charset(cursor.bytes, size);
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

/* False for what a terminal would obey or hide: controls, zero-width and direction marks. */
static bool is_printable(int code) {
    static const int hidden[][2] = {{0, 0x1F},        {0x7F, 0x9F},     {0xAD, 0xAD},
                                    {0x61C, 0x61C},   {0x200B, 0x200F}, {0x2028, 0x202E},
                                    {0x2060, 0x206F}, {0xFEFF, 0xFEFF}, {0xE0000, 0xE007F}};
    for (size_t i = 0; i < sizeof hidden / sizeof *hidden; i++)
        if (code >= hidden[i][0] && code <= hidden[i][1])
            return false;
    return true;
}

/* Writes one to four bytes, and returns how many. */
static size_t encode_utf8(int code, char *bytes) {
    static const int lead[] = {0, 0, 0xC0, 0xE0, 0xF0};
    const size_t length =
        1 + (size_t)(code >= 0x80) + (size_t)(code >= 0x800) + (size_t)(code >= 0x10000);
    for (size_t i = length - 1; i > 0; i--, code >>= 6)
        bytes[i] = (char)(0x80 | (code & 0x3F));
    bytes[0] = (char)(lead[length] | code);
    return length;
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
        length += encode_utf8(is_printable(code) ? code : TEXT_INVALID, buffer + length);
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
    encode_utf8(code, bytes);
    if (!is_printable(code))
        (void)snprintf(name.text, sizeof name.text, "U+%04X", (unsigned)code);
    else if (code < 0x80)
        (void)snprintf(name.text, sizeof name.text, "'%s'", bytes);
    else
        (void)snprintf(name.text, sizeof name.text, "'%s' (U+%04X)", bytes, (unsigned)code);
    return name;
}
