/* What ends a solve before it has its answer: the clock, the caller, or a cap on memory. Every
 * function here may be called from any thread. */
#ifndef SEARCH_STOPPING_H
#define SEARCH_STOPPING_H

#include "search/options.h"

#include <stdatomic.h>

typedef struct {
    double began;
    double seconds;        /* the time limit */
    double search_seconds; /* the part of it that the searches may use */
    double grace_seconds;  /* see limits_overdue */
    _Atomic double ended;  /* the time limit, or an earlier time at which a cancel was seen */
    em_cancel_fn cancel;
    void *cancel_user;
    atomic_bool interrupted; /* set by em_solver_interrupt */
    _Atomic em_stop reached; /* the first limit that has been reached, or EM_STOP_NONE */
} Limits;

/* The clock starts now. */
Limits limits_new(const em_options *options);
double limits_elapsed(const Limits *limits);
/* Notes that a limit has been reached, unless another came first. */
void limits_reach(Limits *limits, em_stop limit);
/* Whether the searches must end. Once true, it stays true. */
bool limits_end_search(Limits *limits);
/* Whether the work that follows the searches must end too. */
bool limits_end_solve(Limits *limits);
/* Whether that has been so for too long, and work that is under way must be dropped. */
bool limits_overdue(Limits *limits);

#endif
