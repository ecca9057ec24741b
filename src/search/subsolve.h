/* A solve of another problem on the same board, as a step towards the answer to a question. It
 * obeys the limits of the whole solve, and adds to its statistics. */
#ifndef SEARCH_SUBSOLVE_H
#define SEARCH_SUBSOLVE_H

#include "search/incumbent.h"

/* Runs the stages of a solve. The schedule hands itself to the stages that need a subsolve. */
typedef void (*Schedule)(Arena *arena, Incumbent *incumbent);

/* The subsolve's incumbent, which the arena releases. Its options come from options_method. */
Incumbent *subsolve_new(Arena *arena, Incumbent *whole, Problem problem, const em_options *options);
/* Runs it, and passes any failure on to the arena. Returns whether its problem is settled. */
bool subsolve_run(Arena *arena, Incumbent *subsolve, Schedule schedule);

#endif
