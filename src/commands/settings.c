#include "commands/settings.h"

#include <assert.h>
#include <stdlib.h>

const Option MEMORY_OPTIONS[] = {{OPTION(CommonSettings, memory_limit, AS_WHOLE("MB", 1, INT_MAX),
                                         "stop rather than allocate more than this")},
                                 {.kind = 0}};

int settings_options(const OptionSet *set, Option table[MAX_OPTIONS]) {
    int count = 0;
    for (const OptionGroup *group = set->groups; group < set->groups + MAX_GROUPS; group++)
        for (const Option *option = group->table; option && option->name[0]; option++) {
            if (option->questions && !(option->questions & set->question))
                continue;
            assert(count + 1 < MAX_OPTIONS);
            table[count] = *option;
            table[count++].offset += group->offset;
        }
    table[count] = (Option){.kind = 0};
    return count;
}

CommonSettings *settings_new(const OptionSet *set) {
    CommonSettings *const settings = calloc(1, set->settings_size);
    Option table[MAX_OPTIONS];
    if (!settings)
        return NULL;
    settings->search = options_default();
    for (int i = settings_options(set, table); i-- > 0;)
        option_reset(&table[i], settings);
    settings->search.counts = set->question == FOR_COUNT;
    settings->search.explain = set->question == FOR_EXPLAIN;
    return settings;
}

bool settings_set(CommonSettings *settings, const Option *option, const em_value *value,
                  Failure *failure) {
    em_error error;
    return option_set(option, value, settings, &error) == EM_OK ||
           fail_library(failure, NULL, &error);
}

em_options settings_search(const CommonSettings *settings) {
    em_options options = settings->search;
    if (!options.listing_memory)
        options.listing_memory = (int)fmax(EM_DEFAULT_LISTING_MEGABYTES, settings->memory_limit);
    return options;
}

void reply_free(Reply *reply) {
    json_decref(reply->json);
    text_free(&reply->text);
    text_free(&reply->summary);
    em_board_free(reply->board);
}
