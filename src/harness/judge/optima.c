/* Reads each board, and finds its optimum and its place in the baseline. */
#include "cli/input.h"
#include "harness/judge/judging.h"
#include "harness/pool.h"
#include "os/signals.h"

#include <math.h>
#include <stdlib.h>

/* The first turn settles every board of the contest's size. Each further one is so many times as
 * long, so that little of the work is done twice. */
static const double FIRST_TURN_SECONDS = 0.5, TURN_GROWTH = 8;
/* Once one board has proved hard, many more may be, so the first turn is cut to this. */
static const double BRIEF_TURN_SECONDS = 0.03;

static bool remember(Judging *judging, JudgedBoard *judged, const em_board *board,
                     Failure *failure) {
    Text text = {0};
    text_add_board(&text, board);
    judged->facts.fingerprint = em_board_fingerprint(board);
    judged->facts.height = em_board_height(board);
    judged->facts.width = em_board_width(board);
    judged->offset = judging->texts.size;
    judged->size = text.size;
    const bool kept =
        (!text.failed && spool_add(&judging->texts, text.bytes, text.size)) ||
        fail_errno(failure, CODE_FAULT, NULL, "write a temporary file in TMPDIR or /tmp");
    text_free(&text);
    return kept;
}

bool judged_board_read(const Judging *judging, const JudgedBoard *judged, em_board **board,
                       Failure *failure) {
    Text text = {0};
    *failure = (Failure){.code = CODE_FAULT};
    const bool read = (spool_read(&judging->texts, judged->offset, judged->size, &text) ||
                       fail_errno(failure, CODE_FAULT, NULL, "read a temporary file")) &&
                      em_board_parse(text.bytes, text.size, board, &failure->error) == EM_OK;
    text_free(&text);
    return read;
}

static void ask_for_turn(Text *job, const char *path, const em_board *board, const em_answer *start,
                         double turn) {
    char seconds[32];
    (void)snprintf(seconds, sizeof seconds, "%g", turn);
    job_begin(job, path, board, start);
    job_add(job, seconds);
}

/* A line with the figures of the board's reference, or NULL if it has none. */
static json_t *recall(const Judging *judging, BoardFacts *facts, const em_board *board) {
    Reference reference = references_find(judging->references, board);
    if (!reference.line)
        return NULL;
    const int optimum = reference_prove_again(&reference, board, facts->path);
    facts->believed = optimum == NOT_PROVED_AGAIN;
    json_t *const line =
        json_pack("{si si}", "strength", facts->believed ? reference.strength : optimum, "bound",
                  facts->believed ? reference.bound : optimum);
    reference_free(&reference);
    return line;
}

static json_t *prepare_optimum(size_t index, Text *job, void *user) {
    Judging *judging = user;
    const FoundFile *file = &judging->files.at[index];
    JudgedBoard *judged = &judging->boards[index];
    em_board *board = NULL;
    Failure failure;
    const bool read = found_read_board(&judging->settings->common, file, &board, &failure) &&
                      remember(judging, judged, board, &failure);
    json_t *line = read && judging->references ? recall(judging, &judged->facts, board) : NULL;
    if (read && !line) {
        judging->solved++;
        ask_for_turn(job, file->path, board, NULL,
                     judging->open ? BRIEF_TURN_SECONDS : judging->turn);
    }
    em_board_free(board);
    return read ? line : pool_refuse(file->path, &failure);
}

static json_t *prepare_turn(size_t index, Text *job, void *user) {
    const Judging *judging = user;
    const JudgedBoard *judged = &judging->boards[index];
    em_board *board = NULL;
    Failure failure;
    if (!judged->open)
        return json_null();
    if (!judged_board_read(judging, judged, &board, &failure))
        return pool_refuse(judged->facts.path, &failure);
    em_answer *const start = line_answer(judged->open, board);
    ask_for_turn(job, judged->facts.path, board, start, judging->turn);
    em_answer_free(start);
    em_board_free(board);
    return NULL;
}

/* A turn begins from the last one's beam, but not from its bound, so the lower bound is kept. */
static bool collect_optimum(size_t index, json_t *line, void *user, Failure *failure) {
    (void)failure;
    if (json_is_null(line))
        return true;
    Judging *judging = user;
    const JudgeSettings *settings = judging->settings;
    JudgedBoard *board = &judging->boards[index];
    BoardFacts *facts = &board->facts;
    const bool is_first = !board->open;
    judging->open -= !is_first;
    json_decref(board->open);
    board->open = NULL;
    if (line_has_failed(line) || line_code(line) == CODE_FAULT) {
        board->error = json_incref(line);
        return true;
    }
    Optimum *optimum = &facts->optimum;
    optimum->best = report_int(line, "strength");
    if (is_first || report_int(line, "bound") < optimum->bound)
        optimum->bound = report_int(line, "bound");
    if (line_code(line) == CODE_LIMIT && optimum->best < optimum->bound &&
        judging->spent < settings->solve_time_limit) {
        board->open = json_incref(line);
        judging->open++;
    }
    if (is_first && settings->baseline)
        facts->compared = baseline_find(&judging->baseline, facts);
    if (settings->common.verbose && !settings->common.quiet)
        say("%s: best %d, bound %d", facts->path, optimum->best, optimum->bound);
    return true;
}

static int jobs_of(const JudgeSettings *settings) {
    return settings->jobs ? settings->jobs : system_cores();
}

static bool take_turn(Judging *judging, double seconds,
                      json_t *(*prepare)(size_t index, Text *job, void *user), Failure *failure) {
    const JudgeSettings *settings = judging->settings;
    judging->turn = fmin(seconds, settings->solve_time_limit - judging->spent);
    judging->spent = fmin(judging->spent + seconds, settings->solve_time_limit);
    return pool_run(&(Tasks){&settings->common, judging->files.count, jobs_of(settings), false,
                             prepare, collect_optimum, judging},
                    failure);
}

/* Once each open board has a worker of its own, none has to wait, so the turn is the last. */
bool solve_open_boards(Judging *judging, Failure *failure) {
    const bool is_last = judging->open <= (size_t)jobs_of(judging->settings);
    return take_turn(judging, is_last ? INFINITY : TURN_GROWTH * judging->turn, prepare_turn,
                     failure);
}

bool find_optima(Judging *judging, Failure *failure) {
    const JudgeSettings *settings = judging->settings;
    const size_t count = judging->files.count;
    judging->boards = calloc(count, sizeof(JudgedBoard));
    if (!judging->boards)
        return fail_memory(failure);
    for (size_t i = 0; i < count; i++)
        judging->boards[i].facts.path = judging->files.at[i].path;
    if (!take_turn(judging, FIRST_TURN_SECONDS, prepare_optimum, failure))
        return false;
    if (signals_caught())
        return true;
    if (settings->references && judging->solved && !settings->common.quiet)
        say("%s: note: no reference for %zu of %zu boards, so solved on the spot",
            input_name(settings->references), judging->solved, count);
    return !settings->baseline || baseline_check_cover(&judging->baseline, count, failure);
}
