/* How a version compares with the baseline, and the two gates on that. */
#ifndef HARNESS_JUDGE_COMPARISON_H
#define HARNESS_JUDGE_COMPARISON_H

#include "harness/judge/baseline.h"
#include "harness/judge/settings.h"
#include "harness/judge/statistics.h"

/* The sum of what the two measures show beyond chance. */
typedef enum { CHANGE_UNCLEAR, CHANGE_BETTER, CHANGE_WORSE, CHANGE_MIXED } Change;

/* Its counts are of different boards. */
typedef struct {
    const Baseline *baseline;
    size_t wins, ties, losses, not_compared;
    Sample gap_changes; /* for each compared board: its mean gap, less the baseline's */
    double margin;      /* of their mean; it needs two boards */
    size_t unequal;     /* compared boards with more runs in one version than in the other */
    double p_value;
    Change change;
} Comparison;

/* `boards` is how many files were judged. */
Comparison comparison_make(const Baseline *baseline, size_t boards);
/* Why the gates of the settings do not pass, or NULL. */
const char *comparison_objection(const Comparison *comparison, const JudgeSettings *settings);
void comparison_report(json_t **object, const Comparison *comparison);
/* A row for each board that got worse, whose name takes so many columns. */
void comparison_print_losses(Text *text, const Comparison *comparison, int width);
void comparison_print(Text *text, const Comparison *comparison, const JudgeSettings *settings);

#endif
