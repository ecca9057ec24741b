#include "cli/runner/solving.h"

#include "os/signals.h"

#include <inttypes.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static const double SAVE_INTERVAL_SECONDS = 0.5;

typedef struct {
    const Solving *solving;
    Outcome saved; /* only its figures are used */
} SolvingState;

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

static json_t *result_json(const Solving *solving, const Outcome *outcome) {
    json_t *result = with_board(solving->path, outcome_json(outcome));
    report_add(&result, "fingerprint",
               json_sprintf("%016" PRIx64, em_board_fingerprint(solving->board)));
    return result;
}

/* Gives the outcome the best bound that counts. An earlier run's counts unless this run's beam,
 * which has been traced, is above it. With certificates, only one that a certificate shows does. */
static Outcome with_best_bound(const SolvingState *state, Outcome outcome) {
    const Solving *solving = state->solving;
    if (solving->certifies && !outcome.certificate)
        outcome.bound = search_trivial_bound(solving->board);
    if (solving->bound > 0 && solving->bound >= outcome.strength &&
        (solving->bound < outcome.bound || (solving->certifies && !outcome.certificate))) {
        outcome.bound = solving->bound;
        outcome.certificate = solving->certificate;
        outcome.verified = solving->certificate != NULL;
    }
    outcome.status = em_status_of(outcome.strength, outcome.bound, 0);
    if (outcome_settled(&outcome) && !solving->certifies)
        outcome.stopped_by = STOP_NONE;
    return outcome;
}

ExitCode solving_reply(int out, json_t *result, ExitCode code) {
    Failure ignored;
    return report_write(&(Output){.name = "", .stream = out}, result, &ignored) ? code : CODE_FAULT;
}

ExitCode solving_fail(int out, const char *path, const Failure *failure) {
    Failure named = *failure;
    named.file = named.file ? named.file : path;
    failure_print(&named);
    return solving_reply(out, with_board(path, failure_json(&named)), named.code);
}

/* A failure to save is passed over: there may be room again by the end, where it counts. */
static void save(const Solving *solving, const Outcome *outcome) {
    json_t *result = result_json(solving, outcome);
    Failure ignored;
    if (result && solving->keep)
        (void)solving->keep(outcome, result, solving->user, &ignored);
    json_decref(result);
}

/* A solver that has failed keeps its traced beam, but its bound is not trusted. */
static void salvage(const Outcome *found, void *user) {
    const SolvingState *state = user;
    Outcome outcome = *found;
    outcome.bound = search_trivial_bound(state->solving->board);
    outcome.certificate = NULL;
    outcome.verified = false;
    outcome = with_best_bound(state, outcome);
    save(state->solving, &outcome);
}

static void observe(const Outcome *so_far, void *user) {
    SolvingState *state = user;
    const Solving *solving = state->solving;
    const Outcome outcome = with_best_bound(state, *so_far);
    const Outcome *saved = &state->saved;
    if (!solving->keep || !outcome.answer ||
        outcome.seconds < saved->seconds + SAVE_INTERVAL_SECONDS ||
        (outcome.strength == saved->strength && outcome.bound == saved->bound))
        return;
    state->saved = outcome;
    save(solving, &outcome);
}

static ExitCode abandon(const Failure *failure, void *user) {
    const Solving *solving = ((const SolvingState *)user)->solving;
    return solving_fail(solving->out, solving->path, failure);
}

static ExitCode deliver(const Outcome *found, void *user) {
    const Solving *solving = ((const SolvingState *)user)->solving;
    const Outcome outcome = with_best_bound(user, *found);
    json_t *result = result_json(solving, &outcome);
    Failure failure;
    fail_memory(&failure);
    if (!result || (solving->keep && !solving->keep(&outcome, result, solving->user, &failure))) {
        json_decref(result);
        return abandon(&failure, user);
    }
    const ExitCode code = outcome_code(&outcome, solving->settings->memory_limit != 0);
    if (code == CODE_FAULT)
        say("%s: out of memory", solving->path);
    return solving_reply(solving->out, result, code == CODE_NO ? CODE_YES : code);
}

static void before_exit(ExitCode code, void *user) {
    runner_last_reply(((const SolvingState *)user)->solving->out, code);
}

ExitCode solving_run(const Solving *solving) {
    SolvingState state = {.solving = solving};
    return search_run(&(SearchRequest){.settings = solving->settings,
                                       .observe = observe,
                                       .deliver = deliver,
                                       .abandon = abandon,
                                       .salvage = salvage,
                                       .before_exit = before_exit,

                                       .user = &state,
                                       .certifies = solving->certifies,
                                       .board = solving->board,
                                       .start = solving->start});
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

json_t *solving_result(const Reply *reply, const char *path, ExitCode *code) {
    const size_t size = strlen(reply->text);
    size_t last = size ? size - 1 : 0;
    while (last > 0 && reply->text[last - 1] != '\n')
        last--;
    json_t *result = reply->died ? NULL : json_loads(reply->text + last, 0, NULL);
    (void)file_put(STDERR_FILENO, reply->text, result || reply->text[last] == '{' ? last : size);
    if (result) {
        *code = (ExitCode)reply->status;
        return result;
    }
    const bool interrupted = reply->died && signals_caught() && WIFSIGNALED(reply->status);
    *code = interrupted ? CODE_LIMIT : CODE_FAULT;
    return interrupted ? NULL : death_json(reply->died ? reply->status : reply->status << 8, path);
}
