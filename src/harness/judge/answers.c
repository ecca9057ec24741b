/* Has the program run, or reads its answers, and judges each. */
#include "cli/input.h"
#include "harness/judge/drawing.h"
#include "harness/judge/execution.h"
#include "harness/judge/judging.h"
#include "harness/pool.h"
#include "os/signals.h"

#include <stdlib.h>
#include <string.h>

static uint64_t seed_of(const JudgeSettings *settings, size_t rank) {
    return (uint64_t)settings->seed + rank;
}

/* A board with no answer still has one run, which finds that out. */
static size_t runs_on(const Judging *judging, size_t board) {
    size_t count = (size_t)judging->settings->repeat;
    while (pairing_answer(&judging->pairing, board, count))
        count++;
    return count;
}

static bool list_runs(Judging *judging, Failure *failure) {
    for (size_t board = 0; board < judging->files.count; board++)
        judging->run_count += runs_on(judging, board);
    JudgedRun *next = judging->runs = calloc(judging->run_count + 1, sizeof *next);
    for (size_t board = 0; next && board < judging->files.count; board++)
        for (size_t rank = 0, count = runs_on(judging, board); rank < count; rank++)
            *next++ = (JudgedRun){board, rank, NULL};
    return next || fail_memory(failure);
}

static json_t *read_answer(const Judging *judging, const JudgedRun *run, const em_board *board) {
    const BoardFacts *facts = &judging->boards[run->board].facts;
    const FoundFile *answer = pairing_answer(&judging->pairing, run->board, run->rank);
    Text text = {0};
    Failure failure;
    Judgement judgement;
    if (!answer)
        judgement = judgement_refused(
            VERDICT_MISSING, "no answer of that name in %s%s", judging->settings->answers,
            report_is_utf8(facts->path) ? "" : "; the board's name is not in UTF-8");
    else if (input_read(answer->path, EM_MAX_BOARD_BYTES, &text, &failure))
        judgement = judgement_of_text(board, &text, judging->settings->lenient);
    else if (failure.error.code == EM_ERROR_INPUT)
        judgement = judgement_refused(VERDICT_INVALID, "%s", failure.error.message);
    else
        return pool_refuse(facts->path, &failure);
    text_free(&text);
    const bool may_lose = answer && judgement.valid && judgement.strength < facts->optimum.bound;
    return judgement_line(
        &judgement, may_lose ? drawing_command(facts->path, board, answer->path, NULL) : NULL);
}

static json_t *prepare_run(size_t index, Text *job, void *user) {
    const Judging *judging = user;
    const JudgedRun *run = &judging->runs[index];
    const JudgedBoard *judged = &judging->boards[run->board];
    if (judged->error)
        return json_incref(judged->error);
    em_board *board = NULL;
    Failure failure;
    json_t *line = NULL;
    if (!judged_board_read(judging, judged, &board, &failure)) {
        line = pool_refuse(judged->facts.path, &failure);
    } else if (judging->settings->answers) {
        line = read_answer(judging, run, board);
    } else {
        execution_begin_job(job, judged->facts.path, board, seed_of(judging->settings, run->rank));
        job_add(job, judging->files.at[run->board].name);
    }
    em_board_free(board);
    return line;
}

/* If the solver has failed on the board since the run, that failure is the run's too. */
static bool judge_run(Judging *judging, size_t index, const json_t *line, Failure *failure) {
    const JudgeSettings *settings = judging->settings;
    const JudgedRun *run = &judging->runs[index];
    const JudgedBoard *judged = &judging->boards[run->board];
    const BoardFacts *board = &judged->facts;
    const FoundFile *answer = pairing_answer(&judging->pairing, run->board, run->rank);
    Judgement judgement = judgement_of_line(judged->error ? judged->error : line);
    judgement_compare(&judgement, board, settings->max_gap);
    judgement.seed = seed_of(settings, run->rank);
    judgement.answer = answer ? answer->path : NULL;
    judgement.shows_answer = answer && (pairing_answer(&judging->pairing, run->board, 1) ||
                                        (!judgement.valid && !answer->has_boards_name));
    if (judgement.verdict == VERDICT_FAULT)
        say("%s: FAULT IN EXACTMIRRORS: a valid answer has strength %d, above the proved %s of %d. "
            "Your answer is right. %slease report this with the board and the answer.",
            board->path, judgement.strength, judgement.proved ? "optimum" : "bound",
            board->optimum.bound,
            board->believed ? "Unless the reference has been edited, p" : "P");
    else if (settings->common.verbose && !settings->common.quiet)
        say("%s: %s", board->path, VERDICT_NAMES[judgement.verdict]);
    return judge_report_add(&judging->report, index, &judgement, json_object_get(line, "render"),
                            failure);
}

static bool collect_run(size_t index, json_t *line, void *user, Failure *failure) {
    Judging *judging = user;
    JudgedRun *run = &judging->runs[index];
    judging->outdone += json_is_true(json_object_get(line, "outdone"));
    if (!judging->boards[run->board].open)
        return judge_run(judging, index, line, failure);
    run->held = json_incref(line);
    return true;
}

/* After a signal, an open board's runs are judged by what is known of it. */
static bool judge_held_runs(Judging *judging, Failure *failure) {
    if (judging->open && !signals_caught() && !judging->settings->common.quiet)
        say("note: solving %zu more board%s; Ctrl-C or --solve-time-limit gives the report with "
            "the bounds so far",
            judging->open, plural(judging->open));
    for (bool is_last = !judging->open; !is_last;) {
        if (!solve_open_boards(judging, failure))
            return false;
        is_last = !judging->open || signals_caught();
        for (JudgedRun *run = judging->runs; run < judging->runs + judging->run_count; run++) {
            if (!run->held || (judging->boards[run->board].open && !is_last))
                continue;
            if (!judge_run(judging, run - judging->runs, run->held, failure))
                return false;
            json_decref(run->held);
            run->held = NULL;
        }
    }
    return true;
}

static bool run_all(Judging *judging, Failure *failure) {
    const JudgeSettings *settings = judging->settings;
    if (!pool_run(&(Tasks){&settings->common, judging->run_count,
                           settings->jobs ? settings->jobs : 1, true, prepare_run, collect_run,
                           judging},
                  failure))
        return false;
    if (judging->outdone)
        say("%s: for %zu run%s, a stronger answer from before is now in NAME" BEST_ENDING,
            settings->keep, judging->outdone, plural(judging->outdone));
    return true;
}

bool judge_answers(Judging *judging, Failure *failure) {
    const JudgeSettings *settings = judging->settings;
    JudgeReport *report = &judging->report;
    if (!list_runs(judging, failure))
        return false;
    const uint64_t last_seed = seed_of(settings, settings->repeat - 1);
    const bool seeded = settings->run && (settings->repeat > 1 || strstr(settings->run, SEED_MARK));
    *report = (JudgeReport){settings,
                            &judging->output,
                            settings->save ? &judging->saved : NULL,
                            judging->files.skipped,
                            settings->baseline ? &judging->baseline : NULL,
                            .table = table_new(settings, judging->run_count, settings->run != NULL,
                                               seeded ? &last_seed : NULL)};
    for (size_t i = 0; i < judging->files.count; i++)
        table_fit(&report->table, &judging->boards[i].facts);
    judge_report_begin(report, judging->run_count);
    if (!run_all(judging, failure) || !judge_held_runs(judging, failure))
        return false;
    const bool stopped = signals_caught();
    if (settings->shrink && !stopped && !shrink_worst(judging, failure)) {
        failure_print(failure); /* the report is still good */
        report->shrunk.ending = SHRUNK_TO_ERROR;
        tally_raise_code(&report->tally, CODE_FAULT);
    }
    return judge_report_end(report, stopped, failure);
}
