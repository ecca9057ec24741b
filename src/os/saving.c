#include "os/saving.h"

#include "os/signals.h"

#include <errno.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };
static const char DRAFT_NAME[] = ".exactmirrors-XXXXXX";

/* Unlike realpath, this also follows a link to a file that does not exist yet. */
static bool follow_links(char path[PATH_SIZE]) {
    for (int links = 0; links < MAX_LINKS; links++) {
        uv_fs_t request;
        const bool is_link = uv_fs_readlink(NULL, &request, path, NULL) == 0;
        const bool followed = is_link && path_replace_last(path, request.ptr);
        uv_fs_req_cleanup(&request);
        if (!followed)
            return !is_link;
    }
    errno = ELOOP;
    return false;
}

/* It lies in the file's own folder, since a rename is atomic only within one file system. */
static int create_draft(const Destination *target, char draft[PATH_SIZE]) {
    memcpy(draft, target->path, PATH_SIZE);
    return path_replace_last(draft, DRAFT_NAME) ? file_make_unique(draft) : -1;
}

static bool locate_regular(Destination *target, int mode) {
    target->replaceable = true;
    target->mode = mode;
    return path_replace_last(target->path, target->name) && follow_links(target->path);
}

/* The standard stream that the path leads to, or -1. With `-o /dev/stdout >> log`, the log must be
 * appended to and not replaced. macOS gives such a path the device number of /dev, so a regular
 * file is opened, and asked for its own. */
static int stream_of(const char *path, uv_stat_t status) {
    const int file = is_regular(&status) ? file_open(path, UV_FS_O_WRONLY) : -1;
    if (file >= 0)
        (void)file_close(file, stream_status(file, &status));
    uv_stat_t open_file;
    for (int stream = STANDARD_OUTPUT; stream <= STANDARD_ERROR; stream++)
        if (stream_status(stream, &open_file) && is_same_file(&status, &open_file))
            return stream;
    return -1;
}

bool file_locate(Destination *target, const char *path) {
    *target = (Destination){.name = path, .stream = -1};
    uv_fs_t request;
    uv_stat_t status;
    if (!file_status(path, &status))
        return errno == ENOENT && locate_regular(target, system_file_mode());
    if (is_folder(&status))
        return succeeded(UV_EISDIR);
    target->stream = stream_of(path, status);
    return target->stream >= 0 ||
           ((system_is_device(path) || FILE_CALL(access, path, W_OK) == 0) &&
            (!is_regular(&status) || locate_regular(target, (int)(status.st_mode & 0777U))));
}

bool file_prepare(Destination *target, const char *path) {
    char other[PATH_SIZE];
    uv_stat_t file, folder;
    if (!file_locate(target, path))
        return false;
    if (!target->replaceable)
        return true;
    if (file_status(target->path, &file) && path_folder(other, target->path) &&
        file_status(other, &folder) &&
        !system_may_replace(file.st_uid, folder.st_uid, folder.st_mode))
        return succeeded(UV_EPERM);
    const int draft = create_draft(target, other);
    return draft >= 0 && file_close(draft, true) && file_remove(other);
}

bool file_rename(const char *from, const char *to) {
    uv_fs_t request;
    for (int tries = 1; FILE_CALL(rename, from, to) != 0; tries++)
        if (!system_await_rename(tries))
            return false;
    return true;
}

/* Where the file system has links, the file keeps its own name too, so that a kill before the draft
 * takes that name does not leave it empty. */
static bool set_aside(const char *path, const char *aside) {
    uv_fs_t request;
    return FILE_CALL(link, path, aside) == 0 || file_rename(path, aside);
}

static bool replace_file(const Destination *target, const char *aside, char draft[PATH_SIZE],
                         Producer produce, void *context) {
    uv_fs_t request;
    const int file = create_draft(target, draft);
    if (file < 0)
        return false;
    (void)FILE_CALL(fchmod, file, target->mode); /* some file systems have no modes */
    /* A flush takes longer than a small solve, so it is paid only where a power cut could
     * otherwise lose an earlier file. */
    const bool written = produce(file, context) && (FILE_CALL(access, target->path, F_OK) != 0 ||
                                                    FILE_CALL(fsync, file) == 0);
    if (file_close(file, written) && (!aside || set_aside(target->path, aside)) &&
        file_rename(draft, target->path))
        return true;
    const int cause = errno;
    (void)file_remove(draft);
    errno = cause;
    return false;
}

static bool write_directly(const Destination *target, Producer produce, void *context) {
    if (target->stream >= 0)
        return produce(target->stream, context);
    const int file = file_open(target->name, UV_FS_O_WRONLY | UV_FS_O_NOCTTY);
    return file >= 0 && file_close(file, produce(file, context));
}

static bool put_text(int file, void *text) {
    return file_put(file, ((const Text *)text)->bytes, ((const Text *)text)->size);
}

bool file_save(const Destination *target, const char *aside, const char *bytes, size_t size) {
    Text text = {.bytes = (char *)bytes, .size = size};
    char draft[PATH_SIZE];
    return target->replaceable ? replace_file(target, aside, draft, put_text, &text)
                               : write_directly(target, put_text, &text);
}

static char streamed_draft[PATH_SIZE];

static void discard_draft(void) {
    if (file_is_draft(streamed_draft))
        (void)file_remove(streamed_draft);
    signals_die_if_caught();
}

bool file_stream(const Destination *target, const char *aside, Producer produce, void *context) {
    if (!target->replaceable)
        return write_directly(target, produce, context);
    (void)signals_catch(1, discard_draft); /* without it, a signal only leaves the draft behind */
    return replace_file(target, aside, streamed_draft, produce, context);
}

bool file_is_draft(const char *path) {
    const char *const name = path_last_part(path);
    return strlen(name) == strlen(DRAFT_NAME) &&
           strncmp(name, DRAFT_NAME, strcspn(DRAFT_NAME, "X")) == 0;
}

bool file_is_same(const Destination *first, const Destination *second) {
    char folders[2][PATH_SIZE];
    if (!first->replaceable || !second->replaceable)
        return first->stream >= 0 && first->stream == second->stream;
    int (*const compare)(const char *, const char *) = SYSTEM_IGNORES_CASE ? strcasecmp : strcmp;
    return compare(path_last_part(first->path), path_last_part(second->path)) == 0 &&
           path_folder(folders[0], first->path) && path_folder(folders[1], second->path) &&
           paths_are_same(folders[0], folders[1]);
}
