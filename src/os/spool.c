#include "os/spool.h"

#include <errno.h>

static bool spool_open(Spool *spool) {
    char folder[PATH_SIZE], path[PATH_SIZE];
    if (!succeeded(uv_os_tmpdir(folder, &(size_t){sizeof folder})) ||
        !path_join(path, folder, "exactmirrors-XXXXXX", ""))
        return false;
    const int file = file_make_unique(path);
    spool->file = file > 0 ? file : 0;
    return file > 0 && file_remove(path);
}

bool spool_add(Spool *spool, const char *bytes, size_t size) {
    uv_fs_t request;
    if (!spool->file && !spool_open(spool))
        return false;
    for (size_t done = 0; done < size;) {
        const uv_buf_t rest = uv_buf_init((char *)bytes + done, (unsigned)(size - done));
        const int count = FILE_CALL(write, spool->file, &rest, 1, spool->size);
        if (count < 0)
            return false;
        done += (size_t)count;
        spool->size += count;
    }
    return true;
}

bool spool_read(const Spool *spool, int64_t offset, size_t size, Text *text) {
    uv_fs_t request;
    const uv_buf_t room = uv_buf_init(text_reserve(text, size), (unsigned)size);
    errno = room.base ? EIO : ENOMEM;
    if (!room.base || FILE_CALL(read, spool->file, &room, 1, offset) != (int)size)
        return false;
    text_commit(text, size);
    return true;
}

void spool_free(Spool *spool) {
    if (spool->file)
        (void)file_close(spool->file, true);
    *spool = (Spool){0};
}
