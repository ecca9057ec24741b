#include "cli/command.h"

#include <string.h>

bool settings_were_given(const CommonSettings *settings, const char *flag) {
    const Text *const words = &settings->words;
    const size_t length = strlen(flag);
    for (size_t at = 0; at < words->size; at += strlen(words->bytes + at) + 1)
        if (strncmp(words->bytes + at, flag, length) == 0 && words->bytes[at + length] == '=')
            return true;
    return false;
}
