/* An incremental SAT solver that is given a model as clauses, and is asked for its beams.
 *
 * The clauses start with the model's rows, which allow stray loops. A solution with such a loop is
 * no beam. Every beam that uses a link of the loop also uses a link that leads into it, so that
 * clause is added, and the solver can be asked again.
 *
 * If the model has a shape (see Model), the solver gets the rows of both, and the search reasons
 * about the shape's variables. What it learns of a shape then holds for both directions, and for
 * every choice of mirrors. */
#ifndef SOLVERS_SAT_BEAMS_H
#define SOLVERS_SAT_BEAMS_H

#include "encoders/cnf/literals.h"
#include "solvers/sat/engine.h"
#include "solvers/search.h"

typedef struct {
    Model *model;
    const Search *search;
    SatEngine *engine;
    Clauses clauses;
    Literals own, shape; /* the same, if the model has no shape */
    bool *values;        /* by the model's variable: the solver's last solution */
    double *point;       /* the same as numbers, for the model's repair */
    bool *shape_values;  /* the same by the shape's variable */
    int loops_left;      /* how many more stray loops of the shape are excluded one by one */
    size_t clauses_added;
} BeamSolver;

/* The solver starts with the literals of the model and its shape, and without their rows. */
BeamSolver *beam_solver_new(Arena *arena, Model *model, const Search *search);
/* Adds the rows, for the beams in the literals' domains. Returns false if the search has stopped
 * before all are added. */
bool beam_solver_load(BeamSolver *solver);
/* As sat_engine_solve, but it counts the effort, and a lack of memory fails the arena. */
SatOutcome beam_solver_solve(BeamSolver *solver, const Ints *assumptions, int conflict_limit);
/* Reads the last solution. If it is a beam, offers it and returns true. Otherwise excludes its
 * stray loops, and offers a beam repaired from it if its gain is above the cutoff. */
bool beam_solver_use_solution(BeamSolver *solver);

#endif
