/* How a run of `judge` compares with an earlier report, and the two gates on that. */
#ifndef HARNESS_JUDGE_BASELINE_H
#define HARNESS_JUDGE_BASELINE_H

#include "harness/judge/saved.h"
#include "harness/judge/settings.h"

/* All zero is empty. */
typedef struct {
    SavedReport report;
    size_t found; /* the successes of baseline_find */
    /* baseline_compare fills in these. */
    Comparison comparison;
    size_t not_compared;   /* files */
    const char *objection; /* why a gate of the settings does not pass, or NULL */
} Baseline;

/* NULL unless the baseline has this very board. */
SavedBoard *baseline_find(Baseline *baseline, const BoardFacts *board);
/* Call it after looking for each of `count` boards. It fails if none was found, and gives a note,
 * even under --quiet, unless the two sets of boards are known to be the same. */
bool baseline_check_cover(const Baseline *baseline, size_t count, Failure *failure);
/* `boards` is how many files were judged. */
void baseline_compare(Baseline *baseline, size_t boards, const JudgeSettings *settings);

/* Adds its keys to the object. */
void baseline_report(json_t **object, const Baseline *baseline);
/* A row for each of the `most` boards that have lost most, whose names take so many columns. */
void baseline_print_losses(Text *text, const Baseline *baseline, size_t most, int width);
void baseline_print(Text *text, const Baseline *baseline);

#endif
