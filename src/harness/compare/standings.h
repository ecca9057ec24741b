/* The figures of `compare`: several saved reports, on the boards that all of them have. */
#ifndef HARNESS_COMPARE_STANDINGS_H
#define HARNESS_COMPARE_STANDINGS_H

#include "harness/judge/groups.h"
#include "harness/judge/saved.h"

/* One version of a program. Each board weighs the same, however many runs it has. */
typedef struct {
    SavedReport report;
    size_t refuted;     /* shared boards on which a known beam exceeds its report's bound */
    size_t place;       /* among the operands */
    Score *scores;      /* one for each shared board */
    GapSums sums;       /* of them all */
    BoardGroups groups; /* a place among these means the same group in every version */
    Score runs;         /* the sum of the scores' `runs`, `failures`, `timed` and `seconds` */
    Comparison to_next; /* against the version that follows it in the ranking, if there is one */
} Version;

/* The two versions with the narrowest mean gaps in one group, and how they compare there. */
typedef struct {
    const Version *first, *second;
    Comparison comparison;
} GroupWinner;

/* All zero is empty. */
typedef struct {
    Version *versions; /* the best first */
    size_t count;
    BoardFacts *boards; /* those that are shared, each with all that any report knows of it */
    size_t board_count;
    Version best_of_all;  /* has the strongest answer of any run on each board, and no report */
    GroupWinner *winners; /* one for each place among the groups; NULL with a single version */
} Standings;

/* Ranks the versions, whose reports have been read. It fails if they share no board. */
bool standings_make(Standings *standings, Failure *failure);
double standings_gap(const Standings *standings, const Version *version, size_t board);
/* Negative if no program was timed. */
double version_seconds(const Version *version);
void standings_free(Standings *standings);

#endif
