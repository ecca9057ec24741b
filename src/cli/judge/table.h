/* The rulings and their summary as text. */
#ifndef CLI_JUDGE_TABLE_H
#define CLI_JUDGE_TABLE_H

#include "cli/judge/tally.h"

#include <stdio.h>

/* The widths are fixed before the first row, so that each row can be shown when it is known. */
typedef struct {
    int board_width, optimum_width;
    int seed_width; /* 0 for no such column */
    bool timed;
    double max_gap;
} Table;

Table table_new(bool timed, double max_gap);
void table_fit_board(Table *table, const char *board, Optimum optimum);
void table_fit_seed(Table *table, uint64_t seed);

void table_print_head(FILE *stream, const Table *table);
void table_print_row(FILE *stream, const Table *table, const Ruling *ruling);
void table_print_summary(FILE *stream, const Table *table, const Tally *tally);

#endif
