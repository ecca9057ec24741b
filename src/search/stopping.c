#include "search/stopping.h"

#include "base/clock.h"

/* With a certificate, the rest of the time limit is kept for writing it. */
static const double SEARCH_SHARE = 0.9;
/* A stage has so long after the end to hand in its last beam and bound, or a certificate. */
static const double GRACE_SECONDS = 0.05, CERTIFICATE_GRACE_SECONDS = 0.3;

Limits limits_new(const em_options *options) {
    const bool certifies = options_certify(options);
    return (Limits){.began = clock_seconds(),
                    .seconds = options->time_limit,
                    .search_seconds = options->time_limit * (certifies ? SEARCH_SHARE : 1),
                    .grace_seconds = certifies ? CERTIFICATE_GRACE_SECONDS : GRACE_SECONDS,
                    .ended = options->time_limit,
                    .cancel = options->cancel,
                    .cancel_user = options->cancel_user};
}

double limits_elapsed(const Limits *limits) {
    return clock_seconds() - limits->began;
}

void limits_reach(Limits *limits, em_stop limit) {
    em_stop none = EM_STOP_NONE;
    atomic_compare_exchange_strong(&limits->reached, &none, limit);
}

static bool is_cancelled_or_later_than(Limits *limits, double seconds) {
    if (limits->interrupted || (limits->cancel && limits->cancel(limits->cancel_user)))
        limits_reach(limits, EM_STOP_CANCEL);
    else if (!isinf(seconds) && limits_elapsed(limits) >= seconds)
        limits_reach(limits, EM_STOP_TIME);
    else
        return false;
    return true;
}

bool limits_end_search(Limits *limits) {
    return limits->reached != EM_STOP_NONE ||
           is_cancelled_or_later_than(limits, limits->search_seconds);
}

bool limits_end_solve(Limits *limits) {
    return limits->reached == EM_STOP_CANCEL || is_cancelled_or_later_than(limits, limits->seconds);
}

bool limits_overdue(Limits *limits) {
    if (!limits_end_solve(limits))
        return false;
    const double now = limits_elapsed(limits);
    limits->ended = fmin(limits->ended, now);
    return now >= limits->ended + limits->grace_seconds;
}
