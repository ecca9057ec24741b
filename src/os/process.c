#ifndef _GNU_SOURCE
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): CPU_COUNT
#endif
#include "os/process.h"

#include "base/clock.h"
#include "os/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <math.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CANNOT_EXECUTE = 127, ERR_BYTES = 1 << 20, CHUNK_BYTES = 1 << 16 };
enum { OUT, ERR, OUTCOME, PIPE_COUNT };
enum { MEGABYTE = 1 << 20, STACK_BYTES = 1 << 30 };
static const double MEMORY_CHECK_SECONDS = 0.01; /* a program gains some tens of MiB in that time */

int process_cores(void) {
    cpu_set_t allowed;
    const long cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                           ? CPU_COUNT(&allowed)
                           : sysconf(_SC_NPROCESSORS_ONLN);
    return cores > 1 ? (int)cores : 1;
}

int process_wait(pid_t child) {
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    return status;
}

/* Makes a pipe that an exec closes, clear of the standard streams. */
static bool private_pipe(int ends[2]) {
    int made[2];
    if (pipe(made) != 0)
        return false;
    for (int i = 0; i < 2; i++) {
        ends[i] = fcntl(made[i], F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
        (void)close(made[i]);
    }
    return ends[0] >= 0 && ends[1] >= 0;
}

/* An ignored or blocked signal would stay so across the exec. */
static void restore_signals(void) {
    for (int number = 1; number <= SIGRTMAX; number++)
        (void)signal(number, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

static _Noreturn void become_shell(const char *command, const int streams[3]) {
    /* A session, not only a group: in the background of a terminal it could be stopped. */
    if (setsid() < 0)
        _exit(CANNOT_EXECUTE);
    for (int i = 0; i < 3; i++)
        if (dup2(streams[i], i) < 0 || fcntl(i, F_SETFD, 0) != 0)
            _exit(CANNOT_EXECUTE);
    struct rlimit stack;
    if (getrlimit(RLIMIT_STACK, &stack) == 0 && stack.rlim_cur < STACK_BYTES) {
        stack.rlim_cur = stack.rlim_max < STACK_BYTES ? stack.rlim_max : STACK_BYTES;
        (void)setrlimit(RLIMIT_STACK, &stack);
    }
    restore_signals();
    execl("/bin/sh", "sh", "-c", command, (char *)NULL);
    _exit(CANNOT_EXECUTE);
}

/* ---- The guard ----
 * The shell's parent is a process of its own. It adopts every orphan below it, so all that the
 * command starts stays among its descendants, whatever group or session it moves to. It gets
 * SIGTERM however the caller dies, and then too it kills them all. */

/* The most that `visit` returns for a child of the process, or 0. */
static double visit_children(pid_t parent, double (*visit)(pid_t)) {
    char text[64];
    (void)snprintf(text, sizeof text, "/proc/%d/task/*/children", parent);
    glob_t lists = {0};
    double most = 0;
    (void)glob(text, GLOB_NOSORT, NULL, &lists);
    for (size_t i = 0; i < lists.gl_pathc; i++) {
        FILE *list = fopen(lists.gl_pathv[i], "re");
        while (list && fscanf(list, "%63s", text) == 1)
            most = fmax(most, visit((pid_t)strtol(text, NULL, 10)));
        if (list)
            (void)fclose(list);
    }
    globfree(&lists);
    return most;
}

/* What is resident in the process or in a descendant, whichever is largest. */
static double largest_megabytes(pid_t process) {
    char text[64];
    (void)snprintf(text, sizeof text, "/proc/%d/statm", process);
    FILE *sizes = fopen(text, "re");
    const double pages = sizes && fscanf(sizes, "%*s %63s", text) == 1 ? strtod(text, NULL) : 0;
    if (sizes)
        (void)fclose(sizes);
    return fmax(pages * getpagesize() / MEGABYTE, visit_children(process, largest_megabytes));
}

/* Returns 1 if it could. A child keeps its number until it is reaped, so no stranger is hit. */
static double kill_child(pid_t child) {
    if (child <= 0 || kill(child, SIGKILL) != 0)
        return 0;
    (void)process_wait(child);
    return 1;
}

/* Reaps the orphans that have ended, but not the shell, whose number is also its group's. */
static bool has_ended(pid_t shell) {
    for (;;) {
        siginfo_t ended = {0};
        (void)waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT);
        if (ended.si_pid == 0 || ended.si_pid == shell)
            return ended.si_pid == shell;
        (void)process_wait(ended.si_pid);
    }
}

static bool is_too_large(const Usage *usage, ProcessLimits limits) {
    return limits.megabytes > 0 && usage->megabytes > limits.megabytes;
}

/* Returns when the shell ends, at a limit, or at SIGTERM. */
static Usage watch_shell(pid_t shell, ProcessLimits limits, double began) {
    sigset_t awaited;
    sigemptyset(&awaited);
    sigaddset(&awaited, SIGCHLD);
    sigaddset(&awaited, SIGTERM);
    Usage usage = {0};
    for (bool over = false; !over;) {
        const double wait =
            fmin(limits.time_limit - usage.seconds, limits.megabytes ? MEMORY_CHECK_SECONDS : 0.5);
        const struct timespec pause = {.tv_nsec = (long)(wait * 1e9)};
        over = sigtimedwait(&awaited, NULL, &pause) == SIGTERM || has_ended(shell);
        usage.seconds = clock_seconds() - began;
        if (limits.megabytes && !over)
            usage.megabytes = visit_children(getpid(), largest_megabytes);
        over |= usage.seconds > limits.time_limit || is_too_large(&usage, limits);
    }
    return usage;
}

static Execution end_shell(pid_t shell, ProcessLimits limits, Usage usage) {
    (void)kill(shell, SIGKILL); /* it may not have made its group yet */
    (void)kill(-shell, SIGKILL);
    const int status = process_wait(shell);
    while (waitpid(-1, NULL, WNOHANG) >= 0 && visit_children(getpid(), kill_child) > 0)
        continue;
    struct rusage used = {0};
    (void)getrusage(RUSAGE_CHILDREN, &used);
    usage.cpu_seconds = (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
                        (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e6;
    usage.megabytes = fmax(usage.megabytes, (double)used.ru_maxrss / 1024);
    if (is_too_large(&usage, limits))
        return (Execution){ENDED_BY_MEMORY, .usage = usage};
    if (usage.seconds > limits.time_limit)
        return (Execution){ENDED_BY_TIME, .usage = usage};
    return WIFEXITED(status) ? (Execution){ENDED_BY_EXIT, WEXITSTATUS(status), .usage = usage}
                             : (Execution){ENDED_BY_SIGNAL, WTERMSIG(status), .usage = usage};
}

/* Writes an Execution without its texts to `outcome`, or else exits with an errno. */
static _Noreturn void become_guard(const char *command, const int streams[3], ProcessLimits limits,
                                   int outcome) {
    sigset_t all;
    sigfillset(&all);
    (void)sigprocmask(SIG_BLOCK, &all, NULL);
    /* It leaves the caller's group, so that it survives a SIGKILL to all of that. */
    if (setpgid(0, 0) != 0 || prctl(PR_SET_CHILD_SUBREAPER, 1) != 0)
        _exit(errno);
    const double began = clock_seconds();
    const pid_t shell = fork();
    if (shell < 0)
        _exit(errno);
    if (shell == 0)
        become_shell(command, streams);
    const Execution execution = end_shell(shell, limits, watch_shell(shell, limits, began));
    _exit(write(outcome, &execution, sizeof execution) < 0 ? errno : 0);
}

/* ---- The caller ---- */

static void close_end(int *end) {
    if (*end >= 0)
        (void)close(*end);
    *end = -1;
}

/* Appends what is there, up to a chunk, and returns whether there was anything. */
static bool take_chunk(int *end, Input *text) {
    const ssize_t count = *end < 0 ? 0 : read(*end, text->bytes + text->size, CHUNK_BYTES);
    if (count > 0)
        text->size += (size_t)count;
    else if (count == 0 || (errno != EAGAIN && errno != EINTR))
        close_end(end);
    return count > 0;
}

static void keep_last(Input *text, size_t size) {
    if (text->size <= size)
        return;
    memmove(text->bytes, text->bytes + text->size - size, size);
    text->size = size;
}

static bool take_output(int pipes[PIPE_COUNT][2], size_t max_output, Execution *execution) {
    if (execution->err.size > (size_t)2 * ERR_BYTES)
        keep_last(&execution->err, ERR_BYTES);
    const bool err = take_chunk(&pipes[ERR][0], &execution->err);
    return (execution->out.size <= max_output && take_chunk(&pipes[OUT][0], &execution->out)) ||
           err;
}

static bool await_guard(pid_t guard, int pipes[PIPE_COUNT][2], size_t max_output,
                        Execution *execution) {
    struct pollfd ends[PIPE_COUNT] = {{0}};
    while (!ends[OUTCOME].revents && execution->out.size <= max_output) {
        for (int i = 0; i < PIPE_COUNT; i++)
            ends[i] = (struct pollfd){pipes[i][0], POLLIN, 0};
        (void)poll(ends, PIPE_COUNT, -1);
        (void)take_output(pipes, max_output, execution);
    }
    (void)kill(guard, SIGTERM);
    const int status = process_wait(guard);
    Execution outcome;
    if (read(pipes[OUTCOME][0], &outcome, sizeof outcome) != sizeof outcome) {
        errno = WIFEXITED(status) ? WEXITSTATUS(status) : ECHILD;
        return false;
    }
    /* No more than a pipe can hold: another user's process cannot be killed, and may write on. */
    for (int i = 0; i < ERR_BYTES / CHUNK_BYTES && take_output(pipes, max_output, execution); i++)
        continue;
    keep_last(&execution->err, ERR_BYTES);
    *execution =
        (Execution){outcome.ending, outcome.number, outcome.usage, execution->out, execution->err};
    if (execution->out.size > max_output) {
        execution->out.size = max_output;
        execution->ending = ENDED_BY_FLOOD;
    }
    return true;
}

bool process_run(const char *command, int input, ProcessLimits limits, Execution *execution) {
    /* Pages that are never written cost nothing. */
    *execution = (Execution){.out.bytes = malloc(limits.max_output + CHUNK_BYTES),
                             .err.bytes = malloc(2 * ERR_BYTES + CHUNK_BYTES)};
    int pipes[PIPE_COUNT][2] = {{-1, -1}, {-1, -1}, {-1, -1}};
    bool ready = execution->out.bytes && execution->err.bytes;
    for (int i = 0; ready && i < PIPE_COUNT; i++)
        ready = private_pipe(pipes[i]) && fcntl(pipes[i][0], F_SETFL, O_NONBLOCK) == 0;
    const pid_t guard = ready ? signals_fork() : -1;
    if (guard == 0)
        become_guard(command, (int[]){input, pipes[OUT][1], pipes[ERR][1]}, limits,
                     pipes[OUTCOME][1]);
    for (int i = 0; i < PIPE_COUNT; i++)
        close_end(&pipes[i][1]);
    const bool ran = guard > 0 && await_guard(guard, pipes, limits.max_output, execution);
    for (int i = 0; i < PIPE_COUNT; i++)
        close_end(&pipes[i][0]);
    return ran;
}

void execution_free(Execution *execution) {
    free(execution->out.bytes);
    free(execution->err.bytes);
}
