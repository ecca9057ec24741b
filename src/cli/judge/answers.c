#include "cli/judge/answers.h"

#include "board/read.h"
#include "cli/many/pairing.h"

#include <stdlib.h>

static Trial read_answer(const char *path, const em_board *board, em_reading reading) {
    Input text;
    Failure failure;
    if (!input_read(path, BOARD_MAX_BYTES, &text, &failure))
        return failure.error.code == EM_ERROR_INPUT
                   ? trial_refused(TRIAL_INVALID, "%s", failure.error.message)
                   : trial_of_failure(&failure);
    const Trial trial = trial_of_text(board, &text, reading);
    free(text.bytes);
    return trial;
}

Trial answers_try(const char *folder, const BoardFiles *files, size_t index, const em_board *board,
                  em_reading reading) {
    char path[PATH_MAX];
    const Pairing pairing = pairing_find(folder, files, index, path);
    if (pairing == PAIRING_FOUND)
        return read_answer(path, board, reading);
    return pairing == PAIRING_SHARED
               ? trial_refused(TRIAL_NONE, "%s could be another board's answer", path)
               : trial_refused(TRIAL_NONE, "no answer of that name in %s", folder);
}
