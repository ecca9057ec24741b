#include "web/binding/search.h"

#include "commands/missions.h"
#include "commands/outcome.h"
#include "commands/text.h"

#include <stdlib.h>

const Option WEB_SEARCH_OPTIONS[] = {{OPTION(WebSearch, certificate, AS_SWITCH(), NULL)},
                                     {.kind = 0}};
const Option WEB_BOARD_OPTIONS[] = {{OPTION(WebSearch, start, AS_TEXT("ANSWER"), NULL)},
                                    {OPTION(WebSearch, progress, AS_SWITCH(), NULL)},
                                    {.kind = 0}};
const Option WEB_EXPLAIN_OPTIONS[] = {{OPTION(WebSearch, svg, AS_SWITCH(), NULL)}, {.kind = 0}};
const Option WEB_MISSIONS_OPTIONS[] = {{OPTION(WebSearch, table, AS_TEXT("FILE"), NULL)},
                                       {.kind = 0}};

/* 0 lets the heap grow as far as the host does. */
static uint64_t most_heap_bytes;

/* The linker sends the allocator's calls for more memory through here. */
int __real_emscripten_resize_heap(size_t size);
int __wrap_emscripten_resize_heap(size_t size);
int __wrap_emscripten_resize_heap(size_t size) {
    return (!most_heap_bytes || size <= most_heap_bytes) && __real_emscripten_resize_heap(size);
}

/* ---- One board ---- */

/* The program writes an answer as a file. Here it is a string under `answer`. */
static void add_answer_text(json_t **object, const em_answer *answer) {
    Text text = {0};
    if (answer)
        text_add_answer(&text, answer);
    report_add(object, "answer", text.failed ? NULL : json_pack("s?", text.bytes));
    text_free(&text);
}

/* The answer is told only when it has changed. Without the memory for it, a report is left out. */
static void tell_progress(const em_result *so_far, void *user) {
    int *const told_strength = user;
    const int strength = em_result_strength(so_far);
    json_t *object = json_pack("{so si si}", "seconds", report_seconds(em_result_seconds(so_far)),
                               "strength", strength, "bound", em_result_bound(so_far));
    if (strength > *told_strength) {
        report_add_answer(&object, em_result_answer(so_far));
        add_answer_text(&object, em_result_answer(so_far));
    }
    char *const text = json_dumps(object, JSON_COMPACT | JSON_REAL_PRECISION(15));
    json_decref(object);
    if (text) {
        *told_strength = strength;
        host_progress(text);
    }
    free(text);
}

static json_t *result_json(const WebSearch *settings, const em_board *board,
                           const em_result *result) {
    Outcome outcome = {&settings->common.search, board, .seconds = em_result_seconds(result)};
    outcome_view(&outcome, result);
    json_t *object = outcome_json(&outcome);
    for (int i = 0; object && em_result_top(result, i, NULL); i++) {
        json_t *ranked = json_incref(json_array_get(json_object_get(object, "answers"), (size_t)i));
        add_answer_text(&ranked, em_result_top(result, i, NULL));
        json_decref(ranked);
    }
    add_answer_text(&object, outcome.answer);
    if (settings->certificate)
        report_add(&object, "certificate", json_pack("s?", outcome.certificate));
    Text svg = {0};
    if (settings->svg) {
        const bool drawn =
            em_draw_explanation(board, result, EM_STYLE_SVG, text_write, &svg, NULL) == EM_OK;
        report_add(&object, "svg", json_pack("s?", drawn ? svg.bytes : NULL));
    }
    text_free(&svg);
    return object;
}

/* Running out of memory is a result like any other limit, with the best beam and a true bound. */
static bool solve(const WebSearch *settings, const em_board *board, const em_answer *start,
                  json_t **json, Failure *failure) {
    em_options options = settings_search(&settings->common);
    em_result *result = NULL;
    em_error error;
    options.threads = 1;
    options.start = start;
    options.certificate = settings->certificate;
    options.progress = settings->progress ? tell_progress : NULL;
    options.progress_user = &(int){0};
    most_heap_bytes = (uint64_t)settings->common.memory_limit << 20U;
    const em_code code = em_solve(board, &options, &result, &error);
    most_heap_bytes = 0;
    const bool ended = result && (code == EM_OK || code == EM_ERROR_MEMORY);
    *json = ended ? result_json(settings, board, result) : NULL;
    em_result_free(result);
    return ended ? *json || fail_memory(failure) : fail_library(failure, NULL, &error);
}

static bool read_and_solve(const WebSearch *settings, int sized_mission, Reply *reply,
                           Failure *failure) {
    const CommonSettings *const common = &settings->common;
    em_answer *start = NULL;
    const bool solved =
        input_mission_board(common, input_path(common), sized_mission, &reply->board, failure) &&
        (!settings->start ||
         input_start(common, settings->start, reply->board, &start, &(int){0}, failure)) &&
        solve(settings, reply->board, start, &reply->json, failure);
    em_answer_free(start);
    return solved;
}

bool web_search(const void *parsed, Reply *reply, Failure *failure) {
    return read_and_solve(parsed, 0, reply, failure);
}

bool web_prove(const void *parsed, Reply *reply, Failure *failure) {
    WebSearch settings = *(const WebSearch *)parsed;
    return scoring_choose_target(&settings.common, &settings.scoring, &(em_scoring){0}, failure) &&
           read_and_solve(&settings, scoring_sized_mission(&settings.scoring), reply, failure);
}

/* ---- The missions ---- */

/* Lists the boards' names, and returns how many there are. A file that is no board is named among
 * the skipped, with the reader's reason. */
static size_t list_boards(const CommonSettings *common, const char **names, Scores *scores) {
    size_t count = 0;
    for (int i = 0; i < common->operand_count; i++) {
        em_board *board = NULL;
        Failure flaw;
        if (input_board(common, common->operands[i], &board, &flaw) || flaw.code == CODE_FAULT)
            names[count++] = common->operands[i];
        else
            report_append(&scores->skipped,
                          json_pack("{ss so}", "file", common->operands[i], "reason",
                                    json_sprintf("is no board: line %d: %s", flaw.error.line,
                                                 flaw.error.message)));
        em_board_free(board);
    }
    return count;
}

static bool assign_boards(const CommonSettings *common, Scores *scores, Failure *failure) {
    const char *names[EM_MAX_MISSIONS + 1];
    const size_t count = list_boards(common, names, scores);
    Numbers *const numbers = calloc(count + 1, sizeof *numbers);
    bool fine = (numbers && scores->skipped) || fail_memory(failure);
    for (size_t i = 0; numbers && i < count; i++)
        numbers[i] = numbers_in(names[i]);
    if (numbers)
        numbers_drop_shared(numbers, count);
    for (size_t i = 0; fine && i < count; i++)
        fine = scores_assign(scores, names[i], i, &numbers[i], failure);
    free(numbers);
    return fine;
}

/* The program writes the answers to files. Here each mission has its `result` instead. */
bool web_missions(const void *parsed, Reply *reply, Failure *failure) {
    const WebSearch *const settings = parsed;
    Mission *const missions = calloc(EM_MAX_MISSIONS, sizeof *missions);
    if (!missions)
        return fail_memory(failure);
    Scores scores = {settings->table, .missions = missions, .skipped = json_array()};
    bool fine = scores_read_table(&scores, &settings->common, failure) &&
                assign_boards(&settings->common, &scores, failure) &&
                scores_read_boards(&scores, &settings->common, failure);
    for (Mission *at = missions; fine && at < missions + scores.count; at++) {
        fine = !at->path || solve(settings, at->board, NULL, &at->line, failure);
        at->strength = report_int(at->line, "strength");
    }
    reply->json = fine ? scores_json(&scores) : NULL;
    json_t *const rows = json_object_get(reply->json, "missions");
    for (int i = 0; fine && i < scores.count; i++)
        fine = !missions[i].line ||
               json_object_set(json_array_get(rows, (size_t)i), "result", missions[i].line) == 0 ||
               fail_memory(failure);
    scores_free(&scores);
    json_decref(scores.skipped);
    free(missions);
    return fine;
}
