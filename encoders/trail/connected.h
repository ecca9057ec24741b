/* Finds the connected rows that a point violates. */
#ifndef ENCODERS_TRAIL_CONNECTED_H
#define ENCODERS_TRAIL_CONNECTED_H

#include "encoders/model.h"

/* Appends them to the model's rows. The arena is for scratch. */
void trail_separate_connected(Arena *arena, Model *model, const double *point);

#endif
