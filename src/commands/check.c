#include "commands/check.h"

#include "commands/text.h"

#include <stdio.h>

const Option CHECK_OPTIONS[] = {{OPTION(CheckSettings, lenient, AS_SWITCH(),
                                        "forgive in the answer what is forgiven in a board")},
                                {.kind = 0}};

/* Traces the answer, and frees it. If it is NULL, `failure` says why it could not be read, and this
 * returns false unless the text was at fault. */
static bool check_answer(const em_board *board, em_answer *answer, const Failure *failure,
                         AnswerCheck *check) {
    *check = (AnswerCheck){0};
    if (!answer) {
        check->flaw = *failure;
        return failure->error.code == EM_ERROR_INPUT;
    }
    check->valid = em_check(board, answer, &check->verdict);
    em_answer_free(answer);
    return true;
}

bool check_text(const em_board *board, const char *bytes, size_t size, bool lenient,
                AnswerCheck *check) {
    em_answer *answer = NULL;
    Failure failure = {.code = CODE_FAULT};
    (void)em_answer_parse(board, bytes, size, (em_reading)lenient, &answer, &failure.error);
    return check_answer(board, answer, &failure, check);
}

bool check_file(const CommonSettings *settings, const char *path, const em_board *board,
                bool lenient, AnswerCheck *check, Failure *failure) {
    em_answer *answer = NULL;
    (void)input_answer(settings, path, board, (em_reading)lenient, &answer, failure);
    return check_answer(board, answer, failure, check);
}

static const char *reason_of(const AnswerCheck *check) {
    return check->flaw.code ? check->flaw.error.message : check->verdict.reason;
}

void check_describe(const AnswerCheck *check, char text[CHECK_TEXT_SIZE]) {
    const bool placed = !check->valid && !check->flaw.code;
    (void)snprintf(text, CHECK_TEXT_SIZE, placed ? "%s at (%d, %d)" : "%s", reason_of(check),
                   check->verdict.x, check->verdict.y);
    em_text_clean(text, EM_CLEAN_PRINTABLE);
}

/* In both forms, `tenths` is negative without thresholds. */
static json_t *check_json(const AnswerCheck *check, int64_t tenths) {
    const em_verdict *verdict = &check->verdict;
    json_t *object = json_pack("{si ss sb si}", "schema", REPORT_SCHEMA, "status",
                               check->valid ? "valid" : "invalid", "valid", check->valid,
                               "strength", verdict->strength);
    if (tenths >= 0)
        report_add(&object, "score", json_real((double)tenths / 10));
    if (!check->valid)
        report_add(&object, "reason", report_string(reason_of(check)));
    if (check->flaw.code)
        report_add_place(&object, &check->flaw);
    else if (!check->valid)
        report_add(&object, "at", json_pack("[ii]", verdict->x, verdict->y));
    return object;
}

static void check_print(Text *text, const AnswerCheck *check, int64_t tenths) {
    char reason[CHECK_TEXT_SIZE];
    check_describe(check, reason);
    text_print(text, "%s: strength %d%s%s%s%s\n", check->valid ? "valid" : "invalid",
               check->verdict.strength, tenths < 0 ? "" : ", score ",
               tenths < 0 ? "" : tenths_text(tenths).text, check->valid ? "" : "; ", reason);
}

bool check_respond(const void *parsed, Reply *reply, Failure *failure) {
    const CheckSettings *const settings = parsed;
    const CommonSettings *const common = &settings->common;
    char **const paths = common->operands;
    em_scoring scoring;
    AnswerCheck check;
    if (!scoring_choose(common, &settings->scoring, &scoring, failure) ||
        !input_distinct(paths[0], paths[1], "the answer", failure) ||
        !input_mission_board(common, paths[0], scoring_sized_mission(&settings->scoring),
                             &reply->board, failure) ||
        !check_file(common, paths[1], reply->board, settings->lenient, &check, failure))
        return false;
    const int64_t tenths = em_scoring_tenths(&scoring, check.verdict.strength);
    reply->code = check.valid ? CODE_YES : CODE_NO;
    if (!common->quiet)
        reply->flaw = check.flaw;
    if (common->json)
        reply->json = check_json(&check, tenths);
    else
        check_print(&reply->text, &check, tenths);
    return true;
}
