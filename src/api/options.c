#include "api/options.h"

#include "text/error.h"

#include <string.h>

#define SEARCH_OPTION(name, type, initial_value, takers, help)                                     \
    {OPTION(em_options, name, type, help), .initial = (initial_value), .questions = (takers)},

const Option SEARCH_OPTIONS[] = {SEARCH_OPTION_ROWS(SEARCH_OPTION){.kind = 0}};

/* In the order of their bits. */
static const char *const QUESTIONS[] = {
    "solve, which finds the strongest beam",
    "prove, whose answer is yes or no",
    "count, which counts all the optimal beams",
    "explain, which proves the optimum of all beams",
    "batch, which stores each board's optimum",
    "missions, which proves each board's optimum",
    "export or decode, which leave the search to another solver"};

em_options options_default(void) {
    em_options options = {0};
    for (const Option *option = SEARCH_OPTIONS; option->name[0]; option++)
        option_reset(option, &options);
    return options;
}

em_options options_method(const em_options *options) {
    em_options method = options_default();
    for (const Option *at = SEARCH_OPTIONS; at->name[0]; at++)
        if ((at->questions & FOR_METHOD) == FOR_METHOD)
            memcpy((char *)&method + at->offset, (const char *)options + at->offset, at->size);
    return method;
}

em_code options_refuse(const char *name, unsigned question, em_error *error) {
    size_t bit = 0;
    while (question >> (bit + 1))
        bit++;
    return error_set(error, EM_ERROR_ARGUMENT, "%s cannot go with %s", name, QUESTIONS[bit]);
}

em_code options_fit_question(const em_options *options, em_error *error) {
    const em_options defaults = options_default();
    const unsigned question = options->explain  ? FOR_EXPLAIN
                              : options->counts ? FOR_COUNT
                              : options->target ? FOR_PROVE
                                                : FOR_SOLVE;
    for (const Option *at = SEARCH_OPTIONS; at->name[0]; at++)
        if (!(at->questions & question) &&
            memcmp((const char *)options + at->offset, (const char *)&defaults + at->offset,
                   at->size) != 0)
            return options_refuse(at->name, question, error);
    return EM_OK;
}
