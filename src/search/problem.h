/* The question that a solve answers, and when it has been answered. */
#ifndef SEARCH_PROBLEM_H
#define SEARCH_PROBLEM_H

#include "board/restrictions.h"
#include "exactmirrors.h"

typedef struct {
    const Board *board;
    int target; /* 0 asks for the optimum */
    Restrictions restrictions;
    /* For tests: NULL, or an optimal answer. Every row, fixing and bound is then checked against
     * it, and one that excludes it is an internal error at the place where it was made. */
    const Answer *known;
} Problem;

/* The bound before any search: a beam passes each cell at most twice. */
int problem_first_bound(const Problem *problem);
/* With a beam of this strength in hand, only beams stronger than the cutoff matter. */
int problem_cutoff(const Problem *problem, int strength);
/* The answer's strength by the rules; 0 unless it is valid and obeys the restrictions. */
int problem_strength(const Problem *problem, const Answer *answer);

/* The only place that decides "optimal". */
em_status status_of(int strength, int bound, int target);

static inline bool status_is_settled(em_status status) {
    return status != EM_STATUS_UNKNOWN && status != EM_STATUS_FEASIBLE;
}

#endif
