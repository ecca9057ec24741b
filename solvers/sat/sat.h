/* The `sat` backend: one incremental SAT solver lowers the bound core by core. Each file uses only
 * files below it in this list.
 *
 *   sat          asks the solver for beams, and lowers the bound by each core
 *   softs        writes the objective as weighted soft literals
 *   beams        gives the solver a model, and excludes the stray loops of its solutions
 *   sections     writes what every beam does at a narrow cross-section of the board
 *   engine       hides the differences between SAT libraries
 *   ipasir       declares the libraries' common interface */
#ifndef SOLVERS_SAT_SAT_H
#define SOLVERS_SAT_SAT_H

#include "solvers/backend.h"

/* These are the `open` and `run` of a Backend. */
void *sat_open(Arena *arena, const BackendInput *input);
bool sat_run(void *state);

#endif
