#include "harness/judge/tally.h"

#include <math.h>
#include <string.h>

static const double ROUNDING_PERCENT = 1e-9; /* more than a sum of gaps loses */

static void rank(Tally *tally, const Judgement *judgement) {
    int place = tally->worst_count;
    for (; place > 0 && tally->worst[place - 1].gap < judgement->gap; place--)
        tally->worst[place] = tally->worst[place - 1];
    tally->worst[place] = *judgement;
    tally->worst_count += tally->worst_count < WORST_COUNT;
}

static bool join_groups(Tally *tally, const BoardFacts *board) {
    const size_t gaps = tally->board.gaps;
    GapSums sums = {.boards = 1,
                    .optimal = tally->board.optimal == tally->board.runs,
                    .unproved = !tally->board.proved,
                    .gaps = gaps,
                    .gap_sum = tally->board.gap_sum};
    if (board->compared) {
        sums.compared = 1;
        sums.compared_gaps = gaps;
        sums.compared_sum = sums.gap_sum;
        sums.baseline_sum =
            (double)gaps * score_mean_gap(&board->compared->score, board->optimum.bound);
    }
    return groups_add(&tally->groups, board, &sums);
}

bool tally_end_board(Tally *tally) {
    const BoardFacts *board = tally->board.worst.board;
    if (!board)
        return true;
    tally->boards++;
    tally->always_optimal += tally->board.optimal == tally->board.runs;
    tally->ever_optimal += tally->board.optimal > 0;
    tally->unproved += !tally->board.proved;
    tally->believed += board->believed;
    if (board->compared)
        board->compared->copies++;
    if (tally->board.worst.gap > 0)
        rank(tally, &tally->board.worst);
    const bool ended = !tally->board.gaps || join_groups(tally, board);
    memset(&tally->board, 0, sizeof tally->board);
    return ended;
}

static void add_to_board(Tally *tally, const Judgement *judgement) {
    if (tally->board.runs++ == 0 || judgement->gap > tally->board.worst.gap)
        tally->board.worst = *judgement;
    tally->board.optimal += judgement->verdict == VERDICT_OPTIMAL;
    tally->board.proved |= judgement->proved;
    tally->board.gaps += judgement_has_gap(judgement);
    tally->board.gap_sum += judgement->gap;
    if (judgement->board->compared)
        score_add(&judgement->board->compared->now, judgement->verdict, judgement->strength,
                  judgement->usage.seconds);
}

bool tally_add(Tally *tally, const Judgement *judgement, json_t *drawing) {
    if (judgement->board != tally->board.worst.board && !tally_end_board(tally))
        return false;
    tally_raise_code(tally, judgement_code(judgement));
    tally->runs++;
    tally->verdicts[judgement->verdict]++;
    tally->beyond += judgement->beyond;
    tally->undecided += judgement->undecided;
    tally->gaps += judgement_has_gap(judgement);
    tally->gap_sum += judgement->gap;
    tally->least_gap_sum += judgement->least_gap;
    const Usage *usage = &judgement->usage;
    if (usage->seconds >= 0) {
        tally->timed++;
        tally->seconds_sum += usage->seconds;
        tally->cpu_sum += usage->cpu_seconds;
        tally->seconds_max = fmax(tally->seconds_max, usage->seconds);
        tally->megabytes_max = fmax(tally->megabytes_max, usage->megabytes);
    }
    if (judgement->verdict == VERDICT_SUBOPTIMAL && judgement->gap > tally->widest_valid_gap) {
        tally->widest_valid_gap = judgement->gap;
        json_decref(tally->drawing);
        tally->drawing = json_incref(drawing);
    }
    if (judgement->least_gap > tally->worst_failure.least_gap)
        tally->worst_failure = *judgement;
    add_to_board(tally, judgement);
    return true;
}

ExitCode tally_hold_mean(const Tally *tally, double max_mean_gap) {
    const double allowed = (max_mean_gap + ROUNDING_PERCENT) / 100 * (double)tally->gaps;
    if (tally->least_gap_sum > allowed)
        return CODE_NO;
    return tally->gap_sum > allowed ? CODE_LIMIT : CODE_YES;
}

void tally_raise_code(Tally *tally, ExitCode code) {
    tally->code = code > tally->code ? code : tally->code;
}

void tally_free(Tally *tally) {
    groups_free(&tally->groups);
    json_decref(tally->drawing);
}
