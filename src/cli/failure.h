/* Exit codes, and failures as values until the command is ready to report them. */
#ifndef CLI_FAILURE_H
#define CLI_FAILURE_H

#include "exactmirrors.h"

typedef enum { CODE_YES, CODE_NO, CODE_USAGE, CODE_LIMIT, CODE_FAULT } ExitCode;

typedef struct {
    ExitCode code;
    const char *file; /* not owned; NULL when no file is at fault */
    em_error error;
} Failure;

enum { FAILURE_TEXT_SIZE = 4608 }; /* a longest path, a place and a cause */

/* These fill the failure and return false, so that a caller can return them. */
bool fail(Failure *failure, ExitCode code, const char *file, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
/* "cannot ACTION: " and the system's words for errno. */
bool fail_errno(Failure *failure, ExitCode code, const char *file, const char *action);
bool fail_memory(Failure *failure);
bool fail_library(Failure *failure, const char *file, const em_error *error);

/* `file:line:column: cause`, less the parts that are unknown. */
void failure_describe(const Failure *failure, char text[FAILURE_TEXT_SIZE]);
/* The description and the excerpt, on standard error. */
void failure_print(const Failure *failure);

/* One line on standard error. Control characters, as a file's name may hold, are shown as `?`. */
void say(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
