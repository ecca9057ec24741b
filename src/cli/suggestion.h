/* Finds the name that a mistyped word was meant to be, among those offered. */
#ifndef CLI_SUGGESTION_H
#define CLI_SUGGESTION_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *word;
    size_t length;
    const char *name; /* the closest so far; NULL while none is close */
    size_t distance;
    bool however_far; /* whether a name that is not close will do */
} Suggestion;

void suggestion_offer(Suggestion *suggestion, const char *name);

#endif
