#include "harness/judge/saved.h"

#include "cli/input.h"
#include "commands/line.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { REPORT_MAX_BYTES = 256 << 20 };

/* Negative unless it is a whole number that is not. */
static int count_at(const json_t *object, const char *key) {
    const double number = report_amount(object, key);
    return number >= 0 && number <= INT_MAX && number == (int)number ? (int)number : -1;
}

/* The first of these keys, which a result need not have, whose value is no amount. Or NULL. */
static const char *damaged_amount(const json_t *run) {
    static const char *const KEYS[] = {"seconds", "cpu_seconds", "memory_mb",
                                       "height",  "width",       NULL};
    const char *const *key = KEYS;
    for (; *key; key++) {
        const json_t *const value = json_object_get(run, *key);
        const double amount = report_amount(run, *key);
        if (value && !json_is_null(value) && (amount < 0 || amount > INT_MAX))
            break;
    }
    return *key;
}

/* The key whose value is missing or impossible, or NULL. */
static const char *damaged_key(const json_t *run, RunVerdict verdict) {
    const json_t *fingerprint = json_object_get(run, "fingerprint");
    const int strength = count_at(run, "strength"), best = count_at(run, "best");
    const int bound = count_at(run, "bound");
    if (!json_is_string(json_object_get(run, "board")))
        return "board";
    if (verdict == VERDICT_COUNT)
        return "verdict";
    if (verdict == VERDICT_ERROR)
        return damaged_amount(run);
    if (fingerprint && !json_is_string(fingerprint))
        return "fingerprint";
    if (best < 0)
        return "best";
    if (bound < best)
        return "bound";
    if (strength < 0 || (strength > bound && verdict != VERDICT_FAULT) ||
        (strength > 0 && verdict_is_failure(verdict)))
        return "strength";
    return damaged_amount(run);
}

BoardFacts saved_facts(const json_t *result) {
    const Optimum optimum = {count_at(result, "best"), count_at(result, "bound")};
    return (BoardFacts){report_text(result, "board"),
                        line_fingerprint(result),
                        .height = report_int(result, "height"),
                        .width = report_int(result, "width"),
                        .optimum = optimum.best < 0 ? (Optimum){0} : optimum,
                        .believed = json_is_true(json_object_get(result, "believed"))};
}

static SavedBoard *look_up(const SavedReport *report, const json_t *index, const char *key) {
    const json_t *place = json_object_get(index, key);
    return place ? &report->boards[json_integer_value(place)] : NULL;
}

/* The key and the path share one allocation. NULL when out of memory. */
static SavedBoard *add_board(SavedReport *report, json_t *index, const char *key,
                             BoardFacts facts) {
    const size_t key_size = strlen(key) + 1, path_size = strlen(facts.path) + 1;
    char *const names = malloc(key_size + path_size);
    if (!names || json_object_set_new_nocheck(index, key, report_count(report->count)) != 0) {
        free(names);
        return NULL;
    }
    facts.path = memcpy(names + key_size, facts.path, path_size);
    report->boards[report->count] = (SavedBoard){facts, .key = memcpy(names, key, key_size)};
    return &report->boards[report->count++];
}

static bool take_run(SavedReport *report, const json_t *run, size_t number, Failure *failure) {
    const RunVerdict verdict = verdict_named(report_text(run, "verdict"));
    const char *const damaged = damaged_key(run, verdict);
    if (damaged)
        return fail(failure, CODE_USAGE, report->name,
                    "the report is damaged: \"%s\" of result %zu is missing or impossible", damaged,
                    number);
    if (verdict == VERDICT_ERROR)
        return true;
    const BoardFacts facts = saved_facts(run);
    const char *const fingerprint = json_string_value(json_object_get(run, "fingerprint"));
    const char *const key = fingerprint ? fingerprint : facts.path;
    json_t *const index = fingerprint ? report->by_fingerprint : report->by_path;
    report->lacks_fingerprints |= !fingerprint;
    SavedBoard *board = look_up(report, index, key);
    assert(!board || board->facts.path);
    report->has_copies |= board && strcmp(board->facts.path, facts.path) != 0;
    board = board ? board : add_board(report, index, key, facts);
    if (!board)
        return fail_memory(failure);
    score_add(&board->score, verdict, count_at(run, "strength"), report_amount(run, "seconds"));
    return true;
}

static bool take_results(SavedReport *report, Failure *failure) {
    const json_t *const results = json_object_get(report->json, "results");
    const size_t runs = json_array_size(results);
    const int schema = count_at(report->json, "schema");
    if (schema > REPORT_SCHEMA)
        return fail(failure, CODE_USAGE, report->name,
                    "written by a later release of exactmirrors");
    if (schema != REPORT_SCHEMA || runs == 0)
        return fail(failure, CODE_USAGE, report->name,
                    "not a report of 'judge --save' with results");
    if ((size_t)count_at(report->json, "runs") != runs)
        return fail(failure, CODE_USAGE, report->name,
                    "the report is damaged: \"runs\" is not the number of its results, %zu", runs);
    report->boards = calloc(runs, sizeof(SavedBoard));
    report->by_path = json_object();
    report->by_fingerprint = json_object();
    if (!report->boards)
        return fail_memory(failure);
    for (size_t i = 0; i < runs; i++)
        if (!take_run(report, json_array_get(results, i), i + 1, failure))
            return false;
    return true;
}

bool saved_read(SavedReport *report, const char *path, bool keeps_results, Failure *failure) {
    report->name = input_name(path);
    char *text = NULL;
    size_t size = 0;
    if (!input_text(path, REPORT_MAX_BYTES, &text, &size, failure))
        return false;
    json_error_t syntax;
    report->json = json_loadb(text, size, JSON_REJECT_DUPLICATES, &syntax);
    em_text_free(text);
    if (!report->json) {
        fail(failure, CODE_USAGE, report->name, "not a whole report of 'judge --save': %s",
             syntax.text);
        failure->error.line = syntax.line;
        return false;
    }
    const bool taken = take_results(report, failure);
    if (!keeps_results)
        (void)json_object_del(report->json, "results");
    return taken;
}

/* Without a fingerprint, all that can be asked is that the two could have the same optimum. The
 * board's key is then noted, so that its copies find the same place. */
static SavedBoard *find_by_path(SavedReport *report, const char *key, const BoardFacts *board) {
    json_t *const path = report_string(board->path);
    SavedBoard *const found = look_up(report, report->by_path, json_string_value(path));
    json_decref(path);
    if (!found || found->facts.optimum.best > board->optimum.bound ||
        board->optimum.best > found->facts.optimum.bound)
        return NULL;
    (void)json_object_set_new(report->by_fingerprint, key, json_integer(found - report->boards));
    return found;
}

SavedBoard *saved_find(SavedReport *report, const char *key, const BoardFacts *board) {
    SavedBoard *const found = look_up(report, report->by_fingerprint, key);
    return found ? found : find_by_path(report, key, board);
}

const char *saved_mismatch(const SavedReport *report) {
    return report->lacks_fingerprints ? "none has the same path and optimum"
                                      : "none has the same fingerprint";
}

const char *saved_command(const SavedReport *report) {
    return report_text(report->json, "command");
}

bool saved_was_stopped(const SavedReport *report) {
    return strcmp(report_text(report->json, "status"), "stopped") == 0;
}

void saved_free(SavedReport *report) {
    for (size_t i = 0; i < report->count; i++)
        free(report->boards[i].key);
    free(report->boards);
    json_decref(report->json);
    json_decref(report->by_path);
    json_decref(report->by_fingerprint);
}
