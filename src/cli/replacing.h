/* The one rule for every file that the program writes: an output may replace an earlier output of
 * its kind that is worth no more. Anything else is refused before the work starts, stays in the
 * output's place, or is moved beside it. */
#ifndef CLI_REPLACING_H
#define CLI_REPLACING_H

#include "cli/contents.h"
#include "commands/settings.h"
#include "os/saving.h"

/* A place to write to, and what is written there. Only the first two members are required. */
typedef struct {
    Destination file;
    Contents kind;
    const em_board *board;     /* that it speaks of; without it, no answer can be weighed */
    const em_options *options; /* of the question that it answers; NULL for the plain one */
    uv_stat_t *written; /* of a file that a run renews: as the run left it, or all zero at first */
    bool is_quiet;      /* nothing is said if the old file stays */
} Output;

typedef enum {
    OLD_GOES,
    OLD_IS_EQUAL, /* it is written again, and is still not this run's own */
    OLD_STAYS,    /* it is the better answer to the same question */
    OLD_MOVES
} OldFile;

/* Fails if the regular file at that path holds anything but an output of this kind. */
bool replacing_allows(const char *path, Contents kind, Failure *failure);
/* What becomes of the regular file that is there now, if this is written. For OLD_MOVES, `aside`
 * gets the new name. */
OldFile replacing_decide(const Output *output, const char *bytes, size_t size,
                         char aside[PATH_SIZE]);

#endif
