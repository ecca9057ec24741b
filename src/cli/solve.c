/* `solve`; `prove`, which is `solve` with a target; and `count`. */
#include "cli/commands.h"
#include "cli/input.h"
#include "cli/picture.h"
#include "cli/search.h"

#include <limits.h>
#include <string.h>

typedef struct {
    CommonSettings common;
    SearchSettings search;
    TargetSettings target; /* all zeros for `solve` */
    QuestionSettings question;
    PictureSettings picture;
    const char *start, *certificate;
    bool show;
} SolveSettings;

typedef struct {
    const SolveSettings *settings;
    Output output, certificate;
    uv_stat_t written; /* the -o file, as this run has left it */
    bool warned;
} SolveRun;

/* A file holds the best answer so far, so that even SIGKILL costs little. With a target it would be
 * left holding a beam that is no witness. After a failure the answer still stands, since it has
 * been traced, but with --json standard output is left to the error's object. */
static void save(const Outcome *so_far, bool failed, void *user) {
    SolveRun *solving = user;
    const bool json = solving->settings->common.json, to_file = solving->output.file.replaceable;
    Failure failure;
    solving->output.board = so_far->board;
    solving->output.is_quiet = !failed;
    if (!(failed ? to_file || !json : to_file && !so_far->target) ||
        outcome_write(so_far, json, &solving->output, &failure) || solving->warned)
        return;
    solving->warned = true; /* the search goes on, as there may be room again by its end */
    failure_print(&failure);
}

static bool write_certificate(const SolveRun *solving, const Outcome *outcome, Failure *failure) {
    const char *text = outcome->certificate;
    if (text && solving->settings->certificate)
        return output_write(&solving->certificate, text, strlen(text), failure);
    if (solving->settings->certificate)
        say("%s: not written: the run was stopped before its certificate was ready",
            solving->certificate.file.name);
    return true;
}

/* The picture is an extra, so a failure to draw it leaves the exit code alone. */
static void show(const SolveSettings *settings, const Outcome *outcome) {
    const Output terminal = {.file = {.name = "<stderr>", .stream = STANDARD_ERROR}};
    Failure failure;
    em_scoring scoring = {0};
    (void)em_table_find(NULL, settings->target.mission, &scoring);
    if (!picture_write(&settings->picture, outcome->board,
                       (em_picture){.answer = outcome_answer(outcome), .scoring = &scoring},
                       &terminal, &failure))
        failure_print(&failure);
}

/* A result that cannot be stored goes to standard output: with --json, in the error's object. */
static ExitCode report_unstored(const SolveRun *solving, const Outcome *outcome,
                                const Failure *failure) {
    Failure ignored;
    failure_print(failure);
    if (solving->output.file.stream == STANDARD_OUTPUT)
        return failure->code;
    if (solving->settings->common.json) {
        json_t *object = failure_json(failure);
        report_add(&object, "result", outcome_json(outcome));
        (void)report_write(&TO_STANDARD_OUTPUT, object, &ignored);
    } else {
        (void)outcome_write(outcome, false, &TO_STANDARD_OUTPUT, &ignored);
    }
    return failure->code;
}

/* The answer comes first, so that a failure to write the certificate does not lose it. */
static ExitCode deliver(const Outcome *outcome, void *user) {
    SolveRun *solving = user;
    const SolveSettings *settings = solving->settings;
    Failure failure;
    solving->output.board = solving->certificate.board = outcome->board;
    solving->output.is_quiet = false;
    if (!outcome_write(outcome, settings->common.json, &solving->output, &failure))
        return report_unstored(solving, outcome, &failure);
    if (!write_certificate(solving, outcome, &failure)) {
        failure_print(&failure);
        return failure.code;
    }
    if (settings->show && outcome->board)
        show(settings, outcome);
    return outcome_summarise(outcome, &settings->common);
}

/* The --start answer is known to be one when it is read, however it has been typed. */
static bool prepare_outputs(SolveRun *solving, Failure *failure) {
    const SolveSettings *settings = solving->settings;
    const char *const path = settings->common.output;
    Output *const output = &solving->output, *const certificate = &solving->certificate;
    const Contents kind = settings->common.json       ? CONTENTS_RESULT
                          : settings->question.counts ? CONTENTS_REPORT
                                                      : CONTENTS_ANSWER;
    if (!(kind == CONTENTS_ANSWER && paths_are_same(path, settings->start)
              ? output_locate(output, path, kind, NULL, failure)
              : output_prepare(output, path, kind, failure)))
        return false;
    output->question = &settings->question;
    output->written = &solving->written;
    return !settings->certificate ||
           (output_prepare(certificate, settings->certificate, CONTENTS_CERTIFICATE, failure) &&
            (!file_is_same(&certificate->file, &output->file) ||
             fail(failure, CODE_USAGE, certificate->file.name,
                  "the certificate and the result cannot go to the same place; use -o")));
}

static ExitCode run_solve(const void *parsed) {
    const SolveSettings *settings = parsed;
    SolveRun solving = {.settings = settings};
    Failure failure;
    if (!prepare_outputs(&solving, &failure))
        return report_failure(&settings->common, &failure);
    return search_run(
        &(SearchRequest){.common = &settings->common,
                         .settings = &settings->search,
                         .question = &settings->question,
                         .target = settings->target,
                         .certifies = settings->certificate || settings->search.verify,
                         .board_path = input_path(&settings->common),
                         .start_path = settings->start,
                         .save = save,
                         .deliver = deliver,
                         .user = &solving});
}

static ExitCode run_prove(const void *parsed) {
    const SolveSettings *settings = parsed;
    Failure failure;
    if (!settings->target.mission == !settings->target.strength)
        fail(&failure, CODE_USAGE, NULL, "prove needs either --target N or --mission K%s",
             settings->target.mission ? ", not both" : "");
    else if (settings->search.gap >= 0)
        fail(&failure, CODE_USAGE, NULL, "--gap cannot go with prove, whose answer is yes or no");
    else
        return run_solve(settings);
    return report_failure(&settings->common, &failure);
}

static ExitCode run_count(const void *parsed) {
    SolveSettings settings = *(const SolveSettings *)parsed;
    settings.question.counts = true;
    return run_solve(&settings);
}

static const Option RESTRICTION_OPTIONS[] = {
    {"entry", "X,Y", "the beam goes in at this hole", AS_TEXT(QuestionSettings, entry)},
    {"exit", "X,Y|hole|mirror", "it leaves here, at another hole, or comes back",
     AS_TEXT(QuestionSettings, exit)},
    {"max-mirrors", "K", "at most K free cells hold a mirror",
     AS_INT(QuestionSettings, max_mirrors, 0, INT_MAX), .initial = NOT_GIVEN},
    {0}};

static const Option RANKING_OPTIONS[] = {
    {"fewest-mirrors", NULL, "of the strongest beams, one with the fewest mirrors",
     AS_SWITCH(QuestionSettings, fewest_mirrors)},
    {"top", "K", "the K strongest different beams", AS_INT(QuestionSettings, top, 1, EM_MAX_TOP)},
    {0}};

static const Option COUNT_OPTIONS[] = {{"at-least", "N",
                                        "also count the beams of each strength from N up",
                                        AS_INT(SolveSettings, question.at_least, 1, INT_MAX)},
                                       {0}};

static const Option OPTIONS[] = {
    {"start", "ANSWER", "begin from this valid answer", AS_TEXT(SolveSettings, start)},
    {"certificate", "FILE", "write a proof of the result, for exactmirrors-verify",
     AS_TEXT(SolveSettings, certificate)},
    {"show", NULL, "draw the answer on standard error", AS_SWITCH(SolveSettings, show)},
    {0}};

const Command SOLVE_COMMAND = {
    .name = "solve",
    .usage = "[OPTIONS] [BOARD]",
    .summary = "find the best answer and prove it (the default)",
    .details = "Writes the strongest answer in the contest's format and proves it optimal.\n"
               "Exits 1 if the board has no valid beam. After a limit (exit 3) or Ctrl-C, it\n"
               "writes the best answer so far. A BOARD of '-', or none, is standard input.",
    .groups = {{SEARCH_OPTIONS, offsetof(SolveSettings, search)},
               {RESTRICTION_OPTIONS, offsetof(SolveSettings, question)},
               {RANKING_OPTIONS, offsetof(SolveSettings, question)},
               {OPTIONS, 0},
               {PICTURE_OPTIONS, offsetof(SolveSettings, picture)}},
    .settings_size = sizeof(SolveSettings),
    .max_operands = 1,
    .run = run_solve};

const Command PROVE_COMMAND = {
    .name = "prove",
    .usage = "(--target N | --mission K) [OPTIONS] [BOARD]",
    .summary = "decide whether a strength can be reached",
    .details = "Decides whether the board has a beam of at least the given strength. Writes such\n"
               "an answer and exits 0, or proves that there is none and exits 1. A BOARD of '-',\n"
               "or none, is standard input.",
    .groups = {{TARGET_OPTIONS, offsetof(SolveSettings, target)},
               {SEARCH_OPTIONS, offsetof(SolveSettings, search)},
               {RESTRICTION_OPTIONS, offsetof(SolveSettings, question)},
               {OPTIONS, 0},
               {PICTURE_OPTIONS, offsetof(SolveSettings, picture)}},
    .settings_size = sizeof(SolveSettings),
    .max_operands = 1,
    .refused = "gap",
    .run = run_prove};

const Command COUNT_COMMAND = {
    .name = "count",
    .usage = "[--at-least N] [OPTIONS] [BOARD]",
    .summary = "count the optimal beams",
    .details =
        "Gives the exact number of optimal beams, and so whether the optimum is unique. Two\n"
        "beams are the same if they follow the same path, in either direction. A board too\n"
        "wide for the sweep is refused.",
    .groups = {{COUNT_OPTIONS, 0},
               {RESTRICTION_OPTIONS, offsetof(SolveSettings, question)},
               {SEARCH_OPTIONS, offsetof(SolveSettings, search)}},
    .settings_size = sizeof(SolveSettings),
    .max_operands = 1,
    .refused = "gap verify",
    .run = run_count};
