/* Where a result goes: a regular file, replaced atomically, or a stream, written directly. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "cli/failure.h"

#include <limits.h>
#include <sys/types.h>

#define STDOUT_NAME "<stdout>"

typedef struct {
    const char *name;    /* as the user gave it; not owned */
    int stream;          /* standard output or error; -1 when a file must be opened */
    bool replaceable;    /* a regular file, which may be written any number of times */
    mode_t mode;         /* of a replaceable file */
    char path[PATH_MAX]; /* of a replaceable file, with symbolic links followed */
} Output;

/* Finds out now whether the path can be written, and changes nothing. NULL or `-` is standard
 * output. Call it before starting threads: it reads the umask by setting it. */
bool output_prepare(Output *output, const char *path, Failure *failure);
/* Makes the folder, and any that are missing above it. */
bool output_make_folder(const char *path, Failure *failure);
/* Fails if writing would replace this input, which the message calls `what`. */
bool output_spares(const Output *output, const char *input, const char *what, Failure *failure);
/* Whether both are one stream or one regular file, which need not exist yet. */
bool output_is_same(const Output *first, const Output *second);
/* Whether the file is named as the temporary files are through which others are replaced. */
bool output_is_draft(const char *path);
/* Writes the whole result. After a failure a regular file is as it was. */
bool output_write(const Output *output, const char *text, size_t size, Failure *failure);

/* Writes a result piece by piece with output_put. False, with errno set, if that fails. */
typedef bool (*Producer)(int file, void *context);
bool output_put(int file, const char *text, size_t size);
/* As output_write, for a result too large to hold. A signal that ends the process meanwhile leaves
 * no temporary file. Only for a process with one thread. */
bool output_stream(const Output *output, Producer produce, void *context, Failure *failure);

#endif
