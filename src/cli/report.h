/* What the commands' reports share: JSON objects, and failures in both forms. */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include "cli/options.h"
#include "cli/output.h"

#include <jansson.h>

/* Raised only if a key is removed or changes its meaning. */
enum { REPORT_SCHEMA = 1 };

/* A JSON string of any bytes, such as a path: those that are not UTF-8 become `?`. */
json_t *report_string(const char *text);
/* A time, in whole microseconds. */
json_t *report_seconds(double seconds);
/* Adds `rows` and `holes`. */
void report_add_board(json_t **object, const em_board *board);
/* Adds `entry` and `rows`, which are null when the answer is NULL. */
void report_add_answer(json_t **object, const em_answer *answer);
/* As report_add, for an array. */
void report_append(json_t **array, json_t *value);
/* Adds a key, taking over the value. Out of memory, it frees the object and leaves NULL, which
 * this function and report_write both accept. */
void report_add(json_t **object, const char *key, json_t *value);
/* Adds `file`, `line` and `column`, as far as they are known. */
void report_add_place(json_t **object, const Failure *failure);
/* The object and a line feed, with no zero after them, or NULL. It is for reserve_free. */
char *report_line(const json_t *object, size_t *size);
/* Writes the object on one line, and frees it. */
bool report_write(const Output *output, json_t *object, Failure *failure);

json_t *failure_json(const Failure *failure);
/* Prints the failure, with --json on standard output too, and returns its code. */
ExitCode report_failure(const CommonSettings *settings, const Failure *failure);

#endif
