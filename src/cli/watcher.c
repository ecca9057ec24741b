#include "cli/watcher.h"

#include "base/clock.h"
#include "cli/handlers.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

static const double TICK_SECONDS = 0.1;
/* The library is given this long past the limit to stop by itself, with its last bound. */
static const double GRACE_SECONDS = 0.05;
/* After a signal, a reader that does not take the answer is waited for this long. */
enum { LAST_WRITE_SECONDS = 3 };
enum { STACK_BYTES = 512 * 1024 }; /* small, because it counts against --memory-limit */

static const int STOP_SIGNALS[] = {SIGINT, SIGTERM};
enum { STOP_SIGNAL_COUNT = sizeof STOP_SIGNALS / sizeof *STOP_SIGNALS };

static struct {
    Watch watch;
    double began;
    sigset_t signals;
    atomic_int caught;    /* the signal to die of, or 0 */
    pthread_mutex_t turn; /* held during a callback; whoever finishes never gives it back */
} watcher = {.turn = PTHREAD_MUTEX_INITIALIZER};

double watcher_seconds(void) {
    return clock_seconds() - watcher.began;
}

static void die_if_signalled(void) {
    const int number = atomic_load(&watcher.caught);
    if (number)
        die_of_signal(number);
}

static void on_alarm(int number) {
    (void)number;
    die_if_signalled();
}

/* Only the first counts: timeout(1) sends two, and the second must not cut the answer short. */
static void on_stop_signal(int number) {
    int none = 0;
    if (atomic_compare_exchange_strong(&watcher.caught, &none, number))
        alarm(LAST_WRITE_SECONDS);
}

static ExitCode finish(Stop stop, const Failure *failure) {
    pthread_mutex_lock(&watcher.turn);
    const ExitCode code = watcher.watch.finish(stop, failure, watcher.watch.user);
    die_if_signalled();
    return code;
}

/* The last write may block for ever, so from here on handlers do this thread's listening. */
static _Noreturn void interrupt(int number) {
    handler_set_here(SIGALRM, on_alarm);
    if (number)
        on_stop_signal(number);
    for (int i = 0; i < STOP_SIGNAL_COUNT; i++)
        if (sigismember(&watcher.signals, STOP_SIGNALS[i]))
            handler_set_here(STOP_SIGNALS[i], on_stop_signal);
    struct timespec left = {.tv_nsec = (long)(watcher.watch.patience * 1e9)};
    while (left.tv_nsec > 0 && nanosleep(&left, &left) != 0)
        continue;
    /* Not exit: the solver is still using what destructors would free. */
    _exit((int)finish(number ? STOP_SIGNAL : STOP_TIME, NULL));
}

static void *keep_watch(void *unused) {
    (void)unused;
    for (;;) {
        const double left = watcher.watch.time_limit + GRACE_SECONDS - watcher_seconds();
        if (left <= 0)
            interrupt(0);
        const double wait = left < TICK_SECONDS ? left : TICK_SECONDS;
        const int number =
            sigtimedwait(&watcher.signals, NULL, &(struct timespec){.tv_nsec = (long)(wait * 1e9)});
        if (number > 0)
            interrupt(number);
        if (left > TICK_SECONDS && pthread_mutex_trylock(&watcher.turn) == 0) {
            watcher.watch.tick(watcher.watch.user);
            pthread_mutex_unlock(&watcher.turn);
        }
    }
}

static void block_stop_signals(void) {
    sigemptyset(&watcher.signals);
    for (int i = 0; i < STOP_SIGNAL_COUNT; i++)
        if (!signal_is_ignored(STOP_SIGNALS[i]))
            sigaddset(&watcher.signals, STOP_SIGNALS[i]);
    pthread_sigmask(SIG_BLOCK, &watcher.signals, NULL);
}

bool watcher_start(const Watch *watch, Failure *failure) {
    watcher.watch = *watch;
    watcher.began = clock_seconds();
    block_stop_signals();
    pthread_t thread;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    const int cause = pthread_create(&thread, &attributes, keep_watch, NULL);
    pthread_attr_destroy(&attributes);
    if (cause == 0)
        return true;
    pthread_sigmask(SIG_UNBLOCK, &watcher.signals, NULL);
    errno = cause;
    return fail_errno(failure, CODE_FAULT, NULL, "start a thread");
}

bool watcher_signalled(void *unused) {
    (void)unused;
    return atomic_load(&watcher.caught) != 0;
}

void watcher_finish(Stop stop, const Failure *failure) {
    const ExitCode code = finish(watcher_signalled(NULL) ? STOP_SIGNAL : stop, failure);
    /* A signal that the watcher has not taken yet still ends the process. */
    pthread_sigmask(SIG_UNBLOCK, &watcher.signals, NULL);
    exit((int)code);
}
