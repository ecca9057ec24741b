/* The board files that a command's operands stand for. */
#ifndef CLI_MANY_BOARDS_H
#define CLI_MANY_BOARDS_H

#include "cli/options.h"

typedef struct {
    char *path; /* to open and to show: the operand, and the way down from it */
    /* The path from the working folder, or `_/` and the path from the root for a file outside it.
     * It has no `.` or `..`, no other board has it, and the other operands do not affect it. */
    char *name;
    const char *inner; /* the end of `path`: below the operand, or its last part; not unique */
    int error;         /* the errno if the walk could not examine it, or 0 */
} BoardFile;

typedef struct {
    BoardFile *at;
    size_t count, capacity;
} BoardFiles;

/* In the operands' order, and in a folder as folder_walk goes, each board once. An operand that is
 * no folder is a board, even a missing one. `skipped` is as in a Walk. Fails if there is none. */
bool boards_collect(const CommonSettings *settings, const char *skipped, BoardFiles *boards,
                    Failure *failure);
void boards_free(BoardFiles *boards);
/* As input_board. */
bool boards_read(const CommonSettings *settings, const BoardFile *file, em_board **board,
                 Failure *failure);

#endif
