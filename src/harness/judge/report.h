/* The report of `judge`. Standard output gets each row of the table as soon as it is known; a file
 * or JSON is written once, at the end. */
#ifndef HARNESS_JUDGE_REPORT_H
#define HARNESS_JUDGE_REPORT_H

#include "cli/output.h"
#include "commands/missions.h"
#include "harness/judge/shrunk.h"
#include "harness/judge/table.h"

typedef struct {
    const JudgeSettings *settings;
    const Output *output;
    const Output *saved; /* the file of --save, or NULL */
    json_t *skipped;     /* the files that were passed over */
    Baseline *baseline;  /* NULL for none */
    Tally tally;
    Table table;
    Shrunk shrunk;
    Text text;       /* what has not been written yet */
    json_t *results; /* for JSON: one for each run, which is null until that is judged */
} JudgeReport;

/* The caller has set the first five members and the table, and left the others zero. */
void judge_report_begin(JudgeReport *report, size_t runs);
/* A board's runs come one after another. `run` is the place among the results.
 * `drawing` is a JSON string, or NULL. */
bool judge_report_add(JudgeReport *report, size_t run, const Judgement *judgement, json_t *drawing,
                      Failure *failure);
/* `stopped` is for a run that a signal cut short. */
bool judge_report_end(JudgeReport *report, bool stopped, Failure *failure);
void judge_report_free(JudgeReport *report);

#endif
