#include "os/files.h"

#include "os/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_LINKS = 40, FIRST_CAPACITY = 4096 };
static const char DRAFT_NAME[] = ".exactmirrors-XXXXXX";

/* After a failed read or write: waits until it is worth another try, unless it never will be. */
static bool may_retry(int file, short event) {
    if (errno != EAGAIN)
        return errno == EINTR;
    (void)poll(&(struct pollfd){.fd = file, .events = event}, 1, -1);
    return true;
}

bool file_read_all(int file, size_t max_size, Input *input) {
    struct stat status;
    const uintmax_t expected =
        fstat(file, &status) == 0 && S_ISREG(status.st_mode) ? (uintmax_t)status.st_size : 0;
    *input = (Input){0};
    for (size_t capacity = 0;;) {
        if (expected > max_size || input->size > max_size) {
            errno = EFBIG;
            break;
        }
        if (input->size == capacity) {
            capacity = capacity ? 2 * capacity : (size_t)expected + FIRST_CAPACITY;
            capacity = capacity >= max_size ? max_size + 1 : capacity;
            char *bytes = realloc(input->bytes, capacity);
            if (!bytes)
                break;
            input->bytes = bytes;
        }
        const ssize_t count = read(file, input->bytes + input->size, capacity - input->size);
        if (count == 0)
            return true;
        if (count > 0)
            input->size += (size_t)count;
        else if (!may_retry(file, POLLIN))
            break;
    }
    const int cause = errno;
    free(input->bytes);
    *input = (Input){0};
    errno = cause;
    return false;
}

bool file_put(int file, const char *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t count = write(file, bytes + done, size - done);
        if (count >= 0)
            done += (size_t)count;
        else if (!may_retry(file, POLLOUT))
            return false;
    }
    return true;
}

static bool same_file(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

/* Puts `name` in place of the path's last part, or of all of it when `name` is absolute. */
static bool replace_last_part(char path[PATH_MAX], const char *name) {
    const char *slash = strrchr(path, '/');
    const size_t kept = slash && name[0] != '/' ? (size_t)(slash - path) + 1 : 0;
    const size_t size = strlen(name) + 1;
    if (kept + size > PATH_MAX) {
        errno = ENAMETOOLONG;
        return false;
    }
    memcpy(path + kept, name, size);
    return true;
}

/* Unlike realpath, this also follows a link to a file that does not exist yet. */
static bool follow_links(char path[PATH_MAX]) {
    for (int links = 0; links < MAX_LINKS; links++) {
        char target[PATH_MAX];
        const ssize_t length = readlink(path, target, sizeof target - 1);
        if (length < 0)
            return true;
        target[length] = '\0';
        if (!replace_last_part(path, target))
            return false;
    }
    errno = ELOOP;
    return false;
}

/* In the file's own folder, since a rename is atomic only within one file system. */
static int create_draft(const Output *output, char draft[PATH_MAX]) {
    memcpy(draft, output->path, PATH_MAX);
    return replace_last_part(draft, DRAFT_NAME) ? mkstemp(draft) : -1;
}

static bool prepare_file(Output *output, mode_t mode) {
    output->replaceable = true;
    output->mode = mode;
    return replace_last_part(output->path, output->name) && follow_links(output->path);
}

static bool can_make_draft(const Output *output) {
    char draft[PATH_MAX];
    const int file = create_draft(output, draft);
    if (file < 0)
        return false;
    (void)close(file);
    return unlink(draft) == 0;
}

static mode_t new_file_mode(void) {
    const mode_t mask = umask(0);
    (void)umask(mask);
    return 0666U & ~mask;
}

bool file_locate(Output *output, const char *path) {
    *output = (Output){.name = path, .stream = -1};
    struct stat status;
    if (stat(output->name, &status) != 0)
        return errno == ENOENT && prepare_file(output, new_file_mode());
    if (S_ISDIR(status.st_mode)) {
        errno = EISDIR;
        return false;
    }
    /* With `-o /dev/stdout >> log`, the log must be appended to and not replaced. */
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++) {
        struct stat open_file;
        if (fstat(stream, &open_file) == 0 && same_file(&status, &open_file)) {
            output->stream = stream;
            return true;
        }
    }
    if (access(output->name, W_OK) != 0)
        return false;
    return !S_ISREG(status.st_mode) || prepare_file(output, status.st_mode & 0777U);
}

static bool find_folder(const Output *output, struct stat *status) {
    char folder[PATH_MAX];
    memcpy(folder, output->path, PATH_MAX);
    return replace_last_part(folder, ".") && stat(folder, status) == 0;
}

/* In a sticky folder, only root and the owners of the file and the folder may replace a file. */
static bool may_replace(const Output *output) {
    const uid_t user = geteuid();
    struct stat file, folder;
    if (user == 0 || stat(output->path, &file) != 0 || !find_folder(output, &folder))
        return true;
    errno = EPERM;
    return !(folder.st_mode & S_ISVTX) || user == file.st_uid || user == folder.st_uid;
}

bool file_prepare(Output *output, const char *path) {
    return file_locate(output, path) &&
           (!output->replaceable || (may_replace(output) && can_make_draft(output)));
}

/* Closes the file, and keeps the first failure's errno. */
static bool close_after(int file, bool written) {
    const int cause = errno;
    const bool closed = close(file) == 0;
    if (!written)
        errno = cause;
    return written && closed;
}

static char guarded_draft[PATH_MAX];

static void discard_draft(void) {
    (void)unlink(guarded_draft);
    signals_obey();
}

static bool replace_file(const Output *output, char draft[PATH_MAX], Producer produce,
                         void *context) {
    const int file = create_draft(output, draft);
    if (file < 0)
        return false;
    (void)fchmod(file, output->mode); /* some file systems have no modes */
    /* A flush takes longer than a small solve, so it is paid only where a power cut could
     * otherwise lose an earlier file. */
    const bool written =
        produce(file, context) && (access(output->path, F_OK) != 0 || fsync(file) == 0);
    if (close_after(file, written) && rename(draft, output->path) == 0)
        return true;
    const int cause = errno;
    (void)unlink(draft);
    errno = cause;
    return false;
}

static bool write_directly(const Output *output, Producer produce, void *context) {
    if (output->stream >= 0)
        return produce(output->stream, context);
    const int file = open(output->name, O_WRONLY | O_CLOEXEC | O_NOCTTY);
    return file >= 0 && close_after(file, produce(file, context));
}

typedef struct {
    const char *bytes;
    size_t size;
} Content;

static bool put_content(int file, void *context) {
    const Content *content = context;
    return file_put(file, content->bytes, content->size);
}

bool file_save(const Output *output, const char *bytes, size_t size) {
    Content content = {bytes, size};
    char draft[PATH_MAX];
    return output->replaceable ? replace_file(output, draft, put_content, &content)
                               : write_directly(output, put_content, &content);
}

bool file_stream(const Output *output, Producer produce, void *context) {
    if (!output->replaceable)
        return write_directly(output, produce, context);
    signals_catch(1, discard_draft);
    const bool replaced = replace_file(output, guarded_draft, produce, context);
    signals_release();
    return replaced;
}

bool file_replaces(const Output *output, const struct stat *status) {
    struct stat written;
    return output->replaceable && stat(output->path, &written) == 0 && same_file(&written, status);
}

static const char *last_part(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool file_is_draft(const char *path) {
    const char *name = last_part(path);
    return strlen(name) == strlen(DRAFT_NAME) &&
           strncmp(name, DRAFT_NAME, strcspn(DRAFT_NAME, "X")) == 0;
}

bool file_is_same(const Output *first, const Output *second) {
    struct stat folders[2];
    if (!first->replaceable || !second->replaceable)
        return first->stream >= 0 && first->stream == second->stream;
    return strcmp(last_part(first->path), last_part(second->path)) == 0 &&
           find_folder(first, &folders[0]) && find_folder(second, &folders[1]) &&
           same_file(&folders[0], &folders[1]);
}

bool folder_make(const char *path) {
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode))
        return true;
    char above[PATH_MAX] = "";
    if (!replace_last_part(above, path))
        return false;
    for (char *slash = strchr(above + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        (void)mkdir(above, 0777); /* a failure shows below */
        *slash = '/';
    }
    return mkdir(path, 0777) == 0 ||
           (errno == EEXIST && stat(path, &status) == 0 && S_ISDIR(status.st_mode));
}

bool folder_make_for(const char *path) {
    char folder[PATH_MAX] = "";
    return replace_last_part(folder, path) && replace_last_part(folder, ".") && folder_make(folder);
}
