#include "os/files.h"

#include <errno.h>
#include <string.h>

enum { PIECE_BYTES = 1 << 16, MOST_BYTES_AT_ONCE = 1 << 30 };

/* On a POSIX system libuv's errors are the negatives of errno's. Elsewhere it has its own. */
static int errno_of(int code) {
    static const int PAIRS[][2] = {{UV_ENOENT, ENOENT},
                                   {UV_EEXIST, EEXIST},
                                   {UV_EACCES, EACCES},
                                   {UV_EPERM, EACCES},
                                   {UV_EISDIR, EISDIR},
                                   {UV_ENOTDIR, ENOTDIR},
                                   {UV_ENOSPC, ENOSPC},
                                   {UV_ENOMEM, ENOMEM},
                                   {UV_EBUSY, EBUSY},
                                   {UV_EINVAL, EINVAL},
                                   {UV_EBADF, EBADF},
                                   {UV_EROFS, EROFS},
                                   {UV_EMFILE, EMFILE},
                                   {UV_ELOOP, ELOOP},
                                   {UV_EPIPE, EPIPE},
                                   {UV_EOF, EPIPE},
                                   {UV_ENAMETOOLONG, ENAMETOOLONG}};
    const bool negated = PAIRS[0][0] == -PAIRS[0][1];
    for (size_t i = 0; !negated && i < sizeof PAIRS / sizeof *PAIRS; i++)
        if (PAIRS[i][0] == code)
            return PAIRS[i][1];
    return negated ? -code : EIO;
}

bool succeeded(int64_t result) {
    if (result < 0)
        errno = errno_of((int)result);
    return result >= 0;
}

int request_result(int result, uv_fs_t *request) {
    uv_fs_req_cleanup(request);
    return succeeded(result) ? result : -1;
}

bool file_status(const char *path, uv_stat_t *status) {
    uv_fs_t request = {.statbuf.st_mode = S_IFCHR};
    const bool found = system_is_device(path) || FILE_CALL(stat, path) == 0;
    *status = request.statbuf;
    return found;
}

bool stream_status(int file, uv_stat_t *status) {
    uv_fs_t request = {0};
    const bool found = FILE_CALL(fstat, file) == 0;
    *status = request.statbuf;
    return found;
}

bool is_regular(const uv_stat_t *status) {
    return (status->st_mode & S_IFMT) == S_IFREG;
}

bool is_folder(const uv_stat_t *status) {
    return (status->st_mode & S_IFMT) == S_IFDIR;
}

/* Some network drives give every file the number 0. */
bool is_same_file(const uv_stat_t *first, const uv_stat_t *second) {
    return first->st_ino != 0 && first->st_dev == second->st_dev && first->st_ino == second->st_ino;
}

bool paths_are_same(const char *first, const char *second) {
    uv_stat_t statuses[2];
    return first && second && file_status(first, &statuses[0]) &&
           file_status(second, &statuses[1]) && is_same_file(&statuses[0], &statuses[1]);
}

bool folder_exists(const char *path) {
    uv_stat_t status;
    return file_status(path, &status) && is_folder(&status);
}

int file_open(const char *path, int flags) {
    uv_fs_t request;
    return FILE_CALL(open, path, flags, 0666);
}

int file_make_unique(char path[PATH_SIZE]) {
    uv_fs_t request;
    const int file = uv_fs_mkstemp(NULL, &request, path, NULL);
    if (file >= 0)
        memcpy(path, request.path, strlen(path));
    return request_result(file, &request);
}

bool file_close(int file, bool fine) {
    uv_fs_t request;
    const int cause = errno;
    const bool closed = FILE_CALL(close, file) == 0;
    errno = fine ? errno : cause;
    return fine && closed;
}

bool file_remove(const char *path) {
    uv_fs_t request;
    return FILE_CALL(unlink, path) == 0;
}

int file_read_some(int file, size_t size, Text *text) {
    uv_fs_t request;
    size = size < MOST_BYTES_AT_ONCE ? size : MOST_BYTES_AT_ONCE;
    const uv_buf_t room = uv_buf_init(text_reserve(text, size), (unsigned)size);
    int count = -1;
    errno = ENOMEM;
    while (room.base && (count = FILE_CALL(read, file, &room, 1, -1)) < 0 &&
           system_await(file, false))
        continue;
    if (count < 0 && errno == EPIPE)
        count = 0; /* this is how a pipe ends on Windows */
    if (count >= 0)
        text_commit(text, (size_t)count);
    return count;
}

bool file_read_all(int file, size_t max_size, Text *text) {
    uv_stat_t status;
    const uint64_t known = stream_status(file, &status) && is_regular(&status) ? status.st_size : 0;
    *text = (Text){0};
    int count = 1;
    while (count > 0 && known <= max_size && text->size <= max_size)
        count = file_read_some(
            file, known && known >= text->size ? known - text->size + 1 : PIECE_BYTES, text);
    if (count == 0)
        return true;
    const int cause = count > 0 ? EFBIG : errno;
    text_free(text);
    errno = cause;
    return false;
}

bool file_put(int file, const char *bytes, size_t size) {
    uv_fs_t request;
    if (system_write_console(file, bytes, size))
        return true;
    for (size_t done = 0; done < size;) {
        const size_t left = size - done < MOST_BYTES_AT_ONCE ? size - done : MOST_BYTES_AT_ONCE;
        const uv_buf_t rest = uv_buf_init((char *)bytes + done, (unsigned)left);
        const int count = FILE_CALL(write, file, &rest, 1, -1);
        if (count < 0 && !system_await(file, true))
            return false;
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

static bool take_folder(char path[PATH_SIZE], const char *folder) {
    const bool fits = path_join(path, folder, "", "");
    path[strlen(path) - 1] = '\0';
    return fits;
}

bool folder_resolve(char path[PATH_SIZE]) {
    uv_fs_t request;
    const int code = uv_fs_realpath(NULL, &request, path, NULL);
    const bool taken = code == 0 && take_folder(path, request.ptr);
    return request_result(code, &request) == 0 && taken;
}

bool folder_working(char path[PATH_SIZE]) {
    char folder[PATH_SIZE];
    return succeeded(uv_cwd(folder, &(size_t){sizeof folder})) && take_folder(path, folder);
}

/* Another process may make the folder meanwhile, which is as good. */
bool folder_make(const char *path) {
    uv_fs_t request;
    if (folder_exists(path) || (folder_make_for(path) && FILE_CALL(mkdir, path, 0777) == 0))
        return true;
    const int cause = errno;
    const bool made_meanwhile = cause == EEXIST && folder_exists(path);
    errno = cause;
    return made_meanwhile;
}

bool folder_make_for(const char *path) {
    char folder[PATH_SIZE];
    return path_folder(folder, path) && (strcmp(folder, path) == 0 || folder_make(folder));
}
