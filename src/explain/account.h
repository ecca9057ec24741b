/* An account of a bound: the steps from the length of all wires down to it. It is made once and
 * never changed, so the copies of a result share it. */
#ifndef EXPLAIN_ACCOUNT_H
#define EXPLAIN_ACCOUNT_H

#include "explain/wiring.h"
#include "text/buffer.h"

#include <stdatomic.h>

typedef enum {
    STEP_WIRES,
    STEP_HOLE,
    STEP_ENDS,
    STEP_MIRROR,
    STEP_UNREACHABLE,
    STEP_DEAD_ENDS,
    STEP_PAIRS,
    STEP_CHEAPEST,
    STEP_SEARCH,
    STEP_CONCLUSION
} StepKind;

/* The kinds from STEP_ENDS to STEP_PAIRS leave their paths dark. STEP_WIRES draws all the wires and
 * STEP_CHEAPEST those that are left, but their evidence counts none of those paths, since they take
 * nothing away. */
typedef struct {
    StepKind kind;
    em_reason reason;
    em_evidence evidence;
    int drawn_count; /* of the evidence's paths */
} AccountStep;

typedef struct {
    atomic_int owners;
    uint64_t fingerprint; /* of its board */
    int total, bound;     /* before the first step, and after the last */
    Point ends[2];        /* of the lit wires; both (0, 0) with no STEP_ENDS */
    /* The last step is STEP_SEARCH. It says what keeps the lit wires from being a beam, and
     * explanation_step adds what the search has found. */
    int step_count;
    AccountStep *steps;
    em_region *regions; /* these four hold the lists of all the steps */
    em_path *paths;
    int *cells, *points;
} Account;

static inline bool account_has_ends(const Account *account) {
    return !same_point(account->ends[0], account->ends[1]);
}

/* Both accept NULL. */
Account *account_share(Account *account);
void account_release(Account *account);

/* A step with no lists and no figures yet. */
AccountStep step_new(StepKind kind, const char *title);
/* Appends to the step's text. */
void step_say(AccountStep *step, const char *format, ...) PRINTF_LIKE(2, 3);

/* An account that is being written. Its lists have their counts, but no pointers yet. */
typedef struct {
    Arena *arena;
    const Board *board;
    int total, left;
    Point ends[2];
    VECTOR(AccountStep) steps;
    VECTOR(em_region) regions;
    VECTOR(em_path) paths;
    Ints cells; /* for each step, its own and then those of its regions */
    Ints points;
    AccountStep step; /* the open one, whose paths and regions are the last */
} Draft;

void draft_begin_path(Draft *draft, Point from);
/* Lengthens the last path by the wire that leaves its end with this heading. */
void draft_extend_path(Draft *draft, Direction heading);
/* The total length of the open step's paths. */
int draft_length(const Draft *draft);
/* Adds a cell to the open step or, once that has regions, to the last of those. */
void draft_add_cell(Draft *draft, int cell);
void draft_begin_region(Draft *draft, int cost);
/* Takes the length of the step's paths away, if its kind is one that leaves them dark. */
void draft_end_step(Draft *draft);
/* The account has one owner. */
Account *draft_finish(const Draft *draft);

#endif
