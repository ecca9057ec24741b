/* Bytes put aside in a nameless file in TMPDIR, which even SIGKILL does not leave behind. */
#ifndef OS_SPOOL_H
#define OS_SPOOL_H

#include "os/files.h"

/* All zero is empty. The file's own position stays at its start. */
typedef struct {
    int file; /* 0 until something is added */
    int64_t size;
} Spool;

/* These fail as those of os/files.h do. */
bool spool_add(Spool *spool, const char *bytes, size_t size);
/* Appends a part of it to the text. */
bool spool_read(const Spool *spool, int64_t offset, size_t size, Text *text);
void spool_free(Spool *spool);

#endif
