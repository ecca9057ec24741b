#include "commands/decode.h"

#include "commands/text.h"

static const struct {
    const char *status;
    ExitCode code;
} KINDS[] = {[EM_DECODED_BEAM] = {"valid", CODE_YES},
             [EM_DECODED_UNSATISFIABLE] = {"unsatisfiable", CODE_NO},
             [EM_DECODED_UNKNOWN] = {"unknown", CODE_LIMIT}};

static bool decode_file(const CommonSettings *common, const Instance *instance, em_decoded *kind,
                        em_answer **answer, Failure *failure) {
    const char *const path = common->operands[1];
    Text input;
    em_error error;
    if (!common->read(path, EM_MAX_SOLUTION_BYTES, &input, failure))
        return false;
    const em_code code = em_decode(instance->board, &instance->request, input.bytes, input.size,
                                   kind, answer, &error);
    text_free(&input);
    return code == EM_OK ||
           fail_library(failure, code == EM_ERROR_INPUT ? input_name(path) : NULL, &error);
}

static void summarise(Text *text, const Instance *instance, em_decoded kind, int strength) {
    const int target = instance->request.target;
    text_print(text, "%s: ", KINDS[kind].status);
    if (kind == EM_DECODED_BEAM)
        text_print(text, "strength %d", strength);
    else if (kind == EM_DECODED_UNKNOWN)
        text_put(text, "the solver stopped without a solution");
    else if (target && target <= instance->optimum)
        text_print(text,
                   "the solver says so, but a beam of strength %d exists; is its output for "
                   "another export?",
                   instance->optimum);
    else if (target)
        text_print(text, "the solver reports no beam of strength %d or more (not checked)", target);
    else
        text_put(text, "the solver reports that the export has no solution (not checked)");
}

static void describe(const Instance *instance, em_decoded kind, const em_answer *answer,
                     Reply *reply) {
    const bool refused = reply->flaw.code != CODE_YES;
    em_verdict verdict = {0};
    if (answer) {
        (void)em_check(instance->board, answer, &verdict);
        text_add_answer(&reply->text, answer);
    }
    reply->code = refused ? CODE_NO : KINDS[kind].code;
    reply->json =
        json_pack("{si ss sb si ss}", "schema", REPORT_SCHEMA, "status",
                  refused ? "invalid" : KINDS[kind].status, "valid", answer != NULL, "strength",
                  verdict.strength, "encoding", em_encoding_name(instance->request.encoding));
    if (instance->request.target)
        report_add(&reply->json, "target", json_integer(instance->request.target));
    report_add_answer(&reply->json, answer);
    if (refused) {
        report_add(&reply->json, "reason", report_string(reply->flaw.error.message));
        report_add_place(&reply->json, &reply->flaw);
    } else {
        summarise(&reply->summary, instance, kind, verdict.strength);
    }
}

bool decode_respond(const void *parsed, Reply *reply, Failure *failure) {
    const ExportSettings *const settings = parsed;
    char **const paths = settings->common.operands;
    Instance instance;
    const bool loaded = export_read_options(settings, &instance, failure) &&
                        input_distinct(paths[0], paths[1], "the solver's output", failure) &&
                        export_load(settings, &instance, failure);
    reply->board = instance.board;
    em_decoded kind = EM_DECODED_UNKNOWN;
    em_answer *answer = NULL;
    if (!loaded)
        return false;
    if (!decode_file(&settings->common, &instance, &kind, &answer, failure)) {
        if (failure->error.code != EM_ERROR_INPUT)
            return false;
        reply->flaw = *failure;
    }
    describe(&instance, kind, answer, reply);
    em_answer_free(answer);
    return true;
}
