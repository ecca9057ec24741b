/* What the program says on standard error. */
#ifndef CLI_SAY_H
#define CLI_SAY_H

#include "commands/failure.h"

/* The description and the excerpt, on standard error. */
void failure_print(const Failure *failure);

/* One line on standard error. Control characters, as a file's name may hold, are shown as `?`. */
void say(const char *format, ...) PRINTF_LIKE(1, 2);
/* A line of progress, if there is a terminal. It stays until the next of these three calls. */
void say_for_now(const char *format, ...) PRINTF_LIKE(1, 2);
void say_erase(void);
/* The `note` of every command's settings. */
void say_note(const char *path, const char *note);

#endif
