#include "commands/failure.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool fail(Failure *failure, ExitCode code, const char *file, const char *format, ...) {
    *failure = (Failure){.code = code, .file = file};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(failure->error.message, sizeof failure->error.message, format, arguments);
    va_end(arguments);
    return false;
}

bool fail_errno(Failure *failure, ExitCode code, const char *file, const char *action) {
    if (errno == ENOMEM)
        return fail_memory(failure);
    return fail(failure, code, file, "cannot %s: %s", action, strerror(errno));
}

bool fail_memory(Failure *failure) {
    const em_error error = {.code = EM_ERROR_MEMORY, .message = "out of memory"};
    return fail_library(failure, NULL, &error);
}

bool fail_library(Failure *failure, const char *file, const em_error *error) {
    const bool by_user = error->code == EM_ERROR_INPUT || error->code == EM_ERROR_ARGUMENT;
    *failure = (Failure){.code = by_user ? CODE_USAGE : CODE_FAULT, .file = file, .error = *error};
    return false;
}

void failure_describe(const Failure *failure, char text[FAILURE_TEXT_SIZE]) {
    const em_error *error = &failure->error;
    char place[32] = "";
    if (error->line > 0 && error->column > 0)
        (void)snprintf(place, sizeof place, ":%d:%d", error->line, error->column);
    else if (error->line > 0)
        (void)snprintf(place, sizeof place, ":%d", error->line);
    if (failure->file)
        (void)snprintf(text, FAILURE_TEXT_SIZE, "%.4096s%s: %s", failure->file, place,
                       error->message);
    else
        (void)snprintf(text, FAILURE_TEXT_SIZE, "%s", error->message);
}
