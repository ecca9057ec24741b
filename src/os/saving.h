/* Writes a result to a stream, or to a file that is replaced atomically. A function that fails
 * returns false and sets errno. */
#ifndef OS_SAVING_H
#define OS_SAVING_H

#include "os/files.h"

typedef struct {
    const char *name;     /* as the user gave it; not owned */
    int stream;           /* standard output or error; -1 when a file must be opened */
    bool replaceable;     /* a regular file, which may be written any number of times */
    int mode;             /* of a replaceable file */
    char path[PATH_SIZE]; /* of a replaceable file, with symbolic links followed */
} Destination;

/* Writes a file's content to the descriptor. */
typedef bool (*Producer)(int file, void *context);

/* Finds out now whether the path can be written, and changes nothing. */
bool file_prepare(Destination *target, const char *path);
/* The same without a trial draft, for a file that is written at once. */
bool file_locate(Destination *target, const char *path);
/* After a failure a regular file is as it was. Unless `aside` is NULL, the old file gets that name
 * once the new one is complete. */
bool file_save(const Destination *target, const char *aside, const char *bytes, size_t size);
/* The same for content too large to hold. From then on a stop signal removes the temporary file,
 * and ends the process. */
bool file_stream(const Destination *target, const char *aside, Producer produce, void *context);
bool file_rename(const char *from, const char *to);

/* Whether both are one stream or one regular file, which need not exist yet. */
bool file_is_same(const Destination *first, const Destination *second);
/* Whether the file is named as the temporary files are through which others are replaced. */
bool file_is_draft(const char *path);

#endif
