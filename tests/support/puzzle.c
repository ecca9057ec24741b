#include "puzzle.h"

#include "graph/euler.h"
#include "solving.h"

#include <limits.h>
#include <string.h>

/* A board with more is passed over, as most tests try every beam on every row. */
enum { MOST_BEAMS = 1500 };

typedef struct {
    uint64_t seed;
    bool large;
    int left;
    PuzzleVisit visit;
    void *context;
} Tour;

void puzzle_fail(const Puzzle *puzzle, const char *condition, int line) {
    print_error("%s", oracle_board_text(&puzzle->oracle).text);
    fail_msg("line %d: %s", line, condition);
}

static void list_beam(const OracleAnswer *answer, int strength, void *context) {
    Puzzle *const puzzle = context;
    if (puzzle->beams.count > MOST_BEAMS)
        return;
    char cells[ORACLE_MAX_SIDE * ORACLE_MAX_SIDE];
    const Answer copy = {.height = puzzle->board->height,
                         .width = puzzle->board->width,
                         .entry = {answer->entry.x, answer->entry.y},
                         .cells = cells};
    for (int cell = 0; cell < copy.height * copy.width; cell++)
        cells[cell] = answer->cells[cell / copy.width][cell % copy.width];
    bool *const wires = NEW(puzzle->arena, bool, puzzle->graph->wire_count);
    beam_from_answer(puzzle->graph, puzzle->board, &copy, wires);
    const int length = beam_length(puzzle->graph, wires);
    EXPECT(puzzle, length ? length == strength : strength <= puzzle->graph->ready_length);
    if (length > 0)
        PUSH(puzzle->arena, puzzle->beams, (Beam){*answer, strength, wires});
    if (length > puzzle->optimum)
        puzzle->optimum = length;
}

static OracleBoard draw_board(const Tour *tour) {
    const uint64_t seed = tour->seed;
    const int size = (int)(seed / 3 % 4);
    if (tour->large)
        return seed % 3 ? oracle_random_board(seed, 6 + size, 11)
                        : oracle_rooms_board(seed, 9, 9 + size, "?????./\\");
    if (tour->left % 3)
        return oracle_small_board(seed);
    return oracle_rooms_board(seed, seed % 2 ? 5 : 8, 8 + size, "................?/");
}

static void free_board(void *memory) {
    em_board_free(*(Board **)memory);
}

static void visit_puzzle(Arena *arena, void *context) {
    Tour *const tour = context;
    Puzzle puzzle = {.arena = arena, .random = {tour->seed}, .oracle = draw_board(tour)};
    Board **const owned = (Board **)arena_own(arena, sizeof(Board *), free_board);
    puzzle.board = *owned = to_board(&puzzle.oracle);
    puzzle.graph = graph_contract(arena, puzzle.board, false);
    if (!tour->large)
        oracle_each_beam(&puzzle.oracle, list_beam, &puzzle);
    if (puzzle.graph->junction_count == 0 || puzzle.beams.count > MOST_BEAMS)
        return;
    tour->left--;
    tour->visit(&puzzle, tour->context);
}

static void run_tour(Tour tour) {
    for (; tour.left > 0; tour.seed++) {
        const char *const failure = arena_run(visit_puzzle, &tour);
        if (failure)
            fail_msg("seed %llu: %s", (unsigned long long)tour.seed, failure);
    }
}

void each_puzzle(int count, PuzzleVisit visit, void *context) {
    run_tour((Tour){0, false, count, visit, context});
}

void each_large_puzzle(int count, PuzzleVisit visit, void *context) {
    run_tour((Tour){0, true, count, visit, context});
}

int expect_beam(const Puzzle *puzzle, const bool *wires) {
    const Graph *const graph = puzzle->graph;
    Answer *const answer = answer_blank(puzzle->board);
    assert_non_null(answer);
    beam_to_answer(puzzle->arena, graph, puzzle->board, wires, answer);
    OracleAnswer copy = {.entry = {answer->entry.x, answer->entry.y}};
    for (int cell = 0; cell < answer->height * answer->width; cell++)
        copy.cells[cell / answer->width][cell % answer->width] = answer->cells[cell];
    const int strength = oracle_trace(&puzzle->oracle, &copy);
    EXPECT(puzzle, strength > 0 && strength == beam_length(graph, wires));
    bool *const traced = NEW(puzzle->arena, bool, graph->wire_count);
    beam_from_answer(graph, puzzle->board, answer, traced);
    EXPECT(puzzle, memcmp(traced, wires, graph->wire_count) == 0);
    arena_free(traced);
    answer_free(answer);
    return strength;
}

const Beam *random_beam(Puzzle *puzzle) {
    return &puzzle->beams.at[random_below(&puzzle->random, puzzle->beams.count)];
}

bool beam_avoids(const Puzzle *puzzle, const Beam *beam, const bool *out) {
    for (int w = 0; w < puzzle->graph->wire_count; w++)
        if (beam->wires[w] && out[w])
            return false;
    return true;
}

bool *random_out(Puzzle *puzzle) {
    const Graph *const graph = puzzle->graph;
    bool *const out = NEW(puzzle->arena, bool, graph->wire_count);
    const int manner = random_below(&puzzle->random, 3);
    for (int w = 0; manner > 0 && w < graph->wire_count; w++) {
        if (manner == 1)
            out[w] = graph->wires[w].kind != WIRE_INNER && random_below(&puzzle->random, 3) > 0;
        else
            out[w] = random_below(&puzzle->random, 8) == 0;
    }
    return out;
}

static bool never(void *context) {
    (void)context;
    return false;
}

Relaxation *matched_relaxation(const Puzzle *puzzle, bool *out) {
    Ints dead = {0};
    Relaxation *const relaxation = relaxation_new(puzzle->arena, puzzle->graph, out, &dead);
    if (relaxation->bound > 0)
        relaxation_match(relaxation, never, NULL);
    return relaxation;
}

int row_slack(const Rows *rows, int row, const bool *values) {
    const Row *const header = &rows->rows.at[row];
    const Term *const terms = row_terms(rows, header);
    int slack = header->limit;
    for (int i = 0; i < header->count; i++)
        slack -= terms[i].coefficient * values[terms[i].variable];
    return slack;
}

static int probe_cutoff(void *context) {
    return ((const Probe *)context)->cutoff;
}

static void probe_found(void *context, const Model *model, const bool *wires) {
    (void)model;
    Probe *const probe = context;
    const int strength = expect_beam(probe->puzzle, wires);
    probe->cutoff = strength > probe->cutoff ? strength : probe->cutoff;
}

static void probe_bounded(void *context, int bound) {
    Probe *const probe = context;

    probe->bound = bound < probe->bound ? bound : probe->bound;
}

Probe *probe_new(const Puzzle *puzzle, int cutoff) {
    Probe *const probe = NEW(puzzle->arena, Probe, 1);
    *probe = (Probe){.search = {.context = probe,
                                .stopped = never,
                                .cutoff = probe_cutoff,
                                .found = probe_found,
                                .bounded = probe_bounded,
                                .meter = &probe->meter},
                     .meter = {.limit = NO_EFFORT_LIMIT},
                     .puzzle = puzzle,
                     .cutoff = cutoff,
                     .bound = INT_MAX};
    return probe;
}
