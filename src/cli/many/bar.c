#include "cli/many/bar.h"

#include "base/clock.h"

#include <stdio.h>
#include <unistd.h>

static const double DRAW_SECONDS = 0.1;
static const char FULL[] = "########################";
enum { BAR_WIDTH = sizeof FULL - 1 };

Bar bar_begin(const CommonSettings *settings, size_t total) {
    const bool wanted = !settings->quiet && !settings->verbose && isatty(STDERR_FILENO);
    return (Bar){.wanted = wanted, .total = total, .began = clock_seconds()};
}

void bar_show(Bar *bar, size_t done) {
    const double seconds = clock_seconds() - bar->began;
    if (!bar->wanted || seconds < DRAW_SECONDS || (bar->line.width && seconds < bar->next_draw))
        return;
    bar->next_draw = seconds + DRAW_SECONDS;
    char left[48] = "";
    char text[160];
    if (done > 0)
        (void)snprintf(left, sizeof left, ", about %.0f s left",
                       seconds * (double)(bar->total - done) / (double)done);
    (void)snprintf(text, sizeof text, "[%-*.*s] %zu/%zu, %.0f s%s", BAR_WIDTH,
                   (int)(done * BAR_WIDTH / bar->total), FULL, done, bar->total, seconds, left);
    progress_draw(&bar->line, text);
}

void bar_clear(Bar *bar) {
    progress_clear(&bar->line);
}
