/* The report of `judge` as text: a row for each run, unless they are many, and a summary. */
#ifndef HARNESS_JUDGE_TABLE_H
#define HARNESS_JUDGE_TABLE_H

#include "harness/judge/baseline.h"
#include "harness/judge/tally.h"

typedef struct {
    const JudgeSettings *settings;
    int board_width, optimum_width, seed_width; /* the last is 0 unless runs differ by their seed */
    bool is_timed;                              /* a program was run */
    bool lists_runs;                            /* or else gives only the summary */
} Table;

/* `last_seed` is NULL unless runs differ by their seed. */
Table table_new(const JudgeSettings *settings, size_t runs, bool is_timed,
                const uint64_t *last_seed);
/* Widens the columns. Every board is fitted first, so that a row can be shown when it is known. */
void table_fit(Table *table, const BoardFacts *board);
void table_print_head(Text *text, const Table *table);
void table_print_row(Text *text, const Table *table, const Judgement *judgement);
/* `baseline` may be NULL. */
void table_print_summary(Text *text, const Table *table, const Tally *tally,
                         const Baseline *baseline);

#endif
