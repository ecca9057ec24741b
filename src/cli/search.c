#include "cli/search.h"

#include "base/clock.h"
#include "cli/input.h"
#include "cli/progress.h"
#include "cli/reserve.h"
#include "os/signals.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

static const double TICK_SECONDS = 0.1, SECONDS_BETWEEN_RESULTS = 0.5;
/* Beside a run of this length, starting a thread costs next to nothing. */
static const double SHORT_RUN_SECONDS = 0.02;
/* The library is given this long past the limit to stop by itself, with its last bound. */
static const double GRACE_SECONDS = 0.05;
/* Only the library can write a certificate, so it is waited for this much longer. */
static const double CERTIFICATE_SECONDS = 0.3;
/* After a signal, a reader that does not take the answer is waited for this long. */
enum { LAST_WRITE_SECONDS = 3 };
/* Where the system does not enforce a limit on memory, that is checked so often in each tick. */
enum { MEMORY_CHECKS = 10 };
enum { STACK_BYTES = 512 * 1024 }; /* small, because it counts against --memory-limit */
/* A file of so many bytes is read at once, and with so many cells the solver polls often. Up to
 * both, a search needs no second thread from the start. */
enum { SMALL_FILE_BYTES = 64 * 1024, SMALL_BOARD_CELLS = 1000 };

struct LimitedSearch {
    const SearchRequest *request;
    SearchReporter report;
    void *user;
    double began;

    /* The solving thread fills these in their order, and the reporter reads the atomic ones. */
    const em_answer *start;
    const em_board *_Atomic board;
    em_solver *_Atomic solver;
    const em_result *_Atomic result;
    Failure failure; /* its code is CODE_YES if there is none */
    atomic_bool returned;

    atomic_bool wants_thread; /* set by whoever is the first to start it */
    bool has_thread;
    uv_thread_t thread;

    /* The rest is the reporter's. */
    double deadline;     /* in seconds: from then on it does not wait for the solver */
    em_stop forced_stop; /* why it has not waited */
    em_result *snapshot; /* the last one, which serves if there is no memory for the next */
    Progress progress;
    em_step given; /* the figures that search_wait gave last, and when the next may be */
    ExitCode code;
};

/* A process has one search at a time. */
static struct {
    uv_once_t once;
    uv_mutex_t lock;
    uv_cond_t news;   /* the solver has returned, or a signal has come */
    atomic_bool open; /* a search has begun, and its report has not ended */
    /* Held while a start and its board are read from regular files, which cannot take long. */
    pthread_mutex_t reading_start;
} shared = {.once = UV_ONCE_INIT, .reading_start = PTHREAD_MUTEX_INITIALIZER};

static double elapsed(const LimitedSearch *search) {
    return clock_seconds() - search->began;
}

static double certificate_seconds(const em_options *options) {
    return options_certify(options) ? CERTIFICATE_SECONDS : 0;
}

/* ---- The reporter's thread ---- */

/* _Exit runs no destructors, which would free what a running solver still uses. */
static void run_reporter(void *context) {
    LimitedSearch *const search = context;
    search->code = search->report(search, search->user);
    shared.open = false;
    signals_die_if_caught();
    if (!search->returned)
        _Exit((int)search->code);
}

static void on_signal(void) {
    if (!shared.open)
        signals_die_if_caught();
    uv_cond_signal(&shared.news);
}

static void initialise(void) {
    uv_mutex_init(&shared.lock);
    uv_cond_init(&shared.news);
}

/* Starts the thread unless that has been done, and catches the stop signals. Call it before any
 * step that may block or take long. */
static bool start_reporter(LimitedSearch *search, Failure *failure) {
    const uv_thread_options_t options = {UV_THREAD_HAS_STACK_SIZE, STACK_BYTES};
    if (atomic_exchange(&search->wants_thread, true))
        return true;
    uv_once(&shared.once, initialise);
    search->has_thread =
        signals_catch(LAST_WRITE_SECONDS, on_signal) &&
        succeeded(uv_thread_create_ex(&search->thread, &options, run_reporter, search));
    return search->has_thread || fail_errno(failure, CODE_FAULT, NULL, "start a thread");
}

/* ---- Solving ---- */

/* The solver's em_cancel_fn. If the thread cannot start, the solver still stops at a limit. */
static bool is_cancelled(void *context) {
    LimitedSearch *const search = context;
    if (!search->wants_thread && elapsed(search) > SHORT_RUN_SECONDS)
        (void)start_reporter(search, &(Failure){0});
    return signals_caught() != 0;
}

static bool make_solver(LimitedSearch *search, em_options options, em_solver **solver,
                        Failure *failure) {
    const CommonSettings *const common = search->request->common;
    em_error error;
    options.time_limit = fmax(options.time_limit - elapsed(search), 0);
    options.start = search->start;
    options.cancel = is_cancelled;
    options.cancel_user = search;
    options.stats |= common->verbose && !common->quiet; /* progress is shown from the trace */
    return em_solver_new(search->board, &options, solver, &error) == EM_OK ||
           fail_library(failure, NULL, &error);
}

/* The thread starts first, since the limit may leave no room for its stack. */
static bool limit_memory(LimitedSearch *search, Failure *failure) {
    const int megabytes = search->request->common->memory_limit;
    return !megabytes || (start_reporter(search, failure) &&
                          (system_limit_memory(megabytes) ||
                           fail_errno(failure, CODE_FAULT, NULL, "limit the memory")));
}

static bool are_within(const SearchRequest *request, size_t size) {
    return input_is_within(input_path(request->common), size) &&
           (!request->start_path || input_is_within(request->start_path, size));
}

static bool read_files(LimitedSearch *search, em_board **board, em_answer **start,
                       Failure *failure) {
    const SearchRequest *const request = search->request;
    const char *const path = input_path(request->common), *const start_path = request->start_path;
    const bool awaited = start_path && are_within(request, SIZE_MAX);
    if (awaited)
        pthread_mutex_lock(&shared.reading_start);
    const bool read =
        limit_memory(search, failure) && input_distinct(path, start_path, "--start", failure) &&
        (are_within(request, SMALL_FILE_BYTES) || start_reporter(search, failure)) &&
        input_mission_board(request->common, path, request->sized_mission, board, failure) &&
        (!start_path ||
         input_start(request->common, start_path, *board, start, &(int){0}, failure));
    search->start = *start;
    search->board = read ? *board : NULL;
    if (awaited)
        pthread_mutex_unlock(&shared.reading_start);
    return read;
}

static bool solve(LimitedSearch *search, Failure *failure) {
    const em_board *const board = search->board;
    em_solver *solver = NULL;
    em_error error;
    if (em_board_height(board) * em_board_width(board) > SMALL_BOARD_CELLS &&
        !start_reporter(search, failure))
        return false;
    reserve_keep(board);
    if (!make_solver(search, settings_search(search->request->common), &solver, failure))
        return false;
    search->solver = solver;
    const em_code code = em_solver_run(solver, &error);
    search->result = em_solver_result(solver);
    return code == EM_OK || fail_library(failure, NULL, &error);
}

static void finish_report(LimitedSearch *search) {
    if (atomic_exchange(&search->wants_thread, true) && search->has_thread) {
        uv_mutex_lock(&shared.lock);
        search->returned = true;
        uv_cond_signal(&shared.news);
        uv_mutex_unlock(&shared.lock);
        uv_thread_join(&search->thread);
    } else {
        search->returned = true;
        run_reporter(search);
    }
}

ExitCode search_run(const SearchRequest *request, SearchReporter report, void *user) {
    const em_options *const options = &request->common->search;
    LimitedSearch search = {request,
                            report,
                            user,
                            clock_seconds(),
                            options->start,
                            request->board,
                            .deadline =
                                options->time_limit + GRACE_SECONDS + certificate_seconds(options)};
    em_board *board = NULL;
    em_answer *start = NULL;
    shared.open = true;
    if (request->board ? limit_memory(&search, &search.failure)
                       : read_files(&search, &board, &start, &search.failure))
        (void)solve(&search, &search.failure);
    finish_report(&search);
    em_result_free(search.snapshot);
    em_solver_free(search.solver);
    em_answer_free(start);
    em_board_free(board);
    return search.code;
}

/* ---- Reporting ---- */

/* Returns false once the solver has returned, or must be waited for no longer. Near the deadline
 * there is no tick, so that saving a result does not delay the last one. */
static bool wait_for_tick(LimitedSearch *search) {
    const CommonSettings *const common = search->request->common;
    const double step = common->memory_limit ? TICK_SECONDS / MEMORY_CHECKS : TICK_SECONDS;
    const double due = elapsed(search) + TICK_SECONDS;
    if (search->returned)
        return false;
    uv_mutex_lock(&shared.lock);
    while (!search->returned && !search->forced_stop) {
        const double now = elapsed(search);
        if (signals_caught())
            search->deadline = fmin(search->deadline, now + certificate_seconds(&common->search));
        if (now >= search->deadline || system_is_over_limit())
            search->forced_stop = now >= search->deadline ? EM_STOP_TIME : EM_STOP_MEMORY;
        else if (now >= due && search->deadline > due)
            break;
        else
            (void)uv_cond_timedwait(&shared.news, &shared.lock,
                                    (uint64_t)(fmin(search->deadline - now, step) * 1e9));
    }
    uv_mutex_unlock(&shared.lock);
    return !search->returned && !search->forced_stop;
}

/* Brings the snapshot up to date, if there is a solver and the memory for it. */
static void take_snapshot(LimitedSearch *search, em_solver *solver) {
    em_result *const snapshot = solver ? em_solver_snapshot(solver) : NULL;
    if (snapshot) {
        em_result_free(search->snapshot);
        search->snapshot = snapshot;
    }
}

/* `result` is NULL if the board has not been read. It may yet be refused, so nothing is settled. */
static Outcome outcome_of(const LimitedSearch *search, const em_result *result, em_stop stop) {
    const CommonSettings *const common = search->request->common;
    Outcome outcome = {&common->search,
                       search->board,
                       .bound = EM_MAX_STRENGTH,
                       .stopped_by = stop,
                       .out_of_memory = stop == EM_STOP_MEMORY && !common->memory_limit,
                       .seconds = elapsed(search)};
    if (result)
        outcome_view(&outcome, result);
    outcome.filled_listing = outcome.stopped_by == EM_STOP_MEMORY && stop != EM_STOP_MEMORY;
    return outcome;
}

/* The solver's own result if it has returned, and else its last snapshot. If the run ends while the
 * question is still being checked, a solver for the plain one gives the start and a true bound. */
static const em_result *final_result(LimitedSearch *search, em_stop stop) {
    const em_result *const result = search->result;
    if (result)
        return result;
    const em_options *const asked = &search->request->common->search;
    em_options options = options_default();
    em_solver *solver = search->solver, *plain = NULL;
    options.target = asked->target;
    options.certificate = options_certify(asked);
    if (!solver && search->board)
        (void)make_solver(search, options, &plain, &(Failure){0});
    take_snapshot(search, solver ? solver : plain);
    em_solver_free(plain);
    if (search->snapshot)
        em_result_conclude(search->snapshot, stop, 0);
    return search->snapshot;
}

/* Running out of memory is a stop like any other, with the best beam and a true bound. */
const Failure *search_failure(const LimitedSearch *search) {
    const bool has_failed = !search->forced_stop && search->failure.code &&
                            search->failure.error.code != EM_ERROR_MEMORY;
    return has_failed ? &search->failure : NULL;
}

static Outcome final_outcome(LimitedSearch *search) {
    pthread_mutex_lock(&shared.reading_start); /* so that no limit loses the start */
    pthread_mutex_unlock(&shared.reading_start);
    if (search->request->common->memory_limit)
        (void)system_limit_memory(0); /* writing the answer needs a little memory of its own */
    if (search_failure(search))
        return outcome_of(search, search->result, EM_STOP_NONE);
    const em_stop stop = signals_caught()       ? EM_STOP_CANCEL
                         : search->forced_stop  ? search->forced_stop
                         : search->failure.code ? EM_STOP_MEMORY
                                                : EM_STOP_NONE;
    return outcome_of(search, final_result(search, stop), stop);
}

bool search_wait(LimitedSearch *search, Outcome *outcome) {
    const CommonSettings *const common = search->request->common;
    em_step *const given = &search->given;
    while (wait_for_tick(search)) {
        take_snapshot(search, search->solver);
        *outcome = outcome_of(search, search->snapshot, EM_STOP_NONE);
        progress_show(&search->progress, common, outcome, false);
        if (outcome->answer && outcome->seconds >= given->seconds &&
            (outcome->strength != given->strength || outcome->bound != given->bound)) {
            *given = (em_step){outcome->seconds + SECONDS_BETWEEN_RESULTS, outcome->strength,
                               outcome->bound, EM_PHASE_NONE};
            return true;
        }
    }
    *outcome = final_outcome(search);
    progress_show(&search->progress, common, outcome, true);
    return false;
}

Outcome search_finish(LimitedSearch *search) {
    Outcome outcome;
    while (search_wait(search, &outcome))
        continue;
    return outcome;
}
