/* The command `judge`: its options, and the order of its work. */
#include "cli/input.h"
#include "harness/judge/execution.h"
#include "harness/judge/judging.h"
#include "os/signals.h"

#include <math.h>
#include <stdlib.h>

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
    if (settings->answers && settings->memory_limit)
        return fail(failure, CODE_USAGE, NULL,
                    "--memory-limit goes with --run, not with --answers");
    if ((settings->no_regression || settings->no_significant_regression) && !settings->baseline)
        return fail(failure, CODE_USAGE, NULL,
                    "--no-%sregression needs --baseline, an earlier report of --save",
                    settings->no_regression ? "" : "significant-");
    if (settings->answers && settings_were_given(&settings->common, "--time-limit"))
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
    if (settings->run)
        execution_note_repeats(&settings->common, settings->run, settings->repeat);
    return true;
}

static bool prepare_saved_file(Judging *judging, Failure *failure) {
    const JudgeSettings *settings = judging->settings;
    if (!settings->save)
        return true;
    return output_prepare(&judging->saved, settings->save, CONTENTS_BASELINE, failure) &&
           output_differs_from(&judging->saved, settings->baseline, "the baseline", failure) &&
           (!file_is_same(&judging->saved.file, &judging->output.file) ||
            fail(failure, CODE_USAGE, judging->saved.file.name,
                 "--save needs a file of its own, apart from the output"));
}

/* The file is written again with each smaller board. */
static bool prepare_shrunk_file(Judging *judging, Failure *failure) {
    const char *path = judging->settings->shrink;
    Output *file = &judging->shrunk_file;
    if (!path || !output_prepare(file, path, CONTENTS_BOARD, failure))
        return !path;
    if (!file->file.replaceable)
        return fail(failure, CODE_USAGE, path, "--shrink needs a regular file");
    if (file_is_same(&file->file, &judging->output.file) ||
        (judging->settings->save && file_is_same(&file->file, &judging->saved.file)))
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
           output_differs_from(&judging->output, settings->baseline, "the baseline", failure) &&
           prepare_saved_file(judging, failure) &&
           (!settings->baseline ||
            saved_read(&judging->baseline.report, settings->baseline, false, failure)) &&
           (!settings->references ||
            (judging->references = references_read(settings->references, false, failure))) &&
           prepare_shrunk_file(judging, failure) &&
           (!settings->answers ||
            pairing_make(settings->answers, NULL, &judging->files, &judging->pairing, failure)) &&
           (!settings->keep || output_make_folder(settings->keep, failure)) &&
           find_optima(judging, failure) && judge_answers(judging, failure);
}

static ExitCode run_judge(void *parsed) {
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
    saved_free(&judging.baseline.report);
    references_free(judging.references);
    pairing_free(&judging.pairing);
    found_free(&judging.files);
    signals_die_if_caught();
    return code;
}

static const Option OPTIONS[] = {
    {OPTION(JudgeSettings, run, AS_TEXT("COMMAND"),
            "run this in the shell, the board on standard input")},
    {OPTION(JudgeSettings, answers, AS_TEXT("DIR"),
            "judge the answers in DIR, paired by name or number")},
    {OPTION(JudgeSettings, save, AS_TEXT("FILE"),
            "also keep the report as JSON, for compare and --baseline")},
    {OPTION(JudgeSettings, all, AS_SWITCH(), "list every run and group, however many")},
    {OPTION(JudgeSettings, references, AS_TEXT("PATH"),
            "take optima from a folder or JSON lines of batch")},
    {OPTION(JudgeSettings, max_gap, AS_PERCENT(),
            "exit 1 if an answer is further below the optimum"),
     .initial = 100},
    {OPTION(JudgeSettings, max_mean_gap, AS_PERCENT(), "exit 1 if the mean gap is wider"),
     .initial = 100},
    {OPTION(JudgeSettings, baseline, AS_TEXT("FILE"),
            "compare with this earlier report of --save")},
    {OPTION(JudgeSettings, no_regression, AS_SWITCH(),
            "exit 1 if a board is worse than in the baseline")},
    {OPTION(JudgeSettings, no_significant_regression, AS_SWITCH(),
            "exit 1 if a measure says it is worse beyond chance")},
    {OPTION(JudgeSettings, shrink, AS_TEXT("FILE"),
            "write the smallest board found on which COMMAND falls short")},
    {OPTION(JudgeSettings, shrink_runs, AS_WHOLE("N", 1, INT_MAX),
            "run COMMAND at most N times for --shrink"),
     .initial = 2000},
    {OPTION(JudgeSettings, memory_limit, AS_WHOLE("MB", 1, INT_MAX),
            "for each run of COMMAND (default none)")},
    {OPTION(JudgeSettings, time_limit, AS_SECONDS(), "for each run of COMMAND"),
     .initial = DEFAULT_RUN_SECONDS},
    {OPTION(JudgeSettings, solve_time_limit, AS_SECONDS(),
            "for solving each board that has no reference"),
     .initial = INFINITY},
    {OPTION(JudgeSettings, repeat, AS_WHOLE("N", 1, 1000000), "run N times on each board"),
     .initial = 1},
    {OPTION(JudgeSettings, seed, AS_WHOLE("N", 0, INT_MAX), "{seed} in COMMAND counts from N"),
     .initial = 1},
    {OPTION(JudgeSettings, jobs, AS_WHOLE("N", 1, 4096), "have N runs going at once (default 1)")},
    {OPTION(JudgeSettings, keep, AS_TEXT("DIR"), "keep what COMMAND printed in DIR")},
    {OPTION(JudgeSettings, lenient, AS_SWITCH(),
            "forgive in an answer what is forgiven in a board")},
    {.kind = 0}};

const Command JUDGE_COMMAND = {
    .name = "judge",
    .usage = "(--run COMMAND | --answers DIR) [OPTIONS] PATH...",
    .summary = "compare your program's answers with the optima",
    .details = "Runs COMMAND in the shell with each board on standard input, or reads answers\n"
               "from DIR. Checks each as a contest would, and compares it with the stored\n"
               "reference or solves the board on the spot. A PATH is a board or a folder of them.\n"
               "Exits 1 if an answer is invalid or missing, or if a gate fails: --max-gap,\n"
               "--max-mean-gap, --no-regression or --no-significant-regression.",
    .options = {sizeof(JudgeSettings), .groups = {{OPTIONS, 0}}},
    .min_operands = 1,
    .max_operands = INT_MAX,
    .run = run_judge,
    .serve = judge_serve};
