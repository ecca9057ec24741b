#include "cli/protocol.h"

#include "cli/finding.h"
#include "cli/input.h"
#include "cli/output.h"
#include "cli/scoring.h"
#include "os/walk.h"

#include <stdio.h>
#include <string.h>

enum { TESTLIB_OK, TESTLIB_WRONG, TESTLIB_FORMAT, TESTLIB_FAIL, TESTLIB_POINTS = 7 };
enum { KATTIS_ACCEPTED = 42, KATTIS_WRONG = 43 };
enum { MESSAGE_SIZE = FINDING_TEXT_SIZE + 64 };

/* Where each system puts the contestant's output and the jury's; -1 is standard input. */
static const struct {
    int output, jury, most_operands;
    const char *usage;
} OPERANDS[] = {[PROTOCOL_TESTLIB] = {1, 2, 4, "INPUT OUTPUT ANSWER [REPORT]"},
                [PROTOCOL_KATTIS] = {-1, 1, INT_MAX, "INPUT ANSWER FEEDBACK_DIR [FLAG...]"},
                [PROTOCOL_CMS] = {2, 1, 3, "INPUT ANSWER OUTPUT"}};

typedef struct {
    bool scored; /* by thresholds */
    bool malformed, accepted, full;
    int64_t tenths, most;
    char message[MESSAGE_SIZE];
} Grade;

int protocol_fail(Protocol protocol, const Failure *failure) {
    char text[FAILURE_TEXT_SIZE];
    failure_describe(failure, text);
    say("%s%s", protocol == PROTOCOL_TESTLIB ? "FAIL " : "", text);
    return protocol == PROTOCOL_TESTLIB ? TESTLIB_FAIL : (int)failure->code;
}

static Grade grade_of(const Finding *finding, const em_scoring *scoring, int jury) {
    const int strength = finding->verdict.strength;
    Grade grade = {
        .scored = scoring->beta > 0, .malformed = finding->malformed, .most = scoring->tenths};
    grade.tenths = em_scoring_tenths(scoring, strength);
    grade.full = finding->valid && strength >= (grade.scored ? scoring->beta : jury);
    grade.accepted = grade.scored ? finding->valid : grade.full;
    if (!finding->valid)
        finding_describe(finding, grade.message);
    else
        (void)snprintf(grade.message, sizeof grade.message,
                       grade.accepted ? "strength %d" : "strength %d is not the greatest",
                       strength);
    return grade;
}

/* A contestant who beats the jury shows that the jury's answer is wrong. */
static bool find_grade(Protocol protocol, const CommonSettings *settings, const em_board *board,
                       const em_scoring *scoring, bool lenient, Grade *grade, Failure *failure) {
    const char *jury_path = settings->operands[OPERANDS[protocol].jury];
    const int output = OPERANDS[protocol].output;
    Finding jury = {0}, finding;
    if (scoring->beta == 0 && !finding_make(settings, jury_path, board, true, &jury, failure))
        return false;
    if (scoring->beta == 0 && !jury.valid)
        return fail(failure, CODE_USAGE, jury_path, "the jury's answer is not valid: %s",
                    finding_reason(&jury));
    if (!finding_make(settings, output < 0 ? "-" : settings->operands[output], board, lenient,
                      &finding, failure))
        return false;
    *grade = grade_of(&finding, scoring, jury.verdict.strength);
    return !jury.valid || finding.verdict.strength <= jury.verdict.strength ||
           fail(failure, CODE_USAGE, jury_path, "the contestant's strength %d beats the jury's %d",
                finding.verdict.strength, jury.verdict.strength);
}

/* A NULL path is standard output. */
static bool write_line(const char *path, const char *text, Failure *failure) {
    char line[2 * MESSAGE_SIZE];
    Output output;
    (void)snprintf(line, sizeof line, "%s\n", text);
    return output_prepare(&output, path, failure) &&
           output_write(&output, line, strlen(line), failure);
}

static bool tell_testlib(const CommonSettings *settings, const Grade *grade, int *code,
                         Failure *failure) {
    static const char *const WORDS[] = {[TESTLIB_OK] = "ok",
                                        [TESTLIB_WRONG] = "wrong answer",
                                        [TESTLIB_FORMAT] = "wrong output format",
                                        [TESTLIB_POINTS] = "points"};
    *code = grade->malformed   ? TESTLIB_FORMAT
            : !grade->accepted ? TESTLIB_WRONG
            : grade->full      ? TESTLIB_OK
                               : TESTLIB_POINTS;
    char text[MESSAGE_SIZE + sizeof(Tenths) + 1];
    const bool partial = *code == TESTLIB_POINTS;
    (void)snprintf(text, sizeof text, "%s%s%s", partial ? tenths_text(grade->tenths).text : "",
                   partial ? " " : "", grade->message);
    if (settings->operand_count > 3 && !write_line(settings->operands[3], text, failure))
        return false;
    say("%s %s", WORDS[*code], text);
    return true;
}

static bool tell_kattis(const CommonSettings *settings, const Grade *grade, int *code,
                        Failure *failure) {
    static char message[PATH_MAX], score[PATH_MAX]; /* a failure points at them */
    const char *folder = settings->operands[2];
    *code = grade->accepted ? KATTIS_ACCEPTED : KATTIS_WRONG;
    if (!path_join(message, folder, "judgemessage", ".txt") ||
        !path_join(score, folder, "score", ".txt"))
        return fail_errno(failure, CODE_USAGE, folder, "write");
    return write_line(message, grade->message, failure) &&
           (!grade->scored || !grade->accepted ||
            write_line(score, tenths_text(grade->tenths).text, failure));
}

static bool tell_cms(const Grade *grade, Failure *failure) {
    const double share = grade->full ? 1
                         : grade->accepted && grade->most
                             ? (double)grade->tenths / (double)grade->most
                             : 0;
    char text[32];
    (void)snprintf(text, sizeof text, "%.9f", share);
    say("%s", grade->full       ? "translate:success"
              : grade->accepted ? "translate:partial"
                                : "translate:wrong");
    return write_line(NULL, text, failure);
}

/* The systems read standard error, so the reader's notes are kept off it. */
int protocol_check(Protocol protocol, const CommonSettings *settings, int sized_mission,
                   const em_scoring *scoring, bool lenient) {
    CommonSettings quiet = *settings;
    quiet.quiet = true;
    em_board *board = NULL;
    Grade grade = {0};
    Failure failure;
    int code = 0;
    bool done = false;
    if (settings->operand_count < 3 || settings->operand_count > OPERANDS[protocol].most_operands)
        fail(&failure, CODE_USAGE, NULL, "this protocol takes %s", OPERANDS[protocol].usage);
    else if (settings->json || settings->output)
        fail(&failure, CODE_USAGE, NULL,
             "--protocol decides the output, so it takes no --json or -o");
    else if (input_mission_board(&quiet, settings->operands[0], sized_mission, &board, &failure) &&
             find_grade(protocol, &quiet, board, scoring, lenient, &grade, &failure))
        done = protocol == PROTOCOL_TESTLIB  ? tell_testlib(settings, &grade, &code, &failure)
               : protocol == PROTOCOL_KATTIS ? tell_kattis(settings, &grade, &code, &failure)
                                             : tell_cms(&grade, &failure);
    em_board_free(board);
    return done ? code : protocol_fail(protocol, &failure);
}
