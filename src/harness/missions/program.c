/* `missions --run`: runs the user's command on each board, and then asks the solver how many points
 * the board allows where the command has fallen short. No beam of the solver's is kept. */
#include "harness/judge/execution.h"
#include "harness/missions/contest.h"
#include "harness/solving.h"
#include "os/signals.h"

#include <stdlib.h>

/* A job to be run has the seed and the mission. One to be solved has only a target, or 0. */
enum { TARGET_WORD = 0, MISSION_WORD = 1 };

static int number_in(const Job *job, int word) {
    return (int)strtol(job->words[word], NULL, 10);
}

/* ---- In a worker ---- */

/* The worker keeps the answer itself, since it outlives a parent that is killed. An answer can be
 * submitted however its program ended, so it is kept even after a crash, a limit or a stop. */
static json_t *run_command(const MissionsSettings *settings, const Job *job) {
    const CommonSettings *const common = &settings->common;
    const AnswerSlot slot = {settings->out, number_in(job, MISSION_WORD), job->board};
    const double seconds = settings_were_given(common, "--time-limit") ? common->search.time_limit
                                                                       : DEFAULT_RUN_SECONDS;
    Execution execution;
    Failure failure;
    const bool done =
        execution_run(settings->run, job, seconds, common->memory_limit, &execution, &failure) &&
        (!slot.folder || gathering_offer(&slot, &execution.out, settings->lenient, &failure));
    signals_die_if_caught();
    if (!done)
        return line_of_failure(job->path, &failure);
    const Judgement judgement = execution_judge(&execution, job->board, settings->lenient);
    return judgement_line(&judgement, NULL);
}

void serve_program(const MissionsSettings *settings, const Job *job) {
    if (job->words[MISSION_WORD]) {
        worker_reply(run_command(settings, job));
        _Exit(CODE_YES);
    }
    Solving solving = {settings->common, .job = job};
    solving.settings.memory_limit = 0;
    solving.settings.search.time_limit = settings->solve_time_limit;
    solving.settings.search.target = number_in(job, TARGET_WORD);
    solving_run(&solving);
}

/* ---- The runs ---- */

/* Every mission has its run with one seed before any has the next, so that a stop leaves none out.
 */
static Mission *mission_of(const Contest *contest, size_t task) {
    return &contest->scores.missions[task % (size_t)contest->scores.count];
}

static uint64_t seed_of(const Contest *contest, size_t task) {
    return contest->scores.first_seed + (task / (size_t)contest->scores.count);
}

static json_t *prepare_run(size_t task, Text *job, void *user) {
    const Mission *const mission = mission_of(user, task);
    if (!mission->path)
        return json_null();
    execution_begin_job(job, mission->path, mission->board, seed_of(user, task));
    job_add_number(job, mission->scoring.mission);
    return NULL;
}

static bool collect_run(size_t task, json_t *line, void *user, Failure *failure) {
    Contest *const contest = user;
    Mission *const mission = mission_of(contest, task);
    const CommonSettings *const common = &contest->settings->common;
    if (!mission->path)
        return true;
    const Judgement run = judgement_of_line(line);
    if (common->verbose && !common->quiet)
        say("%s: strength %d", mission->path, run.strength);
    contest->code = run.code > contest->code ? run.code : contest->code;
    mission->runs++;
    mission->tenths_sum += em_scoring_tenths(&mission->scoring, run.strength);
    if (run.strength > mission->strength) {
        mission->strength = run.strength;
        mission->seed = seed_of(contest, task);
    }
    if (run.valid || mission->failed++)
        return true;
    char cause[2 * REASON_SIZE];
    (void)snprintf(cause, sizeof cause, "%s: %s", VERDICT_NAMES[run.verdict], run.reason);
    mission->failure = report_string(cause);
    return mission->failure || fail_memory(failure);
}

/* ---- What the boards allow ---- */

/* The first turn asks only whether beta is reachable, which is the quicker question. If it is not,
 * the second finds the optimum. */
static json_t *prepare_solve(size_t task, Text *job, void *user) {
    const Mission *const mission = mission_of(user, task);
    const em_status reach = mission_reach(mission);
    if (!mission->path || reach != (mission->line ? EM_STATUS_UNREACHABLE : EM_STATUS_UNKNOWN))
        return json_null();
    job_begin(job, mission->path, mission->board, NULL);
    job_add_number(job, mission->line ? 0 : mission->scoring.beta);
    return NULL;
}

static bool collect_solve(size_t task, json_t *line, void *user, Failure *failure) {
    Contest *const contest = user;
    Mission *const mission = mission_of(contest, task);
    const int bound = report_int(line, "bound");
    if (line_has_failed(line) && line_code(line) > contest->code)
        contest->code = line_code(line);
    if (json_is_null(line) || line_has_failed(line) ||
        (mission->line && bound > report_int(mission->line, "bound")))
        return true;
    json_decref(mission->line);
    mission->line = json_incref(line);
    return mission->strength <= bound ||
           fail(failure, CODE_FAULT, mission->path,
                "a valid answer of strength %d is above the proved bound of %d: a fault of "
                "exactmirrors",
                mission->strength, bound);
}

bool score_program(Contest *contest, Failure *failure) {
    const MissionsSettings *const settings = contest->settings;
    const size_t count = (size_t)contest->scores.count;
    const Tasks runs = {&settings->common,
                        count * (size_t)settings->repeat,
                        settings->jobs,
                        true,
                        prepare_run,
                        collect_run,
                        contest};
    const Tasks solves = {&settings->common, count,  solver_jobs(settings), false, prepare_solve,
                          collect_solve,     contest};
    contest->scores.first_seed =
        settings_were_given(&settings->common, "--seed") ? settings->common.search.seed : 1;
    bool done = pool_run(&runs, failure);
    contest->scores.stopped = signals_caught();
    for (int turn = 0; done && turn < 2; turn++)
        done = pool_run(&solves, failure);
    for (Mission *at = contest->scores.missions; at < contest->scores.missions + count; at++)
        if (at->path && !at->strength)
            at->reason =
                at->runs ? json_incref(at->failure) : json_string("stopped before its run");
    return done;
}
