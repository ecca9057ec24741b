#include "solvers/sat/beams.h"

#include "encoders/cnf/connectivity.h"
#include "encoders/cnf/row_clauses.h"
#include "solvers/sat/sections.h"

#include <math.h>

/* The shape's stray loops are excluded one by one until there have been LEAST_LOOPS, and one more
 * for every NODES_PER_LOOP nodes. Then its connectivity is written as clauses. Most boards are
 * solved sooner, and those clauses would only slow them down. Loops that only the mirrors make are
 * few, and are always excluded one by one. */
enum { LEAST_LOOPS = 20, NODES_PER_LOOP = 3 };
/* Those clauses leave out a node with more neighbours than this. A higher limit would cover all the
 * nodes of wider boards, but the clauses grow as its square. */
enum { MOST_NEIGHBOURS = 14 };
/* While the model is being loaded, the search is polled once for this many rows. */
enum { ROWS_PER_POLL = 4096 };
/* A unit of effort is the writing of so many clauses, or one call of the solver on so many
 * variables. The clause that it learns from a conflict costs this much times the square root of
 * their number. */
enum { CLAUSES_PER_EFFORT = 4, VARIABLES_PER_EFFORT = 50 };
static const double CONFLICT_EFFORT = 0.35;

static void add_clause(void *context, const int *literals, int count) {
    BeamSolver *const solver = context;
    sat_engine_add(solver->engine, literals, count);
    solver->search->meter->effort += solver->clauses_added % CLAUSES_PER_EFFORT == 0;
    arena_poll_at(solver->clauses.arena, solver->clauses_added++);
}

static void free_engine(void *memory) {
    sat_engine_free(((BeamSolver *)memory)->engine);
}

static bool poll_engine(void *context) {
    const BeamSolver *const solver = context;
    const int learnt = sat_engine_take_learnt(solver->engine);
    if (learnt > 0)
        solver->search->meter->effort +=
            llround(learnt * CONFLICT_EFFORT * sqrt(solver->clauses.variable_count));
    return search_paused(solver->search);
}

BeamSolver *beam_solver_new(Arena *arena, Model *model, const Search *search) {
    BeamSolver *const solver = arena_own(arena, sizeof *solver, free_engine);
    *solver = (BeamSolver){.model = model,
                           .search = search,
                           .clauses = {.arena = arena,
                                       .variable_count = model->variable_count,
                                       .add = add_clause,
                                       .context = solver},
                           .values = NEW(arena, bool, model->variable_count),
                           .point = NEW(arena, double, model->variable_count)};
    solver->engine = sat_engine_new((unsigned)search->seed, poll_engine, solver);
    if (!solver->engine)
        arena_fail(arena, OUT_OF_MEMORY);
    solver->own = literals_of_model(&solver->clauses, model);
    solver->shape = literals_of_shape(&solver->clauses, &solver->own);
    solver->shape_values =
        model->shape ? NEW(arena, bool, model->shape->variable_count) : solver->values;
    solver->loops_left = LEAST_LOOPS + solver->shape.model->node_count / NODES_PER_LOOP;
    return solver;
}

static bool load_rows(BeamSolver *solver, const Literals *literals, int count) {
    for (int row = 0; row < count; row++) {
        if (row % ROWS_PER_POLL == 0 && search_stopped(solver->search))
            return false;
        clauses_row(&solver->clauses, literals, row);
    }
    return true;
}

bool beam_solver_load(BeamSolver *solver) {
    const Literals *const shape = &solver->shape;
    const int other_rows = solver->model->shape ? solver->model->late_rows : 0;
    if (!load_rows(solver, shape, shape->model->own_rows) ||
        !load_rows(solver, &solver->own, other_rows))
        return false;
    write_sections(&solver->clauses, shape);
    return true;
}

SatOutcome beam_solver_solve(BeamSolver *solver, const Ints *assumptions, int conflict_limit) {
    Meter *const meter = solver->search->meter;
    meter->effort += 1 + solver->clauses.variable_count / VARIABLES_PER_EFFORT;
    meter_count(meter, EM_COUNTER_SAT_CALLS, 1);
    const SatOutcome outcome =
        sat_engine_solve(solver->engine, assumptions->at, assumptions->count, conflict_limit);
    if (outcome == SAT_OUT_OF_MEMORY)
        arena_fail(solver->clauses.arena, OUT_OF_MEMORY);
    return outcome;
}

/* A stray group is a set of nodes that the solution's links join, but not to the root. Each group
 * gets a variable, which every link within it implies, and which implies one of the links into it.
 * Returns the number of groups. */
static int exclude_strays(Clauses *clauses, const Literals *literals, const bool *values) {
    const Model *const model = literals->model;
    Arena *const scratch = arena_nest(clauses->arena);
    int count;
    const int *const group = model_strays(scratch, model, values, &count);
    Ints *const links_into = NEW(scratch, Ints, count);
    const int first_group_variable = clauses->variable_count + 1;
    clauses->variable_count += count;
    for (int i = 0; i < model->links.count; i++) {
        const Link link = model->links.at[i];
        const int from = group[link.from], to = group[link.to];
        const int literal = literals->of[link.variable];
        if (literal && from == to && to >= 0)
            clauses_short(clauses, -literal, first_group_variable + to, 0);
        if (literal && from != to && to >= 0)
            PUSH(scratch, links_into[to], literal);
        if (literal && from != to && from >= 0 && link.two_way)
            PUSH(scratch, links_into[from], literal);
    }
    for (int i = 0; i < count; i++) {
        PUSH(scratch, links_into[i], -(first_group_variable + i));
        clauses->add(clauses->context, links_into[i].at, links_into[i].count);
    }
    arena_free(scratch);
    return count;
}

/* Returns whether the solution has any. The mirrors matter only once the shape is connected. */
static bool exclude_stray_loops(BeamSolver *solver) {
    int strays = exclude_strays(&solver->clauses, &solver->shape, solver->shape_values);
    if (solver->loops_left > 0 && (solver->loops_left -= strays) <= 0)
        write_connectivity(&solver->clauses, &solver->shape, MOST_NEIGHBOURS);
    if (strays == 0 && solver->model->shape)
        strays = exclude_strays(&solver->clauses, &solver->own, solver->values);
    meter_count(solver->search->meter, EM_COUNTER_CUTS, strays);
    return strays > 0;
}

bool beam_solver_use_solution(BeamSolver *solver) {
    Model *const model = solver->model;
    bool *const values = solver->values;
    for (int v = 0; v < model->variable_count; v++)
        solver->point[v] = values[v] = sat_engine_value(solver->engine, v + 1);
    if (model->shape)
        model_shape_values(model, values, solver->shape_values);
    const bool is_beam = !exclude_stray_loops(solver);
    if (is_beam || (model->repair && model_gain(model, values) > search_cutoff(solver->search) &&
                    model->repair(model, solver->point, values, &solver->search->meter->effort)))
        search_offer(solver->search, model, values);
    return is_beam;
}
