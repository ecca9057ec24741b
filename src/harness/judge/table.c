#include "harness/judge/table.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { MOST_LISTED_RUNS = 20 }; /* without --all */

static const TableCell BLANK = {"-"};

static TableCell optimum_cell(Optimum optimum, bool proved) {
    TableCell cell;
    if (proved)
        (void)snprintf(cell.text, sizeof cell.text, "%d", optimum.bound);
    else
        (void)snprintf(cell.text, sizeof cell.text, "%d..%d", optimum.best, optimum.bound);
    return cell;
}

static TableCell number_cell(uint64_t number) {
    TableCell cell;
    (void)snprintf(cell.text, sizeof cell.text, "%" PRIu64, number);
    return cell;
}

Table table_new(const JudgeSettings *settings, size_t runs, bool is_timed,
                const uint64_t *last_seed) {
    Table table = {settings, (int)strlen("board"), (int)strlen("optimum"), .is_timed = is_timed,
                   .lists_runs = settings->all || runs <= MOST_LISTED_RUNS};
    if (last_seed) {
        table.seed_width = (int)strlen("seed");
        column_fit(&table.seed_width, number_cell(*last_seed).text);
    }
    return table;
}

void table_fit(Table *table, const BoardFacts *board) {
    const Optimum optimum = board->optimum;
    column_fit(&table->board_width, board->path);
    column_fit(&table->optimum_width, optimum_cell(optimum, optimum.best == optimum.bound).text);
}

typedef struct {
    const char *board;
    TableCell seed, strength, optimum, gap, time, cpu, memory;
    const char *verdict;
} TableRow;

static void print_cells(Text *text, const Table *table, const TableRow *row) {
    column_show(text, table->board_width, row->board);
    if (table->seed_width)
        text_print(text, "  %*s", table->seed_width, row->seed.text);
    text_print(text, "  %8s  %*s  %8s", row->strength.text, table->optimum_width, row->optimum.text,
               row->gap.text);
    if (table->is_timed)
        text_print(text, "  %9s  %9s  %9s", row->time.text, row->cpu.text, row->memory.text);
    text_print(text, "  %s", row->verdict);
}

void table_print_head(Text *text, const Table *table) {
    const TableRow head = {"board",  {"seed"}, {"strength"}, {"optimum"}, {"gap"},
                           {"time"}, {"cpu"},  {"memory"},   "verdict"};
    print_cells(text, table, &head);
    text_put(text, "\n");
}

void table_print_row(Text *text, const Table *table, const Judgement *judgement) {
    const bool judged = judgement->verdict != VERDICT_ERROR;
    const Usage *usage = &judgement->usage;
    const bool exact = judgement->proved || verdict_is_failure(judgement->verdict);
    print_cells(
        text, table,
        &(TableRow){judgement->board->path, number_cell(judgement->seed),
                    judged ? number_cell((uint64_t)judgement->strength) : BLANK,
                    judged ? optimum_cell(judgement->board->optimum, judgement->proved) : BLANK,
                    judgement_has_gap(judgement) ? gap_cell(judgement->gap, exact) : BLANK,
                    amount_cell(usage->seconds, 3, "s"), amount_cell(usage->cpu_seconds, 3, "s"),
                    amount_cell(usage->megabytes, 1, "MB"), VERDICT_NAMES[judgement->verdict]});
    if (judgement->beyond || judgement->undecided)
        text_print(text, ", %sbeyond --max-gap", judgement->beyond ? "" : "perhaps ");
    if (judgement->reason[0]) {
        text_put(text, ": ");
        text_show(text, judgement->reason);
    }
    if (judgement->shows_answer) {
        text_put(text, ", in ");
        text_show(text, judgement->answer);
    }
    text_put(text, "\n");
}

static void print_counts(Text *text, const Tally *tally) {
    text_print(text, "\noptimal on %zu of %zu board%s", tally->always_optimal, tally->boards,
               plural(tally->boards));
    if (tally->runs > tally->boards)
        text_print(text, " in every run, on %zu in some run\nruns: %zu optimal",
                   tally->ever_optimal, tally->verdicts[VERDICT_OPTIMAL]);
    for (int verdict = VERDICT_OPTIMAL + 1; verdict < VERDICT_COUNT; verdict++)
        if (tally->verdicts[verdict])
            text_print(text, ", %zu %s", tally->verdicts[verdict], VERDICT_NAMES[verdict]);
    text_put(text, "\n");
}

static void print_means(Text *text, const Tally *tally) {
    if (tally->gaps == 0)
        return;
    text_print(text, "mean gap %s",
               gap_cell(tally->gap_sum / (double)tally->gaps, !tally->unproved).text);
    if (tally->timed)
        text_print(text, ", mean time %.3f s, longest %.3f s",
                   tally->seconds_sum / (double)tally->timed, tally->seconds_max);
    if (tally->megabytes_max > 0)
        text_print(text, ", peak memory %.1f MB", tally->megabytes_max);
    text_put(text, "\n");
}

/* `user` is the baseline, or NULL. */
static void print_group(Text *text, const BoardGroup *group, const void *user) {
    if (!group) {
        text_print(text, "  optimal  mean gap%s", user ? "  baseline   change" : "");
        return;
    }
    const GapSums *const sums = &group->sums;
    const double compared = (double)sums->compared_gaps;
    text_print(text, "  %7zu  %8s", sums->optimal, sums_mean_cell(sums).text);
    if (sums->compared)
        text_print(text, "  %8s  %+7.2f",
                   gap_cell(sums->baseline_sum / compared, !sums->unproved).text,
                   100 * (sums->compared_sum - sums->baseline_sum) / compared);
    if (user && sums->compared < sums->boards)
        text_print(text, "  the baseline has %zu of them", sums->compared);
    if (sums->compared && sums->compared < sums->boards)
        text_print(text, ", now at %s",
                   gap_cell(sums->compared_sum / compared, !sums->unproved).text);
}

static void print_worst(Text *text, const Table *table, const Tally *tally) {
    if (tally->worst_count == 0)
        return;
    text_put(text, "\nworst:\n");
    if (!table->lists_runs)
        table_print_head(text, table);
    for (int i = 0; i < tally->worst_count; i++)
        table_print_row(text, table, &tally->worst[i]);
}

static void print_mean_gate(Text *text, const Table *table, const Tally *tally) {
    const ExitCode code = tally_hold_mean(tally, table->settings->max_mean_gap);
    if (code != CODE_YES)
        text_print(text, "the mean gap is %sbeyond --max-mean-gap %g%%\n",
                   code == CODE_NO ? "" : "perhaps ", table->settings->max_mean_gap);
}

static void print_drawing(Text *text, const Tally *tally) {
    if (tally->widest_valid_gap == 0)
        return;
    text_put(text, "\nto see where the worst valid answer loses:\n");
    text_put(text, tally->drawing ? json_string_value(tally->drawing)
                                  : "save it, as --keep does, and run: exactmirrors render BOARD "
                                    "ANSWER --against optimum");
    text_put(text, "\n");
}

void table_print_summary(Text *text, const Table *table, const Tally *tally,
                         const Baseline *baseline) {
    groups_print(text, &tally->groups, table->settings->all, print_group, baseline);
    if (baseline)
        baseline_print_losses(text, baseline, table->lists_runs ? SIZE_MAX : WORST_COUNT,
                              table->board_width);
    print_worst(text, table, tally);
    print_counts(text, tally);
    print_means(text, tally);
    if (tally->unproved)
        text_print(text, "not proved: the optimum of %zu board%s, shown as best..bound\n",
                   tally->unproved, plural(tally->unproved));
    print_believed(text, tally->believed);
    if (tally->beyond || tally->undecided)
        text_print(text, "beyond --max-gap %g%%: %zu", table->settings->max_gap, tally->beyond);
    if (tally->undecided)
        text_print(text, ", and perhaps %zu more", tally->undecided);
    if (tally->beyond || tally->undecided)
        text_put(text, "\n");
    if (baseline)
        baseline_print(text, baseline);
    print_mean_gate(text, table, tally);
    print_drawing(text, tally);
}
