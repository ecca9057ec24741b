#include "cli/progress.h"

#include <stdio.h>
#include <unistd.h>

static const double LONG_RUN_SECONDS = 1;
static const double HEARTBEAT_SECONDS = 10;

/* A background job must not draw over the prompt. */
static bool has_terminal(void) {
    if (!isatty(STDERR_FILENO))
        return false;
    const pid_t foreground = tcgetpgrp(STDERR_FILENO);
    return foreground <= 0 || foreground == getpgrp();
}

/* Padding rather than an escape sequence, so that any terminal will do. */
void progress_draw(Progress *progress, const char *line) {
    const int count = has_terminal() ? fprintf(stderr, "\r%-*s", progress->width, line) : 0;
    progress->width = count > 0 ? count - 1 : 0;
}

void progress_steps(Progress *progress, const CommonSettings *settings, const Outcome *so_far) {
    if (!settings->verbose || settings->quiet || !so_far->result)
        return;
    for (em_step step; em_result_step(so_far->result, progress->steps, &step); progress->steps++) {
        const Outcome then = {.answer = step.strength ? so_far->answer : NULL,
                              .status = em_status_of(step.strength, step.bound, 0),
                              .strength = step.strength,
                              .bound = step.bound,
                              .seconds = step.seconds};
        char figures[OUTCOME_TEXT_SIZE];
        outcome_figures(&then, figures);
        say("searching: %s, by %s", figures, em_phase_name(step.by));
        progress->next_line = so_far->seconds + HEARTBEAT_SECONDS;
    }
}

void progress_show(Progress *progress, const CommonSettings *settings, const Outcome *so_far) {
    if (settings->quiet || !so_far->board)
        return;
    char figures[OUTCOME_TEXT_SIZE];
    outcome_figures(so_far, figures);
    progress_steps(progress, settings, so_far);
    if (settings->verbose && so_far->seconds >= progress->next_line) {
        say("searching: %s", figures);
        progress->next_line = so_far->seconds + HEARTBEAT_SECONDS;
    } else if (!settings->verbose && so_far->seconds >= LONG_RUN_SECONDS) {
        char line[OUTCOME_TEXT_SIZE + 16];
        (void)snprintf(line, sizeof line, "searching: %s", figures);
        progress_draw(progress, line);
    }
}

void progress_clear(Progress *progress) {
    /* Two more columns for the ^C that the terminal may have echoed. */
    if (progress->width)
        (void)fprintf(stderr, "\r%*s\r", progress->width + 2, "");
    progress->width = 0;
}
