#include "os/signals.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <unistd.h>

static const int STOP_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};

static atomic_int caught;
static atomic_uint patience_seconds;
static void (*_Atomic notify_hook)(void);

/* Calls that the signal interrupts are restarted. */
static void set_handler(int number, void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    (void)sigaction(number, &action, NULL);
}

/* Also unblocks the signals in this thread, since a process inherits its parent's mask. */
static void handle_stops(void (*handler)(int)) {
    sigset_t handled;
    sigemptyset(&handled);
    sigaddset(&handled, SIGALRM);
    for (size_t i = 0; i < sizeof STOP_SIGNALS / sizeof *STOP_SIGNALS; i++) {
        struct sigaction before;
        if (sigaction(STOP_SIGNALS[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN) {
            set_handler(STOP_SIGNALS[i], handler);
            sigaddset(&handled, STOP_SIGNALS[i]);
        }
    }
    pthread_sigmask(SIG_UNBLOCK, &handled, NULL);
}

void signals_init(void) {
    set_handler(SIGPIPE, SIG_IGN);
    set_handler(SIGXFSZ, SIG_IGN);
}

/* A shell ends its loop only if the child died of the signal, not if it merely exited. */
void signals_obey(void) {
    const int number = caught;
    if (!number)
        return;
    sigset_t one;
    sigemptyset(&one);
    sigaddset(&one, number);
    set_handler(number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &one, NULL);
    (void)raise(number);
    _exit(128 + number); /* a container's first process survives the signal */
}

static void on_alarm(int number) {
    (void)number;
    signals_obey();
}

/* Only the first counts: timeout(1) sends two, and the second must not cut the answer short. */
static void on_stop(int number) {
    int none = 0;
    if (!atomic_compare_exchange_strong(&caught, &none, number))
        return;
    const int cause = errno;
    set_handler(SIGALRM, on_alarm);
    alarm(patience_seconds);
    void (*const notify)(void) = notify_hook;
    if (notify)
        notify();
    errno = cause;
}

void signals_catch(unsigned patience, void (*notify)(void)) {
    patience_seconds = patience;
    notify_hook = notify;
    handle_stops(on_stop);
}

void signals_release(void) {
    handle_stops(SIG_DFL);
}

int signals_caught(void) {
    return caught;
}

/* Signals are blocked across the fork, so that none reaches the parent's handler in the child. */
pid_t signals_fork(void) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    set_handler(SIGCHLD, SIG_DFL); /* if it is ignored, wait statuses are lost */
    (void)fflush(NULL);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    const pid_t parent = getpid();
    const pid_t child = fork();
    const int cause = errno;
    if (child == 0) {
        caught = 0;
        set_handler(SIGTERM, SIG_DFL);
        signals_release();
        sigdelset(&before, SIGTERM);
        (void)prctl(PR_SET_PDEATHSIG, SIGTERM);
        if (getppid() != parent)
            (void)raise(SIGTERM);
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    errno = cause;
    return child;
}
