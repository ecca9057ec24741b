/* A board with its wire graph and the oracle's beams as wires, for tests of the solver's parts. */
#ifndef TESTS_SUPPORT_PUZZLE_H
#define TESTS_SUPPORT_PUZZLE_H

#include "base/random.h"
#include "bounds/relaxation.h"
#include "oracle.h"
#include "solvers/search.h"
#include "unit.h"

typedef struct {
    OracleAnswer answer;
    int strength;
    bool *wires;
} Beam;

typedef struct {
    Arena *arena;
    Random random;
    OracleBoard oracle;
    Board *board;
    Graph *graph;
    VECTOR(Beam) beams; /* those that meet a junction; there is at least one */
    int optimum;        /* among those */
} Puzzle;

typedef void (*PuzzleVisit)(Puzzle *puzzle, void *context);

/* Visits `count` seeded puzzles with all their beams. A third are rooms joined by doors. */
void each_puzzle(int count, PuzzleVisit visit, void *context);
/* The same for boards beyond the oracle, with no beams listed. */
void each_large_puzzle(int count, PuzzleVisit visit, void *context);

/* Unless the condition holds, prints the board and fails. */
#define EXPECT(puzzle, condition)                                                                  \
    ((condition) ? (void)0 : puzzle_fail(puzzle, #condition, __LINE__))
void puzzle_fail(const Puzzle *puzzle, const char *condition, int line);

/* Fails unless the wires are exactly those of an answer that the oracle's tracer accepts, with
 * their length as its strength. Returns that. */
int expect_beam(const Puzzle *puzzle, const bool *wires);
const Beam *random_beam(Puzzle *puzzle);
bool beam_avoids(const Puzzle *puzzle, const Beam *beam, const bool *out);
/* Rules out no wire, some ends, or some wires of every kind. */
bool *random_out(Puzzle *puzzle);
/* The relaxation without those wires, matched where that is possible. */
Relaxation *matched_relaxation(const Puzzle *puzzle, bool *out);

/* The row's limit less its value. */
int row_slack(const Rows *rows, int row, const bool *values);

/* A search that is never stopped, and holds each beam that it is given to the oracle's tracer. */
typedef struct {
    Search search;
    Meter meter;
    const Puzzle *puzzle;
    int cutoff, bound;
} Probe;

Probe *probe_new(const Puzzle *puzzle, int cutoff);

#endif
