/* Exit codes, and failures as values until the command is ready to report them. */
#ifndef COMMANDS_FAILURE_H
#define COMMANDS_FAILURE_H

#include "exactmirrors.h"
#include "text/buffer.h"

typedef enum { CODE_YES, CODE_NO, CODE_USAGE, CODE_LIMIT, CODE_FAULT } ExitCode;

typedef struct {
    ExitCode code;
    const char *file; /* not owned; NULL when no file is at fault */
    em_error error;
} Failure;

enum { FAILURE_TEXT_SIZE = 4608 }; /* a longest path, a place and a cause */

/* These fill the failure and return false, so that a caller can return them. */
bool fail(Failure *failure, ExitCode code, const char *file, const char *format, ...)
    PRINTF_LIKE(4, 5);
/* "cannot ACTION: " and the system's words for errno. */
bool fail_errno(Failure *failure, ExitCode code, const char *file, const char *action);
bool fail_memory(Failure *failure);
bool fail_library(Failure *failure, const char *file, const em_error *error);

/* `file:line:column: cause`, less the parts that are unknown. */
void failure_describe(const Failure *failure, char text[FAILURE_TEXT_SIZE]);
#endif
