/* Finds the trail model's cuts that a point violates. */
#ifndef ENCODERS_TRAIL_CUTS_H
#define ENCODERS_TRAIL_CUTS_H

#include "encoders/model.h"

/* Parity rows are needed only for a fractional point, and a rematch finds better ones. */
void trail_separate(Model *model, const double *point, bool with_parity);

#endif
