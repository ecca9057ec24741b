#include "cli/output.h"

#include "cli/input.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };
static const char DRAFT_NAME[] = ".exactmirrors-XXXXXX";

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
    if (!replace_last_part(output->path, output->name) || !follow_links(output->path))
        return false;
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

static bool prepare_path(Output *output) {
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

bool output_prepare(Output *output, const char *path, Failure *failure) {
    if (!path || strcmp(path, "-") == 0) {
        *output = (Output){.name = STDOUT_NAME, .stream = STDOUT_FILENO};
        return true;
    }
    *output = (Output){.name = path, .stream = -1};
    return prepare_path(output) || fail_errno(failure, CODE_USAGE, path, "write");
}

bool output_make_folder(const char *path, Failure *failure) {
    char *above = strdup(path);
    if (!above)
        return fail_memory(failure);
    for (char *slash = strchr(above + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        (void)mkdir(above, 0777); /* a failure shows below */
        *slash = '/';
    }
    free(above);
    struct stat status;
    return mkdir(path, 0777) == 0 ||
           (errno == EEXIST && stat(path, &status) == 0 && S_ISDIR(status.st_mode)) ||
           fail_errno(failure, CODE_USAGE, path, "make the folder");
}

bool output_spares(const Output *output, const char *input, const char *what, Failure *failure) {
    struct stat written;
    struct stat source;
    if (!output->replaceable || stat(output->path, &written) != 0)
        return true;
    const int found = input_is_stdin(input) ? fstat(STDIN_FILENO, &source) : stat(input, &source);
    return found != 0 || !same_file(&written, &source) ||
           fail(failure, CODE_USAGE, output->name, "the output would overwrite %s", what);
}

static const char *last_part(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool output_is_draft(const char *path) {
    const char *name = last_part(path);
    return strlen(name) == strlen(DRAFT_NAME) &&
           strncmp(name, DRAFT_NAME, strcspn(DRAFT_NAME, "X")) == 0;
}

static bool find_folder(const Output *output, struct stat *status) {
    char folder[PATH_MAX];
    memcpy(folder, output->path, PATH_MAX);
    return replace_last_part(folder, ".") && stat(folder, status) == 0;
}

bool output_is_same(const Output *first, const Output *second) {
    struct stat folders[2];
    if (!first->replaceable || !second->replaceable)
        return first->stream >= 0 && first->stream == second->stream;
    return strcmp(last_part(first->path), last_part(second->path)) == 0 &&
           find_folder(first, &folders[0]) && find_folder(second, &folders[1]) &&
           same_file(&folders[0], &folders[1]);
}

bool output_put(int file, const char *text, size_t size) {
    while (size > 0) {
        const ssize_t count = write(file, text, size);
        if (count >= 0) {
            text += count;
            size -= (size_t)count;
        } else if (errno == EAGAIN) {
            (void)poll(&(struct pollfd){.fd = file, .events = POLLOUT}, 1, -1);
        } else if (errno != EINTR) {
            return false;
        }
    }
    return true;
}

/* Closes the file, and keeps the first failure's errno. */
static bool close_after(int file, bool written) {
    const int cause = errno;
    const bool closed = close(file) == 0;
    if (!written)
        errno = cause;
    return written && closed;
}

typedef struct {
    Producer produce;
    void *context;
    bool guarded; /* against signals, which a search takes care of by itself */
} Content;

static const char *volatile guarded_draft;

static void discard_draft(int number) {
    (void)unlink(guarded_draft);
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

/* NULL ends the guard. A signal that was inherited as ignored stays so. */
static void guard_draft(const char *draft) {
    static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};
    if (draft)
        guarded_draft = draft;
    for (size_t i = 0; i < sizeof SIGNALS / sizeof *SIGNALS; i++) {
        struct sigaction action;
        if (sigaction(SIGNALS[i], NULL, &action) != 0 || action.sa_handler == SIG_IGN)
            continue;
        action.sa_handler = draft ? discard_draft : SIG_DFL;
        (void)sigaction(SIGNALS[i], &action, NULL);
    }
    guarded_draft = draft;
}

static bool replace_file(const Output *output, const Content *content) {
    char draft[PATH_MAX];
    const int file = create_draft(output, draft);
    if (file < 0)
        return false;
    if (content->guarded)
        guard_draft(draft);
    (void)fchmod(file, output->mode); /* some file systems have no modes */
    /* A flush takes longer than a small solve, so it is paid only where a power cut could
     * otherwise lose an earlier file. */
    const bool written = content->produce(file, content->context) &&
                         (access(output->path, F_OK) != 0 || fsync(file) == 0);
    const bool replaced = close_after(file, written) && rename(draft, output->path) == 0;
    const int cause = errno;
    if (!replaced)
        (void)unlink(draft);
    if (content->guarded)
        guard_draft(NULL);
    errno = cause;
    return replaced;
}

static bool write_directly(const Output *output, const Content *content) {
    if (output->stream >= 0)
        return content->produce(output->stream, content->context);
    const int file = open(output->name, O_WRONLY | O_CLOEXEC | O_NOCTTY);
    return file >= 0 && close_after(file, content->produce(file, content->context));
}

static bool write_content(const Output *output, const Content *content, Failure *failure) {
    const bool written =
        output->replaceable ? replace_file(output, content) : write_directly(output, content);
    return written || fail_errno(failure, CODE_FAULT, output->name, "write");
}

typedef struct {
    const char *bytes;
    size_t size;
} Text;

static bool produce_text(int file, void *context) {
    const Text *text = context;
    return output_put(file, text->bytes, text->size);
}

bool output_write(const Output *output, const char *text, size_t size, Failure *failure) {
    return write_content(output, &(Content){produce_text, &(Text){text, size}, false}, failure);
}

bool output_stream(const Output *output, Producer produce, void *context, Failure *failure) {
    return write_content(output, &(Content){produce, context, true}, failure);
}
