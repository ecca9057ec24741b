/* States a relaxation's bound as rows of the trail model, so that a backend starts from that
 * bound. */
#ifndef ENCODERS_TRAIL_CORES_H
#define ENCODERS_TRAIL_CORES_H

#include "bounds/moats.h"
#include "encoders/model.h"

/* Restricts the model to the wires that the relaxation has not ruled out. If the relaxation has
 * been matched, the rows of its pockets and moats become the model's known cores. */
void trail_focus(Model *model, const Relaxation *relaxation);
/* Writes the moats' parity rows in their order. Returns how many, which is fewer than all only if
 * they are very large. */
int trail_write_moats(Model *model, const Moats *moats);

#endif
