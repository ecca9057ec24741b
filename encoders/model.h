/* A model is what an encoding hands to a backend. The task is to maximise the total gain of 0/1
 * variables under linear rows, such that every link in use can be reached from the root along links
 * in use. A point gives each variable a value from 0 to 1. A cut is a row that is added later, to
 * exclude a point that is not a beam. */
#ifndef ENCODERS_MODEL_H
#define ENCODERS_MODEL_H

#include "base/numbers.h"
#include "bounds/relaxation.h"
#include "encoders/rows.h"

/* A connection between two nodes, which is in use when its variable is true. */
typedef struct {
    int variable;
    int from, to; /* nodes */
    bool two_way;
} Link;

/* One of the ways in which a beam can begin or finish. */
typedef struct {
    int variable;
    int x, y;
    /* From 0 to 3. A beam's strength equals the sum of its two ends' residues, modulo the model's
     * `modulus`. */
    int residue;
} End;

typedef VECTOR(End) Ends;

enum { NO_END = -1, FIRST_END, LAST_END };

/* The first and the last slice that a variable touches. The slices are the board's columns, or its
 * rows if those are more. An end lies in one slice, and every other variable is a link between
 * those of its two nodes. */
typedef struct {
    int first, last;
} SliceSpan;

typedef struct {
    const SliceSpan *span; /* by variable */
    int count;
} Slices;

/* An optimum of a linear relaxation, and how to ask whether the search has stopped. */
typedef struct {
    const unsigned char *fixed; /* by variable: 0 or 1 if it is fixed to that, and else more */
    const double *point;
    const Combination *duals;
    bool (*stopped)(void *context);
    void *context;
} RelaxedOptimum;

/* A sum of variables, of which a beam uses at most one. */
enum { MOST_IN_SUM = 4 };
typedef struct {
    int variables[MOST_IN_SUM], count;
} Sum;

typedef struct Model Model;

struct Model {
    int variable_count;
    int *gain; /* at least 0; the sum over a beam's variables is its strength */

    /* The first `own_rows` rows define the model, and cuts are appended after them. */
    Rows *rows;
    int own_rows;
    /* The first `late_rows` rows seldom change the bound. So a linear relaxation leaves them out
     * until its point meets all the other rows. */
    int late_rows;

    int node_count, root;
    VECTOR(Link) links;

    /* By FIRST_END and LAST_END. The rows say that exactly one variable of each list is true. */
    Ends ends[2];
    int modulus;   /* 2 or 4. A first end's residue is even. */
    short *end_of; /* by variable: FIRST_END, LAST_END or NO_END */

    /* Sets the entry and the mirrors of a blank answer, from values that are a beam. */
    void (*decode)(const Model *model, const Board *board, const bool *values, Answer *answer);
    /* Sets the values for a valid answer's beam, or for its reverse if the cuts keep only that.
     * Returns false if the model leaves the beam out. */
    bool (*encode)(const Model *model, const Board *board, const Answer *answer, bool *values);
    /* Appends cuts that the point violates. If a 0/1 point meets the model's own rows but is not a
     * beam, at least one cut is found. */
    void (*separate)(Model *model, const double *point);
    /* Optional: makes a beam that resembles the point, or returns false. Adds its cost to *effort.
     */
    bool (*repair)(Model *model, const double *point, bool *values, int64_t *effort);
    /* Optional: appends the rows that make the relaxation exact about parity at this optimum, and
     * sets `even` to a 0/1 point near it that lacks only connectivity. Also appends the cuts for
     * connectivity that either point violates. Returns false if it finds no such point. See
     * trail/rematch.h. */
    bool (*rematch)(Model *model, const RelaxedOptimum *optimum, double *even);
    /* Optional: works out where the variables lie along the board. */
    Slices (*slice)(Arena *arena, const Model *model);
    /* Restricts the model to the beams that the relaxation covers, by setting `out`, and states the
     * relaxation's bound in `cores`. Only the presolve needs it. */
    void (*focus)(Model *model, const Relaxation *relaxation);

    /* Optional: the known cores. These are rows, with multipliers that are whole multiples of
     * SCALE, whose sum gives a good bound before any search. */
    Combination cores;
    /* Optional: by variable, its twin or -1. Twins are never both true, and have the same
     * gain. So a backend may treat their sum as one 0/1 variable. */
    const int *twin;
    /* Optional: the shape is a trail model of where a beam runs, without its direction or its
     * mirrors. On every beam, each variable of the shape equals a sum of this model's, and the two
     * give the same strength. The own rows after the `late_rows` only restate the shape's. */
    Model *shape;
    const Sum *sums; /* by variable of the shape */
    /* Whether a row limits the mirrors, which may keep every beam far below the known bounds. */
    bool limits_mirrors;
    /* Optional: by variable, whether it is known to be 0. */
    const bool *out;

    Arena *arena;
    void *state; /* the encoder's own */
};

/* A value within WHOLE of 0 or 1 counts as whole. No bound depends on that. */
#define WHOLE 1e-6

/* A domain is an array with one of these values for each variable. A candidate for an end is never
 * fixed to ONE. It is chosen by ruling out the others. */
typedef enum { ZERO, ONE, FREE } Value;
typedef unsigned char Domain;

/* Returns a domain in which only the variables that the model's case rules out are fixed. */
Domain *domain_new(Arena *arena, const Model *model);

Model *model_new(Arena *arena, int variable_count, int node_count, int root);
void model_add_end(Model *model, int which, End end);
int model_gain(const Model *model, const bool *values);
/* Sets the values of the shape's variables from those of the model's. */
void model_shape_values(const Model *model, const bool *values, bool *sums);

/* Finds the stray loops: the groups of nodes that links in use join to each other but not to the
 * root. Returns for each node the number of its group, or -1, and sets *count to the number of
 * groups. */
int *model_strays(Arena *arena, const Model *model, const bool *values, int *count);

/* For tests. From now on, any row, fixed variable or bound that excludes this optimal answer fails
 * the arena. The answer's values are kept in the rows' `known`. */
void model_watch(Model *model, const Board *board, const Answer *known);
/* Returns the watched beam's strength, or 0 if there is none or it uses a variable in `out`. */
int model_known_strength(const Model *model);
/* Fails the arena if model_known_strength exceeds the bound. */
void model_check_bound(const Model *model, int bound);

#endif
