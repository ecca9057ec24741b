/* The values and objects that the JSON of every command is made of. */
#ifndef COMMANDS_JSON_H
#define COMMANDS_JSON_H

#include "commands/failure.h"

#include <jansson.h>

/* Raised only if a key is removed or changes its meaning. */
enum { REPORT_SCHEMA = 1 };

/* A JSON string of a path or a message, which may hold any bytes: those that are not UTF-8 become
 * `?`. */
json_t *report_string(const char *text);
/* The same, but null for NULL. */
json_t *report_string_or_null(const char *text);
bool report_is_utf8(const char *text);
/* A time, in whole microseconds. */
json_t *report_seconds(double seconds);
json_t *report_count(size_t count);
/* Null if the count is 0. */
json_t *report_mean(double sum, size_t count);
/* The number as a string, since readers of JSON lose the digits of a large one. */
json_t *report_digits(uint64_t number);
json_t *report_fingerprint(uint64_t fingerprint);
/* The value at a key: 0 or "" if it has none of that type, or the object is NULL. */
int report_int(const json_t *object, const char *key);
const char *report_text(const json_t *object, const char *key);
/* The number at a key, or -1 if it has none, as for an amount that was not measured. */
double report_amount(const json_t *object, const char *key);
/* Adds `rows` and `holes`. */
void report_add_board(json_t **object, const em_board *board);
/* Adds `entry` and `rows`, which are null when the answer is NULL. */
void report_add_answer(json_t **object, const em_answer *answer);
/* As report_add, for an array. */
void report_append(json_t **array, json_t *value);
/* Adds a key, taking over the value. Out of memory, it frees the object and leaves NULL, which
 * every function that takes an object accepts. */
void report_add(json_t **object, const char *key, json_t *value);
/* Adds `file`, `line` and `column`, as far as they are known. */
void report_add_place(json_t **object, const Failure *failure);
/* The object and a line feed, with no zero after them, or NULL. Jansson allocates it. */
char *report_line(const json_t *object, size_t *size);

json_t *failure_json(const Failure *failure);

#endif
