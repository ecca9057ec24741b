#include "solvers/ilp/pool.h"

#include "base/heap.h"
#include "base/random.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

/* A row leaves the relaxation once it has been slack for SLACK_PATIENCE solves, and a cut is
 * forgotten once it has then waited for FORGET_AFTER rounds. Keeping rows longer makes each round
 * slower, and the rounds fewer. */
enum { SLACK_PATIENCE = 3, FORGET_AFTER = 200 };

/* A round adds only the deepest cuts: CUTS_PER_ROUND, and one more for every VARIABLES_PER_CUT
 * variables. A point that meets those mostly meets the rest too. */
enum { CUTS_PER_ROUND = 10, VARIABLES_PER_CUT = 30 };

/* Forgotten cuts are freed once they have this many terms, and half the terms of all the rows. */
enum { TERMS_WORTH_FREEING = 100000 };

struct CutPool {
    Arena *arena;
    Model *model;
    Lp *lp;
    Ints waiting;   /* rows that the relaxation does not hold */
    Ints late;      /* the model's late rows, until a point violates one of them */
    Ints last_held; /* by row: the round in which it was found or last left the relaxation */
    Heap violated;  /* this round's, keyed by a hash so that sorting brings equal rows together */
    Heap order;     /* the violated rows without repeats, the deepest first */
    int round;
    int first_to_free; /* earlier rows were there before the pool, and others may use them */
    Ints forgotten;
    int forgotten_terms;
};

CutPool *pool_new(Arena *arena, Model *model, Lp *lp, bool keeps_cuts) {
    CutPool *const pool = NEW(arena, CutPool, 1);
    *pool = (CutPool){.arena = arena,
                      .model = model,
                      .lp = lp,
                      .first_to_free = keeps_cuts ? INT_MAX : model->rows->rows.count};
    bool *const core = NEW(arena, bool, model->rows->rows.count);
    for (int i = 0; i < model->cores.count; i++)
        core[model->cores.at[i].row] = true;
    for (int row = 0; row < model->rows->rows.count; row++) {
        PUSH(arena, pool->last_held, 0);
        if (core[row] || (model->rows->rows.at[row].sense == EXACTLY && row >= model->late_rows))
            lp_add_row(lp, row);
        else if (row < model->late_rows)
            PUSH(arena, pool->late, row);
        else
            PUSH(arena, pool->waiting, row);
    }
    return pool;
}

/* Equal rows have the same hash. Other rows rarely do, and then one is only missed for a round. */
static int64_t hash_of(const CutPool *pool, int row) {
    const Row *const header = &pool->model->rows->rows.at[row];
    const Term *const terms = row_terms(pool->model->rows, header);
    uint64_t hash = header->limit;
    for (int i = 0; i < header->count; i++)
        hash += random_next(&(Random){terms[i].variable * 32U + terms[i].coefficient});
    return (int64_t)(hash >> 1);
}

static void note_violated(CutPool *pool, int row) {
    PUSH(pool->arena, pool->violated, (Keyed){hash_of(pool, row), row});
}

static void forget(CutPool *pool, int row) {
    if (row < pool->first_to_free)
        return;
    PUSH(pool->arena, pool->forgotten, row);
    pool->forgotten_terms += pool->model->rows->rows.at[row].count;
}

static void free_forgotten(CutPool *pool) {
    Rows *const rows = pool->model->rows;
    if (pool->forgotten_terms < larger(TERMS_WORTH_FREEING, rows->terms.count / 2))
        return;
    rows_empty(rows, &pool->forgotten);
    pool->forgotten.count = pool->forgotten_terms = 0;
}

/* Moves the waiting rows that the point violates to `violated`. A cut that has waited too long is
 * forgotten, because separation can find it again. It cannot find the model's own rows, so they
 * stay. */
static void scan_waiting(CutPool *pool, const double *point) {
    int kept = 0;
    for (int i = 0; i < pool->waiting.count; i++) {
        const int row = pool->waiting.at[i];
        if (row_excess(pool->model->rows, row, point) > VIOLATED)
            note_violated(pool, row);
        else if (row < pool->model->own_rows ||
                 pool->round - pool->last_held.at[row] < FORGET_AFTER)
            pool->waiting.at[kept++] = row;
        else
            forget(pool, row);
    }
    pool->waiting.count = kept;
}

static double violation(const Rows *rows, int row, const double *point) {
    const double excess = row_excess(rows, row, point);
    return rows->rows.at[row].sense == EXACTLY ? fabs(excess) : excess;
}

/* Once a point violates one late row, later points would violate nearly all the late equations. So
 * those are all added at once, and the late inequalities that hold go to wait with the other rows.
 * Returns how many late rows the point violates. */
static int add_late_rows(CutPool *pool, const double *point) {
    const Rows *const rows = pool->model->rows;
    int violated = 0;
    for (int i = 0; i < pool->late.count; i++)
        violated += violation(rows, pool->late.at[i], point) > VIOLATED;
    while (violated > 0 && pool->late.count > 0) {
        const int row = pool->late.at[--pool->late.count];
        if (rows->rows.at[row].sense == EXACTLY || row_excess(rows, row, point) > VIOLATED)
            lp_add_row(pool->lp, row);
        else
            PUSH(pool->arena, pool->waiting, row);
    }
    return violated;
}

static void separate(CutPool *pool, const double *point) {
    pool->model->separate(pool->model, point);
    while (pool->last_held.count < pool->model->rows->rows.count) {
        note_violated(pool, pool->last_held.count);
        PUSH(pool->arena, pool->last_held, pool->round);
    }
}

static void remove_slack_rows(CutPool *pool) {
    const int first = pool->waiting.count;
    lp_remove_slack_rows(pool->lp, SLACK_PATIENCE, pool->arena, &pool->waiting);
    for (int i = first; i < pool->waiting.count; i++)
        pool->last_held.at[pool->waiting.at[i]] = pool->round;
}

/* A row's *depth* estimates how far the point lies beyond it. Of rows with the same hash, only the
 * first is put in order. */
static void order_violated(CutPool *pool, const double *point) {
    const Rows *const rows = pool->model->rows;
    const Keyed *const violated = pool->violated.at;
    sort_keyed(pool->violated.at, pool->violated.count);
    pool->order.count = 0;
    for (int i = 0; i < pool->violated.count; i++) {
        const int row = violated[i].item;
        const double depth = row_excess(rows, row, point) / sqrt(rows->rows.at[row].weight + 1);
        if (i == 0 || violated[i].key != violated[i - 1].key)
            PUSH(pool->arena, pool->order, (Keyed){-llround(depth * SCALE), row});
        else if (row < pool->model->own_rows)
            PUSH(pool->arena, pool->waiting, row);
        else
            forget(pool, row);
    }
    sort_keyed(pool->order.at, pool->order.count);
}

int pool_add_cuts(CutPool *pool, const double *point) {
    pool->round++;
    free_forgotten(pool);
    pool->violated.count = 0;
    scan_waiting(pool, point);
    separate(pool, point);
    if (pool->violated.count == 0)
        return add_late_rows(pool, point);
    remove_slack_rows(pool);
    order_violated(pool, point);
    const int most = CUTS_PER_ROUND + pool->model->variable_count / VARIABLES_PER_CUT;
    int added = 0;
    for (int i = 0; i < pool->order.count; i++) {
        const int row = pool->order.at[i].item;
        if (i < most || row < pool->model->own_rows) {
            lp_add_row(pool->lp, row);
            added++;
        } else {
            PUSH(pool->arena, pool->waiting, row);
        }
    }
    return added;
}

static int compare_keys(const void *first, const void *second) {
    const int64_t a = ((const Keyed *)first)->key, b = ((const Keyed *)second)->key;
    return (a > b) - (a < b);
}

/* Returns the item of `sorted` that has this row's hash, or NULL. */
static const Keyed *find_equal(const CutPool *pool, const Keyed *sorted, int count, int row) {
    return bsearch(&(Keyed){hash_of(pool, row), row}, sorted, count, sizeof *sorted, compare_keys);
}

/* The same rows come again and again. So a new row is dropped if the relaxation holds its equal,
 * and a waiting cut is forgotten if a new row equals it. */
void pool_add_new_rows(CutPool *pool) {
    Rows *const rows = pool->model->rows;
    const int first = pool->last_held.count, count = rows->rows.count - first;
    Keyed *const sorted = NEW(pool->arena, Keyed, count);
    bool *const dropped = NEW(pool->arena, bool, count);
    for (int i = 0; i < count; i++)
        sorted[i] = (Keyed){hash_of(pool, first + i), i};
    sort_keyed(sorted, count);
    for (int i = 0, row; (row = lp_held_row(pool->lp, i)) >= 0; i++) {
        const Keyed *const equal = find_equal(pool, sorted, count, row);
        if (equal)
            dropped[equal->item] = true;
    }
    int kept = 0;
    for (int i = 0; i < pool->waiting.count; i++) {
        const int row = pool->waiting.at[i];
        if (row >= pool->model->own_rows && find_equal(pool, sorted, count, row))
            forget(pool, row);
        else
            pool->waiting.at[kept++] = row;
    }
    pool->waiting.count = kept;
    rows_drop_newest(rows, first, dropped);
    for (int row = first; row < rows->rows.count; row++) {
        lp_add_row(pool->lp, row);
        PUSH(pool->arena, pool->last_held, pool->round);
    }
    arena_free(dropped);
    arena_free(sorted);
}
