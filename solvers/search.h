/* How a search learns what is wanted of it, and reports what it finds. The same backends thus serve
 * a whole board, one case of it, a window and a room. */
#ifndef SOLVERS_SEARCH_H
#define SOLVERS_SEARCH_H

#include "encoders/model.h"
#include "solvers/meter.h"

typedef struct {
    void *context;
    bool (*stopped)(void *context);
    /* Only beams stronger than this matter. It never falls. */
    int (*cutoff)(void *context);
    /* Takes a beam, as the model's values or, with no model, as wires. If it is stronger than the
     * cutoff, the cutoff rises to meet it. */
    void (*found)(void *context, const Model *model, const bool *values);
    /* No beam of what is searched, be it a board, a case or a window, is stronger than this. */
    void (*bounded)(void *context, int bound);
    uint64_t seed;
    Meter *meter;
} Search;

/* Given a search's context, writes the wires of its best beam, or no wires if it has none. */
typedef void (*BestBeam)(void *context, bool *beam);

/* The `stopped` of work that always runs to its end. */
static inline bool never_stopped(void *context) {
    (void)context;
    return false;
}

static inline int search_cutoff(const Search *search) {
    return search->cutoff(search->context);
}

static inline bool search_stopped(const Search *search) {
    return search->stopped(search->context);
}

/* Whether a backend must return: stopped, or out of effort for now. */
static inline bool search_paused(const Search *search) {
    return search->meter->effort >= search->meter->limit || search_stopped(search);
}

/* Hands over a beam. Even one that does not beat the cutoff may have parts worth taking. */
static inline void search_offer(const Search *search, const Model *model, const bool *values) {
    search->found(search->context, model, values);
}

/* Reports a bound that was found by ignoring the beams up to the cutoff. Any of those may be the
 * strongest, so only the larger of the two holds for all beams. */
static inline void search_bound_above_cutoff(const Search *search, int bound) {
    search->bounded(search->context, larger(bound, search_cutoff(search)));
}

#endif
