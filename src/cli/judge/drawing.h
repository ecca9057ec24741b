/* The command that draws an answer against an optimal one, quoted for a shell. It is left empty if
 * it is too long, or if the board has no file. */
#ifndef CLI_JUDGE_DRAWING_H
#define CLI_JUDGE_DRAWING_H

#include "cli/judge/judgement.h"

/* With no `answer_path`, the command itself holds the answer `text`. */
void drawing_command(char command[DRAWING_SIZE], const char *board_path, const em_board *board,
                     const char *answer_path, const Input *text);

#endif
