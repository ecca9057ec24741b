/* The `trail` encoding: one variable for each wire. docs/encodings.md says why it is sound. */
#ifndef ENCODERS_TRAIL_TRAIL_H
#define ENCODERS_TRAIL_TRAIL_H

#include "encoders/model.h"

Model *trail_encode(Arena *arena, const Graph *graph);

/* Reverses the beam if the model keeps only its reverse. False if it has no entry. */
bool trail_orient(const Graph *graph, bool *values);

#endif
