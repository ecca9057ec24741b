/* The command that draws an answer against an optimal one, quoted for a shell. */
#ifndef HARNESS_JUDGE_DRAWING_H
#define HARNESS_JUDGE_DRAWING_H

#include "cli/output.h"

/* With no `answer_path`, the command itself holds the answer `text`. NULL if it would be too long,
 * or if the board has no file. */
json_t *drawing_command(const char *board_path, const em_board *board, const char *answer_path,
                        const Text *text);

#endif
