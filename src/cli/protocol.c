#include "cli/protocol.h"

#include "cli/input.h"
#include "cli/output.h"

#include <errno.h>
#include <inttypes.h>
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

typedef enum { GRADE_FULL, GRADE_PARTIAL, GRADE_WRONG, GRADE_MALFORMED } Grade;

static const struct {
    int testlib_code;
    const char *testlib_words, *xml_outcome, *cms_message;
} GRADES[] = {[GRADE_FULL] = {0, "ok", "accepted", "success"},
              [GRADE_PARTIAL] = {7, "points", "points", "partial"},
              [GRADE_WRONG] = {1, "wrong answer", "wrong-answer", "wrong"},
              [GRADE_MALFORMED] = {2, "wrong output format", "presentation-error", "wrong"}};

/* One run as a checker. */
typedef struct {
    const CommonSettings *common;
    int protocol, score_as;
    em_scoring scoring; /* without thresholds, the answer must be as strong as the jury's */
    Grade grade;
    int64_t tenths;
    char message[CHECK_TEXT_SIZE];
} Grading;

static bool has_thresholds(const Grading *grading) {
    return grading->scoring.beta > 0;
}

static bool is_accepted(const Grading *grading) {
    return grading->grade == GRADE_FULL || grading->grade == GRADE_PARTIAL;
}

/* ---- Grading ---- */

static void grade(Grading *grading, const AnswerCheck *check, int jury_strength) {
    const int strength = check->verdict.strength;
    grading->grade = check->flaw.code ? GRADE_MALFORMED : GRADE_WRONG;
    check_describe(check, grading->message);
    if (!check->valid)
        return;
    if (has_thresholds(grading))
        grading->grade = strength >= grading->scoring.beta ? GRADE_FULL : GRADE_PARTIAL;
    else if (strength >= jury_strength)
        grading->grade = GRADE_FULL;
    grading->tenths = em_scoring_tenths(&grading->scoring, strength);
    (void)snprintf(grading->message, sizeof grading->message, "strength %d%s", strength,
                   is_accepted(grading) ? "" : " is not the greatest");
}

/* As testlib does, this passes over a UTF-8 byte order mark. */
static bool read_unmarked(const char *path, size_t max_size, Text *input, Failure *failure) {
    static const char MARK[] = "\xEF\xBB\xBF";
    const bool read = input_read(path, max_size, input, failure);
    if (read && strncmp(input->bytes, MARK, strlen(MARK)) == 0) {
        input->size -= strlen(MARK);
        memmove(input->bytes, input->bytes + strlen(MARK), input->size + 1);
    }
    return read;
}

static bool grade_output(Grading *grading, const em_board *board, bool lenient, Failure *failure) {
    const int output_at = OPERANDS[grading->protocol].output;
    const char *path = output_at < 0 ? "-" : grading->common->operands[output_at];
    const char *jury_path = grading->common->operands[OPERANDS[grading->protocol].jury];
    const bool against_jury = !has_thresholds(grading);
    AnswerCheck jury = {0}, check;
    if (against_jury && !check_file(&QUIET, jury_path, board, true, &jury, failure))
        return false;
    check_describe(&jury, grading->message);
    if (against_jury && !jury.valid)
        return fail(failure, CODE_USAGE, jury_path, "the jury's answer is not valid: %s",
                    grading->message);
    if (grading->protocol == PROTOCOL_TESTLIB && !input_stat(path, &(uv_stat_t){0}) &&
        errno == ENOENT)
        check = (AnswerCheck){.flaw = {CODE_USAGE, .error.message = "there is no output file"}};
    else if (!check_file(&(CommonSettings){.read = read_unmarked}, path, board, lenient, &check,
                         failure))
        return false;
    if (against_jury && check.verdict.strength > jury.verdict.strength)
        return fail(failure, CODE_USAGE, jury_path,
                    "the contestant's strength %d beats the jury's %d", check.verdict.strength,
                    jury.verdict.strength);
    grade(grading, &check, jury.verdict.strength);
    return true;
}

/* From 0 to 1. */
static double share_of(const Grading *grading) {
    if (grading->grade == GRADE_PARTIAL && grading->tenths > 0)
        return (double)grading->tenths / (double)grading->scoring.tenths;
    return grading->grade == GRADE_FULL;
}

/* A judge may multiply a share by the full marks and round down. So the last decimal is raised
 * where the product would fall short of the score, but a partial share never becomes 1. */
static double share_to_write(const Grading *grading) {
    const double billion = 1e9;
    const double billionths = (double)(int64_t)(share_of(grading) * billion);
    const bool falls_short =
        billionths / billion * (double)grading->scoring.tenths < (double)grading->tenths;
    return (billionths + (falls_short && billionths + 1 < billion)) / billion;
}

static Tenths score_text(const Grading *grading) {
    Tenths score = tenths_text(grading->tenths);
    if (grading->score_as == SCORE_AS_SHARE)
        (void)snprintf(score.text, sizeof score.text, "%.9f", share_to_write(grading));
    if (grading->score_as == SCORE_AS_WHOLE)
        (void)snprintf(score.text, sizeof score.text, "%" PRId64, grading->tenths / 10);
    return score;
}

/* ---- Telling the judging system ---- */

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
static bool tell_testlib(const Grading *grading, Failure *failure) {
    const bool partial = grading->grade == GRADE_PARTIAL;
    const bool alone = partial && grading->score_as == SCORE_AS_WHOLE;
    const Tenths score = partial ? score_text(grading) : (Tenths){""};
    char text[sizeof score + CHECK_TEXT_SIZE];
    (void)snprintf(text, sizeof text, "%s%s%.*s", score.text, partial && !alone ? " " : "",
                   alone ? 0 : CHECK_TEXT_SIZE - 1, grading->message);
    if (!write_report(grading->common, GRADES[grading->grade].xml_outcome, score.text, text,
                      failure))
        return false;
    say("%s %s", GRADES[grading->grade].testlib_words, text);
    return true;
}

static bool write_feedback(const Grading *grading, const char *name, const char *text,
                           Failure *failure) {
    static char path[PATH_SIZE]; /* a failure points at it */
    const char *folder = grading->common->operands[FEEDBACK_AT];
    return path_join(path, folder, name, ".txt") ? write_line(path, text, failure)
                                                 : fail_errno(failure, CODE_USAGE, folder, "write");
}

static bool tell_kattis(const Grading *grading, Failure *failure) {
    const char *name = grading->score_as == SCORE_AS_SHARE ? "score_multiplier" : "score";
    if (!write_feedback(grading, "judgemessage", grading->message, failure))
        return false;
    return !has_thresholds(grading) || !is_accepted(grading) ||
           write_feedback(grading, name, score_text(grading).text, failure);
}

static bool tell_cms(const Grading *grading, Failure *failure) {
    char share[32];
    (void)snprintf(share, sizeof share, "%.9f", share_of(grading));
    say("translate:%s", GRADES[grading->grade].cms_message);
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

static bool arguments_fit(const Grading *grading, Failure *failure) {
    const int protocol = grading->protocol;
    char **operands = grading->common->operands;
    const int count = grading->common->operand_count;
    if (count < LEAST_OPERANDS || count > OPERANDS[protocol].most_operands ||
        (protocol == PROTOCOL_TESTLIB && count > APPES_AT &&
         strcasecmp(operands[APPES_AT], "-appes") != 0))
        return fail(failure, CODE_USAGE, NULL, "this protocol takes %s", OPERANDS[protocol].usage);
    if (grading->common->json || grading->common->output)
        return fail(failure, CODE_USAGE, NULL,
                    "--protocol decides the output, so it takes no --json or -o");
    if (protocol == PROTOCOL_CMS && grading->score_as == SCORE_AS_WHOLE)
        return fail(failure, CODE_USAGE, NULL, "CMS takes a share, and not --score-as whole");
    /* Or the contestant's text would be read as the judge's, and then be missing. */
    return !(input_is_stdin(operands[0]) || input_is_stdin(operands[OPERANDS[protocol].jury])) ||
           fail(failure, CODE_USAGE, NULL, "only the contestant's output can be standard input");
}

/* The cause also goes where the system looks for it, if the arguments `fit` and so say where. */
static int tell_failure(const Grading *grading, bool fit, const Failure *failure) {
    const bool testlib = grading->protocol == PROTOCOL_TESTLIB;
    char message[FAILURE_TEXT_SIZE];
    Failure unreported;
    failure_describe(failure, message);
    em_text_clean(message, EM_CLEAN_PRINTABLE);
    say("%s%s", testlib ? "FAIL " : "", message);
    if (fit && testlib)
        (void)write_report(grading->common, "fail", "", message, &unreported);
    if (fit && grading->protocol == PROTOCOL_KATTIS)
        (void)write_feedback(grading, "judgemessage", message, &unreported);
    return testlib ? PROTOCOL_FAILED : (int)failure->code;
}

static int tell_grade(const Grading *grading) {
    Failure failure = {0};
    if (grading->protocol == PROTOCOL_TESTLIB && tell_testlib(grading, &failure))
        return GRADES[grading->grade].testlib_code;
    if (grading->protocol == PROTOCOL_KATTIS && tell_kattis(grading, &failure))
        return is_accepted(grading) ? KATTIS_ACCEPTED : KATTIS_WRONG;
    if (grading->protocol == PROTOCOL_CMS && tell_cms(grading, &failure))
        return CODE_YES;
    return tell_failure(grading, true, &failure);
}

/* Judges that speak testlib read the same number as points, as a share or as a percentage. */
static bool choose_scoring(Grading *grading, const ScoringSettings *settings, Failure *failure) {
    return scoring_choose(grading->common, settings, &grading->scoring, failure) &&
           (grading->protocol != PROTOCOL_TESTLIB || !has_thresholds(grading) ||
            grading->score_as != NOT_GIVEN ||
            fail(failure, CODE_USAGE, NULL,
                 "judges read a partial score differently, so give --score-as points, share or "
                 "whole"));
}

/* The systems read standard error, so notes are kept off it. */
int protocol_check(ProtocolSettings *settings) {
    CheckSettings *const check = &settings->check;
    Grading grading = {&check->common, settings->protocol, .score_as = settings->score_as};
    Failure failure = {0};
    em_board *board = NULL;
    if (settings->protocol == PROTOCOL_TESTLIB)
        drop_test_names(&check->common);
    const bool fit = arguments_fit(&grading, &failure);
    const bool graded =
        choose_scoring(&grading, &check->scoring, &failure) && fit &&
        input_mission_board(&QUIET, check->common.operands[0],
                            scoring_sized_mission(&check->scoring), &board, &failure) &&
        grade_output(&grading, board, check->lenient, &failure);
    em_board_free(board);
    return graded ? tell_grade(&grading) : tell_failure(&grading, fit, &failure);
}
