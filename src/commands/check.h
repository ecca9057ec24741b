/* `check`: what an answer's file is worth on a board. */
#ifndef COMMANDS_CHECK_H
#define COMMANDS_CHECK_H

#include "commands/scoring.h"

typedef struct {
    bool valid;
    em_verdict verdict; /* of a well-formed answer */
    Failure flaw;       /* of a malformed one; otherwise its code is CODE_YES */
} AnswerCheck;

enum { CHECK_TEXT_SIZE = 320 };

/* False only for lack of memory. */
bool check_text(const em_board *board, const char *bytes, size_t size, bool lenient,
                AnswerCheck *check);
/* Fails only if the file cannot be read, or for lack of memory. */
bool check_file(const CommonSettings *settings, const char *path, const em_board *board,
                bool lenient, AnswerCheck *check, Failure *failure);
/* The reason with the place on the board, on one line; empty for a valid answer. */
void check_describe(const AnswerCheck *check, char text[CHECK_TEXT_SIZE]);

typedef struct {
    CommonSettings common; /* the operands are the board and the answer */
    ScoringSettings scoring;
    bool lenient;
} CheckSettings;

extern const Option CHECK_OPTIONS[];

/* clang-format off */
#define CHECK_GROUPS {SCORING_OPTIONS, offsetof(CheckSettings, scoring)}, {CHECK_OPTIONS, 0}
/* clang-format on */

bool check_respond(const void *parsed, Reply *reply, Failure *failure);

#endif
