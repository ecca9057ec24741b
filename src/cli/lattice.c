#include "companions/lattice.h"
#include "cli/commands.h"
#include "cli/input.h"
#include "cli/report.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool count_paths(const Settings *settings, const char *path, uint64_t *count,
                        Failure *failure) {
    Input input;
    Notes notes;
    em_error error;
    if (!input_read(path, LATTICE_MAX_BYTES, &input, failure))
        return false;
    const em_code code =
        lattice_count(input.bytes, input.size, settings->modulus, count, &notes, &error);
    free(input.bytes);
    if (code != EM_OK)
        return fail_library(failure, code == EM_ERROR_INPUT ? input_name(path) : NULL, &error);
    input_say_notes(settings, path, &notes);
    return true;
}

/* In JSON the numbers are strings, since its readers lose the digits of large ones. */
static bool write_count(const Settings *settings, uint64_t count, const Output *output,
                        Failure *failure) {
    char text[24], modulus[24];
    (void)snprintf(text, sizeof text, "%" PRIu64 "%s", count, settings->json ? "" : "\n");
    (void)snprintf(modulus, sizeof modulus, "%" PRIu64, settings->modulus);
    if (!settings->json)
        return output_write(output, text, strlen(text), failure);
    return report_write(output,
                        json_pack("{si ss ss ss}", "schema", REPORT_SCHEMA, "status", "counted",
                                  "count", text, "modulus", modulus),
                        failure);
}

static ExitCode run_lattice(const Settings *settings) {
    const char *path = input_path(settings);
    uint64_t count = 0;
    Output output;
    Failure failure;
    const bool written = output_prepare(&output, settings->output, &failure) &&
                         output_spares(&output, path, "the input", &failure) &&
                         count_paths(settings, path, &count, &failure) &&
                         write_count(settings, count, &output, &failure);
    return written ? CODE_YES : report_failure(settings, &failure);
}

const Command LATTICE_COMMAND = {
    .name = "lattice",
    .usage = "[OPTIONS] [FILE]",
    .summary = "count the paths of the trick house, a side problem",
    .details = "Reads 'N M' and M traps 'a b'. Counts, modulo a prime, the paths of N steps right\n"
               "and N down that never have more right steps than down steps, and in which step a\n"
               "is the b-th right step for each trap.",
    .groups = GROUP_LATTICE,
    .max_operands = 1,
    .run = run_lattice};
