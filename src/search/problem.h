/* The question that a solve answers. */
#ifndef SEARCH_PROBLEM_H
#define SEARCH_PROBLEM_H

#include "api/options.h"
#include "base/arena.h"
#include "board/restrictions.h"

typedef struct {
    const Board *board;
    int target; /* 0 asks for the optimum */
    Restrictions restrictions;
    bool is_ranking_step; /* this is one of the subsolves of ranking.h */
    /* For tests: NULL, or an optimal answer. Every row, fixing and bound is then checked against
     * it, and one that excludes it is an internal error at the place where it was made. */
    const Answer *known;
} Problem;

/* The question that the options ask of the board. */
Problem problem_of(const Board *board, const em_options *options);
/* Drops a limit on mirrors that no answer on the board can exceed. */
void problem_drop_loose_limit(Problem *problem);
/* A bound that needs no proof: a beam passes each cell at most twice, and a pass has length 2. */
int problem_trivial_bound(const Problem *problem);
/* With a beam of this strength in hand, only beams stronger than the cutoff matter. */
int problem_cutoff(const Problem *problem, int strength);
/* The answer's strength by the rules; 0 unless it is valid and obeys the restrictions. */
int problem_strength(const Problem *problem, const Answer *answer);

/* The board's cells with `.` for each `?`, and no entry yet. */
Answer answer_in_arena(Arena *arena, const Board *board);

#endif
