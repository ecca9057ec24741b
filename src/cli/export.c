/* `export` and `decode`, which take the same description of an export. */
#include "cli/commands.h"
#include "cli/input.h"
#include "cli/search.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    CommonSettings common;
    TargetSettings target;
    int format;   /* an em_format, or NOT_GIVEN */
    int encoding; /* an em_encoding */
    bool wcnf_2022, opb_2024;
} ExportSettings;

static const Option OPTIONS[] = {{"format", "cnf|wcnf|opb|lp|mps", "the export's format",
                                  AS_CHOICE(ExportSettings, format), .initial = NOT_GIVEN},
                                 {"wcnf-2022", NULL, "WCNF in its 2022 form, with no 'p' line",
                                  AS_SWITCH(ExportSettings, wcnf_2022)},
                                 {"opb-2024", NULL, "OPB with the 2024 competition's first line",
                                  AS_SWITCH(ExportSettings, opb_2024)},
                                 {"encoding", "trail|flow",
                                  "the model of the board (default trail)",
                                  AS_CHOICE(ExportSettings, encoding)},
                                 {0}};

static em_format chosen_format(const ExportSettings *settings) {
    if (settings->wcnf_2022)
        return EM_FORMAT_WCNF_2022;
    return settings->opb_2024 ? EM_FORMAT_OPB_2024 : (em_format)settings->format;
}

static bool read_request(const ExportSettings *settings, const char *board_path,
                         em_export_request *request, Failure *failure) {
    if (settings->format == NOT_GIVEN)
        return fail(failure, CODE_USAGE, NULL, "--format is needed: cnf, wcnf, opb, lp or mps");
    if (settings->wcnf_2022 && settings->format != EM_FORMAT_WCNF)
        return fail(failure, CODE_USAGE, NULL, "--wcnf-2022 goes with --format wcnf");
    if (settings->opb_2024 && settings->format != EM_FORMAT_OPB)
        return fail(failure, CODE_USAGE, NULL, "--opb-2024 goes with --format opb");
    if (settings->target.strength && settings->target.mission)
        return fail(failure, CODE_USAGE, NULL, "give either --target N or --mission K, not both");
    *request = (em_export_request){.format = chosen_format(settings),
                                   .encoding = (em_encoding)settings->encoding,
                                   .target = target_strength(&settings->target),
                                   .board_name = input_name(board_path)};
    return true;
}

/* ---- export ---- */

typedef struct {
    em_board *board;
    em_export_request request;
    em_export_size size;
    em_error error;
    int file;
    int cause; /* the errno of a failed write */
} Exporting;

static bool take_piece(const char *bytes, size_t size, void *context) {
    Exporting *exporting = context;
    const bool written = file_put(exporting->file, bytes, size);
    exporting->cause = errno;
    return written;
}

static bool produce(int file, void *context) {
    Exporting *exporting = context;
    exporting->file = file;
    const em_code code = em_export(exporting->board, &exporting->request, take_piece, exporting,
                                   &exporting->size, &exporting->error);
    errno = exporting->cause;
    return code == EM_OK;
}

static bool check_usage(const em_export_request *request, Failure *failure) {
    return request->format != EM_FORMAT_CNF || request->target ||
           fail(failure, CODE_USAGE, NULL,
                "CNF has no objective, so it needs --target N; --format wcnf asks for the optimum");
}

static ExitCode run_export(const void *parsed) {
    const ExportSettings *settings = parsed;
    const char *board_path = input_path(&settings->common);
    Exporting exporting = {0};
    Output output;
    Failure failure;
    const bool written =
        read_request(settings, board_path, &exporting.request, &failure) &&
        check_usage(&exporting.request, &failure) &&
        output_prepare(&output, settings->common.output, CONTENTS_EXPORT, &failure) &&
        input_mission_board(&settings->common, board_path, settings->target.mission,
                            &exporting.board, &failure) &&
        output_stream(&output, produce, &exporting, &failure);
    em_board_free(exporting.board);
    if (exporting.error.code != EM_OK && exporting.error.code != EM_ERROR_OUTPUT)
        fail_library(&failure, NULL, &exporting.error);
    if (!written)
        return report_failure(&settings->common, &failure);
    if (!settings->common.quiet)
        say("exported: %" PRId64 " variables, %" PRId64 " %s", exporting.size.variables,
            exporting.size.constraints,
            settings->format <= EM_FORMAT_WCNF ? "clauses" : "constraints");
    return CODE_YES;
}

const Command EXPORT_COMMAND = {
    .name = "export",
    .usage = "--format F [OPTIONS] [BOARD]",
    .summary = "write the board as a problem for a SAT, MaxSAT, PB or MIP solver",
    .details = "Writes a complete model whose solutions are the valid beams, or with a target\n"
               "those at least that strong. cnf needs a target; the other formats also ask for\n"
               "the strongest. 'decode' reads the solver's output.",
    .groups = {{OPTIONS, 0}, {TARGET_OPTIONS, offsetof(ExportSettings, target)}},
    .settings_size = sizeof(ExportSettings),
    .max_operands = 1,
    .refused = "json",
    .run = run_export};

/* ---- decode ---- */

typedef struct {
    em_export_request request;
    em_board *board;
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

static bool decode_file(const char *path, const em_board *board, Decoding *decoding,
                        Failure *failure) {
    Text input;
    em_error error;
    if (!input_read(path, EM_MAX_SOLUTION_BYTES, &input, failure))
        return false;
    const em_code code = em_decode(board, &decoding->request, input.bytes, input.size,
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
        !input_mission_board(&settings->common, board_path, settings->target.mission,
                             &decoding->board, failure))
        return false;
    if (decode_file(settings->common.operands[1], decoding->board, decoding, failure))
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
                  em_encoding_name(decoding->request.encoding));
    if (decoding->request.target)
        report_add(&object, "target", json_integer(decoding->request.target));
    report_add_answer(&object, decoding->answer);
    if (decoding->refused) {
        report_add(&object, "reason", report_string(decoding->flaw.error.message));
        report_add_place(&object, &decoding->flaw);
    }
    return object;
}

static void summarise(const Decoding *decoding) {
    const int target = decoding->request.target;
    if (decoding->kind == EM_DECODED_BEAM)
        say("valid: strength %d", decoding->verdict.strength);
    else if (decoding->kind == EM_DECODED_UNKNOWN)
        say("unknown: the solver stopped without a solution");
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
    bool written =
        read_request(settings, settings->common.operands[0], &decoding.request, &failure) &&
        output_prepare(&output, settings->common.output, json ? CONTENTS_RESULT : CONTENTS_ANSWER,
                       &failure) &&
        examine(settings, &decoding, &failure);
    output.board = decoding.board;
    written = written && (json ? report_write(&output, decoding_json(&decoding), &failure)
                               : output_answer(&output, decoding.answer, &failure));
    em_answer_free(decoding.answer);
    em_board_free(decoding.board);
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
    .groups = {{OPTIONS, 0}, {TARGET_OPTIONS, offsetof(ExportSettings, target)}},
    .settings_size = sizeof(ExportSettings),
    .min_operands = 2,
    .max_operands = 2,
    .run = run_decode};
