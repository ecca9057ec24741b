/* The command `judge`: its options, and the order of its work. */
#include "cli/input.h"
#include "cli/judge/judging.h"
#include "os/signals.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool is_stdin(const char *path) {
    return path && input_is_stdin(path);
}

static bool check_usage(const JudgeSettings *settings, Failure *failure) {
    if (!settings->run == !settings->answers)
        return fail(failure, CODE_USAGE, NULL, "give either --run COMMAND or --answers DIR");
    if (settings->answers && (settings->keep || settings->shrink || settings->repeat > 1))
        return fail(failure, CODE_USAGE, NULL, "--%s goes with --run, not with --answers",
                    settings->keep     ? "keep"
                    : settings->shrink ? "shrink"
                                       : "repeat");
    if (settings->answers && settings->megabytes)
        return fail(failure, CODE_USAGE, NULL,
                    "--memory-limit goes with --run, not with --answers");
    if ((settings->no_regression || settings->no_significant_regression) && !settings->baseline)
        return fail(failure, CODE_USAGE, NULL,
                    "--no-%sregression needs --baseline, an earlier report of --json",
                    settings->no_regression ? "" : "significant-");
    if (settings->answers && settings->run_time_limit >= 0)
        return fail(failure, CODE_USAGE, NULL,
                    "--time-limit is for --run; the solver's limit is --solve-time-limit");
    if (settings->answers && !folder_exists(settings->answers))
        return fail(failure, CODE_USAGE, settings->answers, "not a folder of answers");
    if (is_stdin(settings->baseline) && is_stdin(settings->references))
        return fail(failure, CODE_USAGE, NULL,
                    "the baseline and the references cannot both be standard input");
    for (int i = 0; i < settings->common.operand_count; i++)
        if (input_is_stdin(settings->common.operands[i]) &&
            (is_stdin(settings->references) || is_stdin(settings->baseline)))
            return fail(failure, CODE_USAGE, NULL,
                        "a board and the %s cannot both be standard input",
                        is_stdin(settings->baseline) ? "baseline" : "references");
    if (settings->run && settings->repeat > 1 && !strstr(settings->run, SEED_MARK) &&
        !settings->common.quiet)
        say("note: the command has no {seed}, so --repeat runs the very same command each time");
    return true;
}

/* The file is written again with each smaller board. */
static bool prepare_shrunk_file(Judging *judging, Failure *failure) {
    const char *path = judging->settings->shrink;
    Output *file = &judging->shrunk_file;
    if (!path || !output_prepare(file, path, CONTENTS_BOARD, failure))
        return !path;
    if (!file->file.replaceable)
        return fail(failure, CODE_USAGE, path, "--shrink needs a regular file");
    if (file_is_same(&file->file, &judging->output.file))
        return fail(failure, CODE_USAGE, path, "the shrunk board and the report need two files");
    return !holds_board(path) || shrunk_cells_in(file) > 0 ||
           fail(
               failure, CODE_USAGE, path,
               "the output would overwrite a board that --shrink did not write; name another file");
}

static bool judge(Judging *judging, Failure *failure) {
    const JudgeSettings *settings = judging->settings;
    const Contents kind = settings->common.json ? CONTENTS_BASELINE : CONTENTS_REPORT;
    return check_usage(settings, failure) &&
           found_boards(&settings->common, (BoardSearch){settings->answers, settings->keep, false},
                        &judging->files, failure) &&
           output_prepare(&judging->output, settings->common.output, kind, failure) &&
           output_spares(&judging->output, settings->baseline, "the baseline", failure) &&
           (!settings->baseline ||
            baseline_read(&judging->baseline, settings->baseline, failure)) &&
           (!settings->references ||
            (judging->references = references_read(settings->references, false, failure))) &&
           prepare_shrunk_file(judging, failure) &&
           (!settings->answers ||
            pairing_make(settings->answers, &judging->files, &judging->pairing, failure)) &&
           (!settings->keep || output_make_folder(settings->keep, failure)) &&
           find_optima(judging, failure) && judge_answers(judging, failure);
}

static ExitCode run_judge(const void *parsed) {
    const JudgeSettings *settings = parsed;
    Judging judging = {.settings = settings};
    Failure failure;
    const ExitCode code = judge(&judging, &failure) ? judging.report.tally.code
                                                    : report_failure(&settings->common, &failure);
    judge_report_free(&judging.report);
    for (size_t i = 0; judging.boards && i < judging.files.count; i++) {
        json_decref(judging.boards[i].error);
        json_decref(judging.boards[i].open);
    }
    for (size_t i = 0; judging.runs && i < judging.run_count; i++)
        json_decref(judging.runs[i].held);
    free(judging.runs);
    free(judging.boards);
    spool_free(&judging.texts);
    baseline_free(&judging.baseline);
    references_free(judging.references);
    pairing_free(&judging.pairing);
    found_free(&judging.files);
    signals_obey();
    return code;
}

static const Option OPTIONS[] = {
    {"run", "COMMAND", "run this in the shell, the board on standard input",
     AS_TEXT(JudgeSettings, run)},
    {"answers", "DIR", "judge the answers in DIR, paired by name or number",
     AS_TEXT(JudgeSettings, answers)},
    {"references", "PATH", "take optima from a folder or JSON lines of batch",
     AS_TEXT(JudgeSettings, references)},
    {"max-gap", "PERCENT", "exit 1 if an answer is further below the optimum",
     AS_PERCENT(JudgeSettings, max_gap), .initial = 100},
    {"max-mean-gap", "PERCENT", "exit 1 if the mean gap is wider",
     AS_PERCENT(JudgeSettings, max_mean_gap), .initial = 100},
    {"baseline", "FILE", "compare with this earlier report of --json",
     AS_TEXT(JudgeSettings, baseline)},
    {"no-regression", NULL, "exit 1 if a board is worse than in the baseline",
     AS_SWITCH(JudgeSettings, no_regression)},
    {"no-significant-regression", NULL, "exit 1 if a measure says it is worse beyond chance",
     AS_SWITCH(JudgeSettings, no_significant_regression)},
    {"shrink", "FILE", "write the smallest board found on which COMMAND falls short",
     AS_TEXT(JudgeSettings, shrink)},
    {"shrink-runs", "N", "run COMMAND at most N times for --shrink (default 2000)",
     AS_INT(JudgeSettings, shrink_runs, 1, INT_MAX), .initial = 2000},
    {"memory-limit", "MB", "for each run of COMMAND (default none)",
     AS_INT(JudgeSettings, megabytes, 1, INT_MAX)},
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
    .details = "Runs COMMAND in the shell with each board on standard input, or reads answers\n"
               "from DIR. Checks each as a contest would, and compares it with the stored\n"
               "reference or solves the board on the spot. A PATH is a board or a folder of them.\n"
               "Exits 1 if an answer is invalid or missing, or if a gate fails: --max-gap,\n"
               "--max-mean-gap, --no-regression or --no-significant-regression.",
    .groups = {{OPTIONS, 0}},
    .settings_size = sizeof(JudgeSettings),
    .min_operands = 1,
    .max_operands = INT_MAX,
    .run = run_judge,
    .serve = judge_serve};
