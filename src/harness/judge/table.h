/* The report of `judge` as text: a row for each run, and a summary. */
#ifndef HARNESS_JUDGE_TABLE_H
#define HARNESS_JUDGE_TABLE_H

#include "commands/text.h"
#include "harness/judge/comparison.h"
#include "harness/judge/tally.h"

typedef struct {
    const JudgeSettings *settings;
    int board_width, optimum_width, seed_width; /* the last is 0 unless runs differ by their seed */
} Table;

Table table_new(const JudgeSettings *settings, uint64_t last_seed);
/* Widens the columns. Every board is fitted first, so that a row can be shown when it is known. */
void table_fit(Table *table, const BoardFacts *board);
void table_print_head(Text *text, const Table *table);
void table_print_row(Text *text, const Table *table, const Judgement *judgement);
/* `comparison` is NULL without a baseline. */
void table_print_summary(Text *text, const Table *table, const Tally *tally,
                         const Comparison *comparison);

#endif
