/* What follows from the options of a solve. */
#ifndef SEARCH_OPTIONS_H
#define SEARCH_OPTIONS_H

#include "api/options.h"
#include "search/problem.h"
#include "solvers/meter.h"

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

static inline int options_listing_megabytes(const em_options *options) {
    return options->listing_memory ? options->listing_memory : EM_DEFAULT_LISTING_MEGABYTES;
}

static inline bool options_need_sweep(const em_options *options) {
    return options->backend == EM_BACKEND_SWEEP || options->counts;
}

static inline bool options_allow_sweep(const em_options *options) {
    return options->backend == EM_BACKEND_SWEEP ||
           (options->backend == EM_BACKEND_AUTO && options->encoding == EM_ENCODING_TRAIL);
}

#endif
