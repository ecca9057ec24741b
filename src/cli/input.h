/* Reads files. The path `-` is standard input. */
#ifndef CLI_INPUT_H
#define CLI_INPUT_H

#include "cli/say.h"
#include "commands/reading.h"
#include "os/files.h"

/* For reading a file without its notes. */
extern const CommonSettings QUIET;

bool input_stat(const char *path, uv_stat_t *status);
/* Whether it is a regular file of at most this size, and so is read without waiting. */
bool input_is_within(const char *path, size_t size);
/* The `read` of every command's settings. */
bool input_read(const char *path, size_t max_size, Text *input, Failure *failure);
/* The same, and decodes it. The text is for em_text_free. */
bool input_text(const char *path, size_t max_size, char **text, size_t *size, Failure *failure);

#endif
