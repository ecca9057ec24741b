#include "cli/protocol.h"

#include "cli/input.h"
#include "cli/output.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { KATTIS_ACCEPTED = 42, KATTIS_WRONG = 43 };
enum { LEAST_OPERANDS = 3, FEEDBACK_AT = 2, REPORT_AT = 3, APPES_AT = 4 };

/* Where each system puts the contestant's output and the jury's; -1 is standard input. */
static const struct {
    int output, jury, most_operands;
    const char *usage;
} OPERANDS[] = {[PROTOCOL_TESTLIB] = {1, 2, 5, "INPUT OUTPUT ANSWER [REPORT [-appes]]"},
                [PROTOCOL_KATTIS] = {-1, 1, INT_MAX, "INPUT ANSWER FEEDBACK_DIR [FLAG...]"},
                [PROTOCOL_CMS] = {2, 1, 3, "INPUT ANSWER OUTPUT"}};

static const struct {
    int testlib_code;
    const char *testlib_words, *xml_outcome, *cms_message;
} MARKS[] = {[MARK_FULL] = {0, "ok", "accepted", "success"},
             [MARK_PARTIAL] = {7, "points", "points", "partial"},
             [MARK_WRONG] = {1, "wrong answer", "wrong-answer", "wrong"},
             [MARK_MALFORMED] = {2, "wrong output format", "presentation-error", "wrong"}};

static bool has_thresholds(const Checker *checker) {
    return checker->scoring.beta > 0;
}

/* As testlib does, this passes over a UTF-8 byte order mark. */
static bool read_submission(const char *path, const em_board *board, bool lenient, Finding *finding,
                            Failure *failure) {
    static const char MARK[] = "\xEF\xBB\xBF";
    Text input;
    if (!input_read(path, EM_MAX_BOARD_BYTES, &input, failure))
        return finding_of_answer(board, NULL, finding, failure);
    const size_t start = strncmp(input.bytes, MARK, strlen(MARK)) == 0 ? strlen(MARK) : 0;
    const bool read =
        finding_of_text(board, input.bytes + start, input.size - start, lenient, finding);
    text_free(&input);
    return read || fail_memory(failure);
}

static bool grade_output(const Checker *checker, const em_board *board, Grade *grade,
                         Failure *failure) {
    const int output_at = OPERANDS[checker->protocol].output;
    const char *path = output_at < 0 ? "-" : checker->common.operands[output_at];
    const char *jury_path = checker->common.operands[OPERANDS[checker->protocol].jury];
    const bool against_jury = !has_thresholds(checker);
    Finding jury = {0}, finding;
    uv_stat_t status;
    if (against_jury && !input_finding(&checker->common, jury_path, board, true, &jury, failure))
        return false;
    if (against_jury && !jury.valid)
        return fail(failure, CODE_USAGE, jury_path, "the jury's answer is not valid: %s",
                    finding_reason(&jury));
    if (checker->protocol == PROTOCOL_TESTLIB && !input_stat(path, &status) && errno == ENOENT) {
        *grade = (Grade){.mark = MARK_MALFORMED, .message = "there is no output file"};
        return true;
    }
    if (!read_submission(path, board, checker->lenient, &finding, failure))
        return false;
    if (against_jury && finding.verdict.strength > jury.verdict.strength)
        return fail(failure, CODE_USAGE, jury_path,
                    "the contestant's strength %d beats the jury's %d", finding.verdict.strength,
                    jury.verdict.strength);
    *grade = grade_of(&finding, &checker->scoring, jury.verdict.strength);
    return true;
}

/* The file is written in place and not replaced, because a sandbox may allow nothing else in its
 * folder. The path `-` is standard output. */
static bool write_line(const char *path, const char *text, Failure *failure) {
    const bool standard = strcmp(path, "-") == 0;
    if (!standard && input_is_within(path, SIZE_MAX) &&
        !replacing_allows(path, CONTENTS_MESSAGE, failure))
        return false;
    const int file = standard ? STANDARD_OUTPUT
                              : file_open(path, UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_TRUNC);
    if (file < 0)
        return fail_errno(failure, CODE_USAGE, path, "write");
    const bool written = file_put(file, text, strlen(text)) && file_put(file, "\n", 1);
    return (standard ? written : file_close(file, written)) ||
           fail_errno(failure, CODE_FAULT, standard ? STDOUT_NAME : path, "write");
}

/* The text may quote the contestant, so in XML it is kept to ASCII that is not markup. */
static bool write_report(const CommonSettings *settings, const char *outcome, const char *score,
                         const char *text, Failure *failure) {
    if (settings->operand_count <= APPES_AT)
        return settings->operand_count <= REPORT_AT ||
               write_line(settings->operands[REPORT_AT], text, failure);
    char plain[FAILURE_TEXT_SIZE], xml[2 * FAILURE_TEXT_SIZE];
    (void)snprintf(plain, sizeof plain, "%s", text);
    for (char *at = plain; *at; at++)
        if (*at < ' ' || *at > '~' || strchr("<>&", *at))
            *at = '?';
    (void)snprintf(xml, sizeof xml,
                   "<?xml version=\"1.0\" encoding=\"windows-1251\"?>"
                   "<result outcome = \"%s%s%s\">%s</result>",
                   outcome, score[0] ? "\" points = \"" : "", score, plain);
    return write_line(settings->operands[REPORT_AT], xml, failure);
}

/* A partial score goes before the message. A whole one stands alone, for judges that read no
 * further text. */
static bool tell_testlib(const Checker *checker, const Grade *grade, Failure *failure) {
    const bool partial = grade->mark == MARK_PARTIAL;
    const bool alone = partial && checker->score_form == SCORE_AS_WHOLE;
    const Tenths score = partial ? grade_score(grade, checker->score_form) : (Tenths){""};
    char text[sizeof score + FINDING_TEXT_SIZE];
    (void)snprintf(text, sizeof text, "%s%s%.*s", score.text, partial && !alone ? " " : "",
                   alone ? 0 : FINDING_TEXT_SIZE - 1, grade->message);
    if (!write_report(&checker->common, MARKS[grade->mark].xml_outcome, score.text, text, failure))
        return false;
    say("%s %s", MARKS[grade->mark].testlib_words, text);
    return true;
}

static bool write_feedback(const Checker *checker, const char *name, const char *text,
                           Failure *failure) {
    static char path[PATH_SIZE]; /* a failure points at it */
    const char *folder = checker->common.operands[FEEDBACK_AT];
    return path_join(path, folder, name, ".txt") ? write_line(path, text, failure)
                                                 : fail_errno(failure, CODE_USAGE, folder, "write");
}

static bool tell_kattis(const Checker *checker, const Grade *grade, Failure *failure) {
    const char *name = checker->score_form == SCORE_AS_SHARE ? "score_multiplier" : "score";
    if (!write_feedback(checker, "judgemessage", grade->message, failure))
        return false;
    return !has_thresholds(checker) || !grade_is_accepted(grade) ||
           write_feedback(checker, name, grade_score(grade, checker->score_form).text, failure);
}

static bool tell_cms(const Grade *grade, Failure *failure) {
    char share[32];
    (void)snprintf(share, sizeof share, "%.9f", grade_share(grade));
    say("translate:%s", MARKS[grade->mark].cms_message);
    return write_line("-", share, failure);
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

static bool arguments_fit(const Checker *checker, Failure *failure) {
    const Protocol protocol = checker->protocol;
    char **operands = checker->common.operands;
    const int count = checker->common.operand_count;
    if (count < LEAST_OPERANDS || count > OPERANDS[protocol].most_operands ||
        (protocol == PROTOCOL_TESTLIB && count > APPES_AT &&
         strcasecmp(operands[APPES_AT], "-appes") != 0))
        return fail(failure, CODE_USAGE, NULL, "this protocol takes %s", OPERANDS[protocol].usage);
    if (checker->common.json || checker->common.output)
        return fail(failure, CODE_USAGE, NULL,
                    "--protocol decides the output, so it takes no --json or -o");
    if (protocol == PROTOCOL_CMS && checker->score_form == SCORE_AS_WHOLE)
        return fail(failure, CODE_USAGE, NULL, "CMS takes a share, and not --score-as whole");
    /* Or the contestant's text would be read as the judge's, and then be missing. */
    return !(input_is_stdin(operands[0]) || input_is_stdin(operands[OPERANDS[protocol].jury])) ||
           fail(failure, CODE_USAGE, NULL, "only the contestant's output can be standard input");
}

/* The cause also goes where the system looks for it, if the arguments `fit` and so say where. */
static int tell_failure(const Checker *checker, bool fit, const Failure *failure) {
    const bool testlib = checker->protocol == PROTOCOL_TESTLIB;
    char message[FAILURE_TEXT_SIZE];
    Failure unreported;
    failure_describe(failure, message);
    em_text_clean(message, EM_CLEAN_PRINTABLE);
    say("%s%s", testlib ? "FAIL " : "", message);
    if (fit && testlib)
        (void)write_report(&checker->common, "fail", "", message, &unreported);
    if (fit && checker->protocol == PROTOCOL_KATTIS)
        (void)write_feedback(checker, "judgemessage", message, &unreported);
    return testlib ? PROTOCOL_FAILED : (int)failure->code;
}

static int tell_grade(const Checker *checker, const Grade *grade) {
    Failure failure = {0};
    if (checker->protocol == PROTOCOL_TESTLIB && tell_testlib(checker, grade, &failure))
        return MARKS[grade->mark].testlib_code;
    if (checker->protocol == PROTOCOL_KATTIS && tell_kattis(checker, grade, &failure))
        return grade_is_accepted(grade) ? KATTIS_ACCEPTED : KATTIS_WRONG;
    if (checker->protocol == PROTOCOL_CMS && tell_cms(grade, &failure))
        return CODE_YES;
    return tell_failure(checker, true, &failure);
}

int protocol_check(Checker checker, const Failure *refusal) {
    CommonSettings *settings = &checker.common;
    settings->quiet = true; /* the systems read standard error, so notes are kept off it */
    if (checker.protocol == PROTOCOL_TESTLIB)
        drop_test_names(settings);
    Failure failure = {0};
    const bool fit = arguments_fit(&checker, &failure);
    if (!fit || refusal)
        return tell_failure(&checker, fit, refusal ? refusal : &failure);
    em_board *board = NULL;
    Grade grade = {0};
    const bool graded = input_mission_board(settings, settings->operands[0], checker.sized_mission,
                                            &board, &failure) &&
                        grade_output(&checker, board, &grade, &failure);
    em_board_free(board);
    return graded ? tell_grade(&checker, &grade) : tell_failure(&checker, true, &failure);
}
