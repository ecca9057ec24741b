#include "solving.h"

#include "api/options.h"
#include "files.h"
#include "optima.h"
#include "unit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FLOW_AREA = 10, FLOW_FULL_SIZE_EVERY = 25 };

OracleBoard small_board_for(Request request, int seed) {
    const bool any_size = !is_cross_check(request) || seed % FLOW_FULL_SIZE_EVERY == 0;
    for (uint64_t attempt = 0;; attempt++) {
        const OracleBoard board = oracle_small_board((uint64_t)seed + (attempt << 32));
        if (any_size || board.height * board.width <= FLOW_AREA)
            return board;
    }
}

em_board *board_from_set(const char *path) {
    char whole[sizeof BOARDS_DIR + 64];
    (void)snprintf(whole, sizeof whole, "%s/%s", BOARDS_DIR, path);
    char *const text = file_read(whole);
    em_board *board = NULL;
    assert_int_equal(em_board_parse(text, strlen(text), &board, NULL), EM_OK);
    free(text);
    return board;
}

em_board *to_board(const OracleBoard *board) {
    const OracleText file = oracle_board_text(board);
    em_board *parsed = NULL;
    assert_int_equal(em_board_parse(file.text, strlen(file.text), &parsed, NULL), EM_OK);
    return parsed;
}

OracleBoard from_board(const em_board *board) {
    OracleBoard copy = {.height = em_board_height(board), .width = em_board_width(board)};
    assert_true(copy.height <= ORACLE_MAX_SIDE && copy.width <= ORACLE_MAX_SIDE);
    for (int row = 0; row < copy.height; row++)
        for (int column = 0; column < copy.width; column++)
            copy.cells[row][column] = em_board_cell(board, row, column);
    copy.hole_count = em_board_hole_count(board);
    for (int i = 0; i < copy.hole_count; i++)
        em_board_hole(board, i, &copy.holes[i].x, &copy.holes[i].y);
    return copy;
}

em_answer *to_answer(const OracleBoard *board, const em_board *parsed, const OracleAnswer *answer) {
    const OracleText file = oracle_answer_text(board, answer);
    em_answer *start = NULL;
    assert_int_equal(
        em_answer_parse(parsed, file.text, strlen(file.text), EM_READ_STRICT, &start, NULL), EM_OK);
    return start;
}

em_options *to_options(Request request) {
    em_options *options = em_options_new();
    assert_non_null(options);
    assert_int_equal(em_options_set_backend(options, request.backend), EM_OK);
    assert_int_equal(em_options_set_encoding(options, request.encoding), EM_OK);
    assert_int_equal(em_options_set_presolve(options, !request.bare), EM_OK);
    assert_int_equal(em_options_set_gap(options, request.gap), EM_OK);
    assert_int_equal(em_options_set_seed(options, request.seed), EM_OK);
    assert_int_equal(em_options_set_target(options, request.target), EM_OK);
    if (request.threads)
        assert_int_equal(em_options_set_threads(options, request.threads), EM_OK);
    return options;
}

OracleAnswer from_answer(const OracleBoard *board, const em_answer *answer) {
    OracleAnswer copy = {0};
    em_answer_entry(answer, &copy.entry.x, &copy.entry.y);
    for (int row = 0; row < board->height; row++)
        for (int column = 0; column < board->width; column++)
            copy.cells[row][column] = em_answer_cell(answer, row, column);
    return copy;
}

int traced_strength(const OracleBoard *board, const em_result *result) {
    if (!em_result_answer(result))
        return 0;
    const OracleAnswer answer = from_answer(board, em_result_answer(result));
    return oracle_trace(board, &answer);
}

static void print_request(const OracleBoard *board, Request request) {
    print_error("backend %d, encoding %d, bare %d, seed %llu, threads %d, target %d\n",
                request.backend, request.encoding, request.bare, (unsigned long long)request.seed,
                request.threads, request.target);
    print_error("%s", oracle_board_text(board).text);
    if (request.start)
        print_error("start:\n%s", oracle_answer_text(board, request.start).text);
}

static em_result *solve(const OracleBoard *board, Request request) {
    em_board *parsed = to_board(board);
    em_options *options = to_options(request);
    em_answer *start = request.start ? to_answer(board, parsed, request.start) : NULL;
    assert_int_equal(em_options_set_start(options, start), EM_OK);
    em_answer *known = request.known ? to_answer(board, parsed, request.known) : NULL;
    options->known = known;
    em_result *result = NULL;
    em_error error;
    const em_code code = em_solve(parsed, options, &result, &error);
    em_answer_free(start);
    em_answer_free(known);
    em_options_free(options);
    em_board_free(parsed);
    if (code != EM_OK) {
        print_request(board, request);
        fail_msg("em_solve: %s", error.message);
    }
    return result;
}

static em_status due_status(int target, int optimum) {
    if (target)
        return target <= optimum ? EM_STATUS_REACHABLE : EM_STATUS_UNREACHABLE;
    return optimum ? EM_STATUS_OPTIMAL : EM_STATUS_INFEASIBLE;
}

/* What is wrong with the result, or NULL. */
static const char *find_fault(const OracleBoard *board, Request request, int optimum,
                              const em_result *result) {
    const int strength = em_result_strength(result), bound = em_result_bound(result);
    if (traced_strength(board, result) != strength || !em_result_answer(result) != !strength)
        return "the answer does not have the strength";
    if (strength > optimum || bound < optimum)
        return "the optimum is not between the strength and the bound";
    if (em_result_status(result) != due_status(request.target, optimum))
        return "wrong status";
    if (request.target ? strength < request.target && bound >= request.target : strength != bound)
        return "the strength and the bound do not prove the status";
    if (request.start && strength < oracle_trace(board, request.start))
        return "the answer is weaker than the start";
    if (em_result_stopped_by(result) != EM_STOP_NONE)
        return "stopped with no limit";
    if (!(em_result_seconds(result) >= 0))
        return "the time is not a duration";
    if (em_result_settled_by(result) == EM_PHASE_NONE)
        return "settled by nothing";
    if (em_result_backend(result) != request.backend ||
        em_result_encoding(result) != request.encoding)
        return "another backend or encoding ran";
    return NULL;
}

static void judge_and_free(const OracleBoard *board, Request request, int optimum,
                           em_result *result) {
    const char *fault = find_fault(board, request, optimum, result);
    if (fault) {
        print_request(board, request);
        print_error("optimum %d, but status %d, strength %d, bound %d\n", optimum,
                    em_result_status(result), em_result_strength(result), em_result_bound(result));
    }
    em_result_free(result);
    if (fault)
        fail_msg("%s", fault);
}

bool backend_ran(const em_result *result, em_backend backend) {
    static const em_counter COUNTERS[] = {[EM_BACKEND_SAT] = EM_COUNTER_SAT_CALLS,
                                          [EM_BACKEND_ILP] = EM_COUNTER_LP_SOLVES,
                                          [EM_BACKEND_SWEEP] = EM_COUNTER_STATES};
    if (backend == EM_BACKEND_AUTO)
        return backend_ran(result, EM_BACKEND_SAT) || backend_ran(result, EM_BACKEND_ILP);
    return em_result_counter(result, COUNTERS[backend]) > 0;
}

bool expect_optimum(const OracleBoard *board, Request request, int optimum) {
    em_result *result = solve(board, request);
    const bool ran = backend_ran(result, request.backend);
    judge_and_free(board, request, optimum, result);
    return ran;
}

typedef struct {
    Request request;
    int *searched; /* the boards so far on which the backend ran */
} KnownRun;

static void expect_known(const KnownBoard *known, const void *context) {
    const KnownRun *run = context;
    *run->searched += expect_optimum(&known->board, run->request, known->optimum);
}

int expect_known_optima(const char *prefix, int count, Request request) {
    int searched = 0;
    each_known_board(prefix, count, expect_known, &(KnownRun){request, &searched});
    return searched;
}

int solved_optimum(const OracleBoard *board, Request request) {
    em_result *result = solve(board, request);
    const int optimum = em_result_strength(result);
    judge_and_free(board, request, optimum, result);
    return optimum;
}
