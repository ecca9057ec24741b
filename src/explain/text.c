#include "explain/explanation.h"

#include <string.h>

enum { FIGURE_COLUMNS = 18, WORD_COLUMNS = 61 };

void explanation_write_text(const Explanation *explanation, Text *out) {
    char headline[64];
    explanation_headline(explanation, headline, sizeof headline);
    text_print(out, "%s\n\n  change    left", headline);
    AccountStep step;
    for (int i = 0; explanation_step(explanation, i, &step); i++) {
        text_print(out, "\n%8.0d%8d  %d. %s\n", -step.reason.loss, step.reason.left, i + 1,
                   step.evidence.title);
        for (const char *words = step.reason.text; *words;) {
            const int length = line_length(words, WORD_COLUMNS);
            text_print(out, "%*s%.*s\n", FIGURE_COLUMNS, "", length, words);
            words += length + (words[length] == ' ');
        }
    }
}

int line_length(const char *words, int columns) {
    int length = (int)strlen(words);
    if (length > columns)
        for (length = columns; words[length] != ' ';)
            length--;
    return length;
}
