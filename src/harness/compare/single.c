/* One saved report, shown by judging its results again. No program is run, and no board is read. */
#include "harness/compare/showing.h"
#include "harness/judge/report.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void print_field(Text *text, const json_t *report, const char *key) {
    if (json_is_number(json_object_get(report, key)))
        text_print(text, "%s: %g\n", key, json_number_value(json_object_get(report, key)));
    if (!*report_text(report, key))
        return;
    text_print(text, "%s: ", key);
    text_show(text, report_text(report, key));
    text_put(text, "\n");
}

static void print_heading(Text *text, const SavedReport *saved) {
    text_put(text, "report: ");
    text_show(text, saved->name);
    text_put(text, "\n");
    static const char *const KEYS[] = {"status",       "command", "answers",  "time_limit",
                                       "memory_limit", "change",  "objection"};
    for (size_t i = 0; i < sizeof KEYS / sizeof *KEYS; i++)
        print_field(text, saved->json, KEYS[i]);
    text_put(text, "\n");
}

static Table table_for(const JudgeSettings *settings, const json_t *results) {
    const size_t runs = json_array_size(results);
    const json_t *const seed = json_object_get(json_array_get(results, runs - 1), "seed");
    const uint64_t last_seed = (uint64_t)json_integer_value(seed);
    Table table = table_new(settings, runs, false, seed ? &last_seed : NULL);
    for (size_t i = 0; i < runs; i++) {
        const json_t *const result = json_array_get(results, i);
        const BoardFacts facts = saved_facts(result);
        table_fit(&table, &facts);
        table.is_timed |= json_is_number(json_object_get(result, "seconds"));
    }
    return table;
}

/* A report from before 1.3 has the totals of each size, but not the size of each board. */
static bool add_stored_sizes(BoardGroups *groups, const json_t *stored) {
    bool added = true;
    for (size_t i = 0; added && i < json_array_size(stored); i++) {
        const json_t *const group = json_array_get(stored, i);
        const GapSums sums = {.boards = (size_t)report_int(group, "boards"),
                              .optimal = (size_t)report_int(group, "optimal"),
                              .gaps = 1,
                              .gap_sum = json_number_value(json_object_get(group, "mean_gap"))};
        added = strcmp(report_text(group, "by"), GROUPING_NAMES[BY_SIZE]) != 0 ||
                groups_add_named(groups, BY_SIZE, report_text(group, "name"), &sums);
    }
    return added;
}

/* The runs on one file come one after another, and share the first one's facts. The command that
 * draws the worst answer comes from a file, so it is cleaned for the terminal. */
static bool add_results(JudgeReport *report, const SavedReport *saved, BoardFacts *facts,
                        Failure *failure) {
    const json_t *const results = json_object_get(saved->json, "results");
    const BoardFacts *board = NULL;
    Text command = {0};
    text_show(&command, report_text(saved->json, "render"));
    json_t *const drawing = command.size ? json_string(command.bytes) : NULL;
    bool added = true;
    for (size_t i = 0; added && i < json_array_size(results); i++) {
        const json_t *const result = json_array_get(results, i);
        Judgement judgement = judgement_of_line(result);
        facts[i] = saved_facts(result);
        if (!board || board->fingerprint != facts[i].fingerprint ||
            strcmp(board->path, facts[i].path) != 0)
            board = &facts[i];
        judgement_compare(&judgement, board, report->settings->max_gap);
        judgement.seed = (uint64_t)json_integer_value(json_object_get(result, "seed"));
        judgement.answer = json_string_value(json_object_get(result, "answer"));
        judgement.shows_answer = judgement.answer != NULL;
        added = judge_report_add(report, i, &judgement, drawing, failure);
    }
    json_decref(drawing);
    text_free(&command);
    return added;
}

/* In percent. It is rounded, so that it is again the number that was typed. */
static double limit_at(const json_t *report, const char *key) {
    const json_t *const limit = json_object_get(report, key);
    return limit ? round(json_number_value(limit) * 1e12) / 1e10 : 100;
}

bool single_show(const SavedReport *saved, bool all, const Output *output, Failure *failure) {
    const JudgeSettings settings = {.common.quiet = true,
                                    .max_gap = limit_at(saved->json, "max_gap"),
                                    .max_mean_gap = limit_at(saved->json, "max_mean_gap"),
                                    .all = all};
    const json_t *const results = json_object_get(saved->json, "results");
    const bool has_sizes = saved->count == 0 || saved->boards[0].facts.height > 0;
    BoardFacts *const facts = calloc(json_array_size(results), sizeof *facts);
    if (!facts)
        return fail_memory(failure);
    JudgeReport report = {&settings, output, .skipped = json_object_get(saved->json, "skipped"),
                          .table = table_for(&settings, results)};
    print_heading(&report.text, saved);
    judge_report_begin(&report, json_array_size(results));
    const bool shown =
        (has_sizes ||
         add_stored_sizes(&report.tally.groups, json_object_get(saved->json, "groups")) ||
         fail_memory(failure)) &&
        add_results(&report, saved, facts, failure) &&
        judge_report_end(&report, saved_was_stopped(saved), failure);
    judge_report_free(&report);
    free(facts);
    return shown;
}
