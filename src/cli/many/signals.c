#include "cli/many/signals.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 5 }; /* longer than a search takes to die */

static const int STOP_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};
static volatile sig_atomic_t caught;

static void handle(int number, void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    (void)sigaction(number, &action, NULL);
}

/* A signal that was inherited as ignored stays so. */
static void handle_stops(void (*handler)(int)) {
    for (size_t i = 0; i < sizeof STOP_SIGNALS / sizeof *STOP_SIGNALS; i++) {
        struct sigaction action;
        if (sigaction(STOP_SIGNALS[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            handle(STOP_SIGNALS[i], handler);
    }
}

void signals_obey(void) {
    if (!caught)
        return;
    handle(caught, SIG_DFL);
    (void)raise(caught);
    _exit(128 + caught); /* a container's first process survives the signal */
}

static void on_alarm(int number) {
    (void)number;
    signals_obey();
}

static void on_stop(int number) {
    if (caught)
        return;
    caught = number;
    handle(SIGALRM, on_alarm);
    alarm(PATIENCE_SECONDS);
}

void signals_catch(void) {
    handle_stops(on_stop);
    handle(SIGCHLD, SIG_DFL); /* if it is ignored, wait statuses are lost */
}

int signals_caught(void) {
    return caught;
}

pid_t signals_fork(void) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    (void)fflush(NULL);
    (void)sigprocmask(SIG_BLOCK, &all, &before);
    const pid_t parent = getpid();
    const pid_t child = fork();
    const int cause = errno;
    if (child == 0) {
        handle_stops(SIG_DFL);
        handle(SIGTERM, SIG_DFL);
        sigdelset(&before, SIGTERM);
        (void)prctl(PR_SET_PDEATHSIG, SIGTERM);
        if (getppid() != parent)
            (void)raise(SIGTERM);
    }
    (void)sigprocmask(SIG_SETMASK, &before, NULL);
    errno = cause;
    return child;
}
