// Usage: stopwatch INTERRUPT_AFTER KILL_AFTER PROGRAM ARGS...
// Runs a program, and ends standard error with a line of its seconds, peak KiB and wait status.
// Linux counts the memory of the spawning process into a child's peak, so that process must be
// tiny.
#include <signal.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>

extern char **environ;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static bool ends_before(const sigset_t *child_ended, double deadline) {
    for (;;) {
        const double left = deadline - now();
        if (left <= 0)
            return false;
        const time_t whole = (time_t)left;
        const struct timespec wait = {whole, (long)(1e9 * (left - (double)whole))};
        if (sigtimedwait(child_ended, NULL, &wait) == SIGCHLD)
            return true;
    }
}

// A shell ignores SIGINT in its background jobs, and the child would inherit that.
static void reset_signals(posix_spawnattr_t *attributes) {
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_init(attributes);
    posix_spawnattr_setsigmask(attributes, &signals);
    sigaddset(&signals, SIGINT);
    posix_spawnattr_setsigdefault(attributes, &signals);
    posix_spawnattr_setflags(attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
}

int main(int argc, char **argv) {
    if (argc < 4) {
        fputs("usage: stopwatch INTERRUPT_AFTER KILL_AFTER PROGRAM ARGS...\n", stderr);
        return 2;
    }
    const double interrupt_after = strtod(argv[1], NULL); // 0 means never
    const double kill_after = strtod(argv[2], NULL);
    sigset_t child_ended;
    sigemptyset(&child_ended);
    sigaddset(&child_ended, SIGCHLD);
    sigprocmask(SIG_BLOCK, &child_ended, NULL);
    const struct sigaction only_exits = {.sa_handler = SIG_DFL, .sa_flags = SA_NOCLDSTOP};
    sigaction(SIGCHLD, &only_exits, NULL);
    posix_spawnattr_t attributes;
    reset_signals(&attributes);

    pid_t child;
    const double start = now();
    const int error = posix_spawn(&child, argv[3], NULL, &attributes, argv + 3, environ);
    if (error) {
        fprintf(stderr, "%s: %s\n", argv[3], strerror(error));
        return 2;
    }
    bool ended = false;
    if (interrupt_after > 0) {
        ended = ends_before(&child_ended, start + interrupt_after);
        if (!ended)
            kill(child, SIGINT);
    }
    if (!ended && !ends_before(&child_ended, start + kill_after))
        kill(child, SIGKILL);
    int status = 0;
    waitpid(child, &status, 0);
    const double seconds = now() - start;

    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    fprintf(stderr, "\n%.6f %ld %d\n", seconds, usage.ru_maxrss, status);
    return 0;
}
