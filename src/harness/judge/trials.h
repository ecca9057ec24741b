/* For `judge --shrink`: decides whether a board shows the failure that is being shrunk. Workers
 * solve the board and run the program on it, as in the first two rounds. */
#ifndef HARNESS_JUDGE_TRIALS_H
#define HARNESS_JUDGE_TRIALS_H

#include "harness/judge/settings.h"
#include "harness/judge/shrunk.h"

/* Only the first three members are required. */
typedef struct {
    const JudgeSettings *settings;
    Shrunk *shrunk;
    Failure *failure; /* says why it is broken */
    bool broken;
    double rate;          /* the share of runs that show the failure on the smallest board */
    json_t *other_causes; /* the other failures that have been met, as a set; owned */
} Trials;

/* Runs the program again on the first board, which is the smallest so far. */
em_trial trials_repeat_first(Trials *trials);
/* Fills in the trial, whose board is set. If the failure is rare, it may be missed, and more often
 * so if the trial is `brief`. */
em_trial trials_try(Trials *trials, Trial *trial, bool brief);

#endif
