#ifndef CLI_SOLVE_H
#define CLI_SOLVE_H

#include "cli/options.h"

/* Solves the command line's board, for the optimum when the target is 0, and writes the outcome.
 * Returns only if the search cannot begin. */
ExitCode solve_board(const Settings *settings, int target);

#endif
