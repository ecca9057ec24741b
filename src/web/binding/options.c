#include "web/binding/options.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const json_t *given(const json_t *options, const char *name) {
    const json_t *const value = json_object_get(options, name);
    return json_is_null(value) ? NULL : value;
}

bool options_are_among(const json_t *options, const char *known, Failure *failure) {
    json_t *const all = (json_t *)options;
    for (void *pair = json_object_iter(all); pair; pair = json_object_iter_next(all, pair)) {
        char word[64];
        (void)snprintf(word, sizeof word, " %.60s ", json_object_iter_key(pair));
        if (!strstr(known, word))
            return fail(failure, CODE_USAGE, NULL, "no option%shere; there are:%s", word, known);
    }
    return true;
}

bool option_flag(const json_t *options, const char *name, bool *value, Failure *failure) {
    const json_t *const flag = given(options, name);
    *value = flag ? json_is_true(flag) : *value;
    return !flag || json_is_boolean(flag) ||
           fail(failure, CODE_USAGE, NULL, "%s must be true or false", name);
}

bool option_real(const json_t *options, const char *name, double most, double *value,
                 Failure *failure) {
    const json_t *const number = given(options, name);
    *value = number ? json_number_value(number) : *value;
    return !number || (json_is_number(number) && *value >= 0 && *value <= most) ||
           fail(failure, CODE_USAGE, NULL, "%s must be a number from 0 to %g", name, most);
}

bool option_int(const json_t *options, const char *name, int least, int most, int *value,
                Failure *failure) {
    const json_t *const number = given(options, name);
    const json_int_t whole = json_integer_value(number);
    *value = number ? (int)whole : *value;
    return !number || (json_is_integer(number) && whole >= least && whole <= most) ||
           fail(failure, CODE_USAGE, NULL, "%s must be a whole number from %d to %d", name, least,
                most);
}

bool option_seed(const json_t *options, uint64_t *value, Failure *failure) {
    const json_t *const seed = given(options, "seed");
    const char *const digits = report_text(options, "seed");
    if (!seed)
        return true;
    errno = 0;
    *value = *digits ? strtoull(digits, NULL, 10) : (uint64_t)json_integer_value(seed);
    return (json_is_integer(seed) && json_integer_value(seed) >= 0) ||
           (*digits && !digits[strspn(digits, "0123456789")] && errno == 0) ||
           fail(failure, CODE_USAGE, NULL,
                "seed must be a whole number from 0 to 2^64 - 1, and from 2^53 on a bigint");
}

bool option_choice(const json_t *options, const char *name, const char *(*names)(int), int *value,
                   Failure *failure) {
    if (!given(options, name))
        return true;
    for (*value = 0; names(*value); ++*value)
        if (strcmp(names(*value), report_text(options, name)) == 0)
            return true;
    Text all = {0};
    for (int i = 0; names(i); i++)
        text_print(&all, "%s%s", i ? ", " : "", names(i));
    fail(failure, CODE_USAGE, NULL, "%s must be one of %s", name,
         all.failed ? "its names" : all.bytes);
    text_free(&all);
    return false;
}
