#include "cli/judge/drawing.h"

#include <stdio.h>
#include <string.h>

static void put_path(FILE *stream, const char *path) {
    static const char PLAIN[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./";
    const char *quote = path[strspn(path, PLAIN)] ? "'" : "";
    (void)fprintf(stream, " %s%s", quote, *path == '-' ? "./" : "");
    for (; *path; path++)
        (void)(*path == '\'' ? fputs("'\\''", stream) : fputc(*path, stream));
    (void)fputs(quote, stream);
}

/* No cell is a quotation mark. */
static bool put_answer(FILE *stream, const em_board *board, const Input *text) {
    em_answer *answer = NULL;
    if (em_answer_parse(board, text->bytes, text->size, EM_READ_LENIENT, &answer, NULL) != EM_OK)
        return false;
    const int width = em_board_width(board);
    int x = 0;
    int y = 0;
    em_answer_entry(answer, &x, &y);
    (void)fprintf(stream, "printf '%%s\\n' '%d %d'", x, y);
    for (int row = 0; row < em_board_height(board); row++)
        (void)fprintf(stream, " '%.*s'", width, em_answer_cells(answer) + (ptrdiff_t)row * width);
    (void)fputs(" | ", stream);
    em_answer_free(answer);
    return true;
}

void drawing_command(char command[DRAWING_SIZE], const char *board_path, const em_board *board,
                     const char *answer_path, const Input *text) {
    FILE *stream = input_is_stdin(board_path) ? NULL : fmemopen(command, DRAWING_SIZE, "w");
    if (!stream)
        return;
    bool whole = answer_path || put_answer(stream, board, text);
    (void)fputs("exactmirrors render", stream);
    put_path(stream, board_path);
    if (answer_path)
        put_path(stream, answer_path);
    (void)fputs(answer_path ? " --against optimum" : " - --against optimum", stream);
    whole = whole && !ferror(stream) && ftell(stream) < DRAWING_SIZE;
    if (fclose(stream) != 0 || !whole)
        command[0] = '\0';
}
