/* Tries the answer that a folder holds for a board. */
#ifndef CLI_JUDGE_ANSWERS_H
#define CLI_JUDGE_ANSWERS_H

#include "cli/judge/trial.h"
#include "cli/many/boards.h"

Trial answers_try(const char *folder, const BoardFiles *files, size_t index, const em_board *board,
                  em_reading reading);

#endif
