#include "cli/progress.h"

#include "cli/say.h"

#include <inttypes.h>

static const double LONG_RUN_SECONDS = 1;
static const double HEARTBEAT_SECONDS = 10;

void progress_show(Progress *progress, const CommonSettings *settings, const Outcome *so_far,
                   bool ended) {
    char figures[OUTCOME_TEXT_SIZE];
    if (settings->quiet || !so_far->result)
        return;
    for (em_step step; settings->verbose && em_result_step(so_far->result, progress->steps, &step);
         progress->steps++) {
        outcome_figures(em_status_of(step.strength, step.bound, 0), &step, figures);
        say("searching: %s, by %s", figures, em_phase_name(step.by));
        progress->next_line = so_far->seconds + HEARTBEAT_SECONDS;
    }
    outcome_figures(so_far->status,
                    &(em_step){so_far->seconds, so_far->strength, so_far->bound, EM_PHASE_NONE},
                    figures);
    if (ended) {
        say_erase();
    } else if (settings->verbose && so_far->seconds >= progress->next_line) {
        say("searching: %s", figures);
        progress->next_line = so_far->seconds + HEARTBEAT_SECONDS;
    } else if (!settings->verbose && so_far->seconds >= LONG_RUN_SECONDS) {
        say_for_now("searching: %s", figures);
    }
}

static void stats_print(const em_result *result) {
    for (em_counter counter = 0; em_counter_name(counter); counter++)
        say("%-12s%10" PRId64, em_counter_name(counter), em_result_counter(result, counter));
    for (em_phase phase = EM_PHASE_PRESOLVE; em_phase_name(phase); phase++)
        if (em_result_phase_seconds(result, phase) > 0)
            say("%-12s%10.4f s", em_phase_name(phase), em_result_phase_seconds(result, phase));
}

ExitCode outcome_summarise(const Outcome *outcome, const CommonSettings *settings) {
    const ExitCode code = outcome_code(outcome);
    if (outcome->options->stats && outcome->result)
        stats_print(outcome->result);
    const int cap = settings_search(settings).listing_memory;
    if (code == CODE_FAULT)
        say("exactmirrors: out of memory");
    else if (outcome->filled_listing && (!settings->memory_limit || cap < settings->memory_limit))
        say("exactmirrors: listing these beams takes more than %d MB; --listing-memory allows more",
            cap);
    char summary[SUMMARY_SIZE];
    outcome_summary(outcome, summary);
    if (!settings->quiet)
        say("%s", summary);
    return code;
}
