#include "cli/suggestion.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_WORD = 32 };

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Letters to insert, delete, replace or swap with a neighbour. Names are in lower case. */
static size_t edit_distance(const char *word, size_t length, const char *name, size_t name_length) {
    size_t edits[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (size_t i = 0; i <= length; i++)
        for (size_t j = 0; j <= name_length; j++) {
            if (i == 0 || j == 0) {
                edits[i][j] = i + j;
                continue;
            }
            const size_t replace = tolower((unsigned char)word[i - 1]) != name[j - 1];
            size_t best = least(edits[i - 1][j], edits[i][j - 1]) + 1;
            best = least(best, edits[i - 1][j - 1] + replace);
            if (i > 1 && j > 1 && word[i - 1] == name[j - 2] && word[i - 2] == name[j - 1])
                best = least(best, edits[i - 2][j - 2] + 1);
            edits[i][j] = best;
        }
    return edits[length][name_length];
}

void suggestion_offer(Suggestion *suggestion, const char *name) {
    const size_t length = suggestion->length;
    const size_t name_length = strlen(name);
    if (length > LONGEST_WORD || name_length > LONGEST_WORD)
        return;
    size_t distance = edit_distance(suggestion->word, length, name, name_length);
    if (length >= 3 && strncmp(suggestion->word, name, least(length, 4)) == 0)
        distance = least(distance, 2); /* `time` and `timeout` for `time-limit` */
    else if (!suggestion->however_far && distance > (name_length > 4 ? 2U : 1U))
        return;
    if (!suggestion->name || distance < suggestion->distance) {
        suggestion->name = name;
        suggestion->distance = distance;
    }
}
