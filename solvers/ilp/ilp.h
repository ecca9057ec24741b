/* The `ilp` backend: branch and cut. */
#ifndef SOLVERS_ILP_ILP_H
#define SOLVERS_ILP_ILP_H

#include "solvers/backend.h"

void *ilp_open(Arena *arena, const Task *task);
bool ilp_run(void *state);

#endif
