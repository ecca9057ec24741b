/* Finds the name that a mistyped word was meant to be. */
#ifndef CLI_SUGGEST_H
#define CLI_SUGGEST_H

#include <stddef.h>

/* Start with the word and its length alone, then offer each name. */
typedef struct {
    const char *word;
    size_t length;
    const char *name; /* the closest so far; NULL while none is close */
    size_t distance;
} Suggestion;

void suggestion_offer(Suggestion *suggestion, const char *name);

#endif
