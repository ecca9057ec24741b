/* The report of `judge`. Standard output gets each row of the table as soon as it is known; a file
 * or JSON is written once, at the end. */
#ifndef CLI_JUDGE_REPORT_H
#define CLI_JUDGE_REPORT_H

#include "cli/judge/tally.h"
#include "cli/report.h"

#include <stdio.h>

typedef struct {
    /* The caller sets these, and the rest to zero. */
    const Output *output;
    bool json, timed, quiet;
    bool compared, no_regression; /* with a baseline */
    bool seeded;                  /* runs differ by their seed */
    double max_gap, max_mean_gap;

    Tally tally;
    int board_width, optimum_width, seed_width;
    FILE *stream; /* into `text`, which has not been written yet */
    char *text;
    size_t size;
    json_t *results;
} JudgeReport;

/* Widens the columns. Every board is fitted first, so that a row can be shown when it is known. */
void judge_report_fit(JudgeReport *report, const char *board, Optimum optimum);
bool judge_report_begin(JudgeReport *report, uint64_t last_seed, Failure *failure);
/* A board's runs come one after another. */
bool judge_report_add(JudgeReport *report, const Judgement *judgement, Failure *failure);
/* `stopped` is for a run that a signal cut short. */
bool judge_report_end(JudgeReport *report, bool stopped, Failure *failure);
void judge_report_free(JudgeReport *report);

#endif
