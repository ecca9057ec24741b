/* What Linux and macOS do in the same way. */
#define _DARWIN_C_SOURCE /* for flock, which is not POSIX's */
#include "os/systems/posix.h"

#include "exactmirrors.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

enum { STACK_BYTES = 1 << 30 };

static mode_t file_mask;

void posix_init(void) {
    /* The next file opened would otherwise take a closed stream's number, and get what was meant
     * for it. Each is opened the wrong way round, so that using it still fails. */
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            (void)open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    file_mask = umask(0);
    (void)umask(file_mask);
}

/* ---- Paths and files ---- */

const char SYSTEM_SLASHES[] = "/";

size_t system_root_length(const char *path) {
    return path[0] == '/';
}

bool system_is_device(const char *path) {
    (void)path;
    return false;
}

bool system_await(int file, bool writing) {
    if (errno != EAGAIN)
        return errno == EINTR;
    (void)poll(&(struct pollfd){.fd = file, .events = writing ? POLLOUT : POLLIN}, 1, -1);
    return true;
}

bool system_await_rename(int tries) {
    (void)tries;
    return false;
}

int system_file_mode(void) {
    return (int)(0666U & ~file_mask);
}

/* In a sticky folder, only root and the owners of the file and the folder may replace a file. */
bool system_may_replace(uint64_t file_owner, uint64_t folder_owner, uint64_t folder_mode) {
    const uid_t user = geteuid();
    return !(folder_mode & S_ISVTX) || user == 0 || user == file_owner || user == folder_owner;
}

void system_lock_shared(int file) {
    (void)flock(file, LOCK_SH); /* where there are no locks, nobody gets one alone either */
}

bool system_lock_alone(int file) {
    return flock(file, LOCK_UN) == 0 && flock(file, LOCK_EX | LOCK_NB) == 0;
}

void system_await_lock(int file) {
    while (flock(file, LOCK_EX) != 0 && errno == EINTR) {
    }
}

/* ---- Terminals ---- */

bool system_may_draw(void) {
    const pid_t foreground = tcgetpgrp(STDERR_FILENO);
    return isatty(STDERR_FILENO) && (foreground <= 0 || foreground == getpgrp());
}

bool system_is_console(int stream) {
    (void)stream;
    return false;
}

bool system_write_console(int stream, const char *bytes, size_t size) {
    (void)stream, (void)bytes, (void)size;
    return false;
}

/* ---- This process ---- */

const int SYSTEM_STOP_SIGNALS[STOP_SIGNAL_COUNT] = {SIGINT, SIGTERM, SIGHUP};

bool system_ignores(int signal) {
    struct sigaction action;
    return sigaction(signal, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
}

void system_unblock_signals(void) {
    sigset_t none;
    sigemptyset(&none);
    pthread_sigmask(SIG_SETMASK, &none, NULL);
}

void system_die_of(int number) {
    (void)signal(number, SIG_DFL);
    system_unblock_signals();
    (void)raise(number);
    _exit(128 + number); /* a container's first process survives the signal */
}

/* ---- A command that it runs ---- */

/* A detached process leads a session of its own. In a terminal's background it could be stopped. */
const bool SYSTEM_DETACHES = true;

void system_shell(const char *command, const char *words[SHELL_WORD_COUNT]) {
    const char *const all[SHELL_WORD_COUNT] = {"/bin/sh", "-c", command};
    memcpy((void *)words, all, sizeof all);
}

/* This shell gives 126 or 127 by itself. */
int system_shell_status(const char *command, int status, const Text *err) {
    (void)command, (void)err;
    return status;
}

/* A name that cannot be shown, such as one in CP949, is spelt out in octal for printf. */
void system_quote_path(Text *command, const char *path) {
    static const char PLAIN[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./";
    char *const shown = strdup(path);
    if (shown)
        em_text_clean(shown, EM_CLEAN_PRINTABLE);
    const bool spelt = !shown || strcmp(shown, path) != 0;
    free(shown);
    const char *quote = path[strspn(path, PLAIN)] ? "'" : "";
    text_print(command, "%s%s%s", spelt ? "\"$(printf " : "", quote, *path == '-' ? "./" : "");
    for (; *path; path++)
        if (spelt && !strchr(PLAIN, *path))
            text_print(command, "\\%03o", (unsigned char)*path);
        else
            text_put(command, *path == '\'' ? "'\\''" : (char[]){*path, '\0'});
    text_print(command, "%s%s", quote, spelt ? ")\"" : "");
}

void system_quote_input(Text *command, const char *lines) {
    text_put(command, "printf '%s\\n'");
    for (const char *end; (end = strchr(lines, '\n')); lines = end + 1)
        text_print(command, " '%.*s'", (int)(end - lines), lines);
    text_put(command, " | ");
}

int system_signal_of(int64_t status, int signal) {
    (void)status;
    return signal;
}

/* A shell that outlives its command reports that command's signal as an exit code. */
const char *system_describe_ending(int status, int signal) {
    enum { SHELL_SIGNAL_BASE = 128, LAST_COMMON_SIGNAL = 31 };
    static char text[96];
    const int implied = status - SHELL_SIGNAL_BASE;
    if (signal)
        (void)snprintf(text, sizeof text, "signal %d (%s)", signal, strsignal(signal));
    else if (implied > 0 && implied <= LAST_COMMON_SIGNAL)
        (void)snprintf(text, sizeof text, "exit code %d (%s)", status, strsignal(implied));
    else
        (void)snprintf(text, sizeof text, "exit code %d", status);
    return text;
}

static bool is_limited(int resource) {
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
}

/* glibc gives every thread a stack of the size of this limit, unless that is infinite. Where the
 * address space is limited, a few threads would use it up, so the stack is unlimited or left alone.
 */
void posix_enlarge_stack(void) {
    struct rlimit stack;
    if (getrlimit(RLIMIT_STACK, &stack) != 0 || stack.rlim_cur >= STACK_BYTES)
        return;
    if (!is_limited(RLIMIT_AS) && !is_limited(RLIMIT_DATA))
        stack.rlim_cur = stack.rlim_max < STACK_BYTES ? stack.rlim_max : STACK_BYTES;
    else if (stack.rlim_max == RLIM_INFINITY)
        stack.rlim_cur = RLIM_INFINITY;
    (void)setrlimit(RLIMIT_STACK, &stack);
}

void posix_add_usage(Usage *usage, int bytes) {
    struct rusage used = {0};
    (void)getrusage(RUSAGE_CHILDREN, &used);
    usage->cpu_seconds = (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
                         (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e6;
    usage->megabytes = fmax(usage->megabytes, (double)used.ru_maxrss * bytes / MEGABYTE);
}
