#include "harness/judge/table.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    char text[32];
} TableCell;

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

/* A gap that is not 0 is never shown as 0. */
static TableCell gap_cell(double gap, bool exact) {
    TableCell cell = {"<0.01%"};
    if (gap == 0 || gap >= 0.0001)
        (void)snprintf(cell.text, sizeof cell.text, "%s%.2f%%", exact ? "" : "<=", 100 * gap);
    return cell;
}

static TableCell usage_cell(const Usage *usage, double amount, int decimals, const char *unit) {
    TableCell cell = BLANK;
    if (usage->seconds >= 0)
        (void)snprintf(cell.text, sizeof cell.text, "%.*f %s", decimals, amount, unit);
    return cell;
}

static void widen(int *width, int needed) {
    *width = needed > *width ? needed : *width;
}

static int columns_of(const char *string) {
    Text text = {0};
    const int columns = text_show(&text, string);
    text_free(&text);
    return columns;
}

Table table_new(const JudgeSettings *settings, uint64_t last_seed) {
    Table table = {settings, (int)strlen("board"), (int)strlen("optimum"), 0};
    if (settings->run && (settings->repeat > 1 || strstr(settings->run, SEED_MARK))) {
        table.seed_width = (int)strlen("seed");
        widen(&table.seed_width, (int)strlen(number_cell(last_seed).text));
    }
    return table;
}

void table_fit(Table *table, const BoardFacts *board) {
    const Optimum optimum = board->optimum;
    widen(&table->board_width, columns_of(board->path));
    widen(&table->optimum_width,
          (int)strlen(optimum_cell(optimum, optimum.best == optimum.bound).text));
}

typedef struct {
    const char *board;
    TableCell seed, strength, optimum, gap, time, cpu, memory;
    const char *verdict;
} TableRow;

static void print_cells(Text *text, const Table *table, const TableRow *row) {
    const int width = text_show(text, row->board);
    text_print(text, "%*s", table->board_width - width, "");
    if (table->seed_width)
        text_print(text, "  %*s", table->seed_width, row->seed.text);
    text_print(text, "  %8s  %*s  %8s", row->strength.text, table->optimum_width, row->optimum.text,
               row->gap.text);
    if (table->settings->run)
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
                    usage_cell(usage, usage->seconds, 3, "s"),
                    usage_cell(usage, usage->cpu_seconds, 3, "s"),
                    usage_cell(usage, usage->megabytes, 1, "MB"),
                    VERDICT_NAMES[judgement->verdict]});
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
        text_print(text, ", mean time %.3f s, longest %.3f s, peak memory %.1f MB",
                   tally->seconds_sum / (double)tally->timed, tally->seconds_max,
                   tally->megabytes_max);
    text_put(text, "\n");
}

/* A single group would only repeat the totals. */
static void print_groups(Text *text, const Tally *tally, Grouping by) {
    int width = (int)strlen(GROUPING_NAMES[by]);
    size_t count = 0;
    for (size_t i = 0; i < tally->group_count; i++)
        if (tally->groups[i].by == by) {
            widen(&width, columns_of(tally->groups[i].name));
            count++;
        }
    if (count < 2)
        return;
    text_print(text, "\n%-*s  boards  optimal  mean gap\n", width, GROUPING_NAMES[by]);
    for (size_t i = 0; i < tally->group_count; i++) {
        const BoardGroup *group = &tally->groups[i];
        if (group->by != by)
            continue;
        const int shown = text_show(text, group->name);
        text_print(text, "%*s  %6zu  %7zu  %8s\n", width - shown, "", group->boards, group->optimal,
                   gap_cell(group->gap_sum / (double)group->gaps, !group->unproved).text);
    }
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
                         const Comparison *comparison) {
    print_groups(text, tally, BY_SIZE);
    print_groups(text, tally, BY_FOLDER);
    if (comparison)
        comparison_print_losses(text, comparison, table->board_width);
    if (tally->worst_count)
        text_put(text, "\nworst:\n");
    for (int i = 0; i < tally->worst_count; i++)
        table_print_row(text, table, &tally->worst[i]);
    print_counts(text, tally);
    print_means(text, tally);
    if (tally->unproved)
        text_print(text, "not proved: the optimum of %zu board%s, shown as best..bound\n",
                   tally->unproved, plural(tally->unproved));
    if (tally->believed)
        text_print(text, "believed, and not proved again: the stored bound of %zu board%s\n",
                   tally->believed, plural(tally->believed));
    if (tally->beyond || tally->undecided)
        text_print(text, "beyond --max-gap %g%%: %zu", table->settings->max_gap, tally->beyond);
    if (tally->undecided)
        text_print(text, ", and perhaps %zu more", tally->undecided);
    if (tally->beyond || tally->undecided)
        text_put(text, "\n");
    if (comparison)
        comparison_print(text, comparison, table->settings);
    print_mean_gate(text, table, tally);
    print_drawing(text, tally);
}
