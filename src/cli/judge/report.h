/* The report of `judge`. Standard output gets each row of the table as soon as it is known; a file
 * or JSON is written once, at the end. */
#ifndef CLI_JUDGE_REPORT_H
#define CLI_JUDGE_REPORT_H

#include "cli/judge/judgement.h"
#include "cli/report.h"

#include <stdio.h>

enum { WORST_COUNT = 3 };

/* The totals so far, in constant memory. */
typedef struct {
    size_t boards, runs, verdicts[VERDICT_COUNT];
    size_t always_optimal, ever_optimal, unproved; /* boards */
    size_t beyond, undecided, gaps, timed;         /* runs */
    double gap_sum, seconds_sum, seconds_max;
    Judgement worst[WORST_COUNT + 1]; /* one a board, the widest gap first; the last is scratch */
    int worst_count;
    ExitCode code;
    struct {
        size_t runs, optimal;
        bool proved;
        Judgement worst;
    } board; /* the one that is being added */
} Tally;

typedef struct {
    /* The caller sets these, and the rest to zero. */
    const Output *output;
    bool json, timed;
    bool seeded; /* runs differ by their seed */
    double max_gap;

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
