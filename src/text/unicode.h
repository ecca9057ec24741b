/* The project's one decoder of UTF-8 and UTF-16. It does not call iconv, which for UTF-16 loads a
 * module at run time that a statically linked program cannot count on finding. */
#ifndef TEXT_UNICODE_H
#define TEXT_UNICODE_H

#include <stdbool.h>
#include <stddef.h>

enum {
    TEXT_END = -1,
    TEXT_INVALID = 0xFFFD, /* stands for bytes that are no character */
    BYTE_ORDER_MARK = 0xFEFF,
    UTF8_MAX_BYTES = 4
};

typedef enum { CHARSET_UTF8, CHARSET_UTF16_LE, CHARSET_UTF16_BE } Charset;

typedef struct {
    int code;
    size_t length; /* in bytes; 0 only for TEXT_END, and 1 for a byte that is not UTF-8 */
} Character;

Charset unicode_charset(const unsigned char *bytes, size_t size);
/* The first character of at least one byte. */
Character unicode_decode(Charset charset, const unsigned char *bytes, size_t left);
/* Writes the character as UTF-8, and returns how many bytes that took. */
size_t unicode_encode(int code, char *bytes);
/* False for what a terminal would obey or hide: controls, zero-width and direction marks. */
bool unicode_is_printable(int code);

#endif
