/* The parts that the tables of `judge` and `compare` share. */
#ifndef HARNESS_JUDGE_CELLS_H
#define HARNESS_JUDGE_CELLS_H

#include "commands/text.h"

typedef struct {
    char text[32];
} TableCell;

/* In percent. A gap that is not 0 is never shown as 0. One that is not exact is an upper limit. */
TableCell gap_cell(double gap, bool exact);
/* The amount and its unit, or a dash if it is negative, which means that it was not measured. */
TableCell amount_cell(double amount, int decimals, const char *unit);

/* Raises the width of a column, so that a user's text fits in it. */
void column_fit(int *width, const char *string);
/* Appends such a text as text_show does, and fills the column with spaces. */
void column_show(Text *text, int width, const char *string);

/* Appends the line that says on how many boards a bound was believed, unless on none. */
void print_believed(Text *text, size_t boards);

#endif
