/* The solver handle: snapshots and interrupts from other threads and from callbacks. */
#include "support/optima.h"
#include "support/pairs.h"

#include <pthread.h>
#include <time.h>

/* The callbacks may run on other threads, where cmocka cannot assert. */
typedef struct {
    const KnownBoard *known;
    em_solver *solver;
    _Atomic int faults, snapshots;
    _Atomic bool done;
} Onlooker;

static void look(Onlooker *onlooker) {
    em_result *const snapshot = em_solver_snapshot(onlooker->solver);
    onlooker->faults +=
        traced_strength(&onlooker->known->board, snapshot) != em_result_strength(snapshot) ||
        em_result_bound(snapshot) < onlooker->known->optimum;
    onlooker->snapshots++;
    em_result_free(snapshot);
}

static void look_on_progress(const em_result *so_far, void *onlooker) {
    (void)so_far;
    look(onlooker);
}

static void *keep_looking(void *context) {
    Onlooker *const onlooker = context;
    while (!onlooker->done)
        look(onlooker);
    return NULL;
}

/* The board is too wide for the sweep, which would settle it before a second thread is started. */
TEST(snapshots_are_true_from_any_thread_and_callback) {
    const KnownBoard known = known_board("20x20/pillars");
    Onlooker onlooker = {.known = &known};
    em_board *const board = to_board(&known.board);
    em_options *const options = to_options((Request){.threads = 2});
    assert_int_equal(em_options_set_progress(options, look_on_progress, &onlooker), EM_OK);
    assert_int_equal(em_solver_new(board, options, &onlooker.solver, NULL), EM_OK);
    em_options_free(options);
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, keep_looking, &onlooker), 0);
    assert_int_equal(em_solver_run(onlooker.solver, NULL), EM_OK);
    onlooker.done = true;
    assert_int_equal(pthread_join(thread, NULL), 0);
    assert_true(onlooker.faults == 0 && onlooker.snapshots > 1);
    assert_int_equal(em_result_status(em_solver_result(onlooker.solver)), EM_STATUS_OPTIMAL);
    assert_int_equal(em_result_strength(em_solver_result(onlooker.solver)), known.optimum);
    assert_true(backend_ran(em_solver_result(onlooker.solver), EM_BACKEND_AUTO));
    assert_int_equal(em_solver_run(onlooker.solver, NULL), EM_ERROR_ARGUMENT);
    em_solver_free(onlooker.solver);
    em_board_free(board);
}

typedef struct {
    em_solver *solver;
    em_backend backend;
    _Atomic bool done;
} Interrupter;

static void *interrupt_once_the_backend_runs(void *context) {
    Interrupter *const interrupter = context;
    for (bool running = false; !running && !interrupter->done;) {
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
        em_result *const snapshot = em_solver_snapshot(interrupter->solver);
        running = backend_ran(snapshot, interrupter->backend);
        em_result_free(snapshot);
    }
    em_solver_interrupt(interrupter->solver);
    return NULL;
}

/* No search could prove this board within the test's time-out. */
TEST_CASES(another_thread_can_interrupt, BOTH_BACKENDS(another_thread_can_interrupt),
           PAIR_TEST(another_thread_can_interrupt, AUTO, TRAIL)) {
    Interrupter interrupter = {.backend = request_of(state).backend};
    em_options *const options = to_options(request_of(state));
    em_board *board = NULL;
    pthread_t thread;
    assert_int_equal(em_board_generate("knight", 70, 70, 1, &board, NULL), EM_OK);
    assert_int_equal(em_solver_new(board, options, &interrupter.solver, NULL), EM_OK);
    assert_int_equal(pthread_create(&thread, NULL, interrupt_once_the_backend_runs, &interrupter),
                     0);
    const em_code code = em_solver_run(interrupter.solver, NULL);
    interrupter.done = true;
    assert_int_equal(pthread_join(thread, NULL), 0);
    assert_int_equal(code, EM_OK);
    const em_result *const result = em_solver_result(interrupter.solver);
    assert_int_equal(em_result_stopped_by(result), EM_STOP_CANCEL);
    assert_true(backend_ran(result, interrupter.backend));
    em_solver_free(interrupter.solver);
    em_options_free(options);
    em_board_free(board);
}

TEST(the_start_is_there_before_the_run) {
    const KnownBoard known = known_board("statement/");
    OracleAnswer best;
    const int optimum = oracle_optimum(&known.board, &best);
    em_board *const board = to_board(&known.board);
    em_answer *const start = to_answer(&known.board, board, &best);
    em_options *const options = to_options((Request){0});
    em_solver *solver = NULL;
    assert_int_equal(em_options_set_start(options, start), EM_OK);
    assert_int_equal(em_solver_new(board, options, &solver, NULL), EM_OK);
    em_answer_free(start);
    em_options_free(options);
    em_result *const snapshot = em_solver_snapshot(solver);
    em_solver_free(solver);
    assert_int_equal(traced_strength(&known.board, snapshot), optimum);
    assert_int_equal(em_result_status(snapshot), EM_STATUS_FEASIBLE);
    em_result_free(snapshot);
    em_board_free(board);
}

/* The very first beam takes the shortest way to a flat mirror, and is passed over. */
static void stop_at_first_beam(const em_result *so_far, void *solver) {
    if (em_result_mirrors(so_far) > 1)
        em_solver_interrupt(*(em_solver **)solver);
}

/* That beam comes before any work on the whole graph, which takes a second. */
static void expect_useful_first_beam(em_recipe recipe, int weakest) {
    em_board *board = NULL;
    em_solver *solver = NULL;
    em_options *const options = to_options((Request){0});
    assert_int_equal(em_board_from_recipe(&recipe, &board, NULL), EM_OK);
    assert_int_equal(em_options_set_progress(options, stop_at_first_beam, (void *)&solver), EM_OK);
    assert_int_equal(em_solver_new(board, options, &solver, NULL), EM_OK);
    assert_int_equal(em_solver_run(solver, NULL), EM_OK);
    const em_result *const result = em_solver_result(solver);
    assert_true(em_check(board, em_result_answer(result), NULL));
    assert_true(em_result_strength(result) > weakest);
    em_solver_free(solver);
    em_options_free(options);
    em_board_free(board);
}

/* One of the two holes of the second board is walled in. */
TEST(the_first_beam_of_a_huge_board_is_useful) {
    enum { TWENTIETH = 200000, FORTIETH = 100000 }; /* of what any board allows */
    expect_useful_first_beam(
        (em_recipe){.family = "dense", .height = 1000, .width = 1000, .seed = 1}, TWENTIETH);
    expect_useful_first_beam(
        (em_recipe){.family = "mixed", .height = 1000, .width = 1000, .seed = 1, .holes = 2},
        FORTIETH);
    expect_useful_first_beam(
        (em_recipe){.family = "maze", .height = 1000, .width = 1000, .seed = 5}, FORTIETH);
}
