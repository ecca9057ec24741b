/* The report of `judge`. Standard output gets each row of the table as soon as it is known; a file
 * or JSON is written once, at the end. */
#ifndef CLI_JUDGE_BULLETIN_H
#define CLI_JUDGE_BULLETIN_H

#include "cli/judge/docket.h"
#include "cli/judge/settings.h"
#include "cli/judge/table.h"
#include "cli/report.h"

typedef struct {
    const JudgeSettings *settings;
    const Output *output;
    Tally tally;
    Table table;
    FILE *stream; /* into `text`, which has not been written yet */
    char *text;
    size_t size;
    json_t *results;
} Bulletin;

bool bulletin_begin(Bulletin *bulletin, const JudgeSettings *settings, const Output *output,
                    const Docket *docket, Failure *failure);
bool bulletin_add(Bulletin *bulletin, const Ruling *ruling, Failure *failure);
/* `stopped` is for a run that a signal cut short. */
bool bulletin_end(Bulletin *bulletin, bool stopped, Failure *failure);
/* Accepts all zeros. */
void bulletin_free(Bulletin *bulletin);

#endif
