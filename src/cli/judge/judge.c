#include "cli/commands.h"
#include "cli/judge/bulletin.h"
#include "cli/judge/hearing.h"
#include "cli/many/folder.h"
#include "cli/many/pairing.h"
#include "cli/many/references.h"
#include "cli/many/workers.h"
#include "os/signals.h"

#include <math.h>
#include <string.h>

/* Run i is on board i / repeat. */
typedef struct {
    const JudgeSettings *settings;
    Output output;
    Docket docket;
    Bulletin bulletin;
} Judging;

static size_t board_of(const JudgeSettings *settings, size_t run) {
    return run / (size_t)settings->repeat;
}

static uint64_t seed_of(const JudgeSettings *settings, size_t run) {
    return (uint64_t)settings->first_seed + run % (size_t)settings->repeat;
}

static ExitCode work(size_t run, int out, void *user) {
    const Judging *judging = user;
    const JudgeSettings *settings = judging->settings;
    const Trial trial =
        hearing_hold(settings, &judging->docket, board_of(settings, run), seed_of(settings, run));
    return file_put(out, (const char *)&trial, sizeof trial) ? CODE_YES : CODE_FAULT;
}

static Trial trial_from(const Finished *finished) {
    Trial trial = trial_refused(TRIAL_ERROR, "the process that watched the run died");
    trial.code = CODE_FAULT;
    if (finished->size == sizeof trial)
        memcpy(&trial, finished->output, sizeof trial);
    return trial;
}

static void announce(const Judging *judging, const Ruling *ruling, const Item *item) {
    const JudgeSettings *settings = judging->settings;
    if (ruling->verdict == VERDICT_FAULT)
        say("%s: FAULT IN EXACTMIRRORS: a valid answer has strength %d, above the proved %s of %d. "
            "Your answer is right. %slease report this with the board and the answer.",
            ruling->board, ruling->trial.strength, ruling->proved ? "optimum" : "bound",
            ruling->optimum.bound,
            settings->references ? "Unless the reference has been edited, p" : "P");
    else if (ruling->verdict == VERDICT_ERROR && !item->error) /* the docket has told of its own */
        say("%s: %s", ruling->board, ruling->trial.reason);
    else if (settings->common.verbose && !settings->common.quiet)
        say("%s: %s", ruling->board, VERDICT_NAMES[ruling->verdict]);
}

static bool collect(const Finished *finished, void *user, Failure *failure) {
    Judging *judging = user;
    const JudgeSettings *settings = judging->settings;
    const size_t board = board_of(settings, finished->index);
    const Item *item = &judging->docket.items[board];
    if (finished->index % (size_t)settings->repeat == 0)
        tally_end_board(&judging->bulletin.tally);
    if (finished->size != sizeof(Trial) && signals_caught())
        return true;
    const Trial trial = trial_from(finished);
    const Ruling ruling =
        ruling_make(judging->docket.files.at[board].path, seed_of(settings, finished->index),
                    &trial, item->optimum, settings->max_gap);
    announce(judging, &ruling, item);
    return bulletin_add(&judging->bulletin, &ruling, failure);
}

static bool check_usage(const JudgeSettings *settings, Failure *failure) {
    if (!settings->run == !settings->answers)
        return fail(failure, CODE_USAGE, NULL, "give either --run COMMAND or --answers DIR");
    if (settings->answers && (settings->keep || settings->repeat > 1))
        return fail(failure, CODE_USAGE, NULL, "--%s goes with --run, not with --answers",
                    settings->keep ? "keep" : "repeat");
    if (settings->answers && settings->run_time_limit >= 0)
        return fail(failure, CODE_USAGE, NULL,
                    "--time-limit is for --run; the solver's limit is --solve-time-limit");
    if (settings->answers && !folder_exists(settings->answers))
        return fail(failure, CODE_USAGE, settings->answers, "not a folder of answers");
    for (int i = 0; settings->references && i < settings->common.operand_count; i++)
        if (input_is_stdin(settings->references) && input_is_stdin(settings->common.operands[i]))
            return fail(failure, CODE_USAGE, NULL,
                        "a board and the references cannot both be standard input");
    return true;
}

static bool prepare_files(Judging *judging, Failure *failure) {
    const JudgeSettings *settings = judging->settings;
    BoardFiles *files = &judging->docket.files;
    if (!boards_collect(&settings->common, settings->run ? settings->keep : settings->answers,
                        files, failure) ||
        !output_prepare(&judging->output, settings->common.output, failure) ||
        !references_spared(settings->references, &judging->output, failure) ||
        !pairing_spared(settings->answers, files, &judging->output, failure))
        return false;
    for (size_t i = 0; i < files->count; i++)
        if (!output_spares(&judging->output, files->at[i].path, "a board", failure))
            return false;
    return !settings->keep || output_make_folder(settings->keep, failure);
}

static bool judge(Judging *judging, Failure *failure) {
    const JudgeSettings *settings = judging->settings;
    if (!check_usage(settings, failure) || !prepare_files(judging, failure) ||
        !docket_prepare(&judging->docket, settings, failure))
        return false;
    signals_obey(); /* nothing has been judged, so an earlier report stays */
    const size_t runs = judging->docket.files.count * (size_t)settings->repeat;
    const int jobs = settings->jobs ? settings->jobs : 1;
    return bulletin_begin(&judging->bulletin, settings, &judging->output, &judging->docket,
                          failure) &&
           workers_run(&(Workers){&settings->common, runs, jobs, work, collect, judging},
                       failure) &&
           bulletin_end(&judging->bulletin, judging->bulletin.tally.runs < runs, failure);
}

static ExitCode run_judge(const void *parsed) {
    const JudgeSettings *settings = parsed;
    Judging judging = {.settings = settings};
    Failure failure;
    const ExitCode code = judge(&judging, &failure) ? judging.bulletin.tally.code
                                                    : report_failure(&settings->common, &failure);
    bulletin_free(&judging.bulletin);
    docket_free(&judging.docket);
    signals_obey();
    return code;
}

static const Option OPTIONS[] = {
    {"run", "COMMAND", "run this under 'sh -c', the board on standard input",
     AS_TEXT(JudgeSettings, run)},
    {"answers", "DIR", "judge the answers in DIR, paired by name", AS_TEXT(JudgeSettings, answers)},
    {"references", "PATH", "take optima from a folder or JSON lines of batch",
     AS_TEXT(JudgeSettings, references)},
    {"max-gap", "PERCENT", "exit 1 if an answer is further below the optimum",
     AS_PERCENT(JudgeSettings, max_gap), .initial = 100},
    {"time-limit", "SECONDS", "for each run of COMMAND (default 10)",
     AS_SECONDS(JudgeSettings, run_time_limit), .initial = NOT_GIVEN},
    {"solve-time-limit", "SECONDS", "for solving each board that has no reference",
     AS_SECONDS(JudgeSettings, solve_time_limit), .initial = INFINITY},
    {"repeat", "N", "run N times on each board (default 1)",
     AS_INT(JudgeSettings, repeat, 1, 1000000), .initial = 1},
    {"seed", "N", "{seed} in COMMAND counts from N (default 1)",
     AS_INT(JudgeSettings, first_seed, 0, INT_MAX), .initial = 1},
    {"jobs", "N", "have N runs going at once (default 1)", AS_INT(JudgeSettings, jobs, 1, 4096)},
    {"keep", "DIR", "keep what COMMAND printed in DIR", AS_TEXT(JudgeSettings, keep)},
    {"lenient", NULL, "forgive in an answer what is forgiven in a board",
     AS_SWITCH(JudgeSettings, lenient)},
    {0}};

const Command JUDGE_COMMAND = {
    .name = "judge",
    .usage = "(--run COMMAND | --answers DIR) [OPTIONS] PATH...",
    .summary = "compare your program's answers with the optima",
    .details = "Runs COMMAND under 'sh -c' with each board on standard input, or reads answers\n"
               "paired by name. Checks each as a contest would, and compares it with the stored\n"
               "reference or solves the board on the spot. A PATH is a board or a folder of them.\n"
               "Exits 1 if an answer is invalid or missing, or beyond --max-gap.",
    .groups = {{OPTIONS, 0}},
    .settings_size = sizeof(JudgeSettings),
    .min_operands = 1,
    .max_operands = INT_MAX,
    .run = run_judge};
