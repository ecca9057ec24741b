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
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

/* The release, as "major.minor.patch". */
const char *em_version(void);

/* ---- Errors ---- */

typedef enum em_code {
    EM_OK = 0,
    EM_ERROR_INPUT = 1,    /* malformed text */
    EM_ERROR_ARGUMENT = 2, /* a value out of range, or options that do not go together */
    EM_ERROR_MEMORY = 3,
    EM_ERROR_INTERNAL = 4, /* a self-check failed: a fault of this library */
    EM_ERROR_OUTPUT = 5    /* the caller's em_write_fn returned false */
} em_code;

typedef struct em_error {
    em_code code;
    int line;          /* from 1; 0 when the error has no place in a text */
    int column;        /* from 1, in characters; 0 when the whole line is meant */
    char message[256]; /* the cause, in UTF-8, without the place */
    char excerpt[128]; /* the text at that place, safe to print; may be empty */
} em_error;

/* ---- Limits ---- */

/* Anything larger is refused at once. A later release may raise these. */
enum {
    EM_MAX_SIDE = 1000,                 /* a board's rows, or its columns */
    EM_MAX_MISSIONS = 1000,             /* in an em_table */
    EM_MAX_TABLE_BYTES = 1 << 20,       /* its text */
    EM_MAX_SHARE = 1000000,             /* in an em_recipe */
    EM_MAX_BOARD_BYTES = 16 << 20,      /* the text of a board or an answer */
    EM_MAX_SOLUTION_BYTES = 256 << 20,  /* an outside solver's output */
    EM_MAX_CERTIFICATE_BYTES = 1 << 30, /* a certificate */
    EM_MAX_TEXT_BYTES = 1 << 30         /* for em_text_decode */
};

/* ---- Text ---- */

/* Turns a file's bytes (UTF-8 or UTF-16 in either order, with or without a byte order mark, with
 * LF, CRLF or CR) into UTF-8 with LF, no mark and a 0 after its `length` bytes. What is no
 * character becomes U+FFFD. Every function here that reads text decodes it in this way by itself.
 */
em_code em_text_decode(const char *bytes, size_t size, char **text, size_t *length,
                       em_error *error);
void em_text_free(char *text);

typedef enum em_cleaning {
    EM_CLEAN_VALID = 0,    /* leaves valid UTF-8, as JSON needs */
    EM_CLEAN_PRINTABLE = 1 /* and nothing that a terminal would obey or hide, not even a line end */
} em_cleaning;

/* For a string of any bytes, such as a file's name: puts `?` for what must go, in place. */
void em_text_clean(char *string, em_cleaning cleaning);

/* Takes the next piece of a text; return false to stop. */
typedef bool (*em_write_fn)(const char *bytes, size_t size, void *user);

/* ---- Boards and answers ---- */

/* Cells have side 2: the cell in row r and column c has its centre at (x, y) = (2c + 1, 2r + 1),
 * and a hole is the middle of a side on the border. */

typedef struct em_board em_board;
typedef struct em_answer em_answer;

em_code em_board_parse(const char *text, size_t size, em_board **board, em_error *error);
/* A board that is all `?`, with no hole yet. */
em_code em_board_new(int height, int width, em_board **board, em_error *error);
/* A setter returns EM_ERROR_ARGUMENT, and changes nothing, for a place or a cell that cannot be. */
em_code em_board_set_cell(em_board *board, int row, int column, char cell);
em_code em_board_set_hole(em_board *board, int x, int y, bool open);
/* NULL when out of memory. */
em_board *em_board_copy(const em_board *board);
void em_board_free(em_board *board);
int em_board_height(const em_board *board);
int em_board_width(const em_board *board);
/* One of `? . / \ | - @`, or 0 outside the board. Rows and columns count from 0. */
char em_board_cell(const em_board *board, int row, int column);
/* All height * width cells, row by row, with no 0 after them. Owned by the board. */
const char *em_board_cells(const em_board *board);
bool em_board_has_hole(const em_board *board, int x, int y);
int em_board_hole_count(const em_board *board);
/* False when there is no hole of that index. */
bool em_board_hole(const em_board *board, int index, int *x, int *y);
/* Writes the contest's board format as snprintf does, and returns its full length. */
size_t em_board_format(const em_board *board, char *buffer, size_t size);
/* What the reader had to reinterpret, one sentence each; NULL after the last. */
const char *em_board_note(const em_board *board, int index);
/* Identifies the cells and holes, however their file is laid out; the same in every release.
 * Stored files hold it as 16 lower-case hexadecimal digits. */
uint64_t em_board_fingerprint(const em_board *board);

typedef enum em_reading {
    EM_READ_STRICT = 0, /* as a contest's judge: only white space and line ends may vary */
    EM_READ_LENIENT = 1 /* with the variations that boards may have */
} em_reading;

/* Reads an answer of the board's size. em_check says whether it is a valid one. */
em_code em_answer_parse(const em_board *board, const char *text, size_t size, em_reading reading,
                        em_answer **answer, em_error *error);
/* The board's cells with `.` for each `?`, and the entry (0, 0), which is no hole. */
em_code em_answer_new(const em_board *board, em_answer **answer, em_error *error);
/* As em_board_set_cell. Neither setter looks at the rules: em_check does. */
em_code em_answer_set_cell(em_answer *answer, int row, int column, char cell);
void em_answer_set_entry(em_answer *answer, int x, int y);
/* NULL when out of memory. */
em_answer *em_answer_copy(const em_answer *answer);
void em_answer_free(em_answer *answer);
int em_answer_height(const em_answer *answer);
int em_answer_width(const em_answer *answer);
void em_answer_entry(const em_answer *answer, int *x, int *y);
/* As em_board_cell; a valid answer has no `?`. */
char em_answer_cell(const em_answer *answer, int row, int column);
/* As em_board_cells. */
const char *em_answer_cells(const em_answer *answer);
/* Writes the contest's answer format as snprintf does, and returns its full length. */
size_t em_answer_format(const em_answer *answer, char *buffer, size_t size);
/* As em_board_note. */
const char *em_answer_note(const em_answer *answer, int index);

/* ---- Generating boards ---- */

/* The families from 0 up, beginning with "mixed"; NULL after the last. */
const char *em_family_name(int index);
/* The board that `exactmirrors generate` gives for this family, size and seed. */
em_code em_board_generate(const char *family, int height, int width, uint64_t seed,
                          em_board **board, em_error *error);

typedef struct em_recipe {
    const char *family;
    int height, width;
    uint64_t seed;
    int shares[5];      /* of free, empty, diagonal, flat and block cells; all 0 for the family's */
    int holes;          /* 0 for as many as the family draws */
    bool allow_no_beam; /* keep the first board drawn, even if it has no valid beam */
} em_recipe;

/* The same with every option. A recipe gives one board on every platform and in every release. */
em_code em_board_from_recipe(const em_recipe *recipe, em_board **board, em_error *error);

/* ---- Shrinking a board ---- */

typedef enum em_trial {
    EM_TRIAL_PASSES = 0,
    EM_TRIAL_FAILS = 1, /* the board shows the fault */
    EM_TRIAL_STOP = 2   /* ends the shrinking, without this board */
} em_trial;

/* `board` is valid during the call. It has a hole if the first board has, but perhaps no beam. */
typedef em_trial (*em_trial_fn)(const em_board *board, void *user);

/* Starts from a board that shows a fault. It removes rows, columns, holes and mirrors, and fixes
 * free cells, for as long as the fault stays. Where no row or column can simply go, it also tries
 * removing one with other changes. *smallest is the last board that failed, or a copy of the
 * first. `board` is read only before the first trial. The moves may change between releases. */
em_code em_board_shrink(const em_board *board, em_trial_fn trial, void *user, em_board **smallest,
                        em_error *error);

/* ---- A beam's path ----
 *
 *     em_beam beam;
 *     if (em_beam_start(board, answer, x, y, &beam))
 *         while (em_beam_step(board, answer, &beam))
 *             printf("%d %d\n", beam.x, beam.y);
 *
 * The beam runs through the answer's cells or, if `answer` is NULL, through the board's own. */

/* Clockwise; y grows downwards. */
typedef enum em_direction { EM_RIGHT = 0, EM_DOWN = 1, EM_LEFT = 2, EM_UP = 3 } em_direction;

typedef enum em_beam_state {
    EM_BEAM_MOVING = 0,
    EM_BEAM_OUT = 1,      /* left through a hole */
    EM_BEAM_RETURNED = 2, /* met a flat mirror's face, and so retraces its path to the entry */
    EM_BEAM_WALL = 3,     /* absorbed by the border */
    EM_BEAM_BLOCK = 4,    /* absorbed by `@` */
    EM_BEAM_EDGE_ON = 5,  /* absorbed by a flat mirror's edge */
    EM_BEAM_UNFILLED = 6  /* met a `?` */
} em_beam_state;

typedef struct em_beam {
    int x, y;             /* the middle of a side, or a cell's centre */
    em_direction heading; /* of the next step; after the end, of the last */
    int length;           /* the steps so far; the way back from a flat mirror is not walked */
    em_beam_state state;
} em_beam;

/* Puts a beam at a hole, heading in. False if that is no hole, or the answer's size is another. */
bool em_beam_start(const em_board *board, const em_answer *answer, int x, int y, em_beam *beam);
/* Moves half a cell. False, with nothing changed, once the beam has ended, as every beam does. */
bool em_beam_step(const em_board *board, const em_answer *answer, em_beam *beam);
/* As em_beam_start, and then every step to the end. */
bool em_beam_trace(const em_board *board, const em_answer *answer, int x, int y, em_beam *beam);
/* 0 unless the beam has ended and comes out through a hole. */
int em_beam_strength(const em_beam *beam);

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
/* EM_ERROR_ARGUMENT if the contest has a mission of that number, and its board has another size. */
em_code em_mission_fit(int number, const em_board *board, em_error *error);
/* The score in tenths of a point, or -1 unless points >= 0, strength >= 0 and 0 < alpha < beta. */
int64_t em_score_tenths(int points, int alpha, int beta, int strength);

/* A mission's row in a table. */
typedef struct em_scoring {
    int mission;
    int64_t tenths; /* full marks, in tenths of a point */
    int alpha, beta;
} em_scoring;

/* Wherever a table is read, NULL stands for the contest's. */
typedef struct em_table em_table;

/* Reads the columns mission, points, alpha and beta, as a spreadsheet saves them. */
em_code em_table_parse(const char *text, size_t size, em_table **table, em_error *error);
void em_table_free(em_table *table);
/* The rows from index 0, in the order of their missions; false after the last. */
bool em_table_row(const em_table *table, int index, em_scoring *scoring);
/* False if there is no such mission. `scoring` may be NULL. */
bool em_table_find(const em_table *table, int mission, em_scoring *scoring);
/* As em_score_tenths. */
int64_t em_scoring_tenths(const em_scoring *scoring, int strength);

/* ---- Comparing with the optimum ---- */

typedef enum em_standing {
    EM_STANDING_OPTIMAL = 0,    /* it meets the bound */
    EM_STANDING_SUBOPTIMAL = 1, /* a stronger beam is known */
    EM_STANDING_UNPROVED = 2,   /* no stronger beam is known, but the bound leaves room for one */
    EM_STANDING_ABOVE_BOUND = 3 /* the bound is false */
} em_standing;

/* Judges a strength by the strongest beam that is known (0 for none) and a bound. */
em_standing em_standing_of(int strength, int best, int bound);
/* (bound - strength) / bound, or 0 if the bound is not above the strength. */
double em_gap(int strength, int bound);

/* ---- Pictures ----
 *
 * Both functions call `write` once, with the whole text in UTF-8, or not at all after an error. The
 * look and the markup may change between releases. In both requests, zero asks for nothing: an
 * answer may be NULL, and a scoring may be NULL or all zero. A name may hold any bytes. */

typedef enum em_style {
    EM_STYLE_UNICODE = 0, /* text, with box-drawing characters */
    EM_STYLE_ASCII = 1,
    EM_STYLE_SVG = 2
} em_style;

typedef struct em_picture {
    em_style style;
    bool color;                /* colours a text with a terminal's escape sequences */
    const em_answer *answer;   /* an invalid one is drawn up to its fault */
    const em_scoring *scoring; /* adds the answer's score */
    const em_answer *other;    /* marks the stretches that only one of the two beams uses */
    const char *other_name;    /* a few words for `other`; alone, it compares with no beam */
} em_picture;

em_code em_draw(const em_board *board, const em_picture *picture, em_write_fn write, void *user,
                em_error *error);

typedef struct em_page {
    const char *name;          /* of the board, for the heading */
    const em_answer *start;    /* the page opens with it, and repairs it if it is invalid */
    const em_scoring *scoring; /* shows the score after each move */
    bool solved;               /* the page can reveal the next two; otherwise it holds neither */
    const em_answer *best;     /* a valid answer, or NULL with no beam */
    int bound;                 /* no beam is stronger; the caller vouches for it */
} em_page;

/* Writes one HTML file, which needs no network, on which the board can be played. */
em_code em_draw_page(const em_board *board, const em_page *page, em_write_fn write, void *user,
                     em_error *error);

/* ---- Verifying a certificate ---- */

typedef enum em_claim_kind {
    EM_CLAIM_OPTIMUM = 0,     /* the optimum is `number` */
    EM_CLAIM_NO_BEAM = 1,     /* the board has no valid beam */
    EM_CLAIM_UNREACHABLE = 2, /* no beam reaches `number` */
    EM_CLAIM_REACHABLE = 3,   /* a beam reaches `number` */
    EM_CLAIM_BOUND = 4        /* no beam is stronger than `number` */
} em_claim_kind;

typedef struct em_claim {
    em_claim_kind kind;
    int number;   /* 0 for EM_CLAIM_NO_BEAM */
    int strength; /* of the certificate's answer; 0 without one */
    int bound;    /* no beam is stronger; -1 for EM_CLAIM_REACHABLE, which proves no bound */
} em_claim;

enum { EM_CLAIM_TEXT_SIZE = 48 };

/* The name in a certificate and in the checker's JSON, such as "no-beam"; NULL after the last. */
const char *em_claim_name(em_claim_kind kind);
/* Writes the claim as the checker does, such as "the optimum is 30". */
void em_claim_describe(const em_claim *claim, char text[EM_CLAIM_TEXT_SIZE]);

/* Runs the checker of exactmirrors-verify, which uses no solver. EM_OK only if the claim is true of
 * this board; EM_ERROR_INPUT if the certificate is malformed or does not prove it. */
em_code em_verify(const em_board *board, const char *text, size_t size, em_claim *claim,
                  em_error *error);

/* Everything above is also in the rules library, which needs no solver. */

/* ---- Solving ---- */

typedef struct em_options em_options;
typedef struct em_result em_result;

typedef enum em_backend {
    EM_BACKEND_AUTO = 0, /* each of the others in turn */
    EM_BACKEND_SAT = 1,
    EM_BACKEND_ILP = 2,
    EM_BACKEND_SWEEP = 3 /* only for `trail`; a board too wide for it is EM_ERROR_ARGUMENT */
} em_backend;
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
    EM_STOP_MEMORY = 3,
    EM_STOP_GAP = 4
} em_stop;

/* The names in the program's options and JSON, where EM_STOP_CANCEL is "signal". NULL for
 * EM_STOP_NONE, and after the last of each. */
const char *em_backend_name(em_backend backend);
const char *em_encoding_name(em_encoding encoding);
const char *em_status_name(em_status status);
const char *em_stop_name(em_stop stop);

/* The IPASIR signature of the SAT solver that is linked. */
const char *em_sat_solver(void);
/* The LP solver that the library was built with, such as "GLPK 5.0". */
const char *em_lp_solver(void);

/* Called when the beam or the bound has improved, never twice at once, perhaps on another thread.
 * `so_far` is valid during the call. */
typedef void (*em_progress_fn)(const em_result *so_far, void *user);
/* Polled often, from every solving thread; return true to stop. */
typedef bool (*em_cancel_fn)(void *user);

/* The defaults: auto, trail, one thread, seed 0, no limit, no target. NULL when out of memory. */
em_options *em_options_new(void);
void em_options_free(em_options *options);

typedef enum em_value_kind {
    EM_VALUE_NUMBER = 0,
    EM_VALUE_SWITCH = 1, /* `number` is 0 or 1 */
    EM_VALUE_WORD = 2,   /* a choice, or the decimal digits of a seed */
    EM_VALUE_HOLE = 3
} em_value_kind;

typedef struct em_value {
    em_value_kind kind;
    double number;
    const char *word; /* for the other kinds: NULL, or what an error is to quote */
    int x, y;
} em_value;

/* Sets an option by its name, and says why it refuses one. The names and units are those of
 * Python's keywords, such as "time_limit" in seconds and "gap" as a fraction, with "target" and
 * "at_least". A start, a certificate and the callbacks have only their own setters. */
em_code em_options_set(em_options *options, const char *name, const em_value *value,
                       em_error *error);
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
/* Makes a certificate and checks it in the same run. One that fails is EM_ERROR_INTERNAL. */
em_code em_options_set_verify(em_options *options, bool wanted);
/* On by default. Off, there is no matching, heuristic or borrowed row: the encoding and the backend
 * do all the work. */
em_code em_options_set_presolve(em_options *options, bool wanted);
/* Stops once (bound - strength) / bound is at most this, from 0 to 1. Not with a target. */
em_code em_options_set_gap(em_options *options, double fraction);
/* Keeps every change of strength or bound, for em_result_step. */
em_code em_options_set_trace(em_options *options, bool wanted);
/* Restrictions, alone or together. Strength, bound and status then speak of the beams that obey
 * them, and so must a start. A hole that the board lacks is EM_ERROR_ARGUMENT when solving. */

typedef enum em_exit {
    EM_EXIT_ANY = 0,
    EM_EXIT_AT = 1,    /* at the given hole; one that comes back leaves where it entered */
    EM_EXIT_HOLE = 2,  /* at any hole but its entry */
    EM_EXIT_MIRROR = 3 /* it comes back from a flat mirror */
} em_exit;

/* The beam goes in at this hole. Every hole is still a way out. */
em_code em_options_set_entry(em_options *options, int x, int y);
/* `x` and `y` matter only for EM_EXIT_AT. */
em_code em_options_set_exit(em_options *options, em_exit exit, int x, int y);
/* At most so many free cells hold a mirror; -1 for no limit. */
em_code em_options_set_max_mirrors(em_options *options, int most);

/* Questions beyond the optimum. Until one is answered in full, the status is at best
 * EM_STATUS_FEASIBLE. None goes with a target or a gap, and neither they nor the restrictions go
 * with a certificate. Two beams are the same if they follow the same path, in either direction. */

enum { EM_MAX_TOP = 10000, EM_DEFAULT_LISTING_MEGABYTES = 1024 };

/* Of beams with equal strength, prefers one with the fewest mirrors. */
em_code em_options_set_fewest_mirrors(em_options *options, bool wanted);
/* Asks for so many of the strongest different beams, for em_result_top; 0 for none. */
em_code em_options_set_top(em_options *options, int count);
/* Counts the optimal beams for em_result_count and, unless `at_least` is 0, those of each strength
 * from there up. Only the sweep counts, so a board too wide for it is EM_ERROR_ARGUMENT. */
em_code em_options_set_count(em_options *options, bool wanted, int at_least);
/* Caps the memory in which the sweep lists beams for a count, a ranking or a limit on mirrors. Past
 * the cap, `auto` goes on with the other backends where it can. Otherwise the solve is stopped by
 * EM_STOP_MEMORY, which is then no error. */
em_code em_options_set_listing_memory(em_options *options, int megabytes);

em_code em_options_set_progress(em_options *options, em_progress_fn progress, void *user);
em_code em_options_set_cancel(em_options *options, em_cancel_fn cancel, void *user);

/* Solves the board; NULL options are the defaults. A limit or a cancel is no error. After
 * EM_ERROR_MEMORY or EM_ERROR_INTERNAL, *result still holds the best answer so far and a true
 * bound, unless it is NULL. */
em_code em_solve(const em_board *board, const em_options *options, em_result **result,
                 em_error *error);

/* The recipe's board, changed until it has exactly one optimal beam, which is the same in every
 * release. Free cells are fixed and then holes are closed, which keeps the optimum. Only if the
 * recipe sets the number of holes may other cells change instead, and the optimum with them.
 * EM_ERROR_ARGUMENT means that the board is too wide to count, or that no such board was found.
 * `cancel` may be NULL. If it stops the search, the code is EM_OK and *board is NULL. */
em_code em_board_unique_from_recipe(const em_recipe *recipe, em_cancel_fn cancel, void *user,
                                    em_board **board, em_error *error);

/* ---- Watching a solve from another thread ---- */

typedef struct em_solver em_solver;

/* Prepares one solve, whose clock starts now. The options and their start are copied; the board
 * must outlive the solver. */
em_code em_solver_new(const em_board *board, const em_options *options, em_solver **solver,
                      em_error *error);
/* Not while em_solver_run is under way. */
void em_solver_free(em_solver *solver);
/* Searches as em_solve does, once. Whatever it returns, the best answer so far is kept. */
em_code em_solver_run(em_solver *solver, em_error *error);
/* After em_solver_run: the result, owned by the solver. It needs no memory. */
const em_result *em_solver_result(const em_solver *solver);
/* A copy of the best answer and bound so far, for em_result_free; NULL when out of memory. Safe
 * from any thread and from a callback, before, during and after em_solver_run. */
em_result *em_solver_snapshot(em_solver *solver);
/* Makes em_solver_run return soon, stopped by EM_STOP_CANCEL. Safe from any thread and from a
 * signal handler. */
void em_solver_interrupt(em_solver *solver);

/* ---- Results ---- */

/* No beam on any board is stronger than this. */
enum { EM_MAX_STRENGTH = 4 * EM_MAX_SIDE * EM_MAX_SIDE };

/* The status of a question, given the strength of the best beam (0 for none), a true bound that is
 * no lower, and the target (0 for none). Every status that the library reports comes from here. */
em_status em_status_of(int strength, int bound, int target);

/* NULL when out of memory. */
em_result *em_result_copy(const em_result *result);
void em_result_free(em_result *result);
/* Makes a copy or a snapshot final, for a caller that does not wait for the solve to end. If a
 * certificate was asked for and is missing, the bound goes back to the one that needs no proof.
 * `earlier_bound`, unless it is 0 or the beam refutes it, then replaces a greater bound; the caller
 * vouches for it. A result that is still incomplete, and not yet stopped, is stopped by `reason`.
 */
void em_result_conclude(em_result *result, em_stop reason, int earlier_bound);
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
/* The backend asked for. em_result_settled_by says which one settled the question. */
em_backend em_result_backend(const em_result *result);
em_encoding em_result_encoding(const em_result *result);
em_stop em_result_stopped_by(const em_result *result);
double em_result_seconds(const em_result *result);
/* How many free cells hold a mirror in the answer; 0 with no beam. */
int em_result_mirrors(const em_result *result);
/* Whether the certificate has passed the checker in this run. */
bool em_result_verified(const em_result *result);

/* The beams that em_options_set_top asked for, from index 0, the strongest first; NULL after the
 * last. After a limit, those that had been proved. `strength` may be NULL. */
const em_answer *em_result_top(const em_result *result, int index, int *strength);
/* The number of beams of that strength, in decimal, owned by the result. NULL unless it was
 * counted: so for a strength above the optimum, and for every strength after a limit. */
const char *em_result_count(const em_result *result, int strength);

/* ---- Statistics ---- */

typedef enum em_phase {
    EM_PHASE_NONE = 0,
    EM_PHASE_PRESOLVE = 1, /* contraction, matching and its rows, the first beam, encoding */
    EM_PHASE_POLISH = 2,
    EM_PHASE_SWEEP = 3,
    EM_PHASE_SAT = 4,
    EM_PHASE_ILP = 5,
    EM_PHASE_CERTIFICATE = 6, /* writing it */
    EM_PHASE_VERIFY = 7,
    EM_PHASE_SETUP = 8 /* with the presolve off: the start, contraction, a first beam, encoding */
} em_phase;

typedef enum em_counter {
    EM_COUNTER_VARIABLES = 0, /* of the model before any cut; 0 if none was needed */
    EM_COUNTER_CONSTRAINTS = 1,
    EM_COUNTER_SAT_CALLS = 2,
    EM_COUNTER_CORES = 3,
    EM_COUNTER_LP_SOLVES = 4,
    EM_COUNTER_NODES = 5,
    EM_COUNTER_CUTS = 6,
    EM_COUNTER_STATES = 7 /* of the sweep */
} em_counter;

typedef struct em_step {
    double seconds;
    int strength, bound; /* after it */
    em_phase by;
} em_step;

/* The names in the program's JSON, such as "sat" and "sat_calls". NULL for EM_PHASE_NONE, and
 * after the last of each. */
const char *em_phase_name(em_phase phase);
const char *em_counter_name(em_counter counter);

/* What gave the final bound or, for EM_STATUS_REACHABLE, the beam: presolve (which includes the
 * start and polish), setup, sweep, sat or ilp. EM_PHASE_NONE unless the question is settled. */
em_phase em_result_settled_by(const em_result *result);
/* Summed over the threads. With one thread, a run that finishes always gives the same counts. */
int64_t em_result_counter(const em_result *result, em_counter counter);
/* The first thread's wall-clock time in that phase. */
double em_result_phase_seconds(const em_result *result, em_phase phase);
/* The improvements in order, from index 0; false after the last. There are none without
 * em_options_set_trace, or in a progress callback. */
bool em_result_step(const em_result *result, int index, em_step *step);

/* ---- Explaining a bound ----
 *
 * An explanation leads from the length of all wires down to a bound, in steps, and the last step is
 * its conclusion. Once the solve has ended by itself, that bound is the optimum. The wording may
 * change between releases. */

#define EM_WIRES_TEXT                                                                              \
    "A wire runs from a free cell or a hole to the next free cell, hole or flat mirror. Ways on "  \
    "which light is absorbed are left out. A beam is a chain of wires and repeats none, or it "    \
    "would circle for ever; its way back does not count."

/* In both of these, a cell is row * width + column, and the result owns the lists. */
typedef struct em_region {
    int cost;
    int cell_count;
    const int *cells;
} em_region;

typedef struct em_reason {
    const char *kind; /* as in the program's JSON; "search" for what only a search shows */
    int loss;         /* never negative */
    int left;         /* the total, less this loss and those before it */
    int cell_count, region_count;
    const int *cells;         /* those that it speaks of */
    const em_region *regions; /* if it has any, their costs add up to the loss */
    char text[384];
} em_reason;

/* One or more wires, end to end. */
typedef struct em_path {
    int length;
    int point_count;
    const int *points; /* x and then y: of its ends, its turns and the free cells on it, in order */
} em_path;

/* What there is to see of a step. The result owns the lists. */
typedef struct em_evidence {
    const char *title;
    bool computed; /* the claim rests on a calculation, and cannot be checked on the board */
    int path_count;
    /* The wires that stay dark, whose lengths add up to the loss. Those of the step "search" are
     * instead the loops that are cut off. */
    const em_path *paths;
} em_evidence;

/* Asks for an explanation, and for the check of em_options_set_verify. It speaks of all beams, so
 * it goes with no target, gap, restriction, ranking or count. */
em_code em_options_set_explain(em_options *options, bool wanted);
/* em_solve, with that option set. */
em_code em_explain(const em_board *board, const em_options *options, em_result **result,
                   em_error *error);
/* The length of all wires, or -1 if the result has no explanation. */
int em_result_total(const em_result *result);
/* The steps from index 0; false after the last. */
bool em_result_reason(const em_result *result, int index, em_reason *reason);
bool em_result_evidence(const em_result *result, int index, em_evidence *evidence);
/* As em_draw: the explanation in words or, for EM_STYLE_SVG, with a picture of each step. */
em_code em_draw_explanation(const em_board *board, const em_result *result, em_style style,
                            em_write_fn write, void *user, em_error *error);

/* ---- Outside solvers ---- */

typedef enum em_format {
    EM_FORMAT_CNF = 0,
    EM_FORMAT_WCNF = 1,
    EM_FORMAT_OPB = 2,
    EM_FORMAT_LP = 3,
    EM_FORMAT_MPS = 4,
    EM_FORMAT_WCNF_2022 = 5, /* `h` for a hard clause, and no `p` line */
    EM_FORMAT_OPB_2024 = 6   /* `#equal=` and `intsize=` on the first line */
} em_format;

typedef struct em_export_request {
    em_format format;
    em_encoding encoding;
    int target;             /* only beams at least this strong are solutions; 0 for any beam */
    const char *board_name; /* for the opening comment: any bytes, or NULL */
} em_export_request;

typedef struct em_export_size {
    int64_t variables, constraints;
} em_export_size;

/* Writes a complete model whose solutions are the board's valid beams. `size` may be NULL. */
em_code em_export(const em_board *board, const em_export_request *request, em_write_fn write,
                  void *user, em_export_size *size, em_error *error);

typedef enum em_decoded {
    EM_DECODED_BEAM = 0,
    EM_DECODED_UNSATISFIABLE = 1, /* on the solver's word alone */
    EM_DECODED_UNKNOWN = 2        /* the solver says that it stopped with no solution */
} em_decoded;

/* Reads a solver's output for that export. For EM_DECODED_BEAM, *answer is a valid answer, for
 * em_answer_free; otherwise it is NULL. EM_ERROR_INPUT means that the output is malformed,
 * truncated, not a beam, or below the target. */
em_code em_decode(const em_board *board, const em_export_request *request, const char *text,
                  size_t size, em_decoded *decoded, em_answer **answer, em_error *error);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif

#endif
