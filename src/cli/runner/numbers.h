/* Pairs files by the number in their names: `input3.txt` goes with `output03.txt`. */
#ifndef CLI_RUNNER_NUMBERS_H
#define CLI_RUNNER_NUMBERS_H

#include "cli/runner/boards.h"

enum { NO_NUMBER = -1, SEVERAL_NUMBERS = -2 };

/* The one number in the last part of the path. */
int name_number(const char *path);

/* The files below a folder that have a number and may be answers: not the boards themselves, nor
 * what is kept beside them. Only `path` is set. */
bool numbered_answers(const char *folder, const BoardFiles *boards, BoardFiles *answers,
                      Failure *failure);
/* The index of the first file from `from` on that has this number, or the count. */
size_t find_number(const BoardFiles *files, int number, size_t from);

#endif
