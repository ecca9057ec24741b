/* Clauses about the narrow cross-sections of a board, which every beam obeys.
 *
 * A *section* divides the junctions into those up to some slice (see SliceSpan) and those after it.
 * A beam is one trail, so two things hold at every section:
 *
 *   - If the beam visits both sides, it uses a link across the section.
 *   - It uses an odd number of those links exactly if its ends lie on different sides.
 *
 * Both follow from the junctions' rows and from connectivity, but only by reasoning along the whole
 * board, which the solver would have to do again for every core. Stated here, they let it refute a
 * core from its own neighbourhood and from the side on which each end lies. */
#ifndef SOLVERS_SAT_SECTIONS_H
#define SOLVERS_SAT_SECTIONS_H

#include "encoders/cnf/literals.h"

/* A model with no slices gets none. */
void write_sections(Clauses *clauses, const Literals *literals);

#endif
