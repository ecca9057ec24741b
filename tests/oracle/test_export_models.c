/* The solutions of each export, on the encoding's own variables, are exactly the oracle's beams.
 * Each beam that reaches the target must be a solution, and once those are all forbidden, none may
 * be left. The variables' meanings are taken from the export's header. */
#include "base/random.h"
#include "encoders/export/export.h"
#include "support/command.h"
#include "support/flows.h"
#include "support/reading.h"
#include "support/solving.h"
#include "support/unit.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_SEED = 700000, BOARDS = 80, MOST_BEAMS = 200, CHOICES = 5 };
/* GLPK is slow to show that no solution is left, so LP and MPS get only the smaller boards. */
enum { MOST_BEAMS_FOR_GLPK = 12, MOST_CELLS_FOR_GLPK = 12 };

#define CHECK(trial, condition) ((condition) ? (void)0 : fail_trial(trial, #condition))

typedef struct {
    OracleAnswer answer;
    int strength;
} Beam;

typedef struct {
    int self_loops, parallel_wires, flat_mirrors, without_beam, programs;
} Seen;

typedef struct {
    Arena *arena;
    Random random;
    OracleBoard oracle;
    Board *board;
    VECTOR(Beam) beams;
    int optimum;
    ExportRequest request;
    VECTOR(char) text; /* of the export */
    int own_count;     /* of the encoding's own variables */
    Seen *seen;
} Trial;

static void fail_trial(const Trial *trial, const char *condition) {
    fail_msg("%s\nformat %d, encoding %d, target %d, as wide %d\n%s", condition,
             trial->request.format, trial->request.encoding, trial->request.target,
             trial->request.as_wide, oracle_board_text(&trial->oracle).text);
}

static void list_beam(const OracleAnswer *answer, int strength, void *context) {
    Trial *const trial = context;
    if (trial->beams.count <= MOST_BEAMS)
        PUSH(trial->arena, trial->beams, (Beam){*answer, strength});
    trial->optimum = larger(trial->optimum, strength);
}

static bool keep_text(void *context, const char *bytes, size_t size) {
    Trial *const trial = context;
    for (size_t i = 0; i < size; i++)
        PUSH(trial->arena, trial->text, bytes[i]);
    return true;
}

/* Returns the number after the first place where the text has these words. */
static int number_after(const char *text, const char *words) {
    const char *const at = strstr(text, words);
    assert_non_null(at);
    return (int)strtol(at + strlen(words), NULL, 10);
}

static Point point_after(const char *text, const char *words) {
    return (Point){number_after(text, words), number_after(strstr(text, words), ",")};
}

/* ---- A beam as literals ---- */

/* Whether a beam with these states and this end uses the wire that the header describes so. */
static bool uses_wire(const Trial *trial, const Beam *beam, const bool *states, Point end,
                      const char *wire) {
    static const char *const SIDES[] = {") right", ") down", ") left", ") up"};
    if (strstr(wire, "stop"))
        return same_point(point_after(wire, "at ("), end);
    const Point from = point_after(wire, "from (");
    int side = 0;
    while (!strstr(wire, SIDES[side]))
        side++;
    const int cell = from.y / 2 * trial->oracle.width + from.x / 2;
    const bool comes_in = states[4 * cell + (int)opposite((Direction)side)];
    const char mirror = beam->answer.cells[from.y / 2][from.x / 2];
    const bool goes_out =
        mirror != '|' && mirror != '-' && states[4 * cell + (int)deflect(mirror, (Direction)side)];
    return strstr(wire, "inner")   ? comes_in || goes_out
           : strstr(wire, "entry") ? comes_in
                                   : goes_out;
}

/* Returns the line that describes one of the trail encoding's variables. */
static const char *wire_line(const Trial *trial, int variable) {
    char label[24];
    const bool numbered = trial->request.format <= FORMAT_WCNF;
    (void)snprintf(label, sizeof label, numbered ? "\nc %d: " : " x%d: ", variable);
    const char *const at = strstr(trial->text.at, label) + 1;
    const size_t length = strcspn(at, "\n");
    return memcpy(NEW(trial->arena, char, length + 1), at, length);
}

/* One variable stands for the longest beam that meets no `?`. The others like it have no values,
 * and get no literals. */
static Ints trail_literals(const Trial *trial, const Beam *beam, const char *const *wires) {
    bool *const states = NEW(trial->arena, bool, 4 * trial->oracle.height * trial->oracle.width);
    const Point end = mark_states(trial->board, &beam->answer, states);
    const Ints literals = {NEW(trial->arena, int, trial->own_count), trial->own_count, 0};
    int used = 0, ready = 0;
    for (int w = 0; w < trial->own_count; w++) {
        const bool is_ready = strstr(wires[w], "ready-made");
        ready = is_ready ? w : ready;
        const bool uses = !is_ready && uses_wire(trial, beam, states, end, wires[w]);
        literals.at[w] = uses ? w + 1 : -(w + 1);
        used += uses;
    }
    if (used > 0)
        return literals;
    const int longest = number_after(wires[ready], "ready-made beam, length");
    CHECK(trial, beam->strength <= longest);
    literals.at[ready] = ready + 1;
    return beam->strength == longest ? literals : (Ints){0};
}

/* A free cell that the beam misses may have any mirror. So its choices are drawn at random or, with
 * `any_choices`, left out. */
static Ints flow_literals(Trial *trial, const Beam *beam, bool any_choices) {
    const int cells = trial->oracle.height * trial->oracle.width;
    const bool *const values =
        flow_values_of(trial->arena, trial->board, trial->own_count, &beam->answer);
    const int first_state = CHOICES * oracle_free_cells(&trial->oracle);
    Ints literals = {0};
    for (int cell = 0, v = 0; cell < cells; cell++) {
        const bool missed = !memchr(values + first_state + 4 * cell, true, 4);
        const int drawn = random_below(&trial->random, CHOICES);
        for (int i = 0; trial->board->cells[cell] == '?' && i < CHOICES; i++, v++)
            if (!missed || !any_choices)
                PUSH(trial->arena, literals, (missed ? i == drawn : values[v]) ? v + 1 : -(v + 1));
    }
    for (int v = first_state; v < trial->own_count; v++)
        PUSH(trial->arena, literals, values[v] ? v + 1 : -(v + 1));
    return literals;
}

/* ---- The checks ---- */

static int due_objective(const Trial *trial, int strength) {
    if (trial->request.format == FORMAT_WCNF)
        return number_after(trial->text.at, "the cost, which is") - strength;
    if (trial->request.format == FORMAT_CNF)
        return 0;
    return trial->request.format == FORMAT_LP ? strength : -strength;
}

/* A free cell cannot go without a choice, or have two. */
static void check_choices(Trial *trial, ReadExport *read) {
    const int first = 1 + CHOICES * random_below(&trial->random, oracle_free_cells(&trial->oracle));
    const int one = random_below(&trial->random, CHOICES);
    const int other = (one + 1 + random_below(&trial->random, CHOICES - 1)) % CHOICES;
    int none[CHOICES], two[] = {first + one, first + other};
    for (int i = 0; i < CHOICES; i++)
        none[i] = -(first + i);
    CHECK(trial, !export_allows(read, &(Ints){none, CHOICES, CHOICES}));
    CHECK(trial, !export_allows(read, &(Ints){two, 2, 2}));
}

static ReadExport *export_and_read(Trial *trial) {
    trial->text.count = 0;
    assert_null(export_write(trial->board, &trial->request, keep_text, trial, &(ExportSize){0}));
    PUSH(trial->arena, trial->text, '\0');
    const char *zero = strstr(trial->text.at, ": always 0");
    while (zero[-1] >= '0' && zero[-1] <= '9')
        zero--;
    trial->own_count = number_after(zero, "") - 1;
    return read_export(trial->arena, trial->text.at, trial->request.format);
}

static void check_export(Trial *trial) {
    ReadExport *const read = export_and_read(trial);
    const bool flow = trial->request.encoding == EM_ENCODING_FLOW;
    const char **const wires = NEW(trial->arena, const char *, trial->own_count);
    for (int w = 0; !flow && w < trial->own_count; w++)
        wires[w] = wire_line(trial, w + 1);
    if (flow && oracle_free_cells(&trial->oracle) > 0)
        check_choices(trial, read);
    Ints *const solutions = NEW(trial->arena, Ints, trial->beams.count);
    for (int i = 0; i < trial->beams.count; i++) {
        const Beam *const beam = &trial->beams.at[i];
        const Ints literals =
            flow ? flow_literals(trial, beam, false) : trail_literals(trial, beam, wires);
        if (literals.count == 0 || beam->strength < trial->request.target)
            continue;
        CHECK(trial, export_allows(read, &literals));
        CHECK(trial, export_objective(read) == due_objective(trial, beam->strength));
        solutions[i] = flow ? flow_literals(trial, beam, true) : literals;
    }
    for (int i = 0; i < trial->beams.count; i++)
        if (solutions[i].count > 0)
            export_forbid(read, &solutions[i]);
    CHECK(trial, !export_allows(read, &(Ints){0}));
}

/* The target is none, or just at or just above the strength of one of the beams. */
static int draw_target(Trial *trial, ExportFormat format) {
    if (trial->beams.count == 0 || random_below(&trial->random, 4) == 0)
        return format == FORMAT_CNF;
    return trial->beams.at[random_below(&trial->random, trial->beams.count)].strength +
           random_below(&trial->random, 2);
}

static void count_features(const Trial *trial) {
    const Graph *const graph = graph_contract(trial->arena, trial->board, false);
    for (int w = 0; w < graph->wire_count; w++) {
        const Wire wire = graph->wires[w];
        trial->seen->self_loops += wire.from == wire.to;
        trial->seen->flat_mirrors += wire.kind == WIRE_FLAT;
        for (int k = 0; wire.kind == WIRE_INNER && k < w; k++)
            trial->seen->parallel_wires +=
                graph->wires[k].from == wire.from && graph->wires[k].to == wire.to;
    }
    trial->seen->without_beam += trial->optimum == 0;
}

static void check_board(Arena *arena, void *context) {
    Trial *const trial = context;
    trial->arena = arena;
    oracle_each_beam(&trial->oracle, list_beam, trial);
    if (trial->beams.count > MOST_BEAMS)
        return;
    count_features(trial);
    const bool suits_glpk = trial->beams.count <= MOST_BEAMS_FOR_GLPK &&
                            trial->oracle.height * trial->oracle.width <= MOST_CELLS_FOR_GLPK;
    trial->seen->programs += suits_glpk;
    for (int format = FORMAT_CNF; format <= (suits_glpk ? FORMAT_MPS : FORMAT_OPB); format++)
        for (int i = 0; i < (format <= FORMAT_OPB ? 4 : 2); i++) {
            trial->request = (ExportRequest){.format = (ExportFormat)format,
                                             .encoding = (em_encoding)(i % 2),
                                             .target = draw_target(trial, (ExportFormat)format),
                                             .board_name = "board",
                                             .as_wide = i >= 2};
            check_export(trial);
        }
}

static void run_trial(OracleBoard board, int seed, Seen *seen) {
    Trial trial = {.random = {seed}, .oracle = board, .board = to_board(&board), .seen = seen};
    assert_null(arena_run(check_board, &trial));
    em_board_free(trial.board);
}

/* Every other board has three fixed mirrors that lead a wire from a free cell back to it. */
static OracleBoard draw_board(int seed) {
    if (seed % 2)
        return oracle_small_board(seed);
    OracleBoard board = oracle_random_board(seed, 3, 4);
    const int row = seed / 2 % 2, column = seed / 4 % 3;
    memcpy(&board.cells[row][column], "?\\", 2);
    memcpy(&board.cells[row + 1][column], "\\/", 2);
    return board;
}

SCRATCH_TEST(seeded_boards) {
    Seen seen = {0};
    for (int seed = FIRST_SEED; seed < FIRST_SEED + BOARDS; seed++)
        run_trial(draw_board(seed), seed, &seen);
    assert_true(seen.self_loops > 0 && seen.parallel_wires > 0 && seen.flat_mirrors > 0);
    assert_true(seen.without_beam > 0 && seen.programs > 0);
}

/* A loop of fixed cells, a loop on a junction that the beam can miss, two wires between the same
 * junctions, and a loop that only crosses the beam. */
SCRATCH_TEST(boards_with_stray_loops) {
    static const OracleBoard LOOPS[] = {{2, 3, {"?/\\", "@\\/"}, 1, {{0, 1}}},
                                        {2, 3, {"??\\", "@\\/"}, 1, {{0, 1}}},
                                        {2, 3, {"???", "@\\/"}, 1, {{0, 1}}},
                                        {3, 3, {"@??", "?..", "@??"}, 2, {{0, 3}, {6, 3}}}};
    for (int i = 0; i < 4 * (int)(sizeof LOOPS / sizeof *LOOPS); i++)
        run_trial(LOOPS[i / 4], i, &(Seen){0});
}
