/* The steps of an exact solve of a wire graph, whole or a window. */
#ifndef SEARCH_EXACT_H
#define SEARCH_EXACT_H

#include "exactmirrors.h"
#include "graph/moats.h"
#include "solvers/search.h"

/* Gives the search a first beam and a first bound from the matching, and returns its moats. */
Moats solve_relaxed(Arena *arena, const Graph *graph, const Search *search);
Model *model_with_cores(Arena *arena, const Graph *graph, const Moats *moats);
void solve_model(Arena *arena, Model *model, em_backend backend, const Search *search);

#endif
