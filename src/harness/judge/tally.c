#include "harness/judge/tally.h"

#include "os/paths.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *const GROUPING_NAMES[GROUPING_COUNT] = {"size", "folder"};

static const double ROUNDING_PERCENT = 1e-9; /* more than a sum of gaps loses */

static void rank(Tally *tally, const Judgement *judgement) {
    int place = tally->worst_count;
    for (; place > 0 && tally->worst[place - 1].gap < judgement->gap; place--)
        tally->worst[place] = tally->worst[place - 1];
    tally->worst[place] = *judgement;
    tally->worst_count += tally->worst_count < WORST_COUNT;
}

static BoardGroup *find_group(Tally *tally, Grouping by, const char *name) {
    json_t **index = &tally->group_index[by];
    *index = *index ? *index : json_object();
    const json_t *place = json_object_get(*index, name);
    if (place)
        return &tally->groups[json_integer_value(place)];
    BoardGroup *grown = realloc(tally->groups, (tally->group_count + 1) * sizeof *grown);
    tally->groups = grown ? grown : tally->groups;
    if (!grown || json_object_set_new_nocheck(*index, name,
                                              json_integer((json_int_t)tally->group_count)) != 0)
        return NULL;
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
    char path[PATH_SIZE];
    (void)snprintf(size, sizeof size, "%dx%d", board->height, board->width);
    return join_group(tally, BY_SIZE, size) && path_folder(path, board->path) &&
           join_group(tally, BY_FOLDER, path);
}

static bool end_board(Tally *tally) {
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
        score_add(&judgement->board->compared->now, judgement->verdict, judgement->strength);
}

bool tally_add(Tally *tally, const Judgement *judgement, json_t *drawing) {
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

/* A number counts by its value, so 9x20 comes before 10x10. */
static int compare_names(const char *first, const char *second) {
    for (;; first++, second++) {
        const size_t digits = strspn(first, "0123456789"), others = strspn(second, "0123456789");
        if (digits && others && digits != others)
            return digits < others ? -1 : 1;
        if (*first != *second || !*first)
            return (unsigned char)*first - (unsigned char)*second;
    }
}

static int by_kind_and_name(const void *a, const void *b) {
    const BoardGroup *first = a;
    const BoardGroup *second = b;
    return first->by != second->by ? (int)first->by - (int)second->by
                                   : compare_names(first->name, second->name);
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
    json_decref(tally->drawing);
    for (int by = 0; by < GROUPING_COUNT; by++)
        json_decref(tally->group_index[by]);
}
