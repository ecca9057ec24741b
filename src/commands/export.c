#include "commands/export.h"

const Option EXPORT_OPTIONS[] = {
    {OPTION(ExportSettings, format,
            AS_CHOICE("cnf", "wcnf", "opb", "lp", "mps", "wcnf-2022", "opb-2024"),
            "the export's format"),
     .initial = NOT_GIVEN},
    {OPTION(ExportSettings, wcnf_2022, AS_SWITCH(), "WCNF in its 2022 form, with no 'p' line")},
    {OPTION(ExportSettings, opb_2024, AS_SWITCH(), "OPB with the 2024 competition's first line")},
    {OPTION(ExportSettings, target, AS_WHOLE_OR("N", 1, INT_MAX, "optimum", "optimum+1"),
            "ask for a beam of at least this strength")},
    {OPTION(ExportSettings, mission, AS_WHOLE("K", 1, 12),
            "ask for the full-marks strength of mission K, 1 to 12")},
    {OPTION(ExportSettings, time_limit, AS_SECONDS(), "for proving a board's optimum"),
     .initial = INFINITY},
    {.kind = 0}};

bool export_read_options(const ExportSettings *settings, Instance *instance, Failure *failure) {
    em_mission mission = {.beta = settings->target > 0 ? settings->target : 0};
    (void)em_mission_get(settings->mission, &mission);
    const em_format format = settings->wcnf_2022  ? EM_FORMAT_WCNF_2022
                             : settings->opb_2024 ? EM_FORMAT_OPB_2024
                                                  : (em_format)settings->format;
    *instance = (Instance){
        .named_target = settings->target < 0 ? settings->target : 0,
        .request = {format, (em_encoding)settings->common.search.encoding, mission.beta, NULL},
        .optimum = NOT_PROVED};
    if (settings->format == NOT_GIVEN)
        return fail(failure, CODE_USAGE, NULL, "--format is needed: cnf, wcnf, opb, lp or mps");
    if (settings->wcnf_2022 && settings->format != EM_FORMAT_WCNF)
        return fail(failure, CODE_USAGE, NULL, "--wcnf-2022 goes with --format wcnf");
    if (settings->opb_2024 && settings->format != EM_FORMAT_OPB)
        return fail(failure, CODE_USAGE, NULL, "--opb-2024 goes with --format opb");
    return !settings->target || !settings->mission ||
           fail(failure, CODE_USAGE, NULL, "give either --target N or --mission K, not both");
}

bool export_check_target(const Instance *instance, Failure *failure) {
    return instance->request.format != EM_FORMAT_CNF || instance->request.target ||
           instance->named_target ||
           fail(failure, CODE_USAGE, NULL,
                "CNF has no objective, so it needs --target N, optimum or optimum+1; --format wcnf "
                "asks for the strongest beam");
}

/* The optimum is the same in every encoding, so the default one is used. */
static bool prove_optimum(const ExportSettings *settings, Instance *instance, Failure *failure) {
    em_options options = settings->common.search;
    options.encoding = options_default().encoding;
    options.time_limit = settings->time_limit;
    em_result *result = NULL;
    em_error error;
    const bool ran = em_solve(instance->board, &options, &result, &error) == EM_OK;
    if (ran && em_result_strength(result) == em_result_bound(result))
        instance->optimum = em_result_strength(result);
    em_result_free(result);
    return ran || fail_library(failure, instance->request.board_name, &error);
}

bool export_solve(const ExportSettings *settings, Instance *instance, Failure *failure) {
    const bool is_above = instance->named_target == TARGET_ABOVE_OPTIMUM;
    if (!prove_optimum(settings, instance, failure))
        return false;
    if (!instance->named_target)
        return true;
    if (instance->optimum == NOT_PROVED)
        return fail(failure, CODE_LIMIT, instance->request.board_name,
                    "the optimum was not proved within the time limit, and --target optimum%s "
                    "needs it",
                    is_above ? "+1" : "");
    instance->request.target = instance->optimum + is_above;
    return true;
}

bool export_load(const ExportSettings *settings, Instance *instance, Failure *failure) {
    const char *const path = input_path(&settings->common);
    instance->request.board_name = input_name(path);
    if (!input_mission_board(&settings->common, path, settings->mission, &instance->board, failure))
        return false;
    if (!instance->named_target)
        return true;
    return export_solve(settings, instance, failure) &&
           (instance->request.target ||
            fail(failure, CODE_NO, input_name(path),
                 "the board has no valid beam, so no export is satisfiable; --target optimum+1 "
                 "gives an unsatisfiable one"));
}
