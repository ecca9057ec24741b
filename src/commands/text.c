#include "commands/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

void text_add_board(Text *text, const em_board *board) {
    const size_t size = em_board_format(board, NULL, 0);
    char *room = text_reserve(text, size);
    if (room)
        text_commit(text, em_board_format(board, room, size + 1));
}

void text_add_answer(Text *text, const em_answer *answer) {
    const size_t size = em_answer_format(answer, NULL, 0);
    char *room = text_reserve(text, size);
    if (room)
        text_commit(text, em_answer_format(answer, room, size + 1));
}

int text_show(Text *text, const char *string) {
    const size_t start = text->size;
    int columns = 0;
    text_put(text, string);
    if (text->failed)
        return 0;
    char *shown = text->bytes + start;
    em_text_clean(shown, EM_CLEAN_PRINTABLE);
    text->size = start + strlen(shown);
    for (utf8proc_int32_t letter; *shown; columns += utf8proc_charwidth(letter))
        shown += utf8proc_iterate((const utf8proc_uint8_t *)shown, -1, &letter);
    return columns;
}

const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

Tenths tenths_text(int64_t tenths) {
    Tenths made;
    (void)snprintf(made.text, sizeof made.text, "%" PRId64 ".%d", tenths / 10, (int)(tenths % 10));
    return made;
}
