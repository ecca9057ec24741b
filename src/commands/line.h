/* One board's line of JSON, as `batch` writes it. It is the only form in which a result passes
 * between processes, or is stored. */
#ifndef COMMANDS_LINE_H
#define COMMANDS_LINE_H

#include "commands/json.h"

/* The object with `board` in front, so that a reader of the line sees it first. Frees the object.
 */
json_t *line_for(const char *path, json_t *object);
json_t *line_of_failure(const char *path, const Failure *failure);
bool line_has_failed(const json_t *line);
/* The exit code of `solve`, but 0 for a board with no beam. */
ExitCode line_code(const json_t *line);
uint64_t line_fingerprint(const json_t *line);
/* Its answer, for em_answer_free. NULL unless that is valid here, with the strength that it gives.
 */
em_answer *line_answer(json_t *result, const em_board *board);
/* NULL unless the text is JSON. */
json_t *line_parse(const char *text, size_t size);
/* Positive if the first result is the better: by a stronger beam or, failing that, a lower bound.
 */
int result_compare(int strength, int bound, int other_strength, int other_bound);

#endif
