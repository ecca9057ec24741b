/* Every `?` outside the band is taken for a block. A valid beam meets no block, so it is as valid
 * whatever those cells hold. */
#include "search/band.h"

#include "base/numbers.h"
#include "bounds/relaxation.h"
#include "graph/euler.h"
#include "heuristics/repair.h"

/* The band is laid around one of the holes, so that a beam can enter it. */
static Board band_of(Arena *arena, const Board *board, int band_cells) {
    const int rows = band_cells / board->width, cells = board->height * board->width;
    const int middle = board->holes[board->hole_count / 2].y / 2;
    const int top = larger(0, smaller(middle - rows / 2, board->height - rows));
    Board band = *board;
    band.cells = NEW(arena, char, cells);
    for (int i = 0; i < cells; i++) {
        const bool inside = i >= top * board->width && i < (top + rows) * board->width;
        band.cells[i] = (char)(board->cells[i] == '?' && !inside ? '@' : board->cells[i]);
    }
    return band;
}

void offer_band_beam(Arena *arena, Incumbent *incumbent, int band_cells) {
    const Board *const board = incumbent->problem.board;
    if (board->hole_count == 0 || incumbent_stopped(incumbent))
        return;
    Arena *const scratch = arena_nest(arena);
    const Board band = band_of(scratch, board, band_cells);
    const Graph *const graph = graph_contract(scratch, &band, false);
    bool *const out = NEW(scratch, bool, graph->wire_count);
    bool *const beam = NEW(scratch, bool, graph->wire_count);
    if (graph->junction_count > 0 &&
        beam_repair(scratch, graph,
                    relaxation_guess(relaxation_new(scratch, graph, out, &(Ints){0})), beam)) {
        Answer answer = answer_in_arena(scratch, board);
        beam_to_answer(scratch, graph, &band, beam, &answer);
        incumbent_offer(incumbent, scratch, &answer, beam_length(graph, beam), EM_PHASE_PRESOLVE);
    }
    arena_free(scratch);
}
