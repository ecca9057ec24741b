#include "explain/steps.h"

#include "base/heap.h"
#include "base/numbers.h"
#include "base/sets.h"
#include "board/trace.h"
#include "explain/regions.h"
#include "graph/components.h"

#include <string.h>

/* Regions lie within each other, so their lists grow as the square of the board. */
enum { MOST_CELLS_WITH_REGIONS = 2500 };
/* A sum of more terms than this is grouped by length. */
enum { MOST_TERMS = 8 };

typedef struct {
    Draft draft;
    const Graph *graph;
    Wiring wiring;
    const bool *lit;  /* by wire of the graph */
    const Wire *last; /* NULL for a beam that meets no free cell */
    bool is_flawed;   /* it lights three wires at its flat mirror, or a part that is out of reach */
} StepWriter;

/* ---- Wires ---- */

/* NULL for a stop. */
static BoardWire *board_wire(const StepWriter *writer, const Wire *wire) {
    const Point centre = writer->graph->junctions[wire->from].centre;
    return wire->from_side < 0 ? NULL
                               : wiring_from(&writer->wiring, centre, (Direction)wire->from_side);
}

static void draw(StepWriter *writer, const BoardWire *wire) {
    draft_begin_path(&writer->draft, wire->from);
    draft_extend_path(&writer->draft, wire->heading);
}

static bool may_darken(const BoardWire *wire) {
    return wire && !wire->is_lit && !wire->is_dark;
}

static void darken(StepWriter *writer, BoardWire *wire) {
    if (!may_darken(wire))
        return;
    wire->is_dark = true;
    draw(writer, wire);
}

static void darken_cell(StepWriter *writer, int cell) {
    draft_add_cell(&writer->draft, cell);
    for (int side = 0; side < 4; side++)
        darken(writer,
               wiring_from(&writer->wiring, centre_of(writer->draft.board, cell), (Direction)side));
}

/* How many of the junction's sides have a lit wire, or else one that is yet to be taken away. */
static int count_sides(const StepWriter *writer, int junction, bool lit) {
    int count = 0;
    for (int side = 0; side < 4; side++) {
        const BoardWire *const wire = wiring_from(
            &writer->wiring, writer->graph->junctions[junction].centre, (Direction)side);
        count += lit ? wire && wire->is_lit : may_darken(wire);
    }
    return count;
}

/* By wire of the graph: whether the steps so far have ruled it out. */
static bool *wires_out(const StepWriter *writer) {
    bool *const out = NEW(writer->draft.arena, bool, writer->graph->wire_count);
    for (int w = 0; w < writer->graph->wire_count; w++) {
        const Wire *const wire = &writer->graph->wires[w];
        out[w] = wire->kind == WIRE_INNER ? board_wire(writer, wire)->is_dark : !writer->lit[w];
    }
    return out;
}

/* ---- Words ---- */

static AccountStep *begin_step(StepWriter *writer, StepKind kind, const char *title) {
    writer->draft.step = step_new(kind, title);
    return &writer->draft.step;
}

/* Adds up the open step's paths, in a form that can be checked against their picture if there is
 * room for that. */
static void say_sum(Draft *draft) {
    AccountStep *const step = &draft->step;
    const int count = step->drawn_count;
    if (count == 0)
        return;
    const size_t before = strlen(step->reason.text);
    Keyed *const sorted = NEW(draft->arena, Keyed, count);
    for (int i = 0; i < count; i++)
        sorted[i].key = draft->paths.at[draft->paths.count - count + i].length;
    sort_keyed(sorted, count);
    step_say(step, count > MOST_TERMS ? " Number times length:" : " Lengths:");
    for (int i = 0, from = 0; i < count; i++) {
        const char sign = i + 1 < count ? '+' : '=';
        if (count <= MOST_TERMS) {
            step_say(step, " %d %c", (int)sorted[i].key, sign);
        } else if (sign == '=' || sorted[i + 1].key != sorted[i].key) {
            step_say(step, " %dx%d %c", i + 1 - from, (int)sorted[i].key, sign);
            from = i + 1;
        }
    }
    if (count < 2 || strlen(step->reason.text) + sizeof " 1234567." > sizeof step->reason.text) {
        step->reason.text[before] = '\0';
        step_say(step, " Length:");
    }
    step_say(step, " %d.", draft_length(draft));
    arena_free(sorted);
}

/* A step that takes nothing away is left out. */
static void end_with_sum(Draft *draft) {
    if (draft->step.drawn_count == 0) {
        draft->cells.count -= draft->step.reason.cell_count;
        return;
    }
    say_sum(draft);
    draft_end_step(draft);
}

/* ---- The steps, in their order ---- */

static void write_wires(StepWriter *writer) {
    Draft *const draft = &writer->draft;
    step_say(begin_step(writer, STEP_WIRES, "All the wires"), EM_WIRES_TEXT);
    for (int i = 0; i < writer->wiring.all.count; i++)
        draw(writer, &writer->wiring.all.at[i]);
    draft->total = draft->left = draft_length(draft);
    say_sum(draft);
    draft_end_step(draft);
}

/* A hole that leads to a free cell has a beam, since a flat mirror there sends it back. So on a
 * board with none, every hole's beam is absorbed before it meets one. */
static void write_no_beam(StepWriter *writer) {
    Draft *const draft = &writer->draft;
    const Board *const board = draft->board;
    for (const Point *hole = board->holes; hole < board->holes + board->hole_count; hole++) {
        const Beam beam = beam_trace(board, board->cells, *hole);
        step_say(begin_step(writer, STEP_HOLE, "A hole leads nowhere"),
                 "From the hole at (%d, %d), %s at (%d, %d).", hole->x, hole->y,
                 beam_absorption(&beam), beam.at.x, beam.at.y);
        draft_add_cell(draft,
                       cell_index(board, (Point){smaller(beam.at.x, 2 * board->width - 1),
                                                 smaller(beam.at.y, 2 * board->height - 1)}));
        draft_end_step(draft);
    }
    step_say(begin_step(writer, STEP_UNREACHABLE, "Every wire is out of reach"), "%s",
             board->hole_count ? "No hole leads to a free cell, so no mirror can help."
                               : "The board has no hole.");
    for (int i = 0; i < writer->wiring.all.count; i++)
        darken(writer, &writer->wiring.all.at[i]);
    say_sum(draft);
    draft_end_step(draft);
}

static void write_ends(StepWriter *writer) {
    Draft *const draft = &writer->draft;
    const Point in = draft->ends[0], end = draft->ends[1];
    const char *const way = !is_centre(end) ? "leaves by the hole"
                            : draft->board->cells[cell_index(draft->board, end)] == '?'
                                ? "ends at a flat mirror put"
                                : "ends at the flat mirror";
    step_say(
        begin_step(writer, STEP_ENDS, "A beam has only two ends"),
        "A wire to a hole or a flat mirror can only be a beam's first or last. Try the beam that "
        "enters at (%d, %d) and %s at (%d, %d).",
        in.x, in.y, way, end.x, end.y);
    for (int i = 0; i < writer->wiring.all.count; i++)
        if (!writer->wiring.all.at[i].is_inner)
            darken(writer, &writer->wiring.all.at[i]);
    step_say(&draft->step, " %s A later step deals with all other ends.",
             draft->step.drawn_count > 0 ? "Every other such wire then stays dark, or unused."
                                         : "The board has no other such wire.");
    say_sum(draft);
    draft_end_step(draft);
}

static void write_mirror(StepWriter *writer) {
    if (!writer->last || writer->last->kind != WIRE_STOP)
        return;
    writer->is_flawed = count_sides(writer, writer->last->from, true) > 1;
    if (writer->is_flawed)
        return;
    step_say(begin_step(writer, STEP_MIRROR, "The flat mirror takes one wire"),
             "The flat mirror sends the beam back, so nothing passes through its cell. Of that "
             "cell's wires, all but the one by which the beam comes stay dark.");
    darken_cell(writer, cell_index(writer->draft.board, writer->draft.ends[1]));
    end_with_sum(&writer->draft);
}

/* Where a free cell lies, among the wires that are left. */
typedef enum { CELL_APART, CELL_IN_DEAD_END, CELL_AMONG_LIT } CellPlace;

/* Returns the place of each cell. The components of the graph form trees. One is among the lit
 * wires if it has any, or has some behind two of its doors. Any other is in a dead end, unless
 * nothing in its tree is lit. No hole reaches a free cell that is no junction. */
static CellPlace *find_places(StepWriter *writer) {
    Arena *const arena = writer->draft.arena;
    const Board *const board = writer->draft.board;
    const Graph *const graph = writer->graph;
    const Components components = components_find(arena, graph, wires_out(writer));
    const Component *const all = components.all.at;
    int *const lit = NEW(arena, int, components.all.count), /* in it and below it */
        *const ways = NEW(arena, int, components.all.count);
    CellPlace *const places = NEW(arena, CellPlace, board->height * board->width);
    for (int j = 0; j < graph->junction_count; j++)
        if (count_sides(writer, j, true) > 0)
            lit[components.of[j]] = ways[components.of[j]] = 2;
    for (int c = components.all.count - 1, lit_trees = 0; c >= 0; c--) {
        if (all[c].parent >= 0) {
            lit[all[c].parent] += lit[c];
            ways[all[c].parent] += lit[c] > 0;
        } else if (lit[c] > 0 && ++lit_trees > 1) {
            writer->is_flawed = true;
        }
    }
    for (int j = 0; j < graph->junction_count; j++) {
        const int c = components.of[j], in_tree = lit[all[c].root];
        if (in_tree > 0)
            places[cell_index(board, graph->junctions[j].centre)] =
                ways[c] + (in_tree > lit[c]) < 2 ? CELL_IN_DEAD_END : CELL_AMONG_LIT;
    }
    return places;
}

static void darken_place(StepWriter *writer, const CellPlace *places, CellPlace place) {
    const Board *const board = writer->draft.board;
    for (int cell = 0; cell < board->height * board->width; cell++)
        if (board->cells[cell] == '?' && places[cell] == place)
            darken_cell(writer, cell);
    end_with_sum(&writer->draft);
}

static void write_unvisited(StepWriter *writer) {
    const CellPlace *const places = find_places(writer);
    step_say(begin_step(writer, STEP_UNREACHABLE, "Some cells are out of reach"),
             "No chain of the wires that are left leads from the beam's hole to these cells, so "
             "their wires stay dark.");
    darken_place(writer, places, CELL_APART);
    step_say(begin_step(writer, STEP_DEAD_ENDS, "Dead ends stay dark"),
             "These cells lie in dead ends, each with a single wire as its only door. A beam that "
             "went in would have to end there, and this one does not. So the door stays dark, with "
             "every wire behind it.");
    darken_place(writer, places, CELL_IN_DEAD_END);
}

/* Follows the dark wires from an odd junction until they reach another. A junction is odd while it
 * has an odd number of dark wires left, so the path can leave any other that it has entered. */
static void darken_path(StepWriter *writer, int junction) {
    const Graph *const graph = writer->graph;
    draft_begin_path(&writer->draft, graph->junctions[junction].centre);
    do {
        const Junction *const at = &graph->junctions[junction];
        Direction side = RIGHT;
        while (!may_darken(wiring_from(&writer->wiring, at->centre, side)))
            side++;
        wiring_from(&writer->wiring, at->centre, side)->is_dark = true;
        draft_extend_path(&writer->draft, side);
        junction = wire_far_end(&graph->wires[at->wire[side]], junction);
    } while (count_sides(writer, junction, false) % 2 == 1);
}

static void write_pairs(StepWriter *writer) {
    Draft *const draft = &writer->draft;
    const Graph *const graph = writer->graph;
    const bool *const out = wires_out(writer);
    AccountStep *const step = begin_step(writer, STEP_PAIRS, "Odd cells pair up");
    for (int j = 0; j < graph->junction_count; j++)
        if (count_sides(writer, j, false) % 2 == 1)
            draft_add_cell(draft, cell_index(draft->board, graph->junctions[j].centre));
    for (int j = 0; j < graph->junction_count; j++)
        if (count_sides(writer, j, false) % 2 == 1)
            darken_path(writer, j);
    step_say(
        step,
        "Each pass through a free cell takes two wires. So a cell with an odd number of wires must "
        "leave one dark%s. That leaves a spare wire at the next cell, and so on until the dark "
        "path meets another odd cell. Here is one way to pair up all %d.",
        writer->last->kind == WIRE_STOP ? ", unless the beam ends there" : "",
        step->reason.cell_count);
    if (!writer->is_flawed && draft->board->height * draft->board->width <= MOST_CELLS_WITH_REGIONS)
        regions_add(draft, graph, out, writer->last->from);
    end_with_sum(draft);
}

/* The longest choice leaves no closed loop dark, so the steps have taken all its dark wires. */
static void write_cheapest(StepWriter *writer) {
    Draft *const draft = &writer->draft;
    step_say(begin_step(writer, STEP_CHEAPEST, "No other choice is cheaper"),
             "Other ends, or other pairs of odd cells, would leave other wires dark. But every "
             "such choice loses at least as much as this one, so no beam is stronger than %d. "
             "That was computed exactly, and checked by a second calculation.",
             draft->left);
    for (int i = 0; i < writer->wiring.all.count; i++)
        if (writer->wiring.all.at[i].is_lit)
            draw(writer, &writer->wiring.all.at[i]);
    if (draft_length(draft) != draft->left)
        arena_fail(draft->arena, "the explanation's steps do not add up");
    draft_end_step(draft);
}

/* Draws the lit wires that are not joined to the entry. */
static void draw_loops(StepWriter *writer) {
    const Graph *const graph = writer->graph;
    int *const sets = sets_new(writer->draft.arena, graph->sink + 1);
    for (int w = 0; w < graph->wire_count; w++)
        if (writer->lit[w])
            sets_join(sets, graph->wires[w].from, graph->wires[w].to);
    for (int w = 0; w < graph->wire_count; w++)
        if (writer->lit[w] &&
            sets_find(sets, graph->wires[w].from) != sets_find(sets, graph->source))
            draw(writer, board_wire(writer, &graph->wires[w]));
}

static void write_search(StepWriter *writer) {
    AccountStep *const step = begin_step(writer, STEP_SEARCH, "A search lowers the bound");
    if (writer->last)
        draw_loops(writer);
    if (step->drawn_count > 0) {
        step->evidence.title = "A loop is cut off";
        step_say(
            step,
            "The wires that are left make no single beam: some form one or more loops that do not "
            "touch the rest. A beam must give such a loop up, or reach it by other ends or "
            "other pairs. ");
    } else if (writer->last) {
        step_say(step, "The wires that are left make no beam, because the flat mirror's cell has "
                       "more than one. ");
    }
    draft_end_step(&writer->draft);
}

/* Marks the lit wires, and finds the two ends. */
static void light(StepWriter *writer, Point entry) {
    const Graph *const graph = writer->graph;
    BoardWire *const first =
        wiring_from(&writer->wiring, entry, board_inward(writer->draft.board, entry));
    Point end = same_point(first->end, entry) ? first->from : first->end;
    first->is_lit = true;
    for (const Wire *wire = graph->wires; wire < graph->wires + graph->wire_count; wire++) {
        if (!writer->lit[wire - graph->wires])
            continue;
        BoardWire *const lit = board_wire(writer, wire);
        if (lit)
            lit->is_lit = true;
        if (wire_is_last(wire)) {
            writer->last = wire;
            end = lit ? lit->end : graph->junctions[wire->from].centre;
        }
    }
    writer->draft.ends[0] = entry;
    writer->draft.ends[1] = end;
}

static void write_choice(StepWriter *writer, Point entry) {
    light(writer, entry);
    write_ends(writer);
    write_mirror(writer);
    write_unvisited(writer);
    if (writer->last)
        write_pairs(writer);
    write_cheapest(writer);
}

Account *steps_write(Arena *arena, const Board *board, const Graph *graph, Choice choice) {
    StepWriter writer = {
        {.arena = arena, .board = board}, graph, wiring_find(arena, board), .lit = choice.lit};
    write_wires(&writer);
    if (choice.lit)
        write_choice(&writer, choice.entry);
    else if (graph->junction_count == 0)
        write_no_beam(&writer);
    write_search(&writer);
    return draft_finish(&writer.draft);
}
