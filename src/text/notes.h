/* The variations that a reader understands and a contest's judge might not. */
#ifndef TEXT_NOTES_H
#define TEXT_NOTES_H

typedef enum {
    VARIATION_UTF16,
    VARIATION_BYTE_ORDER_MARK,
    VARIATION_TITLE,
    VARIATION_FENCE,
    VARIATION_UNICODE_SPACE,
    VARIATION_COMMA,
    VARIATION_SPACED_CELLS,
    VARIATION_CURRENCY_SIGN,
    VARIATION_REPEATED_HOLE,
    VARIATION_COUNT
} Variation;

/* One sentence for each variation that a text has, in the order in which they first appear. */
typedef struct {
    int count;
    char sentences[VARIATION_COUNT][96];
} Notes;

#endif
