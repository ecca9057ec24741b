#include "cli/export/request.h"

#include "cli/input.h"
#include "cli/search.h"
#include "os/signals.h"

#include <math.h>
#include <string.h>

const Option EXPORT_OPTIONS[] = {
    {"format", "cnf|wcnf|opb|lp|mps", "the export's format", AS_CHOICE(ExportSettings, format),
     .initial = NOT_GIVEN},
    {"wcnf-2022", NULL, "WCNF in its 2022 form, with no 'p' line",
     AS_SWITCH(ExportSettings, wcnf_2022)},
    {"opb-2024", NULL, "OPB with the 2024 competition's first line",
     AS_SWITCH(ExportSettings, opb_2024)},
    {"encoding", "trail|flow", "the model of the board (default trail)",
     AS_CHOICE(ExportSettings, encoding)},
    {"target", "optimum|optimum+1|N", "ask for a beam of at least this strength",
     AS_TEXT(ExportSettings, target)},
    {"mission", "K", "ask for the full-marks strength of mission K, 1 to 12",
     AS_INT(ExportSettings, mission, 1, 12)},
    {"time-limit", "SECONDS", "for proving a board's optimum (default: none)",
     AS_SECONDS(ExportSettings, time_limit), .initial = INFINITY},
    {0}};

static em_format chosen_format(const ExportSettings *settings) {
    if (settings->wcnf_2022)
        return EM_FORMAT_WCNF_2022;
    return settings->opb_2024 ? EM_FORMAT_OPB_2024 : (em_format)settings->format;
}

static bool read_target(const ExportSettings *settings, Instance *instance, Failure *failure) {
    const char *const text = settings->target;
    TargetSettings given = {.mission = settings->mission};
    if (text && strcmp(text, "optimum") == 0)
        instance->target_kind = TARGET_OPTIMUM;
    else if (text && strcmp(text, "optimum+1") == 0)
        instance->target_kind = TARGET_ABOVE_OPTIMUM;
    else if (text && !option_store(&TARGET_OPTIONS[0], text, &given, failure))
        return fail(failure, CODE_USAGE, NULL,
                    "--target takes optimum, optimum+1 or a whole number from 1 to %d, not '%s'",
                    INT_MAX, text);
    instance->request.target = target_strength(&given);
    return true;
}

bool export_read_options(const ExportSettings *settings, Instance *instance, Failure *failure) {
    if (settings->format == NOT_GIVEN)
        return fail(failure, CODE_USAGE, NULL, "--format is needed: cnf, wcnf, opb, lp or mps");
    if (settings->wcnf_2022 && settings->format != EM_FORMAT_WCNF)
        return fail(failure, CODE_USAGE, NULL, "--wcnf-2022 goes with --format wcnf");
    if (settings->opb_2024 && settings->format != EM_FORMAT_OPB)
        return fail(failure, CODE_USAGE, NULL, "--opb-2024 goes with --format opb");
    if (settings->target && settings->mission)
        return fail(failure, CODE_USAGE, NULL, "give either --target N or --mission K, not both");
    *instance = (Instance){
        .request = {.format = chosen_format(settings), .encoding = (em_encoding)settings->encoding},
        .optimum = NOT_PROVED};
    return read_target(settings, instance, failure);
}

static bool is_interrupted(void *unused) {
    (void)unused;
    return signals_caught() != 0;
}

/* The optimum is the same in every encoding, so the solver's defaults are used. */
static bool prove_optimum(Instance *instance, double time_limit, Failure *failure) {
    em_options *const options = em_options_new();
    if (!options)
        return fail_memory(failure);
    (void)em_options_set_time_limit(options, time_limit);
    (void)em_options_set_cancel(options, is_interrupted, NULL);
    em_result *result = NULL;
    em_error error;
    const bool ran = em_solve(instance->board, options, &result, &error) == EM_OK;
    if (ran && em_result_strength(result) == em_result_bound(result))
        instance->optimum = em_result_strength(result);
    em_result_free(result);
    em_options_free(options);
    return ran || fail_library(failure, instance->request.board_name, &error);
}

bool export_solve(const ExportSettings *settings, Instance *instance, Failure *failure) {
    if (!prove_optimum(instance, settings->time_limit, failure))
        return false;
    if (instance->target_kind == TARGET_GIVEN)
        return true;
    if (instance->optimum == NOT_PROVED)
        return fail(failure, CODE_LIMIT, instance->request.board_name,
                    "the optimum was not proved within the time limit, and --target %s needs it",
                    settings->target);
    instance->request.target = instance->optimum + (instance->target_kind == TARGET_ABOVE_OPTIMUM);
    return true;
}

bool export_load(const ExportSettings *settings, const char *path, Instance *instance,
                 Failure *failure) {
    instance->request.board_name = input_name(path);
    if (!input_mission_board(&settings->common, path, settings->mission, &instance->board, failure))
        return false;
    if (instance->target_kind == TARGET_GIVEN)
        return true;
    return export_solve(settings, instance, failure) &&
           (instance->request.target ||
            fail(failure, CODE_NO, input_name(path),
                 "the board has no valid beam, so no export is satisfiable; --target optimum+1 "
                 "gives an unsatisfiable one"));
}
