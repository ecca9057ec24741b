#include "commands/outcome.h"

#include "commands/beams.h"
#include "commands/explanation.h"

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
    outcome->stopped_by = em_result_stopped_by(result);
    outcome->certificate = em_result_certificate(result);
    outcome->verified = em_result_verified(result);
    /* A stopped search may have proved less than its explanation does. */
    em_reason step;
    for (int i = 0; em_result_reason(result, i, &step); i++) {
        outcome->bound = step.left;
        outcome->status = em_status_of(outcome->strength, outcome->bound, 0);
    }
    if (em_result_total(result) >= 0 && outcome_settled(outcome))
        outcome->stopped_by = EM_STOP_NONE;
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
    return outcome->out_of_memory ? CODE_FAULT : CODE_LIMIT;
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

/* The word for an exit that is at no given hole. */
static const char *exit_word(BeamEnd end) {
    return option_find(SEARCH_OPTIONS, "exit")->words[end.kind - EM_EXIT_HOLE];
}

static json_t *end_json(BeamEnd end) {
    return end.kind == EM_EXIT_AT ? json_pack("[ii]", end.x, end.y) : json_string(exit_word(end));
}

static void report_restrictions(json_t **object, const em_options *options) {
    if (!options->entry.kind && !options->exit.kind && options->max_mirrors == NOT_GIVEN)
        return;
    json_t *restrictions = json_object();
    if (options->entry.kind)
        report_add(&restrictions, "entry", end_json(options->entry));
    if (options->exit.kind)
        report_add(&restrictions, "exit", end_json(options->exit));
    if (options->max_mirrors != NOT_GIVEN)
        report_add(&restrictions, "max_mirrors", json_integer(options->max_mirrors));
    report_add(object, "restrictions", restrictions);
}

json_t *outcome_json(const Outcome *outcome) {
    const em_options *options = outcome->options;
    const em_result *result = outcome->result;
    json_t *object =
        json_pack("{si ss si si sf}", "schema", REPORT_SCHEMA, "status",
                  em_status_name(outcome->status), "strength", outcome->strength, "bound",
                  outcome->bound, "gap", em_gap(outcome->strength, outcome->bound));
    if (options->target)
        report_add(&object, "target", json_integer(options->target));
    report_add_answer(&object, outcome->answer);
    report_add(&object, "backend", json_string(em_backend_name(options->backend)));
    report_add(&object, "encoding", json_string(em_encoding_name(options->encoding)));
    report_add(&object, "seconds", report_seconds(outcome->seconds));
    report_add(&object, "stopped_by", json_pack("s?", em_stop_name(outcome->stopped_by)));
    report_add(&object, "settled_by", json_pack("s?", settled_by(outcome)));
    report_add(&object, "mirrors", result ? json_integer(em_result_mirrors(result)) : json_null());
    report_add(&object, "version", json_string(em_version()));
    report_add(&object, "sat_solver", json_string(em_sat_solver()));
    report_restrictions(&object, options);
    beams_report(&object, options, result);
    if (options_verify(options))
        report_add(&object, "verified", json_boolean(outcome->verified));
    if (options->stats)
        report_add(&object, "stats", result ? stats_json(result) : json_null());
    if (options->explain)
        explanation_report(&object, outcome->board, result);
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

/* The restrictions and the target, each followed by a comma and a space. */
static void describe_question(const Outcome *outcome, char text[OUTCOME_TEXT_SIZE]) {
    const em_options *const options = outcome->options;
    const BeamEnd entry = options->entry, exit = options->exit;
    *text = '\0';
    if (entry.kind)
        text += sprintf(text, "entry %d,%d, ", entry.x, entry.y);
    if (exit.kind == EM_EXIT_AT)
        text += sprintf(text, "exit %d,%d, ", exit.x, exit.y);
    else if (exit.kind)
        text += sprintf(text, "exit %s, ", exit_word(exit));
    if (options->max_mirrors != NOT_GIVEN)
        text += sprintf(text, "at most %d mirrors, ", options->max_mirrors);
    if (options->target)
        (void)sprintf(text, "target %d, ", options->target);
    else if (outcome->status == EM_STATUS_INFEASIBLE)
        (void)sprintf(text, "no valid beam, ");
}

void outcome_summary(const Outcome *outcome, char text[SUMMARY_SIZE]) {
    char question[OUTCOME_TEXT_SIZE], figures[OUTCOME_TEXT_SIZE];
    describe_question(outcome, question);
    outcome_figures(outcome->status,
                    &(em_step){outcome->seconds, outcome->strength, outcome->bound, EM_PHASE_NONE},
                    figures);
    const char *by = settled_by(outcome);
    const char *check = outcome->verified ? ", verified" : ", not verified";
    (void)snprintf(text, SUMMARY_SIZE, "%s: %s%s%s%s%s%s", em_status_name(outcome->status),
                   question, figures, by ? ", settled by " : "", by ? by : "",
                   options_verify(outcome->options) ? check : "",
                   STOP_REMARKS[outcome->stopped_by]);
}
