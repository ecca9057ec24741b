#include "cli/say.h"

#include "os/files.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>

/* In one write, which keeps lines whole and lets a console have UTF-8. Returns the length. */
PRINTF_LIKE(1, 2) static int put(const char *format, ...) {
    const int cause = errno;
    char text[2 * FAILURE_TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    (void)file_put(STANDARD_ERROR, text, strlen(text));
    errno = cause;
    return (int)strlen(text);
}

void failure_print(const Failure *failure) {
    char text[FAILURE_TEXT_SIZE];
    failure_describe(failure, text);
    say("%s%s", failure->file ? "" : "exactmirrors: ", text);
    if (failure->error.excerpt[0])
        say("    %s", failure->error.excerpt);
}

/* Of the line of progress that stands on the terminal. */
static int progress_width;

/* It pads rather than send an escape sequence, so that any terminal will do. */
void say_for_now(const char *format, ...) {
    char line[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    if (system_may_draw())
        progress_width = put("\r%-*s", progress_width, line) - 1;
}

/* Two more columns are for the ^C that the terminal may have echoed. */
void say_erase(void) {
    if (progress_width > 0)
        (void)put("\r%*s\r", progress_width + 2, "");
    progress_width = 0;
}

void say(const char *format, ...) {
    say_erase();
    char line[FAILURE_TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    em_text_clean(line, EM_CLEAN_PRINTABLE);
    (void)put("%s\n", line);
}

void say_note(const char *path, const char *note) {
    say("%s: note: %s", path, note);
}
