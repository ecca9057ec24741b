#include "encoders/decode/decode.h"
#include "cli/commands.h"
#include "cli/exchange.h"
#include "cli/input.h"
#include "cli/outcome.h"

#include <stdlib.h>

typedef struct {
    ExportRequest request;
    Decoded decoded;
    bool refused;
    Failure flaw; /* of a refused output */
} Decoding;

static const struct {
    const char *status;
    ExitCode code;
} KINDS[] = {[DECODED_BEAM] = {"valid", CODE_YES},
             [DECODED_UNSATISFIABLE] = {"unsatisfiable", CODE_NO},
             [DECODED_UNKNOWN] = {"unknown", CODE_LIMIT}};

static bool decode_file(const char *path, const em_board *board, Decoding *decoding,
                        Failure *failure) {
    Input input;
    em_error error;
    if (!input_read(path, SOLUTION_MAX_BYTES, &input, failure))
        return false;
    const em_code code = decode_solution(board, &decoding->request, input.bytes, input.size,
                                         &decoding->decoded, &error);
    free(input.bytes);
    return code == EM_OK ||
           fail_library(failure, code == EM_ERROR_INPUT ? input_name(path) : NULL, &error);
}

static bool examine(const Settings *settings, Decoding *decoding, Failure *failure) {
    if (input_is_stdin(settings->operands[0]) && input_is_stdin(settings->operands[1]))
        return fail(failure, CODE_USAGE, NULL,
                    "the board and the solver's output cannot both be standard input");
    em_board *board = NULL;
    if (!input_board(settings, settings->operands[0], &board, failure))
        return false;
    const bool accepted = decode_file(settings->operands[1], board, decoding, failure);
    em_board_free(board);
    if (accepted)
        return true;
    decoding->flaw = *failure;
    decoding->refused = failure->error.code == EM_ERROR_INPUT;
    return decoding->refused;
}

/* Under the keys that `solve` uses. */
static void add_answer(json_t **object, const Answer *answer) {
    json_t *solved = outcome_json(&(Outcome){.answer = answer});
    report_add(object, "entry", json_incref(json_object_get(solved, "entry")));
    report_add(object, "rows", json_incref(json_object_get(solved, "rows")));
    json_decref(solved);
}

static json_t *decoding_json(const Decoding *decoding) {
    const Decoded *decoded = &decoding->decoded;
    json_t *object = json_pack("{si ss sb si ss}", "schema", REPORT_SCHEMA, "status",
                               decoding->refused ? "invalid" : KINDS[decoded->kind].status, "valid",
                               decoded->answer != NULL, "strength", decoded->strength, "encoding",
                               ENCODING_NAMES[decoding->request.encoding]);
    if (decoding->request.target)
        report_add(&object, "target", json_integer(decoding->request.target));
    add_answer(&object, decoded->answer);
    if (decoding->refused) {
        report_add(&object, "reason", report_string(decoding->flaw.error.message));
        report_add_place(&object, &decoding->flaw);
    }
    return object;
}

static void summarise(const Decoding *decoding) {
    const int target = decoding->request.target;
    if (decoding->decoded.kind == DECODED_BEAM)
        say("valid: strength %d", decoding->decoded.strength);
    else if (decoding->decoded.kind == DECODED_UNKNOWN)
        say("unknown: the solver stopped without a solution");
    else if (target)
        say("unsatisfiable: the solver reports no beam of strength %d or more (not checked)",
            target);
    else
        say("unsatisfiable: the solver reports that the export has no solution (not checked)");
}

static ExitCode run_decode(const Settings *settings) {
    Decoding decoding = {0};
    Output output;
    Failure failure;
    if (!exchange_request(settings, settings->operands[0], &decoding.request, &failure) ||
        !output_prepare(&output, settings->output, &failure) ||
        !output_spares(&output, settings->operands[0], "the board", &failure) ||
        !output_spares(&output, settings->operands[1], "the solver's output", &failure) ||
        !examine(settings, &decoding, &failure))
        return report_failure(settings, &failure);
    const Outcome outcome = {.answer = decoding.decoded.answer};
    const bool written = settings->json ? report_write(&output, decoding_json(&decoding), &failure)
                                        : outcome_write(&outcome, false, &output, &failure);
    answer_free(decoding.decoded.answer);
    if (!written)
        return report_failure(settings, &failure);
    if (decoding.refused)
        failure_print(&decoding.flaw);
    else if (!settings->quiet)
        summarise(&decoding);
    return decoding.refused ? CODE_NO : KINDS[decoding.decoded.kind].code;
}

const Command DECODE_COMMAND = {
    .name = "decode",
    .usage = "--format F [OPTIONS] BOARD SOLVER_OUTPUT",
    .summary = "turn an outside solver's output into a checked answer",
    .details = "Reads a solver's output for the export that has the same options, traces its beam\n"
               "by the rules and writes the answer. Exits 1 if the output is malformed, truncated\n"
               "or not a beam, or if it reports no solution; 3 if the solver stopped without one.\n"
               "A solver's claim of optimality is ignored. Either file may be '-'.",
    .groups = GROUP_EXCHANGE | GROUP_TARGET,
    .min_operands = 2,
    .max_operands = 2,
    .run = run_decode};
