#ifndef _GNU_SOURCE
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): ppoll
#endif
#include "os/process.h"

#include "base/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CANNOT_EXECUTE = 127, ERR_BYTES = 1 << 20, CHUNK_BYTES = 1 << 16 };
enum { OUT, ERR, STREAM_COUNT };

/* A shell in a process group of its own. Ctrl-C does not reach that group, and no handler sees
 * SIGKILL. So a guard process waits on a pipe that only this process holds open, and kills the
 * group however this process dies. */
typedef struct {
    pid_t shell, guard;
    int lifeline[2], streams[STREAM_COUNT][2]; /* pipes; an end is -1 unless it is open */
} Shell;

int process_cores(void) {
    cpu_set_t allowed;
    const long cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                           ? CPU_COUNT(&allowed)
                           : sysconf(_SC_NPROCESSORS_ONLN);
    return cores > 1 ? (int)cores : 1;
}

static sigset_t block_signals(void) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    (void)sigprocmask(SIG_BLOCK, &all, &before);
    return before;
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

/* Runs with every signal blocked. */
static _Noreturn void become_guard(const int lifeline[2]) {
    (void)close(lifeline[1]);
    pid_t shell = 0;
    char unused;
    if (read(lifeline[0], &shell, sizeof shell) == sizeof shell &&
        read(lifeline[0], &unused, 1) == 0)
        (void)kill(-shell, SIGKILL);
    _exit(0);
}

/* An ignored or blocked signal would stay so across the exec. */
static void restore_signals(void) {
    for (int number = 1; number <= SIGRTMAX; number++)
        (void)signal(number, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

static _Noreturn void become_shell(const char *command, const int streams[3], int lifeline) {
    /* A session, not only a group: in the background of a terminal it could be stopped. */
    const pid_t self = setsid();
    if (self < 0 || write(lifeline, &self, sizeof self) != sizeof self)
        _exit(CANNOT_EXECUTE);
    for (int i = 0; i < 3; i++)
        if (dup2(streams[i], i) < 0 || fcntl(i, F_SETFD, 0) != 0)
            _exit(CANNOT_EXECUTE);
    restore_signals();
    execl("/bin/sh", "sh", "-c", command, (char *)NULL);
    _exit(CANNOT_EXECUTE);
}

static void close_end(int *end) {
    if (*end >= 0)
        (void)close(*end);
    *end = -1;
}

/* Call it with every signal blocked. */
static bool start_shell(Shell *shell, const char *command, int input) {
    if (!private_pipe(shell->lifeline) || (shell->guard = fork()) < 0)
        return false;
    if (shell->guard == 0)
        become_guard(shell->lifeline);
    for (int i = 0; i < STREAM_COUNT; i++)
        if (!private_pipe(shell->streams[i]) ||
            fcntl(shell->streams[i][0], F_SETFL, O_NONBLOCK) != 0)
            return false;
    /* The guard leaves our group, so that it survives a SIGKILL to all of that. */
    if (setpgid(shell->guard, 0) != 0 || (shell->shell = fork()) < 0)
        return false;
    if (shell->shell == 0)
        become_shell(command, (int[]){input, shell->streams[OUT][1], shell->streams[ERR][1]},
                     shell->lifeline[1]);
    close_end(&shell->streams[OUT][1]);
    close_end(&shell->streams[ERR][1]);
    return true;
}

static void dismiss_guard(Shell *shell) {
    if (shell->guard > 0 && kill(shell->guard, SIGKILL) == 0)
        (void)process_wait(shell->guard);
    shell->guard = 0;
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

static bool take_output(Shell *shell, size_t max_output, Execution *execution) {
    if (execution->err.size > (size_t)2 * ERR_BYTES)
        keep_last(&execution->err, ERR_BYTES);
    const bool err = take_chunk(&shell->streams[ERR][0], &execution->err);
    return (execution->out.size <= max_output &&
            take_chunk(&shell->streams[OUT][0], &execution->out)) ||
           err;
}

static void interrupt_poll(int number) {
    (void)number;
}

/* A child of the shell may hold the streams open, so only SIGCHLD tells when the shell has ended.
 * The shell is not reaped here, so that the group's number cannot pass to another process. */
static void await_end(Shell *shell, ProcessLimits limits, sigset_t mask, Execution *execution) {
    const double began = clock_seconds();
    sigaddset(&mask, SIGCHLD);
    (void)sigprocmask(SIG_SETMASK, &mask, NULL);
    sigdelset(&mask, SIGCHLD);
    siginfo_t ended = {0};
    while (!ended.si_pid && execution->out.size <= limits.max_output &&
           execution->seconds <= limits.time_limit) {
        struct pollfd ends[] = {{shell->streams[OUT][0], POLLIN, 0},
                                {shell->streams[ERR][0], POLLIN, 0}};
        const double wait = fmin(limits.time_limit - execution->seconds, 0.5);
        (void)ppoll(ends, STREAM_COUNT, &(struct timespec){.tv_nsec = (long)(wait * 1e9)}, &mask);
        (void)take_output(shell, limits.max_output, execution);
        (void)waitid(P_PID, (id_t)shell->shell, &ended, WEXITED | WNOHANG | WNOWAIT);
        execution->seconds = clock_seconds() - began;
    }
}

static void end_shell(Shell *shell, ProcessLimits limits, Execution *execution) {
    (void)kill(shell->shell, SIGKILL); /* it may not have made its group yet */
    (void)kill(-shell->shell, SIGKILL);
    dismiss_guard(shell);
    const int status = process_wait(shell->shell);
    /* No more than a pipe can hold: a process that left the group may write for ever. */
    for (int i = 0; i < ERR_BYTES / CHUNK_BYTES && take_output(shell, limits.max_output, execution);
         i++)
        continue;
    keep_last(&execution->err, ERR_BYTES);
    execution->ending = WIFEXITED(status) ? ENDED_BY_EXIT : ENDED_BY_SIGNAL;
    execution->number = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status);
    if (execution->out.size > limits.max_output) {
        execution->out.size = limits.max_output;
        execution->ending = ENDED_BY_FLOOD;
    } else if (execution->seconds > limits.time_limit) {
        execution->ending = ENDED_BY_TIME;
    }
}

bool process_run(const char *command, int input, ProcessLimits limits, Execution *execution) {
    /* Pages that are never written cost nothing. */
    *execution = (Execution){.out.bytes = malloc(limits.max_output + CHUNK_BYTES),
                             .err.bytes = malloc(2 * ERR_BYTES + CHUNK_BYTES)};
    Shell shell = {.lifeline = {-1, -1}, .streams = {{-1, -1}, {-1, -1}}};
    const sigset_t before = block_signals();
    (void)sigaction(SIGCHLD, &(struct sigaction){.sa_handler = interrupt_poll}, NULL);
    const bool started =
        execution->out.bytes && execution->err.bytes && start_shell(&shell, command, input);
    const int cause = errno;
    if (started) {
        await_end(&shell, limits, before, execution);
        end_shell(&shell, limits, execution);
    }
    dismiss_guard(&shell);
    for (int i = 0; i < 2; i++) {
        close_end(&shell.lifeline[i]);
        close_end(&shell.streams[OUT][i]);
        close_end(&shell.streams[ERR][i]);
    }
    (void)sigprocmask(SIG_SETMASK, &before, NULL);
    errno = cause;
    return started;
}

void execution_free(Execution *execution) {
    free(execution->out.bytes);
    free(execution->err.bytes);
}
