/* What a backend is told, and whom it tells. */
#ifndef SOLVERS_SEARCH_H
#define SOLVERS_SEARCH_H

#include "encoders/model.h"

typedef struct {
    void *context;
    bool (*stopped)(void *context);
    /* Only beams stronger than this matter. It never falls. */
    int (*floor)(void *context);
    /* A beam. If it is stronger than the floor, the floor rises to meet it. */
    void (*found)(void *context, const bool *values);
    /* No beam is stronger than both this and the floor. */
    void (*bounded)(void *context, int bound);
    uint64_t seed;
    int effort; /* give up after this many solver calls; 0 for never */
} Search;

/* Hands over the beam if it beats the floor. */
static inline void search_offer(const Search *search, const Model *model, const bool *values) {
    if (model_gain(model, values) > search->floor(search->context))
        search->found(search->context, values);
}

#endif
