/* Runs `batch` in the scratch folder, and looks at its lines and its files. */
#ifndef TESTS_SUPPORT_BATCHING_H
#define TESTS_SUPPORT_BATCHING_H

#include "command.h"

/* An array of the text's lines, each of which must be a whole JSON object. */
json_t *lines_of(const char *text);
/* The lines of `batch ARGUMENTS`, which must exit with this code. */
json_t *batch_lines(const char *arguments, int code);
/* `expected` is a JSON array, with ' for ", that has some keys of each line. Frees the lines. */
void expect_lines(json_t *lines, const char *expected);
void expect_batch(const char *arguments, int code, const char *expected);

#endif
