/* The clauses that the SAT backend adds to a model allow every beam that the oracle knows. */
#include "encoders/cnf/connectivity.h"
#include "encoders/trail/trail.h"
#include "solvers/sat/engine.h"
#include "solvers/sat/sections.h"
#include "support/puzzle.h"

#include <string.h>

enum { BOARDS = 300, BEAMS = 8 };

typedef struct {
    void (*write)(Clauses *clauses, const Literals *literals);
    int allowed, refuted;
} Trial;

static void add_clause(void *engine, const int *literals, int count) {
    sat_engine_add(engine, literals, count);
}

static bool allows(const Puzzle *puzzle, SatEngine *engine, const bool *wires) {
    const int count = puzzle->graph->wire_count;
    int *const literals = NEW(puzzle->arena, int, count);
    for (int w = 0; w < count; w++)
        literals[w] = wires[w] ? w + 1 : -(w + 1);
    return sat_engine_solve(engine, literals, count, -1) == SAT_SATISFIED;
}

/* The domain rules out some of the wires that the beam leaves unused. */
static void check_beam(Puzzle *puzzle, const Model *model, const bool *beam, Trial *trial) {
    SatEngine *const engine = sat_engine_new(0, NULL, NULL);
    Clauses clauses = {.arena = puzzle->arena,
                       .variable_count = model->variable_count,
                       .add = add_clause,
                       .context = engine};
    const Literals literals = literals_of_model(&clauses, model);
    for (int w = 0; w < model->variable_count; w++)
        literals.domain[w] = !beam[w] && random_below(&puzzle->random, 4) == 0 ? ZERO : FREE;
    trial->write(&clauses, &literals);
    const bool allowed = allows(puzzle, engine, beam);
    bool *const changed = NEW(puzzle->arena, bool, model->variable_count);
    memcpy(changed, beam, model->variable_count);
    changed[random_below(&puzzle->random, model->variable_count)] ^= true;
    trial->refuted += !allows(puzzle, engine, changed);
    trial->allowed += allowed;
    sat_engine_free(engine);
    EXPECT(puzzle, allowed);
}

static void check_beams(Puzzle *puzzle, void *trial) {
    const Model *const model = trail_encode(puzzle->arena, puzzle->graph);
    for (int i = 0; i < BEAMS; i++)
        check_beam(puzzle, model, random_beam(puzzle)->wires, trial);
}

TEST(sections_allow_every_beam_and_not_everything) {
    Trial trial = {.write = write_sections};
    each_puzzle(BOARDS, check_beams, &trial);
    assert_true(trial.allowed > 0 && trial.refuted > 0);
}

static void eliminate_some_nodes(Clauses *clauses, const Literals *literals) {
    write_connectivity(clauses, literals, 3);
}

TEST(elimination_allows_every_beam_and_not_everything) {
    Trial trial = {.write = eliminate_some_nodes};
    each_puzzle(BOARDS, check_beams, &trial);
    assert_true(trial.allowed > 0 && trial.refuted > 0);
}
