/* The `trail` encoding: one variable per wire. beam_to_answer decodes it. */
#ifndef ENCODERS_TRAIL_H
#define ENCODERS_TRAIL_H

#include "bounds/relaxation.h"
#include "encoders/model.h"

Model *trail_encode(Arena *arena, const Graph *graph);
/* Narrows the model to the relaxation's wires, and makes known cores of its pockets and moats. */
void trail_restrict(Model *model, const Relaxation *relaxation);

#endif
