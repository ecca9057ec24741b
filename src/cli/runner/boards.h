/* The board files that a command's operands stand for, and their answers in a folder. */
#ifndef CLI_RUNNER_BOARDS_H
#define CLI_RUNNER_BOARDS_H

#include "cli/options.h"
#include "cli/output.h"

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

/* In the operands' order, and in a folder as walk_folder goes, each board once. An operand that is
 * no folder is a board, even a missing one. `skipped` is as in a Walk. Fails if there is none. */
bool boards_collect(const CommonSettings *settings, const char *skipped, BoardFiles *boards,
                    Failure *failure);
/* A new last file, all zeros; NULL when out of memory. */
BoardFile *boards_append(BoardFiles *boards);
/* Whether it is named as a result, a certificate, a picture or a note is. */
bool name_is_kept_beside(const char *path);
/* Whether `path` is a regular file, and not the board. */
bool is_other_file(const char *path, const char *board_path);
void boards_free(BoardFiles *boards);
/* As input_board. */
bool boards_read(const CommonSettings *settings, const BoardFile *file, em_board **board,
                 Failure *failure);

typedef enum {
    MATCH_NONE,
    MATCH_SHARED, /* the only files that fit could as well be another board's */
    MATCH_FOUND
} AnswerMatch;

/* Unless there is none, `path` gets the file. */
AnswerMatch boards_find_answer(const char *folder, const BoardFiles *files, size_t index,
                               char path[PATH_MAX]);
/* Fails if writing would replace a board, or a file in `answers`, which may be NULL, that fits a
 * board's name. */
bool boards_spared(const char *answers, const BoardFiles *files, const Output *output,
                   Failure *failure);

#endif
