#include "cli/commands.h"
#include "cli/report.h"
#include "cli/solve.h"

static ExitCode run_prove(const Settings *settings) {
    em_mission mission;
    const bool has_mission = em_mission_get(settings->mission, &mission);
    if (has_mission != (settings->target != NOT_GIVEN))
        return solve_board(settings, has_mission ? mission.beta : settings->target);
    Failure failure;
    fail(&failure, CODE_USAGE, NULL, "prove needs either --target N or --mission K%s",
         has_mission ? ", not both" : "");
    return report_failure(settings, &failure);
}

const Command PROVE_COMMAND = {
    .name = "prove",
    .usage = "(--target N | --mission K) [OPTIONS] [BOARD]",
    .summary = "decide whether a strength can be reached",
    .details = "Decides whether the board has a beam of at least the given strength. Writes such\n"
               "an answer and exits 0, or proves that there is none and exits 1. A BOARD of '-',\n"
               "or none, is standard input.",
    .groups = GROUP_TARGET | GROUP_SEARCH | GROUP_START | GROUP_SHOW | GROUP_TERMINAL,
    .max_operands = 1,
    .run = run_prove};
