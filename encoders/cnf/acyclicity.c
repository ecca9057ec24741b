#include "encoders/cnf/acyclicity.h"

#include <assert.h>

/* An arc as one of its nodes sees it: the other node, and the arc's literal. */
typedef struct {
    int node, literal;
} FarEnd;

typedef VECTOR(FarEnd) FarEnds;

/* The arcs between the nodes that are left, by node. */
typedef struct {
    Arena *arena;
    Clauses *clauses;
    FarEnds *in, *out;
} Digraph;

/* Returns the literal of the arc, which is added if it is new. */
static int arc_between(const Digraph *graph, int from, int to) {
    assert(from != to);
    for (int i = 0; i < graph->out[from].count; i++)
        if (graph->out[from].at[i].node == to)
            return graph->out[from].at[i].literal;
    const int literal = clauses_variable(graph->clauses);
    PUSH(graph->arena, graph->out[from], (FarEnd){to, literal});
    PUSH(graph->arena, graph->in[to], (FarEnd){from, literal});
    return literal;
}

static void remove_arc(FarEnds *arcs, int node) {
    int i = 0;
    while (arcs->at[i].node != node)
        i++;
    arcs->at[i] = arcs->at[--arcs->count];
}

static void eliminate(const Digraph *graph, int node) {
    const FarEnds in = graph->in[node], out = graph->out[node];
    for (int i = 0; i < in.count; i++)
        remove_arc(&graph->out[in.at[i].node], node);
    for (int k = 0; k < out.count; k++)
        remove_arc(&graph->in[out.at[k].node], node);
    for (int i = 0; i < in.count; i++)
        for (int k = 0; k < out.count; k++) {
            const int from = in.at[i].node, to = out.at[k].node;
            clauses_short(graph->clauses, -in.at[i].literal, -out.at[k].literal,
                          from == to ? 0 : arc_between(graph, from, to));
        }
}

void write_acyclicity(Clauses *clauses, const Literals *literals, const int *order) {
    const Model *const model = literals->model;
    Arena *const scratch = arena_nest(clauses->arena);
    const Digraph graph = {scratch, clauses, NEW(scratch, FarEnds, model->node_count),
                           NEW(scratch, FarEnds, model->node_count)};
    for (int i = 0; i < model->links.count; i++) {
        const Link link = model->links.at[i];
        assert(!link.two_way);
        if (literals->domain[link.variable] != ZERO && link.from != model->root)
            clauses_short(clauses, -literals->of[link.variable],
                          arc_between(&graph, link.from, link.to), 0);
    }
    for (int i = 0; i < model->node_count - 1; i++)
        eliminate(&graph, order[i]);
    arena_free(scratch);
}
