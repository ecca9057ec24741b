/* Solves one board with hard limits. A solver that is deep in a call can be stopped only by ending
 * its process, so a command that solves many boards does so in workers. */
#ifndef CLI_SEARCH_H
#define CLI_SEARCH_H

#include "commands/outcome.h"

typedef struct {
    const CommonSettings *common; /* has the options, and says what progress is shown */
    const em_board *board;        /* NULL to have the first operand read, within the limits */
    const char *start_path;       /* without `board`; may be NULL */
    int sized_mission;            /* without `board`: the mission whose size it must have, or 0 */
} SearchRequest;

typedef struct LimitedSearch LimitedSearch;

/* A command's part of a search. It must call search_wait until that is false, or search_finish.
 * It then writes the result, and returns the exit code. */
typedef ExitCode (*SearchReporter)(LimitedSearch *search, void *user);

/* Solves on this thread, and calls `report` once. A long search is reported from another thread
 * while it runs. A short one is reported afterwards, since a thread would cost more than the
 * search. If the solver has not stopped when `report` returns, or after a signal, this ends the
 * process. */
ExitCode search_run(const SearchRequest *request, SearchReporter report, void *user);

/* Shows the progress while it waits. Returns true with a better result, up to twice a second, and
 * false with the last one. An outcome is valid until the next call. */
bool search_wait(LimitedSearch *search, Outcome *outcome);
/* Waits for the last one. */
Outcome search_finish(LimitedSearch *search);
/* After that: why the search has failed, or NULL. The outcome may have a traced answer even so. */
const Failure *search_failure(const LimitedSearch *search);

#endif
