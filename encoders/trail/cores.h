/* Rows that are known to give a good bound before any search. */
#ifndef ENCODERS_TRAIL_CORES_H
#define ENCODERS_TRAIL_CORES_H

#include "encoders/model.h"

/* Narrows the model to the relaxation's wires, and makes known cores of its pockets and moats. */
void trail_focus(Model *model, const Relaxation *relaxation);

#endif
