/* `decode`. */
#include "commands/decode.h"
#include "cli/command.h"
#include "cli/output.h"

static ExitCode run_decode(void *parsed) {
    const CommonSettings *const settings = parsed;
    return output_reply(parsed, decode_respond, settings->json ? CONTENTS_RESULT : CONTENTS_ANSWER);
}

const Command DECODE_COMMAND = {
    .name = "decode",
    .usage = "--format F [OPTIONS] BOARD SOLVER_OUTPUT",
    .summary = "turn an outside solver's output into a checked answer",
    .details = "Reads a solver's output for the export that has the same options, traces its beam\n"
               "by the rules and writes the answer. Exits 1 if the output is malformed, truncated\n"
               "or not a beam, or if it reports no solution; 3 if the solver stopped without one.\n"
               "A solver's claim of optimality is ignored. Either file may be '-'.",
    .options = {sizeof(ExportSettings), {EXPORT_GROUPS}, FOR_EXPORT},
    .min_operands = 2,
    .max_operands = 2,
    .run = run_decode};
