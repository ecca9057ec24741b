/* A limit on a large board ends even a stage that cannot pause. The clock here stands still until a
 * chosen poll, and then jumps past the limit, so nothing depends on the machine's speed. */
#include "exactmirrors.h"
#include "support/unit.h"

#include <stdatomic.h>
#include <time.h>

enum { SIDE = 250, CELLS = SIDE * SIDE, LIMIT_SECONDS = 10 };

static atomic_bool late;

/* It takes the place of the C library's. */
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
int clock_gettime(clockid_t clock, struct timespec *now) {
    (void)clock;
    *now = (struct timespec){.tv_sec = late ? 2 * LIMIT_SECONDS : 0};
    return 0;
}

typedef struct {
    em_backend backend;
    em_encoding encoding;
    bool bare, certifies, explains;
    int threads;
} Manner;

typedef struct {
    int last_poll;
    atomic_int polls;
    atomic_int strength_in_time;
} Watch;

static bool count_poll(void *context) {
    Watch *const watch = context;
    if (++watch->polls == watch->last_poll)
        late = true;
    return false;
}

static void note_progress(const em_result *so_far, void *context) {
    if (!late)
        ((Watch *)context)->strength_in_time = em_result_strength(so_far);
}

static em_board *large_board(const char *family) {
    em_board *board = NULL;
    const em_recipe recipe = {.family = family, .height = SIDE, .width = SIDE, .seed = 1};
    assert_int_equal(em_board_from_recipe(&recipe, &board, NULL), EM_OK);
    return board;
}

static em_result *solve_watched(const em_board *board, Manner manner, Watch *watch) {
    em_options *const options = em_options_new();
    em_options_set_backend(options, manner.backend);
    em_options_set_encoding(options, manner.encoding);
    em_options_set_presolve(options, !manner.bare);
    em_options_set_certificate(options, manner.certifies);
    em_options_set_explain(options, manner.explains);
    em_options_set_threads(options, manner.threads);
    em_options_set_time_limit(options, LIMIT_SECONDS);
    em_options_set_cancel(options, count_poll, watch);
    em_options_set_progress(options, note_progress, watch);
    late = false;
    em_result *result = NULL;
    assert_int_equal(em_solve(board, options, &result, NULL), EM_OK);
    em_options_free(options);
    return result;
}

/* Making a beam or a certificate takes passes over the whole board, so none may follow the limit.
 * With one thread, the beam from before it is therefore the result. */
static void expect_stop_at(const em_board *board, Manner manner, int last_poll) {
    Watch watch = {.last_poll = last_poll};
    em_result *const result = solve_watched(board, manner, &watch);
    const em_answer *const answer = em_result_answer(result);
    em_verdict verdict = {0};
    assert_int_equal(em_result_stopped_by(result), EM_STOP_TIME);
    assert_true(!answer || em_check(board, answer, &verdict));
    assert_int_equal(em_result_strength(result), verdict.strength);
    assert_in_range(em_result_bound(result), verdict.strength + 1, 4 * CELLS);
    assert_in_range(watch.strength_in_time, manner.threads == 1 ? verdict.strength : 0,
                    verdict.strength);
    assert_null(em_result_certificate(result));
    em_result_free(result);
}

TEST(no_stage_goes_on_after_the_limit) {
    static const Manner MANNERS[] = {
        {.threads = 1},
        {.threads = 1, .certifies = true},
        {.threads = 1, .explains = true},
        {.threads = 1, .backend = EM_BACKEND_SAT, .bare = true},
        {.threads = 1, .backend = EM_BACKEND_ILP, .encoding = EM_ENCODING_FLOW, .bare = true},
        {.threads = 2, .bare = true}};
    em_board *const board = large_board("mixed");
    for (size_t i = 0; i < sizeof MANNERS / sizeof *MANNERS; i++)
        for (int last_poll = 1; last_poll < 300; last_poll += 1 + last_poll)
            expect_stop_at(board, MANNERS[i], last_poll);
    em_board_free(board);
}

/* The first beams pass a free cell at most once, and a rough one on an open board passes nearly all
 * twice. Making it is the longest work that cannot pause. */
TEST(polls_are_a_few_cells_apart) {
    enum { CELLS_PER_POLL = 1000 };
    em_board *const board = large_board("open");
    em_result *const early =
        solve_watched(board, (Manner){.threads = 1}, &(Watch){.last_poll = CELLS / CELLS_PER_POLL});
    em_result *const later =
        solve_watched(board, (Manner){.threads = 1}, &(Watch){.last_poll = CELLS / 100});
    assert_in_range(em_result_strength(early), 1, 2 * CELLS);
    assert_in_range(em_result_strength(later), 3 * CELLS, 4 * CELLS);
    em_result_free(later);
    em_result_free(early);
    em_board_free(board);
}
