/* Bytes put aside in a nameless file in TMPDIR, which even SIGKILL does not leave behind. */
#ifndef CLI_RUNNER_SPOOL_H
#define CLI_RUNNER_SPOOL_H

#include <stdbool.h>
#include <sys/types.h>

/* All zero is empty. Setting `size` to 0 empties it again. */
typedef struct {
    int file;
    bool open;
    off_t size;
} Spool;

/* These return false or NULL with errno set. */
bool spool_add(Spool *spool, const char *bytes, size_t size);
/* The caller frees the bytes, which a zero follows. Forked processes may read at once. */
char *spool_read(const Spool *spool, off_t offset, size_t size);
/* A Producer of all that a Spool holds. */
bool spool_produce(int file, void *spool);
void spool_free(Spool *spool);

#endif
