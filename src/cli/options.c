#include "cli/options.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

const Option COMMON_OPTIONS[] = {
    {"output", "FILE", "write to FILE, losing no board, program or stronger answer",
     AS_TEXT(CommonSettings, output), .letter = 'o'},
    {"json", NULL, "write the result as one JSON object", AS_SWITCH(CommonSettings, json)},
    {"quiet", NULL, "on standard error, only errors and files that are kept",
     AS_SWITCH(CommonSettings, quiet), .letter = 'q'},
    {"verbose", NULL, "report progress in plain lines", AS_SWITCH(CommonSettings, verbose),
     .letter = 'v'},
    {"help", NULL, "show this help", AS_SWITCH(CommonSettings, help), .letter = 'h'},
    {"version", NULL, "show the version", AS_SWITCH(CommonSettings, version)},
    {0}};

void options_reset(const Option *table, void *settings) {
    for (const Option *option = table; option->name; option++) {
        void *field = (char *)settings + option->field;
        if (option->kind == VALUE_CHOICE || option->kind == VALUE_INT)
            *(int *)field = (int)option->initial;
        else if (option->kind == VALUE_UINT64)
            *(uint64_t *)field = (uint64_t)option->initial;
        else if (option->kind == VALUE_SECONDS || option->kind == VALUE_PERCENT)
            *(double *)field = option->initial;
    }
}

static bool read_choice(const Option *option, const char *text, int *index, Failure *failure) {
    const char *choice = option->value;
    for (*index = 0; *choice; ++*index) {
        const size_t length = strcspn(choice, "|");
        if (strncmp(choice, text, length) == 0 && !text[length])
            return true;
        choice += length + (choice[length] == '|');
    }
    return fail(failure, CODE_USAGE, NULL, "--%s takes %s, not '%s'", option->name, option->value,
                text);
}

static bool read_whole(const Option *option, const char *text, uint64_t max, uint64_t *number,
                       Failure *failure) {
    errno = 0;
    *number = strtoull(text, NULL, 10);
    const bool digits = text[0] && !text[strspn(text, "0123456789")];
    if (digits && errno == 0 && *number >= (uint64_t)option->min && *number <= max)
        return true;
    return fail(failure, CODE_USAGE, NULL,
                "--%s takes a whole number from %d to %" PRIu64 ", not '%s'", option->name,
                option->min, max, text);
}

static bool read_real(const Option *option, const char *text, double *number, Failure *failure) {
    const bool percent = option->kind == VALUE_PERCENT;
    char *end = NULL;
    *number = strtod(text, &end);
    if (end != text && *number >= 0 &&
        (percent ? *number <= 100 && (!*end || !strcmp(end, "%")) : !*end))
        return true;
    return fail(failure, CODE_USAGE, NULL, "--%s takes %s, not '%s'", option->name,
                percent ? "a percentage from 0 to 100" : "seconds, such as 10 or 0.5", text);
}

bool option_store(const Option *option, const char *value, void *settings, Failure *failure) {
    void *field = (char *)settings + option->field;
    uint64_t number = 0;
    switch (option->kind) {
    case VALUE_NONE:
        *(bool *)field = true;
        return true;
    case VALUE_TEXT:
        *(const char **)field = value;
        return value[0] || fail(failure, CODE_USAGE, NULL, "--%s has an empty name", option->name);
    case VALUE_CHOICE:
        return read_choice(option, value, field, failure);
    case VALUE_UINT64:
        return read_whole(option, value, UINT64_MAX, field, failure);
    case VALUE_SECONDS:
    case VALUE_PERCENT:
        return read_real(option, value, field, failure);
    case VALUE_INT:
        break;
    }
    if (!read_whole(option, value, (uint64_t)option->max, &number, failure))
        return false;
    *(int *)field = (int)number;
    return true;
}
