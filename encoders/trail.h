/* The `trail` encoding: one variable per wire. beam_to_answer decodes it. */
#ifndef ENCODERS_TRAIL_H
#define ENCODERS_TRAIL_H

#include "encoders/model.h"
#include "graph/moats.h"

Model *trail_encode(Arena *arena, const Graph *graph);
/* Makes a parity cut of each moat, and a known core of that. */
void trail_add_cores(Model *model, const Moats *moats);

#endif
