/* `trace` and `lattice`. */
#include "commands/companions.h"
#include "cli/command.h"
#include "cli/output.h"

static ExitCode run_trace(void *parsed) {
    const CompanionSettings *const settings = parsed;
    const bool is_numbers = settings->format == TRACE_BOX && !settings->common.json;
    return output_reply(parsed, trace_respond, is_numbers ? CONTENTS_NUMBERS : CONTENTS_REPORT);
}

static ExitCode run_lattice(void *parsed) {
    const CommonSettings *const settings = parsed;
    return output_reply(parsed, lattice_respond,
                        settings->json ? CONTENTS_REPORT : CONTENTS_NUMBERS);
}

const Command TRACE_COMMAND = {
    .name = "trace",
    .usage = "[--format box] [OPTIONS] [BOARD]",
    .summary = "a companion problem: show where the beam of every hole goes",
    .details = "For a board with no '?', gives the end and the strength of each hole's beam. With\n"
               "--format box it answers the mirror box problem: from 'N M' and N rows of 0 and 1,\n"
               "the number of the hole by which each hole's beam leaves.",
    .options = {sizeof(CompanionSettings), .groups = {{TRACE_OPTIONS, 0}}},
    .max_operands = 1,
    .run = run_trace};

const Command LATTICE_COMMAND = {
    .name = "lattice",
    .usage = "[OPTIONS] [FILE]",
    .summary = "a companion problem: count the paths of the trick house",
    .details = "Reads 'N M' and M traps 'a b'. Counts, modulo a prime, the paths of N steps right\n"
               "and N down that never have more right steps than down steps, and in which step a\n"
               "is the b-th right step for each trap.",
    .options = {sizeof(CompanionSettings), .groups = {{LATTICE_OPTIONS, 0}}},
    .max_operands = 1,
    .run = run_lattice};
