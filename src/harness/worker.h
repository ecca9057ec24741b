/* A worker is this program, started afresh with WORKER_WORD before the command and its options. It
 * reads jobs, and answers each with one line of JSON, as the command itself would write it. */
#ifndef HARNESS_WORKER_H
#define HARNESS_WORKER_H

#include "cli/command.h"
#include "cli/output.h"
#include "commands/line.h"

#define WORKER_WORD "--worker"

/* Jobs come in, and lines go out, on one two-way pipe. Nothing is ever written to the other pipe:
 * its end tells the worker that the run is over or the parent is dead, as SIGTERM would. */
enum { WORKER_LIFELINE = STANDARD_INPUT, WORKER_CHANNEL = STANDARD_OUTPUT };

enum { JOB_MOST_WORDS = 6 };

/* A job is sent as its size in four bytes, and then texts that each end in a zero: the path, the
 * board, the start and the words. It is not JSON because a path may hold any bytes. */
typedef struct Job {
    const char *path;
    const char *board_text; /* in the contest's plain format */
    const em_board *board;
    const em_answer *start;            /* valid, or NULL */
    const char *words[JOB_MOST_WORDS]; /* the command's own; NULL after the last */
} Job;

/* In the parent: makes a job, and adds a word to it. `start` may be NULL. */
void job_begin(Text *job, const char *path, const em_board *board, const em_answer *start);
void job_add(Text *job, const char *word);
void job_add_number(Text *job, uint64_t number);
const char *job_path(const Text *job);

/* Serves jobs until there are no more. */
ExitCode worker_serve(const Command *command, const void *settings);
/* Answers the present job, and frees the line. A worker may exit with 0 after any answer, and the
 * next job then gets a new one. */
void worker_reply(json_t *line);

#endif
