/* Writing results to files and streams, with failures in the user's terms. Every regular file is
 * written by the rule of cli/replacing.h. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "cli/replacing.h"
#include "cli/say.h"
#include "commands/text.h"

#define STDOUT_NAME "<stdout>"

extern const Output TO_STANDARD_OUTPUT;

/* For a path that the user has named, before the work starts. Fails if it cannot be written, or
 * holds something of another kind. NULL or `-` is standard output. */
bool output_prepare(Output *output, const char *path, Contents kind, Failure *failure);
/* For a file that is written at once, in a folder of outputs. It refuses no contents, since one
 * file must not cost the work on it. `board` may be NULL. */
bool output_locate(Output *output, const char *path, Contents kind, const em_board *board,
                   Failure *failure);
bool output_make_folder(const char *path, Failure *failure);
/* Fails if writing would replace this input of the output's own kind, which the message calls
 * `what`. It may be NULL. */
bool output_differs_from(const Output *output, const char *input, const char *what,
                         Failure *failure);
/* Writes the whole result, and says so if the old file stays or moves. After a failure a regular
 * file is as it was. */
bool output_write(const Output *output, const char *text, size_t size, Failure *failure);
/* The same for a text, which it frees. One that has failed is a lack of memory. */
bool output_text(const Output *output, Text *text, Failure *failure);
/* The same for an answer. With none, a regular file is left as it is. */
bool output_answer(const Output *output, const em_answer *answer, Failure *failure);
/* As file_stream. */
bool output_stream(const Output *output, Producer produce, void *context, Failure *failure);
/* Leaves no file, unless the old one is a valid answer or certificate for the board. */
bool output_remove(const Output *output, Failure *failure);

/* Writes the object on one line, and frees it. */
bool report_write(const Output *output, json_t *object, Failure *failure);
/* Prints the failure, with --json on standard output too, and returns its code. */
ExitCode report_failure(const CommonSettings *settings, const Failure *failure);
/* All of a command that one reply answers: reads its files, and writes the reply's JSON or text. */
ExitCode output_reply(const CommonSettings *settings, Responder respond, Contents kind);

#endif
