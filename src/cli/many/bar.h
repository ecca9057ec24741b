/* A progress bar on standard error, shown only on a terminal and without -q or -v. */
#ifndef CLI_MANY_BAR_H
#define CLI_MANY_BAR_H

#include "cli/progress.h"

typedef struct {
    bool wanted;
    size_t total;
    double began, next_draw;
    Progress line;
} Bar;

Bar bar_begin(const CommonSettings *settings, size_t total);
/* Draws at most ten times a second, unless the bar has been erased. */
void bar_show(Bar *bar, size_t done);
/* Erases the bar, to make way for other text. */
void bar_clear(Bar *bar);

#endif
