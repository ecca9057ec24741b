/* Reads each board, and finds its optimum and its place in the baseline. */
#include "cli/judge/judging.h"
#include "cli/runner/solving.h"
#include "os/signals.h"

#include <stdlib.h>
#include <string.h>

/* In a worker's reply, one of these stands between the board's text and its result. */
#define STORED_MARK "\f"
#define SOLVED_MARK "\v"

static bool send_board(int out, const em_board *board, const char *mark) {
    const size_t size = em_board_format(board, NULL, 0);
    char *text = malloc(size + 1);
    const bool sent = text && file_put(out, text, em_board_format(board, text, size + 1)) &&
                      file_put(out, mark, 1);
    free(text);
    return sent;
}

static ExitCode find_optimum(size_t index, int out, void *user) {
    const Judging *judging = user;
    const BoardFile *file = &judging->files.at[index];
    em_board *board = NULL;
    Failure failure;
    Reference reference = {0};
    if (!boards_read(&judging->settings->common, file, &board, &failure))
        return solving_fail(out, file->path, &failure);
    if (judging->references)
        references_improve(judging->references, board, &reference);
    SearchSettings limits = search_defaults();
    limits.time_limit = judging->settings->solve_time_limit;
    ExitCode code = CODE_FAULT;
    if (send_board(out, board, reference.result ? STORED_MARK : SOLVED_MARK))
        code = reference.result ? solving_reply(out, json_incref(reference.result), CODE_YES)
                                : solving_run(&(Solving){&limits, file->path, board, .out = out});
    reference_free(&reference);
    em_board_free(board);
    return code;
}

static bool take_result(json_t *result, ExitCode code, JudgedBoard *board) {
    if (code != CODE_FAULT && json_unpack(result, "{si si}", "strength", &board->facts.optimum.best,
                                          "bound", &board->facts.optimum.bound) == 0)
        return true;
    const char *message = json_string_value(json_object_get(result, "message"));
    board->error = malloc(sizeof *board->error);
    if (!board->error)
        return false;
    *board->error = submission_refused(VERDICT_ERROR, "%s", message ? message : "out of memory");
    board->error->code = code == CODE_USAGE ? CODE_USAGE : CODE_FAULT;
    return true;
}

static bool take_facts(const char *text, JudgedBoard *judged) {
    em_board *board = NULL;
    if (em_board_parse(text, judged->size, &board, NULL) != EM_OK)
        return false;
    judged->facts.fingerprint = em_board_fingerprint(board);
    judged->facts.height = em_board_height(board);
    judged->facts.width = em_board_width(board);
    em_board_free(board);
    return true;
}

static bool collect_optimum(const Reply *reply, void *user, Failure *failure) {
    Judging *judging = user;
    JudgedBoard *board = &judging->boards[reply->index];
    const char *path = judging->files.at[reply->index].path;
    Reply rest = *reply;
    char *mark = strpbrk(reply->text, STORED_MARK SOLVED_MARK);
    if (mark) {
        *board = (JudgedBoard){.offset = judging->texts.size, .size = (size_t)(mark - reply->text)};
        judging->solved += *mark == *SOLVED_MARK;
        rest.text = mark + 1;
        if (!spool_add(&judging->texts, reply->text, board->size))
            return fail_errno(failure, CODE_FAULT, NULL,
                              "write a temporary file in TMPDIR or /tmp");
        if (!take_facts(reply->text, board))
            return fail_memory(failure);
    }
    board->facts.path = path;
    ExitCode code = CODE_YES;
    json_t *result = solving_result(&rest, path, &code);
    const bool taken = take_result(result, code, board);
    json_decref(result);
    if (judging->settings->common.verbose && !judging->settings->common.quiet && !board->error)
        say("%s: best %d, bound %d", path, board->facts.optimum.best, board->facts.optimum.bound);
    return taken || fail_memory(failure);
}

bool find_optima(Judging *judging, Failure *failure) {
    const JudgeSettings *settings = judging->settings;
    const size_t count = judging->files.count;
    judging->boards = calloc(count, sizeof(JudgedBoard));
    if (!judging->boards)
        return fail_memory(failure);
    if (settings->references &&
        !(judging->references = references_read(settings->references, false, failure)))
        return false;
    const int jobs = settings->jobs ? settings->jobs : process_cores();
    const bool bar = !settings->common.quiet && !settings->common.verbose;
    if (!runner_run(&(Tasks){bar, count, jobs, find_optimum, collect_optimum, judging}, failure))
        return false;
    if (settings->references && judging->solved && !settings->common.quiet && !signals_caught())
        say("%s: note: no reference for %zu of %zu boards, so solved on the spot",
            input_name(settings->references), judging->solved, count);
    return true;
}

bool match_baseline(Judging *judging, Failure *failure) {
    size_t found = 0;
    for (size_t i = 0; i < judging->files.count; i++) {
        JudgedBoard *board = &judging->boards[i];
        if (!board->error)
            board->facts.before = baseline_find(&judging->baseline, &board->facts);
        found += board->facts.before != NULL;
    }
    return baseline_check_cover(&judging->baseline, found, judging->files.count, failure);
}
