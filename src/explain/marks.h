/* The SVG marks that go over a board to show a step. They are in the board's units, and have
 * classes by which the web page gives them its own colours. */
#ifndef EXPLAIN_MARKS_H
#define EXPLAIN_MARKS_H

#include "explain/account.h"

typedef struct {
    const Board *board;
    const Account *account;
    char id[32]; /* begins the id of everything that is defined once and shown again */
    Text *out;
} Marks;

/* The wires of each step and the free cells' dots, for a `defs` element. */
void marks_define(const Marks *marks);
/* Everything that shows the account's step. */
void marks_write_step(const Marks *marks, int index);
/* The step without its lengths, and every one of its regions whose `level` is the given one. */
void marks_write_regions(const Marks *marks, int index, const int *level, int shown);

#endif
