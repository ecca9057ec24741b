/* Solves one board under the settings, with hard limits. A solver that is deep in a call can be
 * stopped only by ending its process, so a search never returns: a command that solves many
 * boards forks for each, and passes the outcome back from `deliver`. */
#ifndef CLI_SEARCH_H
#define CLI_SEARCH_H

#include "cli/outcome.h"

/* The callbacks run on any thread, but never at once. Exactly one of `deliver` and `abandon` runs,
 * last, and gives the process's exit code. */
typedef struct {
    const Settings *settings;
    const char *board_path;
    int target;                                         /* 0 asks for the optimum */
    void (*observe)(const Outcome *so_far, void *user); /* ten times a second; may be NULL */
    ExitCode (*deliver)(const Outcome *outcome, void *user);
    ExitCode (*abandon)(const Failure *failure, void *user);
    void *user;
    bool certifies;
    const em_board *board; /* if the caller has read it; `board_path` and --start are then unused */
    const em_answer *start; /* with `board`: a valid answer, or NULL */
} Search;

_Noreturn void search_run(const Search *search);

#endif
