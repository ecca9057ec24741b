/* A trial beside what is known of the board's optimum. */
#ifndef CLI_JUDGE_RULING_H
#define CLI_JUDGE_RULING_H

#include "cli/judge/trial.h"

/* The optimum is from `best` to `bound`; both are 0 for a board with no beam. */
typedef struct {
    int best, bound;
} Optimum;

typedef enum {
    VERDICT_OPTIMAL,
    VERDICT_SUBOPTIMAL,
    VERDICT_UNPROVED, /* no stronger beam is known, and none is ruled out */
    VERDICT_INVALID,
    VERDICT_MISSING,
    VERDICT_CRASH,
    VERDICT_TIMEOUT,
    VERDICT_FLOOD,
    VERDICT_ERROR,
    VERDICT_FAULT, /* a valid answer is above the bound */
    VERDICT_COUNT
} Verdict;

extern const char *const VERDICT_NAMES[VERDICT_COUNT];

typedef struct {
    const char *board; /* its path; not owned */
    uint64_t seed;
    Trial trial;
    Optimum optimum; /* meaningless after an error */
    Verdict verdict;
    bool proved;            /* the optimum is the bound */
    double gap;             /* to the bound, from 0 to 1; a failure has 1 */
    bool beyond, undecided; /* whether the gap is above --max-gap, or only may be */
} Ruling;

/* `max_gap` is in percent. */
Ruling ruling_make(const char *board, uint64_t seed, const Trial *trial, Optimum optimum,
                   double max_gap);
/* False when the trouble is the board's or ours, and no gap can be given. */
bool ruling_has_gap(const Ruling *ruling);
/* Whether the program is to blame for there being no valid answer. */
bool ruling_failed(const Ruling *ruling);
ExitCode ruling_code(const Ruling *ruling);

#endif
