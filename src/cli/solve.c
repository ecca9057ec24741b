#include "cli/solve.h"

#include "cli/commands.h"
#include "cli/input.h"
#include "cli/picture.h"
#include "cli/progress.h"
#include "cli/search.h"

#include <string.h>
#include <unistd.h>

static const double SAVE_INTERVAL_SECONDS = 0.5;

typedef struct {
    const Settings *settings;
    Output output, certificate;
    Progress progress;
    int saved_strength; /* of the answer in the output file */
    double next_save;
    bool warned;
} Solving;

/* So that even SIGKILL costs little. Not with a target, where the file would be left holding a
 * beam that is no witness. */
static void save_so_far(Solving *solving, const Outcome *so_far) {
    if (!solving->output.replaceable || so_far->target ||
        so_far->strength <= solving->saved_strength || so_far->seconds < solving->next_save)
        return;
    solving->next_save = so_far->seconds + SAVE_INTERVAL_SECONDS;
    Failure failure;
    if (outcome_write(so_far, solving->settings->json, &solving->output, &failure)) {
        solving->saved_strength = so_far->strength;
    } else if (!solving->warned) {
        /* The search goes on: there may be room again by its end. */
        solving->warned = true;
        progress_clear(&solving->progress);
        failure_print(&failure);
    }
}

static void observe(const Outcome *so_far, void *user) {
    Solving *solving = user;
    save_so_far(solving, so_far);
    progress_show(&solving->progress, solving->settings, so_far);
}

static ExitCode abandon(const Failure *failure, void *user) {
    Solving *solving = user;
    progress_clear(&solving->progress);
    return report_failure(solving->settings, failure);
}

static bool write_certificate(const Solving *solving, const Outcome *outcome, Failure *failure) {
    const char *text = outcome->certificate;
    if (text)
        return output_write(&solving->certificate, text, strlen(text), failure);
    if (solving->settings->certificate)
        say("%s: not written: the run was stopped before its certificate was ready",
            solving->certificate.name);
    return true;
}

/* The picture is an extra, so a failure to draw it leaves the exit code alone. */
static void show(const Settings *settings, const Outcome *outcome) {
    const Output terminal = {.name = "<stderr>", .stream = STDERR_FILENO};
    Failure failure;
    if (!picture_write(settings, PICTURE_TEXT, outcome->board, outcome->answer, &terminal,
                       &failure))
        failure_print(&failure);
}

/* The answer comes first, so that a failure to write the certificate does not lose it. */
static ExitCode deliver(const Outcome *outcome, void *user) {
    Solving *solving = user;
    const Settings *settings = solving->settings;
    Failure failure;
    progress_clear(&solving->progress);
    if (!outcome_write(outcome, settings->json, &solving->output, &failure))
        return report_failure(settings, &failure);
    if (!write_certificate(solving, outcome, &failure)) {
        failure_print(&failure);
        return failure.code;
    }
    if (settings->show && outcome->board)
        show(settings, outcome);
    const ExitCode code = outcome_code(outcome, settings);
    if (code == CODE_FAULT)
        say("exactmirrors: out of memory");
    if (!settings->quiet)
        outcome_print(outcome);
    return code;
}

static bool prepare_output(const Settings *settings, const char *board_path, Output *output,
                           Failure *failure) {
    if (!output_prepare(output, settings->output, failure) ||
        !output_spares(output, board_path, "the board", failure))
        return false;
    return !settings->json || !settings->start ||
           output_spares(output, settings->start, "the --start answer with JSON", failure);
}

static bool prepare_certificate(Solving *solving, const char *board_path, Failure *failure) {
    const Settings *settings = solving->settings;
    Output *certificate = &solving->certificate;
    if (!output_prepare(certificate, settings->certificate, failure) ||
        !output_spares(certificate, board_path, "the board", failure) ||
        (settings->start &&
         !output_spares(certificate, settings->start, "the --start answer", failure)))
        return false;
    return !output_is_same(certificate, &solving->output) ||
           fail(failure, CODE_USAGE, certificate->name,
                "the certificate and the result cannot go to the same place; use -o");
}

ExitCode solve_board(const Settings *settings, int target) {
    const char *board_path = input_path(settings);
    Solving solving = {.settings = settings};
    Failure failure;
    if (!prepare_output(settings, board_path, &solving.output, &failure) ||
        (settings->certificate && !prepare_certificate(&solving, board_path, &failure)))
        return report_failure(settings, &failure);
    search_run(&(Search){settings, board_path, target, observe, deliver, abandon, &solving,
                         .certifies = settings->certificate != NULL});
}

static ExitCode run_solve(const Settings *settings) {
    return solve_board(settings, 0);
}

const Command SOLVE_COMMAND = {
    .name = "solve",
    .usage = "[OPTIONS] [BOARD]",
    .summary = "find the best answer and prove it (the default)",
    .details = "Writes the strongest answer in the contest's format and proves it optimal.\n"
               "Exits 1 if the board has no valid beam. After a limit (exit 3) or Ctrl-C, it\n"
               "writes the best answer so far. A BOARD of '-', or none, is standard input.",
    .groups = GROUP_SEARCH | GROUP_START | GROUP_SHOW | GROUP_TERMINAL,
    .max_operands = 1,
    .run = run_solve};
