#include "harness/judge/drawing.h"

#include "cli/input.h"

enum { LONGEST_COMMAND = 2047 };

static void put_answer(Text *command, const em_board *board, const Text *given) {
    em_answer *answer = NULL;
    Text lines = {0};
    if (em_answer_parse(board, given->bytes, given->size, EM_READ_LENIENT, &answer, NULL) == EM_OK)
        text_add_answer(&lines, answer);
    command->failed = !answer || lines.failed;
    if (!command->failed)
        system_quote_input(command, lines.bytes);
    text_free(&lines);
    em_answer_free(answer);
}

json_t *drawing_command(const char *board_path, const em_board *board, const char *answer_path,
                        const Text *text) {
    Text command = {0};
    if (!answer_path)
        put_answer(&command, board, text);
    text_put(&command, "exactmirrors render ");
    system_quote_path(&command, board_path);
    text_put(&command, answer_path ? " " : " -");
    if (answer_path)
        system_quote_path(&command, answer_path);
    text_put(&command, " --against optimum");
    const bool fit =
        !command.failed && command.size <= LONGEST_COMMAND && !input_is_stdin(board_path);
    json_t *string = fit ? json_string(command.bytes) : NULL;
    text_free(&command);
    return string;
}
