/* An SVG picture's layout, its captions, and the marks at the beam's ends. Only the comparison
 * holds a caller's words, and so needs escaping. */
#include "render/decimal.h"
#include "render/svg_board.h"

#include <math.h>
#include <string.h>

/* In pixels. */
enum {
    BOARD_SIZE = 800,
    SMALLEST_CELL = 16,
    LARGEST_CELL = 64,
    SMALLEST_MARK = 36, /* the laser and the fault are never drawn as for a smaller cell */
    NARROWEST = 500,
    HEADER = 62,
    FOOTER = 34
};

static int clamp(int value, int low, int high) {
    if (value < low)
        return low;
    return value > high ? high : value;
}

/* Opens a group with its origin at the point and its x axis along the heading. */
static void open_mark(const char *name, Spot at, em_direction heading, const char *scale,
                      Text *out) {
    text_print(out, "<g class=\"%s\" transform=\"translate(%d %d) rotate(%d) scale(%s)\">", name,
               at.x * SVG_UNIT, at.y * SVG_UNIT, 90 * (int)heading, scale);
}

static void write_marks(const Scene *scene, const char *scale, Text *out) {
    if (scene->lit) {
        open_mark("laser", scene->entry, scene->inward, scale, out);
        text_print(out, "<path d=\"M-8 0H0\" stroke=\"" SVG_BEAM "\" stroke-width=\"1.8\"/>"
                        "<path d=\"M-18-3.5h8l3 2v3l-3 2h-8z\" fill=\"" SVG_BEAM "\"/>"
                        "<path d=\"M-15.5-2v4m2.5-4v4\" stroke=\"" SVG_PAPER "\"/></g>\n");
    }
    if (scene->lit && scene->end.state == EM_BEAM_OUT) {
        open_mark("exit", scene_end(scene), scene->end.heading, scale, out);
        text_print(out, "<path d=\"M0 0h10\" stroke=\"" SVG_BEAM "\" stroke-width=\"1.8\"/>"
                        "<path d=\"M16 0l-7-3.5v7z\" fill=\"" SVG_BEAM "\"/></g>\n");
    }
    if (scene->lit && scene->end.state == EM_BEAM_RETURNED && !scene->failed) {
        open_mark("return", scene_end(scene), scene->end.heading, scale, out);
        text_print(out, "<circle r=\"9\" stroke=\"" SVG_BEAM "\"/></g>\n");
    }
    if (scene_shows_fault(scene)) {
        open_mark("fault", scene->fault, EM_RIGHT, scale, out);
        text_print(out, "<g stroke=\"" SVG_FAULT "\" stroke-width=\"1.6\"><circle r=\"8\" "
                        "fill=\"" SVG_PAPER "\" fill-opacity=\".5\"/>"
                        "<path d=\"M-3-3l6 6m0-6l-6 6\"/></g></g>\n");
    }
}

static void write_legend(int y, Text *out) {
    static const struct {
        const char *label, *color, *shape;
        int x;
    } KEYS[] = {{"beam", SVG_BEAM, "M0-4h12", 0},
                {"placed mirror", SVG_PLACED, "M1 1l10-10", 72},
                {"fixed mirror", SVG_FIXED, "M1 1l10-10", 190},
                {"free cell", SVG_FREE, "M0-10h12v12h-12z", 296},
                {"block", SVG_WALL, "M0-10h12v12h-12z", 382}};
    for (size_t i = 0; i < sizeof KEYS / sizeof *KEYS; i++)
        text_print(out,
                   "<g transform=\"translate(%d %d)\"><path d=\"%s\" fill=\"%s\" stroke=\"%s\" "
                   "stroke-width=\"2.5\"/><text x=\"19\" font-size=\"12\">%s</text></g>\n",
                   SVG_PADDING + KEYS[i].x, y, KEYS[i].shape, KEYS[i].color, KEYS[i].color,
                   KEYS[i].label);
}

static void write_comparison(const Scene *scene, int y, Text *out) {
    text_print(out, "<text x=\"%d\" y=\"%d\" font-size=\"14\" fill=\"" SVG_FIXED "\">", SVG_PADDING,
               y - SVG_LINE_HEIGHT);
    text_add_escaped(out, scene->comparison, strlen(scene->comparison));
    text_print(out,
               "</text>\n"
               "<text x=\"%d\" y=\"%d\" font-size=\"12\" font-weight=\"bold\"><tspan "
               "fill=\"" SVG_ONLY_OTHER "\">green: only there</tspan>"
               "<tspan dx=\"16\" fill=\"" SVG_FAULT "\">red: only here</tspan></text>\n",
               SVG_PADDING, y);
}

int svg_cell_size(const Scene *scene) {
    const int side = scene->width > scene->height ? scene->width : scene->height;
    return clamp(BOARD_SIZE / side, SMALLEST_CELL, LARGEST_CELL);
}

/* The room around the board, for the laser. */
static int margin_of(const Scene *scene) {
    return clamp(svg_cell_size(scene), SMALLEST_MARK, LARGEST_CELL);
}

int svg_width(const Scene *scene) {
    const int needed = (scene->width * svg_cell_size(scene)) + (2 * margin_of(scene)) + SVG_PADDING;
    return needed < NARROWEST ? NARROWEST : needed;
}

void svg_open(int width, int height, const char *headline, const char *detail, Text *out) {
    text_print(out,
               "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
               "viewBox=\"0 0 %d %d\" role=\"img\" fill=\"#a3b0c7\" "
               "font-family=\"system-ui, Helvetica, Arial, sans-serif\">\n<title>%s; %s</title>\n"
               "<rect width=\"%d\" height=\"%d\" rx=\"12\" fill=\"" SVG_PAPER "\"/>\n",
               width, height, width, height, headline, detail, width, height);
}

void scene_write_svg(const Scene *scene, Text *out) {
    const int cell = svg_cell_size(scene), margin = margin_of(scene), width = svg_width(scene);
    const int height = HEADER + (scene->height * cell) + (2 * margin) + FOOTER +
                       (scene->other ? 2 * SVG_LINE_HEIGHT : 0);
    svg_open(width, height, scene->headline, scene->detail, out);
    text_print(
        out,
        "<text x=\"%d\" y=\"36\" font-size=\"20\" font-weight=\"bold\" fill=\"%s\">%s</text>\n"
        "<text x=\"%d\" y=\"55\" font-size=\"12\">%s</text>\n",
        SVG_PADDING, scene->failed ? SVG_FAULT : SVG_FIXED, scene->headline, SVG_PADDING,
        scene->detail);
    text_print(out,
               "<g transform=\"translate(%d %d) scale(%s)\" fill=\"none\" "
               "stroke-linecap=\"round\" stroke-linejoin=\"round\">\n",
               (width - (scene->width * cell)) / 2, HEADER + margin,
               decimal(100 * cell / SVG_CELL, 100).text);
    svg_write_board(scene, out);
    write_marks(scene, decimal(lrint(100.0 * margin / cell), 100).text, out);
    text_print(out, "</g>\n");
    write_legend(height - 20, out);
    if (scene->other)
        write_comparison(scene, height - 20 - SVG_LINE_HEIGHT, out);
    text_print(out, "</svg>\n");
}
