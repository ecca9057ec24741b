#include "commands/reading.h"

#include <string.h>

const char *input_path(const CommonSettings *settings) {
    return settings->operand_count ? settings->operands[0] : "-";
}

bool input_is_stdin(const char *path) {
    return strcmp(path, "-") == 0;
}

const char *input_name(const char *path) {
    return input_is_stdin(path) ? "<stdin>" : path;
}

bool input_distinct(const char *board_path, const char *path, const char *what, Failure *failure) {
    return !path || !input_is_stdin(board_path) || !input_is_stdin(path) ||
           fail(failure, CODE_USAGE, NULL, "the board and %s cannot both be standard input", what);
}

void input_note(const CommonSettings *settings, const char *path, const char *note) {
    if (settings->note && !settings->quiet)
        settings->note(input_name(path), note);
}

bool input_parsed(const CommonSettings *settings, const char *path, BoardParser parse,
                  em_board **board, Failure *failure) {
    Text input;
    em_error error;
    if (!settings->read(path, EM_MAX_BOARD_BYTES, &input, failure))
        return false;
    const em_code code = parse(input.bytes, input.size, board, &error);
    text_free(&input);
    if (code != EM_OK)
        return fail_library(failure, input_name(path), &error);
    for (int i = 0; em_board_note(*board, i); i++)
        input_note(settings, path, em_board_note(*board, i));
    return true;
}

bool input_board(const CommonSettings *settings, const char *path, em_board **board,
                 Failure *failure) {
    return input_parsed(settings, path, em_board_parse, board, failure);
}

bool input_mission_board(const CommonSettings *settings, const char *path, int number,
                         em_board **board, Failure *failure) {
    em_error error;
    if (!input_board(settings, path, board, failure))
        return false;
    if (em_mission_fit(number, *board, &error) == EM_OK)
        return true;
    em_board_free(*board);
    *board = NULL;
    return fail_library(failure, input_name(path), &error);
}

bool input_answer(const CommonSettings *settings, const char *path, const em_board *board,
                  em_reading reading, em_answer **answer, Failure *failure) {
    Text input;
    em_error error;
    if (!settings->read(path, EM_MAX_BOARD_BYTES, &input, failure))
        return false;
    const em_code code = em_answer_parse(board, input.bytes, input.size, reading, answer, &error);
    text_free(&input);
    if (code != EM_OK)
        return fail_library(failure, input_name(path), &error);
    for (int i = 0; em_answer_note(*answer, i); i++)
        input_note(settings, path, em_answer_note(*answer, i));
    return true;
}

bool input_start(const CommonSettings *settings, const char *path, const em_board *board,
                 em_answer **answer, int *strength, Failure *failure) {
    em_verdict verdict;
    if (!input_answer(settings, path, board, EM_READ_LENIENT, answer, failure))
        return false;
    if (em_check(board, *answer, &verdict)) {
        *strength = verdict.strength;
        return true;
    }
    em_answer_free(*answer);
    *answer = NULL;
    return fail(failure, CODE_USAGE, input_name(path),
                "not a valid answer to start from: %s at (%d, %d)", verdict.reason, verdict.x,
                verdict.y);
}
