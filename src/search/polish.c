#include "search/polish.h"

#include "heuristics/differences.h"
#include "heuristics/window.h"

#include <math.h>
#include <string.h>

/* Pasting a window's gain takes time in proportion to the whole beam. So a graph of more than
 * LARGEST_UNTILED junctions is first cut into tiles, and the windows are cut out of those. */
enum { TILE_JUNCTIONS = 4000, LARGEST_UNTILED = 12000 };
/* A window around a difference takes LEAST_MARGIN more junctions, and a random number below MARGINS
 * on top. One of more than LARGEST_DIFFERENCE junctions is passed over. */
enum { LEAST_MARGIN = 40, MARGINS = 200, LARGEST_DIFFERENCE = 3000 };

typedef struct {
    Window window;
    const Search *outer;
    int length, bound;
} WindowSearch;

static bool window_stopped(void *context) {
    const WindowSearch *const inner = context;
    return inner->bound <= inner->length || search_stopped(inner->outer);
}

static int window_cutoff(void *context) {
    return ((const WindowSearch *)context)->length;
}

static void window_found(void *context, const Model *model, const bool *beam) {
    (void)model; /* the values of `trail` are wires */
    WindowSearch *const inner = context;
    const int length = beam_length(inner->window.graph, beam);
    if (length > inner->length) {
        memmove(inner->window.beam, beam, inner->window.graph->wire_count);
        inner->length = length;
    }
}

static void window_best(void *context, bool *beam) {
    const Window *const window = &((const WindowSearch *)context)->window;
    memcpy(beam, window->beam, window->graph->wire_count);
}

static void window_bounded(void *context, int bound) {
    ((WindowSearch *)context)->bound = bound;
}

static void improve_window(Arena *arena, Polish *polish, WindowSearch *inner, bool is_tile) {
    const Graph *const graph = inner->window.graph;
    Meter *const meter = inner->outer->meter;
    const Search search = {inner,        window_stopped, window_cutoff,
                           window_found, window_bounded, random_next(&polish->random),
                           meter};
    inner->length = beam_length(graph, inner->window.beam);
    inner->bound = graph_total_length(graph, NULL);
    if (is_tile)
        polish_pass(arena, polish, graph, inner->window.beam, &search);
    else
        polish->solve_window(arena, polish, graph, &search, window_best);
}

/* The beam stays as it is outside the members, so whatever the window finds is a beam again. */
static void polish_window(Polish *polish, OrderedBeam *beam, Ints members, bool is_tile,
                          const Search *search) {
    Arena *const scratch = arena_nest(beam->arena);
    WindowSearch inner = {.outer = search};
    if (window_cut(scratch, beam, members, &inner.window)) {
        improve_window(scratch, polish, &inner, is_tile);
        if (inner.length > ordered_beam_length(beam))
            window_paste(&inner.window);
    }
    arena_free(scratch);
}

static void offer(const OrderedBeam *beam, const Search *search) {
    if (ordered_beam_length(beam) > search_cutoff(search))
        search->found(search->context, NULL, beam->beam);
}

/* The junctions of each box of a grid, row by row. */
typedef struct {
    Ints *members;
    int across, count;
} Grid;

/* Lays a grid at a random offset, with about so many junctions in each box. */
static Grid lay_grid(Arena *arena, const Graph *graph, int junctions, Random *random) {
    const Box all = graph_box(graph);
    const int across = all.right - all.left, down = all.bottom - all.top;
    const double area = (double)(across + 1) * (down + 1) * junctions / graph->junction_count;
    /* On a narrow board the boxes stretch along it. */
    const int height = (int)fmin(fmax(sqrt(area), area / (across + 1)), down) + 1;
    const int width = (int)(area / height) + 1;
    const int left = all.left - random_below(random, width) * (width < across);
    const int top = all.top - random_below(random, height) * (height < down);
    Grid grid = {.across = (all.right - left) / width + 1};
    grid.count = grid.across * ((all.bottom - top) / height + 1);
    grid.members = NEW(arena, Ints, grid.count);
    for (int j = 0; j < graph->junction_count; j++) {
        const Point at = graph->junctions[j].centre;
        PUSH(arena, grid.members[(at.y - top) / height * grid.across + (at.x - left) / width], j);
    }
    return grid;
}

/* An offer traces the whole beam, so it is made only after each tile, or each row of windows. */
int polish_pass(Arena *arena, Polish *polish, const Graph *graph, bool *beam,
                const Search *search) {
    Arena *const scratch = arena_nest(arena);
    OrderedBeam ordered = ordered_beam_new(scratch, graph, beam);
    const int before = beam_length(graph, beam);
    const bool tiled = graph->junction_count > LARGEST_UNTILED;
    const Grid grid =
        lay_grid(scratch, graph, tiled ? TILE_JUNCTIONS : polish->junctions, &polish->random);
    for (int i = 0; i < grid.count && !search_stopped(search); i++) {
        polish_window(polish, &ordered, grid.members[i], tiled, search);
        if (tiled || i % grid.across == 0)
            offer(&ordered, search);
    }
    offer(&ordered, search);
    arena_free(scratch);
    return beam_length(graph, beam) - before;
}

void polish_towards(Arena *arena, Polish *polish, const Graph *graph, const double *point,
                    bool *beam, const Search *search) {
    Arena *const scratch = arena_nest(arena);
    OrderedBeam ordered = ordered_beam_new(scratch, graph, beam);
    Differences differences = {0};
    /* A gain in one place may need a change in another that only keeps the beam connected. */
    if (random_below(&polish->random, 2))
        PUSH(scratch, differences, differences_all(scratch, graph, beam, point));
    else
        differences = differences_find(scratch, graph, beam, point);
    for (int i = 0; i < differences.count && !search_paused(search); i++) {
        Ints *const members = &differences.at[i];
        const int margin = LEAST_MARGIN + random_below(&polish->random, MARGINS);
        junctions_widen(scratch, graph, members, members->count + margin);
        if (members->count <= LARGEST_DIFFERENCE)
            polish_window(polish, &ordered, *members, false, search);
    }
    offer(&ordered, search);
    arena_free(scratch);
}
