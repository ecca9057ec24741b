/* The totals of the rulings so far, in constant memory. */
#ifndef CLI_JUDGE_TALLY_H
#define CLI_JUDGE_TALLY_H

#include "cli/judge/ruling.h"

enum { WORST_COUNT = 3 };

/* Starts as all zeros. */
typedef struct {
    size_t boards, runs, verdicts[VERDICT_COUNT];
    size_t always_optimal, ever_optimal, unproved; /* boards */
    size_t beyond, undecided, gaps, timed;         /* runs */
    double gap_sum, seconds_sum, seconds_max;
    Ruling worst[WORST_COUNT + 1]; /* one a board, the widest gap first; the last is scratch */
    int worst_count;
    ExitCode code;
    struct {
        size_t runs, optimal;
        bool proved;
        Ruling worst;
    } board; /* the one that is being added */
} Tally;

void tally_add(Tally *tally, const Ruling *ruling);
/* Follows the last ruling of each board. Does nothing if there has been none. */
void tally_end_board(Tally *tally);

#endif
