#include "harness/judge/baseline.h"

#include "cli/input.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { BASELINE_MAX_BYTES = 256 << 20 };

void score_add(Score *score, RunVerdict verdict, double strength) {
    if (verdict == VERDICT_ERROR)
        return;
    score->runs++;
    score->strength += strength;
    score->failures += verdict_is_failure(verdict);
}

/* Negative unless it is a whole number that is not. */
static double count_at(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    const double number = json_number_value(value);
    return json_is_number(value) && number >= 0 && number <= INT_MAX && number == (int)number
               ? number
               : -1;
}

/* The key whose value is missing or impossible, or NULL. */
static const char *damaged_key(const json_t *run, RunVerdict verdict) {
    const json_t *fingerprint = json_object_get(run, "fingerprint");
    const double strength = count_at(run, "strength");
    const double bound = count_at(run, "bound");
    if (!json_is_string(json_object_get(run, "board")))
        return "board";
    if (verdict == VERDICT_COUNT)
        return "verdict";
    if (verdict == VERDICT_ERROR)
        return NULL;
    if (fingerprint && !json_is_string(fingerprint))
        return "fingerprint";
    if (count_at(run, "best") < 0)
        return "best";
    if (bound < count_at(run, "best"))
        return "bound";
    return strength < 0 || (strength > bound && verdict != VERDICT_FAULT) ? "strength" : NULL;
}

static ComparedBoard *look_up(const Baseline *baseline, const json_t *index, const char *key) {
    const json_t *place = json_object_get(index, key);
    return place ? &baseline->boards[json_integer_value(place)] : NULL;
}

static bool take_run(Baseline *baseline, const json_t *run, size_t number, Failure *failure) {
    const RunVerdict verdict = verdict_named(report_text(run, "verdict"));
    const char *key = damaged_key(run, verdict);
    if (key)
        return fail(failure, CODE_USAGE, baseline->name,
                    "the baseline is damaged: \"%s\" of result %zu is missing or impossible", key,
                    number);
    if (verdict == VERDICT_ERROR)
        return true;
    const char *fingerprint = json_string_value(json_object_get(run, "fingerprint"));
    const char *name = fingerprint ? fingerprint : report_text(run, "board");
    json_t *const index = fingerprint ? baseline->by_fingerprint : baseline->by_path;
    baseline->lacks_fingerprints |= !fingerprint;
    ComparedBoard *board = look_up(baseline, index, name);
    if (!board) {
        if (json_object_set_new(index, name, report_count(baseline->count)) != 0)
            return fail_memory(failure);
        board = &baseline->boards[baseline->count++];
        *board = (ComparedBoard){.best = count_at(run, "best"), .bound = count_at(run, "bound")};
    }
    score_add(&board->before, verdict, count_at(run, "strength"));
    return true;
}

static bool take_report(Baseline *baseline, const json_t *report, Failure *failure) {
    const json_t *results = json_object_get(report, "results");
    const size_t runs = json_array_size(results);
    if (count_at(report, "schema") > REPORT_SCHEMA)
        return fail(failure, CODE_USAGE, baseline->name,
                    "written by a later release of exactmirrors");
    if (count_at(report, "schema") != REPORT_SCHEMA || runs == 0)
        return fail(failure, CODE_USAGE, baseline->name,
                    "not a report of 'judge --json' with results");
    if (count_at(report, "runs") != (double)runs)
        return fail(failure, CODE_USAGE, baseline->name,
                    "the baseline is damaged: \"runs\" is not the number of its results, %zu",
                    runs);
    baseline->boards = calloc(runs, sizeof(ComparedBoard));
    baseline->by_path = json_object();
    baseline->by_fingerprint = json_object();
    if (!baseline->boards)
        return fail_memory(failure);
    for (size_t i = 0; i < runs; i++)
        if (!take_run(baseline, json_array_get(results, i), i + 1, failure))
            return false;
    return true;
}

bool baseline_read(Baseline *baseline, const char *path, Failure *failure) {
    baseline->name = input_name(path);
    char *text = NULL;
    size_t size = 0;
    if (!input_text(path, BASELINE_MAX_BYTES, &text, &size, failure))
        return false;
    json_error_t syntax;
    json_t *report = json_loadb(text, size, JSON_REJECT_DUPLICATES, &syntax);
    em_text_free(text);
    if (!report) {
        fail(failure, CODE_USAGE, baseline->name, "not a whole report of 'judge --json': %s",
             syntax.text);
        failure->error.line = syntax.line;
        return false;
    }
    const bool taken = take_report(baseline, report, failure);
    json_decref(report);
    return taken;
}

/* Without a fingerprint, all that can be asked is that the two could have the same optimum. The
 * board's fingerprint is then noted, so that its copies find the same place. */
static ComparedBoard *find_by_path(Baseline *baseline, const BoardFacts *board,
                                   const char *fingerprint) {
    json_t *path = report_string(board->path);
    ComparedBoard *before = look_up(baseline, baseline->by_path, json_string_value(path));
    json_decref(path);
    if (!before || before->best > board->optimum.bound || board->optimum.best > before->bound)
        return NULL;
    (void)json_object_set_new(baseline->by_fingerprint, fingerprint,
                              json_integer(before - baseline->boards));
    return before;
}

ComparedBoard *baseline_find(Baseline *baseline, const BoardFacts *board) {
    char fingerprint[32];
    (void)snprintf(fingerprint, sizeof fingerprint, "%016" PRIx64, board->fingerprint);
    ComparedBoard *found = look_up(baseline, baseline->by_fingerprint, fingerprint);
    found = found ? found : find_by_path(baseline, board, fingerprint);
    if (found && !found->judged)
        found->judged = board;
    baseline->found += found != NULL;
    return found;
}

bool baseline_check_cover(const Baseline *baseline, size_t count, Failure *failure) {
    const size_t found = baseline->found;
    const bool by_path = baseline->lacks_fingerprints;
    if (found == 0)
        return fail(failure, CODE_USAGE, baseline->name, "the baseline is of other boards: %s",
                    by_path ? "none has the same path and optimum"
                            : "none has the same fingerprint");
    size_t unused = 0;
    for (size_t i = 0; i < baseline->count; i++)
        unused += !baseline->boards[i].judged;
    if (by_path)
        say("%s: note: it has no fingerprints, so boards are matched by path and optimum",
            baseline->name);
    if (found < count)
        say("%s: note: no baseline for %zu of %zu boards, so not compared", baseline->name,
            count - found, count);
    if (unused)
        say("%s: note: %zu of its %zu boards left out, so not compared", baseline->name, unused,
            baseline->count);
    return true;
}

void baseline_free(Baseline *baseline) {
    free(baseline->boards);
    json_decref(baseline->by_path);
    json_decref(baseline->by_fingerprint);
}
