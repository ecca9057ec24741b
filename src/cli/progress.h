/* What is said of a search on standard error: its progress, and its summary. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include "commands/outcome.h"

/* Starts as all zeros. */
typedef struct {
    int steps;        /* of the trace, that have been shown */
    double next_line; /* when a plain line is due even with no step */
} Progress;

/* Redraws one line on a terminal, or with -v says plain lines. The last call has `ended` set, and
 * shows only the trace's last steps. */
void progress_show(Progress *progress, const CommonSettings *settings, const Outcome *so_far,
                   bool ended);
/* Says why memory ran short, if it did, and then the summary line. Returns outcome_code. */
ExitCode outcome_summarise(const Outcome *outcome, const CommonSettings *settings);

#endif
