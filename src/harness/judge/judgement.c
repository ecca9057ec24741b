#include "harness/judge/judgement.h"

#include "commands/check.h"
#include "commands/line.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const char *const VERDICT_NAMES[VERDICT_COUNT] = {"optimal", "suboptimal", "unproved", "invalid",
                                                  "missing", "crash",      "timeout",  "memory",
                                                  "flood",   "error",      "fault"};

RunVerdict verdict_named(const char *name) {
    int verdict = 0;
    while (verdict < VERDICT_COUNT && strcmp(name, VERDICT_NAMES[verdict]) != 0)
        verdict++;
    return (RunVerdict)verdict;
}

bool verdict_is_failure(RunVerdict verdict) {
    return verdict >= VERDICT_INVALID && verdict <= VERDICT_FLOOD;
}

size_t trimmed_size(const char *text, size_t size) {
    while (size > 0 && isspace((unsigned char)text[size - 1]))
        size--;
    return size;
}

Judgement judgement_refused(RunVerdict verdict, const char *format, ...) {
    Judgement judgement = {verdict, .usage = {-1, -1, -1}};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(judgement.reason, sizeof judgement.reason, format, arguments);
    va_end(arguments);
    return judgement;
}

/* A message names the broken rule up to its first comma or semicolon, and then what was found. The
 * numbers in it change with the board, and so does the `s` of a plural. */
static void name_rule(Judgement *judgement, const AnswerCheck *check) {
    const char *message = check->flaw.code ? check->flaw.error.message : check->verdict.reason;
    for (size_t length = 0; !strchr(",;", *message) && length + 1 < CAUSE_SIZE; message++)
        if (!strchr("0123456789s", *message))
            judgement->cause[length++] = *message;
}

Judgement judgement_of_text(const em_board *board, const Text *text, bool lenient) {
    if (trimmed_size(text->bytes, text->size) == 0)
        return judgement_refused(VERDICT_MISSING, "the answer is empty");
    AnswerCheck check;
    char reason[CHECK_TEXT_SIZE];
    const bool read = check_text(board, text->bytes, text->size, lenient, &check);
    const RunVerdict verdict = !read         ? VERDICT_ERROR
                               : check.valid ? VERDICT_UNPROVED
                                             : VERDICT_INVALID;
    check_describe(&check, reason);
    Judgement judgement = check.flaw.error.line ? judgement_refused(verdict, "line %d: %s",
                                                                    check.flaw.error.line, reason)
                                                : judgement_refused(verdict, "%s", reason);
    name_rule(&judgement, &check);
    judgement.valid = check.valid;
    judgement.code = read ? CODE_YES : CODE_FAULT;
    judgement.strength = check.verdict.strength;
    return judgement;
}

json_t *judgement_line(const Judgement *judgement, json_t *drawing) {
    const Usage *usage = &judgement->usage;
    return json_pack("{ss si sf sf sf so so sb sb si so*}", "verdict",
                     VERDICT_NAMES[judgement->verdict], "strength", judgement->strength, "seconds",
                     usage->seconds, "cpu_seconds", usage->cpu_seconds, "memory_mb",
                     usage->megabytes, "reason", report_string(judgement->reason), "cause",
                     report_string(judgement->cause), "declined", judgement->declined,
                     "not_started", judgement->not_started, "exit_code", judgement->code, "render",
                     drawing);
}

/* A solver that has run out of memory leaves a line with no message. */
Judgement judgement_of_line(const json_t *line) {
    const RunVerdict verdict = verdict_named(report_text(line, "verdict"));
    const char *message = line_has_failed(line) ? report_text(line, "message") : "out of memory";
    Judgement judgement = verdict == VERDICT_COUNT
                              ? judgement_refused(VERDICT_ERROR, "%s", message)
                              : judgement_refused(verdict, "%s", report_text(line, "reason"));
    judgement.code = line_code(line);
    if (verdict == VERDICT_COUNT)
        return judgement;
    judgement.strength = (int)report_amount(line, "strength");
    judgement.valid = judgement.strength > 0;
    judgement.declined = json_is_true(json_object_get(line, "declined"));
    judgement.not_started = json_is_true(json_object_get(line, "not_started"));
    judgement.usage = (Usage){.seconds = report_amount(line, "seconds"),
                              .cpu_seconds = report_amount(line, "cpu_seconds"),
                              .megabytes = report_amount(line, "memory_mb")};
    (void)snprintf(judgement.cause, CAUSE_SIZE, "%s", report_text(line, "cause"));
    return judgement;
}

bool judgement_is_like(const Judgement *judgement, const Judgement *other) {
    return judgement->verdict == other->verdict && strcmp(judgement->cause, other->cause) == 0;
}

RunVerdict judgement_against(const Judgement *judgement, Optimum optimum) {
    static const RunVerdict BY_STANDING[] = {[EM_STANDING_OPTIMAL] = VERDICT_OPTIMAL,
                                             [EM_STANDING_SUBOPTIMAL] = VERDICT_SUBOPTIMAL,
                                             [EM_STANDING_UNPROVED] = VERDICT_UNPROVED,
                                             [EM_STANDING_ABOVE_BOUND] = VERDICT_FAULT};
    const bool silent = judgement->verdict == VERDICT_MISSING || judgement->declined;
    if (judgement->valid || (silent && optimum.bound == 0))
        return BY_STANDING[em_standing_of(judgement->strength, optimum.best, optimum.bound)];
    return judgement->verdict;
}

/* One division, so that a gap of exactly 2.3% is the same number as the text "2.3". */
static double percent_below(int strength, int optimum) {
    return strength < optimum ? 100.0 * (optimum - strength) / optimum : 0;
}

void judgement_compare(Judgement *judgement, const BoardFacts *board, double max_gap) {
    const Optimum optimum = board->optimum;
    const int strength = judgement->strength;
    judgement->board = board;
    judgement->verdict = judgement_against(judgement, optimum);
    judgement->proved = optimum.best == optimum.bound || judgement->verdict == VERDICT_OPTIMAL;
    if (judgement->verdict == VERDICT_FAULT) {
        (void)snprintf(judgement->reason, REASON_SIZE,
                       "ABOVE THE PROVED %s: a fault of exactmirrors",
                       judgement->proved ? "OPTIMUM" : "BOUND");
    } else if (verdict_is_failure(judgement->verdict)) {
        judgement->gap = judgement->least_gap = 1;
    } else if (judgement->verdict != VERDICT_ERROR) {
        (void)snprintf(judgement->reason, REASON_SIZE, "%s",
                       optimum.bound ? "" : "the board has no beam");
        judgement->gap = em_gap(strength, optimum.bound);
        judgement->least_gap = em_gap(strength, optimum.best);
        judgement->beyond = percent_below(strength, optimum.best) > max_gap;
        judgement->undecided =
            !judgement->beyond && percent_below(strength, optimum.bound) > max_gap;
    }
}

bool judgement_has_gap(const Judgement *judgement) {
    return judgement->verdict != VERDICT_ERROR && judgement->verdict != VERDICT_FAULT;
}

ExitCode judgement_code(const Judgement *judgement) {
    if (judgement->verdict == VERDICT_FAULT)
        return CODE_FAULT;
    if (judgement->verdict == VERDICT_ERROR)
        return judgement->code;
    if (verdict_is_failure(judgement->verdict) || judgement->beyond)
        return CODE_NO;
    return judgement->undecided ? CODE_LIMIT : CODE_YES;
}
