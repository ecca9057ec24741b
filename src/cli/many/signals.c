#include "cli/many/signals.h"

#include "cli/handlers.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 5 }; /* longer than a search takes to die */

static const int STOP_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};
static volatile sig_atomic_t caught;

static void handle_stops(void (*handler)(int)) {
    for (size_t i = 0; i < sizeof STOP_SIGNALS / sizeof *STOP_SIGNALS; i++)
        if (!signal_is_ignored(STOP_SIGNALS[i]))
            handler_set(STOP_SIGNALS[i], handler);
}

void signals_obey(void) {
    if (caught)
        die_of_signal(caught);
}

static void on_alarm(int number) {
    (void)number;
    signals_obey();
}

static void on_stop(int number) {
    if (caught)
        return;
    caught = number;
    handler_set(SIGALRM, on_alarm);
    alarm(PATIENCE_SECONDS);
}

void signals_catch(void) {
    handle_stops(on_stop);
    handler_set(SIGCHLD, SIG_DFL); /* if it is ignored, wait statuses are lost */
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
        handler_set(SIGTERM, SIG_DFL);
        sigdelset(&before, SIGTERM);
        (void)prctl(PR_SET_PDEATHSIG, SIGTERM);
        if (getppid() != parent)
            (void)raise(SIGTERM);
    }
    (void)sigprocmask(SIG_SETMASK, &before, NULL);
    errno = cause;
    return child;
}
