/* The picture for a terminal: a line for each y, and a glyph for each point (x, y). */
#include "render/scene.h"

#include <string.h>

typedef enum {
    INK_PLAIN,
    INK_FAINT,
    INK_PLACED,
    INK_BEAM,
    INK_FAULT,
    INK_ONLY_THIS,
    INK_ONLY_OTHER
} Ink;

/* The terminal's own palette, so that they suit both light and dark themes. */
static const char *const INKS[] = {"\033[0m",        "\033[0;2m",    "\033[0;1;36m", "\033[0;31m",
                                   "\033[0;1;7;31m", "\033[0;1;33m", "\033[0;1;32m"};

static const char CELLS[] = ".?@/\\|-";

typedef struct {
    const char *cells[sizeof CELLS - 1];
    const char *walls[2], *beams[2]; /* horizontal, vertical */
    const char *corners[2][2];       /* by bottom, then right */
    const char *arrows[4], *lasers[4];
    const char *crossing, *fault;
    const char *only_this, *only_other;
} Glyphs;

static const Glyphs UNICODE = {{"·", "?", "█", "╱", "╲", "┃", "━"},
                               {"═", "║"},
                               {"─", "│"},
                               {{"╔", "╗"}, {"╚", "╝"}},
                               {"→", "↓", "←", "↑"},
                               {"►", "▼", "◄", "▲"},
                               "┼",
                               "X",
                               "×",
                               "░"};
/* Here `-` and `|` are mirrors, so neither walls nor the beam may use them. */
static const Glyphs ASCII = {{".", "?", "@", "/", "\\", "|", "-"},
                             {"#", "#"},
                             {"*", "*"},
                             {{"#", "#"}, {"#", "#"}},
                             {">", "v", "<", "^"},
                             {">", "v", "<", "^"},
                             "+",
                             "X",
                             "x",
                             "o"};

typedef struct {
    const char *glyph; /* NULL for a space */
    Ink ink;
} InkedGlyph;

typedef struct {
    const Scene *scene;
    const Glyphs *glyphs;
    Text *out;
    bool color;
    Ink ink;
    int spaces; /* held back, so that no line ends in any */
} Pen;

static void use_ink(Pen *pen, Ink ink) {
    if (pen->color && ink != pen->ink)
        text_put(pen->out, INKS[ink]);
    pen->ink = ink;
}

static void put(Pen *pen, InkedGlyph mark) {
    if (!mark.glyph) {
        pen->spaces++;
        return;
    }
    if (pen->ink == INK_FAULT)
        use_ink(pen, INK_PLAIN);
    for (; pen->spaces > 0; pen->spaces--)
        text_put(pen->out, " ");
    use_ink(pen, mark.ink);
    text_put(pen->out, mark.glyph);
}

static void end_line(Pen *pen) {
    use_ink(pen, INK_PLAIN);
    pen->spaces = 0;
    text_put(pen->out, "\n");
}

static bool same(Spot first, Spot second) {
    return first.x == second.x && first.y == second.y;
}

static Spot moved(Spot point, em_direction direction) {
    return (Spot){point.x + UNIT_X[direction], point.y + UNIT_Y[direction]};
}

/* -1 at any point but a cell's centre. */
static int cell_at(const Scene *scene, Spot at) {
    if (at.x % 2 != 1 || at.y % 2 != 1 || at.x > 2 * scene->width || at.y > 2 * scene->height)
        return -1;
    return (at.y / 2 * scene->width) + (at.x / 2);
}

static unsigned light_at(const Scene *scene, Spot at) {
    const int cell = cell_at(scene, at);
    return cell < 0 ? 0 : scene->light[cell];
}

/* For these arms of the cell at a point, if only one of two beams uses any; else no mark. */
static InkedGlyph mark_difference(const Pen *pen, Spot at, unsigned arms) {
    const int cell = cell_at(pen->scene, at);
    if (cell >= 0 && (scene_only_other(pen->scene, cell) & arms))
        return (InkedGlyph){pen->glyphs->only_other, INK_ONLY_OTHER};
    if (cell >= 0 && (scene_only_this(pen->scene, cell) & arms))
        return (InkedGlyph){pen->glyphs->only_this, INK_ONLY_THIS};
    return (InkedGlyph){0};
}

static InkedGlyph mark_cell(const Pen *pen, Spot at) {
    const Scene *scene = pen->scene;
    const int index = (at.y / 2 * scene->width) + (at.x / 2);
    const char cell = scene->cells[index];
    const unsigned arms = scene->light[index] & ALL_ARMS;
    const char *glyph = pen->glyphs->cells[strchr(CELLS, cell) - CELLS];
    const bool placed = scene->given[index] == '?';
    const bool unmet = scene->lit && !arms && cell != '@' && cell != '?';
    const InkedGlyph difference = mark_difference(pen, at, ALL_ARMS);
    if (scene->other && unmet && (placed || cell == '.'))
        return difference.glyph ? difference : (InkedGlyph){pen->glyphs->cells[0], INK_FAINT};
    if (cell != '.')
        return (InkedGlyph){glyph, unmet ? INK_FAINT : placed ? INK_PLACED : INK_PLAIN};
    if (arms == scene_only_this(scene, index) && difference.glyph)
        return difference;
    if (arms == ALL_ARMS)
        return (InkedGlyph){pen->glyphs->crossing, INK_BEAM};
    return arms ? (InkedGlyph){pen->glyphs->beams[!(arms & (ARM(EM_LEFT) | ARM(EM_RIGHT)))],
                               INK_BEAM}
                : (InkedGlyph){glyph, INK_FAINT};
}

static InkedGlyph mark_side(const Pen *pen, Spot at) {
    InkedGlyph mark = {0};
    for (em_direction heading = EM_RIGHT; heading <= EM_UP; heading++) {
        const unsigned light = light_at(pen->scene, moved(at, reversed(heading)));
        const InkedGlyph difference =
            mark_difference(pen, moved(at, reversed(heading)), ARM(heading));
        if (difference.glyph)
            return difference;
        if (light & ARROW(heading))
            return (InkedGlyph){pen->glyphs->arrows[heading], INK_BEAM};
        if (light & ARM(heading))
            mark = (InkedGlyph){pen->glyphs->beams[heading & 1U], INK_BEAM};
    }
    return mark;
}

static InkedGlyph mark_outside(const Pen *pen, Spot at) {
    const Scene *scene = pen->scene;
    if (!scene->lit)
        return (InkedGlyph){0};
    const em_direction inward = scene->inward;
    if (same(moved(at, inward), scene->entry))
        return (InkedGlyph){pen->glyphs->lasers[inward], INK_BEAM};
    if (scene->end.state == EM_BEAM_OUT && same(at, moved(scene_end(scene), scene->end.heading)))
        return (InkedGlyph){pen->glyphs->arrows[scene->end.heading], INK_BEAM};
    return (InkedGlyph){0};
}

static InkedGlyph mark_point(const Pen *pen, Spot at) {
    const Scene *scene = pen->scene;
    if (at.x < 0 || at.y < 0 || at.x > 2 * scene->width || at.y > 2 * scene->height)
        return mark_outside(pen, at);
    if (pen->scene->failed && same(at, pen->scene->fault))
        return (InkedGlyph){pen->glyphs->fault, INK_FAULT};
    const bool upright = at.x == 0 || at.x == 2 * scene->width;
    const bool level = at.y == 0 || at.y == 2 * scene->height;
    if (upright && level)
        return (InkedGlyph){pen->glyphs->corners[at.y > 0][at.x > 0], INK_PLAIN};
    if ((upright || level) && !scene_has_hole(scene, at))
        return (InkedGlyph){pen->glyphs->walls[upright], INK_PLAIN};
    return at.x % 2 == 1 && at.y % 2 == 1 ? mark_cell(pen, at) : mark_side(pen, at);
}

/* What lies between this point and the next on its right. */
static InkedGlyph mark_between(const Pen *pen, Spot at) {
    const Scene *scene = pen->scene;
    const Spot next = moved(at, EM_RIGHT);
    const InkedGlyph left = mark_difference(pen, at, ARM(EM_RIGHT)),
                     right = mark_difference(pen, next, ARM(EM_LEFT));
    if (left.glyph || right.glyph)
        return left.glyph ? left : right;
    if ((light_at(pen->scene, at) & ARM(EM_RIGHT)) || (light_at(pen->scene, next) & ARM(EM_LEFT)))
        return (InkedGlyph){pen->glyphs->beams[0], INK_BEAM};
    const bool wall = (at.y == 0 || at.y == 2 * scene->height) && at.x >= 0 &&
                      at.x < 2 * scene->width && !scene_has_hole(scene, at) &&
                      !scene_has_hole(scene, next);
    return (InkedGlyph){wall ? pen->glyphs->walls[0] : NULL, INK_PLAIN};
}

/* Four columns make a cell square. A wider board gets three or two, to stay within 80. */
static bool has_gap_after(int x, int width) {
    return width <= 18 || (width <= 25 && (x % 2 == 0 || x == (2 * width) - 1));
}

static bool margin_is_used(const Scene *scene, int y) {
    return scene->lit &&
           (scene->entry.y == y || (scene->end.state == EM_BEAM_OUT && scene->end.y == y));
}

void scene_write_text(const Scene *scene, bool ascii, bool color, Text *out) {
    Pen pen = {.scene = scene, .glyphs = ascii ? &ASCII : &UNICODE, .out = out, .color = color};
    const int width = scene->width;
    const int bottom = 2 * scene->height;
    for (int y = -margin_is_used(scene, 0); y <= bottom + margin_is_used(scene, bottom); y++) {
        for (int x = -1; x <= (2 * width) + 1; x++) {
            put(&pen, mark_point(&pen, (Spot){x, y}));
            if (has_gap_after(x, width))
                put(&pen, mark_between(&pen, (Spot){x, y}));
        }
        end_line(&pen);
    }
    text_print(out, "%s; %s\n", scene->headline, scene->detail);
    if (scene->other)
        text_print(out, "%s\n%s only there, %s only here\n", scene->comparison,
                   pen.glyphs->only_other, pen.glyphs->only_this);
}
