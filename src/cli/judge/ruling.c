#include "cli/judge/ruling.h"

#include <stdio.h>

const char *const VERDICT_NAMES[VERDICT_COUNT] = {"optimal", "suboptimal", "unproved", "invalid",
                                                  "missing", "crash",      "timeout",  "flood",
                                                  "error",   "fault"};

static Verdict compare(int strength, Optimum optimum) {
    if (strength > optimum.bound)
        return VERDICT_FAULT;
    if (strength == optimum.bound)
        return VERDICT_OPTIMAL;
    return strength < optimum.best ? VERDICT_SUBOPTIMAL : VERDICT_UNPROVED;
}

static Verdict decide(const Trial *trial, Optimum optimum) {
    static const Verdict FAILURES[] = {
        [TRIAL_NONE] = VERDICT_MISSING, [TRIAL_INVALID] = VERDICT_INVALID,
        [TRIAL_CRASH] = VERDICT_CRASH,  [TRIAL_TIMEOUT] = VERDICT_TIMEOUT,
        [TRIAL_FLOOD] = VERDICT_FLOOD,  [TRIAL_ERROR] = VERDICT_ERROR};
    const bool silent = trial->kind == TRIAL_NONE || trial->declined;
    if (trial->kind == TRIAL_VALID || (silent && optimum.bound == 0))
        return compare(trial->strength, optimum);
    return FAILURES[trial->kind];
}

/* One division, so that a gap of exactly 2.3% is the same number as the text "2.3". */
static double percent_below(int strength, int optimum) {
    return strength < optimum ? 100.0 * (optimum - strength) / optimum : 0;
}

Ruling ruling_make(const char *board, uint64_t seed, const Trial *trial, Optimum optimum,
                   double max_gap) {
    Ruling ruling = {board, seed, *trial, optimum, .verdict = decide(trial, optimum)};
    const int strength = trial->strength;
    char *reason = ruling.trial.reason;
    ruling.proved = optimum.best == optimum.bound || ruling.verdict == VERDICT_OPTIMAL;
    if (ruling.verdict == VERDICT_FAULT) {
        (void)snprintf(reason, REASON_SIZE, "ABOVE THE PROVED %s: a fault of exactmirrors",
                       ruling.proved ? "OPTIMUM" : "BOUND");
    } else if (ruling_failed(&ruling)) {
        ruling.gap = 1;
    } else if (ruling.verdict != VERDICT_ERROR) {
        (void)snprintf(reason, REASON_SIZE, "%s", optimum.bound ? "" : "the board has no beam");
        ruling.gap = optimum.bound ? (double)(optimum.bound - strength) / optimum.bound : 0;
        ruling.beyond = percent_below(strength, optimum.best) > max_gap;
        ruling.undecided = !ruling.beyond && percent_below(strength, optimum.bound) > max_gap;
    }
    return ruling;
}

bool ruling_has_gap(const Ruling *ruling) {
    return ruling->verdict != VERDICT_ERROR && ruling->verdict != VERDICT_FAULT;
}

bool ruling_failed(const Ruling *ruling) {
    return ruling->verdict >= VERDICT_INVALID && ruling->verdict <= VERDICT_FLOOD;
}

ExitCode ruling_code(const Ruling *ruling) {
    if (ruling->verdict == VERDICT_FAULT)
        return CODE_FAULT;
    if (ruling->verdict == VERDICT_ERROR)
        return ruling->trial.code;
    if (ruling_failed(ruling) || ruling->beyond)
        return CODE_NO;
    return ruling->undecided ? CODE_LIMIT : CODE_YES;
}
