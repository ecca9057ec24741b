#include "commands/drawing.h"

/* As in `check`, a malformed answer is a definite no. */
static bool read_answer(const CommonSettings *common, const char *path, const em_board *board,
                        em_answer **answer, Failure *failure) {
    const bool read = !path || input_answer(common, path, board, EM_READ_LENIENT, answer, failure);
    if (!read && failure->error.code == EM_ERROR_INPUT)
        failure->code = CODE_NO;
    return read;
}

bool drawing_read(const DrawingSettings *settings, Drawing *drawing, Failure *failure) {
    const CommonSettings *const common = &settings->common;
    const char *const board = input_path(common), *const other = settings->against;
    const char *const answer = common->operand_count > 1 ? common->operands[1] : NULL;
    if (other && !answer)
        return fail(failure, CODE_USAGE, NULL, "--against compares an ANSWER with another");
    if (other && input_is_stdin(other) && input_is_stdin(answer))
        return fail(failure, CODE_USAGE, NULL, "the two answers cannot both be standard input");
    return scoring_choose(common, &settings->scoring, &drawing->scoring, failure) &&
           input_distinct(board, answer, "the answer", failure) &&
           input_distinct(board, other, "--against", failure) &&
           input_mission_board(common, board, scoring_sized_mission(&settings->scoring),
                               &drawing->board, failure) &&
           read_answer(common, answer, drawing->board, &drawing->answer, failure) &&
           read_answer(common, other, drawing->board, &drawing->other, failure);
}

void drawing_free(Drawing *drawing) {
    em_answer_free(drawing->other);
    em_answer_free(drawing->answer);
    em_board_free(drawing->board);
}
