#include "commands/generate.h"

#include "commands/text.h"

#include <stdlib.h>
#include <string.h>

enum { CELL_KINDS = sizeof(((em_recipe *)0)->shares) / sizeof(int) };

const Option RECIPE_OPTIONS[] = {
    {OPTION(RecipeSettings, seed, AS_UINT64("N"), "the board's seed, or the first one")},
    {OPTION(RecipeSettings, shares, AS_TEXT("A,B,C,D,E"),
            "weights of free, empty, diagonal, flat and block cells")},
    {OPTION(RecipeSettings, holes, AS_WHOLE("K", 1, 4 * EM_MAX_SIDE), "exactly this many holes")},
    {OPTION(RecipeSettings, allow_no_beam, AS_SWITCH(),
            "keep a board even if it has no valid beam")},
    {OPTION(RecipeSettings, unique, AS_SWITCH(),
            "change the board until it has exactly one optimal beam")},
    {.kind = 0}};

bool read_numbers(const char *text, const char *separators, int *numbers, int count) {
    for (int i = 0; i < count; i++) {
        const size_t digits = strspn(text, "0123456789");
        const long number = strtol(text, NULL, 10);
        if (digits == 0 || number > EM_MAX_SHARE)
            return false;
        numbers[i] = (int)number;
        text += digits;
        if (i + 1 < count && (!*text || !strchr(separators, *text++)))
            return false;
    }
    return !*text;
}

bool recipe_read(const RecipeSettings *settings, em_recipe *recipe, Failure *failure) {
    const int none[CELL_KINDS] = {0};
    *recipe = (em_recipe){
        .seed = settings->seed, .holes = settings->holes, .allow_no_beam = settings->allow_no_beam};
    return !settings->shares ||
           (read_numbers(settings->shares, ",", recipe->shares, CELL_KINDS) &&
            memcmp(recipe->shares, none, sizeof none) != 0) ||
           fail(failure, CODE_USAGE, NULL,
                "--shares takes five whole numbers up to %d, not all 0, such as 55,20,14,4,7; not "
                "'%s'",
                EM_MAX_SHARE, settings->shares);
}

bool recipe_respond(const RecipeSettings *settings, const em_recipe *recipe, Reply *reply,
                    Failure *failure) {
    em_error error;
    if ((settings->unique ? em_board_unique_from_recipe(recipe, NULL, NULL, &reply->board, &error)
                          : em_board_from_recipe(recipe, &reply->board, &error)) != EM_OK)
        return fail_library(failure, NULL, &error);
    text_add_board(&reply->text, reply->board);
    if (settings->common.json) {
        reply->json = json_pack("{si ss ss so}", "schema", REPORT_SCHEMA, "status", "generated",
                                "family", recipe->family, "seed", report_digits(recipe->seed));
        report_add_board(&reply->json, reply->board);
    }
    return true;
}
