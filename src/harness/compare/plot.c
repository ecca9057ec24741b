/* The plot of `compare`. Each version is a staircase, which gives for each gap the share of the
 * boards on which the version is at most that far from the optimum. So higher is better. */
#include "harness/compare/showing.h"

#include <math.h>
#include <string.h>
#include <utf8proc.h>

/* In pixels. The curves lie in a frame of FRAME_WIDTH by FRAME_HEIGHT, and the key is below it. */
enum { WIDTH = 840, LEFT = 64, TOP = 60, FRAME_WIDTH = 744, FRAME_HEIGHT = 400 };
enum { KEY_TOP = TOP + FRAME_HEIGHT + 80, KEY_ROW = 22 };
/* In the key, the columns that a name and a command may take. */
enum { NAME_COLUMNS = 28, COMMAND_COLUMNS = 44 };

/* Each curve carries its rank, so the colours need not be told apart to read it. */
static const char *const COLOURS[] = {"#0b62c4", "#d1420f", "#12833b", "#8b3fc7",
                                      "#9a6a00", "#00818a", "#c7297a", "#555f6b",
                                      "#5f7d00", "#1f2a80", "#7a3b1d", "#a3122a"};
enum { COLOUR_COUNT = sizeof COLOURS / sizeof *COLOURS };

/* In percent: where the axis of gaps ends, and the distance between its marks. */
typedef struct {
    double end, step;
} GapAxis;

/* Whether no version has more than one board in fifty beyond this gap. A failure is always beyond,
 * and is not counted, or else one failure would squeeze all the curves to the left. */
static bool shows_enough(const Standings *standings, double end) {
    for (size_t i = 0; i < standings->count; i++) {
        size_t beyond = 0;
        for (size_t board = 0; board < standings->board_count; board++) {
            const double gap = standings_gap(standings, &standings->versions[i], board);
            beyond += gap < 1 && 100 * gap > end;
        }
        if (50 * beyond > standings->board_count)
            return false;
    }
    return true;
}

static GapAxis choose_axis(const Standings *standings) {
    static const GapAxis AXES[] = {{0.5, 0.1}, {1, 0.2}, {2, 0.5}, {5, 1},  {10, 2},
                                   {15, 3},    {20, 5},  {30, 5},  {40, 5}, {50, 10},
                                   {60, 10},   {80, 10}, {100, 10}};
    const GapAxis *axis = AXES;
    while (axis->end < 100 && !shows_enough(standings, axis->end))
        axis++;
    return *axis;
}

static double height_of(double share) {
    return TOP + (FRAME_HEIGHT * (1 - share));
}

static void write_axes(Text *svg, GapAxis axis) {
    const int bottom = TOP + FRAME_HEIGHT;
    for (int percent = 0; percent <= 100; percent += 10)
        text_print(svg,
                   "<path d=\"M%d %.0fh%d\" stroke=\"#e3e6ea\"/><text x=\"%d\" y=\"%.0f\" "
                   "text-anchor=\"end\">%d%%</text>\n",
                   LEFT, height_of(percent / 100.0), FRAME_WIDTH, LEFT - 8,
                   height_of(percent / 100.0) + 4, percent);
    for (int mark = 0; mark <= lround(axis.end / axis.step); mark++) {
        const double x = LEFT + (FRAME_WIDTH * mark * axis.step / axis.end);
        text_print(svg,
                   "<path d=\"M%.0f %dv%d\" stroke=\"#e3e6ea\"/><text x=\"%.0f\" y=\"%d\" "
                   "text-anchor=\"middle\">%g%%</text>\n",
                   x, TOP, FRAME_HEIGHT, x, bottom + 18, mark * axis.step);
    }
    text_print(svg,
               "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\">gap to the optimum, at most</text>\n"
               "<text transform=\"translate(18 %d) rotate(-90)\" text-anchor=\"middle\">share of "
               "the boards</text>\n",
               LEFT + (FRAME_WIDTH / 2), bottom + 38, TOP + (FRAME_HEIGHT / 2));
}

/* The share of the boards within the gap that each pixel of the axis stands for. */
typedef struct {
    double at[FRAME_WIDTH + 1];
} Staircase;

static Staircase staircase_of(const Standings *standings, const Version *version, GapAxis axis) {
    Staircase shares = {{0}};
    for (size_t board = 0; board < standings->board_count; board++) {
        const double gap = standings_gap(standings, version, board);
        const double pixel = ceil((100 * gap / axis.end * FRAME_WIDTH) - 1e-9);
        if (pixel <= FRAME_WIDTH)
            shares.at[(int)pixel] += 1 / (double)standings->board_count;
    }
    for (int pixel = 1; pixel <= FRAME_WIDTH; pixel++)
        shares.at[pixel] += shares.at[pixel - 1];
    return shares;
}

/* Ends a path. The rank counts from 1, and is 0 for the best of all. */
static void write_stroke(Text *svg, size_t rank) {
    text_print(svg, "\" fill=\"none\" stroke=\"%s\" stroke-width=\"%s\"%s/>\n",
               rank ? COLOURS[(rank - 1) % COLOUR_COUNT] : "#000", rank == 1 ? "2.5" : "1.5",
               rank ? "" : " stroke-dasharray=\"2 3\"");
}

static void write_curve(Text *svg, const Staircase *shares, size_t rank) {
    text_print(svg, "<path class=\"curve\" d=\"M%d %.1f", LEFT, height_of(shares->at[0]));
    for (int pixel = 1; pixel <= FRAME_WIDTH; pixel++)
        if (shares->at[pixel] > shares->at[pixel - 1])
            text_print(svg, "H%dV%.1f", LEFT + pixel, height_of(shares->at[pixel]));
    text_print(svg, "H%d", LEFT + FRAME_WIDTH);
    write_stroke(svg, rank);
}

static void write_rank(Text *svg, size_t rank, double x, double y) {
    text_print(svg,
               "<circle cx=\"%.0f\" cy=\"%.0f\" r=\"9\" fill=\"%s\" stroke=\"#fff\"/><text "
               "x=\"%.0f\" y=\"%.0f\" fill=\"#fff\" font-size=\"11\" font-weight=\"bold\" "
               "text-anchor=\"middle\">%zu</text>\n",
               x, y, COLOURS[(rank - 1) % COLOUR_COUNT], x, y + 4, rank);
}

/* The ranks stand side by side in the left part of the frame, where the curves are far apart. The
 * best is on the right, and so is the highest. They come last, so that no curve crosses them out.
 */
static void write_curves(Text *svg, const Standings *standings, GapAxis axis, bool has_best) {
    const double spacing = fmin(40, FRAME_WIDTH * 0.6 / (double)standings->count);
    Text ranks = {0};
    for (size_t rank = standings->count; rank > 0; rank--) {
        const Staircase shares = staircase_of(standings, &standings->versions[rank - 1], axis);
        const int pixel = (int)(spacing * (double)(standings->count + 1 - rank));
        write_curve(svg, &shares, rank);
        write_rank(&ranks, rank, LEFT + pixel, height_of(shares.at[pixel]));
    }
    if (has_best) {
        const Staircase shares = staircase_of(standings, &standings->best_of_all, axis);
        write_curve(svg, &shares, 0);
    }
    svg->failed |= ranks.failed;
    text_add(svg, ranks.bytes, ranks.size);
    text_free(&ranks);
}

/* The bytes of the longest beginning of a clean text that fits in so many columns. */
static size_t bytes_within(const char *words, int columns) {
    const char *end = words;
    for (utf8proc_int32_t letter; *end;) {
        const utf8proc_ssize_t length =
            utf8proc_iterate((const utf8proc_uint8_t *)end, -1, &letter);
        columns -= utf8proc_charwidth(letter);
        if (columns < 0)
            break;
        end += length;
    }
    return (size_t)(end - words);
}

/* Versions tend to differ at the ends of a long name or command, so its middle is left out. The
 * title has all of it. */
static void write_label(Text *svg, int x, int y, const char *label, int most_columns) {
    Text shown = {0};
    const int columns = text_show(&shown, label);
    const char *const whole = shown.size ? shown.bytes : "";
    const bool is_cut = columns > most_columns;
    const size_t head = is_cut ? bytes_within(whole, most_columns / 2) : 0;
    const size_t tail = is_cut ? bytes_within(whole, columns + 1 - (most_columns / 2)) : 0;
    text_print(svg, "<text x=\"%d\" y=\"%d\" font-family=\"monospace\"><title>", x, y);
    text_add_escaped(svg, whole, shown.size);
    text_put(svg, "</title>");
    text_add_escaped(svg, whole, head);
    text_put(svg, is_cut ? "&#8230;" : "");
    text_add_escaped(svg, whole + tail, shown.size - tail);
    text_put(svg, "</text>\n");
    svg->failed |= shown.failed;
    text_free(&shown);
}

static void write_key_figures(Text *svg, int y, const char *gap, const char *optimal,
                              const char *time) {
    const char *const cells[] = {gap, optimal, time};
    for (int i = 0; i < 3; i++) {
        text_print(svg, "<text x=\"%d\" y=\"%d\" text-anchor=\"end\">", 348 + (62 * i), y);
        text_add_escaped(svg, cells[i], strlen(cells[i]));
        text_put(svg, "</text>");
    }
}

static void write_key_row(Text *svg, const Version *version, size_t rank, int y) {
    const GapSums *const sums = &version->sums;
    char optimal[16];
    (void)snprintf(optimal, sizeof optimal, "%.1f%%",
                   100.0 * (double)sums->optimal / (double)sums->boards);
    text_print(svg, "<path d=\"M20 %dh44", y - 4);
    write_stroke(svg, rank);
    if (rank)
        write_rank(svg, rank, 42, y - 4);
    write_label(svg, 74, y, rank ? version->report.name : "best of all", NAME_COLUMNS);
    write_key_figures(svg, y, sums_mean_cell(sums).text, optimal,
                      amount_cell(version_seconds(version), 3, "s").text);
    if (*saved_command(&version->report))
        write_label(svg, 492, y, saved_command(&version->report), COMMAND_COLUMNS);
}

static void write_key(Text *svg, const Standings *standings, bool has_best) {
    int y = KEY_TOP;
    text_print(svg, "<g font-weight=\"bold\"><text x=\"74\" y=\"%d\">report</text>", y);
    write_key_figures(svg, y, "mean gap", "optimal", "time");
    text_print(svg, "<text x=\"492\" y=\"%d\">command</text></g>\n", y);
    for (size_t i = 0; i < standings->count; i++)
        write_key_row(svg, &standings->versions[i], i + 1, y += KEY_ROW);
    if (has_best)
        write_key_row(svg, &standings->best_of_all, 0, y + KEY_ROW);
}

void plot_write(Text *svg, const Standings *standings) {
    const size_t boards = standings->board_count;
    const bool has_best = standings->count > 1 || standings->versions[0].runs.runs > (double)boards;
    const int height = KEY_TOP + (KEY_ROW * ((int)standings->count + has_best + 1));
    const GapAxis axis = choose_axis(standings);
    text_print(svg,
               "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 "
               "%d %d\" font-family=\"sans-serif\" font-size=\"12\" fill=\"#1c2128\">\n"
               "<title>Boards within each gap</title>\n"
               "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n"
               "<text x=\"%d\" y=\"26\" font-size=\"16\" font-weight=\"bold\">Boards within each "
               "gap</text>\n<text x=\"%d\" y=\"44\">%zu board%s%s. Higher is better. A failed run "
               "has a gap of 100%%.%s</text>\n",
               WIDTH, height, WIDTH, height, LEFT, LEFT, boards, plural(boards),
               standings->count > 1 ? " that every report has" : "",
               standings->best_of_all.sums.unproved ? " Some gaps are to a bound." : "");
    write_axes(svg, axis);
    write_curves(svg, standings, axis, has_best);
    write_key(svg, standings, has_best);
    text_put(svg, "</svg>\n");
}
