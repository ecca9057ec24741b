/* Reads boards and answers from the files that a front end gives. The name `-` is standard input.
 * After a failure, `failure->error.code` is EM_ERROR_INPUT if the content is at fault. */
#ifndef COMMANDS_READING_H
#define COMMANDS_READING_H

#include "commands/settings.h"

/* The first operand, or `-` with none. */
const char *input_path(const CommonSettings *settings);
bool input_is_stdin(const char *path);
/* The file's name in messages. */
const char *input_name(const char *path);
/* Refuses standard input for both the board and `path`, which is called `what` and may be NULL. */
bool input_distinct(const char *board_path, const char *path, const char *what, Failure *failure);
/* Passes on what a reader had to reinterpret, unless the settings are quiet. */
void input_note(const CommonSettings *settings, const char *path, const char *note);

typedef em_code (*BoardParser)(const char *text, size_t size, em_board **board, em_error *error);

/* A board in another format than the contest's. */
bool input_parsed(const CommonSettings *settings, const char *path, BoardParser parse,
                  em_board **board, Failure *failure);
bool input_board(const CommonSettings *settings, const char *path, em_board **board,
                 Failure *failure);
/* Also refuses a board that does not have the size of mission `number`, if there is one. */
bool input_mission_board(const CommonSettings *settings, const char *path, int number,
                         em_board **board, Failure *failure);
bool input_answer(const CommonSettings *settings, const char *path, const em_board *board,
                  em_reading reading, em_answer **answer, Failure *failure);
/* Reads an answer for --start leniently, and refuses one that is not valid. */
bool input_start(const CommonSettings *settings, const char *path, const em_board *board,
                 em_answer **answer, int *strength, Failure *failure);

#endif
