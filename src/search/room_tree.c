#include "search/room_tree.h"

#include "search/cases.h"

/* The part of a beam that lies in a component and the components below it. It is the beam's
 * beginning, which leaves by the bridge above; or its finish, which comes in by that bridge; or the
 * whole beam. */
typedef enum { BEGINNING, FINISH, WHOLE_BEAM, PART_KINDS } PartKind;

typedef struct {
    int length;   /* 0 for none. A beginning or a finish includes the bridge. */
    Ints wires;   /* in the component, and the bridges below */
    int below[2]; /* by PartKind: the component that holds its beginning, and its finish; or -1 */
} BeamPart;

/* One component as a graph of its own, and the search for one kind of part in it. */
typedef struct {
    RoomTree *tree;
    int component;
    PartKind kind;
    Arena *arena; /* NULL between two searches */
    Graph *graph;
    int *whole_wire; /* by wire: the one that it stands for in the whole graph */
    bool *barred;
    int bound;
    Search search;
    Sweeper sweeper; /* this or the next, as the backend needs */
    Cases *cases;
} RoomGraph;

struct RoomTree {
    Arena *arena;
    const Relaxation *relaxation;
    em_backend backend;
    SweepSetup setup;
    BeamPart (*parts)[WHOLE_BEAM]; /* by component: its best beginning and its best finish */
    BeamPart whole;                /* the best of any component so far */
    int *place;                    /* by junction: its number in its component */
    int *above;                    /* by component: its parent, or -1 */
    Ints waiting; /* the searches that are left, the next last, as PART_KINDS * component + kind */
    RoomGraph room; /* the search in hand */
    bool has_given_up;
};

int room_tree_largest(Arena *arena, const Relaxation *relaxation) {
    const Graph *const graph = relaxation->graph;
    const int *const of = relaxation->components.of;
    int *const wires = NEW(arena, int, relaxation->components.all.count), largest = 0;
    for (int w = 0; w < graph->wire_count; w++) {
        const Wire *const wire = &graph->wires[w];
        if (wire->kind == WIRE_INNER && !relaxation->out[w] && of[wire->from] == of[wire->to])
            largest = larger(largest, ++wires[of[wire->from]]);
    }
    arena_free(wires);
    return largest;
}

bool room_tree_has_side_loops(const Relaxation *relaxation) {
    int with_loops = 0;
    for (int c = 0; c < relaxation->components.all.count; c++)
        with_loops +=
            relaxation->components.all.at[c].length > 0 && !relaxation_is_dead(relaxation, c);
    return with_loops > 1;
}

/* The component beyond a bridge, or -1 for any other wire. */
static int beyond(const RoomGraph *room, int w) {
    const Wire *const wire = &room->tree->relaxation->graph->wires[w];
    const int *const of = room->tree->relaxation->components.of;
    return wire->kind != WIRE_INNER || of[wire->from] == of[wire->to]
               ? -1
               : of[wire->from] + of[wire->to] - room->component;
}

static bool leads_down(const RoomGraph *room, int w) {
    return beyond(room, w) >= 0 && beyond(room, w) != room->tree->above[room->component];
}

/* Gives a wire of the room its length, and bars it if the kind of part that is sought cannot use
 * it. Each bridge has become a hole, with an entry wire and an exit wire. The ends may be these:
 *
 *     part         entry                              last wire
 *     BEGINNING    a real one, or a bridge below      the bridge above
 *     FINISH       the bridge above                   a real one, or a bridge below
 *     WHOLE_BEAM   a real one, or a bridge below      a real one, or a bridge below
 *
 * A bridge below is as long as the best beginning behind it if it is the entry, and as the best
 * finish if it is the last wire. It is barred if there is no such part.
 *
 * The backends need every entry to have an odd length, as a real one has, but a bridge's is even.
 * So the bridge above counts one more as an entry, and a finish that is used from above counts one
 * less to make up for that. */
static void set_length_and_bar(const RoomGraph *room, int own, int w) {
    Wire *const wire = &room->graph->wires[own];
    const int other = beyond(room, w);
    const bool is_below = leads_down(room, w), is_above = other >= 0 && !is_below;
    const PartKind end = wire->kind == WIRE_ENTRY ? BEGINNING : FINISH;
    const bool must_be_above = room->kind == (end == BEGINNING ? FINISH : BEGINNING);
    const int behind = is_below ? room->tree->parts[other][end].length : 0;
    if (behind > 0)
        wire->length = behind - (end == FINISH);
    else if (other >= 0)
        wire->length += end == BEGINNING;
    room->whole_wire[own] = w;
    room->barred[own] = room->tree->relaxation->out[w] || (is_below && behind == 0) ||
                        (wire->kind != WIRE_INNER && is_above != must_be_above);
}

/* Adds the wire at this side of a junction, unless it has been added from its other end. A hole's
 * exit wire directly follows its entry wire, in the room as in the whole graph. */
static void add_side(const RoomGraph *room, int junction, int side) {
    const Graph *const whole = room->tree->relaxation->graph;
    const int *const place = room->tree->place, w = whole->junctions[junction].wire[side];
    const int own = room->graph->wire_count;
    if (w < 0 || room->graph->junctions[place[junction]].wire[side] >= 0)
        return;
    const Wire *const wire = &whole->wires[w];
    if (beyond(room, w) >= 0 || wire->kind == WIRE_ENTRY) {
        graph_add(room->graph, WIRE_EXIT, wire->length, place[junction], side, -1, -1);
        set_length_and_bar(room, own + 1, w + (wire->kind == WIRE_ENTRY));
    } else {
        graph_add(room->graph, wire->kind, wire->length, place[wire->from], wire->from_side,
                  wire->kind == WIRE_INNER ? place[wire->to] : -1, wire->to_side);
    }
    set_length_and_bar(room, own, w);
}

static void cut_room(Arena *arena, RoomGraph *room) {
    const Relaxation *const relaxation = room->tree->relaxation;
    const Component component = relaxation->components.all.at[room->component];
    const int *const junctions = relaxation->components.junctions + component.first;
    const Junction *const whole = relaxation->graph->junctions;
    Graph *const graph = room->graph = graph_new(arena, component.count);
    room->whole_wire = NEW(arena, int, MOST_WIRES_AT *component.count);
    graph->barred = room->barred = NEW(arena, bool, MOST_WIRES_AT *component.count);
    graph->one_way = true;
    Point corner = whole[junctions[0]].centre;
    for (int i = 0; i < component.count; i++)
        corner.x = smaller(corner.x, whole[junctions[i]].centre.x);
    for (int i = 0; i < component.count; i++) {
        const Point centre = whole[junctions[i]].centre;
        graph->junctions[i].centre = (Point){centre.x - corner.x + 1, centre.y - corner.y + 1};
        room->tree->place[junctions[i]] = i;
    }
    for (int i = 0; i < 4 * component.count; i++)
        add_side(room, junctions[i / 4], i % 4);
    graph_finish(graph);
    for (int i = 0; i < component.count; i++)
        set_length_and_bar(room, graph->junctions[i].stop, whole[junctions[i]].stop);
}

static BeamPart *part_of(const RoomGraph *room) {
    RoomTree *const tree = room->tree;
    return room->kind == WHOLE_BEAM ? &tree->whole : &tree->parts[room->component][room->kind];
}

static bool room_is_solved(const RoomGraph *room) {
    return room->bound <= part_of(room)->length;
}

static bool room_stopped(void *context) {
    const RoomGraph *const room = context;
    return room_is_solved(room) || search_stopped(room->tree->setup.search);
}

static int room_cutoff(void *context) {
    return part_of(context)->length;
}

static void room_found(void *context, const Model *model, const bool *beam) {
    (void)model;
    const RoomGraph *const room = context;
    BeamPart *const part = part_of(room);
    const int length = beam_length(room->graph, beam);
    if (length <= part->length)
        return;
    *part = (BeamPart){length, .below = {-1, -1}};
    for (int own = 0; own < room->graph->wire_count; own++) {
        if (!beam[own])
            continue;
        PUSH(room->tree->arena, part->wires, room->whole_wire[own]);
        if (leads_down(room, room->whole_wire[own]))
            part->below[room->graph->wires[own].kind == WIRE_ENTRY ? BEGINNING : FINISH] =
                beyond(room, room->whole_wire[own]);
    }
}

static void room_bounded(void *context, int bound) {
    RoomGraph *const room = context;
    room->bound = smaller(room->bound, bound);
}

/* Begins the next search that is waiting. */
static void open_room(RoomTree *tree) {
    RoomGraph *const room = &tree->room;
    const int next = tree->waiting.at[--tree->waiting.count];
    *room =
        (RoomGraph){tree, next / PART_KINDS, (PartKind)(next % PART_KINDS), arena_nest(tree->arena),
                    .search = {room, room_stopped, room_cutoff, room_found, room_bounded, 0,
                               tree->setup.search->meter}};
    cut_room(room->arena, room);
    room->bound = graph_total_length(room->graph, room->barred);
    if (room_is_solved(room))
        return;
    SweepSetup setup = tree->setup;
    setup.graph = room->graph;
    setup.search = &room->search;
    setup.prunes = false;
    if (tree->backend == EM_BACKEND_SWEEP)
        room->sweeper = sweeper_new(room->arena, setup);
    else
        room->cases =
            cases_open(room->arena, &(CaseSetup){.graph = room->graph, .search = &room->search});
}

/* Returns whether the backend can go on after this. */
static bool search_room(RoomGraph *room, int64_t share) {
    if (room->cases)
        return !cases_solve_for(room->cases, room->tree->backend, share);
    sweeper_find_best(&room->sweeper, share);
    return !sweeper_has_ended(&room->sweeper);
}

/* Follows the beginning and the finish down the tree, and gathers their wires. */
static void offer_whole(const RoomTree *tree) {
    const Search *const search = tree->setup.search;
    bool *const beam = NEW(tree->arena, bool, tree->relaxation->graph->wire_count);
    for (PartKind kind = BEGINNING; kind <= FINISH; kind++)
        for (const BeamPart *part = &tree->whole; part;
             part = part->below[kind] < 0 ? NULL : &tree->parts[part->below[kind]][kind])
            for (int i = 0; i < part->wires.count; i++)
                beam[part->wires.at[i]] = true;
    search->found(search->context, NULL, beam);
}

int room_tree_optimum(const RoomTree *tree) {
    return tree->waiting.count == 0 && !tree->room.arena ? tree->whole.length : ROOMS_UNSOLVED;
}

static void search_rooms(RoomTree *tree, int64_t share) {
    const Search *const search = tree->setup.search;
    const int64_t before = search->meter->effort;
    RoomGraph *const room = &tree->room;
    while (room_tree_optimum(tree) == ROOMS_UNSOLVED) {
        if (!room->arena)
            open_room(tree);
        const bool can_go_on =
            room_is_solved(room) || search_room(room, share - (search->meter->effort - before));
        if (!room_is_solved(room)) {
            tree->has_given_up = !can_go_on;
            return;
        }
        arena_free(room->arena);
        room->arena = NULL;
    }
    if (tree->whole.length > 0)
        offer_whole(tree);
    search->bounded(search->context, tree->whole.length);
}

bool room_tree_run(RoomTree *tree, int64_t share) {
    Meter *const meter = tree->setup.search->meter;
    const em_phase outer = meter_enter(meter, tree->backend == EM_BACKEND_SWEEP ? EM_PHASE_SWEEP
                                              : tree->backend == EM_BACKEND_SAT ? EM_PHASE_SAT
                                                                                : EM_PHASE_ILP);
    if (!tree->has_given_up)
        search_rooms(tree, share);
    meter_enter(meter, outer);
    return !tree->has_given_up;
}

/* Sets `above`, and returns the components with each before its parent. A component with a parent
 * is searched three times, so the longest is made the root of its tree: the bridges on its way to
 * the old root are turned round. */
static Ints root_at_longest(RoomTree *tree) {
    const Component *const all = tree->relaxation->components.all.at;
    const int count = tree->relaxation->components.all.count;
    bool *const turned = NEW(tree->arena, bool, count);
    int old_root = -1;
    for (int c = relaxation_longest(tree->relaxation); c >= 0 && c < count; c = all[c].parent) {
        tree->above[c] = old_root;
        turned[old_root = c] = true;
    }
    Ints order = {0};
    for (int c = count - 1; c >= 0; c--)
        if (!turned[c]) {
            tree->above[c] = all[c].parent;
            PUSH(tree->arena, order, c);
        }
    for (int c = old_root; c >= 0; c = tree->above[c])
        PUSH(tree->arena, order, c);
    return order;
}

static void add_waiting(RoomTree *tree, int component, PartKind kind) {
    if (!relaxation_is_dead(tree->relaxation, component) &&
        (kind == WHOLE_BEAM || tree->above[component] >= 0))
        PUSH(tree->arena, tree->waiting, PART_KINDS * component + (int)kind);
}

/* The beginnings and the finishes are sought from the leaves up. The whole beams follow from the
 * root down, so that the first is likely to be the best, and most of the others need no search. */
RoomTree *room_tree_new(Arena *arena, const Relaxation *relaxation, em_backend backend,
                        SweepSetup setup) {
    const int count = relaxation->components.all.count;
    RoomTree *const tree = NEW(arena, RoomTree, 1);
    *tree = (RoomTree){arena,
                       relaxation,
                       backend,
                       setup,
                       arena_own(arena, count * sizeof *tree->parts, NULL),
                       .place = NEW(arena, int, relaxation->graph->junction_count),
                       .above = NEW(arena, int, count)};
    const Ints order = root_at_longest(tree);
    for (int i = 0; i < order.count; i++)
        add_waiting(tree, order.at[i], WHOLE_BEAM);
    for (int i = order.count - 1; i >= 0; i--) {
        add_waiting(tree, order.at[i], FINISH);
        add_waiting(tree, order.at[i], BEGINNING);
    }
    return tree;
}
