#include "explain/marks.h"

#include "render/svg_board.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* In the drawing's units. */
enum {
    TURN = 6,        /* the radius of a wire's turn at a fixed mirror */
    INSET = 1,       /* of a region's outline within its cells */
    COST_CORNER = 6, /* how far above and to the left of a centre a region's cost stands */
    SHORT = 4,       /* how far before a fixed flat mirror a wire is drawn to end */
    TAG_BEYOND = 9   /* how far outside the wall a hole's tag stands */
};

/* A step with more paths than this shows no lengths. */
enum { MOST_LABELS = 20000 };
enum { HUE_COUNT = 3 };

static const char *const HUES[HUE_COUNT] = {SVG_FAULT, SVG_PLACED, "#f2e55c"};

#define END_COLOR SVG_ONLY_OTHER
#define CELL_COLOR "#c49bff"

static Point point_of(const em_path *path, int index) {
    const int *const at = path->points + (ptrdiff_t)2 * index;
    return (Point){at[0], at[1]};
}

/* One unit from a point of a path towards a neighbouring one. */
static Point towards(Point from, Point to) {
    return (Point){(to.x > from.x) - (to.x < from.x), (to.y > from.y) - (to.y < from.y)};
}

/* ---- Wires ---- */

/* A turn at a fixed mirror is rounded, or the wires on its two faces would seem to cross. A path
 * that is to be seen as one is also rounded at the free cells, where others may meet it. */
static void write_path(const Marks *marks, const em_path *path, bool as_one) {
    for (int i = 0; i < path->point_count; i++) {
        const Point at = point_of(path, i);
        const int x = at.x * SVG_UNIT, y = at.y * SVG_UNIT;
        const bool is_fixed =
            is_centre(at) && marks->board->cells[cell_index(marks->board, at)] != '?';
        if (i == 0 || (!is_fixed && (!as_one || i + 1 == path->point_count))) {
            text_print(marks->out, "%c%d %d", i ? 'L' : 'M', x, y);
            continue;
        }
        const Point back = towards(at, point_of(path, i - 1));
        if (i + 1 == path->point_count) {
            text_print(marks->out, "L%d %d", x + SHORT * back.x, y + SHORT * back.y);
            return;
        }
        const Point on = towards(at, point_of(path, i + 1));
        text_print(marks->out, "L%d %dQ%d %d %d %d", x + TURN * back.x, y + TURN * back.y, x, y,
                   x + TURN * on.x, y + TURN * on.y);
    }
}

/* Ends one `path` element and begins the next after many parts, which some SVG readers need. */
static void break_path_at(const Marks *marks, int part) {
    enum { PARTS_PER_PATH = 2000 };
    if ((part + 1) % PARTS_PER_PATH == 0)
        text_put(marks->out, "\"/>\n<path d=\"");
}

void marks_define(const Marks *marks) {
    for (int index = 0; marks->account->steps[index].kind != STEP_SEARCH; index++) {
        const AccountStep *const step = &marks->account->steps[index];
        text_print(marks->out, "<g id=\"%s-%d\"><path d=\"", marks->id, index);
        for (int i = 0; i < step->drawn_count; i++) {
            write_path(marks, &step->evidence.paths[i], false);
            break_path_at(marks, i);
        }
        text_put(marks->out, "\"/></g>\n");
    }
    text_print(marks->out, "<g id=\"%s-dots\"><path d=\"", marks->id);
    for (int cell = 0; cell < marks->board->height * marks->board->width; cell++) {
        const Point centre = centre_of(marks->board, cell);
        if (marks->board->cells[cell] == '?')
            text_print(marks->out, "M%d %dh.01", centre.x * SVG_UNIT, centre.y * SVG_UNIT);
        break_path_at(marks, cell);
    }
    text_put(marks->out, "\"/></g>\n");
}

static void use_wires(const Marks *marks, int index, const char *style) {
    text_print(marks->out, "<use href=\"#%s-%d\" %s/>\n", marks->id, index, style);
}

/* The wires of earlier steps are dotted, and those of later steps are left. */
static void write_other_wires(const Marks *marks, int index) {
    static const char GONE[] =
        "class=\"gone\" stroke=\"" SVG_WALL "\" stroke-width=\"1\" stroke-dasharray=\"0 2.5\"";
    static const char LEFT_LIT[] = "class=\"left\" stroke=\"" SVG_BEAM "\" stroke-width=\"1.2\"";
    const AccountStep *const steps = marks->account->steps;
    for (int i = 1; index > 0 && steps[i].kind != STEP_SEARCH; i++)
        if (steps[i].drawn_count > 0 && (i != index || steps[i].kind == STEP_CHEAPEST))
            use_wires(marks, i, i < index && steps[i].kind != STEP_CHEAPEST ? GONE : LEFT_LIT);
    if (index == 0)
        use_wires(marks, index, LEFT_LIT);
}

/* ---- Labels ---- */

/* Opens the group of one kind of label, whose shapes are filled with the colour. */
static void open_labels(const Marks *marks, const char *name, const char *color) {
    text_print(marks->out,
               "<g class=\"%s\" fill=\"%s\" font-size=\"7\" font-weight=\"bold\" "
               "text-anchor=\"middle\">\n",
               name, color);
}

static void write_label(const Marks *marks, int x, int y, const char *words) {
    const int half = 2 + 5 * (int)strlen(words) / 2;
    text_print(marks->out,
               "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"8\" rx=\"4\"/>"
               "<text x=\"%d\" y=\"%d\" dy=\"2.5\" fill=\"" SVG_PAPER "\">%s</text>\n",
               x - half, y - 4, 2 * half, x, y, words);
}

static void write_number(const Marks *marks, int x, int y, int number) {
    char digits[16];
    (void)snprintf(digits, sizeof digits, "%d", number);
    write_label(marks, x, y, digits);
}

/* The cell's side that is nearest to the path's middle. No other path crosses that side. */
static Point middle_of(const em_path *path) {
    Point at = point_of(path, 0);
    for (int walked = 0, next = 1; walked < (path->length - 1) / 2 || is_centre(at); walked++) {
        const Point step = towards(at, point_of(path, next));
        at = (Point){at.x + step.x, at.y + step.y};
        next += same_point(at, point_of(path, next));
    }
    return at;
}

static void write_length(const Marks *marks, const em_path *path) {
    const Point at = middle_of(path);
    write_number(marks, at.x * SVG_UNIT, at.y * SVG_UNIT, path->length);
}

/* A hole's tag stands outside the wall. A flat mirror's stands on a frame around its cell. */
static void write_end(const Marks *marks, Point end, const char *hole_tag) {
    const int x = end.x * SVG_UNIT, y = end.y * SVG_UNIT;
    if (is_centre(end)) {
        text_print(marks->out,
                   "<path class=\"frame\" fill=\"none\" stroke=\"" END_COLOR
                   "\" d=\"M%d %dm-9-9h18v18h-18z\"/>",
                   x, y);
        write_label(marks, x - TAG_BEYOND, y - SVG_UNIT, "end");
    } else {
        const Direction inward = board_inward(marks->board, end);
        write_label(marks, x - TAG_BEYOND * STEP_X[inward], y - TAG_BEYOND * STEP_Y[inward],
                    hole_tag);
    }
}

static void write_ends(const Marks *marks) {
    const Point *const ends = marks->account->ends;
    open_labels(marks, "ends", END_COLOR);
    for (int i = 0; i < 2 && account_has_ends(marks->account); i++)
        write_end(marks, ends[i], i == 0 ? "in" : "out");
    text_put(marks->out, "</g>\n");
}

/* ---- A step's own wires ---- */

/* Gives a path the first hue that no earlier path has at any of its free cells, or else the last.
 * `used` has a bit for each hue, by cell. */
static int choose_hue(const Board *board, const em_path *path, uint8_t *used) {
    unsigned taken = 0;
    int hue = 0;
    for (int i = 0; i < path->point_count; i++)
        taken |= used[cell_index(board, point_of(path, i))];
    while (hue + 1 < HUE_COUNT && (taken >> (unsigned)hue & 1U))
        hue++;
    for (int i = 0; i < path->point_count; i++) {
        const int cell = cell_index(board, point_of(path, i));
        used[cell] |= (uint8_t)((unsigned)(board->cells[cell] == '?') << (unsigned)hue);
    }
    return hue;
}

/* Paths between odd cells differ in hue where they touch, so that each can be followed. */
static void write_bold(const Marks *marks, const AccountStep *step, bool with_lengths) {
    uint8_t *const used = calloc((size_t)marks->board->height, (size_t)marks->board->width);
    marks->out->failed |= !used;
    for (int i = 0; used && i < step->drawn_count; i++) {
        const em_path *const path = &step->evidence.paths[i];
        const int hue = step->kind == STEP_PAIRS ? choose_hue(marks->board, path, used)
                                                 : step->kind == STEP_SEARCH;
        text_print(marks->out,
                   "<g class=\"bold hue-%d\" color=\"%s\"><path stroke=\"currentColor\" "
                   "stroke-width=\"3\" d=\"",
                   hue, HUES[hue]);
        write_path(marks, path, true);
        text_put(marks->out, "\"/>");
        if (with_lengths) {
            open_labels(marks, "length", "currentColor");
            write_length(marks, path);
            text_put(marks->out, "</g>");
        }
        text_put(marks->out, "</g>\n");
    }
    free(used);
}

static void write_all_lengths(const Marks *marks, const AccountStep *step) {
    open_labels(marks, "left-lengths", SVG_BEAM);
    for (int i = 0; i < step->drawn_count; i++)
        write_length(marks, &step->evidence.paths[i]);
    text_put(marks->out, "</g>\n");
}

/* ---- Cells ---- */

/* The shape is path data that starts at a cell's centre. */
static void write_cells(const Marks *marks, const int *cells, int count, const char *shape,
                        const char *style) {
    text_print(marks->out, "<g %s><path d=\"", style);
    for (int i = 0; i < count; i++) {
        const Point centre = centre_of(marks->board, cells[i]);
        text_print(marks->out, "M%d %d%s", centre.x * SVG_UNIT, centre.y * SVG_UNIT, shape);
        break_path_at(marks, i);
    }
    text_put(marks->out, "\"/></g>\n");
}

static void shade_cells(const Marks *marks, const int *cells, int count) {
    write_cells(marks, cells, count, "m-10-10h20v20h-20z",
                "class=\"shade\" fill=\"" CELL_COLOR "\" opacity=\".35\"");
}

static void write_step(const Marks *marks, int index, bool with_lengths) {
    const AccountStep *const step = &marks->account->steps[index];
    if (step->kind != STEP_PAIRS)
        shade_cells(marks, step->reason.cells, step->reason.cell_count);
    write_other_wires(marks, index);
    if (step->kind != STEP_WIRES && step->kind != STEP_CHEAPEST)
        write_bold(marks, step, with_lengths);
    text_print(marks->out,
               "<use href=\"#%s-dots\" class=\"dots\" stroke=\"" SVG_FIXED
               "\" stroke-width=\"4\"/>\n",
               marks->id);
    if (step->kind == STEP_PAIRS)
        write_cells(marks, step->reason.cells, step->reason.cell_count,
                    "m-4.5 0a4.5 4.5 0 0 0 9 0a4.5 4.5 0 0 0-9 0",
                    "class=\"rings\" stroke=\"" SVG_FIXED "\" stroke-width=\"1\"");
    if (step->kind != STEP_WIRES)
        write_ends(marks);
    else if (with_lengths)
        write_all_lengths(marks, step);
}

void marks_write_step(const Marks *marks, int index) {
    const AccountStep *const step = &marks->account->steps[index];
    write_step(marks, index, step->kind != STEP_SEARCH && step->drawn_count <= MOST_LABELS);
}

/* ---- Regions ---- */

static int compare_cells(const void *first, const void *second) {
    return *(const int *)first - *(const int *)second;
}

/* A region's cells are in order. */
static bool holds(const Board *board, const em_region *region, int x, int y) {
    const int cell = y * board->width + x;
    return x >= 0 && x < board->width &&
           bsearch(&cell, region->cells, (size_t)region->cell_count, sizeof cell, compare_cells);
}

/* Draws one side of a cell, if it is on its region's border. At each end the line stops short of an
 * outer corner and runs past an inner one, so that the lines meet. */
static void write_side(const Marks *marks, const em_region *region, int cell, Direction side) {
    const Board *const board = marks->board;
    const int x = cell % board->width, y = cell / board->width;
    const int out_x = STEP_X[side], out_y = STEP_Y[side];
    for (int end = -1; end <= 1 && !holds(board, region, x + out_x, y + out_y); end += 2) {
        const int along_x = end * out_y, along_y = end * out_x;
        const bool goes_on = holds(board, region, x + along_x, y + along_y);
        const bool turns_out = holds(board, region, x + along_x + out_x, y + along_y + out_y);
        const int reach = SVG_UNIT + (!goes_on ? -INSET : turns_out ? INSET : 0);
        text_print(marks->out, "%c%d %d", end < 0 ? 'M' : 'L',
                   (2 * x + 1) * SVG_UNIT + out_x * (SVG_UNIT - INSET) + along_x * reach,
                   (2 * y + 1) * SVG_UNIT + out_y * (SVG_UNIT - INSET) + along_y * reach);
    }
}

static void write_region(const Marks *marks, const em_region *region) {
    const Point corner = centre_of(marks->board, region->cells[0]);
    shade_cells(marks, region->cells, region->cell_count);
    text_put(marks->out, "<path class=\"outline\" stroke=\"" CELL_COLOR "\" d=\"");
    for (int i = 0; i < 4 * region->cell_count; i++)
        write_side(marks, region, region->cells[i / 4], (Direction)(i % 4));
    text_put(marks->out, "\"/>\n");
    open_labels(marks, "costs", CELL_COLOR);
    write_number(marks, corner.x * SVG_UNIT - COST_CORNER, corner.y * SVG_UNIT - COST_CORNER,
                 region->cost);
    text_put(marks->out, "</g>\n");
}

void marks_write_regions(const Marks *marks, int index, const int *level, int shown) {
    const em_reason *const reason = &marks->account->steps[index].reason;
    write_step(marks, index, false);
    for (int r = 0; r < reason->region_count; r++)
        if (level[r] == shown)
            write_region(marks, &reason->regions[r]);
}
