#include "explain/steps.h"

#include "board/trace.h"
#include "encoders/trail/rows.h"

#include <stdio.h>

typedef struct {
    Draft draft;
    const Graph *graph;
    const CaseBound *found;
    bool *inside; /* by junction; all false between calls */
} StepWriter;

/* ---- Words ---- */

typedef struct {
    char text[64];
} Phrase;

/* Such as "1 wire leads" or "3 wires lead". */
static Phrase counted(int count, const char *one, const char *several) {
    Phrase phrase;
    (void)snprintf(phrase.text, sizeof phrase.text, "%d %s", count, count == 1 ? one : several);
    return phrase;
}

/* The costs of like regions. */
typedef struct {
    int count, sum, least, most;
} Costs;

static void end_region(StepWriter *writer, Costs *costs, int cost) {
    draft_end_region(&writer->draft, cost);
    *costs = (Costs){costs->count + 1, costs->sum + cost,
                     costs->count ? smaller(costs->least, cost) : cost, larger(costs->most, cost)};
}

static Phrase cost_range(Costs costs) {
    Phrase phrase;
    if (costs.least == costs.most)
        (void)snprintf(phrase.text, sizeof phrase.text, "%d%s", costs.most,
                       costs.count > 1 ? " each" : "");
    else
        (void)snprintf(phrase.text, sizeof phrase.text, "from %d to %d each", costs.least,
                       costs.most);
    return phrase;
}

/* ---- All wires, whether a hole reaches them or not ---- */

typedef struct {
    int inner, outer; /* the lengths of those between two free cells, and of the others */
    int outer_count;
} Wiring;

static Point centre_of(const Board *board, int cell) {
    return (Point){cell % board->width * 2 + 1, cell / board->width * 2 + 1};
}

/* A wire is followed from each of its ends but a flat mirror. So one that ends at a flat mirror is
 * counted twice, and then every sum is halved. */
static void count_wire(Wiring *twice, Stretch stretch, bool from_hole) {
    const int times = stretch.length == 0 ? 0 : stretch.kind == WIRE_FLAT ? 2 : 1;
    if (stretch.kind == WIRE_INNER && !from_hole) {
        twice->inner += stretch.length;
    } else {
        twice->outer += times * stretch.length;
        twice->outer_count += times;
    }
}

static Wiring measure_wires(const Board *board) {
    Wiring twice = {0};
    for (int cell = 0; cell < board->height * board->width; cell++)
        for (int side = 0; board->cells[cell] == '?' && side < 4; side++)
            count_wire(&twice, stretch_follow(board, centre_of(board, cell), (Direction)side),
                       false);
    for (const Point *hole = board->holes; hole < board->holes + board->hole_count; hole++)
        count_wire(&twice, stretch_follow(board, *hole, board_inward(board, *hole)), true);
    return (Wiring){twice.inner / 2, twice.outer / 2, twice.outer_count / 2};
}

/* Calls `visit` for each half of a cell that an inner wire runs through. */
static void walk_wire(StepWriter *writer, const Wire *wire,
                      void (*visit)(Draft *, Point, Direction)) {
    const Board *const board = writer->draft.board;
    Point centre = writer->graph->junctions[wire->from].centre;
    Direction heading = (Direction)wire->from_side;
    for (int walked = 0; walked < wire->length; walked += 2) {
        visit(&writer->draft, centre, heading);
        centre = (Point){centre.x + 2 * STEP_X[heading], centre.y + 2 * STEP_Y[heading]};
        visit(&writer->draft, centre, opposite(heading));
        heading = deflect(board->cells[centre.y / 2 * board->width + centre.x / 2], heading);
    }
}

static void note_wire(Draft *draft, Point centre, Direction side) {
    draft->wires[centre.y / 2 * draft->board->width + centre.x / 2] |= (uint8_t)(1U << side);
}

static void enclose_wire(Draft *draft, Point centre, Direction side) {
    (void)side;
    draft_enclose(draft, centre);
}

/* The total of the inner wires, by their weights or else their lengths. `out` may be NULL. */
static int inner_total(const Graph *graph, const bool *out, const int *weight) {
    int total = 0;
    for (int w = 0; w < graph->wire_count; w++)
        if (graph->wires[w].kind == WIRE_INNER && !(out && out[w]))
            total += weight ? weight[w] : graph->wires[w].length;
    return total;
}

/* ---- The steps, in their order ---- */

/* A hole that leads to a free cell has a beam, since a flat mirror there sends it back. So on a
 * board with none, every hole's beam is absorbed before it meets one. */
static void write_dark_holes(Draft *draft) {
    const Board *const board = draft->board;
    for (const Point *hole = board->holes; hole < board->holes + board->hole_count; hole++) {
        const Beam beam = beam_trace(board, board->cells, *hole);
        draft_mark(draft, (Point){smaller(beam.at.x, 2 * board->width - 1),
                                  smaller(beam.at.y, 2 * board->height - 1)});
        draft_end_step(draft, "hole", 0, "From the hole at (%d, %d), %s at (%d, %d).", hole->x,
                       hole->y, beam_absorption(&beam), beam.at.x, beam.at.y);
    }
    draft_end_step(draft, "unreachable", draft->left, "%s",
                   board->hole_count ? "No hole leads to a free cell, so no mirror can help."
                                     : "The board has no hole.");
}

static void write_outer(Draft *draft, Wiring wiring) {
    if (wiring.outer > 0)
        draft_end_step(draft, "outer", wiring.outer,
                       "%s at a hole or a flat mirror. Such a wire can only be a beam's first or "
                       "last, so it is set aside until the beam's ends are counted.",
                       counted(wiring.outer_count, "wire ends", "wires end").text);
}

/* The junctions are in the order of their cells. */
static void write_unreachable(StepWriter *writer) {
    Draft *const draft = &writer->draft;
    const Board *const board = draft->board;
    const Graph *const graph = writer->graph;
    const int loss = draft->left - inner_total(graph, NULL, NULL);
    if (loss == 0)
        return;
    for (int cell = 0, j = 0; cell < board->height * board->width; cell++)
        if (j < graph->junction_count &&
            same_point(graph->junctions[j].centre, centre_of(board, cell)))
            j++;
        else if (board->cells[cell] == '?')
            draft_mark(draft, centre_of(board, cell));
    draft_end_step(draft, "unreachable", loss, "%s out of every hole's reach.",
                   counted(draft->step_cells.count, "free cell is", "free cells are").text);
}

static bool is_dead(const StepWriter *writer, int junction) {
    const Relaxation *const relaxation = writer->found->relaxation;
    return relaxation_is_dead(relaxation, relaxation->components.of[junction]);
}

static void write_route(StepWriter *writer) {
    Draft *const draft = &writer->draft;
    const Graph *const graph = writer->graph;
    if (!writer->found->is_partial)
        return;
    for (int j = 0; j < graph->junction_count; j++)
        if (is_dead(writer, j))
            draft_mark(draft, graph->junctions[j].centre);
    const int missed = draft->step_cells.count;
    draft_end_step(draft, "route",
                   draft->left - inner_total(graph, writer->found->relaxation->out, NULL),
                   "A beam cannot come back over a wire that is the only link between two parts of "
                   "the board, so it visits only the parts between its ends. Each choice of parts "
                   "for the ends was reckoned as below. The one that allows most misses %s.",
                   missed ? counted(missed, "free cell", "free cells").text
                          : "no free cell, though it may miss wires");
}

/* A region is these junctions, and the fixed cells on the wires between them. */
static void enclose(StepWriter *writer, const int *junctions, int count) {
    const Graph *const graph = writer->graph;
    for (int i = 0; i < count; i++)
        writer->inside[junctions[i]] = !is_dead(writer, junctions[i]);
    for (const int *j = junctions; j < junctions + count; j++) {
        if (!writer->inside[*j])
            continue;
        draft_mark(&writer->draft, graph->junctions[*j].centre);
        draft_enclose(&writer->draft, graph->junctions[*j].centre);
        for (int side = 0; count > 1 && side < 4; side++) {
            const int w = graph_inner(graph, *j, side);
            if (w >= 0 && graph->wires[w].from == *j && writer->inside[graph->wires[w].to])
                walk_wire(writer, &graph->wires[w], enclose_wire);
        }
    }
    for (int i = 0; i < count; i++)
        writer->inside[junctions[i]] = false;
}

static void write_pockets(StepWriter *writer) {
    const Relaxation *const relaxation = writer->found->relaxation;
    const Components *const components = &relaxation->components;
    int *const links = NEW(writer->draft.arena, int, components->all.count);
    for (int w = 0; w < writer->graph->wire_count; w++) {
        const Wire *const wire = &writer->graph->wires[w];
        if (wire->kind == WIRE_INNER && !relaxation->out[w] &&
            components->of[wire->from] != components->of[wire->to]) {
            links[components->of[wire->from]]++;
            links[components->of[wire->to]]++;
        }
    }
    Costs costs = {0};
    for (int c = 0; c < components->all.count; c++) {
        const Component pocket = components->all.at[c];
        if (!relaxation->is_pocket[c] || pocket.length == 0 || relaxation_is_dead(relaxation, c))
            continue;
        enclose(writer, components->junctions + pocket.first, pocket.count);
        end_region(writer, &costs, pocket.length - links[c] * pocket.length / 2);
    }
    if (costs.count > 0)
        draft_end_step(&writer->draft, "pockets", costs.sum,
                       "%s small, with no way back over any wire that leads there. A visit to one "
                       "has one way in and one way out, and either may be an end of the beam. So "
                       "in place of its own wires, half their length is added to each such way.",
                       counted(costs.count, "pocket is", "pockets are").text);
}

typedef enum { ODD_CELL, ODD_REGION, EVEN_REGION } MoatKind;

/* Lists the moats of one kind. A parity row's tags are described in encoders/trail/rows.h. */
static Costs enclose_moats(StepWriter *writer, MoatKind wanted) {
    const CaseBound *const found = writer->found;
    Costs costs = {0};
    for (const Multiple *core = found->cores.at; core < found->cores.at + found->cores.count;
         core++) {
        const int *const tags = found->rows->origins.at + found->rows->rows.at[core->row].origin;
        if (tags[0] != ROW_PARITY)
            continue;
        const MoatKind kind = tags[1] != tags[2] ? EVEN_REGION
                              : tags[3] == 1     ? ODD_CELL
                                                 : ODD_REGION;
        if (kind != wanted)
            continue;
        enclose(writer, tags + 4, tags[3]);
        end_region(writer, &costs, (int)(core->times / SCALE));
    }
    return costs;
}

/* No wire crosses moats of more width than it weighs (bounds/moats.h), which is what lets the
 * costs of different regions be added up. */
static void write_moats(StepWriter *writer) {
    Draft *const draft = &writer->draft;
    const Costs cells = enclose_moats(writer, ODD_CELL);
    if (cells.count > 0)
        draft_end_step(draft, "odd_cells", cells.sum,
                       "%s an odd number of the wires that are left. A beam that passes through "
                       "takes two, so one "
                       "stays dark unless the beam ends there. That costs %s: a share of the dark "
                       "wire, which may have to serve its other end too.",
                       counted(cells.count, "free cell has", "free cells have").text,
                       cost_range(cells).text);
    const Costs odd = enclose_moats(writer, ODD_REGION);
    if (odd.count > 0)
        draft_end_step(
            draft, "odd_regions", odd.sum,
            "%s an odd number of wires across the border. A beam leaves as often as it "
            "enters, so one stays dark unless the beam has an end inside. That costs %s. "
            "No wire is charged more in all than it adds.",
            counted(odd.count, "region has", "regions have").text, cost_range(odd).text);
    const Costs even = enclose_moats(writer, EVEN_REGION);
    if (even.count > 0)
        draft_end_step(draft, "even_regions", even.sum,
                       "%s an even number of wires across the border, so one stays dark if the "
                       "beam starts on the side that suits it best and ends on the other. That "
                       "costs %s.",
                       counted(even.count, "region has", "regions have").text,
                       cost_range(even).text);
}

static void write_ends(StepWriter *writer) {
    Draft *const draft = &writer->draft;
    const CaseBound *const found = writer->found;
    draft_end_step(
        draft, "ends", draft->left - found->most,
        "The beam's two ends add their own wires%s. This is the most that any two ends "
        "can give.",
        draft->regions.count ? ", and win back what the regions around them need not cost" : "");
    if (found->bound < found->most)
        draft_end_step(
            draft, "residue", found->most - found->bound,
            "Each step to the next cell adds 2 and changes the colour on a chessboard, "
            "so a beam's ends fix its strength modulo 4. Rounded down to fit, no pair of "
            "ends gives more than %d.",
            found->bound);
}

static void write_case(StepWriter *writer) {
    const Graph *const graph = writer->graph;
    const Relaxation *const relaxation = writer->found->relaxation;
    write_route(writer);
    if (writer->found->rows) {
        write_pockets(writer);
        if (writer->draft.left != inner_total(graph, relaxation->out, relaxation->weight))
            arena_fail(writer->draft.arena, "the pockets' costs do not fit the weights");
        write_moats(writer);
    }
    write_ends(writer);
}

Account *steps_write(Arena *arena, const Board *board, const Graph *graph, const CaseBound *found) {
    const Wiring wiring = measure_wires(board);
    StepWriter writer = {draft_new(arena, board, wiring.inner + wiring.outer), graph, found,
                         NEW(arena, bool, graph->junction_count)};
    Draft *const draft = &writer.draft;
    if (!found && graph->ready_length == 0) {
        write_dark_holes(draft);
        return draft_finish(draft);
    }
    for (int w = 0; w < graph->wire_count; w++)
        if (graph->wires[w].kind == WIRE_INNER)
            walk_wire(&writer, &graph->wires[w], note_wire);
    write_outer(draft, wiring);
    write_unreachable(&writer);
    if (found)
        write_case(&writer);
    if (graph->ready_length > draft->left)
        draft_end_step(
            draft, "direct", draft->left - graph->ready_length,
            "The beam from the hole at (%d, %d) meets no free cell, and is stronger than "
            "any that does.",
            graph->ready_hole.x, graph->ready_hole.y);
    return draft_finish(draft);
}
