/* An explanation is an account, what the search adds to it, and a conclusion. */
#ifndef EXPLAIN_EXPLANATION_H
#define EXPLAIN_EXPLANATION_H

#include "explain/account.h"

typedef struct {
    const Account *account;
    const Answer *answer; /* the best, or NULL */
    int strength;
    int bound;     /* the lesser of the account's and the search's */
    bool verified; /* a certificate of that bound has passed the checker */
} Explanation;

/* The steps from index 0; false after the last. */
bool explanation_step(const Explanation *explanation, int index, AccountStep *step);
void explanation_headline(const Explanation *explanation, char *text, size_t size);

/* How much of the words fits on a line of so many columns, without breaking one. */
int line_length(const char *words, int columns);
void explanation_write_text(const Explanation *explanation, Text *out);
void explanation_write_svg(const Explanation *explanation, const Board *board, Text *out);

#endif
