#include "cli/exchange.h"

#include "cli/input.h"

bool exchange_request(const Settings *settings, const char *board_path, ExportRequest *request,
                      Failure *failure) {
    em_mission mission;
    const bool has_mission = em_mission_get(settings->mission, &mission);
    const bool has_target = settings->target != NOT_GIVEN;
    if (settings->export_format == NOT_GIVEN)
        return fail(failure, CODE_USAGE, NULL, "--format is needed: cnf, wcnf, opb, lp or mps");
    if (settings->wcnf_2022 && settings->export_format != FORMAT_WCNF)
        return fail(failure, CODE_USAGE, NULL, "--wcnf-2022 goes with --format wcnf");
    if (has_mission && has_target)
        return fail(failure, CODE_USAGE, NULL, "give either --target N or --mission K, not both");
    *request = (ExportRequest){.format = (ExportFormat)settings->export_format,
                               .encoding = (em_encoding)settings->encoding,
                               .target = has_target ? settings->target : 0,
                               .wcnf_2022 = settings->wcnf_2022,
                               .board_name = input_name(board_path)};
    if (has_mission)
        request->target = mission.beta;
    return true;
}
