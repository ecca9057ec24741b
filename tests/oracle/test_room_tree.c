/* The search over a tree of rooms, and the checker's `tree` step, each against the oracle. */
#include "board/fingerprint.h"
#include "search/room_tree.h"
#include "support/certifying.h"
#include "support/puzzle.h"
#include "text/buffer.h"

#include <math.h>
#include <stdlib.h>

enum { BOARDS = 3000, FORGERIES = 6 };

static void check_search(Puzzle *puzzle, void *context) {
    bool *const out = random_out(puzzle);
    for (int w = 0; w < puzzle->graph->wire_count; w++) /* a question bars only ends */
        out[w] &= puzzle->graph->wires[w].kind != WIRE_INNER;
    int best = 0;
    for (int i = 0; i < puzzle->beams.count; i++)
        if (beam_avoids(puzzle, &puzzle->beams.at[i], out))
            best = larger(best, puzzle->beams.at[i].strength);
    const Relaxation *const relaxation =
        relaxation_new(puzzle->arena, puzzle->graph, out, &(Ints){0});
    static const em_backend PROVERS[] = {EM_BACKEND_SWEEP, EM_BACKEND_ILP, EM_BACKEND_SAT};
    for (size_t i = 0; i < sizeof PROVERS / sizeof *PROVERS; i++) {
        const Probe *const probe = probe_new(puzzle, 0);
        const SweepSetup limits = {.search = &probe->search,
                                   .most_mirrors = NO_MIRROR_LIMIT,
                                   .most_bytes = INFINITY,
                                   .most_effort = NO_EFFORT_LIMIT};
        RoomTree *const tree = room_tree_new(puzzle->arena, relaxation, PROVERS[i], limits);
        /* It starts with so little effort that it has to pause and go on. */
        for (int64_t share = 1; share == 1 || room_tree_optimum(tree) == ROOMS_UNSOLVED; share *= 2)
            EXPECT(puzzle, room_tree_run(tree, share));
        EXPECT(puzzle, room_tree_optimum(tree) == best);
        EXPECT(puzzle, probe->cutoff == best && probe->bound == best);
    }
    *(int *)context += relaxation->components.all.count > 2;
}

TEST(the_search_finds_the_optimum) {
    int trees = 0;
    each_puzzle(BOARDS, check_search, &trees);
    assert_true(trees > BOARDS / 4);
}

/* Whether a tree proves the bound, if its rooms go from the highest `room_of` a cell down. */
static bool tree_proves(const Puzzle *puzzle, const int *room_of, int rooms, int bound) {
    const Board *const board = puzzle->board;
    Text text = {0};
    text_print(&text, "exactmirrors-certificate 2\nboard %d %d %s\nclaim unreachable %d\ntree",
               board->height, board->width, board_fingerprint(board).text, bound + 1);
    while (rooms-- > 0) {
        text_put(&text, " {");
        for (int cell = 0; cell < board->height * board->width; cell++)
            if (room_of[cell] == rooms)
                text_print(&text, " %d", cell);
        text_put(&text, " }");
    }
    text_put(&text, "\nclose\nend\n");
    assert_false(text.failed);
    const bool proves = !rejection_of(&puzzle->oracle, text.bytes, &(em_claim){0});
    text_free(&text);
    return proves;
}

static int cell_of(const Puzzle *puzzle, int junction) {
    const Point centre = puzzle->graph->junctions[junction].centre;
    return centre.y / 2 * puzzle->board->width + centre.x / 2;
}

static void check_step(Puzzle *puzzle, void *context) {
    const Graph *const graph = puzzle->graph;
    const Components components =
        components_find(puzzle->arena, graph, NEW(puzzle->arena, bool, graph->wire_count));
    const int optimum = oracle_optimum(&puzzle->oracle, NULL), rooms = components.all.count + 1;
    /* Room 0 holds the cells that no hole reaches. */
    int *const room_of = NEW(puzzle->arena, int, puzzle->board->height * puzzle->board->width);
    for (int j = 0; j < graph->junction_count; j++)
        room_of[cell_of(puzzle, j)] = components.of[j] + 1;
    EXPECT(puzzle, tree_proves(puzzle, room_of, rooms, optimum));
    EXPECT(puzzle, !tree_proves(puzzle, room_of, rooms, optimum - 1));
    /* A junction moves to another room, to a new first one, or to none. */
    for (int i = 0; i < FORGERIES; i++) {
        room_of[cell_of(puzzle, random_below(&puzzle->random, graph->junction_count))] =
            random_below(&puzzle->random, rooms + 2);
        EXPECT(puzzle, !tree_proves(puzzle, room_of, rooms + 1, optimum - 1));
        *(int *)context += tree_proves(puzzle, room_of, rooms + 1, optimum);
    }
}

TEST(the_step_proves_the_optimum_and_no_less) {
    int other_trees = 0;
    each_puzzle(BOARDS, check_step, &other_trees);
    assert_true(other_trees > BOARDS / 4);
}
