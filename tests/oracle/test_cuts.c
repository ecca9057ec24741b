/* No row of the trail model removes a beam that the oracle knows. */
#include "base/numbers.h"
#include "encoders/trail/connected.h"
#include "encoders/trail/rows.h"
#include "encoders/trail/trail.h"
#include "solvers/bound.h"
#include "solvers/ilp/ilp.h"
#include "solvers/search.h"
#include "support/puzzle.h"

enum { BOARDS = 900, POINTS = 6 };

typedef struct {
    int kinds[ROW_CONNECTED + 1];
    int lifted, with_idle, with_source, with_sink; /* parity rows */
    int reversed;                                  /* beams that an order row turned round */
    int loops, twins;                              /* wires */
} Seen;

static const int *tags_of(const Model *model, int row) {
    return model->rows->origins.at + model->rows->rows.at[row].origin;
}

static void count_row(Seen *seen, const Model *model, int row) {
    const Row *const header = &model->rows->rows.at[row];
    const int *const tags = tags_of(model, row);
    seen->kinds[tags[0]]++;
    if (tags[0] != ROW_PARITY)
        return;
    seen->with_source += tags[1];
    seen->with_sink += tags[2];
    seen->with_idle += header->origin_count > 4 + tags[3];
    for (int i = 0; i < header->count; i++)
        seen->lifted += row_terms(model->rows, header)[i].coefficient >= 2;
}

static bool is_in_order(const Model *model, const bool *wires) {
    for (int row = model->own_rows; row < model->rows->rows.count; row++)
        if (tags_of(model, row)[0] == ROW_ORDER && row_slack(model->rows, row, wires) < 0)
            return false;
    return true;
}

static const bool *reverse_of(const Puzzle *puzzle, const bool *wires) {
    const Graph *const graph = puzzle->graph;
    bool *const reverse = NEW(puzzle->arena, bool, graph->wire_count);
    for (int w = 0; w < graph->wire_count; w++) {
        const WireKind kind = graph->wires[w].kind;
        reverse[w] = wires[w + (kind == WIRE_ENTRY) - (kind == WIRE_EXIT)];
    }
    return reverse;
}

static void expect_rows_keep_beams(const Puzzle *puzzle, const Model *model, int first,
                                   Seen *seen) {
    const Rows *const rows = model->rows;
    for (int row = first; row < rows->rows.count; row++) {
        count_row(seen, model, row);
        const Sense sense = rows->rows.at[row].sense;
        for (int i = 0; tags_of(model, row)[0] != ROW_ORDER && i < puzzle->beams.count; i++) {
            const int slack = row_slack(rows, row, puzzle->beams.at[i].wires);
            EXPECT(puzzle, slack >= 0);
            EXPECT(puzzle, sense != EXACTLY || slack == 0);
            EXPECT(puzzle, sense != AT_MOST_BY_TWOS || slack % 2 == 0);
        }
    }
    for (int i = 0; i < puzzle->beams.count; i++) {
        const Beam *const beam = &puzzle->beams.at[i];
        if (is_in_order(model, beam->wires))
            continue;
        const bool *const reverse = reverse_of(puzzle, beam->wires);
        EXPECT(puzzle, is_in_order(model, reverse));
        EXPECT(puzzle, expect_beam(puzzle, reverse) == beam->strength);
        seen->reversed++;
    }
}

static void check_own_rows(Puzzle *puzzle, void *context) {
    Seen *const seen = context;
    const Graph *const graph = puzzle->graph;
    const Model *const model = trail_encode(puzzle->arena, graph);
    expect_rows_keep_beams(puzzle, model, 0, seen);
    for (int i = 0; i < puzzle->beams.count; i++) {
        const Beam *const beam = &puzzle->beams.at[i];
        EXPECT(puzzle, model_gain(model, beam->wires) == beam->strength);
        int residues = 0;
        for (int end = FIRST_END; end <= LAST_END; end++)
            for (int k = 0; k < model->ends[end].count; k++)
                residues +=
                    beam->wires[model->ends[end].at[k].variable] * model->ends[end].at[k].residue;
        EXPECT(puzzle, residues % 4 == beam->strength % 4);
    }
    for (int w = 0; w < graph->wire_count; w++) {
        const Wire *const wire = &graph->wires[w];
        seen->loops += wire->from == wire->to;
        for (int k = 0; wire->kind == WIRE_INNER && k < w; k++)
            seen->twins += graph->wires[k].from == wire->from && graph->wires[k].to == wire->to;
    }
}

TEST(own_rows_keep_every_beam) {
    Seen seen = {0};
    each_puzzle(BOARDS, check_own_rows, &seen);
    assert_true(seen.kinds[ROW_FIRST_END] && seen.kinds[ROW_LAST_END] && seen.kinds[ROW_JUNCTION]);
    assert_true(seen.loops > 0 && seen.twins > 0);
}

/* A blend of two beams, with some wires moved: near enough to be like a relaxation's point. */
static void draw_point(Puzzle *puzzle, double *point) {
    const bool *const first = random_beam(puzzle)->wires;
    const bool *const second = random_beam(puzzle)->wires;
    const double share = random_unit(&puzzle->random);
    const int rarity = 1 + random_below(&puzzle->random, 5);
    for (int w = 0; w < puzzle->graph->wire_count; w++) {
        point[w] = share * first[w] + (1 - share) * second[w];
        if (puzzle->graph->wires[w].kind == WIRE_INNER &&
            random_below(&puzzle->random, rarity) == 0)
            point[w] = random_below(&puzzle->random, 2) ? 1 : random_unit(&puzzle->random);
    }
}

static void check_random_cuts(Puzzle *puzzle, void *context) {
    Model *const model = trail_encode(puzzle->arena, puzzle->graph);
    double *const point = NEW(puzzle->arena, double, model->variable_count);
    for (int i = 0; i < POINTS; i++) {
        const int first = model->rows->rows.count;
        draw_point(puzzle, point);
        model->separate(model, point);
        for (int row = first; row < model->rows->rows.count; row++)
            EXPECT(puzzle, row_excess(model->rows, row, point) > 0);
    }
    expect_rows_keep_beams(puzzle, model, model->own_rows, context);
}

static void expect_every_kind_of_cut(const Seen *seen) {
    assert_true(seen->kinds[ROW_ORDER] > 0 && seen->reversed > 0);
    assert_true(seen->kinds[ROW_CONNECTED] > 0);
    assert_true(seen->lifted > 0 && seen->with_idle > 0);
    assert_true(seen->with_source > 0 && seen->with_sink > 0);
}

TEST(cuts_at_random_points_keep_every_beam) {
    Seen seen = {0};
    each_puzzle(BOARDS, check_random_cuts, &seen);
    expect_every_kind_of_cut(&seen);
}

/* Whether some set of junctions has less across its border than twice one wire at a junction in it.
 */
static bool has_small_cut(const Graph *graph, const double *point) {
    for (unsigned set = 1; set < 1U << graph->junction_count; set++) {
        double across = 0, most = 0;
        for (int w = 0; w < graph->wire_count; w++) {
            const unsigned from = set >> graph->wires[w].from & 1,
                           to = set >> graph->wires[w].to & 1;
            across += from != to ? point[w] : 0;
            if ((from || to) && graph->wires[w].kind == WIRE_INNER && point[w] > most)
                most = point[w];
        }
        if (across < 2 * most - 4 * VIOLATED)
            return true;
    }
    return false;
}

static void check_connected_cuts(Puzzle *puzzle, void *context) {
    enum { MOST_JUNCTIONS = 10 };
    int *const points_with = context;
    Model *const model = trail_encode(puzzle->arena, puzzle->graph);
    double *const point = NEW(puzzle->arena, double, model->variable_count);
    for (int i = 0; i < POINTS && puzzle->graph->junction_count <= MOST_JUNCTIONS; i++) {
        const int first = model->rows->rows.count;
        draw_point(puzzle, point);
        trail_separate_connected(puzzle->arena, model, point);
        const bool exists = has_small_cut(puzzle->graph, point);
        EXPECT(puzzle, !exists || model->rows->rows.count > first);
        points_with[exists]++;
    }
}

TEST(shrinking_the_graph_hides_no_connected_cut) {
    int points_with[2] = {0};
    each_puzzle(BOARDS, check_connected_cuts, points_with);
    assert_true(points_with[false] > BOARDS && points_with[true] > BOARDS / 10);
}

/* Checks that the point has one first wire, one last wire, and an even number at each junction. */
static void expect_even_set(const Puzzle *puzzle, const double *even) {
    const Graph *const graph = puzzle->graph;
    int *const degree = NEW(puzzle->arena, int, graph->sink + 1);
    for (int w = 0; w < graph->wire_count; w++) {
        EXPECT(puzzle, even[w] == 0 || even[w] == 1);
        degree[graph->wires[w].from] += (int)even[w];
        degree[graph->wires[w].to] += (int)even[w];
    }
    EXPECT(puzzle, degree[graph->source] == 1 && degree[graph->sink] == 1);
    for (int j = 0; j < graph->junction_count; j++)
        EXPECT(puzzle, degree[j] % 2 == 0);
}

/* The fixings and the multipliers are arbitrary, since the rows must hold whatever they are. */
static void check_rematch(Puzzle *puzzle, void *context) {
    Model *const model = trail_encode(puzzle->arena, puzzle->graph);
    double *const point = NEW(puzzle->arena, double, model->variable_count);
    double *const even = NEW(puzzle->arena, double, model->variable_count);
    Domain *const domain = NEW(puzzle->arena, Domain, model->variable_count);
    Combination duals = {0};
    for (int i = 0; i < POINTS; i++) {
        draw_point(puzzle, point);
        model->separate(model, point);
        duals.count = 0;
        for (int row = model->own_rows; row < model->rows->rows.count; row++)
            PUSH(puzzle->arena, duals, (Multiple){row, random_below(&puzzle->random, 3 * SCALE)});
        for (int v = 0; v < model->variable_count; v++)
            domain[v] = (Domain)smaller(FREE, random_below(&puzzle->random, 12));
        const RelaxedOptimum optimum = {domain, point, &duals, never_stopped, NULL};
        if (model->rematch(model, &optimum, even))
            expect_even_set(puzzle, even);
    }
    expect_rows_keep_beams(puzzle, model, model->own_rows, context);
}

TEST(a_rematch_gives_an_even_set_and_rows_that_keep_every_beam) {
    Seen seen = {0};
    each_puzzle(BOARDS / 2, check_rematch, &seen);
    expect_every_kind_of_cut(&seen);
}

static void check_dropped_rows(Puzzle *puzzle, void *context) {
    Rows *const rows = trail_encode(puzzle->arena, puzzle->graph)->rows;
    double *const point = NEW(puzzle->arena, double, puzzle->graph->wire_count);
    double *const excess = NEW(puzzle->arena, double, rows->rows.count);
    int *const kind = NEW(puzzle->arena, int, rows->rows.count), kept = 0;
    bool *const dropped = NEW(puzzle->arena, bool, rows->rows.count);
    const int first = random_below(&puzzle->random, rows->rows.count + 1);
    draw_point(puzzle, point);
    for (int row = 0; row < rows->rows.count; row++) {
        dropped[row] = row >= first && random_below(&puzzle->random, 2);
        excess[kept] = row_excess(rows, row, point);
        kind[kept] = rows->origins.at[rows->rows.at[row].origin];
        kept += !dropped[row];
        *(int *)context += dropped[row];
    }
    rows_drop_newest(rows, first, dropped + first);
    EXPECT(puzzle, rows->rows.count == kept);
    for (int row = 0; row < kept; row++) {
        EXPECT(puzzle, row_excess(rows, row, point) == excess[row]);
        EXPECT(puzzle, rows->origins.at[rows->rows.at[row].origin] == kind[row]);
    }
}

TEST(dropping_rows_moves_the_others_up_unchanged) {
    int dropped = 0;
    each_puzzle(BOARDS / 4, check_dropped_rows, &dropped);
    assert_true(dropped > 0);
}

static void check_emptied_cuts(Puzzle *puzzle, void *context) {
    Model *const model = trail_encode(puzzle->arena, puzzle->graph);
    Rows *const rows = model->rows;
    double *const point = NEW(puzzle->arena, double, model->variable_count);
    for (int i = 0; i < POINTS; i++) {
        draw_point(puzzle, point);
        model->separate(model, point);
    }
    double *const excess = NEW(puzzle->arena, double, rows->rows.count);
    int *const kind = NEW(puzzle->arena, int, rows->rows.count), terms = rows->terms.count;
    Ints emptied = {0};
    for (int row = 0; row < rows->rows.count; row++) {
        if (row >= model->own_rows && random_below(&puzzle->random, 2)) {
            PUSH(puzzle->arena, emptied, row);
            terms -= rows->rows.at[row].count;
        } else {
            excess[row] = row_excess(rows, row, point);
            kind[row] = rows->origins.at[rows->rows.at[row].origin];
        }
    }
    rows_empty(rows, &emptied);
    EXPECT(puzzle, rows->terms.count == terms);
    for (int row = 0; row < rows->rows.count; row++) {
        const Row *const header = &rows->rows.at[row];
        EXPECT(puzzle, row_excess(rows, row, point) == excess[row]);
        EXPECT(puzzle, (header->origin_count ? rows->origins.at[header->origin] : 0) == kind[row]);
    }
    *(int *)context += emptied.count;
}

TEST(freeing_cuts_leaves_the_others_as_they_were) {
    int emptied = 0;
    each_puzzle(BOARDS / 4, check_emptied_cuts, &emptied);
    assert_true(emptied > 0);
}

/* With no cores and no repair, the search has to find all its cuts. */
static void check_search_cuts(Puzzle *puzzle, void *context) {
    Model *const model = trail_encode(puzzle->arena, puzzle->graph);
    Probe *const probe = probe_new(puzzle, 0);
    model->repair = NULL;
    EXPECT(puzzle, ilp_run(ilp_open(puzzle->arena,
                                    &(BackendInput){.model = model, .search = &probe->search})));
    EXPECT(puzzle, probe->cutoff == puzzle->optimum && probe->bound == puzzle->optimum);
    expect_rows_keep_beams(puzzle, model, model->own_rows, context);
}

TEST(cuts_of_a_search_keep_every_beam) {
    Seen seen = {0};
    each_puzzle(BOARDS, check_search_cuts, &seen);
    expect_every_kind_of_cut(&seen);
}

/* Later cases inherit the rows, so a core must hold even for the beams outside its own case. */
static void check_cores(Puzzle *puzzle, void *context) {
    Model *const model = trail_encode(puzzle->arena, puzzle->graph);
    for (int round = 0; round < 3; round++) {
        model->focus(model, matched_relaxation(puzzle, random_out(puzzle)));
        for (int i = 0; i < model->cores.count; i++) {
            const Multiple core = model->cores.at[i];
            EXPECT(puzzle, core.times > 0 && core.times % SCALE == 0);
            EXPECT(puzzle, model->rows->rows.at[core.row].sense == AT_MOST_BY_TWOS);
        }
    }
    expect_rows_keep_beams(puzzle, model, model->own_rows, context);
}

TEST(pocket_and_moat_cores_keep_every_beam) {
    Seen seen = {0};
    each_puzzle(BOARDS, check_cores, &seen);
    assert_true(seen.kinds[ROW_CONNECTED] > 0 && seen.kinds[ROW_PARITY] > 0);
    assert_true(seen.lifted > 0 && seen.with_idle > 0 && seen.with_sink > 0);
}

static void write_false_row(Arena *arena, void *context) {
    const Puzzle *const puzzle = context;
    const bool *const known = puzzle->beams.at[0].wires;
    Model *const model = trail_encode(arena, puzzle->graph);
    rows_watch(model->rows, known);
    for (int w = 0; w < model->variable_count; w++)
        rows_term(model->rows, w, known[w]);
    rows_close(model->rows, AT_MOST, 1);
}

static void check_false_row(Puzzle *puzzle, void *context) {
    (void)context;
    assert_string_equal(arena_run(write_false_row, puzzle), "a row excludes the known beam");
}

TEST(a_row_that_excludes_the_known_beam_is_caught) {
    each_puzzle(10, check_false_row, NULL);
}
