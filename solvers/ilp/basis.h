/* The state of the dual simplex on a relaxation. It is kept outside GLPK, so that GLPK can be given
 * a small part of it at a time (see part.h).
 *
 * Each row is *tight* or loose, and each variable is *basic* or at one of its bounds. The tight
 * rows decide the values of the basic variables. There are as many of the one as of the other, so
 * each basic variable can have a tight row of its own among those that mention it: its *owner*.
 *
 * Only a tight row has a dual. A variable's *reduced gain* is its gain less the duals' multiples of
 * its coefficients. That is 0 for a basic variable, and any other lies at the bound that its
 * reduced gain favours. A new row, domain or gain leaves some rows *unsettled*, and once there is
 * none, the point is optimal. A change takes time only in proportion to the terms that it touches.
 */
#ifndef SOLVERS_ILP_BASIS_H
#define SOLVERS_ILP_BASIS_H

#include "base/heap.h"
#include "encoders/model.h"

typedef struct {
    double dual;
    double excess;      /* its sum at the point, less its limit */
    int64_t last_solve; /* the number of the last solve in which it was new or tight */
    int64_t seen;       /* the number of the last search for an owner that reached it */
    int owned;          /* the basic variable whose owner it is, or -1 */
    int place;          /* of a tight row: its index in the basis's `tight` */
    int via;            /* the variable from which that search came */
    bool is_held, is_tight, is_equation;
    bool is_stale; /* it is unsettled whatever its excess, because of one of its variables */
    bool in_part;
} RowState;

typedef struct {
    double value, reduced;
    int first_term; /* or -1 */
    int owner;      /* or -1 */
    bool is_basic;
    Domain domain;
} Column;

/* A term of a held row, in its variable's list. */
typedef struct {
    int row, coefficient, next;
} ColumnTerm;

typedef struct {
    Arena *arena;
    const Model *model;
    const Domain *root_domain;
    Column *columns;       /* by variable */
    VECTOR(RowState) rows; /* by row of the model */
    VECTOR(ColumnTerm) terms;
    Ints held, tight;
    Heap unsettled; /* it may also list rows that have been settled since */
    int64_t listed; /* how many rows it has ever listed */
    Ints queue;     /* scratch for basis_find_owner */
    int64_t solves, searches;
    /* The point's gain, plus each dual times its row's slack. It falls with each pivot, and is the
     * relaxation's value once the point is optimal. */
    double value;
} Basis;

/* It starts with no rows, and with every variable fixed to 0 and without a gain. A variable that
 * `root_domain` fixes, now or later, must have that value in every later solve. */
Basis *basis_new(Arena *arena, const Model *model, const Domain *root_domain);
void basis_add_row(Basis *basis, int row);
/* The rows must be loose. This takes time in proportion to all the rows that are left. */
void basis_remove_rows(Basis *basis, const Ints *rows);

void basis_set_value(Basis *basis, int variable, double value);
void basis_set_dual(Basis *basis, int row, double dual);
/* Is called for each row of a part after its variables have their new states. */
void basis_set_tight(Basis *basis, int row, bool is_tight);
/* Gives a basic variable an owner among the tight rows of the part. Other variables may change
 * theirs. */
void basis_find_owner(Basis *basis, int variable);

/* Is called after a variable's domain or reduced gain has changed. Moves it to the bound where it
 * now belongs, or else makes a row stale so that the simplex will see to it. */
void basis_review(Basis *basis, int variable);
void basis_make_stale(Basis *basis, int row);
bool row_is_unsettled(const RowState *state);
/* Returns an unsettled row and takes it off the list, or returns -1. */
int basis_next_unsettled(Basis *basis);

static inline const Row *basis_row(const Basis *basis, int row) {
    return &basis->model->rows->rows.at[row];
}

#endif
