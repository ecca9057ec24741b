/* A thread that ends the process on time, or on SIGINT or SIGTERM, whatever the main thread is
 * doing. There is one per process. It starts at once: that adds a few percent to the shortest
 * run, and a later start would rely on the solver to come up for air. */
#ifndef CLI_WATCHER_H
#define CLI_WATCHER_H

#include "cli/outcome.h"

/* The callbacks never run at once, and `finish` runs exactly once, last. */
typedef struct {
    double time_limit;        /* seconds from watcher_start, or INFINITY */
    double patience;          /* at the limit or a signal, how long watcher_finish is waited for */
    void (*tick)(void *user); /* ten times a second */
    /* The failure is NULL unless watcher_finish was given one. */
    ExitCode (*finish)(Stop stop, const Failure *failure, void *user);
    void *user;
} Watch;

/* Call it before any other thread exists, since they must inherit the blocked signals. */
bool watcher_start(const Watch *watch, Failure *failure);
/* The time since watcher_start. */
double watcher_seconds(void);
/* An em_cancel_fn: whether a signal has come. */
bool watcher_signalled(void *unused);
/* For the main thread: finishes and exits, unless the watcher has begun to. */
_Noreturn void watcher_finish(Stop stop, const Failure *failure);

#endif
