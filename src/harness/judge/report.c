#include "harness/judge/report.h"

#include <math.h>

/* ---- JSON; each function gives NULL when out of memory ---- */

static json_t *integer_if(bool known, int number) {
    return known ? json_integer(number) : json_null();
}

static json_t *real_if(bool known, double number) {
    return known ? json_real(number) : json_null();
}

static json_t *judgement_json(const Judgement *judgement, bool seeded) {
    const bool judged = judgement->verdict != VERDICT_ERROR;
    const bool proved = judgement_has_gap(judgement) && judgement->proved;
    json_t *object = json_object();
    report_add(&object, "board", report_string(judgement->board->path));
    if (judged) {
        report_add(&object, "fingerprint", report_fingerprint(judgement->board->fingerprint));
        report_add(&object, "height", json_integer(judgement->board->height));
        report_add(&object, "width", json_integer(judgement->board->width));
    }
    if (judgement->answer)
        report_add(&object, "answer", report_string(judgement->answer));
    if (seeded)
        report_add(&object, "seed", json_integer((json_int_t)judgement->seed));
    report_add(&object, "verdict", json_string(VERDICT_NAMES[judgement->verdict]));
    report_add(&object, "valid", json_boolean(judgement->valid));
    report_add(&object, "strength", json_integer(judgement->strength));
    report_add(&object, "proved", json_boolean(proved));
    if (judgement->board->believed)
        report_add(&object, "believed", json_true());
    report_add(&object, "optimum", integer_if(proved, judgement->board->optimum.bound));
    report_add(&object, "best", integer_if(judged, judgement->board->optimum.best));
    report_add(&object, "bound", integer_if(judged, judgement->board->optimum.bound));
    report_add(&object, "gap", real_if(judgement_has_gap(judgement), judgement->gap));
    const Usage *usage = &judgement->usage;
    report_add(&object, "seconds", real_if(usage->seconds >= 0, usage->seconds));
    report_add(&object, "cpu_seconds", real_if(usage->seconds >= 0, usage->cpu_seconds));
    report_add(&object, "memory_mb", real_if(usage->seconds >= 0, usage->megabytes));
    if (judgement->reason[0])
        report_add(&object, "reason", report_string(judgement->reason));
    return object;
}

static json_t *verdicts_json(const Tally *tally) {
    json_t *object = json_object();
    for (int verdict = 0; verdict < VERDICT_COUNT; verdict++)
        report_add(&object, VERDICT_NAMES[verdict], report_count(tally->verdicts[verdict]));
    return object;
}

static json_t *worst_json(const Tally *tally, bool seeded) {
    json_t *array = json_array();
    for (int i = 0; i < tally->worst_count; i++)
        report_append(&array, judgement_json(&tally->worst[i], seeded));
    return array;
}

/* After a stop, some runs have no result. */
static json_t *results_json(const json_t *all) {
    json_t *results = json_array();
    for (size_t i = 0; i < json_array_size(all); i++)
        if (!json_is_null(json_array_get(all, i)))
            report_append(&results, json_incref(json_array_get(all, i)));
    return results;
}

/* What was run. cli/replacing.c looks for the first three keys, in this order. */
static void add_settings(json_t **object, const JudgeSettings *settings) {
    const double seconds = settings->time_limit;
    report_add(object, "command", report_string_or_null(settings->run));
    report_add(object, "answers", report_string_or_null(settings->answers));
    report_add(object, "time_limit", real_if(settings->run && isfinite(seconds), seconds));
    report_add(object, "memory_limit", integer_if(settings->memory_limit, settings->memory_limit));
    report_add(object, "max_gap", json_real(settings->max_gap / 100));
    report_add(object, "max_mean_gap", json_real(settings->max_mean_gap / 100));
    report_add(object, "version", json_string(em_version()));
}

static json_t *report_json(const JudgeReport *report, bool stopped) {
    const Tally *tally = &report->tally;
    static const char *const STATUSES[] = {"passed", "failed", "error", "unknown", "error"};
    json_t *object = json_pack("{si ss}", "schema", REPORT_SCHEMA, "status",
                               stopped ? "stopped" : STATUSES[tally->code]);
    if (!stopped && (tally->code == CODE_USAGE || tally->code == CODE_FAULT))
        report_add(&object, "message",
                   json_string(tally->verdicts[VERDICT_FAULT]
                                   ? "an answer is above a proved bound: a fault of exactmirrors"
                                   : "a board could not be judged"));
    report_add(&object, "boards", report_count(tally->boards));
    report_add(&object, "runs", report_count(tally->runs));
    report_add(&object, "optimal", report_count(tally->always_optimal));
    report_add(&object, "ever_optimal", report_count(tally->ever_optimal));
    report_add(&object, "unproved", report_count(tally->unproved));
    report_add(&object, "believed", report_count(tally->believed));
    report_add(&object, "verdicts", verdicts_json(tally));
    report_add(&object, "beyond_max_gap", report_count(tally->beyond));
    report_add(&object, "mean_gap", report_mean(tally->gap_sum, tally->gaps));
    report_add(&object, "mean_seconds", report_mean(tally->seconds_sum, tally->timed));
    report_add(&object, "mean_cpu_seconds", report_mean(tally->cpu_sum, tally->timed));
    report_add(&object, "memory_mb", real_if(tally->timed, tally->megabytes_max));
    add_settings(&object, report->settings);
    if (report->baseline)
        baseline_report(&object, report->baseline);
    if (report->settings->shrink)
        report_add(&object, "shrunk", shrunk_json(&report->shrunk, report->table.seed_width > 0));
    report_add(&object, "skipped", json_incref(report->skipped));
    report_add(&object, "groups", groups_json(&tally->groups));
    report_add(&object, "render", tally->drawing ? json_incref(tally->drawing) : json_null());
    report_add(&object, "worst", worst_json(tally, report->table.seed_width > 0));
    report_add(&object, "results", results_json(report->results));
    return object;
}

/* ---- The report ---- */

static bool needs_json(const JudgeReport *report) {
    return report->settings->common.json || report->saved;
}

void judge_report_begin(JudgeReport *report, size_t runs) {
    report->results = json_array();
    for (size_t run = 0; needs_json(report) && run < runs; run++)
        report_append(&report->results, json_null());
    if (!report->settings->common.json && report->table.lists_runs)
        table_print_head(&report->text, &report->table);
}

bool judge_report_add(JudgeReport *report, size_t run, const Judgement *judgement, json_t *drawing,
                      Failure *failure) {
    if (!tally_add(&report->tally, judgement, drawing) ||
        (needs_json(report) &&
         json_array_set_new(report->results, run,
                            judgement_json(judgement, report->table.seed_width > 0)) != 0))
        return fail_memory(failure);
    if (report->settings->common.json || !report->table.lists_runs)
        return true;
    table_print_row(&report->text, &report->table, judgement);
    return report->output->file.stream < 0 || output_text(report->output, &report->text, failure);
}

static bool show(JudgeReport *report, json_t *json, bool stopped, Failure *failure) {
    const JudgeSettings *settings = report->settings;
    Text *text = &report->text;
    if (!report->table.lists_runs)
        text_print(text, "%zu runs, which --all lists\n", report->tally.runs);
    const size_t summary = text->size;
    text_put(text, json_array_size(report->skipped) ? "\n" : "");
    skipped_print(text, report->skipped);
    table_print_summary(text, &report->table, &report->tally, report->baseline);
    /* Whoever reads a failed job's log should find the reason there. */
    if (report->tally.code != CODE_YES && !settings->common.quiet && !text->failed &&
        (settings->common.json || report->output->file.replaceable))
        (void)file_put(STANDARD_ERROR, text->bytes + summary, text->size - summary);
    if (settings->common.json)
        return report_write(report->output, json_incref(json), failure);
    if (settings->shrink && !stopped)
        shrunk_print(text, &report->shrunk, report->table.seed_width > 0, report->output);
    text_put(text, stopped ? "stopped by a signal before the work was done\n" : "");
    return output_text(report->output, text, failure);
}

/* The report is saved first, since a closed pipe may end the program while it is shown. It is shown
 * even if it cannot be saved. */
bool judge_report_end(JudgeReport *report, bool stopped, Failure *failure) {
    Tally *tally = &report->tally;
    if (!tally_end_board(tally))
        return fail_memory(failure);
    tally_raise_code(tally, tally_hold_mean(tally, report->settings->max_mean_gap));
    if (report->baseline)
        baseline_compare(report->baseline, tally->boards, report->settings);
    if (report->baseline && report->baseline->objection)
        tally_raise_code(tally, CODE_NO);
    json_t *const json = needs_json(report) ? report_json(report, stopped) : NULL;
    if (report->saved && !report_write(report->saved, json_incref(json), failure)) {
        failure_print(failure);
        tally_raise_code(tally, CODE_FAULT);
    }
    const bool shown = show(report, json, stopped, failure);
    json_decref(json);
    return shown;
}

void judge_report_free(JudgeReport *report) {
    text_free(&report->text);
    tally_free(&report->tally);
    trial_free(&report->shrunk.smallest);
    json_decref(report->results);
}
