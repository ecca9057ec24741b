/* `generate`: one board, or a folder of many. */
#include "commands/generate.h"
#include "cli/command.h"
#include "cli/output.h"
#include "cli/suggestion.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ITEM_SIZE = 64 }; /* more than any family or size needs */

#define FAMILIES                                                                                   \
    "mixed|open|dense|sparse|walls|cross|wild|rooms|pillars|checker|knight|tiling|maze|all"

typedef struct {
    RecipeSettings recipe;
    const char *family, *size, *out;
    int count;
} GenerateSettings;

/* Each combination of a family and a size once, with the first seed. */
typedef struct {
    em_recipe *at;
    size_t count;
} Recipes;

/* ---- Reading the options ---- */

/* Copies the next item of a list with commas, less the spaces around it, and moves past it. `*list`
 * is NULL after the last. */
static bool next_item(const char **list, char item[ITEM_SIZE]) {
    if (!*list)
        return false;
    const char *const start = *list + strspn(*list, " ");
    size_t length = strcspn(start, ",");
    *list = start[length] ? start + length + 1 : NULL;
    while (length > 0 && start[length - 1] == ' ')
        length--;
    (void)snprintf(item, ITEM_SIZE, "%.*s", (int)length, start);
    return true;
}

static bool add_recipe(Recipes *recipes, const em_recipe *recipe, Failure *failure) {
    for (size_t i = 0; i < recipes->count; i++)
        if (strcmp(recipes->at[i].family, recipe->family) == 0 &&
            recipes->at[i].height == recipe->height && recipes->at[i].width == recipe->width)
            return true;
    em_recipe *const grown = realloc(recipes->at, (recipes->count + 1) * sizeof *grown);
    if (!grown)
        return fail_memory(failure);
    grown[recipes->count++] = *recipe;
    recipes->at = grown;
    return true;
}

static bool add_sizes(Recipes *recipes, em_recipe recipe, const char *sizes, Failure *failure) {
    for (char item[ITEM_SIZE]; next_item(&sizes, item);) {
        int size[2];
        if (!read_numbers(item, "xX", size, 2))
            return fail(failure, CODE_USAGE, NULL,
                        "--size takes rows x columns, such as 9x20, not '%s'", item);
        recipe.height = size[0];
        recipe.width = size[1];
        if (!add_recipe(recipes, &recipe, failure))
            return false;
    }
    return true;
}

/* `name` is a family's, or `all`. */
static bool add_family(Recipes *recipes, em_recipe recipe, const char *name, const char *sizes,
                       Failure *failure) {
    Suggestion suggestion = {.word = name, .length = strlen(name)};
    bool known = false;
    for (int i = 0; (recipe.family = em_family_name(i)); i++) {
        const bool meant = strcmp(name, recipe.family) == 0 || strcmp(name, "all") == 0;
        if (meant && !add_sizes(recipes, recipe, sizes, failure))
            return false;
        known |= meant;
        suggestion_offer(&suggestion, recipe.family);
    }
    suggestion_offer(&suggestion, "all");
    if (!known && suggestion.name)
        return fail(failure, CODE_USAGE, NULL, "unknown family '%s'; did you mean %s?", name,
                    suggestion.name);
    return known || fail(failure, CODE_USAGE, NULL, "--family takes " FAMILIES ", not '%s'", name);
}

static bool read_recipes(const GenerateSettings *settings, Recipes *recipes, Failure *failure) {
    const char *families = settings->family ? settings->family : "mixed";
    const char *const sizes = settings->size ? settings->size : "9x20";
    em_recipe recipe;
    bool read = recipe_read(&settings->recipe, &recipe, failure);
    for (char name[ITEM_SIZE]; read && next_item(&families, name);)
        read = add_family(recipes, recipe, name, sizes, failure);
    return read;
}

/* Only the library knows which recipes it refuses, so each one's first board is made as a trial. */
static bool try_recipes(const Recipes *recipes, Failure *failure) {
    for (size_t i = 0; i < recipes->count; i++) {
        const em_recipe *const recipe = &recipes->at[i];
        em_board *board;
        em_error error;
        const em_code code = em_board_from_recipe(recipe, &board, &error);
        em_board_free(board);
        if (code == EM_ERROR_ARGUMENT)
            return fail(failure, CODE_USAGE, NULL, "%s %dx%d: %s", recipe->family, recipe->height,
                        recipe->width, error.message);
    }
    return true;
}

/* ---- Writing the boards ---- */

/* `folder`, unless NULL, is made once there is a board to put in it. */
static bool write_board(const GenerateSettings *settings, const em_recipe *recipe,
                        const char *folder, const char *path, Failure *failure) {
    Reply reply = {0};
    Output output;
    const bool written =
        (settings->out || output_prepare(&output, path, CONTENTS_BOARD, failure)) &&
        recipe_respond(&settings->recipe, recipe, &reply, failure) &&
        (!folder || output_make_folder(folder, failure)) &&
        (!settings->out || output_prepare(&output, path, CONTENTS_BOARD, failure)) &&
        (settings->recipe.common.json && !settings->out
             ? report_write(&output, json_incref(reply.json), failure)
             : output_text(&output, &reply.text, failure));
    reply_free(&reply);
    return written;
}

/* The name tells the whole recipe, so that no board replaces another. */
static void name_board(const GenerateSettings *settings, const em_recipe *recipe, char *path,
                       size_t size) {
    char shares[64] = "", holes[24] = "";
    const int *share = recipe->shares;
    if (settings->recipe.shares)
        (void)snprintf(shares, sizeof shares, "-shares%d_%d_%d_%d_%d", share[0], share[1], share[2],
                       share[3], share[4]);
    if (recipe->holes)
        (void)snprintf(holes, sizeof holes, "-holes%d", recipe->holes);
    (void)snprintf(path, size, "%s/%s-%dx%d%s%s%s-%" PRIu64 ".txt", settings->out, recipe->family,
                   recipe->height, recipe->width, shares, holes,
                   recipe->allow_no_beam     ? "-any"
                   : settings->recipe.unique ? "-unique"
                                             : "",
                   recipe->seed);
}

static bool write_boards(const GenerateSettings *settings, const Recipes *recipes, size_t total,
                         Failure *failure) {
    static char path[2 * PATH_SIZE]; /* a failure points at it */
    for (size_t i = 0; i < total; i++) {
        em_recipe recipe = recipes->at[i / (size_t)settings->count];
        recipe.seed += i % (size_t)settings->count;
        name_board(settings, &recipe, path, sizeof path);
        if (settings->recipe.unique && !settings->recipe.common.quiet)
            say_for_now("generating: board %zu of %zu", i + 1, total);
        if (!write_board(settings, &recipe, i == 0 ? settings->out : NULL, path, failure)) {
            failure->file =
                failure->file || (!settings->recipe.unique && i == 0) ? failure->file : path;
            return false;
        }
    }
    return true;
}

static bool fill_folder(const GenerateSettings *settings, const Recipes *recipes,
                        Failure *failure) {
    const size_t total = recipes->count * (size_t)settings->count;
    Output output;
    if (settings->recipe.seed > UINT64_MAX - (uint64_t)(settings->count - 1))
        return fail(failure, CODE_USAGE, NULL, "the last seed would be beyond 2^64 - 1");
    if (settings->recipe.common.output && !settings->recipe.common.json)
        return fail(failure, CODE_USAGE, NULL, "give either -o FILE or --out DIR, not both");
    if (!output_prepare(&output, settings->recipe.common.output, CONTENTS_REPORT, failure) ||
        (recipes->count > 1 && !try_recipes(recipes, failure)) ||
        !write_boards(settings, recipes, total, failure))
        return false;
    if (!settings->recipe.common.quiet)
        say("generated: %zu board%s in %s", total, plural(total), settings->out);
    return !settings->recipe.common.json ||
           report_write(&output,
                        json_pack("{si ss so}", "schema", REPORT_SCHEMA, "status", "generated",
                                  "count", report_count(total)),
                        failure);
}

static bool generate(const GenerateSettings *settings, const Recipes *recipes, Failure *failure) {
    if (settings->out)
        return fill_folder(settings, recipes, failure);
    if (settings->count > 1)
        return fail(failure, CODE_USAGE, NULL, "--count needs --out DIR, for one file a board");
    if (recipes->count != 1)
        return fail(failure, CODE_USAGE, NULL,
                    "several families or sizes need --out DIR, for one file a board");
    return write_board(settings, recipes->at, NULL, settings->recipe.common.output, failure);
}

static ExitCode run_generate(void *parsed) {
    const GenerateSettings *settings = parsed;
    Recipes recipes = {0};
    Failure failure;
    const bool done =
        read_recipes(settings, &recipes, &failure) && generate(settings, &recipes, &failure);
    free(recipes.at);
    return done ? CODE_YES : report_failure(&settings->recipe.common, &failure);
}

static const Option OPTIONS[] = {
    {OPTION(GenerateSettings, size, AS_TEXT("HxW,..."),
            "rows and columns, each up to 1000 (default 9x20)")},
    {OPTION(GenerateSettings, family, AS_TEXT(FAMILIES),
            "the kind of board, or several with commas (default mixed)")},
    {OPTION(GenerateSettings, count, AS_WHOLE("N", 1, INT_MAX),
            "make the boards of N seeds in a row"),
     .initial = 1},
    {OPTION(GenerateSettings, out, AS_TEXT("DIR"), "write one file a board in DIR")},
    {.kind = 0}};

const Command GENERATE_COMMAND = {
    .name = "generate",
    .usage = "[--size HxW] [OPTIONS]",
    .summary = "make seeded boards",
    .details = "Writes a random board that has a valid beam. The same options give the same board\n"
               "on every platform and in every release. With --count N --out DIR it writes the\n"
               "boards of N seeds in a row, each with its seed in its name. With lists, as in\n"
               "--family rooms,maze --size 5x5,9x20 --out DIR, it does so for every combination.",
    .options = {sizeof(GenerateSettings), .groups = {{OPTIONS, 0}, {RECIPE_OPTIONS, 0}}},
    .run = run_generate};
