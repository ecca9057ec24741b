/* Runs a command within limits, and measures it. */
#ifndef OS_PROCESS_H
#define OS_PROCESS_H

#include "os/files.h"

typedef enum { ENDED_BY_ITSELF, ENDED_BY_TIME, ENDED_BY_MEMORY, ENDED_BY_FLOOD } Ending;

typedef struct {
    double time_limit; /* in seconds */
    size_t max_output; /* in bytes; more is a flood */
    int megabytes;     /* resident in any one process; 0 for no limit */
} ProcessLimits;

typedef struct {
    Ending ending;
    int status, signal; /* as system_describe_ending takes them */
    Usage usage;
    Text out;
    Text err; /* the last MiB */
} Execution;

/* Runs the command in the system's shell with the file `input` as standard input, and leaves
 * nothing that it started behind. A stop signal that this process notes ends it too. What is
 * measured is all that this process has ever started, so a process calls this only once. False,
 * with errno set, if it cannot be run. */
bool process_run(const char *command, int input, ProcessLimits limits, Execution *execution);
/* A uv_alloc_cb and a uv_read_cb for a stream whose `data` is a Text. At the stream's end, or when
 * out of memory, they stop reading, which uv_is_active then shows. */
void stream_reserve(uv_handle_t *stream, size_t suggested, uv_buf_t *buffer);
void stream_commit(uv_stream_t *stream, ssize_t count, const uv_buf_t *buffer);

#endif
