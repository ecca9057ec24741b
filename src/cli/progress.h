/* Progress on standard error: one line redrawn on a terminal, or plain lines with -v. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include "cli/outcome.h"

/* Starts as all zeros. */
typedef struct {
    int width;        /* of the line that stands on the terminal */
    int steps;        /* of the trace, that have been shown */
    double next_line; /* when a plain line is due even with no step */
} Progress;

/* With -v, a line for each step of the trace that is new. */
void progress_steps(Progress *progress, const CommonSettings *settings, const Outcome *so_far);
void progress_show(Progress *progress, const CommonSettings *settings, const Outcome *so_far);
/* Redraws the terminal's line, if there is a terminal. */
void progress_draw(Progress *progress, const char *line);
/* Erases the terminal's line, to make way for other text. */
void progress_clear(Progress *progress);

#endif
