#include "text/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Most pieces are shorter than this, and so are formatted only once. */
enum { LIKELY_BYTES = 128 };

char *text_reserve(Text *text, size_t more) {
    if (!text->failed && more >= text->capacity - text->size) {
        const size_t capacity = text->size + text->size / 2 + more + LIKELY_BYTES;
        char *const bytes = capacity > more ? realloc(text->bytes, capacity) : NULL;
        text->failed = !bytes;
        if (bytes)
            *text = (Text){bytes, text->size, capacity, false};
    }
    return text->failed ? NULL : text->bytes + text->size;
}

void text_commit(Text *text, size_t count) {
    text->size += count;
    text->bytes[text->size] = '\0';
}

void text_add(Text *text, const char *bytes, size_t size) {
    char *const room = text_reserve(text, size);
    if (!room)
        return;
    if (size > 0)
        memcpy(room, bytes, size);
    text_commit(text, size);
}

void text_put(Text *text, const char *string) {
    text_add(text, string, strlen(string));
}

void text_print(Text *text, const char *format, ...) {
    char *room;
    for (size_t more = LIKELY_BYTES; (room = text_reserve(text, more));) {
        va_list arguments;
        va_start(arguments, format);
        const int length = vsnprintf(room, more + 1, format, arguments);
        va_end(arguments);
        text->failed = length < 0;
        if (length >= 0 && (size_t)length <= more) {
            text_commit(text, (size_t)length);
            return;
        }
        more = (size_t)length;
    }
}

void text_add_escaped(Text *text, const char *bytes, size_t size) {
    for (const char *at = bytes; at < bytes + size; at++)
        text_print(text, *at == '<' || *at == '>' || *at == '&' ? "&#%d;" : "%c", *at);
}

void text_free(Text *text) {
    free(text->bytes);
    *text = (Text){0};
}

bool text_write(const char *bytes, size_t size, void *text) {
    text_add(text, bytes, size);
    return !((Text *)text)->failed;
}
