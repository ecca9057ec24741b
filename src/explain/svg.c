/* The picture of an explanation. The board shows the best beam, the wires that it leaves dark, and
 * the steps that are about single cells. Regions lie within each other, and would be a tangle of
 * lines there. So they are assigned to small copies of the board, with none that overlap on one.
 *
 * Each step's marks, or each copy's, are a group of the class `layer`, which the web page takes. */
#include "base/numbers.h"
#include "explain/explanation.h"
#include "render/decimal.h"
#include "render/svg_board.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_COPIES = 8 }; /* for one step */
enum { INSET = 1 };       /* of a region's outline within its cells */

typedef struct {
    const char *kind, *title;
    const char *tint; /* for its cells on the board, or NULL */
} Look;

static const Look LOOKS[] = {{"outer", "wires that only the beam's ends can use", NULL},
                             {"unreachable", "cells out of reach", "#8894ab"},
                             {"route", "cells off the way between the ends", "#c49bff"},
                             {"pockets", "pockets", NULL},
                             {"odd_cells", "cells with an odd number of wires", "#4be08a"},
                             {"odd_regions", "regions with an odd number of wires", NULL},
                             {"even_regions", "regions between the ends", NULL},
                             {"ends", "the two ends", NULL},
                             {"residue", "rounding to what the ends allow", NULL},
                             {"direct", "a beam that meets no free cell", NULL},
                             {"hole", NULL, SVG_FAULT},
                             {"search", "what only a search shows", NULL}};
static const char *const HUES[] = {"#4be08a", "#c49bff", "#f2e55c",
                                   "#5ce1e6", "#ff9ecb", "#9db8ff"};

static const Look *look_of(const em_reason *step) {
    const Look *look = LOOKS;
    while (strcmp(look->kind, step->kind) != 0)
        look++;
    return look;
}

typedef struct {
    const Scene *scene;
    char board_id[32];
    Text over, below;
    int top;    /* of the next line or row of copies, below the board */
    int column; /* of the next copy in its row */
    int *owner; /* by cell: the region that has it on the copy being drawn, from 1; or 0 */
} Painter;

/* ---- Marks ---- */

static void open_layer(const em_reason *step, int index, int cost, Text *out) {
    text_print(out,
               "<g class=\"layer\" data-step=\"%d\" data-cost=\"%d\" font-weight=\"bold\" "
               "text-anchor=\"middle\" font-size=\"%d\">\n",
               index, cost, look_of(step)->tint ? 8 : 13);
}

static void write_tint(const Scene *scene, const int *cells, int count, const char *color,
                       Text *out) {
    text_print(out, "<path fill=\"%s\" opacity=\".3\" d=\"", color);
    for (const int *cell = cells; cell < cells + count; cell++)
        text_print(out, "M%d %dh20v20h-20z", *cell % scene->width * SVG_CELL,
                   *cell / scene->width * SVG_CELL);
    text_put(out, "\"/>\n");
}

/* The place is within the cell, from its upper left corner. */
static void write_cost(const Scene *scene, const em_region *region, Spot place, const char *color,
                       Text *out) {
    const int cell = region->cells[region->cell_count / 2];
    text_print(out,
               "<text x=\"%d\" y=\"%d\" fill=\"%s\" stroke=\"" SVG_PAPER "\" stroke-width=\"2.5\" "
               "paint-order=\"stroke\">%d</text>\n",
               cell % scene->width * SVG_CELL + place.x, cell / scene->width * SVG_CELL + place.y,
               color, region->cost);
}

static bool owns(const Painter *painter, int owner, int x, int y) {
    const Scene *const scene = painter->scene;
    return x >= 0 && x < scene->width && y >= 0 && y < scene->height &&
           painter->owner[y * scene->width + x] == owner;
}

/* Draws one side of a cell, if it is on its region's border. At each end the line stops short of an
 * outer corner and runs past an inner one, so that the lines meet. */
static void write_side(const Painter *painter, int cell, Direction side, Text *out) {
    const int x = cell % painter->scene->width, y = cell / painter->scene->width;
    const int owner = painter->owner[cell], out_x = STEP_X[side], out_y = STEP_Y[side];
    for (int end = -1; end <= 1 && !owns(painter, owner, x + out_x, y + out_y); end += 2) {
        const int along_x = end * out_y, along_y = end * out_x;
        const bool goes_on = owns(painter, owner, x + along_x, y + along_y);
        const bool turns_out = owns(painter, owner, x + along_x + out_x, y + along_y + out_y);
        const int reach = SVG_UNIT + (!goes_on ? -INSET : turns_out ? INSET : 0);
        text_print(out, "%c%d %d", end < 0 ? 'M' : 'L',
                   (2 * x + 1) * SVG_UNIT + out_x * (SVG_UNIT - INSET) + along_x * reach,
                   (2 * y + 1) * SVG_UNIT + out_y * (SVG_UNIT - INSET) + along_y * reach);
    }
}

static void write_region(const Painter *painter, const em_region *region, const char *color,
                         Text *out) {
    write_tint(painter->scene, region->cells, region->cell_count, color, out);
    text_print(
        out,
        "<path class=\"outline\" stroke=\"%s\" stroke-width=\"1.4\" stroke-linecap=\"square\" d=\"",
        color);
    for (int i = 0; i < 4 * region->cell_count; i++)
        write_side(painter, region->cells[i / 4], (Direction)(i % 4), out);
    text_put(out, "\"/>\n");
    write_cost(painter->scene, region, (Spot){SVG_UNIT, SVG_UNIT + 5}, color, out);
}

/* ---- Over the board ---- */

static void write_dark_wires(const Scene *scene, const Account *account, Text *out) {
    text_put(out, "<path class=\"dark\" stroke=\"" SVG_FAULT "\" stroke-width=\"1.6\" "
                  "stroke-linecap=\"round\" stroke-dasharray=\"0 3.33\" d=\"");
    for (int i = 0; i < 4 * scene->height * scene->width; i++)
        if (account->wires[i / 4] & ~scene->light[i / 4] & ARM(i % 4))
            text_print(out, "M%d %dl%d %d", i / 4 % scene->width * SVG_CELL + SVG_UNIT,
                       i / 4 / scene->width * SVG_CELL + SVG_UNIT, SVG_UNIT * STEP_X[i % 4],
                       SVG_UNIT * STEP_Y[i % 4]);
    text_put(out, "\"/>\n");
}

static void write_cells(Painter *painter, const em_reason *step, int index) {
    const char *const tint = look_of(step)->tint;
    open_layer(step, index, step->loss, &painter->over);
    write_tint(painter->scene, step->cells, step->cell_count, tint, &painter->over);
    for (const em_region *at = step->regions; at < step->regions + step->region_count; at++)
        if (at->cell_count > 0)
            write_cost(painter->scene, at, (Spot){SVG_CELL - 4, SVG_CELL - 2}, tint,
                       &painter->over);
    text_put(&painter->over, "</g>\n");
}

/* ---- Below the board ---- */

static const char *sign_of(int loss) {
    return loss < 0 ? "+" : "\u2212";
}

/* `step` is NULL for the total. */
static void write_line(Painter *painter, const em_reason *step, int left) {
    const Look *const look = step ? look_of(step) : &(Look){.title = "all wires"};
    if (!look->title)
        return;
    painter->top += SVG_LINE_HEIGHT;
    text_print(&painter->below, "<g fill=\"%s\" font-size=\"14\" transform=\"translate(0 %d)\">",
               look->tint ? look->tint : SVG_FIXED, painter->top);
    if (step)
        text_print(&painter->below, "<text x=\"60\" text-anchor=\"end\">%s%d</text>",
                   sign_of(step->loss), abs(step->loss));
    text_print(&painter->below,
               "<text x=\"124\" text-anchor=\"end\">%d</text><text x=\"140\">%s</text></g>\n", left,
               look->title);
}

/* Gives the next copy every region that is still waiting and overlaps none already on it. They then
 * have their numbers in `owner`. Returns how many it took, and adds their costs to `cost`. */
static int assign_regions(Painter *painter, const em_reason *step, bool *assigned, int *cost) {
    int taken = 0;
    memset(painter->owner, 0,
           sizeof(int) * (size_t)(painter->scene->height * painter->scene->width));
    for (int r = 0; r < step->region_count; r++) {
        const em_region *const region = &step->regions[r];
        bool fits = !assigned[r] && region->cell_count > 0;
        for (int i = 0; fits && i < region->cell_count; i++)
            fits = !painter->owner[region->cells[i]];
        for (int i = 0; fits && i < region->cell_count; i++)
            painter->owner[region->cells[i]] = r + 1;
        assigned[r] |= fits;
        taken += fits;
        *cost += fits ? region->cost : 0;
    }
    return taken;
}

/* In pixels. A copy is never too narrow for its caption. */
static int copy_cell(const Scene *scene) {
    return larger(svg_cell_size(scene) / 2, SVG_CELL * 4 / 5);
}

static int copy_width(const Scene *scene) {
    return larger(copy_cell(scene) * scene->width, 224) + SVG_PADDING;
}

static int copy_height(const Scene *scene) {
    return copy_cell(scene) * scene->height + 2 * SVG_LINE_HEIGHT + SVG_PADDING / 2;
}

static void write_copy(Painter *painter, const em_reason *step, int index, int cost) {
    const Scene *const scene = painter->scene;
    Text *const out = &painter->below;
    if ((painter->column + 1) * copy_width(scene) > svg_width(scene) - SVG_PADDING) {
        painter->top += copy_height(scene);
        painter->column = 0;
    }
    text_print(
        out,
        "<g transform=\"translate(%d %d)\"><text y=\"-10\" font-size=\"11\">%s: %s%d</text>\n"
        "<g transform=\"scale(%s)\" fill=\"none\"><use href=\"#%s\" opacity=\".55\"/>\n",
        painter->column++ * copy_width(scene), painter->top + 2 * SVG_LINE_HEIGHT,
        look_of(step)->title, sign_of(cost), abs(cost),
        decimal(100 * copy_cell(scene) / SVG_CELL, 100).text, painter->board_id);
    open_layer(step, index, cost, out);
    for (int r = 0, drawn = 0; r < step->region_count; r++)
        if (step->regions[r].cell_count > 0 && painter->owner[step->regions[r].cells[0]] == r + 1)
            write_region(painter, &step->regions[r], HUES[drawn++ % (sizeof HUES / sizeof *HUES)],
                         out);
    text_put(out, "</g></g></g>\n");
}

static void write_copies(Painter *painter, const em_reason *step, int index) {
    bool *const assigned = calloc((size_t)step->region_count + 1, sizeof *assigned);
    painter->below.failed |= !assigned;
    for (int copies = 0, cost = 0;
         assigned && copies < MOST_COPIES && assign_regions(painter, step, assigned, &cost) > 0;
         copies++, cost = 0)
        write_copy(painter, step, index, cost);
    free(assigned);
}

static void paint(Painter *painter, const Explanation *explanation) {
    write_dark_wires(painter->scene, explanation->account, &painter->over);
    write_line(painter, NULL, explanation->account->total);
    for (int i = 0; i < explanation_steps(explanation); i++)
        write_line(painter, explanation_step(explanation, i),
                   explanation_step(explanation, i)->left);
    for (int i = 0; i < explanation_steps(explanation); i++) {
        const em_reason *const step = explanation_step(explanation, i);
        if (look_of(step)->tint)
            write_cells(painter, step, i);
        else if (step->region_count > 0)
            write_copies(painter, step, i);
    }
    painter->top += (painter->column > 0 ? copy_height(painter->scene) : 0) + SVG_PADDING / 2;
}

void explanation_write_svg(const Explanation *explanation, Text *out) {
    const Board *const board = explanation->board;
    Scene scene;
    Painter painter = {&scene,
                       .owner = calloc((size_t)board->height * (size_t)board->width, sizeof(int))};
    (void)snprintf(painter.board_id, sizeof painter.board_id, "board-%016" PRIx64,
                   explanation->account->fingerprint);
    out->failed = !scene_init(&scene, board, explanation->answer, NULL) || !painter.owner;
    if (!out->failed) {
        explanation_headline(explanation, scene.headline, sizeof scene.headline);
        (void)snprintf(scene.detail, sizeof scene.detail, "%s",
                       explanation_bound(explanation) > 0
                           ? "The best beam. Dotted wires stay dark, and numbers are costs."
                           : "A red cell is where a hole's beam is absorbed.");
        paint(&painter, explanation);
        out->failed = painter.over.failed || painter.below.failed;
    }
    if (!out->failed)
        scene_write_svg(
            &scene,
            &(SvgExtras){painter.board_id, painter.over.bytes, painter.below.bytes, painter.top},
            out);
    scene_free(&scene);
    text_free(&painter.over);
    text_free(&painter.below);
    free(painter.owner);
}
