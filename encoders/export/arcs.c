#include "encoders/export/arcs.h"

static void add_arc(Arena *arena, Arcs *arcs, int variable, int from, int to) {
    PUSH(arena, arcs->list, (Arc){variable, from, to, arcs->first_in[to], arcs->first_out[from]});
    arcs->first_in[to] = arcs->first_out[from] = arcs->list.count - 1;
}

Arcs arcs_of(Arena *arena, const Model *model) {
    Arcs arcs = {.first_in = new_ints(arena, model->node_count, -1),
                 .first_out = new_ints(arena, model->node_count, -1)};
    for (int i = 0; i < model->links.count; i++) {
        const Link link = model->links.at[i];
        if (link.from == link.to)
            continue;
        add_arc(arena, &arcs, link.variable, link.from, link.to);
        if (link.two_way)
            add_arc(arena, &arcs, link.variable, link.to, link.from);
    }
    return arcs;
}
