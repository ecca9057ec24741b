#include "cli/judge/record.h"

#include "cli/report.h"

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

json_t *ruling_json(const Ruling *ruling, bool seeded) {
    const Trial *trial = &ruling->trial;
    const bool judged = ruling->verdict != VERDICT_ERROR;
    const bool proved = ruling_has_gap(ruling) && ruling->proved;
    json_t *object = json_object();
    report_add(&object, "board", report_string(ruling->board));
    if (seeded)
        report_add(&object, "seed", json_integer((json_int_t)ruling->seed));
    report_add(&object, "verdict", json_string(VERDICT_NAMES[ruling->verdict]));
    report_add(&object, "valid", json_boolean(trial->kind == TRIAL_VALID));
    report_add(&object, "strength", json_integer(trial->strength));
    report_add(&object, "proved", json_boolean(proved));
    report_add(&object, "optimum", integer_if(proved, ruling->optimum.bound));
    report_add(&object, "best", integer_if(judged, ruling->optimum.best));
    report_add(&object, "bound", integer_if(judged, ruling->optimum.bound));
    report_add(&object, "gap", real_if(ruling_has_gap(ruling), ruling->gap));
    report_add(&object, "seconds", real_if(trial->seconds >= 0, trial->seconds));
    if (trial->reason[0])
        report_add(&object, "reason", report_string(trial->reason));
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
        report_append(&array, ruling_json(&tally->worst[i], seeded));
    return array;
}

json_t *tally_json(const Tally *tally, json_t *results, bool seeded, bool stopped) {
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
    report_add(&object, "worst", worst_json(tally, seeded));
    report_add(&object, "results", results);
    return object;
}
