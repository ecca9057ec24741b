/* Running a command, and waiting for a child. signals_fork makes one that runs no command. */
#ifndef OS_PROCESS_H
#define OS_PROCESS_H

#include "os/files.h"

#include <sys/types.h>

/* The processors that this process may use. */
int process_cores(void);
/* Waits for the child to end, and returns its wait status. */
int process_wait(pid_t child);

typedef enum {
    ENDED_BY_EXIT,
    ENDED_BY_SIGNAL,
    ENDED_BY_TIME,
    ENDED_BY_MEMORY,
    ENDED_BY_FLOOD
} Ending;

typedef struct {
    double time_limit; /* in seconds */
    size_t max_output; /* in bytes; more is a flood */
    int megabytes;     /* resident in any one process; 0 for no limit */
} ProcessLimits;

typedef struct {
    double seconds;
    double cpu_seconds; /* of all the processes together */
    double megabytes;   /* the most that one process had resident, in MiB */
} Usage;

typedef struct {
    Ending ending;
    int number; /* the exit code or the signal */
    Usage usage;
    Input out;
    Input err; /* the last MiB */
} Execution;

/* Runs the command under `sh -c` with the file `input` as standard input, and leaves nothing that
 * it started behind. False, with errno set, only if it cannot be started or watched. Only for a
 * process with one thread. */
bool process_run(const char *command, int input, ProcessLimits limits, Execution *execution);
/* Needed after a failure too. */
void execution_free(Execution *execution);

#endif
