#include "cli/runner/spool.h"

#include "cli/output.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { PIECE_BYTES = 64 * 1024 };

static bool spool_open(Spool *spool) {
    const char *folder = getenv("TMPDIR");
    char path[PATH_MAX];
    (void)snprintf(path, sizeof path, "%s/exactmirrors-XXXXXX",
                   folder && *folder ? folder : "/tmp");
    spool->file = mkstemp(path);
    spool->open = spool->file >= 0;
    return spool->open && unlink(path) == 0 && fcntl(spool->file, F_SETFD, FD_CLOEXEC) == 0;
}

bool spool_add(Spool *spool, const char *bytes, size_t size) {
    if ((!spool->open && !spool_open(spool)) || lseek(spool->file, spool->size, SEEK_SET) < 0 ||
        !file_put(spool->file, bytes, size))
        return false;
    spool->size += (off_t)size;
    return true;
}

char *spool_read(const Spool *spool, off_t offset, size_t size) {
    char *bytes = calloc(size + 1, 1);
    if (bytes && pread(spool->file, bytes, size, offset) == (ssize_t)size)
        return bytes;
    free(bytes);
    return NULL;
}

bool spool_produce(int file, void *spool) {
    const off_t end = ((const Spool *)spool)->size;
    bool written = true;
    for (off_t offset = 0; written && offset < end; offset += PIECE_BYTES) {
        const size_t size = end - offset < PIECE_BYTES ? (size_t)(end - offset) : PIECE_BYTES;
        char *piece = spool_read(spool, offset, size);
        written = piece && file_put(file, piece, size);
        free(piece);
    }
    return written;
}

void spool_free(Spool *spool) {
    if (spool->open)
        (void)close(spool->file);
    *spool = (Spool){0};
}
