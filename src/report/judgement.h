/* Compares a submission with what is known of the board's optimum. */
#ifndef REPORT_JUDGEMENT_H
#define REPORT_JUDGEMENT_H

#include "report/submission.h"

/* The optimum is from `best` to `bound`; both are 0 for a board with no beam. */
typedef struct {
    int best, bound;
} Optimum;

typedef struct {
    const char *path; /* not owned */
    uint64_t fingerprint;
    int height, width;              /* 0 if the board could not be read */
    Optimum optimum;                /* meaningless if it could not be solved */
    bool believed;                  /* its bound is a stored one, which this run has not proved */
    struct ComparedBoard *compared; /* its place in the baseline, or NULL; not owned */
} BoardFacts;

typedef struct {
    const BoardFacts *board;
    uint64_t seed;
    Submission submission;
    RunVerdict verdict;
    bool proved;            /* the optimum is the bound */
    double gap;             /* to the bound, from 0 to 1; a failure has 1 */
    double least_gap;       /* the same, to the best beam that is known */
    bool beyond, undecided; /* whether the gap is above --max-gap, or only may be */
    const char *answer;     /* the file that was judged, or NULL; not owned */
    bool shows_answer;      /* the board's name does not tell which file that is */
} Judgement;

/* `max_gap` is in percent. */
Judgement judgement_make(const BoardFacts *board, uint64_t seed, const Submission *submission,
                         double max_gap);
/* False when the trouble is the board's or ours, and no gap can be given. */
bool judgement_has_gap(const Judgement *judgement);
/* Whether the program is to blame for there being no valid answer. */
bool judgement_failed(const Judgement *judgement);
ExitCode judgement_code(const Judgement *judgement);

#endif
