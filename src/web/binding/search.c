/* The commands that search. */
#include "report/explanation.h"
#include "report/scores.h"
#include "web/binding/binding.h"
#include "web/binding/options.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_MEGABYTES = 2048 }; /* of a WebAssembly module's memory */
enum { END_TEXT_SIZE = 48 };

#define SEARCH_OPTIONS                                                                             \
    " backend encoding presolve time_limit memory_limit seed verify stats start progress "
#define QUESTION_OPTIONS "certificate entry exit max_mirrors "

typedef struct {
    SearchSettings settings;
    QuestionSettings question;
    char entry[END_TEXT_SIZE], exit[END_TEXT_SIZE];
    bool certifies, tells_progress, draws;
    int told_strength;
} Asked;

static const char *backend_name(int index) {
    return em_backend_name((em_backend)index);
}

static const char *encoding_name(int index) {
    return em_encoding_name((em_encoding)index);
}

/* A hole is [x, y]. It becomes text as on the command line, which question_apply then checks. */
static const char *end_text(const json_t *end, char text[END_TEXT_SIZE]) {
    json_int_t x = 0, y = 0;
    if (!end || json_is_null(end) || json_is_string(end))
        return json_string_value(end);
    const bool is_hole = json_unpack((json_t *)end, "[II!]", &x, &y) == 0;
    (void)snprintf(text, END_TEXT_SIZE, is_hole ? "%lld,%lld" : "that", (long long)x, (long long)y);
    return text;
}

static bool read_options(const json_t *options, Asked *asked, Failure *failure) {
    SearchSettings *const settings = &asked->settings;
    QuestionSettings *const question = &asked->question;
    bool presolve = true;
    question->entry = end_text(json_object_get(options, "entry"), asked->entry);
    question->exit = end_text(json_object_get(options, "exit"), asked->exit);
    const bool read =
        option_choice(options, "backend", backend_name, &settings->backend, failure) &&
        option_choice(options, "encoding", encoding_name, &settings->encoding, failure) &&
        option_flag(options, "presolve", &presolve, failure) &&
        option_real(options, "time_limit", INFINITY, &settings->time_limit, failure) &&
        option_real(options, "gap", 1, &settings->gap, failure) &&
        option_int(options, "memory_limit", 1, MOST_MEGABYTES, &settings->memory_limit, failure) &&
        option_seed(options, &settings->seed, failure) &&
        option_flag(options, "verify", &settings->verify, failure) &&
        option_flag(options, "stats", &settings->stats, failure) &&
        option_flag(options, "certificate", &asked->certifies, failure) &&
        option_flag(options, "progress", &asked->tells_progress, failure) &&
        option_flag(options, "svg", &asked->draws, failure) &&
        option_int(options, "max_mirrors", 0, INT_MAX, &question->max_mirrors, failure) &&
        option_flag(options, "fewest_mirrors", &question->fewest_mirrors, failure) &&
        option_int(options, "top", 1, EM_MAX_TOP, &question->top, failure);
    settings->presolve_off = !presolve;
    settings->gap *= 100;
    settings->verify |= settings->explain;
    return read;
}

/* The answer is told only when it has changed. Without the memory for it, a report is left out. */
static void tell_progress(const em_result *so_far, void *user) {
    Asked *const asked = user;
    const int strength = em_result_strength(so_far);
    json_t *object = json_pack("{so si si}", "seconds", report_seconds(em_result_seconds(so_far)),
                               "strength", strength, "bound", em_result_bound(so_far));
    if (strength > asked->told_strength)
        report_add_answer(&object, em_result_answer(so_far));
    char *const text = json_dumps(object, JSON_COMPACT | JSON_REAL_PRECISION(15));
    json_decref(object);
    if (text) {
        asked->told_strength = strength;
        host_progress(text);
    }
    free(text);
}

static bool set_options(Asked *asked, const em_answer *start, int target, em_options *options,
                        Failure *failure) {
    (void)em_options_set_target(options, target);
    (void)em_options_set_start(options, start);
    (void)em_options_set_certificate(options, asked->certifies);
    (void)em_options_set_progress(options, asked->tells_progress ? tell_progress : NULL, asked);
    return question_apply(&asked->question, options, failure) &&
           settings_apply(&asked->settings, 0, options);
}

static json_t *drawn(const em_board *board, const em_result *result) {
    Text text = {0};
    const em_code code = em_draw_explanation(board, result, EM_STYLE_SVG, text_write, &text, NULL);
    json_t *const svg = code == EM_OK ? json_stringn(text.bytes, text.size) : json_null();
    text_free(&text);
    return svg;
}

static json_t *result_json(const Asked *asked, const em_board *board, int target,
                           const em_result *result) {
    Outcome outcome = {.board = board,
                       .target = target,
                       .encoding = (em_encoding)asked->settings.encoding,
                       .seconds = em_result_seconds(result),
                       .with_verified = asked->settings.verify,
                       .with_stats = asked->settings.stats,
                       .question = &asked->question};
    outcome_view(&outcome, result);
    if (asked->settings.explain)
        outcome_take_explained_bound(&outcome);
    json_t *object = asked->settings.explain ? explanation_json(&outcome) : outcome_json(&outcome);
    if (asked->certifies)
        report_add(&object, "certificate", json_pack("s?", outcome.certificate));
    if (asked->draws)
        report_add(&object, "svg", drawn(board, result));
    return object;
}

/* Running out of memory is a result like any other limit, with the best beam and a true bound. */
json_t *web_search(const json_t *given, const em_board *board, const Text *start_text, int target,
                   bool explains, Failure *failure) {
    Asked asked = {.settings = {.time_limit = INFINITY, .threads = 1, .explain = explains},
                   .question.max_mirrors = NOT_GIVEN};
    em_options *const options = em_options_new();
    em_answer *start = NULL;
    em_result *result = NULL;
    em_error error;
    bool ready = options && read_options(given, &asked, failure);
    if (ready && start_text &&
        em_answer_parse(board, start_text->bytes, start_text->size, EM_READ_LENIENT, &start,
                        &error) != EM_OK)
        ready = fail_library(failure, "start", &error);
    if (ready && set_options(&asked, start, target, options, failure)) {
        web_limit_memory(asked.settings.memory_limit);
        const em_code code = em_solve(board, options, &result, &error);
        web_limit_memory(0);
        ready = code == EM_OK || code == EM_ERROR_MEMORY || fail_library(failure, NULL, &error);
    }
    json_t *const object = ready && result ? result_json(&asked, board, target, result) : NULL;
    em_result_free(result);
    em_answer_free(start);
    em_options_free(options);
    return object;
}

/* The files are the board and perhaps a start. Unless it is 0, the board must fit the mission. */
static json_t *search_board(const Request *request, int target, int mission, bool explains,
                            Failure *failure) {
    const Text *const start = request->file_count > 1 ? &request->files[1] : NULL;
    em_board *board = NULL;
    json_t *const object =
        web_read_board(request->files, NULL, &board, failure) &&
                mission_fits(board, "board", mission, failure)
            ? web_search(request->options, board, start, target, explains, failure)
            : NULL;
    em_board_free(board);
    return object;
}

json_t *web_solve(const Request *request, Failure *failure) {
    return options_are_among(request->options,
                             SEARCH_OPTIONS QUESTION_OPTIONS "gap fewest_mirrors top ", failure)
               ? search_board(request, 0, 0, false, failure)
               : NULL;
}

json_t *web_prove(const Request *request, Failure *failure) {
    const json_t *const options = request->options;
    em_mission mission = {0};
    int number = 0;
    if (!options_are_among(options, SEARCH_OPTIONS QUESTION_OPTIONS "target mission ", failure) ||
        !option_int(options, "mission", 1, CONTEST_MISSIONS, &number, failure) ||
        !option_int(options, "target", 1, INT_MAX, &mission.beta, failure))
        return NULL;
    if (!number == !mission.beta) {
        fail(failure, CODE_USAGE, NULL, "prove needs either a target or a mission");
        return NULL;
    }
    (void)em_mission_get(number, &mission);
    return search_board(request, mission.beta, number, false, failure);
}

json_t *web_explain(const Request *request, Failure *failure) {
    return options_are_among(request->options, SEARCH_OPTIONS "certificate svg ", failure)
               ? search_board(request, 0, 0, true, failure)
               : NULL;
}
