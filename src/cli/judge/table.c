#include "cli/judge/table.h"

#include "cli/judge/shown.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    char text[32];
} Cell;

static const Cell BLANK = {"-"};

static Cell optimum_cell(Optimum optimum, bool proved) {
    Cell cell;
    if (proved)
        (void)snprintf(cell.text, sizeof cell.text, "%d", optimum.bound);
    else
        (void)snprintf(cell.text, sizeof cell.text, "%d..%d", optimum.best, optimum.bound);
    return cell;
}

static Cell number_cell(uint64_t number) {
    Cell cell;
    (void)snprintf(cell.text, sizeof cell.text, "%" PRIu64, number);
    return cell;
}

/* A gap that is not 0 is never shown as 0. */
static Cell gap_cell(double gap, bool exact) {
    Cell cell = {"<0.01%"};
    if (gap == 0 || gap >= 0.0001)
        (void)snprintf(cell.text, sizeof cell.text, "%s%.2f%%", exact ? "" : "<=", 100 * gap);
    return cell;
}

static Cell time_cell(double seconds) {
    Cell cell = BLANK;
    if (seconds >= 0)
        (void)snprintf(cell.text, sizeof cell.text, "%.3f s", seconds);
    return cell;
}

static void widen(int *width, int needed) {
    *width = needed > *width ? needed : *width;
}

Table table_new(bool timed, double max_gap) {
    return (Table){(int)strlen("board"), (int)strlen("optimum"), 0, timed, max_gap};
}

void table_fit_board(Table *table, const char *board, Optimum optimum) {
    widen(&table->board_width, show_text(NULL, board));
    widen(&table->optimum_width,
          (int)strlen(optimum_cell(optimum, optimum.best == optimum.bound).text));
}

void table_fit_seed(Table *table, uint64_t seed) {
    widen(&table->seed_width, (int)strlen("seed"));
    widen(&table->seed_width, (int)strlen(number_cell(seed).text));
}

typedef struct {
    const char *board;
    Cell seed, strength, optimum, gap, time;
    const char *verdict;
} Row;

static void print_cells(FILE *stream, const Table *table, const Row *row) {
    const int width = show_text(stream, row->board);
    (void)fprintf(stream, "%*s", table->board_width - width, "");
    if (table->seed_width)
        (void)fprintf(stream, "  %*s", table->seed_width, row->seed.text);
    (void)fprintf(stream, "  %8s  %*s  %8s", row->strength.text, table->optimum_width,
                  row->optimum.text, row->gap.text);
    if (table->timed)
        (void)fprintf(stream, "  %9s", row->time.text);
    (void)fprintf(stream, "  %s", row->verdict);
}

void table_print_head(FILE *stream, const Table *table) {
    print_cells(stream, table,
                &(Row){"board", {"seed"}, {"strength"}, {"optimum"}, {"gap"}, {"time"}, "verdict"});
    (void)fputc('\n', stream);
}

void table_print_row(FILE *stream, const Table *table, const Ruling *ruling) {
    const Trial *trial = &ruling->trial;
    const bool judged = ruling->verdict != VERDICT_ERROR;
    const bool exact = ruling->proved || ruling_failed(ruling);
    print_cells(stream, table,
                &(Row){ruling->board, number_cell(ruling->seed),
                       judged ? number_cell((uint64_t)trial->strength) : BLANK,
                       judged ? optimum_cell(ruling->optimum, ruling->proved) : BLANK,
                       ruling_has_gap(ruling) ? gap_cell(ruling->gap, exact) : BLANK,
                       time_cell(trial->seconds), VERDICT_NAMES[ruling->verdict]});
    if (ruling->beyond || ruling->undecided)
        (void)fprintf(stream, ", %sbeyond --max-gap", ruling->beyond ? "" : "perhaps ");
    if (trial->reason[0]) {
        (void)fputs(": ", stream);
        (void)show_text(stream, trial->reason);
    }
    (void)fputc('\n', stream);
}

static const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

static void print_counts(FILE *stream, const Tally *tally) {
    (void)fprintf(stream, "\noptimal on %zu of %zu board%s", tally->always_optimal, tally->boards,
                  plural(tally->boards));
    if (tally->runs > tally->boards)
        (void)fprintf(stream, " in every run, on %zu in some run\nruns: %zu optimal",
                      tally->ever_optimal, tally->verdicts[VERDICT_OPTIMAL]);
    for (int verdict = VERDICT_OPTIMAL + 1; verdict < VERDICT_COUNT; verdict++)
        if (tally->verdicts[verdict])
            (void)fprintf(stream, ", %zu %s", tally->verdicts[verdict], VERDICT_NAMES[verdict]);
    (void)fputc('\n', stream);
}

static void print_means(FILE *stream, const Tally *tally) {
    if (tally->gaps == 0)
        return;
    (void)fprintf(stream, "mean gap %s",
                  gap_cell(tally->gap_sum / (double)tally->gaps, !tally->unproved).text);
    if (tally->timed)
        (void)fprintf(stream, ", mean time %.3f s, longest %.3f s",
                      tally->seconds_sum / (double)tally->timed, tally->seconds_max);
    (void)fputc('\n', stream);
}

void table_print_summary(FILE *stream, const Table *table, const Tally *tally) {
    if (tally->worst_count)
        (void)fputs("\nworst:\n", stream);
    for (int i = 0; i < tally->worst_count; i++)
        table_print_row(stream, table, &tally->worst[i]);
    print_counts(stream, tally);
    print_means(stream, tally);
    if (tally->unproved)
        (void)fprintf(stream, "not proved: the optimum of %zu board%s, shown as best..bound\n",
                      tally->unproved, plural(tally->unproved));
    if (tally->beyond || tally->undecided)
        (void)fprintf(stream, "beyond --max-gap %g%%: %zu", table->max_gap, tally->beyond);
    if (tally->undecided)
        (void)fprintf(stream, ", and perhaps %zu more", tally->undecided);
    if (tally->beyond || tally->undecided)
        (void)fputc('\n', stream);
}
