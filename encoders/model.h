/* What an encoding hands to a backend: maximise the gain of 0/1 variables under the rows, such that
 * every link in use can be reached from the root along links in use. */
#ifndef ENCODERS_MODEL_H
#define ENCODERS_MODEL_H

#include "base/numbers.h"
#include "bounds/relaxation.h"
#include "encoders/rows.h"

typedef struct {
    int variable;
    int from, to; /* nodes */
    bool two_way;
} Link;

/* One of the ways in which a beam can begin or finish. */
typedef struct {
    int variable;
    int x, y;
    int residue; /* from 0 to 3: a beam's strength is its two ends' sum, modulo the model's
                    `modulus` */
} End;

typedef VECTOR(End) Ends;

enum { NO_END = -1, FIRST_END, LAST_END };

typedef struct Model Model;

struct Model {
    int variable_count;
    int *gain; /* at least 0; the sum over a beam's variables is its strength */

    /* The encoding's own rows come first and define the model; cuts are appended. */
    Rows *rows;
    int own_rows;
    /* The first this many seldom move the bound, and a relaxation takes them only when a point
     * meets all the others. */
    int late_rows;

    int node_count, root;
    VECTOR(Link) links;

    /* The rows say that exactly one of each list is true. */
    Ends ends[2];
    int modulus;   /* 2 or 4. A first end's residue is even. */
    short *end_of; /* by variable: FIRST_END, LAST_END or NO_END */

    /* Sets the entry and the mirrors of a blank answer, from values that are a beam. */
    void (*decode)(const Model *model, const Board *board, const bool *values, Answer *answer);
    /* The values of a valid answer's beam, or of its reverse if the cuts keep only that. False if
     * the model leaves that beam out. */
    bool (*encode)(const Model *model, const Board *board, const Answer *answer, bool *values);
    /* Appends cuts that the point violates. For a 0/1 point that meets the own rows it finds one
     * unless the point is a beam. */
    void (*separate)(Model *model, const double *point);
    /* Optional: makes a beam that resembles the point, or returns false. */
    bool (*repair)(Model *model, const double *point, bool *values);
    /* Optional: narrows the model to the relaxation's case, by setting `cores` and `out`. */
    void (*focus)(Model *model, const Relaxation *relaxation);

    /* Optional: inequalities known to give a good bound, in whole multiples of SCALE. */
    Combination cores;
    /* Optional: by variable, another that is never true with it and has the same gain and the same
     * coefficient in every known core; or -1. Backends may treat the sum of such twins as one. */
    const int *twin;
    /* Optional: by variable, whether it is known to be 0. */
    const bool *out;

    Arena *arena;
    void *state; /* the encoder's own */
};

/* A point's values within this of 0 or 1 count as whole, and a cut must be violated by more. These
 * only steer the search; no bound depends on them. */
#define WHOLE 1e-6
#define VIOLATED 1e-3

Model *model_new(Arena *arena, int variable_count, int node_count, int root);
void model_add_end(Model *model, int which, End end);
int model_gain(const Model *model, const bool *values);

/* Groups the nodes that links in use join but that the root does not reach. Returns for each node
 * the number of its stray group, or -1, and the number of groups in *count. */
int *model_strays(Arena *arena, const Model *model, const bool *values, int *count);

/* For tests: from now on a row, fixing or bound that excludes this optimal answer fails the arena.
 * Its values are kept as the rows' `known`. */
void model_watch(Model *model, const Board *board, const Answer *known);
/* The watched beam's strength, if there is one and it lies in the model's case; else 0. */
int model_known_strength(const Model *model);
/* Fails if that beam is stronger than the bound. */
void model_check_bound(const Model *model, int bound);

#endif
