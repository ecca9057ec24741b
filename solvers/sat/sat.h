/* The `sat` backend: one incremental SAT solver lowers the bound core by core. */
#ifndef SOLVERS_SAT_SAT_H
#define SOLVERS_SAT_SAT_H

#include "solvers/backend.h"

void *sat_open(Arena *arena, const Task *task);
bool sat_run(void *state);

#endif
