#include "cli/judge/tally.h"

#include <math.h>

void tally_add(Tally *tally, const Ruling *ruling) {
    const ExitCode code = ruling_code(ruling);
    tally->code = code > tally->code ? code : tally->code;
    tally->runs++;
    tally->verdicts[ruling->verdict]++;
    tally->beyond += ruling->beyond;
    tally->undecided += ruling->undecided;
    tally->gaps += ruling_has_gap(ruling);
    tally->gap_sum += ruling->gap;
    if (ruling->trial.seconds >= 0) {
        tally->timed++;
        tally->seconds_sum += ruling->trial.seconds;
        tally->seconds_max = fmax(tally->seconds_max, ruling->trial.seconds);
    }
    if (tally->board.runs++ == 0 || ruling->gap > tally->board.worst.gap)
        tally->board.worst = *ruling;
    tally->board.optimal += ruling->verdict == VERDICT_OPTIMAL;
    tally->board.proved |= ruling->proved;
}

static void rank(Tally *tally, const Ruling *ruling) {
    int place = tally->worst_count;
    for (; place > 0 && tally->worst[place - 1].gap < ruling->gap; place--)
        tally->worst[place] = tally->worst[place - 1];
    tally->worst[place] = *ruling;
    tally->worst_count += tally->worst_count < WORST_COUNT;
}

void tally_end_board(Tally *tally) {
    if (tally->board.runs == 0)
        return;
    tally->boards++;
    tally->always_optimal += tally->board.optimal == tally->board.runs;
    tally->ever_optimal += tally->board.optimal > 0;
    tally->unproved += !tally->board.proved;
    if (tally->board.worst.gap > 0)
        rank(tally, &tally->board.worst);
    tally->board.runs = tally->board.optimal = 0;
    tally->board.proved = false;
}
