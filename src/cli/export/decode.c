/* `decode`: turns an outside solver's output for an export into a checked answer. */
#include "cli/commands.h"
#include "cli/export/request.h"
#include "cli/input.h"
#include "cli/output.h"

typedef struct {
    Instance instance;
    em_decoded kind;
    em_answer *answer; /* NULL unless it is a beam */
    em_verdict verdict;
    bool refused;
    Failure flaw; /* of a refused output */
} Decoding;

static const struct {
    const char *status;
    ExitCode code;
} KINDS[] = {[EM_DECODED_BEAM] = {"valid", CODE_YES},
             [EM_DECODED_UNSATISFIABLE] = {"unsatisfiable", CODE_NO},
             [EM_DECODED_UNKNOWN] = {"unknown", CODE_LIMIT}};

static bool decode_file(const char *path, Decoding *decoding, Failure *failure) {
    const em_board *const board = decoding->instance.board;
    Text input;
    em_error error;
    if (!input_read(path, EM_MAX_SOLUTION_BYTES, &input, failure))
        return false;
    const em_code code = em_decode(board, &decoding->instance.request, input.bytes, input.size,
                                   &decoding->kind, &decoding->answer, &error);
    text_free(&input);
    if (decoding->answer)
        (void)em_check(board, decoding->answer, &decoding->verdict);
    return code == EM_OK ||
           fail_library(failure, code == EM_ERROR_INPUT ? input_name(path) : NULL, &error);
}

static bool examine(const ExportSettings *settings, Decoding *decoding, Failure *failure) {
    const char *board_path = settings->common.operands[0];
    if (!input_distinct(board_path, settings->common.operands[1], "the solver's output", failure) ||
        !export_load(settings, board_path, &decoding->instance, failure))
        return false;
    if (decode_file(settings->common.operands[1], decoding, failure))
        return true;
    decoding->flaw = *failure;
    decoding->refused = failure->error.code == EM_ERROR_INPUT;
    return decoding->refused;
}

static json_t *decoding_json(const Decoding *decoding) {
    json_t *object =
        json_pack("{si ss sb si ss}", "schema", REPORT_SCHEMA, "status",
                  decoding->refused ? "invalid" : KINDS[decoding->kind].status, "valid",
                  decoding->answer != NULL, "strength", decoding->verdict.strength, "encoding",
                  em_encoding_name(decoding->instance.request.encoding));
    if (decoding->instance.request.target)
        report_add(&object, "target", json_integer(decoding->instance.request.target));
    report_add_answer(&object, decoding->answer);
    if (decoding->refused) {
        report_add(&object, "reason", report_string(decoding->flaw.error.message));
        report_add_place(&object, &decoding->flaw);
    }
    return object;
}

static void summarise(const Decoding *decoding) {
    const int target = decoding->instance.request.target;
    if (decoding->kind == EM_DECODED_BEAM)
        say("valid: strength %d", decoding->verdict.strength);
    else if (decoding->kind == EM_DECODED_UNKNOWN)
        say("unknown: the solver stopped without a solution");
    else if (target && target <= decoding->instance.optimum)
        say("unsatisfiable: the solver says so, but a beam of strength %d exists; is its output "
            "for another export?",
            decoding->instance.optimum);
    else if (target)
        say("unsatisfiable: the solver reports no beam of strength %d or more (not checked)",
            target);
    else
        say("unsatisfiable: the solver reports that the export has no solution (not checked)");
}

static ExitCode run_decode(const void *parsed) {
    const ExportSettings *settings = parsed;
    Decoding decoding = {0};
    Output output;
    Failure failure;
    const bool json = settings->common.json;
    bool written = export_read_options(settings, &decoding.instance, &failure) &&
                   output_prepare(&output, settings->common.output,
                                  json ? CONTENTS_RESULT : CONTENTS_ANSWER, &failure) &&
                   examine(settings, &decoding, &failure);
    output.board = decoding.instance.board;
    written = written && (json ? report_write(&output, decoding_json(&decoding), &failure)
                               : output_answer(&output, decoding.answer, &failure));
    em_answer_free(decoding.answer);
    em_board_free(decoding.instance.board);
    if (!written)
        return report_failure(&settings->common, &failure);
    if (decoding.refused)
        failure_print(&decoding.flaw);
    else if (!settings->common.quiet)
        summarise(&decoding);
    return decoding.refused ? CODE_NO : KINDS[decoding.kind].code;
}

const Command DECODE_COMMAND = {
    .name = "decode",
    .usage = "--format F [OPTIONS] BOARD SOLVER_OUTPUT",
    .summary = "turn an outside solver's output into a checked answer",
    .details = "Reads a solver's output for the export that has the same options, traces its beam\n"
               "by the rules and writes the answer. Exits 1 if the output is malformed, truncated\n"
               "or not a beam, or if it reports no solution; 3 if the solver stopped without one.\n"
               "A solver's claim of optimality is ignored. Either file may be '-'.",
    .groups = {{EXPORT_OPTIONS, 0}},
    .settings_size = sizeof(ExportSettings),
    .min_operands = 2,
    .max_operands = 2,
    .run = run_decode};
