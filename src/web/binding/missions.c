/* `missions`, for files that are given with their names. */
#include "report/numbers.h"
#include "report/scores.h"
#include "web/binding/binding.h"
#include "web/binding/options.h"

#include <stdlib.h>

static const char *name_at(const json_t *names, size_t index) {
    const char *const name = json_string_value(json_array_get(names, index));
    return name ? name : "";
}

/* Lists the boards' places, and returns how many there are. A file that is no board is named among
 * the skipped, with the reader's reason. */
static size_t sift(const Request *request, const json_t *names, size_t *places, Scores *scores) {
    size_t count = 0;
    for (size_t i = 0; i < request->file_count; i++) {
        em_board *board = NULL;
        Failure flaw;
        if (web_read_board(&request->files[i], name_at(names, i), &board, &flaw) ||
            flaw.code == CODE_FAULT)
            places[count++] = i;
        else
            report_append(&scores->skipped,
                          json_pack("{ss so}", "file", name_at(names, i), "reason",
                                    json_sprintf("is no board: line %d: %s", flaw.error.line,
                                                 flaw.error.message)));
        em_board_free(board);
    }
    return count;
}

static bool assign_boards(const Request *request, Scores *scores, Failure *failure) {
    const json_t *const names = json_object_get(request->options, "names");
    size_t places[EM_MAX_MISSIONS];
    const size_t count = sift(request, names, places, scores);
    Numbers *const numbers = calloc(count + 1, sizeof *numbers);
    bool fine = numbers && scores->skipped;
    for (size_t i = 0; fine && i < count; i++)
        numbers[i] = numbers_in(name_at(names, places[i]));
    if (fine)
        numbers_drop_shared(numbers, count);
    for (size_t i = 0; fine && i < count; i++)
        fine = scores_assign(scores, name_at(names, places[i]), places[i], &numbers[i], failure);
    free(numbers);
    for (Mission *at = scores->missions; fine && at < scores->missions + scores->count; at++)
        fine = !at->path ||
               (web_read_board(&request->files[at->place], at->path, &at->board, failure) &&
                mission_fits(at->board, at->path, at->scoring.mission, failure));
    return fine;
}

static bool solve_mission(const json_t *options, Mission *mission, Failure *failure) {
    if (!mission->path)
        return (mission->reason = json_string("no board")) != NULL;
    mission->line = web_search(options, mission->board, NULL, 0, false, failure);
    mission->strength = report_int(mission->line, "strength");
    return mission->line != NULL;
}

/* The program writes the answers to files. Here each mission has its `result` instead. */
json_t *web_missions(const Request *request, Failure *failure) {
    Mission missions[CONTEST_MISSIONS] = {0};
    Scores scores = {.missions = missions, .skipped = json_array()};
    while (scores.count < CONTEST_MISSIONS &&
           em_table_row(NULL, scores.count, &missions[scores.count].scoring))
        scores.count++;
    const char *const allowed = " backend time_limit memory_limit verify certificate names ";
    bool fine = options_are_among(request->options, allowed, failure) &&
                assign_boards(request, &scores, failure);
    for (int i = 0; fine && i < scores.count; i++)
        fine = solve_mission(request->options, &missions[i], failure);
    json_t *object = fine ? scores_json(&scores) : NULL;
    for (int i = 0; object && i < scores.count; i++)
        if (missions[i].line &&
            json_object_set(json_array_get(json_object_get(object, "missions"), (size_t)i),
                            "result", missions[i].line) != 0) {
            json_decref(object);
            object = NULL;
        }
    scores_free(&scores);
    json_decref(scores.skipped);
    return object;
}
