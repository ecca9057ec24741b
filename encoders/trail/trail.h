/* The `trail` encoding: one variable for each wire. docs/encodings.md says why it is sound. */
#ifndef ENCODERS_TRAIL_TRAIL_H
#define ENCODERS_TRAIL_TRAIL_H

#include "encoders/model.h"

Model *trail_encode(Arena *arena, const Graph *graph);

#endif
