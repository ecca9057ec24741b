#include "commands/missions.h"

#include "commands/text.h"

bool scores_read_table(Scores *scores, const CommonSettings *common, Failure *failure) {
    em_table *table = NULL;
    const bool read = scoring_read_table(common, scores->table, &table, failure);
    for (em_scoring scoring; read && em_table_row(table, scores->count, &scoring);)
        scores->missions[scores->count++].scoring = scoring;
    em_table_free(table);
    return read;
}

bool scores_assign(const Scores *scores, const char *path, size_t place, const Numbers *numbers,
                   Failure *failure) {
    Mission *mission = NULL;
    for (Mission *at = scores->missions; at < scores->missions + scores->count; at++) {
        if (!numbers_have(numbers, at->scoring.mission))
            continue;
        if (mission)
            return fail(failure, CODE_USAGE, path, "its name has the numbers of missions %d and %d",
                        mission->scoring.mission, at->scoring.mission);
        mission = at;
    }
    if (numbers->count == 0)
        return fail(failure, CODE_USAGE, path, "its name has no number, so its mission is unknown");
    if (!mission)
        return fail(failure, CODE_USAGE, path, "there is no mission %d", numbers->at[0]);
    if (mission->path)
        return fail(failure, CODE_USAGE, path, "mission %d is named twice: by this and by %s",
                    mission->scoring.mission, mission->path);
    mission->path = path;
    mission->place = place;
    return true;
}

bool scores_read_boards(const Scores *scores, const CommonSettings *common, Failure *failure) {
    for (Mission *at = scores->missions; at < scores->missions + scores->count; at++)
        if (!at->path)
            at->reason = json_string("no board");
        else if (!input_mission_board(common, at->path, scores->table ? 0 : at->scoring.mission,
                                      &at->board, failure))
            return false;
    return true;
}

void scores_free(const Scores *scores) {
    for (Mission *at = scores->missions; at < scores->missions + scores->count; at++) {
        em_board_free(at->board);
        json_decref(at->answer);
        json_decref(at->reason);
        json_decref(at->line);
    }
}

static int64_t total_tenths(const Scores *scores, bool at_most) {
    int64_t total = 0;
    for (const Mission *at = scores->missions; at < scores->missions + scores->count; at++)
        total += at_most ? at->scoring.tenths : em_scoring_tenths(&at->scoring, at->strength);
    return total;
}

bool scores_are_full(const Scores *scores) {
    return total_tenths(scores, false) == total_tenths(scores, true);
}

static em_status reach_of(const Mission *mission) {
    return em_status_of(mission->strength, report_int(mission->line, "bound"),
                        mission->scoring.beta);
}

static bool is_proved(const Mission *mission) {
    return mission->strength == report_int(mission->line, "bound");
}

static bool is_verified(const Mission *mission) {
    return json_is_true(json_object_get(mission->line, "verified"));
}

static json_t *tenths_json(int64_t tenths) {
    return json_real((double)tenths / 10);
}

static json_t *mission_json(const Mission *mission) {
    const em_scoring *scoring = &mission->scoring;
    json_t *object = json_pack("{si so sO? si so so si si sO*}", "mission", scoring->mission,
                               "board", mission->path ? report_string(mission->path) : json_null(),
                               "answer", mission->answer, "strength", mission->strength, "score",
                               tenths_json(em_scoring_tenths(scoring, mission->strength)), "points",
                               tenths_json(scoring->tenths), "alpha", scoring->alpha, "beta",
                               scoring->beta, "reason", mission->reason);
    if (!mission->line)
        return object;
    const em_status reach = reach_of(mission);
    report_add(&object, "reachable",
               reach == EM_STATUS_UNKNOWN ? json_null()
                                          : json_boolean(reach == EM_STATUS_REACHABLE));
    report_add(&object, "bound", json_integer(report_int(mission->line, "bound")));
    report_add(&object, "proved", json_boolean(is_proved(mission)));
    report_add(&object, "verified", json_boolean(is_verified(mission)));
    report_add(&object, "stopped_by", json_incref(json_object_get(mission->line, "stopped_by")));
    return object;
}

json_t *scores_json(const Scores *scores) {
    json_t *missions = json_array();
    for (int i = 0; i < scores->count; i++)
        report_append(&missions, mission_json(&scores->missions[i]));
    return json_pack(
        "{si ss so so so so so}", "schema", REPORT_SCHEMA, "status",
        scores_are_full(scores) ? "full" : "partial", "total",
        tenths_json(total_tenths(scores, false)), "full", tenths_json(total_tenths(scores, true)),
        "table", scores->table ? report_string(scores->table) : json_null(), "missions", missions,
        "skipped", scores->skipped ? json_incref(scores->skipped) : json_array());
}

static void print_mission(Text *text, const Scores *scores, const Mission *mission) {
    const em_scoring *scoring = &mission->scoring;
    text_print(text, "%7d  %8d  %5d  %5d  %5s  %6s%s", scoring->mission, mission->strength,
               scoring->alpha, scoring->beta,
               tenths_text(em_scoring_tenths(scoring, mission->strength)).text,
               tenths_text(scoring->tenths).text,
               mission->line || mission->reason || mission->has_rivals ? "  " : "");
    if (mission->reason)
        text_show(text, json_string_value(mission->reason));
    if (mission->has_rivals) {
        text_put(text, mission->reason ? ", in " : "the strongest is ");
        text_show(text, json_string_value(mission->answer));
    }
    if (mission->line) {
        const em_status reach = reach_of(mission);
        text_print(text, "beta %s",
                   reach == EM_STATUS_UNKNOWN ? "undecided" : em_status_name(reach));
        if (!is_proved(mission))
            text_print(text, ", stopped early with bound %d", report_int(mission->line, "bound"));
        if (scores->verifies)
            text_put(text, is_verified(mission) ? ", verified" : ", not verified");
    }
    text_put(text, "\n");
}

void scores_print(Text *text, const Scores *scores) {
    text_put(text, "mission  strength  alpha   beta  score  points  by ");
    text_show(text, scores->table ? scores->table : "the contest's table");
    text_put(text, "\n");
    for (int i = 0; i < scores->count; i++)
        print_mission(text, scores, &scores->missions[i]);
    skipped_print(text, scores->skipped);
    text_print(text, "total %s of %.15g\n", tenths_text(total_tenths(scores, false)).text,
               (double)total_tenths(scores, true) / 10);
}

void skipped_print(Text *text, const json_t *skipped) {
    for (size_t i = 0; i < json_array_size(skipped); i++) {
        const json_t *file = json_array_get(skipped, i);
        text_put(text, "passed over: ");
        text_show(text, report_text(file, "file"));
        text_put(text, " ");
        text_show(text, report_text(file, "reason"));
        text_put(text, "\n");
    }
}
