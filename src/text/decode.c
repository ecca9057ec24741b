/* The public functions that turn bytes into text. */
#include "text/cursor.h"
#include "text/error.h"

#include <stdlib.h>
#include <string.h>

/* Returns the length. With `text` NULL it only measures. */
static size_t transcode(const char *bytes, size_t size, char *text) {
    size_t length = 0;
    char unused[UTF8_MAX_BYTES];
    for (Cursor at = cursor_start(bytes, size); cursor_peek(&at) != TEXT_END; cursor_advance(&at))
        length += unicode_encode(cursor_peek(&at), text ? text + length : unused);
    return length;
}

em_code em_text_decode(const char *bytes, size_t size, char **text, size_t *length,
                       em_error *error) {
    if (text)
        *text = NULL;
    if (!text || (!bytes && size > 0))
        return error_set(error, EM_ERROR_ARGUMENT, "a required argument is NULL");
    if (size > EM_MAX_TEXT_BYTES)
        return error_set(error, EM_ERROR_INPUT, "the text is larger than the limit of %d bytes",
                         EM_MAX_TEXT_BYTES);
    const size_t needed = transcode(bytes, size, NULL);
    *text = malloc(needed + 1);
    if (!*text)
        return error_set(error, EM_ERROR_MEMORY, "out of memory");
    (*text)[transcode(bytes, size, *text)] = '\0';
    if (length)
        *length = needed;
    return EM_OK;
}

void em_text_free(char *text) {
    free(text);
}

void em_text_clean(char *string, em_cleaning cleaning) {
    char *to = string;
    for (size_t left = strlen(string); left > 0;) {
        const Character next = unicode_decode(CHARSET_UTF8, (const unsigned char *)string, left);
        const bool valid = next.code != TEXT_INVALID || next.length > 1;
        if (valid && (cleaning == EM_CLEAN_VALID || unicode_is_printable(next.code))) {
            memmove(to, string, next.length);
            to += next.length;
        } else {
            *to++ = '?';
        }
        string += next.length;
        left -= next.length;
    }
    *to = '\0';
}
