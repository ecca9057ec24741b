/* The simulator: one HTML file that holds a board, a starting answer and the best answer. */
#ifndef CLI_PAGE_H
#define CLI_PAGE_H

#include "cli/options.h"
#include "cli/output.h"

/* Solves the board and writes the page. Like every search, it ends the process.
 * The page opens with the answer, which may be NULL or invalid. */
ExitCode render_page(const Settings *settings, const em_board *board, const em_answer *answer,
                     const char *board_name, const Output *output);

#endif
