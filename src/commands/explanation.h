/* What `explain` adds to the JSON of `solve`. */
#ifndef COMMANDS_EXPLANATION_H
#define COMMANDS_EXPLANATION_H

#include "commands/json.h"

/* Adds `total` and `steps`. `result` may be NULL, and then so may the board. */
void explanation_report(json_t **object, const em_board *board, const em_result *result);

#endif
