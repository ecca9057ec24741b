#include "cli/search.h"

#include "cli/best.h"
#include "cli/input.h"
#include "cli/reserve.h"
#include "cli/watcher.h"

#include <math.h>
#include <stdlib.h>
#include <sys/resource.h>

/* Only the library can write a certificate, so it is waited for this long. */
static const double CERTIFICATE_SECONDS = 0.3;

const Option SEARCH_OPTIONS[] = {
    {"backend", "auto|sat|ilp", "the search to run (default auto)",
     AS_CHOICE(SearchSettings, backend, BACKEND_NAMES)},
    {"encoding", "trail|flow", "the model of the board (default trail)",
     AS_CHOICE(SearchSettings, encoding, ENCODING_NAMES)},
    {"time-limit", "SECONDS", "stop after this wall-clock time, reading included",
     AS_SECONDS(SearchSettings, time_limit), .initial = INFINITY},
    {"memory-limit", "MB", "stop rather than allocate more than this",
     AS_INT(SearchSettings, memory_limit, 1, INT_MAX)},
    {"threads", "N", "search on up to N threads, 1 to 64 (default 1)",
     AS_INT(SearchSettings, threads, 1, 64), .initial = 1},
    {"seed", "N", "seed the search's random choices (default 0)", AS_UINT64(SearchSettings, seed)},
    {0}};

const Option TARGET_OPTIONS[] = {{"target", "N", "ask for a beam of at least this strength",
                                  AS_INT(TargetSettings, strength, 1, INT_MAX)},
                                 {"mission", "K",
                                  "ask for the full-marks strength of mission K, 1 to 12",
                                  AS_INT(TargetSettings, mission, 1, 12)},
                                 {0}};

SearchSettings search_defaults(void) {
    SearchSettings settings = {0};
    options_reset(SEARCH_OPTIONS, &settings);
    return settings;
}

int target_strength(const TargetSettings *target) {
    em_mission mission;
    return em_mission_get(target->mission, &mission) ? mission.beta : target->strength;
}

/* Nothing here is freed: the watcher may read it until the process ends. */
typedef struct {
    const SearchRequest *search;
    Best best;
    const em_board *board;
    const em_answer *start;
    struct rlimit inherited; /* the memory limit before --memory-limit */
} Run;

static Outcome outcome_now(Run *run) {
    Outcome outcome = best_borrow(&run->best);
    outcome.seconds = watcher_seconds();
    return outcome;
}

static void tick(void *user) {
    Run *run = user;
    const Outcome outcome = outcome_now(run);
    if (run->search->observe)
        run->search->observe(&outcome, run->search->user);
}

static ExitCode finish(Stop stop, const Failure *failure, void *user) {
    Run *run = user;
    const SearchRequest *search = run->search;
    /* Writing the answer needs a little memory of its own. */
    if (search->settings->memory_limit)
        (void)setrlimit(RLIMIT_DATA, &run->inherited);
    if (failure)
        return search->abandon(failure, search->user);
    Outcome outcome = outcome_now(run);
    const bool done = outcome_settled(&outcome) && (outcome.certificate || !search->certifies);
    outcome.stopped_by = done ? STOP_NONE : stop;
    return search->deliver(&outcome, search->user);
}

/* RLIMIT_AS would also count the address space that malloc reserves and never touches. */
static bool limit_memory(const Run *run, Failure *failure) {
    const int megabytes = run->search->settings->memory_limit;
    const struct rlimit limit = {(rlim_t)megabytes << 20U, run->inherited.rlim_max};
    if (!megabytes || limit.rlim_cur >= run->inherited.rlim_cur)
        return true;
    return setrlimit(RLIMIT_DATA, &limit) == 0 ||
           fail_errno(failure, CODE_FAULT, NULL, "limit the memory");
}

static bool load(Run *run, Failure *failure) {
    const CommonSettings *settings = run->search->common;
    const char *start = run->search->start_path;
    if (start && input_is_stdin(start) && input_is_stdin(run->search->board_path))
        return fail(failure, CODE_USAGE, NULL,
                    "the board and --start cannot both be standard input");
    em_board *board = NULL;
    em_answer *answer = NULL;
    if (!input_board(settings, run->search->board_path, &board, failure) ||
        !input_fits_mission(run->search->target.mission, run->search->board_path, board, failure))
        return false;
    run->board = board;
    int strength = 0;
    if (start && !input_start(settings, start, board, &answer, &strength, failure))
        return false;
    run->start = answer;
    best_begin(&run->best, board, answer, strength);
    return true;
}

/* Before the watcher starts, so that no outcome lacks the start. */
static void adopt(Run *run) {
    em_verdict verdict = {0};
    run->board = run->search->board;
    run->start = run->search->start;
    if (run->start)
        (void)em_check(run->board, run->start, &verdict);
    best_begin(&run->best, run->board, run->start, verdict.strength);
}

static bool configure(Run *run, em_options *options) {
    const SearchSettings *settings = run->search->settings;
    const double left = settings->time_limit - watcher_seconds();
    return em_options_set_backend(options, (em_backend)settings->backend) == EM_OK &&
           em_options_set_encoding(options, (em_encoding)settings->encoding) == EM_OK &&
           em_options_set_time_limit(options, left > 0 ? left : 0) == EM_OK &&
           em_options_set_threads(options, settings->threads) == EM_OK &&
           em_options_set_seed(options, settings->seed) == EM_OK &&
           em_options_set_target(options, target_strength(&run->search->target)) == EM_OK &&
           em_options_set_start(options, run->start) == EM_OK &&
           em_options_set_certificate(options, run->search->certifies) == EM_OK &&
           em_options_set_cancel(options, watcher_signalled, NULL) == EM_OK &&
           em_options_set_progress(options, best_improve, &run->best) == EM_OK;
}

static bool solve(Run *run, Stop *stop, Failure *failure) {
    reserve_keep(run->board);
    em_options *options = em_options_new();
    if (!options)
        return fail_memory(failure);
    em_result *result = NULL;
    em_error error = {.code = EM_ERROR_INTERNAL, .message = "the library refused an option"};
    const bool solved =
        configure(run, options) && em_solve(run->board, options, &result, &error) == EM_OK;
    em_options_free(options);
    if (result) {
        *stop = em_result_stopped_by(result) == EM_STOP_MEMORY ? STOP_MEMORY : STOP_TIME;
        best_conclude(&run->best, result);
    }
    return solved || fail_library(failure, NULL, &error);
}

void search_run(const SearchRequest *search) {
    static Run run;
    run.search = search;
    best_init(&run.best, search->settings, target_strength(&search->target));
    if (search->board)
        adopt(&run);
    if (search->settings->memory_limit)
        (void)getrlimit(RLIMIT_DATA, &run.inherited);
    const Watch watch = {search->settings->time_limit, search->certifies ? CERTIFICATE_SECONDS : 0,
                         tick, finish, &run};
    Failure failure;
    if (!watcher_start(&watch, &failure))
        exit((int)search->abandon(&failure, search->user));
    Stop stop = STOP_NONE;
    if (limit_memory(&run, &failure) && (search->board || load(&run, &failure)) &&
        solve(&run, &stop, &failure))
        watcher_finish(stop, NULL);
    if (failure.error.code == EM_ERROR_MEMORY)
        watcher_finish(STOP_MEMORY, NULL);
    watcher_finish(STOP_NONE, &failure);
}
