#include "search/polish.h"

#include "heuristics/window.h"
#include "search/cases.h"

#include <math.h>
#include <string.h>

/* Cutting a window takes time in step with the graph, so a large graph is first cut into tiles. */
enum { TILE_JUNCTIONS = 4000, LARGEST_UNTILED = 12000, WINDOW_EFFORT = 60 };

typedef struct {
    Window window;
    const Search *outer;
    int length, bound;
} Attempt;

static bool attempt_stopped(void *context) {
    const Attempt *const attempt = context;
    return attempt->bound <= attempt->length || attempt->outer->stopped(attempt->outer->context);
}

static int attempt_floor(void *context) {
    return ((const Attempt *)context)->length;
}

static void attempt_found(void *context, const bool *beam) {
    Attempt *const attempt = context;
    const int length = beam_length(attempt->window.graph, beam);
    if (length > attempt->length) {
        memmove(attempt->window.beam, beam, attempt->window.graph->wire_count);
        attempt->length = length;
    }
}

static void attempt_bounded(void *context, int bound) {
    ((Attempt *)context)->bound = bound;
}

static void improve_window(Arena *arena, Polish *polish, Attempt *attempt, bool is_tile) {
    const Graph *const graph = attempt->window.graph;
    const Search search = {attempt,       attempt_stopped, attempt_floor,
                           attempt_found, attempt_bounded, random_next(&polish->random),
                           WINDOW_EFFORT};
    attempt->length = beam_length(graph, attempt->window.beam);
    attempt->bound = graph_total_length(graph, NULL);
    if (is_tile)
        polish_pass(arena, polish, graph, attempt->window.beam, &search);
    else
        cases_solve(cases_open(arena, graph, &search, false), polish->backend);
}

static void polish_box(Arena *arena, Polish *polish, const Graph *graph, Box box, bool *beam,
                       const Search *search) {
    Arena *const scratch = arena_nest(arena);
    Attempt attempt = {.outer = search};
    if (window_cut(scratch, graph, beam, box, &attempt.window)) {
        improve_window(scratch, polish, &attempt, graph->junction_count > LARGEST_UNTILED);
        window_paste(&attempt.window, beam);
        if (attempt.length > search->floor(search->context))
            search->found(search->context, beam);
    }
    arena_free(scratch);
}

int polish_pass(Arena *arena, Polish *polish, const Graph *graph, bool *beam,
                const Search *search) {
    const Box all = graph_box(graph);
    const int before = beam_length(graph, beam);
    const int junctions =
        graph->junction_count > LARGEST_UNTILED ? TILE_JUNCTIONS : polish->junctions;
    const double area = (double)(all.right - all.left + 1) * (all.bottom - all.top + 1) *
                        junctions / graph->junction_count;
    /* On a narrow board the windows stretch along it. */
    const int height =
        (int)fmin(fmax(sqrt(area), area / (all.right - all.left + 1)), all.bottom - all.top) + 1;
    const int width = (int)(area / height) + 1;
    const int left =
        all.left - random_below(&polish->random, width) * (width < all.right - all.left);
    const int top =
        all.top - random_below(&polish->random, height) * (height < all.bottom - all.top);
    for (int y = top; y < all.bottom; y += height)
        for (int x = left; x < all.right && !search->stopped(search->context); x += width)
            polish_box(arena, polish, graph, (Box){x, y, x + width, y + height}, beam, search);
    return beam_length(graph, beam) - before;
}
