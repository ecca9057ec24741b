/* Writing results to files and streams, with failures in the user's terms. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "cli/options.h"
#include "os/files.h"

#define STDOUT_NAME "<stdout>"

/* As file_prepare. NULL or `-` is standard output. */
bool output_prepare(Output *output, const char *path, Failure *failure);
/* Prepares the -o file of a command, and spares its operands, which the messages call `first` and
 * `second`. With no operand, the first is standard input. */
bool output_open(Output *output, const CommonSettings *settings, const char *first,
                 const char *second, Failure *failure);
bool output_make_folder(const char *path, Failure *failure);
/* Fails if writing would replace this input, which the message calls `what`. It may be NULL. */
bool output_spares(const Output *output, const char *input, const char *what, Failure *failure);
/* Writes the whole result. After a failure a regular file is as it was. */
bool output_write(const Output *output, const char *text, size_t size, Failure *failure);
/* As file_stream. */
bool output_stream(const Output *output, Producer produce, void *context, Failure *failure);

#endif
