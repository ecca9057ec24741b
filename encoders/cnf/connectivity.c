#include "encoders/cnf/connectivity.h"

#include "base/heap.h"

/* One way to reach `node`: a link, or a path through an eliminated node. The literal is true
 * exactly when that way is in use. */
typedef struct {
    int node, literal;
} Way;

typedef VECTOR(Way) Ways;

typedef struct {
    Arena *arena;
    Clauses *clauses;
    Ways *ways;  /* by node: all its ways; those to eliminated nodes stay, and are skipped */
    Ways *links; /* by node: only the model's links, including any from the node to itself */
    bool *eliminated;
    int *seen, visit; /* a node is in `neighbours` already if its `seen` equals `visit` */
    Ints neighbours;  /* the result of the last list_neighbours */
} Elimination;

static void add_way(Arena *arena, Ways *ways, int from, int to, int literal) {
    PUSH(arena, ways[from], (Way){to, literal});
    PUSH(arena, ways[to], (Way){from, literal});
}

static int list_neighbours(Elimination *elimination, int node) {
    elimination->neighbours.count = 0;
    elimination->visit++;
    for (int i = 0; i < elimination->ways[node].count; i++) {
        const int other = elimination->ways[node].at[i].node;
        if (!elimination->eliminated[other] && elimination->seen[other] != elimination->visit)
            PUSH(elimination->arena, elimination->neighbours, other);
        elimination->seen[other] = elimination->visit;
    }
    return elimination->neighbours.count;
}

/* A literal that is true exactly when the two nodes are joined in some way. */
static int joined(const Elimination *elimination, int node, int other) {
    int literals[elimination->ways[node].count], count = 0;
    for (int i = 0; i < elimination->ways[node].count; i++)
        if (elimination->ways[node].at[i].node == other)
            literals[count++] = elimination->ways[node].at[i].literal;
    return clauses_any(elimination->clauses, literals, count);
}

/* The node's neighbours must just have been listed. If a link of the node is in use, the node must
 * be joined to one of them. Each two neighbours then get a new way, through this node. */
static void eliminate(Elimination *elimination, int node) {
    Clauses *const clauses = elimination->clauses;
    const int *const neighbours = elimination->neighbours.at, count = elimination->neighbours.count;
    int joins[count + 1];
    for (int i = 0; i < count; i++)
        joins[i] = joined(elimination, node, neighbours[i]);
    for (int k = 0; k < elimination->links[node].count; k++) {
        const Way link = elimination->links[node].at[k];
        if (link.node != node && !elimination->eliminated[link.node])
            continue; /* this link itself joins it to a neighbour, so no clause is needed */
        clauses_literal(clauses, -link.literal);
        for (int i = 0; i < count; i++)
            clauses_literal(clauses, joins[i]);
        clauses_close(clauses);
    }
    for (int i = 0; i < count; i++)
        for (int k = 0; k < i; k++)
            add_way(elimination->arena, elimination->ways, neighbours[i], neighbours[k],
                    -clauses_any(clauses, (int[]){-joins[i], -joins[k]}, 2));
    elimination->eliminated[node] = true;
}

void write_connectivity(Clauses *clauses, const Literals *literals, int most_neighbours) {
    const Model *const model = literals->model;
    const Domain *const domain = literals->domain;
    Arena *const scratch = arena_nest(clauses->arena);
    Elimination elimination = {.arena = scratch,
                               .clauses = clauses,
                               .ways = NEW(scratch, Ways, model->node_count),
                               .links = NEW(scratch, Ways, model->node_count),
                               .eliminated = NEW(scratch, bool, model->node_count),
                               .seen = NEW(scratch, int, model->node_count)};
    for (int i = 0; i < model->links.count; i++) {
        const Link link = model->links.at[i];
        if (domain[link.variable] != ZERO)
            add_way(scratch, elimination.links, link.from, link.to, literals->of[link.variable]);
        if (domain[link.variable] != ZERO && link.from != link.to)
            add_way(scratch, elimination.ways, link.from, link.to, literals->of[link.variable]);
    }
    Heap order = {0};
    for (int node = 0; node < model->node_count; node++)
        if (node != model->root)
            heap_push(scratch, &order, list_neighbours(&elimination, node), node);
    while (order.count > 0 && order.at[0].key <= most_neighbours) {
        const Keyed next = heap_pop(&order);
        const int count = list_neighbours(&elimination, next.item);
        if (count > next.key)
            heap_push(scratch, &order, count, next.item);
        else
            eliminate(&elimination, next.item);
    }
    arena_free(scratch);
}
