#include "commands/scoring.h"

const Option SCORING_OPTIONS[] = {
    {OPTION(ScoringSettings, mission, AS_WHOLE("K", 0, INT_MAX),
            "mission K: the contest's 1 to 12, or the table's"),
     .initial = NOT_GIVEN},
    {OPTION(ScoringSettings, table, AS_TEXT("FILE"), "take the missions from this table")},
    {OPTION(ScoringSettings, points, AS_REAL("S", 0, INT_MAX),
            "a mission of S points, with --alpha and --beta"),
     .initial = NOT_GIVEN},
    {OPTION(ScoringSettings, alpha, AS_WHOLE("A", 1, INT_MAX),
            "the strength that earns three fifths of the points"),
     .initial = NOT_GIVEN},
    {OPTION(ScoringSettings, beta, AS_WHOLE("B", 1, INT_MAX),
            "the strength that earns all of them"),
     .initial = NOT_GIVEN},
    {.kind = 0}};

bool scoring_read_table(const CommonSettings *common, const char *path, em_table **table,
                        Failure *failure) {
    Text input;
    em_error error;
    *table = NULL;
    if (!path || !common->read(path, EM_MAX_TABLE_BYTES, &input, failure))
        return !path;
    const em_code code = em_table_parse(input.bytes, input.size, table, &error);
    text_free(&input);
    return code == EM_OK || fail_library(failure, input_name(path), &error);
}

static bool choose_from_table(const CommonSettings *common, const ScoringSettings *settings,
                              em_scoring *scoring, Failure *failure) {
    em_table *table;
    if (!scoring_read_table(common, settings->table, &table, failure))
        return false;
    const bool named = settings->mission != NOT_GIVEN;
    const bool found =
        named ? em_table_find(table, settings->mission, scoring)
              : !table || (!em_table_row(table, 1, scoring) && em_table_row(table, 0, scoring));
    em_table_free(table);
    if (found)
        return true;
    if (!settings->table)
        return fail(failure, CODE_USAGE, NULL,
                    "--mission takes a whole number from 1 to 12, not '%d'", settings->mission);
    if (!named)
        return fail(failure, CODE_USAGE, input_name(settings->table),
                    "the table has several missions; choose one with --mission");
    return fail(failure, CODE_USAGE, input_name(settings->table), "the table has no mission %d",
                settings->mission);
}

bool scoring_choose(const CommonSettings *common, const ScoringSettings *settings,
                    em_scoring *scoring, Failure *failure) {
    const int given = (settings->points >= 0) + (settings->alpha > 0) + (settings->beta > 0);
    const int64_t tenths = llround(10 * settings->points);
    *scoring = (em_scoring){0};
    if (given == 0)
        return choose_from_table(common, settings, scoring, failure);
    if (settings->mission != NOT_GIVEN || settings->table)
        return fail(failure, CODE_USAGE, NULL,
                    "give either --%s or --points, --alpha and --beta, not both",
                    settings->table ? "table" : "mission");
    if (given < 3)
        return fail(failure, CODE_USAGE, NULL, "--points, --alpha and --beta go together");
    if (settings->alpha >= settings->beta)
        return fail(failure, CODE_USAGE, NULL, "--alpha must be less than --beta");
    if (fabs(10 * settings->points - (double)tenths) > 1e-5) /* more than rounding explains */
        return fail(failure, CODE_USAGE, NULL, "--points must be in whole tenths");
    *scoring = (em_scoring){0, tenths, settings->alpha, settings->beta};
    return true;
}

bool scoring_choose_target(CommonSettings *common, const ScoringSettings *settings,
                           em_scoring *scoring, Failure *failure) {
    int *const target = &common->search.target;
    if (!input_distinct(input_path(common), settings->table, "the table", failure) ||
        !scoring_choose(common, settings, scoring, failure))
        return false;
    if (!*target == !scoring->beta)
        return fail(failure, CODE_USAGE, NULL, "prove needs either --target N or %s",
                    *target ? "a mission, not both" : "--mission K");
    *target = *target ? *target : scoring->beta;
    return true;
}

int scoring_sized_mission(const ScoringSettings *settings) {
    return settings->table || settings->mission == NOT_GIVEN ? 0 : settings->mission;
}
