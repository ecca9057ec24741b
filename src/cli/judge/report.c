#include "cli/judge/report.h"

#include <inttypes.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

static const char *const GROUPING_NAMES[GROUPING_COUNT] = {"size", "folder"};

static double mean_strength(const Score *score) {
    return score->strength / score->runs;
}

/* ---- JSON; each function gives NULL when out of memory ---- */

static json_t *integer_if(bool known, int number) {
    return known ? json_integer(number) : json_null();
}

static json_t *real_if(bool known, double number) {
    return known ? json_real(number) : json_null();
}

static json_t *mean(double sum, size_t count) {
    return count ? json_real(sum / (double)count) : json_null();
}

static json_t *count_json(size_t count) {
    return json_integer((json_int_t)count);
}

static json_t *judgement_json(const Judgement *judgement, bool seeded) {
    const Submission *submission = &judgement->submission;
    const bool judged = judgement->verdict != VERDICT_ERROR;
    const bool proved = judgement_has_gap(judgement) && judgement->proved;
    json_t *object = json_object();
    report_add(&object, "board", report_string(judgement->board->path));
    if (judged)
        report_add(&object, "fingerprint",
                   json_sprintf("%016" PRIx64, judgement->board->fingerprint));
    if (seeded)
        report_add(&object, "seed", json_integer((json_int_t)judgement->seed));
    report_add(&object, "verdict", json_string(VERDICT_NAMES[judgement->verdict]));
    report_add(&object, "valid", json_boolean(submission->kind == VERDICT_UNPROVED));
    report_add(&object, "strength", json_integer(submission->strength));
    report_add(&object, "proved", json_boolean(proved));
    report_add(&object, "optimum", integer_if(proved, judgement->optimum.bound));
    report_add(&object, "best", integer_if(judged, judgement->optimum.best));
    report_add(&object, "bound", integer_if(judged, judgement->optimum.bound));
    report_add(&object, "gap", real_if(judgement_has_gap(judgement), judgement->gap));
    const Usage *usage = &submission->usage;
    report_add(&object, "seconds", real_if(usage->seconds >= 0, usage->seconds));
    report_add(&object, "cpu_seconds", real_if(usage->seconds >= 0, usage->cpu_seconds));
    report_add(&object, "memory_mb", real_if(usage->seconds >= 0, usage->megabytes));
    if (submission->reason[0])
        report_add(&object, "reason", report_string(submission->reason));
    return object;
}

static json_t *verdicts_json(const Tally *tally) {
    json_t *object = json_object();
    for (int verdict = 0; verdict < VERDICT_COUNT; verdict++)
        report_add(&object, VERDICT_NAMES[verdict], count_json(tally->verdicts[verdict]));
    return object;
}

static json_t *worst_json(const Tally *tally, bool seeded) {
    json_t *array = json_array();
    for (int i = 0; i < tally->worst_count; i++)
        report_append(&array, judgement_json(&tally->worst[i], seeded));
    return array;
}

static json_t *groups_json(const Tally *tally) {
    json_t *array = json_array();
    for (size_t i = 0; i < tally->group_count; i++) {
        const BoardGroup *group = &tally->groups[i];
        report_append(&array,
                      json_pack("{ss so so so so}", "by", GROUPING_NAMES[group->by], "name",
                                report_string(group->name), "boards", count_json(group->boards),
                                "optimal", count_json(group->optimal), "mean_gap",
                                mean(group->gap_sum, group->gaps)));
    }
    return array;
}

static void add_comparison(json_t **object, const Tally *tally) {
    json_t *worse = json_array();
    for (size_t i = 0; i < tally->losses; i++) {
        const Loss *loss = &tally->worse[i];
        report_append(&worse, json_pack("{so sf sf}", "board", report_string(loss->board->path),
                                        "baseline", mean_strength(loss->board->before), "strength",
                                        mean_strength(&loss->score)));
    }
    report_add(object, "wins", count_json(tally->wins));
    report_add(object, "ties", count_json(tally->ties));
    report_add(object, "losses", count_json(tally->losses));
    report_add(object, "not_compared",
               count_json(tally->boards - tally->wins - tally->ties - tally->losses));
    report_add(object, "worse", worse);
}

static json_t *report_json(const JudgeReport *report, bool stopped) {
    const Tally *tally = &report->tally;
    const char *drawing = tally->weakest.submission.drawing;
    static const char *const STATUSES[] = {"passed", "failed", "error", "unknown", "error"};
    json_t *object = json_pack("{si ss}", "schema", REPORT_SCHEMA, "status",
                               stopped ? "stopped" : STATUSES[tally->code]);
    if (!stopped && (tally->code == CODE_USAGE || tally->code == CODE_FAULT))
        report_add(&object, "message",
                   json_string(tally->verdicts[VERDICT_FAULT]
                                   ? "an answer is above a proved bound: a fault of exactmirrors"
                                   : "a board could not be judged"));
    report_add(&object, "boards", count_json(tally->boards));
    report_add(&object, "runs", count_json(tally->runs));
    report_add(&object, "optimal", count_json(tally->always_optimal));
    report_add(&object, "ever_optimal", count_json(tally->ever_optimal));
    report_add(&object, "unproved", count_json(tally->unproved));
    report_add(&object, "verdicts", verdicts_json(tally));
    report_add(&object, "beyond_max_gap", count_json(tally->beyond));
    report_add(&object, "mean_gap", mean(tally->gap_sum, tally->gaps));
    report_add(&object, "mean_seconds", mean(tally->seconds_sum, tally->timed));
    report_add(&object, "mean_cpu_seconds", mean(tally->cpu_sum, tally->timed));
    report_add(&object, "memory_mb", real_if(tally->timed, tally->megabytes_max));
    if (report->compared)
        add_comparison(&object, tally);
    report_add(&object, "groups", groups_json(tally));
    report_add(&object, "render", *drawing ? report_string(drawing) : json_null());
    report_add(&object, "worst", worst_json(tally, report->seeded));
    report_add(&object, "results", json_incref(report->results));
    return object;
}

/* ---- The table ---- */

/* Whatever the user's locale, since the program's output is UTF-8. On a system without this one,
 * every byte outside ASCII is shown as `?`. */
static locale_t utf8_locale(void) {
    static locale_t locale;
    if (!locale)
        locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    return locale;
}

static bool changes_direction(wchar_t letter) {
    return letter == 0x061C || letter == 0x200E || letter == 0x200F ||
           (letter >= 0x202A && letter <= 0x202E) || (letter >= 0x2066 && letter <= 0x2069);
}

/* Prints the text with `?` for each control character, change of writing direction or byte that
 * is not UTF-8. Returns the columns that it takes, and only counts them if the stream is NULL. */
static int show_text(FILE *stream, const char *text) {
    const locale_t before = uselocale(utf8_locale());
    int columns = 0;
    for (size_t left = strlen(text); left > 0;) {
        wchar_t letter = 0;
        const size_t length = mbrtowc(&letter, text, left, &(mbstate_t){0});
        const bool decoded = length <= left;
        const int width = decoded && !changes_direction(letter) ? wcwidth(letter) : -1;
        if (stream && width < 0)
            (void)fputc('?', stream);
        else if (stream)
            (void)fwrite(text, 1, length, stream);
        columns += width < 0 ? 1 : width;
        text += decoded ? length : 1;
        left -= decoded ? length : 1;
    }
    (void)uselocale(before);
    return columns;
}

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

typedef struct {
    const char *board;
    TableCell seed, strength, optimum, gap, time, cpu, memory;
    const char *verdict;
} TableRow;

static void print_cells(FILE *stream, const JudgeReport *report, const TableRow *row) {
    const int width = show_text(stream, row->board);
    (void)fprintf(stream, "%*s", report->board_width - width, "");
    if (report->seed_width)
        (void)fprintf(stream, "  %*s", report->seed_width, row->seed.text);
    (void)fprintf(stream, "  %8s  %*s  %8s", row->strength.text, report->optimum_width,
                  row->optimum.text, row->gap.text);
    if (report->timed)
        (void)fprintf(stream, "  %9s  %9s  %9s", row->time.text, row->cpu.text, row->memory.text);
    (void)fprintf(stream, "  %s", row->verdict);
}

static void print_row(FILE *stream, const JudgeReport *report, const Judgement *judgement) {
    const Submission *submission = &judgement->submission;
    const bool judged = judgement->verdict != VERDICT_ERROR;
    const Usage *usage = &submission->usage;
    const bool exact = judgement->proved || judgement_failed(judgement);
    print_cells(stream, report,
                &(TableRow){judgement->board->path, number_cell(judgement->seed),
                            judged ? number_cell((uint64_t)submission->strength) : BLANK,
                            judged ? optimum_cell(judgement->optimum, judgement->proved) : BLANK,
                            judgement_has_gap(judgement) ? gap_cell(judgement->gap, exact) : BLANK,
                            usage_cell(usage, usage->seconds, 3, "s"),
                            usage_cell(usage, usage->cpu_seconds, 3, "s"),
                            usage_cell(usage, usage->megabytes, 1, "MB"),
                            VERDICT_NAMES[judgement->verdict]});
    if (judgement->beyond || judgement->undecided)
        (void)fprintf(stream, ", %sbeyond --max-gap", judgement->beyond ? "" : "perhaps ");
    if (submission->reason[0]) {
        (void)fputs(": ", stream);
        (void)show_text(stream, submission->reason);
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
        (void)fprintf(stream, ", mean time %.3f s, longest %.3f s, peak memory %.1f MB",
                      tally->seconds_sum / (double)tally->timed, tally->seconds_max,
                      tally->megabytes_max);
    (void)fputc('\n', stream);
}

/* A single group would only repeat the totals. */
static void print_groups(FILE *stream, const Tally *tally, Grouping by) {
    int width = (int)strlen(GROUPING_NAMES[by]);
    size_t count = 0;
    for (size_t i = 0; i < tally->group_count; i++)
        if (tally->groups[i].by == by) {
            widen(&width, show_text(NULL, tally->groups[i].name));
            count++;
        }
    if (count < 2)
        return;
    (void)fprintf(stream, "\n%-*s  boards  optimal  mean gap\n", width, GROUPING_NAMES[by]);
    for (size_t i = 0; i < tally->group_count; i++) {
        const BoardGroup *group = &tally->groups[i];
        if (group->by != by)
            continue;
        const int shown = show_text(stream, group->name);
        (void)fprintf(stream, "%*s  %6zu  %7zu  %8s\n", width - shown, "", group->boards,
                      group->optimal,
                      gap_cell(group->gap_sum / (double)group->gaps, !group->unproved).text);
    }
}

static void print_losses(FILE *stream, const JudgeReport *report, const Tally *tally) {
    if (tally->losses)
        (void)fputs("\nworse than the baseline:\n", stream);
    for (size_t i = 0; i < tally->losses; i++) {
        const Loss *loss = &tally->worse[i];
        const int shown = show_text(stream, loss->board->path);
        (void)fprintf(stream, "%*s  %8.8g  was %.8g%s\n", report->board_width - shown, "",
                      mean_strength(&loss->score), mean_strength(loss->board->before),
                      loss->score.failures > 0 ? ", and a run failed now" : "");
    }
}

static void print_gates(FILE *stream, const JudgeReport *report, const Tally *tally) {
    const size_t compared = tally->wins + tally->ties + tally->losses;
    if (report->compared)
        (void)fprintf(
            stream,
            "against the baseline, on %zu of %zu board%s: %zu win%s, %zu tie%s, %zu loss%s\n",
            compared, tally->boards, plural(tally->boards), tally->wins, plural(tally->wins),
            tally->ties, plural(tally->ties), tally->losses, tally->losses == 1 ? "" : "es");
    if (report->no_regression && tally->losses)
        (void)fputs("--no-regression allows no loss\n", stream);
    const ExitCode code = tally_hold_mean(tally, report->max_mean_gap);
    if (code != CODE_YES)
        (void)fprintf(stream, "the mean gap is %sbeyond --max-mean-gap %g%%\n",
                      code == CODE_NO ? "" : "perhaps ", report->max_mean_gap);
}

static void print_drawing(FILE *stream, const Judgement *weakest) {
    if (!weakest->board)
        return;
    (void)fputs("\nto see where the worst valid answer loses:\n", stream);
    (void)show_text(stream, *weakest->submission.drawing
                                ? weakest->submission.drawing
                                : "save it, as --keep does, and run: exactmirrors render BOARD "
                                  "ANSWER --against optimum");
    (void)fputc('\n', stream);
}

static void print_summary(FILE *stream, const JudgeReport *report, const Tally *tally) {
    print_groups(stream, tally, BY_SIZE);
    print_groups(stream, tally, BY_FOLDER);
    print_losses(stream, report, tally);
    if (tally->worst_count)
        (void)fputs("\nworst:\n", stream);
    for (int i = 0; i < tally->worst_count; i++)
        print_row(stream, report, &tally->worst[i]);
    print_counts(stream, tally);
    print_means(stream, tally);
    if (tally->unproved)
        (void)fprintf(stream, "not proved: the optimum of %zu board%s, shown as best..bound\n",
                      tally->unproved, plural(tally->unproved));
    if (tally->beyond || tally->undecided)
        (void)fprintf(stream, "beyond --max-gap %g%%: %zu", report->max_gap, tally->beyond);
    if (tally->undecided)
        (void)fprintf(stream, ", and perhaps %zu more", tally->undecided);
    if (tally->beyond || tally->undecided)
        (void)fputc('\n', stream);
    print_gates(stream, report, tally);
    print_drawing(stream, &tally->weakest);
}

/* ---- The report ---- */

void judge_report_fit(JudgeReport *report, const char *board, Optimum optimum) {
    widen(&report->board_width, show_text(NULL, board));
    widen(&report->optimum_width,
          (int)strlen(optimum_cell(optimum, optimum.best == optimum.bound).text));
}

bool judge_report_begin(JudgeReport *report, uint64_t last_seed, Failure *failure) {
    const TableRow head = {"board",  {"seed"}, {"strength"}, {"optimum"}, {"gap"},
                           {"time"}, {"cpu"},  {"memory"},   "verdict"};
    widen(&report->board_width, (int)strlen(head.board));
    widen(&report->optimum_width, (int)strlen(head.optimum.text));
    if (report->seeded) {
        widen(&report->seed_width, (int)strlen(head.seed.text));
        widen(&report->seed_width, (int)strlen(number_cell(last_seed).text));
    }
    if (report->json)
        return (report->results = json_array()) || fail_memory(failure);
    report->stream = open_memstream(&report->text, &report->size);
    if (!report->stream)
        return fail_memory(failure);
    print_cells(report->stream, report, &head);
    (void)fputc('\n', report->stream);
    return true;
}

static bool write_text(JudgeReport *report, Failure *failure) {
    if (fflush(report->stream) != 0 || ferror(report->stream))
        return fail_memory(failure);
    const bool written = output_write(report->output, report->text, report->size, failure);
    rewind(report->stream);
    return written;
}

bool judge_report_add(JudgeReport *report, const Judgement *judgement, Failure *failure) {
    if (!tally_add(&report->tally, judgement))
        return fail_memory(failure);
    if (report->json) {
        json_t *result = judgement_json(judgement, report->seeded);
        return json_array_append_new(report->results, result) == 0 || fail_memory(failure);
    }
    print_row(report->stream, report, judgement);
    return report->output->stream < 0 || write_text(report, failure);
}

bool judge_report_end(JudgeReport *report, bool stopped, Failure *failure) {
    Tally *tally = &report->tally;
    if (!tally_end(tally))
        return fail_memory(failure);
    tally_raise_code(tally, tally_hold_mean(tally, report->max_mean_gap));
    tally_raise_code(tally, report->no_regression && tally->losses ? CODE_NO : CODE_YES);
    /* Whoever reads a failed job's log should find the reason there. */
    if (tally->code != CODE_YES && !report->quiet && (report->json || report->output->replaceable))
        print_summary(stderr, report, tally);
    if (report->json)
        return report_write(report->output, report_json(report, stopped), failure);
    print_summary(report->stream, report, tally);
    if (stopped)
        (void)fputs("stopped by a signal before the last run had ended\n", report->stream);
    return write_text(report, failure);
}

void judge_report_free(JudgeReport *report) {
    if (report->stream)
        (void)fclose(report->stream);
    free(report->text);
    tally_free(&report->tally);
    json_decref(report->results);
}
