#include "cli/judge/judgement.h"

#include <ctype.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { QUOTED_BYTES = 160, SHELL_SIGNAL_BASE = 128 };

Submission submission_refused(RunVerdict kind, const char *format, ...) {
    Submission submission = {.kind = kind, .usage.seconds = -1};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(submission.reason, sizeof submission.reason, format, arguments);
    va_end(arguments);
    return submission;
}

Submission submission_of_failure(const Failure *failure) {
    char text[FAILURE_TEXT_SIZE];
    failure_describe(failure, text);
    Submission submission = submission_refused(VERDICT_ERROR, "%s", text);
    submission.code = failure->code;
    return submission;
}

/* The size without white space at the end. */
static size_t trimmed_size(const char *text, size_t size) {
    while (size > 0 && isspace((unsigned char)text[size - 1]))
        size--;
    return size;
}

static Submission unreadable(const em_error *error) {
    Failure failure;
    fail_library(&failure, NULL, error);
    if (error->code != EM_ERROR_INPUT)
        return submission_of_failure(&failure);
    if (error->line == 0)
        return submission_refused(VERDICT_INVALID, "%s", error->message);
    return submission_refused(VERDICT_INVALID, "line %d: %s", error->line, error->message);
}

Submission submission_of_text(const em_board *board, const char *text, size_t size,
                              em_reading reading) {
    if (trimmed_size(text, size) == 0)
        return submission_refused(VERDICT_MISSING, "the answer is empty");
    em_answer *answer = NULL;
    em_error error;
    if (em_answer_parse(board, text, size, reading, &answer, &error) != EM_OK)
        return unreadable(&error);
    em_verdict verdict;
    const bool valid = em_check(board, answer, &verdict);
    em_answer_free(answer);
    if (valid)
        return (Submission){
            .kind = VERDICT_UNPROVED, .strength = verdict.strength, .usage.seconds = -1};
    return submission_refused(VERDICT_INVALID, "%s at (%d, %d)", verdict.reason, verdict.x,
                              verdict.y);
}

/* The last line on standard error often says what went wrong. */
static void quote_last_line(Submission *submission, const Input *err) {
    const size_t end = trimmed_size(err->bytes, err->size);
    size_t start = end;
    while (start > 0 && err->bytes[start - 1] != '\n')
        start--;
    const bool cut = end - start > QUOTED_BYTES;
    const size_t used = strlen(submission->reason);
    if (end > start)
        (void)snprintf(submission->reason + used, sizeof submission->reason - used, ": %.*s%s",
                       cut ? QUOTED_BYTES : (int)(end - start), err->bytes + start,
                       cut ? "..." : "");
}

/* A shell that outlives its command reports that command's signal as an exit code. */
static Submission crashed(const Execution *execution) {
    const int number = execution->number;
    const int implied = number - SHELL_SIGNAL_BASE;
    if (execution->ending == ENDED_BY_SIGNAL)
        return submission_refused(VERDICT_CRASH, "signal %d (%s)", number, strsignal(number));
    if (implied > 0 && implied <= SIGSYS)
        return submission_refused(VERDICT_CRASH, "exit code %d (%s)", number, strsignal(implied));
    return submission_refused(VERDICT_CRASH, "exit code %d", number);
}

static Submission check_execution(const em_board *board, const Execution *execution,
                                  em_reading reading) {
    if (execution->ending == ENDED_BY_TIME)
        return submission_refused(VERDICT_TIMEOUT, "still running at the time limit");
    if (execution->ending == ENDED_BY_MEMORY)
        return submission_refused(VERDICT_MEMORY, "used more than the memory limit");
    if (execution->ending == ENDED_BY_FLOOD)
        return submission_refused(VERDICT_FLOOD, "printed more than %d MiB",
                                  (int)(EM_MAX_BOARD_BYTES >> 20U));
    const bool exited = execution->ending == ENDED_BY_EXIT;
    if (exited && execution->number == 0)
        return submission_of_text(board, execution->out.bytes, execution->out.size, reading);
    Submission submission = crashed(execution);
    quote_last_line(&submission, &execution->err);
    submission.declined = exited && execution->number == 1 &&
                          trimmed_size(execution->out.bytes, execution->out.size) == 0;
    return submission;
}

Submission submission_of_execution(const em_board *board, const Execution *execution,
                                   em_reading reading) {
    Submission submission = check_execution(board, execution, reading);
    submission.usage = execution->usage;
    return submission;
}

const char *const VERDICT_NAMES[VERDICT_COUNT] = {"optimal", "suboptimal", "unproved", "invalid",
                                                  "missing", "crash",      "timeout",  "memory",
                                                  "flood",   "error",      "fault"};

static RunVerdict compare(int strength, Optimum optimum) {
    if (strength > optimum.bound)
        return VERDICT_FAULT;
    if (strength == optimum.bound)
        return VERDICT_OPTIMAL;
    return strength < optimum.best ? VERDICT_SUBOPTIMAL : VERDICT_UNPROVED;
}

static RunVerdict decide(const Submission *submission, Optimum optimum) {
    const bool silent = submission->kind == VERDICT_MISSING || submission->declined;
    if (submission->kind == VERDICT_UNPROVED || (silent && optimum.bound == 0))
        return compare(submission->strength, optimum);
    return submission->kind;
}

/* One division, so that a gap of exactly 2.3% is the same number as the text "2.3". */
static double percent_below(int strength, int optimum) {
    return strength < optimum ? 100.0 * (optimum - strength) / optimum : 0;
}

Judgement judgement_make(const BoardFacts *board, uint64_t seed, const Submission *submission,
                         double max_gap) {
    const Optimum optimum = board->optimum;
    Judgement judgement = {board, seed, *submission, optimum,
                           .verdict = decide(submission, optimum)};
    const int strength = submission->strength;
    char *reason = judgement.submission.reason;
    judgement.proved = optimum.best == optimum.bound || judgement.verdict == VERDICT_OPTIMAL;
    if (judgement.verdict == VERDICT_FAULT) {
        (void)snprintf(reason, REASON_SIZE, "ABOVE THE PROVED %s: a fault of exactmirrors",
                       judgement.proved ? "OPTIMUM" : "BOUND");
    } else if (judgement_failed(&judgement)) {
        judgement.gap = judgement.least_gap = 1;
    } else if (judgement.verdict != VERDICT_ERROR) {
        (void)snprintf(reason, REASON_SIZE, "%s", optimum.bound ? "" : "the board has no beam");
        judgement.gap = optimum.bound ? (double)(optimum.bound - strength) / optimum.bound : 0;
        judgement.least_gap = percent_below(strength, optimum.best) / 100;
        judgement.beyond = percent_below(strength, optimum.best) > max_gap;
        judgement.undecided = !judgement.beyond && percent_below(strength, optimum.bound) > max_gap;
    }
    return judgement;
}

bool judgement_has_gap(const Judgement *judgement) {
    return judgement->verdict != VERDICT_ERROR && judgement->verdict != VERDICT_FAULT;
}

bool judgement_failed(const Judgement *judgement) {
    return judgement->verdict >= VERDICT_INVALID && judgement->verdict <= VERDICT_FLOOD;
}

ExitCode judgement_code(const Judgement *judgement) {
    if (judgement->verdict == VERDICT_FAULT)
        return CODE_FAULT;
    if (judgement->verdict == VERDICT_ERROR)
        return judgement->submission.code;
    if (judgement_failed(judgement) || judgement->beyond)
        return CODE_NO;
    return judgement->undecided ? CODE_LIMIT : CODE_YES;
}
