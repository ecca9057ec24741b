#include "solvers/ilp/pool.h"

#include "base/heap.h"
#include "base/random.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

/* Each time that the rows' terms have grown by 1 / GROWTH_DIVISOR, the cuts that have been idle for
 * FORGET_AFTER solves are forgotten. Separation can find them again. */
enum { GROWTH_DIVISOR = 2, FORGET_AFTER = 50 };

struct CutPool {
    Arena *arena;
    Model *model;
    Lp *lp;
    KeyedList cuts;    /* those that the relaxation holds, keyed by their hashes */
    int late_rows;     /* how many of the model's it does not hold yet */
    int known_rows;    /* how many of the model's rows the pool has seen */
    int first_to_free; /* earlier rows were there before the pool, and others may use them */
    int64_t old_terms, new_terms; /* that it held when it last forgot, and has got since */
};

/* Equal rows have the same 64-bit hash. Other rows hardly ever do, and one is then left out. */
static int64_t hash_of(const Rows *rows, int row) {
    const Row *const header = &rows->rows.at[row];
    const Term *const terms = row_terms(rows, header);
    uint64_t hash = random_next(&(Random){(uint32_t)header->limit});
    for (int i = 0; i < header->count; i++)
        hash += random_next(
            &(Random){(terms[i].variable + 1ULL) << 32 | (uint32_t)terms[i].coefficient});
    return (int64_t)(hash >> 1);
}

CutPool *pool_new(Arena *arena, Model *model, Lp *lp, bool keeps_cuts) {
    const Rows *const rows = model->rows;
    CutPool *const pool = NEW(arena, CutPool, 1);
    *pool = (CutPool){.arena = arena,
                      .model = model,
                      .lp = lp,
                      .late_rows = model->late_rows,
                      .known_rows = rows->rows.count,
                      .first_to_free = keeps_cuts ? INT_MAX : rows->rows.count,
                      .old_terms = rows->terms.count};
    for (int row = model->late_rows; row < model->own_rows; row++)
        lp_add_row(lp, row);
    for (int row = rows->rows.count - 1; row >= model->own_rows; row--) {
        if (rows->rows.at[row].count > 0) {
            PUSH(arena, pool->cuts, (Keyed){hash_of(rows, row), row});
            lp_add_row(lp, row);
        }
    }
    return pool;
}

static void forget_idle_cuts(CutPool *pool) {
    Rows *const rows = pool->model->rows;
    Ints idle = {0}, freed = {0};
    int kept = 0;
    pool->old_terms += pool->new_terms;
    pool->new_terms = 0;
    for (int i = 0; i < pool->cuts.count; i++) {
        const int row = pool->cuts.at[i].item;
        if (!lp_is_idle(pool->lp, row, FORGET_AFTER)) {
            pool->cuts.at[kept++] = pool->cuts.at[i];
            continue;
        }
        pool->old_terms -= rows->rows.at[row].count;
        PUSH(pool->arena, idle, row);
        if (row >= pool->first_to_free)
            PUSH(pool->arena, freed, row);
    }
    pool->cuts.count = kept;
    lp_remove_rows(pool->lp, &idle);
    if (freed.count > 0)
        rows_empty(rows, &freed);
    arena_free(idle.at);
    arena_free(freed.at);
}

static int compare_keys(const void *first, const void *second) {
    const int64_t a = ((const Keyed *)first)->key, b = ((const Keyed *)second)->key;
    return (a > b) - (a < b);
}

/* Marks each new row that equals an earlier one, or a cut that the relaxation holds. */
static bool *find_repeats(Arena *arena, const CutPool *pool, const int64_t *hashes, int count) {
    Keyed *const sorted = NEW(arena, Keyed, count);
    bool *const repeats = NEW(arena, bool, count);
    for (int i = 0; i < count; i++)
        sorted[i] = (Keyed){hashes[i], i};
    sort_keyed(sorted, count);
    int distinct = 0;
    for (int i = 0; i < count; i++) {
        repeats[sorted[i].item] = distinct > 0 && sorted[distinct - 1].key == sorted[i].key;
        if (!repeats[sorted[i].item])
            sorted[distinct++] = sorted[i];
    }
    for (int i = 0; i < pool->cuts.count; i++) {
        const Keyed *const equal =
            bsearch(&pool->cuts.at[i], sorted, distinct, sizeof *sorted, compare_keys);
        if (equal)
            repeats[equal->item] = true;
    }
    return repeats;
}

int pool_add_new_rows(CutPool *pool) {
    Rows *const rows = pool->model->rows;
    Arena *const scratch = arena_nest(pool->arena);
    const int first = pool->known_rows, count = rows->rows.count - first;
    int64_t *const hashes = NEW(scratch, int64_t, count);
    for (int i = 0; i < count; i++)
        hashes[i] = hash_of(rows, first + i);
    const bool *const repeats = find_repeats(scratch, pool, hashes, count);
    rows_drop_newest(rows, first, repeats);
    int violated = 0;
    for (int i = 0; i < count; i++)
        if (!repeats[i]) {
            const int row = pool->known_rows++;
            PUSH(pool->arena, pool->cuts, (Keyed){hashes[i], row});
            violated += lp_add_row(pool->lp, row);
            pool->new_terms += rows->rows.at[row].count;
        }
    arena_free(scratch);
    if (pool->new_terms > pool->old_terms / GROWTH_DIVISOR)
        forget_idle_cuts(pool);
    return violated;
}

/* Once a point violates one late row, later points would violate nearly all of them, so they are
 * all added at once. Returns how many the point violates. */
static int add_late_rows(CutPool *pool, const double *point) {
    const Rows *const rows = pool->model->rows;
    int violated = 0;
    for (int row = 0; row < pool->late_rows; row++) {
        const double excess = row_excess(rows, row, point);
        violated += (rows->rows.at[row].sense == EXACTLY ? fabs(excess) : excess) > VIOLATED;
    }
    while (violated > 0 && pool->late_rows > 0)
        lp_add_row(pool->lp, --pool->late_rows);
    return violated;
}

int pool_add_cuts(CutPool *pool, const double *point) {
    pool->model->separate(pool->model, point);
    const int violated = pool_add_new_rows(pool);
    return violated > 0 ? violated : add_late_rows(pool, point);
}
