#include "report/outcome.h"

#include <stdio.h>

static const char *const STOP_REMARKS[] = {[EM_STOP_NONE] = "",
                                           [EM_STOP_TIME] = " (stopped by the time limit)",
                                           [EM_STOP_MEMORY] = " (stopped by lack of memory)",
                                           [EM_STOP_CANCEL] = " (stopped by a signal)",
                                           [EM_STOP_GAP] = " (stopped within the gap)"};

void outcome_view(Outcome *outcome, const em_result *result) {
    outcome->result = result;
    outcome->answer = em_result_answer(result);
    outcome->status = em_result_status(result);
    outcome->strength = em_result_strength(result);
    outcome->bound = em_result_bound(result);
    outcome->backend = em_result_backend(result);
    outcome->stopped_by = em_result_stopped_by(result);
    outcome->certificate = em_result_certificate(result);
    outcome->verified = em_result_verified(result);
}

const em_answer *outcome_answer(const Outcome *outcome) {
    return outcome->status == EM_STATUS_UNREACHABLE ? NULL : outcome->answer;
}

bool outcome_settled(const Outcome *outcome) {
    return outcome->status != EM_STATUS_UNKNOWN && outcome->status != EM_STATUS_FEASIBLE;
}

ExitCode outcome_code(const Outcome *outcome) {
    const bool yes = outcome->status == EM_STATUS_OPTIMAL || outcome->status == EM_STATUS_REACHABLE;
    if (outcome_settled(outcome) && outcome->stopped_by == EM_STOP_NONE)
        return yes ? CODE_YES : CODE_NO;
    return outcome->starved ? CODE_FAULT : CODE_LIMIT;
}

static const char *settled_by(const Outcome *outcome) {
    const bool known = outcome->result && outcome_settled(outcome);
    return known ? em_phase_name(em_result_settled_by(outcome->result)) : NULL;
}

static json_t *stats_json(const em_result *result) {
    json_t *stats = json_object(), *seconds = json_object(), *trace = json_array();
    for (em_counter counter = 0; em_counter_name(counter); counter++)
        report_add(&stats, em_counter_name(counter),
                   json_integer(em_result_counter(result, counter)));
    for (em_phase phase = EM_PHASE_PRESOLVE; em_phase_name(phase); phase++)
        report_add(&seconds, em_phase_name(phase),
                   report_seconds(em_result_phase_seconds(result, phase)));
    em_step step;
    for (int index = 0; em_result_step(result, index, &step); index++)
        report_append(&trace, json_pack("{so si si ss}", "seconds", report_seconds(step.seconds),
                                        "strength", step.strength, "bound", step.bound, "by",
                                        em_phase_name(step.by)));
    report_add(&stats, "seconds", seconds);
    report_add(&stats, "trace", trace);
    return stats;
}

json_t *outcome_json(const Outcome *outcome) {
    const em_result *result = outcome->result;
    json_t *object =
        json_pack("{si ss si si sf}", "schema", REPORT_SCHEMA, "status",
                  em_status_name(outcome->status), "strength", outcome->strength, "bound",
                  outcome->bound, "gap", em_gap(outcome->strength, outcome->bound));
    if (outcome->target)
        report_add(&object, "target", json_integer(outcome->target));
    report_add_answer(&object, outcome->answer);
    report_add(&object, "backend", json_string(em_backend_name(outcome->backend)));
    report_add(&object, "encoding", json_string(em_encoding_name(outcome->encoding)));
    report_add(&object, "seconds", report_seconds(outcome->seconds));
    report_add(&object, "stopped_by", json_pack("s?", em_stop_name(outcome->stopped_by)));
    report_add(&object, "settled_by", json_pack("s?", settled_by(outcome)));
    report_add(&object, "mirrors", result ? json_integer(em_result_mirrors(result)) : json_null());
    report_add(&object, "version", json_string(em_version()));
    report_add(&object, "sat_solver", json_string(em_sat_solver()));
    if (outcome->question)
        question_report(&object, outcome->question, result);
    if (outcome->with_verified)
        report_add(&object, "verified", json_boolean(outcome->verified));
    if (outcome->with_stats)
        report_add(&object, "stats", result ? stats_json(result) : json_null());
    return object;
}

void outcome_figures(em_status status, const em_step *figures, char text[OUTCOME_TEXT_SIZE]) {
    char strength[32] = "", gap[32] = "";
    if (status != EM_STATUS_UNREACHABLE)
        (void)snprintf(strength, sizeof strength, "strength %d, ", figures->strength);
    if (figures->strength && (status == EM_STATUS_UNKNOWN || status == EM_STATUS_FEASIBLE))
        (void)snprintf(gap, sizeof gap, ", gap %.3g%%",
                       100 * em_gap(figures->strength, figures->bound));
    (void)snprintf(text, OUTCOME_TEXT_SIZE, "%sbound %d%s, %.3f s", strength, figures->bound, gap,
                   figures->seconds);
}

void outcome_summary(const Outcome *outcome, char text[SUMMARY_SIZE]) {
    char restrictions[QUESTION_TEXT_SIZE] = "", question[32] = "";
    char figures[OUTCOME_TEXT_SIZE];
    if (outcome->target)
        (void)snprintf(question, sizeof question, "target %d, ", outcome->target);
    else if (outcome->status == EM_STATUS_INFEASIBLE)
        (void)snprintf(question, sizeof question, "no valid beam, ");
    if (outcome->question)
        question_describe(outcome->question, restrictions);
    outcome_figures(outcome->status,
                    &(em_step){outcome->seconds, outcome->strength, outcome->bound, EM_PHASE_NONE},
                    figures);
    const char *by = settled_by(outcome);
    const char *check = outcome->verified ? ", verified" : ", not verified";
    (void)snprintf(text, SUMMARY_SIZE, "%s: %s%s%s%s%s%s%s", em_status_name(outcome->status),
                   restrictions, question, figures, by ? ", settled by " : "", by ? by : "",
                   outcome->with_verified ? check : "", STOP_REMARKS[outcome->stopped_by]);
}
