#include "cli/judge/trial.h"

#include "board/read.h"

#include <ctype.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { QUOTED_BYTES = 160, SHELL_SIGNAL_BASE = 128 };

Trial trial_refused(TrialKind kind, const char *format, ...) {
    Trial trial = {.kind = kind, .seconds = -1};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(trial.reason, sizeof trial.reason, format, arguments);
    va_end(arguments);
    return trial;
}

Trial trial_of_failure(const Failure *failure) {
    char text[FAILURE_TEXT_SIZE];
    failure_describe(failure, text);
    Trial trial = trial_refused(TRIAL_ERROR, "%s", text);
    trial.code = failure->code;
    return trial;
}

/* The size without white space at the end. */
static size_t trimmed_size(const Input *text) {
    size_t size = text->size;
    while (size > 0 && isspace((unsigned char)text->bytes[size - 1]))
        size--;
    return size;
}

static Trial unreadable(const em_error *error) {
    Failure failure;
    fail_library(&failure, NULL, error);
    if (error->code != EM_ERROR_INPUT)
        return trial_of_failure(&failure);
    if (error->line == 0)
        return trial_refused(TRIAL_INVALID, "%s", error->message);
    return trial_refused(TRIAL_INVALID, "line %d: %s", error->line, error->message);
}

Trial trial_of_text(const em_board *board, const Input *text, em_reading reading) {
    if (trimmed_size(text) == 0)
        return trial_refused(TRIAL_NONE, "the answer is empty");
    em_answer *answer = NULL;
    em_error error;
    if (em_answer_parse(board, text->bytes, text->size, reading, &answer, &error) != EM_OK)
        return unreadable(&error);
    em_verdict verdict;
    const bool valid = em_check(board, answer, &verdict);
    em_answer_free(answer);
    if (valid)
        return (Trial){.kind = TRIAL_VALID, .strength = verdict.strength, .seconds = -1};
    return trial_refused(TRIAL_INVALID, "%s at (%d, %d)", verdict.reason, verdict.x, verdict.y);
}

/* The last line on standard error often says what went wrong. */
static void quote_last_line(Trial *trial, const Input *err) {
    const size_t end = trimmed_size(err);
    size_t start = end;
    while (start > 0 && err->bytes[start - 1] != '\n')
        start--;
    const bool cut = end - start > QUOTED_BYTES;
    const size_t used = strlen(trial->reason);
    if (end > start)
        (void)snprintf(trial->reason + used, sizeof trial->reason - used, ": %.*s%s",
                       cut ? QUOTED_BYTES : (int)(end - start), err->bytes + start,
                       cut ? "..." : "");
}

/* A shell that outlives its command reports that command's signal as an exit code. */
static Trial crashed(const Execution *execution) {
    const int number = execution->number;
    const int implied = number - SHELL_SIGNAL_BASE;
    if (execution->ending == ENDED_BY_SIGNAL)
        return trial_refused(TRIAL_CRASH, "signal %d (%s)", number, strsignal(number));
    if (implied > 0 && implied <= SIGSYS)
        return trial_refused(TRIAL_CRASH, "exit code %d (%s)", number, strsignal(implied));
    return trial_refused(TRIAL_CRASH, "exit code %d", number);
}

static Trial appraise(const em_board *board, const Execution *execution, em_reading reading) {
    if (execution->ending == ENDED_BY_TIME)
        return trial_refused(TRIAL_TIMEOUT, "still running at the time limit");
    if (execution->ending == ENDED_BY_FLOOD)
        return trial_refused(TRIAL_FLOOD, "printed more than %d MiB",
                             (int)(BOARD_MAX_BYTES >> 20U));
    const bool exited = execution->ending == ENDED_BY_EXIT;
    if (exited && execution->number == 0)
        return trial_of_text(board, &execution->out, reading);
    Trial trial = crashed(execution);
    quote_last_line(&trial, &execution->err);
    trial.declined = exited && execution->number == 1 && trimmed_size(&execution->out) == 0;
    return trial;
}

Trial trial_of_execution(const em_board *board, const Execution *execution, em_reading reading) {
    Trial trial = appraise(board, execution, reading);
    trial.seconds = execution->seconds;
    return trial;
}
