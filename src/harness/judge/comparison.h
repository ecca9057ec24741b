/* How one version of a program compares with another, board by board. */
#ifndef HARNESS_JUDGE_COMPARISON_H
#define HARNESS_JUDGE_COMPARISON_H

#include "harness/judge/cells.h"
#include "harness/judge/judgement.h"
#include "harness/judge/statistics.h"

/* Sums over one version's runs on one board, as far as they could be judged. */
typedef struct {
    double runs, strength, failures;
    double timed, seconds;
    int strongest;
} Score;

/* The seconds are negative if no program ran. */
void score_add(Score *score, RunVerdict verdict, int strength, double seconds);
/* These two need a run. */
double score_mean_strength(const Score *score);
double score_mean_gap(const Score *score, int bound);
/* Positive if the first is the better, negative if the second is, and 0 for a tie. */
int score_order(const Score *first, const Score *second);

/* The sum of what the two measures show beyond chance. */
typedef enum { CHANGE_UNCLEAR, CHANGE_BETTER, CHANGE_WORSE, CHANGE_MIXED } Change;

/* Its counts are of different boards. All zero is empty. */
typedef struct {
    size_t wins, ties, losses;
    size_t unequal;                /* boards with more runs in one version than in the other */
    size_t fair_wins, fair_losses; /* on the others */
    Sample gap_changes;            /* for each board: its mean gap, less the other version's */
    /* comparison_end fills in these. */
    double margin; /* of the mean change; it needs two boards */
    double p_value;
    Change change;
} Comparison;

/* Both versions are measured against this bound. */
void comparison_add(Comparison *comparison, const Score *now, const Score *before, int bound);
void comparison_end(Comparison *comparison);
/* Adds its keys to the object. */
void comparison_report(json_t **object, const Comparison *comparison);
/* Such as "p = 0.031". */
TableCell comparison_p_cell(const Comparison *comparison);

#endif
