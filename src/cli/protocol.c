#include "cli/protocol.h"

#include "cli/finding.h"
#include "cli/input.h"
#include "cli/output.h"
#include "cli/scoring.h"
#include "os/walk.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum { TESTLIB_OK, TESTLIB_WRONG, TESTLIB_FORMAT, TESTLIB_FAIL, TESTLIB_POINTS = 7 };
enum { KATTIS_ACCEPTED = 42, KATTIS_WRONG = 43 };
enum { MESSAGE_SIZE = FAILURE_TEXT_SIZE, LEAST_OPERANDS = 3, REPORT_AT = 3, APPES_AT = 4 };

/* Where each system puts the contestant's output and the jury's; -1 is standard input. */
static const struct {
    int output, jury, most_operands;
    const char *usage;
} OPERANDS[] = {[PROTOCOL_TESTLIB] = {1, 2, 5, "INPUT OUTPUT ANSWER [REPORT [-appes]]"},
                [PROTOCOL_KATTIS] = {-1, 1, INT_MAX, "INPUT ANSWER FEEDBACK_DIR [FLAG...]"},
                [PROTOCOL_CMS] = {2, 1, 3, "INPUT ANSWER OUTPUT"}};

typedef struct {
    bool scored; /* by thresholds */
    bool malformed, accepted, full;
    int64_t tenths, most;
    char message[MESSAGE_SIZE];
} Grade;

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
    if (protocol == PROTOCOL_TESTLIB && !input_is_stdin(settings->operands[output]) &&
        access(settings->operands[output], F_OK) != 0 && errno == ENOENT) {
        *grade = (Grade){.malformed = true, .message = "there is no output file"};
        return true;
    }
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

/* A message may quote the contestant. In XML it is kept to ASCII that is not markup. */
static bool write_report(const CommonSettings *settings, int code, const char *points,
                         const char *text, Failure *failure) {
    static const char *const OUTCOMES[] = {[TESTLIB_OK] = "accepted",
                                           [TESTLIB_WRONG] = "wrong-answer",
                                           [TESTLIB_FORMAT] = "presentation-error",
                                           [TESTLIB_FAIL] = "fail",
                                           [TESTLIB_POINTS] = "points"};
    if (settings->operand_count <= APPES_AT)
        return settings->operand_count <= REPORT_AT ||
               write_line(settings->operands[REPORT_AT], text, failure);
    char plain[MESSAGE_SIZE], xml[MESSAGE_SIZE + FINDING_TEXT_SIZE];
    (void)snprintf(plain, sizeof plain, "%.*s", MESSAGE_SIZE - 1, text);
    for (char *at = plain; *at; at++)
        if (*at < ' ' || *at > '~' || strchr("<>&", *at))
            *at = '?';
    (void)snprintf(xml, sizeof xml,
                   "<?xml version=\"1.0\" encoding=\"windows-1251\"?>"
                   "<result outcome = \"%s%s%s\">%s</result>",
                   OUTCOMES[code], points[0] ? "\" points = \"" : "", points, plain);
    return write_line(settings->operands[REPORT_AT], xml, failure);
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
    const Tenths points = partial ? tenths_text(grade->tenths) : (Tenths){""};
    (void)snprintf(text, sizeof text, "%s%s%s", points.text, partial ? " " : "", grade->message);
    if (!write_report(settings, *code, points.text, text, failure))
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

/* A judge may give any testlib checker these two options, each with a value. */
static void drop_test_names(CommonSettings *settings) {
    char **words = settings->operands;
    int kept = 0;
    for (int i = 0; i < settings->operand_count; i++)
        if (strcmp(words[i], "--testset") == 0 || strcmp(words[i], "--group") == 0)
            i++;
        else
            words[kept++] = words[i];
    settings->operand_count = kept;
}

static bool operands_fit(Protocol protocol, const CommonSettings *settings, Failure *failure) {
    const int count = settings->operand_count;
    if (count < LEAST_OPERANDS || count > OPERANDS[protocol].most_operands ||
        (protocol == PROTOCOL_TESTLIB && count > APPES_AT &&
         strcasecmp(settings->operands[APPES_AT], "-appes") != 0))
        return fail(failure, CODE_USAGE, NULL, "this protocol takes %s", OPERANDS[protocol].usage);
    if (settings->json || settings->output)
        return fail(failure, CODE_USAGE, NULL,
                    "--protocol decides the output, so it takes no --json or -o");
    /* Or the contestant's text would be read as the judge's, and then be missing. */
    return !(input_is_stdin(settings->operands[0]) ||
             input_is_stdin(settings->operands[OPERANDS[protocol].jury])) ||
           fail(failure, CODE_USAGE, NULL, "only the contestant's output can be standard input");
}

/* Leaves the cause where the system looks for it, if the operands (`fit`) say where that is. */
static int tell_failure(Protocol protocol, const CommonSettings *settings, bool fit,
                        const Failure *failure) {
    Grade grade = {0};
    Failure unreported;
    int ignored = 0;
    failure_describe(failure, grade.message);
    em_text_clean(grade.message, EM_CLEAN_PRINTABLE);
    say("%s%s", protocol == PROTOCOL_TESTLIB ? "FAIL " : "", grade.message);
    if (fit && protocol == PROTOCOL_TESTLIB)
        (void)write_report(settings, TESTLIB_FAIL, "", grade.message, &unreported);
    if (fit && protocol == PROTOCOL_KATTIS)
        (void)tell_kattis(settings, &grade, &ignored, &unreported);
    return protocol == PROTOCOL_TESTLIB ? TESTLIB_FAIL : (int)failure->code;
}

/* The systems read standard error, so the reader's notes are kept off it. */
int protocol_check(Protocol protocol, const CommonSettings *given, int sized_mission,
                   const em_scoring *scoring, bool lenient, const Failure *refusal) {
    CommonSettings settings = *given;
    settings.quiet = true;
    if (protocol == PROTOCOL_TESTLIB)
        drop_test_names(&settings);
    em_board *board = NULL;
    Grade grade = {0};
    Failure failure;
    int code = 0;
    bool done = false;
    const bool fit = operands_fit(protocol, &settings, &failure);
    if (fit && !refusal &&
        input_mission_board(&settings, settings.operands[0], sized_mission, &board, &failure) &&
        find_grade(protocol, &settings, board, scoring, lenient, &grade, &failure))
        done = protocol == PROTOCOL_TESTLIB  ? tell_testlib(&settings, &grade, &code, &failure)
               : protocol == PROTOCOL_KATTIS ? tell_kattis(&settings, &grade, &code, &failure)
                                             : tell_cms(&grade, &failure);
    em_board_free(board);
    return done ? code : tell_failure(protocol, &settings, fit, refusal ? refusal : &failure);
}
