// Usage: mutate SECONDS [SEED [auto|sat|ilp|sweep]]
// Mutates 9x20 boards towards a long solve, and prints the slowest. It climbs from a board of each
// family, since one line of descent finds only one kind of difficulty. Times are the processor's,
// so other work on the machine hardly misleads it.
#include "../src/base/random.h"

#include <exactmirrors.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { HEIGHT = 9, WIDTH = 20, BORDER = 2 * (HEIGHT + WIDTH), TEXT_SIZE = 1024 };
enum { MOST_LINES = 32, MOST_CHANGES = 3, MOST_PATCH = 5, LIMIT_SECONDS = 10 };
// A line that has stopped gaining starts again from a new board.
enum { PATIENCE = 1500 };

typedef struct {
    char cells[HEIGHT][WIDTH];
    bool is_hole[BORDER];
    double seconds;
    int failures; // mutations in a row that were no slower
} Candidate;

static double processor_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

// The sides are numbered along the top and bottom, then along the left and right.
static void place_of(int side, int *x, int *y) {
    const bool level = side < 2 * WIDTH;
    *x = level ? side / 2 * 2 + 1 : side % 2 * 2 * WIDTH;
    *y = level ? side % 2 * 2 * HEIGHT : (side / 2 - WIDTH) * 2 + 1;
}

static int count_holes(const Candidate *candidate) {
    int count = 0;
    for (int side = 0; side < BORDER; side++)
        count += candidate->is_hole[side];
    return count;
}

static void format(const Candidate *candidate, char text[TEXT_SIZE]) {
    int length = snprintf(text, TEXT_SIZE, "%d %d\n", HEIGHT, WIDTH);
    for (int row = 0; row < HEIGHT; row++)
        length += snprintf(text + length, (size_t)(TEXT_SIZE - length), "%.*s\n", WIDTH,
                           candidate->cells[row]);
    length += snprintf(text + length, (size_t)(TEXT_SIZE - length), "%d\n", count_holes(candidate));
    for (int side = 0; side < BORDER; side++) {
        int x, y;
        place_of(side, &x, &y);
        if (candidate->is_hole[side])
            length += snprintf(text + length, (size_t)(TEXT_SIZE - length), "%d %d\n", x, y);
    }
}

static double time_solve(const Candidate *candidate, const em_options *options) {
    char text[TEXT_SIZE];
    em_board *board = NULL;
    em_result *result = NULL;
    em_error error;
    format(candidate, text);
    const em_code parsed = em_board_parse(text, strlen(text), &board, &error);
    const double start = processor_seconds();
    if (parsed != EM_OK || em_solve(board, options, &result, &error) != EM_OK) {
        fprintf(stderr, "mutate: %s, on this board:\n%s", error.message, text);
        exit(1);
    }
    const double seconds = processor_seconds() - start;
    em_result_free(result);
    em_board_free(board);
    return seconds;
}

static Candidate generated(const char *family, Random *random) {
    Candidate candidate = {0};
    em_board *board = NULL;
    em_error error;
    if (em_board_generate(family, HEIGHT, WIDTH, random_next(random), &board, &error) != EM_OK) {
        fprintf(stderr, "mutate: %s\n", error.message);
        exit(1);
    }
    for (int row = 0; row < HEIGHT; row++)
        for (int column = 0; column < WIDTH; column++)
            candidate.cells[row][column] = em_board_cell(board, row, column);
    for (int side = 0; side < BORDER; side++) {
        int x, y, hole_x, hole_y;
        place_of(side, &x, &y);
        for (int i = 0; em_board_hole(board, i, &hole_x, &hole_y); i++)
            candidate.is_hole[side] |= hole_x == x && hole_y == y;
    }
    em_board_free(board);
    return candidate;
}

// Repeating a part of the board repeats whatever makes it hard.
static void copy_patch(Candidate *candidate, Random *random) {
    const Candidate source = *candidate;
    const int height = 1 + random_below(random, MOST_PATCH);
    const int width = 1 + random_below(random, MOST_PATCH);
    const int from_row = random_below(random, HEIGHT - height + 1);
    const int from_column = random_below(random, WIDTH - width + 1);
    const int to_row = random_below(random, HEIGHT - height + 1);
    const int to_column = random_below(random, WIDTH - width + 1);
    for (int i = 0; i < height; i++)
        memcpy(&candidate->cells[to_row + i][to_column], &source.cells[from_row + i][from_column],
               (size_t)width);
}

static void change(Candidate *candidate, Random *random) {
    static const char CELLS[] = "?????../\\|-@@@";
    enum { TOGGLE_HOLE, COPY_PATCH, KINDS = 6 }; // the other kinds redraw a cell
    const int kind = random_below(random, KINDS);
    if (kind == TOGGLE_HOLE) {
        const int side = random_below(random, BORDER);
        candidate->is_hole[side] = !candidate->is_hole[side] || count_holes(candidate) == 1;
    } else if (kind == COPY_PATCH) {
        copy_patch(candidate, random);
    } else {
        const int cell = random_below(random, HEIGHT * WIDTH);
        candidate->cells[cell / WIDTH][cell % WIDTH] =
            CELLS[random_below(random, (int)sizeof CELLS - 1)];
    }
}

// A child replaces its parent only if it is slower twice, so that noise is not selected.
static void climb(Candidate *parent, const em_options *options, Random *random) {
    Candidate child = *parent;
    for (int left = 1 + random_below(random, MOST_CHANGES); left > 0; left--)
        change(&child, random);
    child.seconds = time_solve(&child, options);
    if (child.seconds > parent->seconds) {
        const double again = time_solve(&child, options);
        child.seconds = again < child.seconds ? again : child.seconds;
    }
    child.failures = 0;
    if (child.seconds > parent->seconds)
        *parent = child;
    else
        parent->failures++;
}

static Candidate search(double seconds, const em_options *options, Random *random) {
    Candidate lines[MOST_LINES], slowest = {0};
    int count = 0;
    do
        lines[count] = generated(em_family_name(count), random);
    while (++count < MOST_LINES && em_family_name(count));
    long tried = 0;
    do {
        const int line = (int)(tried++ % count);
        if (lines[line].failures > PATIENCE)
            lines[line] = generated(em_family_name(line), random);
        climb(&lines[line], options, random);
        if (lines[line].seconds >= slowest.seconds)
            slowest = lines[line];
    } while (processor_seconds() < seconds);
    for (int line = 0; line < count; line++)
        fprintf(stderr, "from %-8s %9.3f ms\n", em_family_name(line), 1e3 * lines[line].seconds);
    fprintf(stderr, "slowest of %ld boards: %.3f ms\n", tried, 1e3 * slowest.seconds);
    return slowest;
}

static bool set_backend(em_options *options, const char *name) {
    for (int backend = 0; em_backend_name((em_backend)backend); backend++)
        if (strcmp(name, em_backend_name((em_backend)backend)) == 0)
            return em_options_set_backend(options, (em_backend)backend) == EM_OK;
    return false;
}

int main(int argc, char **argv) {
    em_options *const options = em_options_new();
    if (!options || em_options_set_time_limit(options, LIMIT_SECONDS) != EM_OK) {
        fputs("mutate: out of memory\n", stderr);
        return 1;
    }
    char *rest = NULL, *seed_rest = NULL;
    const double seconds = argc >= 2 && argc <= 4 ? strtod(argv[1], &rest) : 0;
    Random random = {argc >= 3 ? strtoull(argv[2], &seed_rest, 10) : 0};
    if (!(seconds > 0) || (rest && *rest) || (seed_rest && *seed_rest) ||
        (argc == 4 && !set_backend(options, argv[3]))) {
        fputs("usage: mutate SECONDS [SEED [auto|sat|ilp|sweep]]\n", stderr);
        em_options_free(options);
        return 2;
    }
    const Candidate slowest = search(seconds, options, &random);
    em_options_free(options);
    char text[TEXT_SIZE];
    format(&slowest, text);
    return fputs(text, stdout) < 0;
}
