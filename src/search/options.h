/* What the caller of a solve has asked for. */
#ifndef SEARCH_OPTIONS_H
#define SEARCH_OPTIONS_H

#include "search/problem.h"
#include "solvers/meter.h"

#include <math.h>

struct em_options {
    Problem problem; /* without its board until a solver takes it */
    em_backend backend;
    em_encoding encoding;
    double time_limit;
    int threads;
    uint64_t seed;
    double gap;
    bool fewest_mirrors, counts;
    int top, least_counted;
    int listing_megabytes;
    bool is_ranking_step; /* this is one of the subsolves of ranking.h */
    bool presolve, trace;
    bool certificate, verify, explain;
    const Answer *start;
    em_progress_fn progress;
    em_cancel_fn cancel;
    void *progress_user, *cancel_user;
};

enum { MOST_THREADS = 64 };

static inline em_options options_default(void) {
    return (em_options){.time_limit = INFINITY,
                        .threads = 1,
                        .presolve = true,
                        .listing_megabytes = EM_DEFAULT_LISTING_MEGABYTES};
}

/* The phase of whatever comes before the backends. */
static inline em_phase options_first_phase(const em_options *options) {
    return options->presolve ? EM_PHASE_PRESOLVE : EM_PHASE_SETUP;
}

/* How many beams are to be ranked. */
static inline int options_ranks(const em_options *options) {
    return options->top > 0 ? options->top : options->fewest_mirrors;
}

/* Whether more is wanted than one strongest beam. */
static inline bool options_go_beyond(const em_options *options) {
    return options->counts || options_ranks(options) > 0;
}

static inline bool options_verify(const em_options *options) {
    return options->verify || options->explain;
}

static inline bool options_certify(const em_options *options) {
    return options->certificate || options_verify(options);
}

static inline bool options_need_sweep(const em_options *options) {
    return options->backend == EM_BACKEND_SWEEP || options->counts;
}

static inline bool options_allow_sweep(const em_options *options) {
    return options->backend == EM_BACKEND_SWEEP ||
           (options->backend == EM_BACKEND_AUTO && options->encoding == EM_ENCODING_TRAIL);
}

#endif
