#include "cli/search.h"

#include "cli/best.h"
#include "cli/input.h"
#include "cli/reserve.h"
#include "cli/watcher.h"

#include <stdlib.h>
#include <sys/resource.h>

/* Only the library can write a certificate, so it is waited for this long. */
static const double CERTIFICATE_SECONDS = 0.3;

/* Nothing here is freed: the watcher may read it until the process ends. */
typedef struct {
    const Search *search;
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
    const Search *search = run->search;
    /* Writing the answer needs a little memory of its own. */
    if (search->settings->memory_limit != NOT_GIVEN)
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
    if (megabytes == NOT_GIVEN || limit.rlim_cur >= run->inherited.rlim_cur)
        return true;
    return setrlimit(RLIMIT_DATA, &limit) == 0 ||
           fail_errno(failure, CODE_FAULT, NULL, "limit the memory");
}

static bool load(Run *run, Failure *failure) {
    const Settings *settings = run->search->settings;
    const char *start = settings->start;
    if (start && input_is_stdin(start) && input_is_stdin(run->search->board_path))
        return fail(failure, CODE_USAGE, NULL,
                    "the board and --start cannot both be standard input");
    em_board *board = NULL;
    em_answer *answer = NULL;
    if (!input_board(settings, run->search->board_path, &board, failure))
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
    const Settings *settings = run->search->settings;
    const double left = settings->time_limit - watcher_seconds();
    return em_options_set_backend(options, (em_backend)settings->backend) == EM_OK &&
           em_options_set_encoding(options, (em_encoding)settings->encoding) == EM_OK &&
           em_options_set_time_limit(options, left > 0 ? left : 0) == EM_OK &&
           em_options_set_threads(options, settings->threads) == EM_OK &&
           em_options_set_seed(options, settings->seed) == EM_OK &&
           em_options_set_target(options, run->search->target) == EM_OK &&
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

void search_run(const Search *search) {
    static Run run;
    run.search = search;
    best_init(&run.best, search->settings, search->target);
    if (search->board)
        adopt(&run);
    if (search->settings->memory_limit != NOT_GIVEN)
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
