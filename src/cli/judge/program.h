/* Runs the user's command once, and leaves nothing of its process group behind. */
#ifndef CLI_JUDGE_PROGRAM_H
#define CLI_JUDGE_PROGRAM_H

#include "cli/input.h"

typedef enum { ENDED_BY_EXIT, ENDED_BY_SIGNAL, ENDED_BY_TIME, ENDED_BY_FLOOD } Ending;

typedef struct {
    Ending ending;
    int number; /* the exit code or the signal */
    double seconds;
    Input out; /* up to the size of the largest answer */
    Input err; /* the last MiB */
} Execution;

/* Runs the command under `sh -c`, with `input` as a file on standard input. Whatever the command
 * does is no failure. Only for a worker process with one thread: it takes over SIGCHLD. */
bool program_run(const char *command, const Input *input, double time_limit, Execution *execution,
                 Failure *failure);
/* Needed after a failure too. */
void execution_free(Execution *execution);

#endif
