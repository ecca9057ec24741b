#include "cli/commands.h"
#include "cli/output.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CELL_KINDS = sizeof(((em_recipe *)0)->shares) / sizeof(int) };

typedef struct {
    CommonSettings common;
    const char *size, *shares, *folder;
    uint64_t seed;
    int family, count;
    int holes; /* 0 for the family's */
    bool allow_no_beam, unique;
} GenerateSettings;

/* Whether the text is exactly `count` whole numbers up to `most`, with one separator
 * between each. */
static bool read_numbers(const char *text, const char *separators, int most, int *numbers,
                         int count) {
    for (int i = 0; i < count; i++) {
        const size_t digits = strspn(text, "0123456789");
        const long number = strtol(text, NULL, 10);
        if (digits == 0 || number > most)
            return false;
        numbers[i] = (int)number;
        text += digits;
        if (i + 1 < count && (!*text || !strchr(separators, *text++)))
            return false;
    }
    return !*text;
}

static bool read_recipe(const GenerateSettings *settings, em_recipe *recipe, Failure *failure) {
    int size[2] = {9, 20};
    if (settings->size && !read_numbers(settings->size, "xX", EM_MAX_SHARE, size, 2))
        return fail(failure, CODE_USAGE, NULL,
                    "--size takes rows x columns, such as 9x20, not '%s'", settings->size);
    *recipe = (em_recipe){.family = em_family_name(settings->family),
                          .height = size[0],
                          .width = size[1],
                          .seed = settings->seed,
                          .holes = settings->holes,
                          .allow_no_beam = settings->allow_no_beam};
    const int none[CELL_KINDS] = {0};
    return !settings->shares ||
           (read_numbers(settings->shares, ",", EM_MAX_SHARE, recipe->shares, CELL_KINDS) &&
            memcmp(recipe->shares, none, sizeof none) != 0) ||
           fail(failure, CODE_USAGE, NULL,
                "--shares takes five whole numbers up to %d, not all 0, such as 55,20,14,4,7; not "
                "'%s'",
                EM_MAX_SHARE, settings->shares);
}

/* `folder`, unless NULL, is made once there is a board to put in it. */
static bool write_board(const GenerateSettings *settings, const em_recipe *recipe,
                        const char *folder, const char *path, Failure *failure) {
    const bool json = settings->common.json && !settings->folder;
    em_board *board;
    em_error error;
    Output output;
    if (!settings->folder && !output_prepare(&output, path, CONTENTS_BOARD, failure))
        return false;
    if ((settings->unique ? em_board_unique_from_recipe(recipe, NULL, NULL, &board, &error)
                          : em_board_from_recipe(recipe, &board, &error)) != EM_OK)
        return fail_library(failure, NULL, &error);
    Text text = {0};
    text_add_board(&text, board);
    const bool written =
        (!folder || output_make_folder(folder, failure)) &&
        (!settings->folder || output_prepare(&output, path, CONTENTS_BOARD, failure)) &&
        (json ? report_write(&output, generated_json(recipe, board), failure)
              : output_text(&output, &text, failure));
    text_free(&text);
    em_board_free(board);
    return written;
}

/* The name tells the whole recipe, so that no board replaces another. */
static void name_board(const GenerateSettings *settings, const em_recipe *recipe, char *path,
                       size_t size) {
    char shares[64] = "", holes[24] = "";
    const int *share = recipe->shares;
    if (settings->shares)
        (void)snprintf(shares, sizeof shares, "-shares%d_%d_%d_%d_%d", share[0], share[1], share[2],
                       share[3], share[4]);
    if (recipe->holes)
        (void)snprintf(holes, sizeof holes, "-holes%d", recipe->holes);
    (void)snprintf(path, size, "%s/%s-%dx%d%s%s%s-%" PRIu64 ".txt", settings->folder,
                   recipe->family, recipe->height, recipe->width, shares, holes,
                   recipe->allow_no_beam ? "-any"
                   : settings->unique    ? "-unique"
                                         : "",
                   recipe->seed);
}

static bool write_boards(const GenerateSettings *settings, em_recipe recipe, Failure *failure) {
    static char path[2 * PATH_SIZE]; /* a failure points at it */
    Output output;
    if (recipe.seed > UINT64_MAX - (uint64_t)(settings->count - 1))
        return fail(failure, CODE_USAGE, NULL, "the last seed would be beyond 2^64 - 1");
    if (settings->common.output && !settings->common.json)
        return fail(failure, CODE_USAGE, NULL, "give either -o FILE or --out DIR, not both");
    if (!output_prepare(&output, settings->common.output, CONTENTS_REPORT, failure))
        return false;
    for (int i = 0; i < settings->count; i++, recipe.seed++) {
        name_board(settings, &recipe, path, sizeof path);
        if (settings->unique && !settings->common.quiet)
            say_for_now("generating: board %d of %d", i + 1, settings->count);
        if (!write_board(settings, &recipe, i == 0 ? settings->folder : NULL, path, failure)) {
            failure->file = failure->file || !settings->unique ? failure->file : path;
            return false;
        }
    }
    if (!settings->common.quiet)
        say("generated: %d board%s in %s", settings->count, settings->count == 1 ? "" : "s",
            settings->folder);
    return !settings->common.json ||
           report_write(&output,
                        json_pack("{si ss si}", "schema", REPORT_SCHEMA, "status", "generated",
                                  "count", settings->count),
                        failure);
}

static bool generate(const GenerateSettings *settings, Failure *failure) {
    em_recipe recipe = {0};
    if (!read_recipe(settings, &recipe, failure))
        return false;
    if (settings->folder)
        return write_boards(settings, recipe, failure);
    if (settings->count > 1)
        return fail(failure, CODE_USAGE, NULL, "--count needs --out DIR, for one file a board");
    return write_board(settings, &recipe, NULL, settings->common.output, failure);
}

static ExitCode run_generate(const void *parsed) {
    const GenerateSettings *settings = parsed;
    Failure failure;
    return generate(settings, &failure) ? CODE_YES : report_failure(&settings->common, &failure);
}

static const Option OPTIONS[] = {
    {"size", "HxW", "rows and columns, each up to 1000 (default 9x20)",
     AS_TEXT(GenerateSettings, size)},
    {"family", "mixed|open|dense|sparse|walls|cross|wild|rooms|pillars|checker|knight|tiling|maze",
     "the kind of board (default mixed)", AS_CHOICE(GenerateSettings, family)},
    {"seed", "N", "the board's seed, or the first one (default 0)",
     AS_UINT64(GenerateSettings, seed)},
    {"count", "N", "make the boards of N seeds in a row",
     AS_INT(GenerateSettings, count, 1, INT_MAX), .initial = 1},
    {"out", "DIR", "write one file a board in DIR", AS_TEXT(GenerateSettings, folder)},
    {"shares", "A,B,C,D,E", "weights of free, empty, diagonal, flat and block cells",
     AS_TEXT(GenerateSettings, shares)},
    {"holes", "K", "exactly this many holes", AS_INT(GenerateSettings, holes, 1, 4000)},
    {"allow-no-beam", NULL, "keep a board even if it has no valid beam",
     AS_SWITCH(GenerateSettings, allow_no_beam)},
    {"unique", NULL, "change the board until it has exactly one optimal beam",
     AS_SWITCH(GenerateSettings, unique)},
    {0}};

const Command GENERATE_COMMAND = {
    .name = "generate",
    .usage = "[--size HxW] [OPTIONS]",
    .summary = "make seeded boards",
    .details = "Writes a random board that has a valid beam. The same options give the same board\n"
               "on every platform and in every release. With --count N --out DIR it writes the\n"
               "boards of N seeds in a row, each with its seed in its name.",
    .groups = {{OPTIONS, 0}},
    .settings_size = sizeof(GenerateSettings),
    .run = run_generate};
