/* An earlier report of `judge --json`, with which the boards' scores are compared. */
#ifndef HARNESS_JUDGE_BASELINE_H
#define HARNESS_JUDGE_BASELINE_H

#include "harness/judge/judgement.h"

/* Sums over the runs on one board that could be judged. */
typedef struct {
    double runs, strength, failures;
} Score;

void score_add(Score *score, RunVerdict verdict, double strength);

/* One board, however many files hold a copy of it. The runs on all of them are taken together. */
typedef struct ComparedBoard {
    Score before, now;
    double best, bound;       /* as the baseline has them */
    const BoardFacts *judged; /* the first copy among the present boards, or NULL */
    size_t copies;            /* that have been judged now */
} ComparedBoard;

/* All zero is empty. */
typedef struct {
    const char *name;
    ComparedBoard *boards;
    size_t count, found;              /* the second counts the successes of baseline_find */
    json_t *by_path, *by_fingerprint; /* objects of indices into `boards` */
    bool lacks_fingerprints; /* as a report of release 1.0 does, which alone is indexed by path */
} Baseline;

bool baseline_read(Baseline *baseline, const char *path, Failure *failure);
/* NULL unless the baseline has this very board. */
ComparedBoard *baseline_find(Baseline *baseline, const BoardFacts *board);
/* Call it after looking for each of `count` boards. It fails if none was found, and gives a note,
 * even under --quiet, unless the two sets of boards are known to be the same. */
bool baseline_check_cover(const Baseline *baseline, size_t count, Failure *failure);
void baseline_free(Baseline *baseline);

#endif
