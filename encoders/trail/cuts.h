/* Finds the trail model's cuts that a point violates. */
#ifndef ENCODERS_TRAIL_CUTS_H
#define ENCODERS_TRAIL_CUTS_H

#include "encoders/model.h"

void trail_separate(Model *model, const double *point);

#endif
