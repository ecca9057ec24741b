/* An exhaustive search over mirror choices, written from the rules alone. It shares no code with
 * the product, so that the two cannot be wrong in the same way. */
#ifndef TESTS_SUPPORT_ORACLE_H
#define TESTS_SUPPORT_ORACLE_H

#include <stdbool.h>
#include <stdint.h>

enum { ORACLE_MAX_SIDE = 20, ORACLE_MAX_HOLES = 4 * ORACLE_MAX_SIDE, ORACLE_SYMMETRIES = 8 };

typedef struct {
    int x, y;
} OraclePoint;

typedef struct {
    int height, width;
    char cells[ORACLE_MAX_SIDE][ORACLE_MAX_SIDE + 1]; /* each row is a string */
    int hole_count;
    OraclePoint holes[ORACLE_MAX_HOLES];
} OracleBoard;

typedef struct {
    OraclePoint entry;
    char cells[ORACLE_MAX_SIDE][ORACLE_MAX_SIDE + 1];
} OracleAnswer;

typedef struct {
    char text[2048];
} OracleText;

/* ---- Beams (oracle.c) ---- */

/* The answer's strength, or 0 if it is invalid. */
int oracle_trace(const OracleBoard *board, const OracleAnswer *answer);

/* The hole by which a valid answer's beam leaves: its entry, if it comes back. */
OraclePoint oracle_exit(const OracleBoard *board, const OracleAnswer *answer);

typedef void (*OracleVisit)(const OracleAnswer *answer, int strength, void *context);

/* Visits every valid beam: once if it ends at a flat mirror, and once from each end if it joins two
 * holes. Free cells that the beam misses are left empty. */
void oracle_each_beam(const OracleBoard *board, OracleVisit visit, void *context);

/* The greatest strength, or 0 with no valid beam. `best`, unless NULL, gets a beam that has it. */
int oracle_optimum(const OracleBoard *board, OracleAnswer *best);

/* ---- Boards (oracle_board.c) ---- */

/* A board of at most 36 cells, with few enough free ones to search in about a millisecond. */
OracleBoard oracle_small_board(uint64_t seed);
/* A board of the given size, which may be far beyond the search. */
OracleBoard oracle_random_board(uint64_t seed, int height, int width);
/* Rooms between walls of `@`, most of them joined by single doors. A room's corners and the cells
 * beside its doors are free, and the others are drawn from the string `bag`. */
OracleBoard oracle_rooms_board(uint64_t seed, int height, int width, const char *bag);
int oracle_free_cells(const OracleBoard *board);
/* One of the board's rotations and reflections, numbered from 0, which is the board itself. */
OracleBoard oracle_symmetry(const OracleBoard *board, int symmetry);

/* The contest's formats. */
OracleText oracle_board_text(const OracleBoard *board);
OracleText oracle_answer_text(const OracleBoard *board, const OracleAnswer *answer);
/* Reads a well-formed board file; false if it is missing, malformed or too large. */
bool oracle_read_board(const char *path, OracleBoard *board);

#endif
