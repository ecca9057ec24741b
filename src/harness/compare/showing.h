/* What `compare` writes. */
#ifndef HARNESS_COMPARE_SHOWING_H
#define HARNESS_COMPARE_SHOWING_H

#include "cli/output.h"
#include "harness/compare/standings.h"

/* In ranking.c. The text needs two versions. `all` is as in groups_print. */
json_t *ranking_json(const Standings *standings);
void ranking_print(Text *text, const Standings *standings, bool all);
/* A line for each reason why the figures cover less, or are less certain, than one would expect. */
void ranking_print_notes(Text *text, const Standings *standings);

/* In plot.c: as SVG, the share of the boards that each version has within each gap. */
void plot_write(Text *svg, const Standings *standings);

/* In single.c: shows a report, which has kept its results, as `judge` showed it. */
bool single_show(const SavedReport *saved, bool all, const Output *output, Failure *failure);

#endif
