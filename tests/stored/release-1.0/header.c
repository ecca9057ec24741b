/* A user's program of release 1.0, with every function, constant and layout of its header. It is
 * compiled against that header and against today's, and linked with today's library. Never adapt
 * it to a change. */
#include <exactmirrors.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

static int failures;

static void expect(bool holds, const char *text, int line) {
    if (!holds) {
        (void)fprintf(stderr, "header.c:%d: %s\n", line, text);
        failures++;
    }
}

#define EXPECT(condition) expect(condition, #condition, __LINE__)
#define FIELD(type, field, offset, size)                                                           \
    _Static_assert(offsetof(type, field) == (offset) && sizeof((type){0}.field) == (size), #field)

FIELD(em_error, code, 0, 4);
FIELD(em_error, line, 4, 4);
FIELD(em_error, column, 8, 4);
FIELD(em_error, message, 12, 256);
FIELD(em_error, excerpt, 268, 128);
FIELD(em_verdict, strength, 0, 4);
FIELD(em_verdict, x, 4, 4);
FIELD(em_verdict, y, 8, 4);
FIELD(em_verdict, reason, 12, 128);
FIELD(em_mission, height, 0, 4);
FIELD(em_mission, width, 4, 4);
FIELD(em_mission, points, 8, 4);
FIELD(em_mission, alpha, 12, 4);
FIELD(em_mission, beta, 16, 4);
_Static_assert(sizeof(em_error) == 396 && sizeof(em_verdict) == 140 && sizeof(em_mission) == 20,
               "sizes");
_Static_assert(EM_OK == 0 && EM_ERROR_INPUT == 1 && EM_ERROR_ARGUMENT == 2 &&
                   EM_ERROR_MEMORY == 3 && EM_ERROR_INTERNAL == 4,
               "em_code");
_Static_assert(EM_READ_STRICT == 0 && EM_READ_LENIENT == 1, "em_reading");
_Static_assert(EM_BACKEND_AUTO == 0 && EM_BACKEND_SAT == 1 && EM_BACKEND_ILP == 2, "em_backend");
_Static_assert(EM_ENCODING_TRAIL == 0 && EM_ENCODING_FLOW == 1, "em_encoding");
_Static_assert(EM_STATUS_UNKNOWN == 0 && EM_STATUS_FEASIBLE == 1 && EM_STATUS_OPTIMAL == 2 &&
                   EM_STATUS_INFEASIBLE == 3 && EM_STATUS_REACHABLE == 4 &&
                   EM_STATUS_UNREACHABLE == 5,
               "em_status");
_Static_assert(EM_STOP_NONE == 0 && EM_STOP_TIME == 1 && EM_STOP_CANCEL == 2 && EM_STOP_MEMORY == 3,
               "em_stop");

/* The best beam crosses one cell and is sent back from the centre of the other: 2 + 1. */
static const char BOARD[] = "1 2\n??\n1\n0 1\n";
static const char ANSWER[] = "0 1\n.|\n";

static void use_board(const em_board *board) {
    int x = -1, y = -1;
    char text[32];
    EXPECT(em_board_height(board) == 1 && em_board_width(board) == 2);
    EXPECT(em_board_cell(board, 0, 1) == '?' && em_board_cell(board, 1, 0) == 0);
    EXPECT(em_board_hole_count(board) == 1 && em_board_hole(board, 0, &x, &y) && x == 0 && y == 1);
    EXPECT(em_board_format(board, text, sizeof text) == strlen(BOARD) && !strcmp(text, BOARD));
    EXPECT(!em_board_note(board, 0));
    em_board *other = NULL;
    em_error error;
    EXPECT(em_board_parse("1 2\n?x\n", 7, &other, &error) == EM_ERROR_INPUT);
    EXPECT(error.code == EM_ERROR_INPUT && error.line == 2 && error.column == 2);
    EXPECT(error.message[0] && !strcmp(error.excerpt, "?x"));
    EXPECT(em_board_generate("mixed", 3, 4, 1, &other, NULL) == EM_OK &&
           em_board_width(other) == 4);
    em_board_free(other);
}

static void use_answer(const em_board *board, const em_answer *answer) {
    int x = -1, y = -1;
    char text[32];
    em_verdict verdict;
    em_answer_entry(answer, &x, &y);
    EXPECT(x == 0 && y == 1 && em_answer_cell(answer, 0, 1) == '|' && !em_answer_note(answer, 0));
    EXPECT(em_answer_format(answer, text, sizeof text) == strlen(ANSWER) && !strcmp(text, ANSWER));
    EXPECT(em_check(board, answer, &verdict) && verdict.strength == 3 && !verdict.reason[0]);
    em_answer *other = NULL;
    EXPECT(em_answer_parse(board, "0, 1\n..\n", 8, EM_READ_LENIENT, &other, NULL) == EM_OK);
    EXPECT(!em_check(board, other, &verdict) && verdict.x == 4 && verdict.y == 1);
    em_answer_free(other);
    em_mission mission;
    EXPECT(em_mission_get(12, &mission) && mission.height == 9 && mission.width == 20);
    EXPECT(mission.points == 11 && mission.alpha == 320 && mission.beta == 396);
    EXPECT(em_score_tenths(10, 20, 30, 25) == 80);
}

static void note_progress(const em_result *so_far, void *user) {
    *(int *)user = em_result_strength(so_far);
}

static bool never(void *user) {
    return user != NULL;
}

static void use_solver(const em_board *board, em_backend backend, em_encoding encoding) {
    const em_progress_fn progress = note_progress;
    const em_cancel_fn cancel = never;
    int seen = 0;
    em_options *options = em_options_new();
    EXPECT(em_options_set_backend(options, backend) == EM_OK);
    EXPECT(em_options_set_encoding(options, encoding) == EM_OK);
    EXPECT(em_options_set_time_limit(options, INFINITY) == EM_OK);
    EXPECT(em_options_set_threads(options, 0) == EM_ERROR_ARGUMENT);
    EXPECT(em_options_set_seed(options, 7) == EM_OK);
    EXPECT(em_options_set_certificate(options, true) == EM_OK);
    EXPECT(em_options_set_progress(options, progress, &seen) == EM_OK);
    EXPECT(em_options_set_cancel(options, cancel, NULL) == EM_OK);
    em_result *result = NULL;
    EXPECT(em_solve(board, options, &result, NULL) == EM_OK && seen == 3);
    em_result *copy = em_result_copy(result);
    em_result_free(result);
    EXPECT(em_result_status(copy) == EM_STATUS_OPTIMAL && em_result_bound(copy) == 3);
    EXPECT(em_result_backend(copy) == backend && em_result_encoding(copy) == encoding);
    EXPECT(em_result_stopped_by(copy) == EM_STOP_NONE && em_result_seconds(copy) >= 0);
    EXPECT(strstr(em_result_certificate(copy), "claim optimum 3") != NULL);
    use_answer(board, em_result_answer(copy));
    EXPECT(em_options_set_start(options, em_result_answer(copy)) == EM_OK);
    for (int target = 3; target <= 4; target++) {
        EXPECT(em_options_set_target(options, target) == EM_OK);
        EXPECT(em_solve(board, options, &result, NULL) == EM_OK);
        EXPECT(em_result_status(result) ==
               (target == 3 ? EM_STATUS_REACHABLE : EM_STATUS_UNREACHABLE));
        em_result_free(result);
    }
    em_result_free(copy);
    em_options_free(options);
}

int main(void) {
    em_board *board = NULL;
    EXPECT(!strncmp(em_version(), "1.", 2));
    if (em_board_parse(BOARD, strlen(BOARD), &board, NULL) != EM_OK)
        return 1;
    use_board(board);
    use_solver(board, EM_BACKEND_SAT, EM_ENCODING_TRAIL);
    use_solver(board, EM_BACKEND_ILP, EM_ENCODING_FLOW);
    em_board_free(board);
    return failures > 0;
}
