/* The files that a command's operands, or its folder of answers, stand for. */
#ifndef HARNESS_FOUND_H
#define HARNESS_FOUND_H

#include "cli/output.h"
#include "commands/numbers.h"

typedef struct {
    char *path;        /* to open and to show: the operand, and the way down from it */
    const char *inner; /* the end of `path`: below the operand, or its last part; not unique */
    /* Of a board: the path from the working folder, or `_/` and the path from the root for a file
     * outside it. It has no `.` or `..`, and the other operands do not affect it. */
    char *name;
    int error;            /* the errno if the walk could not examine it, or 0 */
    bool has_boards_name; /* of an answer: it is paired by its name, and not by a number */
} FoundFile;

typedef struct {
    FoundFile *at;
    size_t count, capacity;
    json_t *skipped; /* of boards: the files that were passed over, as {file, reason} */
} FoundFiles;

/* Endings that only answers have. */
extern const char *const ANSWER_ENDINGS[];
/* Whether the name is that of a file that is neither a board nor an answer. */
bool is_litter(const char *path);

typedef struct {
    /* These folders are not searched, unless they are operands. Each may be NULL. */
    const char *answers, *written;
    bool sifts; /* what is plainly no board is passed over in every folder, not just in `answers` */
} BoardSearch;

/* In the operands' order, and in a folder as walk_folder goes, each board once. An operand that is
 * no folder is a board, even a missing one, unless it is a binary file among others. Fails if there
 * is none. */
bool found_boards(const CommonSettings *settings, BoardSearch search, FoundFiles *boards,
                  Failure *failure);
/* Every file below the folder, but for those in `except`, which may be NULL. False when out of
 * memory. */
bool found_in_folder(const char *folder, const char *except, FoundFiles *files);
/* The numbers in each board's name, as commands/numbers.h gives them, for free. NULL when out of
 * memory. */
Numbers *found_numbers(const FoundFiles *boards);
/* Adds a file to those that were passed over. */
void found_skip(FoundFiles *boards, const char *path, const char *reason);
/* Names them on standard error, for a command whose output has no place for them. */
void found_say_skipped(const CommonSettings *settings, const FoundFiles *boards);
/* Needed after a failure too. */
void found_free(FoundFiles *files);

/* As input_board. */
bool found_read_board(const CommonSettings *settings, const FoundFile *file, em_board **board,
                      Failure *failure);

#endif
