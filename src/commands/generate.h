/* `generate`: one board from a recipe. */
#ifndef COMMANDS_GENERATE_H
#define COMMANDS_GENERATE_H

#include "commands/settings.h"

typedef struct {
    CommonSettings common;
    uint64_t seed;
    const char *shares;
    int holes; /* 0 for the family's */
    bool allow_no_beam, unique;
} RecipeSettings;

extern const Option RECIPE_OPTIONS[];

/* Whether the text is just `count` whole numbers, with one of the separators between each two. */
bool read_numbers(const char *text, const char *separators, int *numbers, int count);
/* Fills in all but the family and the size. */
bool recipe_read(const RecipeSettings *settings, em_recipe *recipe, Failure *failure);
/* The reply has the board, its text and, if the settings ask for that, its JSON too. */
bool recipe_respond(const RecipeSettings *settings, const em_recipe *recipe, Reply *reply,
                    Failure *failure);

#endif
