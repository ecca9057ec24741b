#include "companions/lattice.h"
#include "cli/commands.h"
#include "cli/input.h"
#include "cli/output.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    CommonSettings common;
    uint64_t modulus;
} LatticeSettings;

static bool count_paths(const LatticeSettings *settings, const char *path, uint64_t *count,
                        Failure *failure) {
    Text input;
    Notes notes;
    em_error error;
    if (!input_read(path, LATTICE_MAX_BYTES, &input, failure))
        return false;
    const em_code code =
        lattice_count(input.bytes, input.size, settings->modulus, count, &notes, &error);
    text_free(&input);
    if (code != EM_OK)
        return fail_library(failure, code == EM_ERROR_INPUT ? input_name(path) : NULL, &error);
    for (int i = 0; i < notes.count; i++)
        input_say_note(&settings->common, path, notes.sentences[i]);
    return true;
}

/* In JSON the numbers are strings, since its readers lose the digits of large ones. */
static bool write_count(const LatticeSettings *settings, uint64_t count, const Output *output,
                        Failure *failure) {
    char text[24], modulus[24];
    (void)snprintf(text, sizeof text, "%" PRIu64 "%s", count, settings->common.json ? "" : "\n");
    (void)snprintf(modulus, sizeof modulus, "%" PRIu64, settings->modulus);
    if (!settings->common.json)
        return output_write(output, text, strlen(text), failure);
    return report_write(output,
                        json_pack("{si ss ss ss}", "schema", REPORT_SCHEMA, "status", "counted",
                                  "count", text, "modulus", modulus),
                        failure);
}

static ExitCode run_lattice(const void *parsed) {
    const LatticeSettings *settings = parsed;
    const char *path = input_path(&settings->common);
    uint64_t count = 0;
    Output output;
    Failure failure;
    const bool written =
        output_prepare(&output, settings->common.output,
                       settings->common.json ? CONTENTS_REPORT : CONTENTS_NUMBERS, &failure) &&
        output_spares(&output, input_path(&settings->common), "the input", &failure) &&
        count_paths(settings, path, &count, &failure) &&
        write_count(settings, count, &output, &failure);
    return written ? CODE_YES : report_failure(&settings->common, &failure);
}

static const Option OPTIONS[] = {{"modulus", "P",
                                  "count modulo this prime above 2N (default 1000000007)",
                                  AS_UINT64(LatticeSettings, modulus), .initial = LATTICE_MODULUS},
                                 {0}};

const Command LATTICE_COMMAND = {
    .name = "lattice",
    .usage = "[OPTIONS] [FILE]",
    .summary = "a companion problem: count the paths of the trick house",
    .details = "Reads 'N M' and M traps 'a b'. Counts, modulo a prime, the paths of N steps right\n"
               "and N down that never have more right steps than down steps, and in which step a\n"
               "is the b-th right step for each trap.",
    .groups = {{OPTIONS, 0}},
    .settings_size = sizeof(LatticeSettings),
    .max_operands = 1,
    .run = run_lattice};
