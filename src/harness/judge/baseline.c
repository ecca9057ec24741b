#include "harness/judge/baseline.h"

#include "cli/say.h"

#include <inttypes.h>
#include <stdlib.h>

/* With fewer, even a loss on every board has a p-value above SIGNIFICANCE. */
enum { LEAST_BOARDS = 6 };

SavedBoard *baseline_find(Baseline *baseline, const BoardFacts *board) {
    char fingerprint[32];
    (void)snprintf(fingerprint, sizeof fingerprint, "%016" PRIx64, board->fingerprint);
    SavedBoard *const found = saved_find(&baseline->report, fingerprint, board);
    if (found && !found->judged)
        found->judged = board;
    baseline->found += found != NULL;
    return found;
}

bool baseline_check_cover(const Baseline *baseline, size_t count, Failure *failure) {
    const SavedReport *const report = &baseline->report;
    const size_t found = baseline->found;
    if (found == 0)
        return fail(failure, CODE_USAGE, report->name, "the baseline is of other boards: %s",
                    saved_mismatch(report));
    size_t unused = 0;
    for (size_t i = 0; i < report->count; i++)
        unused += !report->boards[i].judged;
    if (report->lacks_fingerprints)
        say("%s: note: it has no fingerprints, so boards are matched by path and optimum",
            report->name);
    if (found < count)
        say("%s: note: no baseline for %zu of %zu boards, so not compared", report->name,
            count - found, count);
    if (unused)
        say("%s: note: %zu of its %zu boards left out, so not compared", report->name, unused,
            report->count);
    return true;
}

static const char *objection_to(const Baseline *baseline, const JudgeSettings *settings) {
    const Comparison *const comparison = &baseline->comparison;
    const size_t compared = comparison->gap_changes.count;
    if (settings->no_regression && comparison->losses)
        return "--no-regression allows no loss";
    if (settings->no_significant_regression && comparison->change >= CHANGE_WORSE)
        return "--no-significant-regression does not allow that";
    if (settings->no_significant_regression && compared < LEAST_BOARDS)
        return "--no-significant-regression needs six different boards to tell a loss from chance";
    if ((settings->no_regression || settings->no_significant_regression) &&
        2 * compared < baseline->report.count)
        return "the gate does not pass on fewer than half of the baseline's boards";
    return NULL;
}

/* Both versions are measured against the present bound. */
void baseline_compare(Baseline *baseline, size_t boards, const JudgeSettings *settings) {
    const SavedReport *const report = &baseline->report;
    baseline->not_compared = boards;
    for (const SavedBoard *at = report->boards; at < report->boards + report->count; at++) {
        if (at->now.runs == 0)
            continue;
        comparison_add(&baseline->comparison, &at->now, &at->score, at->judged->optimum.bound);
        baseline->not_compared -= at->copies;
    }
    comparison_end(&baseline->comparison);
    baseline->objection = objection_to(baseline, settings);
}

static bool is_loss(const SavedBoard *board) {
    return board->now.runs > 0 && score_order(&board->now, &board->score) < 0;
}

void baseline_report(json_t **object, const Baseline *baseline) {
    const SavedReport *const report = &baseline->report;
    json_t *worse = json_array();
    for (const SavedBoard *at = report->boards; at < report->boards + report->count; at++)
        if (is_loss(at))
            report_append(&worse, json_pack("{so sf sf}", "board", report_string(at->judged->path),
                                            "baseline", score_mean_strength(&at->score), "strength",
                                            score_mean_strength(&at->now)));
    comparison_report(object, &baseline->comparison);
    report_add(object, "not_compared", report_count(baseline->not_compared));
    report_add(object, "worse", worse);
    report_add(object, "objection", json_pack("s?", baseline->objection));
}

typedef struct {
    const SavedBoard *board;
    double gap_change;
} LostBoard;

static int by_falling_change(const void *a, const void *b) {
    const LostBoard *const first = a, *const second = b;
    if (first->gap_change == second->gap_change)
        return (first->board > second->board) - (first->board < second->board);
    return first->gap_change < second->gap_change ? 1 : -1;
}

void baseline_print_losses(Text *text, const Baseline *baseline, size_t most, int width) {
    const SavedReport *const report = &baseline->report;
    LostBoard *const lost = calloc(baseline->comparison.losses + 1, sizeof *lost);
    size_t count = 0;
    text->failed |= !lost;
    if (!lost)
        return;
    for (const SavedBoard *at = report->boards; at < report->boards + report->count; at++) {
        if (!is_loss(at))
            continue;
        const int bound = at->judged->optimum.bound;
        lost[count++] =
            (LostBoard){at, score_mean_gap(&at->now, bound) - score_mean_gap(&at->score, bound)};
    }
    qsort(lost, count, sizeof *lost, by_falling_change);
    text_put(text, count ? "\nworse than the baseline:\n" : "");
    for (size_t i = 0; i < count && i < most; i++) {
        const SavedBoard *const at = lost[i].board;
        column_show(text, width, at->judged->path);
        text_print(text, "  %8.8g  was %.8g%s\n", score_mean_strength(&at->now),
                   score_mean_strength(&at->score),
                   at->now.failures > 0 ? ", and a run failed now" : "");
    }
    if (count > most)
        text_print(text, "and %zu more, which --all lists\n", count - most);
    free(lost);
}

void baseline_print(Text *text, const Baseline *baseline) {
    static const char *const SENTENCES[] = {
        "there is no difference beyond chance", "it is better than the baseline, beyond chance",
        "it is worse than the baseline, beyond chance",
        "it is mixed: the wins and the mean gap point opposite ways, both beyond chance"};
    const Comparison *const comparison = &baseline->comparison;
    const size_t compared = comparison->gap_changes.count, wins = comparison->wins;
    const size_t boards = compared + baseline->not_compared;
    text_print(text,
               "against the baseline, on %zu of %zu different board%s: %zu win%s, %zu tie%s, %zu "
               "loss%s (sign test, %s)\n",
               compared, boards, plural(boards), wins, plural(wins), comparison->ties,
               plural(comparison->ties), comparison->losses, comparison->losses == 1 ? "" : "es",
               comparison_p_cell(comparison).text);
    if (comparison->unequal)
        text_print(text, "the sign test leaves out %zu board%s with another number of runs\n",
                   comparison->unequal, plural(comparison->unequal));
    const double change = 100 * comparison->gap_changes.mean, margin = 100 * comparison->margin;
    if (compared > 1)
        text_print(text, "the mean gap changed by %+.2f points (95%% interval: %+.2f to %+.2f)\n",
                   change, change - margin, change + margin);
    text_print(text, "%s\n", SENTENCES[comparison->change]);
    if (baseline->objection)
        text_print(text, "%s\n", baseline->objection);
}
