#include "solvers/ilp/pool.h"

#include "base/heap.h"
#include "base/random.h"

/* A row leaves the relaxation after so many slack solves, and the pool after so many more rounds.
 * Keeping rows longer makes each round slower, and the rounds fewer. */
enum { SLACK_PATIENCE = 3, FORGET_AFTER = 200 };

struct Pool {
    Arena *arena;
    Model *model;
    Lp *lp;
    Ints waiting;   /* rows that the relaxation does not hold */
    Ints last_held; /* by row: the round in which it last did */
    Heap violated;  /* by a hash of the row, which brings equal rows together */
    int round;
};

Pool *pool_new(Arena *arena, Model *model, Lp *lp) {
    Pool *const pool = NEW(arena, Pool, 1);
    *pool = (Pool){.arena = arena, .model = model, .lp = lp};
    bool *const core = NEW(arena, bool, model->rows->rows.count);
    for (int i = 0; i < model->cores.count; i++)
        core[model->cores.at[i].row] = true;
    for (int row = 0; row < model->rows->rows.count; row++) {
        PUSH(arena, pool->last_held, 0);
        if (core[row] || model->rows->rows.at[row].sense == EXACTLY)
            lp_add_row(lp, row);
        else
            PUSH(arena, pool->waiting, row);
    }
    return pool;
}

static void note_violated(Pool *pool, int row) {
    const Row *const header = &pool->model->rows->rows.at[row];
    const Term *const terms = row_terms(pool->model->rows, header);
    uint64_t hash = header->limit;
    for (int i = 0; i < header->count; i++)
        hash += random_next(&(Random){terms[i].variable * 32U + terms[i].coefficient});
    PUSH(pool->arena, pool->violated, (Keyed){(int64_t)(hash >> 1), row});
}

/* The model's own rows wait for ever; a cut that nobody needs is forgotten, as it can be found
 * again. */
static void scan_waiting(Pool *pool, const double *point) {
    int kept = 0;
    for (int i = 0; i < pool->waiting.count; i++) {
        const int row = pool->waiting.at[i];
        if (row_excess(pool->model->rows, row, point) > VIOLATED)
            note_violated(pool, row);
        else if (row < pool->model->own_rows ||
                 pool->round - pool->last_held.at[row] < FORGET_AFTER)
            pool->waiting.at[kept++] = row;
    }
    pool->waiting.count = kept;
}

static void separate(Pool *pool, const double *point) {
    pool->model->separate(pool->model, point);
    while (pool->last_held.count < pool->model->rows->rows.count) {
        note_violated(pool, pool->last_held.count);
        PUSH(pool->arena, pool->last_held, pool->round);
    }
}

static void make_room(Pool *pool) {
    const int first = pool->waiting.count;
    lp_remove_slack_rows(pool->lp, SLACK_PATIENCE, pool->arena, &pool->waiting);
    for (int i = first; i < pool->waiting.count; i++)
        pool->last_held.at[pool->waiting.at[i]] = pool->round;
}

int pool_cut(Pool *pool, const double *point) {
    pool->round++;
    pool->violated.count = 0;
    scan_waiting(pool, point);
    separate(pool, point);
    if (pool->violated.count > 0)
        make_room(pool);
    const Keyed *const violated = pool->violated.at;
    sort_keyed(pool->violated.at, pool->violated.count);
    for (int i = 0; i < pool->violated.count; i++) {
        if (i == 0 || violated[i].key != violated[i - 1].key)
            lp_add_row(pool->lp, violated[i].item);
        else if (violated[i].item < pool->model->own_rows)
            PUSH(pool->arena, pool->waiting, violated[i].item);
    }
    return pool->violated.count;
}
