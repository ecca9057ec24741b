#include "harness/judge/trials.h"

#include "harness/judge/execution.h"
#include "harness/pool.h"
#include "os/signals.h"

#include <assert.h>
#include <math.h>
#include <string.h>

/* A board counts only if the failure shows on it so many times. If they must come in a row although
 * some failure has not come back, the longer streak is needed. */
enum { STREAK = 3, RANDOM_STREAK = 6 };
/* The rate of a failure is measured in this many runs, and in more until it has shown STREAK times.
 */
enum { LEAST_MEASURED = 20, MOST_MEASURED = 60 };
/* The chance of missing a failure that is as frequent as on the smallest board: at first sight, and
 * each time that it must show again. Most boards do not fail, and others will do in place of one
 * that is missed, so the first look is short. */
static const double FIRST_MISS = 0.3, LATER_MISS = 0.05;

/* ---- Workers ---- */

typedef struct {
    const Trials *trials;
    const em_board *board;
    bool runs_program; /* or else solves the board */
    json_t *line;
} ShrinkTask;

static json_t *prepare_task(size_t index, Text *job, void *user) {
    (void)index;
    const ShrinkTask *task = user;
    const char *const path = task->trials->settings->shrink;
    if (task->runs_program) {
        execution_begin_job(job, path, task->board, task->trials->shrunk->first.seed);
        job_add(job, ""); /* no name, so nothing is kept */
    } else {
        job_begin(job, path, task->board, NULL);
    }
    return NULL;
}

static bool collect_task(size_t index, json_t *line, void *user, Failure *failure) {
    (void)index, (void)failure;
    ((ShrinkTask *)user)->line = json_incref(line);
    return true;
}

/* The worker's line, or NULL if the shrinking must stop. */
static json_t *ask_worker(Trials *trials, const em_board *board, bool runs_program) {
    CommonSettings common = trials->settings->common;
    common.quiet = true;
    ShrinkTask task = {trials, board, runs_program, NULL};
    const Tasks tasks = {&common, 1, 1, runs_program, prepare_task, collect_task, &task};
    trials->broken = !pool_run(&tasks, trials->failure);
    if (line_has_failed(task.line) && !signals_caught())
        trials->broken = !fail(trials->failure, CODE_FAULT, NULL, "cannot go on shrinking");
    if (!trials->broken && !signals_caught())
        return task.line;
    json_decref(task.line);
    return NULL;
}

static bool solve(Trials *trials, Trial *trial) {
    json_t *line = ask_worker(trials, trial->board, false);
    if (line)
        reference_improve(&trial->best, trial->board, line, NULL);
    return line != NULL;
}

/* ---- One run ---- */

/* A run that shows the first failure becomes the trial's. */
static em_trial run_once(Trials *trials, Trial *trial, Judgement *run) {
    Shrunk *const shrunk = trials->shrunk;
    if (shrunk->runs == trials->settings->shrink_runs) {
        shrunk->ending = SHRUNK_TO_LIMIT;
        return EM_TRIAL_STOP;
    }
    json_t *const line = ask_worker(trials, trial->board, true);
    if (!line)
        return EM_TRIAL_STOP;
    shrunk->runs++;
    *run = judgement_of_line(line);
    run->verdict = judgement_against(run, (Optimum){trial->best.strength, trial->best.bound});
    const bool fails = judgement_is_like(run, &shrunk->first);
    if (fails) {
        const char *const text = report_text(line, "answer");
        em_answer_free(trial->answer);
        (void)em_answer_parse(trial->board, text, strlen(text), EM_READ_STRICT, &trial->answer,
                              NULL);
        trial->judgement = *run;
    }
    json_decref(line);
    return fails ? EM_TRIAL_FAILS : EM_TRIAL_PASSES;
}

static bool is_new_failure(Trials *trials, const Judgement *run) {
    char key[2 * CAUSE_SIZE];
    (void)snprintf(key, sizeof key, "%d %s", (int)run->verdict, run->cause);
    trials->other_causes = trials->other_causes ? trials->other_causes : json_object();
    const bool is_new = verdict_is_failure(run->verdict) &&
                        (run->not_started || !json_object_get(trials->other_causes, key));
    (void)json_object_set_new_nocheck(trials->other_causes, key, json_true());
    return is_new;
}

/* A new kind of failure is another bug, or else the program has been changed or removed. The
 * smallest board tells which, since only then does it fail in the new way every time. A rare
 * failure gets as many runs to show as when it is measured. */
static em_trial check_program(Trials *trials, const Judgement *other) {
    Judgement run;
    for (int runs = 0; runs < (other->not_started ? STREAK : MOST_MEASURED); runs++) {
        if (run_once(trials, &trials->shrunk->smallest, &run) == EM_TRIAL_STOP)
            return EM_TRIAL_STOP;
        if (!judgement_is_like(&run, other))
            return EM_TRIAL_PASSES;
    }
    trials->shrunk->ending = SHRUNK_TO_CHANGE;
    return EM_TRIAL_STOP;
}

/* Runs the program until the failure shows, but so many times at most. */
static em_trial await_failure(Trials *trials, Trial *trial, int most) {
    em_trial outcome = EM_TRIAL_PASSES;
    for (int runs = 0; runs < most && outcome == EM_TRIAL_PASSES; runs++) {
        Judgement run;
        outcome = run_once(trials, trial, &run);
        if (outcome == EM_TRIAL_PASSES && is_new_failure(trials, &run))
            outcome = check_program(trials, &run);
    }
    return outcome;
}

/* ---- A failure that does not always show ---- */

/* The program is taken to do the same each time until it has not. Then this finds how often the
 * smallest board fails, and returns EM_TRIAL_STOP if that is never. */
static em_trial measure_rate(Trials *trials) {
    int runs = 0, failures = 0;
    trials->shrunk->is_random = true;
    for (; runs < LEAST_MEASURED || (failures < STREAK && runs < MOST_MEASURED); runs++) {
        const em_trial outcome = await_failure(trials, &trials->shrunk->smallest, 1);
        if (outcome == EM_TRIAL_STOP)
            return outcome;
        failures += outcome == EM_TRIAL_FAILS;
    }
    trials->rate = (double)failures / runs;
    if (failures == 0)
        trials->shrunk->ending = SHRUNK_NOT_REPEATED;
    return failures ? EM_TRIAL_FAILS : EM_TRIAL_STOP;
}

/* The fewest runs that all miss the failure with at most this chance. */
static int runs_to_see(const Trials *trials, double miss) {
    assert(trials->rate > 0);
    return trials->rate == 1 ? 1 : (int)ceil(log(miss) / log(1 - trials->rate));
}

/* The failure must come back as soon as it would on the smallest board. So the shrinking does not
 * drift to boards on which it hardly ever shows. */
static em_trial confirm_failure(Trials *trials, Trial *trial) {
    const int patience = runs_to_see(trials, LATER_MISS);
    const int needed = trials->shrunk->is_random && patience == 1 ? RANDOM_STREAK : STREAK;
    em_trial outcome = EM_TRIAL_FAILS;
    for (int failures = 1; failures < needed && outcome == EM_TRIAL_FAILS; failures++)
        outcome = await_failure(trials, trial, patience);
    return outcome;
}

em_trial trials_repeat_first(Trials *trials) {
    Trial *const first = &trials->shrunk->smallest;
    trials->rate = 1;
    const em_trial outcome = solve(trials, first) ? await_failure(trials, first, 1) : EM_TRIAL_STOP;
    return outcome == EM_TRIAL_PASSES ? measure_rate(trials) : outcome;
}

/* On a board with no beam, every answer is invalid. That would be another fault than the first. */
em_trial trials_try(Trials *trials, Trial *trial, bool brief) {
    if (!solve(trials, trial))
        return EM_TRIAL_STOP;
    if (trial->best.strength == 0 && trials->shrunk->first.board->optimum.best > 0)
        return EM_TRIAL_PASSES;
    em_trial outcome = await_failure(trials, trial, brief ? 1 : runs_to_see(trials, FIRST_MISS));
    if (outcome != EM_TRIAL_FAILS)
        return outcome;
    outcome = confirm_failure(trials, trial);
    if (outcome != EM_TRIAL_PASSES || trials->shrunk->is_random)
        return outcome;
    return measure_rate(trials) == EM_TRIAL_STOP ? EM_TRIAL_STOP : confirm_failure(trials, trial);
}
