#include "harness/judge/shrunk.h"

#include "cli/input.h"
#include "cli/picture.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { WIDEST_DRAWN = 40, HIGHEST_DRAWN = 40 };

static const struct {
    const char *name, *sentence;
} ENDINGS[] = {
    [SHRUNK_FULLY] = {NULL, ""},
    [SHRUNK_TO_LIMIT] = {"runs", "stopped by --shrink-runs, so a smaller board may fail too\n"},
    [SHRUNK_TO_SIGNAL] = {"signal", "stopped by a signal, so a smaller board may fail too\n"},
    [SHRUNK_TO_ERROR] = {"error", "stopped by an error, so a smaller board may fail too\n"},
    [SHRUNK_TO_CHANGE] = {"changed", "stopped since the command now fails in another way on this "
                                     "board, as if it had been changed or removed\n"},
    [SHRUNK_NOT_REPEATED] = {"not_repeated", "stopped since the failure did not come back\n"}};

void trial_free(Trial *trial) {
    em_board_free(trial->board);
    reference_free(&trial->best);
    em_answer_free(trial->answer);
}

static bool name_record(const Output *file, char path[PATH_SIZE]) {
    char name[PATH_SIZE];
    (void)snprintf(name, sizeof name, ".%.4000s.shrunk", path_last_part(file->file.path));
    memcpy(path, file->file.path, PATH_SIZE);
    return path_replace_last(path, name);
}

bool shrunk_save(const Output *file, const em_board *board, Failure *failure) {
    static char path[PATH_SIZE]; /* a failure points at it */
    Text text = {0};
    Output record;
    text_add_board(&text, board);
    if (!output_text(file, &text, failure))
        return false;
    if (!name_record(file, path))
        return fail_errno(failure, CODE_FAULT, file->file.name, "write");
    text_print(&text, "%016" PRIx64 "\n", em_board_fingerprint(board));
    const bool written = output_locate(&record, path, CONTENTS_LOG, NULL, failure) &&
                         output_text(&record, &text, failure);
    text_free(&text);
    return written;
}

int shrunk_cells_in(const Output *file) {
    char path[PATH_SIZE];
    Text record = {0};
    em_board *board = NULL;
    const bool is_shrunk = name_record(file, path) &&
                           input_read(path, EM_MAX_TABLE_BYTES, &record, &(Failure){0}) &&
                           input_board(&QUIET, file->file.path, &board, &(Failure){0}) &&
                           strtoull(record.bytes, NULL, 16) == em_board_fingerprint(board);
    const int cells = is_shrunk ? em_board_height(board) * em_board_width(board) : 0;
    em_board_free(board);
    text_free(&record);
    return cells;
}

static Optimum optimum_of(const Shrunk *shrunk) {
    const Reference *best = &shrunk->smallest.best;
    return best->line ? (Optimum){best->strength, best->bound} : shrunk->first.board->optimum;
}

static bool is_smaller(const Shrunk *shrunk) {
    const em_board *const board = shrunk->smallest.board;
    return em_board_height(board) < shrunk->first.board->height ||
           em_board_width(board) < shrunk->first.board->width;
}

json_t *shrunk_json(const Shrunk *shrunk, bool seeded) {
    const Trial *trial = &shrunk->smallest;
    if (!trial->board)
        return json_null();
    const Optimum optimum = optimum_of(shrunk);
    json_t *object = json_pack(
        "{so si si si so ss si so ss?}", "board", report_string(shrunk->file.file.name), "height",
        em_board_height(trial->board), "width", em_board_width(trial->board), "strength",
        trial->judgement.strength, "optimum",
        optimum.best == optimum.bound ? json_integer(optimum.bound) : json_null(), "verdict",
        VERDICT_NAMES[shrunk->first.verdict], "runs", shrunk->runs, "from",
        report_string(shrunk->first.board->path), "stopped_by", ENDINGS[shrunk->ending].name);
    report_add(&object, "smaller", json_boolean(is_smaller(shrunk)));
    if (!trial->judgement.valid)
        report_add(&object, "reason", report_string(trial->judgement.reason));
    if (seeded)
        report_add(&object, "seed", json_integer((json_int_t)shrunk->first.seed));
    return object;
}

static void print_failure(Text *text, const Shrunk *shrunk, bool seeded) {
    const Judgement *judgement = &shrunk->smallest.judgement;
    const Optimum optimum = optimum_of(shrunk);
    text_put(text, VERDICT_NAMES[shrunk->first.verdict]);
    if (seeded)
        text_print(text, " with seed %" PRIu64, shrunk->first.seed);
    text_put(text, ": ");
    if (judgement->valid)
        text_print(text, "strength %d", judgement->strength);
    else
        text_show(text, judgement->reason);
    text_print(text, "; the optimum is %s%d\n", optimum.best == optimum.bound ? "" : "at least ",
               optimum.best);
}

static void draw(Text *text, const char *title, const Trial *trial, const em_answer *answer,
                 const Output *output) {
    em_picture picture = {.answer = answer};
    picture_adapt(&picture, &(PictureSettings){0}, output);
    text_print(text, "\n%s:\n", title);
    text->failed |= em_draw(trial->board, &picture, text_write, text, NULL) != EM_OK;
}

void shrunk_print(Text *text, const Shrunk *shrunk, bool seeded, const Output *output) {
    const Trial *trial = &shrunk->smallest;
    if (!trial->board) {
        text_put(text, "\nnothing to shrink: ");
        text_put(text, shrunk->first.not_started ? "the command could not be started\n"
                                                 : "no run is known to fall short\n");
        return;
    }
    const int height = em_board_height(trial->board), width = em_board_width(trial->board);
    const bool smaller = is_smaller(shrunk);
    text_put(text, smaller ? "\nshrunk " : "\ncould not make ");
    text_show(text, shrunk->first.board->path);
    text_print(text, " %s %dx%d in %d run%s, and saved it as ", smaller ? "to" : "smaller than",
               height, width, shrunk->runs, plural((size_t)shrunk->runs));
    text_show(text, shrunk->file.file.name);
    text_print(text, "\n%s", ENDINGS[shrunk->ending].sentence);
    if (shrunk->is_random)
        text_put(text, "the program does not always do the same, so it may sometimes pass\n");
    print_failure(text, shrunk, seeded);
    if (height > HIGHEST_DRAWN || width > WIDEST_DRAWN)
        return;
    draw(text, trial->answer ? "your beam" : "the board", trial, trial->answer, output);
    if (trial->best.answer)
        draw(text, trial->best.strength == trial->best.bound ? "an optimal beam" : "a better beam",
             trial, trial->best.answer, output);
}
