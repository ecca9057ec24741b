/* exactmirrors: an exact solver for the laser-and-mirrors puzzle "Survival Signal".
 *
 *     const char text[] = "1 2\n??\n1\n0 1\n";
 *     em_board *board = NULL;
 *     em_result *result = NULL;
 *     em_error error;
 *     if (em_board_parse(text, sizeof text - 1, &board, &error) == EM_OK &&
 *         em_solve(board, NULL, &result, &error) == EM_OK)
 *         printf("%d\n", em_result_strength(result)); // 3
 *     em_result_free(result);
 *     em_board_free(board);
 *
 * The library never prints, exits or installs a signal handler. It has no global settings, and a
 * const handle may be used from several threads at once. Each `_free` accepts NULL, and each
 * `error` parameter may be NULL. */
#ifndef EXACTMIRRORS_H
#define EXACTMIRRORS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The release, as "major.minor.patch". */
const char *em_version(void);

/* ---- Errors ---- */

typedef enum em_code {
    EM_OK = 0,
    EM_ERROR_INPUT = 1,    /* malformed text */
    EM_ERROR_ARGUMENT = 2, /* a value out of range, or options that do not go together */
    EM_ERROR_MEMORY = 3,
    EM_ERROR_INTERNAL = 4 /* a self-check failed: a fault of this library */
} em_code;

typedef struct em_error {
    em_code code;
    int line;          /* from 1; 0 when the error has no place in a text */
    int column;        /* from 1, in characters; 0 when the whole line is meant */
    char message[256]; /* the cause, in UTF-8, without the place */
    char excerpt[128]; /* the text at that place, safe to print; may be empty */
} em_error;

/* ---- Boards and answers ---- */

typedef struct em_board em_board;
typedef struct em_answer em_answer;

em_code em_board_parse(const char *text, size_t size, em_board **board, em_error *error);
/* The board that `exactmirrors generate` gives for this family (such as "mixed"), size and seed. */
em_code em_board_generate(const char *family, int height, int width, uint64_t seed,
                          em_board **board, em_error *error);
void em_board_free(em_board *board);
int em_board_height(const em_board *board);
int em_board_width(const em_board *board);
/* One of `? . / \ | - @`, or 0 outside the board. Rows and columns count from 0. */
char em_board_cell(const em_board *board, int row, int column);
int em_board_hole_count(const em_board *board);
/* False when there is no hole of that index. */
bool em_board_hole(const em_board *board, int index, int *x, int *y);
/* Writes the contest's board format as snprintf does, and returns its full length. */
size_t em_board_format(const em_board *board, char *buffer, size_t size);
/* What the reader had to reinterpret, one sentence each; NULL after the last. */
const char *em_board_note(const em_board *board, int index);

typedef enum em_reading {
    EM_READ_STRICT = 0, /* as a contest's judge: only white space and line ends may vary */
    EM_READ_LENIENT = 1 /* with the variations that boards may have */
} em_reading;

/* Reads an answer of the board's size. em_check says whether it is a valid one. */
em_code em_answer_parse(const em_board *board, const char *text, size_t size, em_reading reading,
                        em_answer **answer, em_error *error);
void em_answer_free(em_answer *answer);
void em_answer_entry(const em_answer *answer, int *x, int *y);
/* As em_board_cell; a valid answer has no `?`. */
char em_answer_cell(const em_answer *answer, int row, int column);
/* Writes the contest's answer format as snprintf does, and returns its full length. */
size_t em_answer_format(const em_answer *answer, char *buffer, size_t size);
/* As em_board_note. */
const char *em_answer_note(const em_answer *answer, int index);

/* ---- Checking and scoring ---- */

typedef struct em_verdict {
    int strength;     /* 0 when the answer is invalid */
    int x, y;         /* where an invalid answer fails, in the board's coordinates */
    char reason[128]; /* why it is invalid; empty when it is valid */
} em_verdict;

/* Traces the answer by the rules and returns whether it is valid. */
bool em_check(const em_board *board, const em_answer *answer, em_verdict *verdict);

typedef struct em_mission {
    int height, width;
    int points; /* full marks */
    int alpha, beta;
} em_mission;

/* The contest's missions 1 to 12; false for any other number. */
bool em_mission_get(int number, em_mission *mission);
/* The score in tenths of a point, or -1 unless points >= 0, strength >= 0 and 0 < alpha < beta. */
int64_t em_score_tenths(int points, int alpha, int beta, int strength);

/* ---- Solving ---- */

typedef struct em_options em_options;
typedef struct em_result em_result;

typedef enum em_backend { EM_BACKEND_AUTO = 0, EM_BACKEND_SAT = 1, EM_BACKEND_ILP = 2 } em_backend;
typedef enum em_encoding { EM_ENCODING_TRAIL = 0, EM_ENCODING_FLOW = 1 } em_encoding;

typedef enum em_status {
    EM_STATUS_UNKNOWN = 0,    /* stopped early: no beam yet, or the target is undecided */
    EM_STATUS_FEASIBLE = 1,   /* stopped early with a beam; only without a target */
    EM_STATUS_OPTIMAL = 2,    /* only without a target */
    EM_STATUS_INFEASIBLE = 3, /* the board has no valid beam; only without a target */
    EM_STATUS_REACHABLE = 4,  /* only with a target */
    EM_STATUS_UNREACHABLE = 5 /* only with a target */
} em_status;

typedef enum em_stop {
    EM_STOP_NONE = 0,
    EM_STOP_TIME = 1,
    EM_STOP_CANCEL = 2,
    EM_STOP_MEMORY = 3
} em_stop;

/* Called when the beam or the bound has improved, never twice at once, perhaps on another thread.
 * `so_far` is valid during the call. */
typedef void (*em_progress_fn)(const em_result *so_far, void *user);
/* Polled often, from every solving thread; return true to stop. */
typedef bool (*em_cancel_fn)(void *user);

/* The defaults: auto, trail, one thread, seed 0, no limit, no target. NULL when out of memory. */
em_options *em_options_new(void);
void em_options_free(em_options *options);
/* A setter returns EM_ERROR_ARGUMENT, and changes nothing, for a value out of range. */
em_code em_options_set_backend(em_options *options, em_backend backend);
em_code em_options_set_encoding(em_options *options, em_encoding encoding);
/* Wall-clock seconds from the start of em_solve, at least 0; INFINITY for none. */
em_code em_options_set_time_limit(em_options *options, double seconds);
/* 1 to 64. With one thread, a run that finishes always gives the same answer. */
em_code em_options_set_threads(em_options *options, int threads);
em_code em_options_set_seed(em_options *options, uint64_t seed);
/* Asks only whether a beam of at least this strength exists; 0 asks for the optimum. */
em_code em_options_set_target(em_options *options, int strength);
/* A valid answer to begin from, or NULL. It is not copied, and must outlive em_solve. */
em_code em_options_set_start(em_options *options, const em_answer *start);
/* Asks for a certificate of the result, which exactmirrors-verify can check. The result's bound is
 * then the one that the certificate proves, and a tenth of the time limit is kept for
 * writing it. */
em_code em_options_set_certificate(em_options *options, bool wanted);
em_code em_options_set_progress(em_options *options, em_progress_fn progress, void *user);
em_code em_options_set_cancel(em_options *options, em_cancel_fn cancel, void *user);

/* Solves the board; NULL options are the defaults. A limit or a cancel is no error. After
 * EM_ERROR_MEMORY, *result still holds the best answer and bound so far, unless it is NULL. */
em_code em_solve(const em_board *board, const em_options *options, em_result **result,
                 em_error *error);

/* NULL when out of memory. */
em_result *em_result_copy(const em_result *result);
void em_result_free(em_result *result);
em_status em_result_status(const em_result *result);
/* 0 with no beam. */
int em_result_strength(const em_result *result);
/* No beam on the board is stronger than this. */
int em_result_bound(const em_result *result);
/* Owned by the result; NULL with no beam. It has been traced by the rules. */
const em_answer *em_result_answer(const em_result *result);
/* The certificate's text, owned by the result. NULL if it was not asked for, in a progress
 * callback, and perhaps after EM_ERROR_MEMORY. */
const char *em_result_certificate(const em_result *result);
/* The backend that ran: never EM_BACKEND_AUTO. */
em_backend em_result_backend(const em_result *result);
em_encoding em_result_encoding(const em_result *result);
em_stop em_result_stopped_by(const em_result *result);
double em_result_seconds(const em_result *result);

#ifdef __cplusplus
}
#endif

#endif
