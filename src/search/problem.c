#include "search/problem.h"

#include "base/numbers.h"
#include "board/check.h"

int problem_first_bound(const Problem *problem) {
    return 4 * problem->board->height * problem->board->width;
}

/* A target beyond every beam is cut down to size, so that sums with the cutoff cannot overflow. */
int problem_cutoff(const Problem *problem, int strength) {
    return larger(strength, smaller(problem->target - 1, problem_first_bound(problem)));
}

int problem_strength(const Problem *problem, const Answer *answer) {
    em_verdict verdict;
    return answer_check(problem->board, answer, &verdict) &&
                   restrictions_admit(&problem->restrictions, problem->board, answer)
               ? verdict.strength
               : 0;
}

em_status status_of(int strength, int bound, int target) {
    if (target > 0 && strength >= target)
        return EM_STATUS_REACHABLE;
    if (target > 0)
        return bound < target ? EM_STATUS_UNREACHABLE : EM_STATUS_UNKNOWN;
    if (strength == bound)
        return strength > 0 ? EM_STATUS_OPTIMAL : EM_STATUS_INFEASIBLE;
    return strength > 0 ? EM_STATUS_FEASIBLE : EM_STATUS_UNKNOWN;
}
