/* `solve`; `prove`, which is `solve` with a target; and `count`. */
#include "cli/command.h"
#include "cli/input.h"
#include "cli/picture.h"
#include "cli/progress.h"
#include "cli/search.h"
#include "commands/beams.h"
#include "commands/scoring.h"

#include <string.h>

typedef struct {
    CommonSettings common;
    ScoringSettings scoring; /* of `prove` */
    PictureSettings picture;
    const char *start, *certificate;
    bool show;
} SolveSettings;

typedef struct {
    const SolveSettings *settings;
    em_scoring scoring;
    Output output, certificate;
    uv_stat_t written; /* the -o file, as this run has left it */
    bool warned;
} SolveRun;

/* With no answer to give, a regular file is left as it is. */
static bool write_result(const Outcome *outcome, bool json, const Output *output,
                         Failure *failure) {
    if (json)
        return report_write(output, outcome_json(outcome), failure);
    Text text = {0};
    if (outcome->result)
        beams_print(&text, outcome->options, outcome->result);
    if (text.size > 0 || text.failed)
        return output_text(output, &text, failure);
    return output_answer(output, outcome->options->counts ? NULL : outcome_answer(outcome),
                         failure);
}

/* A failure is said once. The search goes on, as there may be room again by its end. */
static void save(SolveRun *run, const Outcome *so_far, bool is_last) {
    Failure failure;
    run->output.board = so_far->board;
    run->output.is_quiet = !is_last;
    if (write_result(so_far, run->settings->common.json, &run->output, &failure) || run->warned)
        return;
    run->warned = true;
    failure_print(&failure);
}

static bool write_certificate(const SolveRun *run, const Outcome *outcome, Failure *failure) {
    const char *text = outcome->certificate;
    if (text && run->settings->certificate)
        return output_write(&run->certificate, text, strlen(text), failure);
    if (run->settings->certificate)
        say("%s: not written: the run was stopped before its certificate was ready",
            run->certificate.file.name);
    return true;
}

/* The picture is an extra, so a failure to draw it leaves the exit code alone. */
static void show(const SolveRun *run, const Outcome *outcome) {
    const Output terminal = {.file = {.name = "<stderr>", .stream = STANDARD_ERROR}};
    const em_picture picture = {.answer = outcome_answer(outcome), .scoring = &run->scoring};
    Failure failure;
    if (!picture_write(&run->settings->picture, outcome->board, picture, &terminal, &failure))
        failure_print(&failure);
}

/* A result that cannot be stored goes to standard output: with --json, in the error's object. */
static ExitCode report_unstored(const SolveRun *run, const Outcome *outcome,
                                const Failure *failure) {
    Failure ignored;
    failure_print(failure);
    if (run->output.file.stream == STANDARD_OUTPUT)
        return failure->code;
    if (run->settings->common.json) {
        json_t *object = failure_json(failure);
        report_add(&object, "result", outcome_json(outcome));
        (void)report_write(&TO_STANDARD_OUTPUT, object, &ignored);
    } else {
        (void)write_result(outcome, false, &TO_STANDARD_OUTPUT, &ignored);
    }
    return failure->code;
}

/* The answer comes first, so that a failure to write the certificate does not lose it. */
static ExitCode write_results(SolveRun *run, const Outcome *outcome) {
    const SolveSettings *settings = run->settings;
    Failure failure;
    run->output.board = run->certificate.board = outcome->board;
    run->output.is_quiet = false;
    if (!write_result(outcome, settings->common.json, &run->output, &failure))
        return report_unstored(run, outcome, &failure);
    if (!write_certificate(run, outcome, &failure)) {
        failure_print(&failure);
        return failure.code;
    }
    if (settings->show && outcome->board)
        show(run, outcome);
    return outcome_summarise(outcome, &settings->common);
}

/* A file holds the best answer so far, so that even SIGKILL costs little. With a target it would be
 * left holding a beam that is no witness. After a failure the answer still stands, since it has
 * been traced, but with --json standard output is left to the error's object. */
static ExitCode report_search(LimitedSearch *search, void *user) {
    SolveRun *const run = user;
    const CommonSettings *const common = &run->settings->common;
    const bool to_file = run->output.file.replaceable;
    Outcome outcome;
    while (search_wait(search, &outcome))
        if (to_file && !common->search.target)
            save(run, &outcome, false);
    if (!search_failure(search))
        return write_results(run, &outcome);
    if (outcome.answer && (to_file || !common->json))
        save(run, &outcome, true);
    return report_failure(common, search_failure(search));
}

/* The --start answer is known to be one when it is read, however it has been typed. */
static bool prepare_outputs(SolveRun *run, Failure *failure) {
    const SolveSettings *settings = run->settings;
    const char *const path = settings->common.output;
    Output *const output = &run->output, *const certificate = &run->certificate;
    const Contents kind = settings->common.json            ? CONTENTS_RESULT
                          : settings->common.search.counts ? CONTENTS_REPORT
                                                           : CONTENTS_ANSWER;
    if (!(kind == CONTENTS_ANSWER && paths_are_same(path, settings->start)
              ? output_locate(output, path, kind, NULL, failure)
              : output_prepare(output, path, kind, failure)))
        return false;
    output->options = &settings->common.search;
    output->written = &run->written;
    return !settings->certificate ||
           (output_prepare(certificate, settings->certificate, CONTENTS_CERTIFICATE, failure) &&
            (!file_is_same(&certificate->file, &output->file) ||
             fail(failure, CODE_USAGE, certificate->file.name,
                  "the certificate and the result cannot go to the same place; use -o")));
}

static ExitCode solve(SolveSettings *settings, em_scoring scoring, int sized_mission) {
    const SearchRequest request = {&settings->common, NULL, settings->start, sized_mission};
    SolveRun run = {settings, .scoring = scoring};
    Failure failure;
    settings->common.search.certificate = settings->certificate != NULL;
    return prepare_outputs(&run, &failure) ? search_run(&request, report_search, &run)
                                           : report_failure(&settings->common, &failure);
}

static ExitCode run_solve(void *settings) {
    return solve(settings, (em_scoring){0}, 0);
}

static ExitCode run_prove(void *parsed) {
    SolveSettings *const settings = parsed;
    em_scoring scoring;
    Failure failure;
    return scoring_choose_target(&settings->common, &settings->scoring, &scoring, &failure)
               ? solve(settings, scoring, scoring_sized_mission(&settings->scoring))
               : report_failure(&settings->common, &failure);
}

static const Option OPTIONS[] = {
    {OPTION(SolveSettings, start, AS_TEXT("ANSWER"), "begin from this valid answer")},
    {OPTION(SolveSettings, certificate, AS_TEXT("FILE"),
            "write a proof of the result, for exactmirrors-verify")},
    {OPTION(SolveSettings, show, AS_SWITCH(), "draw the answer on standard error")},
    {.kind = 0}};

const Command SOLVE_COMMAND = {
    .name = "solve",
    .usage = "[OPTIONS] [BOARD]",
    .summary = "find the best answer and prove it (the default)",
    .details = "Writes the strongest answer in the contest's format and proves it optimal.\n"
               "Exits 1 if the board has no valid beam. After a limit (exit 3) or Ctrl-C, it\n"
               "writes the best answer so far. A BOARD of '-', or none, is standard input.",
    .options = {sizeof(SolveSettings),
                {SEARCH_GROUPS, {OPTIONS, 0}, {PICTURE_OPTIONS, offsetof(SolveSettings, picture)}},
                FOR_SOLVE},
    .max_operands = 1,
    .run = run_solve};

const Command PROVE_COMMAND = {
    .name = "prove",
    .usage = "(--target N | --mission K) [OPTIONS] [BOARD]",
    .summary = "decide whether a strength can be reached",
    .details = "Decides whether the board has a beam of at least the given strength, or of the\n"
               "mission's beta. Writes such an answer and exits 0, or proves that there is none\n"
               "and exits 1. A BOARD of '-', or none, is standard input.",
    .options = {sizeof(SolveSettings),
                {{SCORING_OPTIONS, offsetof(SolveSettings, scoring)},
                 SEARCH_GROUPS,
                 {OPTIONS, 0},
                 {PICTURE_OPTIONS, offsetof(SolveSettings, picture)}},
                FOR_PROVE},
    .max_operands = 1,
    .run = run_prove};

const Command COUNT_COMMAND = {
    .name = "count",
    .usage = "[--at-least N] [OPTIONS] [BOARD]",
    .summary = "count the optimal beams",
    .details =
        "Gives the exact number of optimal beams, and so whether the optimum is unique. Two\n"
        "beams are the same if they follow the same path, in either direction. A board too\n"
        "wide for the sweep is refused.",
    .options = {sizeof(SolveSettings), {SEARCH_GROUPS}, FOR_COUNT},
    .max_operands = 1,
    .run = run_solve};
