/* The totals of `judge`: over all boards, and by group. */
#ifndef HARNESS_JUDGE_TALLY_H
#define HARNESS_JUDGE_TALLY_H

#include "harness/judge/groups.h"
#include "harness/judge/saved.h"

enum { WORST_COUNT = 3 };

/* All zero is empty. */
typedef struct {
    size_t boards, runs, verdicts[VERDICT_COUNT];
    size_t always_optimal, ever_optimal, unproved, believed; /* boards */
    size_t beyond, undecided, gaps, timed;                   /* runs */
    double gap_sum, least_gap_sum, seconds_sum, cpu_sum, seconds_max, megabytes_max;
    Judgement worst[WORST_COUNT + 1]; /* one a board, the widest gap first; the last is scratch */
    int worst_count;
    Judgement worst_failure; /* of the runs known to fall short; it has no board if none does */
    double widest_valid_gap; /* of a suboptimal run; 0 if there is none */
    json_t *drawing;         /* the command that draws that run, or NULL */
    BoardGroups groups;
    ExitCode code;
    struct {
        size_t runs, optimal, gaps;
        double gap_sum;
        bool proved;
        Judgement worst;
    } board; /* the one that is being added */
} Tally;

/* A board's runs come one after another. Each is also added to its place in the baseline.
 * The second function ends the last board. Both are false when out of memory. */
bool tally_add(Tally *tally, const Judgement *judgement, json_t *drawing);
bool tally_end_board(Tally *tally);
/* CODE_NO if the mean gap is above this percentage, and CODE_LIMIT if it only may be. */
ExitCode tally_hold_mean(const Tally *tally, double max_mean_gap);
void tally_raise_code(Tally *tally, ExitCode code);
void tally_free(Tally *tally);

#endif
