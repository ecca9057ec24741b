#include "solvers/sat/elimination.h"

#include "base/heap.h"

/* More would cover wider boards whole, with clauses that grow as its square. */
enum { MOST_NEIGHBOURS = 14 };

/* One of the ways in which a node is joined to another. */
typedef struct {
    int node, literal;
} Way;

typedef VECTOR(Way) Ways;

typedef struct {
    Arena *arena;
    Clauses *clauses;
    Ways *ways;  /* by node; those to nodes that have gone are skipped */
    Ways *links; /* by node: its own links, the same but for ways through other nodes */
    bool *gone;
    int *seen, visit;
    Ints neighbours;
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
        if (!elimination->gone[other] && elimination->seen[other] != elimination->visit)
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

static void eliminate(Elimination *elimination, int node) {
    Clauses *const clauses = elimination->clauses;
    const int *const neighbours = elimination->neighbours.at, count = elimination->neighbours.count;
    int joins[MOST_NEIGHBOURS];
    for (int i = 0; i < count; i++)
        joins[i] = joined(elimination, node, neighbours[i]);
    for (int k = 0; k < elimination->links[node].count; k++) {
        const Way link = elimination->links[node].at[k];
        if (link.node != node && !elimination->gone[link.node])
            continue; /* it joins the node to one that is left */
        clauses_literal(clauses, -link.literal);
        for (int i = 0; i < count; i++)
            clauses_literal(clauses, joins[i]);
        clauses_close(clauses);
    }
    for (int i = 0; i < count; i++)
        for (int k = 0; k < i; k++)
            add_way(elimination->arena, elimination->ways, neighbours[i], neighbours[k],
                    -clauses_any(clauses, (int[]){-joins[i], -joins[k]}, 2));
    elimination->gone[node] = true;
}

void eliminate_nodes(Clauses *clauses, const Model *model, const Domain *domain) {
    Arena *const scratch = arena_nest(clauses->arena);
    Elimination elimination = {.arena = scratch,
                               .clauses = clauses,
                               .ways = NEW(scratch, Ways, model->node_count),
                               .links = NEW(scratch, Ways, model->node_count),
                               .gone = NEW(scratch, bool, model->node_count),
                               .seen = NEW(scratch, int, model->node_count)};
    for (int i = 0; i < model->links.count; i++) {
        const Link link = model->links.at[i];
        if (domain[link.variable] != ZERO)
            add_way(scratch, elimination.links, link.from, link.to, link.variable + 1);
        if (domain[link.variable] != ZERO && link.from != link.to)
            add_way(scratch, elimination.ways, link.from, link.to, link.variable + 1);
    }
    Heap order = {0};
    for (int node = 0; node < model->node_count; node++)
        if (node != model->root)
            heap_push(scratch, &order, list_neighbours(&elimination, node), node);
    while (order.count > 0 && order.at[0].key <= MOST_NEIGHBOURS) {
        const Keyed next = heap_pop(&order);
        const int count = list_neighbours(&elimination, next.item);
        if (count > next.key)
            heap_push(scratch, &order, count, next.item);
        else
            eliminate(&elimination, next.item);
    }
    arena_free(scratch);
}
