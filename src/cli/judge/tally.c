#ifndef _GNU_SOURCE
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): strverscmp
#endif
#include "cli/judge/tally.h"

#include <libgen.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double ROUNDING_PERCENT = 1e-9; /* more than a sum of gaps loses */

static void rank(Tally *tally, const Judgement *judgement) {
    int place = tally->worst_count;
    for (; place > 0 && tally->worst[place - 1].gap < judgement->gap; place--)
        tally->worst[place] = tally->worst[place - 1];
    tally->worst[place] = *judgement;
    tally->worst_count += tally->worst_count < WORST_COUNT;
}

static BoardGroup *find_group(Tally *tally, Grouping by, const char *name) {
    for (size_t i = tally->group_count; i-- > 0;)
        if (tally->groups[i].by == by && strcmp(tally->groups[i].name, name) == 0)
            return &tally->groups[i];
    BoardGroup *grown = reallocarray(tally->groups, tally->group_count + 1, sizeof *grown);
    if (!grown)
        return NULL;
    tally->groups = grown;
    grown[tally->group_count] = (BoardGroup){by, .name = strdup(name)};
    return grown[tally->group_count].name ? &grown[tally->group_count++] : NULL;
}

static bool join_group(Tally *tally, Grouping by, const char *name) {
    BoardGroup *group = find_group(tally, by, name);
    if (!group)
        return false;
    group->boards++;
    group->optimal += tally->board.optimal == tally->board.runs;
    group->unproved += !tally->board.proved;
    group->gaps += tally->board.gaps;
    group->gap_sum += tally->board.gap_sum;
    return true;
}

static bool join_groups(Tally *tally, const BoardFacts *board) {
    char size[32];
    char path[PATH_MAX];
    (void)snprintf(size, sizeof size, "%dx%d", board->height, board->width);
    (void)snprintf(path, sizeof path, "%s", board->path);
    return join_group(tally, BY_SIZE, size) && join_group(tally, BY_FOLDER, dirname(path));
}

static bool compare_board(Tally *tally, const BoardFacts *board) {
    if (!board->before || tally->board.score.runs == 0)
        return true;
    const int order = score_compare(&tally->board.score, board->before);
    tally->wins += order > 0;
    tally->ties += order == 0;
    if (order >= 0)
        return true;
    Loss *grown = reallocarray(tally->worse, tally->losses + 1, sizeof *grown);
    if (!grown)
        return false;
    tally->worse = grown;
    grown[tally->losses++] = (Loss){board, tally->board.score};
    return true;
}

static bool end_board(Tally *tally) {
    const BoardFacts *board = tally->board.worst.board;
    if (!board)
        return true;
    tally->boards++;
    tally->always_optimal += tally->board.optimal == tally->board.runs;
    tally->ever_optimal += tally->board.optimal > 0;
    tally->unproved += !tally->board.proved;
    if (tally->board.worst.gap > 0)
        rank(tally, &tally->board.worst);
    const bool ended =
        (!tally->board.gaps || join_groups(tally, board)) && compare_board(tally, board);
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
    score_add(&tally->board.score, judgement->verdict, judgement->submission.strength);
}

bool tally_add(Tally *tally, const Judgement *judgement) {
    if (judgement->board != tally->board.worst.board && !end_board(tally))
        return false;
    tally_raise_code(tally, judgement_code(judgement));
    tally->runs++;
    tally->verdicts[judgement->verdict]++;
    tally->beyond += judgement->beyond;
    tally->undecided += judgement->undecided;
    tally->gaps += judgement_has_gap(judgement);
    tally->gap_sum += judgement->gap;
    tally->least_gap_sum += judgement->least_gap;
    const Usage *usage = &judgement->submission.usage;
    if (usage->seconds >= 0) {
        tally->timed++;
        tally->seconds_sum += usage->seconds;
        tally->cpu_sum += usage->cpu_seconds;
        tally->seconds_max = fmax(tally->seconds_max, usage->seconds);
        tally->megabytes_max = fmax(tally->megabytes_max, usage->megabytes);
    }
    if (judgement->verdict == VERDICT_SUBOPTIMAL && judgement->gap > tally->weakest.gap)
        tally->weakest = *judgement;
    add_to_board(tally, judgement);
    return true;
}

static int by_kind_and_name(const void *a, const void *b) {
    const BoardGroup *first = a;
    const BoardGroup *second = b;
    return first->by != second->by ? (int)first->by - (int)second->by
                                   : strverscmp(first->name, second->name);
}

bool tally_end(Tally *tally) {
    const bool ended = end_board(tally);
    if (tally->group_count)
        qsort(tally->groups, tally->group_count, sizeof(BoardGroup), by_kind_and_name);
    return ended;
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
    for (size_t i = 0; i < tally->group_count; i++)
        free(tally->groups[i].name);
    free(tally->groups);
    free(tally->worse);
}
