/* A text that grows. Running out of memory is remembered, so that a writer checks only once, at the
 * end. The library and the programs share it. */
#ifndef TEXT_BUFFER_H
#define TEXT_BUFFER_H

#include <stdbool.h>
#include <stddef.h>

/* To GCC, `printf` means the dialect of the system's own C library, which may predate C99. */
#ifdef __clang__
#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))
#else
#define PRINTF_LIKE(string, first) __attribute__((format(gnu_printf, string, first)))
#endif

/* All zero is empty. Lowering `size` drops the end. */
typedef struct {
    char *bytes; /* NULL until something is added; each addition leaves a zero after them */
    size_t size, capacity;
    bool failed; /* something could not be added, and nothing has been since */
} Text;

/* Makes room for so many more bytes and a zero, and returns where they go, or NULL. */
char *text_reserve(Text *text, size_t more);
/* Takes so many bytes that have been written in that room. */
void text_commit(Text *text, size_t count);
void text_add(Text *text, const char *bytes, size_t size);
void text_put(Text *text, const char *string);
void text_print(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
/* Adds the bytes as the content of an XML element, where none of them is then markup. */
void text_add_escaped(Text *text, const char *bytes, size_t size);
/* Leaves it empty. */
void text_free(Text *text);
/* An em_write_fn that adds to a Text. */
bool text_write(const char *bytes, size_t size, void *text);

#endif
