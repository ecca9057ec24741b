/* The `sat` backend: one incremental SAT solver lowers the bound core by core. */
#ifndef SOLVERS_SAT_H
#define SOLVERS_SAT_H

#include "solvers/search.h"

/* Runs until the bound meets the floor or the search is stopped. */
void sat_solve(Arena *arena, Model *model, const Search *search);

#endif
