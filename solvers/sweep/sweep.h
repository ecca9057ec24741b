/* The `sweep` backend: dynamic programming along a narrow wire graph. It needs no model. */
#ifndef SOLVERS_SWEEP_SWEEP_H
#define SOLVERS_SWEEP_SWEEP_H

#include "solvers/backend.h"

void *sweep_open(Arena *arena, const Task *task);
bool sweep_run(void *state);

#endif
