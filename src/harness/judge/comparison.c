#include "harness/judge/comparison.h"

#include <assert.h>
#include <math.h>

void score_add(Score *score, RunVerdict verdict, int strength, double seconds) {
    if (verdict == VERDICT_ERROR)
        return;
    score->runs++;
    score->strength += strength;
    score->strongest = strength > score->strongest ? strength : score->strongest;
    score->failures += verdict_is_failure(verdict);
    score->timed += seconds >= 0;
    score->seconds += fmax(seconds, 0);
}

double score_mean_strength(const Score *score) {
    assert(score->runs > 0);
    return score->strength / score->runs;
}

/* With no beam, only a failure has a gap. */
double score_mean_gap(const Score *score, int bound) {
    return bound > 0 ? (bound - score_mean_strength(score)) / bound : score->failures / score->runs;
}

/* By the mean strength, and then by the share of failed runs. The means are compared as products of
 * whole numbers, so a tie is exact. */
int score_order(const Score *first, const Score *second) {
    double gain = first->strength * second->runs - second->strength * first->runs;
    if (gain == 0)
        gain = second->failures * first->runs - first->failures * second->runs;
    return (gain > 0) - (gain < 0);
}

/* The mean of many runs and that of a few are not equally likely to be the higher, even for one
 * program. So the sign test leaves such boards out. The mean's interval holds for them too. */
void comparison_add(Comparison *comparison, const Score *now, const Score *before, int bound) {
    const int order = score_order(now, before);
    const bool is_fair = now->runs == before->runs;
    sample_add(&comparison->gap_changes,
               score_mean_gap(now, bound) - score_mean_gap(before, bound));
    comparison->wins += order > 0;
    comparison->ties += order == 0;
    comparison->losses += order < 0;
    comparison->unequal += !is_fair;
    comparison->fair_wins += is_fair && order > 0;
    comparison->fair_losses += is_fair && order < 0;
}

/* The sign test sees a slight change on most boards, and the mean's interval a great one on a few.
 * Each says `worse` of an unchanged program one time in forty at most. */
void comparison_end(Comparison *comparison) {
    const Sample *const changes = &comparison->gap_changes;
    unsigned change = CHANGE_UNCLEAR;
    comparison->p_value = sign_test(comparison->fair_wins, comparison->fair_losses);
    if (comparison->p_value < SIGNIFICANCE)
        change |= comparison->fair_wins > comparison->fair_losses ? CHANGE_BETTER : CHANGE_WORSE;
    comparison->margin = changes->count > 1 ? sample_margin(changes) : INFINITY;
    if (fabs(changes->mean) > comparison->margin)
        change |= changes->mean < 0 ? CHANGE_BETTER : CHANGE_WORSE;
    comparison->change = (Change)change;
}

void comparison_report(json_t **object, const Comparison *comparison) {
    static const char *const CHANGES[] = {"unclear", "better", "worse", "mixed"};
    const size_t compared = comparison->gap_changes.count;
    const double mean = comparison->gap_changes.mean, margin = comparison->margin;
    report_add(object, "change", json_string(CHANGES[comparison->change]));
    report_add(object, "wins", report_count(comparison->wins));
    report_add(object, "ties", report_count(comparison->ties));
    report_add(object, "losses", report_count(comparison->losses));
    report_add(object, "p_value", json_real(comparison->p_value));
    report_add(object, "mean_gap_change", compared > 0 ? json_real(mean) : json_null());
    report_add(object, "mean_gap_change_interval",
               compared > 1 ? json_pack("[ff]", mean - margin, mean + margin) : json_null());
}

TableCell comparison_p_cell(const Comparison *comparison) {
    TableCell cell = {"p < 0.0001"};
    if (comparison->unequal > 0 && comparison->unequal == comparison->gap_changes.count)
        return (TableCell){"not made"};
    if (comparison->p_value >= 0.0001)
        (void)snprintf(cell.text, sizeof cell.text, "p = %.2g", comparison->p_value);
    return cell;
}
