#include "cli/stats.h"

#include <inttypes.h>

json_t *stats_json(const em_result *result) {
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

void stats_print(const em_result *result) {
    for (em_counter counter = 0; em_counter_name(counter); counter++)
        say("%-12s%10" PRId64, em_counter_name(counter), em_result_counter(result, counter));
    for (em_phase phase = EM_PHASE_PRESOLVE; em_phase_name(phase); phase++)
        if (em_result_phase_seconds(result, phase) > 0)
            say("%-12s%10.4f s", em_phase_name(phase), em_result_phase_seconds(result, phase));
}
