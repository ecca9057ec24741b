#include "harness/compare/standings.h"

#include "os/paths.h"

#include <assert.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>

/* Mean gaps that differ by less are equal but for the rounding of their sums. */
static const double ROUNDING = 1e-12;

/* ---- The shared boards ---- */

/* A report with fingerprints can find its boards in one without, but not the other way round. */
static const SavedReport *first_with_fingerprints(const Standings *standings) {
    for (size_t i = 0; i < standings->count; i++)
        if (!standings->versions[i].report.lacks_fingerprints)
            return &standings->versions[i].report;
    return &standings->versions[0].report;
}

/* An old report gives no size, but the name of a generated board does. */
static void read_size_in_name(BoardFacts *board) {
    char sides[2][5];
    if (board->height || !family_of(board->path) ||
        sscanf(path_last_part(board->path), "%*[a-z]-%4[0-9]x%4[0-9]", sides[0], sides[1]) != 2)
        return;
    board->height = (int)strtol(sides[0], NULL, 10);
    board->width = (int)strtol(sides[1], NULL, 10);
}

/* One version's strong answer may refute the bound in another's report, if that was only believed.
 * Every gap on the board is measured to the lowest bound that no known beam exceeds. */
static BoardFacts merge_facts(const SavedBoard *const *same, size_t count) {
    BoardFacts merged = same[0]->facts;
    int best = 0, bound = INT_MAX;
    for (size_t i = 0; i < count; i++)
        best = (int)fmax(best, fmax(same[i]->facts.optimum.best, same[i]->score.strongest));
    for (size_t i = 0; i < count; i++) {
        const BoardFacts *const facts = &same[i]->facts;
        const int own = facts->optimum.bound;
        if (own >= best && (own < bound || (own == bound && !facts->believed))) {
            bound = own;
            merged.believed = facts->believed;
        }
        merged.path = family_of(merged.path) || !family_of(facts->path) ? merged.path : facts->path;
        merged.height = facts->height ? facts->height : merged.height;
        merged.width = facts->height ? facts->width : merged.width;
    }
    merged.believed |= bound == INT_MAX;
    merged.optimum = (Optimum){best, bound == INT_MAX ? best : bound};
    read_size_in_name(&merged);
    return merged;
}

static bool refuse_disjoint(const Standings *standings, const SavedReport *anchor,
                            const SavedReport *other, bool is_apart, Failure *failure) {
    if (other->count == 0)
        return fail(failure, CODE_USAGE, other->name, "no run in this report could be judged");
    if (is_apart)
        return fail(failure, CODE_USAGE, other->name, "it shares no board with %s: %s",
                    anchor->name, saved_mismatch(other));
    return fail(failure, CODE_USAGE, other->name,
                "no board is in all %zu reports: this one has none that those before it share",
                standings->count);
}

/* `table` has a row for each of the anchor's boards, and a column for each version. A row is
 * complete if its board is shared, and otherwise ends with NULL. */
static bool match_boards(Standings *standings, const SavedReport *anchor, const SavedBoard **table,
                         Failure *failure) {
    for (size_t column = 0; column < standings->count; column++) {
        SavedReport *const report = &standings->versions[column].report;
        size_t with_anchor = 0, with_all = 0;
        for (size_t row = 0; row < anchor->count; row++) {
            const SavedBoard **const cell = &table[(row * standings->count) + column];
            const SavedBoard *const found =
                saved_find(report, anchor->boards[row].key, &anchor->boards[row].facts);
            *cell = column == 0 || cell[-1] ? found : NULL;
            with_anchor += found != NULL;
            with_all += *cell != NULL;
        }
        if (with_all == 0)
            return refuse_disjoint(standings, anchor, anchor->count ? report : anchor,
                                   with_anchor == 0, failure);
    }
    return true;
}

/* On a board with no beam, the best run is one that has not failed. */
static void share_board(Standings *standings, const SavedBoard *const *same) {
    const size_t board = standings->board_count++;
    Score *const best = &standings->best_of_all.scores[board];
    standings->boards[board] = merge_facts(same, standings->count);
    *best = (Score){.runs = 1, .failures = 1};
    for (size_t i = 0; i < standings->count; i++) {
        const Score *const score = &same[i]->score;
        standings->versions[i].scores[board] = *score;
        standings->versions[i].refuted +=
            same[i]->facts.optimum.bound < standings->boards[board].optimum.best;
        best->strength = fmax(best->strength, score->strongest);
        best->failures = score->failures < score->runs ? 0 : best->failures;
    }
}

static bool find_shared_boards(Standings *standings, Failure *failure) {
    const SavedReport *const anchor = first_with_fingerprints(standings);
    const size_t rows = anchor->count + 1, count = standings->count;
    assert(count > 0);
    const SavedBoard **const table = (const SavedBoard **)calloc(rows, count * sizeof(void *));
    standings->boards = calloc(rows, sizeof(BoardFacts));
    standings->best_of_all.scores = calloc(rows, sizeof(Score));
    bool found = table && standings->boards && standings->best_of_all.scores;
    for (size_t i = 0; i < count; i++) {
        standings->versions[i].scores = calloc(rows, sizeof(Score));
        found = found && standings->versions[i].scores;
    }
    fail_memory(failure);
    found = found && match_boards(standings, anchor, table, failure);
    for (size_t row = 0; found && row < anchor->count; row++)
        if (table[(row * count) + count - 1])
            share_board(standings, &table[row * count]);
    free((void *)table);
    return found;
}

/* ---- The ranking ---- */

double standings_gap(const Standings *standings, const Version *version, size_t board) {
    return score_mean_gap(&version->scores[board], standings->boards[board].optimum.bound);
}

double version_seconds(const Version *version) {
    return version->runs.timed > 0 ? version->runs.seconds / version->runs.timed : -1;
}

static bool add_up(const Standings *standings, Version *version) {
    for (size_t i = 0; i < standings->board_count; i++) {
        const BoardFacts *const board = &standings->boards[i];
        const double gap = standings_gap(standings, version, i);
        const GapSums sums = {.boards = 1,
                              .optimal = gap == 0,
                              .unproved = board->optimum.best < board->optimum.bound,
                              .gaps = 1,
                              .gap_sum = gap};
        sums_add(&version->sums, &sums);
        version->runs.runs += version->scores[i].runs;
        version->runs.failures += version->scores[i].failures;
        version->runs.timed += version->scores[i].timed;
        version->runs.seconds += version->scores[i].seconds;
        if (!groups_add(&version->groups, board, &sums))
            return false;
    }
    return true;
}

/* Negative if the first has the narrower mean gap. */
static int compare_gaps(const GapSums *first, const GapSums *second) {
    const double difference = sums_mean(first) - sums_mean(second);
    return (difference > ROUNDING) - (difference < -ROUNDING);
}

/* Equal gaps are ranked by the optima, then by the time, and then as they were given. */
static int by_rank(const void *a, const void *b) {
    const Version *const first = a, *const second = b;
    const int order = compare_gaps(&first->sums, &second->sums);
    if (order)
        return order;
    if (first->sums.optimal != second->sums.optimal)
        return first->sums.optimal > second->sums.optimal ? -1 : 1;
    if (version_seconds(first) != version_seconds(second))
        return version_seconds(first) < version_seconds(second) ? -1 : 1;
    return (first->place > second->place) - (first->place < second->place);
}

static void compare_on(const Standings *standings, Comparison *comparison, const Version *first,
                       const Version *second, size_t board) {
    comparison_add(comparison, &first->scores[board], &second->scores[board],
                   standings->boards[board].optimum.bound);
}

static void compare_neighbours(Standings *standings) {
    for (Version *at = standings->versions; at + 1 < standings->versions + standings->count; at++) {
        for (size_t board = 0; board < standings->board_count; board++)
            compare_on(standings, &at->to_next, at, at + 1, board);
        comparison_end(&at->to_next);
    }
}

/* Of equals, the one that ranks higher. `except` may be NULL. */
static const Version *best_in_group(const Standings *standings, size_t group,
                                    const Version *except) {
    const Version *best = &standings->versions[except == standings->versions];
    for (const Version *at = best; at < standings->versions + standings->count; at++)
        if (at != except &&
            compare_gaps(&at->groups.at[group].sums, &best->groups.at[group].sums) < 0)
            best = at;
    return best;
}

static bool find_winners(Standings *standings) {
    const BoardGroups *const groups = &standings->best_of_all.groups;
    GroupWinner *const winners = standings->winners = calloc(groups->count + 1, sizeof *winners);
    if (!winners)
        return false;
    for (size_t i = 0; i < groups->count; i++) {
        winners[i].first = best_in_group(standings, i, NULL);
        winners[i].second = best_in_group(standings, i, winners[i].first);
    }
    for (size_t board = 0; board < standings->board_count; board++)
        for (Grouping by = 0; by < GROUPING_COUNT; by++) {
            const BoardGroup *const group = groups_find(groups, by, &standings->boards[board]);
            GroupWinner *const winner = group ? &winners[group - groups->at] : NULL;
            if (winner)
                compare_on(standings, &winner->comparison, winner->first, winner->second, board);
        }
    for (size_t i = 0; i < groups->count; i++)
        comparison_end(&winners[i].comparison);
    return true;
}

bool standings_make(Standings *standings, Failure *failure) {
    if (!find_shared_boards(standings, failure))
        return false;
    bool added = add_up(standings, &standings->best_of_all);
    for (size_t i = 0; added && i < standings->count; i++) {
        standings->versions[i].place = i;
        added = add_up(standings, &standings->versions[i]);
    }
    if (!added)
        return fail_memory(failure);
    qsort(standings->versions, standings->count, sizeof(Version), by_rank);
    compare_neighbours(standings);
    return standings->count == 1 || find_winners(standings) || fail_memory(failure);
}

static void version_free(Version *version) {
    saved_free(&version->report);
    free(version->scores);
    groups_free(&version->groups);
}

void standings_free(Standings *standings) {
    for (size_t i = 0; i < standings->count; i++)
        version_free(&standings->versions[i]);
    version_free(&standings->best_of_all);
    free(standings->versions);
    free(standings->boards);
    free(standings->winners);
}
