/* `judge --shrink`: tries the program on ever smaller boards. Workers solve each and run the
 * program on it, as in the first two rounds. */
#include "harness/judge/judging.h"
#include "harness/pool.h"
#include "os/signals.h"

#include <inttypes.h>
#include <string.h>

/* A board counts only if the program fails on it so many times in a row. Once a failure has not
 * come back, the program is known to be random, and the longer streak is needed. */
enum { STREAK = 3, RANDOM_STREAK = 6 };
enum { MOST_REPEATS = 20 }; /* in which the first failure must come back */

typedef struct {
    const JudgeSettings *settings;
    Shrunk *shrunk;
    int earlier_cells; /* of the board that an earlier run has left in the file, or 0 */
    bool broken;
    Failure *failure; /* says why it is broken */
} Shrinker;

/* One task for a worker. */
typedef struct {
    const Shrinker *shrinker;
    const em_board *board;
    bool runs_program; /* or else solves the board */
    json_t *line;
} ShrinkTask;

static json_t *prepare_task(size_t index, Text *job, void *user) {
    (void)index;
    const ShrinkTask *task = user;
    char seed[24];
    (void)snprintf(seed, sizeof seed, "%" PRIu64, task->shrinker->shrunk->first.seed);
    job_begin(job, task->shrinker->settings->shrink, task->board, NULL);
    if (task->runs_program) {
        job_add(job, seed);
        job_add(job, ""); /* no name, so nothing is kept */
    }
    return NULL;
}

static bool collect_task(size_t index, json_t *line, void *user, Failure *failure) {
    (void)index, (void)failure;
    ((ShrinkTask *)user)->line = json_incref(line);
    return true;
}

/* The worker's line, or NULL if the shrinking must stop. */
static json_t *ask_worker(Shrinker *shrinker, const em_board *board, bool runs_program) {
    CommonSettings common = shrinker->settings->common;
    common.quiet = true;
    ShrinkTask task = {shrinker, board, runs_program, NULL};
    const Tasks tasks = {&common, 1, 1, runs_program, prepare_task, collect_task, &task};
    shrinker->broken = !pool_run(&tasks, shrinker->failure);
    if (line_has_failed(task.line) && !signals_caught())
        shrinker->broken = !fail(shrinker->failure, CODE_FAULT, NULL, "cannot go on shrinking");
    if (!shrinker->broken && !signals_caught())
        return task.line;
    json_decref(task.line);
    return NULL;
}

static em_trial run_once(Shrinker *shrinker, Trial *trial) {
    if (shrinker->shrunk->runs == shrinker->settings->shrink_runs) {
        shrinker->shrunk->ending = SHRUNK_TO_LIMIT;
        return EM_TRIAL_STOP;
    }
    json_t *line = ask_worker(shrinker, trial->board, true);
    if (!line)
        return EM_TRIAL_STOP;
    shrinker->shrunk->runs++;
    const char *text = report_text(line, "answer");
    em_answer_free(trial->answer);
    (void)em_answer_parse(trial->board, text, strlen(text), EM_READ_STRICT, &trial->answer, NULL);
    trial->judgement = judgement_of_line(line);
    json_decref(line);
    const RunVerdict verdict =
        judgement_against(&trial->judgement, (Optimum){trial->best.strength, trial->best.bound});
    return verdict == shrinker->shrunk->first.verdict ? EM_TRIAL_FAILS : EM_TRIAL_PASSES;
}

static em_trial run_streak(Shrinker *shrinker, Trial *trial) {
    for (int failures = 0; failures < (shrinker->shrunk->is_random ? RANDOM_STREAK : STREAK);
         failures++) {
        const em_trial outcome = run_once(shrinker, trial);
        shrinker->shrunk->is_random |= outcome == EM_TRIAL_PASSES && failures > 0;
        if (outcome != EM_TRIAL_FAILS)
            return outcome;
    }
    return EM_TRIAL_FAILS;
}

static bool solve(Shrinker *shrinker, Trial *trial) {
    json_t *line = ask_worker(shrinker, trial->board, false);
    if (line)
        reference_improve(&trial->best, trial->board, line, NULL);
    return line != NULL;
}

static int area_of(const em_board *board) {
    return em_board_height(board) * em_board_width(board);
}

/* The file is written at once, so that even a kill leaves the smallest board so far. An earlier
 * run's board stays for as long as it is no larger, since a repeated run ends with that very board.
 */
static bool save_board(Shrinker *shrinker, const em_board *board) {
    if (shrinker->earlier_cells && shrinker->earlier_cells <= area_of(board))
        return true;
    shrinker->broken = !shrunk_save(&shrinker->shrunk->file, board, shrinker->failure);
    return !shrinker->broken;
}

static void show_progress(const Shrinker *shrinker, const em_board *board, bool stays) {
    if (!shrinker->settings->common.quiet)
        (stays ? say : say_for_now)("shrinking: %dx%d after %d run%s", em_board_height(board),
                                    em_board_width(board), shrinker->shrunk->runs,
                                    shrinker->shrunk->runs == 1 ? "" : "s");
}

/* On a board with no beam, every answer is invalid. That would be another fault than the first. */
static em_trial judge_trial(Shrinker *shrinker, Trial *trial) {
    if (!solve(shrinker, trial))
        return EM_TRIAL_STOP;
    if (trial->best.strength == 0 && shrinker->shrunk->first.board->optimum.best > 0)
        return EM_TRIAL_PASSES;
    const em_trial outcome = run_streak(shrinker, trial);
    return outcome == EM_TRIAL_FAILS && !save_board(shrinker, trial->board) ? EM_TRIAL_STOP
                                                                            : outcome;
}

static em_trial try_board(const em_board *board, void *user) {
    Shrinker *shrinker = user;
    Trial *smallest = &shrinker->shrunk->smallest;
    Trial trial = {.board = em_board_copy(board)};
    shrinker->broken = !trial.board && !fail_memory(shrinker->failure);
    const em_trial outcome = shrinker->broken ? EM_TRIAL_STOP : judge_trial(shrinker, &trial);
    const bool is_smaller = area_of(board) < area_of(smallest->board);
    trial_free(outcome == EM_TRIAL_FAILS ? smallest : &trial);
    if (outcome == EM_TRIAL_FAILS)
        *smallest = trial;
    show_progress(shrinker, smallest->board, outcome == EM_TRIAL_FAILS && is_smaller);
    return outcome;
}

/* Runs the program on the first board until the failure comes back, which also gives an answer to
 * draw. If it does not, the first run's result stands. */
static bool repeat_first(Shrinker *shrinker) {
    Shrunk *shrunk = shrinker->shrunk;
    Trial *trial = &shrunk->smallest;
    em_trial outcome = solve(shrinker, trial) ? EM_TRIAL_PASSES : EM_TRIAL_STOP;
    for (int tries = 0; outcome == EM_TRIAL_PASSES && tries < MOST_REPEATS; tries++) {
        outcome = run_once(shrinker, trial);
        shrunk->is_random |= outcome == EM_TRIAL_PASSES;
    }
    if (outcome == EM_TRIAL_PASSES)
        shrunk->ending = SHRUNK_NOT_REPEATED;
    if (outcome != EM_TRIAL_FAILS) {
        em_answer_free(trial->answer);
        trial->answer = NULL;
        trial->judgement = shrunk->first;
    }
    return outcome == EM_TRIAL_FAILS;
}

bool shrink_worst(Judging *judging, Failure *failure) {
    Shrunk *shrunk = &judging->report.shrunk;
    Shrinker shrinker = {judging->settings, shrunk, shrunk_cells_in(&judging->shrunk_file),
                         .failure = failure};
    em_board **board = &shrunk->smallest.board;
    shrunk->file = judging->shrunk_file;
    shrunk->file.written = &shrunk->written;
    shrunk->first = judging->report.tally.worst_failure;
    if (!shrunk->first.board)
        return true;
    /* The facts are the first member of a judged board. */
    if (!judged_board_read(judging, (const JudgedBoard *)shrunk->first.board, board, failure) ||
        !save_board(&shrinker, *board))
        return false;
    em_board *last = NULL; /* the same as the smallest trial's */
    if (repeat_first(&shrinker) &&
        em_board_shrink(*board, try_board, &shrinker, &last, &failure->error) != EM_OK)
        shrinker.broken = !fail_memory(failure);
    em_board_free(last);
    say_erase();
    if (signals_caught())
        shrunk->ending = SHRUNK_TO_SIGNAL;
    return !shrinker.broken &&
           (!shrinker.earlier_cells || shrunk_save(&shrunk->file, *board, failure));
}
