#include "commands/missions.h"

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
        json_decref(at->failure);
    }
}
