/* Totals over the boards of each size, folder and family. */
#ifndef HARNESS_JUDGE_GROUPS_H
#define HARNESS_JUDGE_GROUPS_H

#include "harness/judge/cells.h"
#include "harness/judge/judgement.h"

typedef enum { BY_SIZE, BY_FOLDER, BY_FAMILY, GROUPING_COUNT } Grouping;

extern const char *const GROUPING_NAMES[GROUPING_COUNT];

/* Of one board or of many. All zero is empty. */
typedef struct {
    size_t boards, optimal, unproved; /* boards */
    size_t gaps;                      /* how many are in the sum */
    double gap_sum;
    /* The rest covers only the boards that a baseline has. Its gap on each is added as often as
     * the present one is, so that the two means can be compared. */
    size_t compared, compared_gaps;
    double compared_sum, baseline_sum;
} GapSums;

void sums_add(GapSums *sums, const GapSums *more);
/* These two need a gap. */
double sums_mean(const GapSums *sums);
TableCell sums_mean_cell(const GapSums *sums);

typedef struct {
    Grouping by;
    char *name;
    GapSums sums;
} BoardGroup;

/* All zero is empty. */
typedef struct {
    BoardGroup *at; /* in the order in which they got their first board */
    size_t count;
    json_t *places[GROUPING_COUNT]; /* from a name to its place */
} BoardGroups;

/* The family whose name begins the file's, as in `rooms-9x20-7.txt`, or NULL. */
const char *family_of(const char *path);

/* These two are false when out of memory. The second adds to each of the board's groups. */
bool groups_add_named(BoardGroups *groups, Grouping by, const char *name, const GapSums *sums);
bool groups_add(BoardGroups *groups, const BoardFacts *board, const GapSums *sums);
/* NULL if the board is in no group of that kind. */
const BoardGroup *groups_find(const BoardGroups *groups, Grouping by, const BoardFacts *board);
void groups_free(BoardGroups *groups);

json_t *groups_json(const BoardGroups *groups);
/* Appends the columns after a group's name or, for NULL, their headings. */
typedef void (*GroupPrinter)(Text *text, const BoardGroup *group, const void *user);
/* A table for each kind of group. Unless `all` is set, a long one is cut to its widest gaps. */
void groups_print(Text *text, const BoardGroups *groups, bool all, GroupPrinter print,
                  const void *user);

#endif
