#include "explain/regions.h"

#include "board/trace.h"
#include "bounds/moats.h"
#include "solvers/search.h"

static bool moat_holds(const Moats *moats, const Moat *moat, int node) {
    for (int i = moat->first; i < moat->first + moat->count; i++)
        if (moats->nodes[i] == node)
            return true;
    return false;
}

static void mark_cells_of(const Board *board, Point centre, Direction side, bool *inside) {
    for (Beam beam = {board, board->cells, centre, side, 1, BEAM_MOVING}; beam_step(&beam);)
        if (is_centre(beam.at))
            inside[cell_index(board, beam.at)] = true;
}

/* A region is the moat's junctions, and the fixed cells on the wires between them. */
static void add_region(Draft *draft, const Graph *graph, const Moats *moats, const Moat *moat) {
    const Board *const board = draft->board;
    bool *const inside = NEW(draft->arena, bool, board->height * board->width);
    for (const int *j = moats->nodes + moat->first; j < moats->nodes + moat->first + moat->count;
         j++)
        if (*j != graph->source)
            inside[cell_index(board, graph->junctions[*j].centre)] = true;
    for (int w = 0; w < graph->wire_count; w++) {
        const Wire *const wire = &graph->wires[w];
        const Point from = graph->junctions[wire->from].centre;
        if (wire->kind == WIRE_INNER && !moats->idle[w] && inside[cell_index(board, from)] &&
            inside[cell_index(board, graph->junctions[wire->to].centre)])
            mark_cells_of(board, from, (Direction)wire->from_side, inside);
    }
    draft_begin_region(draft, moat->width);
    for (int cell = 0; cell < board->height * board->width; cell++)
        if (inside[cell])
            draft_add_cell(draft, cell);
    arena_free(inside);
}

void regions_add(Draft *draft, const Graph *graph, const bool *out, int last_junction) {
    int *const weight = NEW(draft->arena, int, graph->wire_count);
    for (int w = 0; w < graph->wire_count; w++)
        weight[w] = out[w] ? RULED_OUT : graph->wires[w].length;
    TJoin join;
    if (!t_join_find(draft->arena, graph, weight, never_stopped, NULL, &join))
        return;
    const Moats moats = moats_draw(draft->arena, graph, weight, join.potential, 1);
    int widths = 0;
    for (int i = 0; i < moats.all.count; i++)
        if (!moat_holds(&moats, &moats.all.at[i], last_junction))
            widths += moats.all.at[i].width;
    const bool adds_up = widths == draft_length(draft);
    for (int i = 0; adds_up && i < moats.all.count; i++)
        if (!moat_holds(&moats, &moats.all.at[i], last_junction))
            add_region(draft, graph, &moats, &moats.all.at[i]);
}
