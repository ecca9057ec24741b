#include "harness/judge/cells.h"

#include <stdio.h>

TableCell gap_cell(double gap, bool exact) {
    TableCell cell = {"<0.01%"};
    if (gap == 0 || gap >= 0.0001)
        (void)snprintf(cell.text, sizeof cell.text, "%s%.2f%%", exact ? "" : "<=", 100 * gap);
    return cell;
}

TableCell amount_cell(double amount, int decimals, const char *unit) {
    TableCell cell = {"-"};
    if (amount >= 0)
        (void)snprintf(cell.text, sizeof cell.text, "%.*f %s", decimals, amount, unit);
    return cell;
}

void column_fit(int *width, const char *string) {
    Text text = {0};
    const int columns = text_show(&text, string);
    text_free(&text);
    *width = columns > *width ? columns : *width;
}

void column_show(Text *text, int width, const char *string) {
    const int shown = text_show(text, string);
    text_print(text, "%*s", width > shown ? width - shown : 0, "");
}

void print_believed(Text *text, size_t boards) {
    if (boards)
        text_print(text, "believed, and not proved again: the stored bound of %zu board%s\n",
                   boards, plural(boards));
}
