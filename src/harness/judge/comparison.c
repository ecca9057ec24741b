#include "harness/judge/comparison.h"

#include "commands/text.h"

#include <math.h>

/* With fewer, even a loss on every board has a p-value above SIGNIFICANCE. */
enum { LEAST_BOARDS = 6 };
static const double LEAST_P_VALUE = 0.0001; /* that is shown */

static double mean_strength(const Score *score) {
    return score->strength / score->runs;
}

/* Both versions are measured against the present bound. With no beam, only a failure has a gap. */
static double mean_gap(const Score *score, int bound) {
    return bound > 0 ? 1 - mean_strength(score) / bound : score->failures / score->runs;
}

/* Positive if the board got better: by the mean strength, and then by the share of failed runs. The
 * means are compared as products of whole numbers, so a tie is exact. */
static int order_of(const ComparedBoard *board) {
    const Score *const now = &board->now, *const before = &board->before;
    double gain = now->strength * before->runs - before->strength * now->runs;
    if (gain == 0)
        gain = before->failures * now->runs - now->failures * before->runs;
    return (gain > 0) - (gain < 0);
}

/* The sign test sees a slight change on most boards, and the mean's interval a great one on a few.
 * Each says `worse` of an unchanged program one time in forty at most. */
static Change change_of(const Comparison *comparison, bool mostly_wins) {
    unsigned change = CHANGE_UNCLEAR;
    if (comparison->p_value < SIGNIFICANCE)
        change |= mostly_wins ? CHANGE_BETTER : CHANGE_WORSE;
    if (comparison->gap_changes.count > 1 &&
        fabs(comparison->gap_changes.mean) > comparison->margin)
        change |= comparison->gap_changes.mean < 0 ? CHANGE_BETTER : CHANGE_WORSE;
    return (Change)change;
}

/* The mean of many runs and that of a few are not equally likely to be the higher, even for one
 * program. So the sign test leaves such boards out. The mean's interval holds for them too. */
Comparison comparison_make(const Baseline *baseline, size_t boards) {
    Comparison comparison = {baseline, .not_compared = boards};
    size_t wins = 0, losses = 0; /* of the sign test */
    for (const ComparedBoard *at = baseline->boards; at < baseline->boards + baseline->count;
         at++) {
        if (at->now.runs == 0)
            continue;
        const int bound = at->judged->optimum.bound, order = order_of(at);
        sample_add(&comparison.gap_changes,
                   mean_gap(&at->now, bound) - mean_gap(&at->before, bound));
        comparison.not_compared -= at->copies;
        comparison.wins += order > 0;
        comparison.ties += order == 0;
        comparison.losses += order < 0;
        const bool is_fair = at->now.runs == at->before.runs;
        comparison.unequal += !is_fair;
        wins += is_fair && order > 0;
        losses += is_fair && order < 0;
    }
    if (comparison.gap_changes.count > 1)
        comparison.margin = sample_margin(&comparison.gap_changes);
    comparison.p_value = sign_test(wins, losses);
    comparison.change = change_of(&comparison, wins > losses);
    return comparison;
}

const char *comparison_objection(const Comparison *comparison, const JudgeSettings *settings) {
    const size_t compared = comparison->gap_changes.count;
    if (settings->no_regression && comparison->losses)
        return "--no-regression allows no loss";
    if (settings->no_significant_regression && comparison->change >= CHANGE_WORSE)
        return "--no-significant-regression does not allow that";
    if (settings->no_significant_regression && compared < LEAST_BOARDS)
        return "--no-significant-regression needs six different boards to tell a loss from chance";
    if ((settings->no_regression || settings->no_significant_regression) &&
        2 * compared < comparison->baseline->count)
        return "the gate does not pass on fewer than half of the baseline's boards";
    return NULL;
}

static bool is_loss(const ComparedBoard *board) {
    return board->now.runs > 0 && order_of(board) < 0;
}

void comparison_report(json_t **object, const Comparison *comparison) {
    static const char *const CHANGES[] = {"unclear", "better", "worse", "mixed"};
    const Baseline *const baseline = comparison->baseline;
    json_t *worse = json_array();
    for (const ComparedBoard *at = baseline->boards; at < baseline->boards + baseline->count; at++)
        if (is_loss(at))
            report_append(&worse, json_pack("{so sf sf}", "board", report_string(at->judged->path),
                                            "baseline", mean_strength(&at->before), "strength",
                                            mean_strength(&at->now)));
    report_add(object, "change", json_string(CHANGES[comparison->change]));
    report_add(object, "wins", report_count(comparison->wins));
    report_add(object, "ties", report_count(comparison->ties));
    report_add(object, "losses", report_count(comparison->losses));
    report_add(object, "not_compared", report_count(comparison->not_compared));
    report_add(object, "worse", worse);
    report_add(object, "p_value", json_real(comparison->p_value));
    const size_t compared = comparison->gap_changes.count;
    const double mean = comparison->gap_changes.mean, margin = comparison->margin;
    report_add(object, "mean_gap_change", compared > 0 ? json_real(mean) : json_null());
    report_add(object, "mean_gap_change_interval",
               compared > 1 ? json_pack("[ff]", mean - margin, mean + margin) : json_null());
}

void comparison_print_losses(Text *text, const Comparison *comparison, int width) {
    const Baseline *const baseline = comparison->baseline;
    text_put(text, comparison->losses ? "\nworse than the baseline:\n" : "");
    for (const ComparedBoard *at = baseline->boards; at < baseline->boards + baseline->count;
         at++) {
        if (!is_loss(at))
            continue;
        const int shown = text_show(text, at->judged->path);
        text_print(text, "%*s  %8.8g  was %.8g%s\n", width - shown, "", mean_strength(&at->now),
                   mean_strength(&at->before),
                   at->now.failures > 0 ? ", and a run failed now" : "");
    }
}

void comparison_print(Text *text, const Comparison *comparison, const JudgeSettings *settings) {
    static const char *const SENTENCES[] = {
        "there is no difference beyond chance", "it is better than the baseline, beyond chance",
        "it is worse than the baseline, beyond chance",
        "it is mixed: the wins and the mean gap point opposite ways, both beyond chance"};
    const size_t compared = comparison->gap_changes.count, wins = comparison->wins;
    const size_t boards = compared + comparison->not_compared;
    text_print(text,
               "against the baseline, on %zu of %zu different board%s: %zu win%s, %zu tie%s, %zu "
               "loss%s (sign test, p %s %.2g)\n",
               compared, boards, plural(boards), wins, plural(wins), comparison->ties,
               plural(comparison->ties), comparison->losses, comparison->losses == 1 ? "" : "es",
               comparison->p_value < LEAST_P_VALUE ? "<" : "=",
               fmax(comparison->p_value, LEAST_P_VALUE));
    if (comparison->unequal)
        text_print(text, "the sign test leaves out %zu board%s with another number of runs\n",
                   comparison->unequal, plural(comparison->unequal));
    const double change = 100 * comparison->gap_changes.mean, margin = 100 * comparison->margin;
    if (compared > 1)
        text_print(text, "the mean gap changed by %+.2f points (95%% interval: %+.2f to %+.2f)\n",
                   change, change - margin, change + margin);
    text_print(text, "%s\n", SENTENCES[comparison->change]);
    const char *const objection = comparison_objection(comparison, settings);
    if (objection)
        text_print(text, "%s\n", objection);
}
