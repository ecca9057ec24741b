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

static bool has_news(const Progress *progress, const Outcome *so_far) {
    return so_far->strength != progress->strength || so_far->bound != progress->bound ||
           so_far->seconds >= progress->seconds + HEARTBEAT_SECONDS;
}

/* Padding rather than an escape sequence, so that any terminal will do. */
void progress_draw(Progress *progress, const char *line) {
    const int count = has_terminal() ? fprintf(stderr, "\r%-*s", progress->width, line) : 0;
    progress->width = count > 0 ? count - 1 : 0;
}

void progress_show(Progress *progress, const CommonSettings *settings, const Outcome *so_far) {
    if (settings->quiet || !so_far->board)
        return;
    char figures[OUTCOME_TEXT_SIZE];
    outcome_figures(so_far, figures);
    if (settings->verbose && has_news(progress, so_far)) {
        say("searching: %s", figures);
        *progress = (Progress){0, so_far->strength, so_far->bound, so_far->seconds};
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
