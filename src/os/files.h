/* Reading whole files, replacing them atomically, and making folders. A function that fails returns
 * false and sets errno. */
#ifndef OS_FILES_H
#define OS_FILES_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/stat.h>

typedef struct {
    char *bytes; /* the caller frees them */
    size_t size;
} Input;

/* Where a result goes: a regular file, replaced atomically, or a stream, written directly. */
typedef struct {
    const char *name;    /* as the user gave it; not owned */
    int stream;          /* standard output or error; -1 when a file must be opened */
    bool replaceable;    /* a regular file, which may be written any number of times */
    mode_t mode;         /* of a replaceable file */
    char path[PATH_MAX]; /* of a replaceable file, with symbolic links followed */
} Output;

/* Writes a file's content to the descriptor. */
typedef bool (*Producer)(int file, void *context);

/* Reads to the end. Fails with EFBIG past `max_size`, at once if the file's size is known. */
bool file_read_all(int file, size_t max_size, Input *input);
/* Writes all the bytes, waiting even on a descriptor that is non-blocking. */
bool file_put(int file, const char *bytes, size_t size);

/* Finds out now whether the path can be written, and changes nothing. Call it before starting
 * threads: it reads the umask by setting it. */
bool file_prepare(Output *output, const char *path);
/* The same without a trial draft, for a file that is written at once. */
bool file_locate(Output *output, const char *path);
/* After a failure a regular file is as it was. */
bool file_save(const Output *output, const char *bytes, size_t size);
/* As file_save, for content too large to hold. It catches the stop signals meanwhile, so as to
 * leave no temporary file: it is only for a process with one thread. The producer may take over
 * with signals_catch. */
bool file_stream(const Output *output, Producer produce, void *context);

/* Whether writing the output would replace the file of this status. */
bool file_replaces(const Output *output, const struct stat *status);
/* Whether both are one stream or one regular file, which need not exist yet. */
bool file_is_same(const Output *first, const Output *second);
/* Whether the file is named as the temporary files are through which others are replaced. */
bool file_is_draft(const char *path);

/* Makes the folder, and any that are missing above it. */
bool folder_make(const char *path);
/* Makes the folder that is to hold this file. */
bool folder_make_for(const char *path);

#endif
