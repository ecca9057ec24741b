/* Counts the work of a solve. */
#ifndef SOLVERS_METER_H
#define SOLVERS_METER_H

#include "exactmirrors.h"

#include <stdatomic.h>

enum { COUNTER_COUNT = EM_COUNTER_STATES + 1, PHASE_COUNT = EM_PHASE_SETUP + 1 };

/* Shared by the threads of a solve, and read at any time. */
typedef struct {
    _Atomic int64_t counters[COUNTER_COUNT];
    /* The first thread's wall-clock time in each phase, up to `since`, when it entered `phase`. */
    _Atomic double seconds[PHASE_COUNT];
    _Atomic double since;
    _Atomic em_phase phase;
} Statistics;

/* One thread's work. Effort is counted in steps and never by the clock, so that a run can be
 * repeated. A unit of it is about a microsecond's work. */
typedef struct {
    int64_t effort;
    int64_t limit; /* a backend pauses when the effort reaches this */
    em_phase phase;
    Statistics *statistics; /* may be NULL */
    bool keeps_time;        /* true on the first thread only */
} Meter;

#define NO_EFFORT_LIMIT INT64_MAX

static inline void meter_count(const Meter *meter, em_counter counter, int64_t amount) {
    if (meter->statistics)
        meter->statistics->counters[counter] += amount;
}

/* Lets the backends use so much more effort, or NO_EFFORT_LIMIT. */
static inline void meter_allow(Meter *meter, int64_t share) {
    meter->limit =
        share < NO_EFFORT_LIMIT - meter->effort ? meter->effort + share : NO_EFFORT_LIMIT;
}

/* Notes the size of a model, unless the solve has made one before. */
void meter_size(const Meter *meter, int variables, int constraints);
/* Begins a phase, and returns the one that the thread was in. */
em_phase meter_enter(Meter *meter, em_phase phase);

/* Ends the present phase, and begins another. */
void statistics_enter(Statistics *statistics, em_phase phase);
/* The time in a phase so far. */
double statistics_seconds(const Statistics *statistics, em_phase phase);

#endif
