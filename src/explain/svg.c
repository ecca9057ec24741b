/* The picture of an explanation: a panel for each step, and then some for the regions. A panel's
 * marks are a group of the class `layer`, which the web page lays over its own board. */
#include "base/numbers.h"
#include "explain/explanation.h"
#include "explain/marks.h"
#include "render/decimal.h"
#include "render/svg_board.h"

#include <stdlib.h>
#include <string.h>

/* In pixels. No letter of the panels' words is wider on average than LETTER. */
enum { NARROWEST = 640, LETTER = 8, WORDS_LINE = 19 };
/* Past so many, as on a board with no beam and many holes, a step has only its words. */
enum { MOST_PICTURED_STEPS = 12 };

/* What the marks of each kind of step mean. */
static const char *const KEYS[] = {
    [STEP_WIRES] = "Dots are free cells, and wires join only there. Each wire shows its length.",
    [STEP_HOLE] = "The beam is absorbed in the shaded cell, or at its wall.",
    [STEP_ENDS] = "The bold wires stay dark, and show their lengths. The thin ones are left.",
    [STEP_MIRROR] = "The flat mirror is in the shaded cell. The bold wires stay dark.",
    [STEP_UNREACHABLE] =
        "These cells are shaded, and their wires bold. Dotted wires are gone already.",
    [STEP_DEAD_ENDS] =
        "The dead ends are shaded, and their wires bold. Dotted wires are gone already.",
    [STEP_PAIRS] = ("Odd cells are ringed; dotted wires do not count. Each bold path shows its "
                    "whole length, and may pass through a ring. Colours only tell paths apart."),
    [STEP_CHEAPEST] = "The thin wires are all that is left. The dotted ones stay dark.",
    [STEP_SEARCH] = "Any loop that is cut off is bold. Its length is not what this step costs.",
    [STEP_CONCLUSION] = ""};

typedef struct {
    Marks marks;
    Scene *scene; /* of the best beam */
    int width, cell;
    int top; /* of what comes next */
} Panels;

static void write_words(Panels *panels, const char *words, const char *color) {
    while (*words) {
        const int length = line_length(words, smaller(panels->width / LETTER, 110));
        text_print(panels->marks.out, "<text x=\"%d\" y=\"%d\" fill=\"%s\">%.*s</text>\n",
                   SVG_PADDING, panels->top += WORDS_LINE, color, length, words);
        words += length + (words[length] == ' ');
    }
}

static void write_heading(Panels *panels, const char *title, const char *figures) {
    panels->top += 2 * SVG_LINE_HEIGHT;
    text_print(panels->marks.out,
               "<g font-size=\"17\" font-weight=\"bold\" fill=\"" SVG_FIXED "\">"
               "<text x=\"%d\" y=\"%d\">%s</text>"
               "<text x=\"%d\" y=\"%d\" text-anchor=\"end\">%s</text></g>\n",
               SVG_PADDING, panels->top, title, panels->width - SVG_PADDING, panels->top, figures);
    panels->top += SVG_PADDING / 4;
}

/* Opens a group in the board's units, with a cell's room all round. */
static void open_board(Panels *panels) {
    text_print(panels->marks.out,
               "<g transform=\"translate(%d %d) scale(%s)\" fill=\"none\" "
               "stroke-linecap=\"round\" stroke-linejoin=\"round\">\n",
               (panels->width - panels->scene->width * panels->cell) / 2,
               panels->top + panels->cell, decimal(100 * panels->cell / SVG_CELL, 100).text);
    panels->top += (2 * panels->scene->height + 3) * panels->cell / 2;
}

static void open_layer(Panels *panels, const char *name, int index, const char *key) {
    write_words(panels, key, SVG_PLACED);
    open_board(panels);
    text_print(panels->marks.out,
               "<use href=\"#%s\"/>\n<g class=\"layer\" data-%s=\"%d\"><desc>%s</desc>\n",
               panels->marks.id, name, index, key);
}

static void write_step(Panels *panels, const AccountStep *step, int index) {
    const em_reason *const reason = &step->reason;
    char title[64], figures[48];
    (void)snprintf(title, sizeof title, "%d. %s", index + 1, step->evidence.title);
    if (reason->loss > 0)
        (void)snprintf(figures, sizeof figures, "%d \u2212 %d = %d", reason->left + reason->loss,
                       reason->loss, reason->left);
    else
        (void)snprintf(figures, sizeof figures, "%d", reason->left);
    write_heading(panels, title, figures);
    write_words(panels, reason->text, SVG_FIXED);
    if (step->kind == STEP_CONCLUSION) {
        open_board(panels);
        svg_write_board(panels->scene, panels->marks.out);
        text_put(panels->marks.out, "</g>\n");
    } else if (index < MOST_PICTURED_STEPS) {
        open_layer(panels, "step", index, KEYS[step->kind]);
        marks_write_step(&panels->marks, index);
        text_put(panels->marks.out, "</g></g>\n");
    }
}

/* Gives each region the lowest level above every earlier one that it overlaps, so that no two on
 * one level overlap. Returns how many levels there are. `above` is by cell, and all 0. */
static int find_levels(const em_reason *reason, int *level, int *above) {
    int levels = 0;
    for (int r = 0; r < reason->region_count; r++) {
        const em_region *const region = &reason->regions[r];
        for (int i = 0; i < region->cell_count; i++)
            level[r] = larger(level[r], above[region->cells[i]]);
        for (int i = 0; i < region->cell_count; i++)
            above[region->cells[i]] = level[r] + 1;
        levels = larger(levels, level[r] + 1);
    }
    return levels;
}

static void write_level(Panels *panels, int index, const int *level, int shown, int levels) {
    const em_reason *const reason = &panels->marks.account->steps[index].reason;
    char title[64], key[400];
    int cost = 0;
    for (int r = 0; r < reason->region_count; r++)
        cost += level[r] == shown ? reason->regions[r].cost : 0;
    (void)snprintf(title, sizeof title, "Step %d: why no other pairs are cheaper", index + 1);
    (void)snprintf(
        key, sizeof key,
        "Each box holds an odd number of rings, so a wire that leads out of it must stay dark. "
        "That costs at least the number on the box. Nothing is counted twice, since a wire that "
        "leaves several boxes is as long as their numbers together, or longer. The boxes add up to "
        "%d, so with these ends no pairs are cheaper.",
        reason->loss);
    if (levels > 1)
        (void)snprintf(key + strlen(key), sizeof key - strlen(key),
                       " Picture %d of %d has %d of that.", shown + 1, levels, cost);
    write_heading(panels, title, "");
    open_layer(panels, "regions", index, key);
    marks_write_regions(&panels->marks, index, level, shown);
    text_put(panels->marks.out, "</g></g>\n");
}

static void write_regions(Panels *panels, int index) {
    const em_reason *const reason = &panels->marks.account->steps[index].reason;
    const int cells = panels->scene->height * panels->scene->width;
    int *const level = calloc((size_t)reason->region_count + (size_t)cells, sizeof *level);
    const int levels = level ? find_levels(reason, level, level + reason->region_count) : 0;
    for (int shown = 0; shown < levels; shown++)
        write_level(panels, index, level, shown, levels);
    panels->marks.out->failed |= !level;
    free(level);
}

/* The board under the marks has its free cells empty, and no beam. */
static void define_board(const Marks *marks) {
    Answer *const blank = answer_blank(marks->board);
    Scene scene;
    marks->out->failed |= !scene_init(&scene, marks->board, NULL, NULL) || !blank;
    if (blank && !marks->out->failed) {
        scene.cells = blank->cells;
        text_print(marks->out, "<g id=\"%s\">\n", marks->id);
        svg_write_board(&scene, marks->out);
        text_put(marks->out, "</g>\n");
    }
    scene_free(&scene);
    answer_free(blank);
}

static void write_panels(Panels *panels, const Explanation *explanation) {
    text_put(panels->marks.out, "<defs>\n");
    define_board(&panels->marks);
    text_put(panels->marks.out, "<g class=\"wires\">\n");
    marks_define(&panels->marks);
    text_put(panels->marks.out, "</g></defs>\n");
    AccountStep step;
    for (int i = 0; explanation_step(explanation, i, &step); i++)
        write_step(panels, &step, i);
    for (int i = 0; i < explanation->account->step_count; i++)
        if (explanation->account->steps[i].reason.region_count > 0)
            write_regions(panels, i);
}

/* The panels are written first, since the picture begins with its height. */
void explanation_write_svg(const Explanation *explanation, const Board *board, Text *out) {
    Scene scene;
    Text body = {.failed = !scene_init(&scene, board, explanation->answer, NULL)};
    Panels panels = {{board, explanation->account, .out = &body},
                     &scene,
                     larger(svg_width(&scene), NARROWEST),
                     svg_cell_size(&scene),
                     2 * SVG_LINE_HEIGHT};
    char headline[64];
    explanation_headline(explanation, headline, sizeof headline);
    (void)snprintf(panels.marks.id, sizeof panels.marks.id, "board-%016" PRIx64,
                   explanation->account->fingerprint);
    if (!body.failed)
        write_panels(&panels, explanation);
    const int height = panels.top + SVG_PADDING;
    out->failed = body.failed;
    svg_open(panels.width, height, headline, "step by step", out);
    text_print(out,
               "<text x=\"%d\" y=\"40\" font-size=\"22\" font-weight=\"bold\" fill=\"" SVG_FIXED
               "\">%s</text>\n<g font-size=\"14\">\n",
               SVG_PADDING, headline);
    text_add(out, body.bytes, body.size);
    text_put(out, "</g></svg>\n");
    scene_free(&scene);
    text_free(&body);
}
