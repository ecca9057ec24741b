#include "cli/many/attempt.h"

#include "board/fingerprint.h"
#include "cli/search.h"
#include "os/signals.h"

#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static const double SAVE_INTERVAL_SECONDS = 0.5;

typedef struct {
    const Attempt *attempt;
    Outcome saved; /* only its figures are used */
} Solving;

/* `board` leads, so that a reader of the line sees it first. Takes over the object. */
static json_t *with_board(const char *path, json_t *object) {
    json_t *result = json_pack("{si so}", "schema", REPORT_SCHEMA, "board", report_string(path));
    const bool joined = json_object_update(result, object) == 0;
    json_decref(object);
    if (joined)
        return result;
    json_decref(result);
    return NULL;
}

static json_t *result_json(const Attempt *attempt, const Outcome *outcome) {
    const Fingerprint fingerprint = board_fingerprint(attempt->board);
    json_t *result = with_board(attempt->path, outcome_json(outcome));
    report_add(&result, "fingerprint", json_string(fingerprint.text));
    return result;
}

/* A short run must not lose the bound of a long one. */
static Outcome with_earlier_bound(const Attempt *attempt, Outcome outcome) {
    if (attempt->bound == 0 || attempt->bound >= outcome.bound || attempt->bound < outcome.strength)
        return outcome;
    outcome.bound = attempt->bound;
    if (outcome.bound == outcome.strength) {
        outcome.status = EM_STATUS_OPTIMAL;
        if (!attempt->certifies)
            outcome.stopped_by = STOP_NONE;
    }
    return outcome;
}

ExitCode attempt_answer(int out, json_t *result, ExitCode code) {
    Failure ignored;
    return report_write(&(Output){.name = "", .stream = out}, result, &ignored) ? code : CODE_FAULT;
}

ExitCode attempt_fail(int out, const char *path, const Failure *failure) {
    Failure named = *failure;
    named.file = named.file ? named.file : path;
    failure_print(&named);
    return attempt_answer(out, with_board(path, failure_json(&named)), named.code);
}

static void observe(const Outcome *so_far, void *user) {
    Solving *solving = user;
    const Attempt *attempt = solving->attempt;
    const Outcome outcome = with_earlier_bound(attempt, *so_far);
    const Outcome *saved = &solving->saved;
    if (!attempt->keep || !outcome.answer ||
        outcome.seconds < saved->seconds + SAVE_INTERVAL_SECONDS ||
        (outcome.strength == saved->strength && outcome.bound == saved->bound))
        return;
    solving->saved = outcome;
    json_t *result = result_json(attempt, &outcome);
    Failure ignored; /* there may be room again by the end, where a failure counts */
    if (result)
        (void)attempt->keep(&outcome, result, attempt->user, &ignored);
    json_decref(result);
}

static ExitCode abandon(const Failure *failure, void *user) {
    const Attempt *attempt = ((const Solving *)user)->attempt;
    return attempt_fail(attempt->out, attempt->path, failure);
}

static ExitCode deliver(const Outcome *found, void *user) {
    const Attempt *attempt = ((const Solving *)user)->attempt;
    const Outcome outcome = with_earlier_bound(attempt, *found);
    json_t *result = result_json(attempt, &outcome);
    Failure failure;
    fail_memory(&failure);
    if (!result || (attempt->keep && !attempt->keep(&outcome, result, attempt->user, &failure))) {
        json_decref(result);
        return abandon(&failure, user);
    }
    const ExitCode code = outcome_code(&outcome, attempt->settings->memory_limit != 0);
    if (code == CODE_FAULT)
        say("%s: out of memory", attempt->path);
    return attempt_answer(attempt->out, result, code == CODE_NO ? CODE_YES : code);
}

void attempt_run(const Attempt *attempt) {
    Solving solving = {.attempt = attempt};
    search_run(&(SearchRequest){.settings = attempt->settings,
                                .observe = observe,
                                .deliver = deliver,
                                .abandon = abandon,
                                .user = &solving,
                                .certifies = attempt->certifies,
                                .board = attempt->board,
                                .start = attempt->start});
}

static json_t *death_json(int status, const char *path) {
    Failure failure;
    if (WIFSIGNALED(status))
        fail(&failure, CODE_FAULT, path, "the solver died of signal %d (%s)", WTERMSIG(status),
             strsignal(WTERMSIG(status)));
    else
        fail(&failure, CODE_FAULT, path, "the solver exited with status %d and no result",
             WEXITSTATUS(status));
    failure_print(&failure);
    return with_board(path, failure_json(&failure));
}

/* A worker that has written its result may still have died of a signal. */
static ExitCode code_of(int status, const json_t *result) {
    if (WIFEXITED(status))
        return WEXITSTATUS(status) < CODE_FAULT ? (ExitCode)WEXITSTATUS(status) : CODE_FAULT;
    const json_t *stopped_by = json_object_get(result, "stopped_by");
    if (!stopped_by)
        return CODE_FAULT;
    return json_is_null(stopped_by) ? CODE_YES : CODE_LIMIT;
}

json_t *attempt_result(const Finished *finished, const char *path, ExitCode *code) {
    size_t last = finished->size ? finished->size - 1 : 0;
    while (last > 0 && finished->output[last - 1] != '\n')
        last--;
    json_t *result = json_loadb(finished->output + last, finished->size - last, 0, NULL);
    (void)file_put(STDERR_FILENO, finished->output, result ? last : finished->size);
    if (result) {
        *code = code_of(finished->status, result);
        return result;
    }
    const bool interrupted = signals_caught() && WIFSIGNALED(finished->status);
    *code = interrupted ? CODE_LIMIT : CODE_FAULT;
    return interrupted ? NULL : death_json(finished->status, path);
}
