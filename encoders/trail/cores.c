#include "encoders/trail/cores.h"

#include "encoders/trail/rows.h"

/* Nested moats can list the same junction hundreds of times. Once they have listed this many nodes
 * in all, the rest are skipped, which only weakens the bound. */
enum { MOST_MOAT_TERMS = 20000000 };

static void add_core(Model *model, int row, int times) {
    PUSH(model->arena, model->cores, (Multiple){row, (int64_t)times * SCALE});
}

/* For each wire within a pocket, adds the row 2 * (that wire) <= (the wires that leave the pocket),
 * with half the wire's length as its multiplier. Together these move the pocket's length onto the
 * wires that leave it, just as the relaxation's weights do. */
static void add_pocket_cores(Model *model, const Relaxation *relaxation) {
    const Graph *const graph = relaxation->graph;
    for (int w = 0; w < graph->wire_count; w++) {
        const Wire *const wire = &graph->wires[w];
        if (wire->kind != WIRE_INNER || relaxation->weight[w] != 0)
            continue;
        const Component pocket =
            relaxation->components.all.at[relaxation->components.of[wire->from]];
        Form form = {0};
        form.side[wire->from_side] = 2;
        trail_row_connected(model, relaxation->components.junctions + pocket.first, pocket.count,
                            wire->from, form);
        add_core(model, model->rows->rows.count - 1, wire->length / 2);
    }
}

/* The nodes outside a moat have the same border, so its row is written for the smaller set. */
int trail_write_moats(Model *model, const Moats *moats) {
    const int sink = ((const Trail *)model->state)->graph->sink;
    int *const rest = NEW(model->arena, int, sink + 1), written = 0;
    for (int terms = 0; written < moats->all.count && terms < MOST_MOAT_TERMS; written++) {
        const Moat moat = moats->all.at[written];
        const int *nodes = moats->nodes + moat.first;
        int count = moat.count;
        if (2 * count > sink) {
            nodes = rest;
            count = 0;
            for (int k = 0; k < sink; k++)
                if (k < moat.first || k >= moat.first + moat.count)
                    rest[count++] = moats->nodes[k];
            rest[count++] = sink;
        }
        trail_row_parity(model, nodes, count, moats->idle);
        terms += count;
    }
    arena_free(rest);
    return written;
}

/* Adds each moat's parity row, with the moat's width as its multiplier. */
static void add_moat_cores(Arena *scratch, Model *model, const Relaxation *relaxation) {
    const Moats moats =
        moats_draw(scratch, relaxation->graph, relaxation->weight, relaxation->potential, 1);
    const int first_row = model->rows->rows.count, written = trail_write_moats(model, &moats);
    for (int i = 0; i < written; i++)
        add_core(model, first_row + i, moats.all.at[i].width);
}

void trail_focus(Model *model, const Relaxation *relaxation) {
    model->out = relaxation->out;
    model->cores.count = 0;
    if (!relaxation->potential)
        return;
    Arena *const scratch = arena_nest(model->arena);
    add_pocket_cores(model, relaxation);
    add_moat_cores(scratch, model, relaxation);
    arena_free(scratch);
}
