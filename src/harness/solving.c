#include "harness/solving.h"

#include <stdlib.h>

/* Makes the outcome one that can be stored, with an earlier run's bound and certificate if that
 * bound is the better. It then views the result that is returned, unless there is no memory. */
static em_result *merge_earlier_run(const Solving *solving, Outcome *outcome) {
    em_result *merged = outcome->result ? em_result_copy(outcome->result) : NULL;
    if (!merged)
        return NULL;
    em_result_conclude(merged, EM_STOP_NONE, solving->bound);
    outcome_view(outcome, merged);
    if (!outcome->certificate && outcome->bound == solving->bound) {
        outcome->certificate = solving->certificate;
        outcome->verified = solving->certificate != NULL;
    }
    return merged;
}

static json_t *line_of(const Solving *solving, const Outcome *outcome) {
    json_t *line = line_for(solving->job->path, outcome_json(outcome));
    report_add(&line, "fingerprint", report_fingerprint(em_board_fingerprint(solving->job->board)));
    return line;
}

/* A failure to save is passed over: there may be room again by the end, where it counts. */
static void save(const Solving *solving, Outcome outcome, bool is_last) {
    em_result *merged = merge_earlier_run(solving, &outcome);
    json_t *line = merged || is_last ? line_of(solving, &outcome) : NULL;
    if (line)
        (void)solving->keep(&outcome, line, solving->user, &(Failure){0});
    json_decref(line);
    em_result_free(merged);
}

/* A worker whose solver has failed is not trusted with another board. */
static void reply_with_failure(const Solving *solving, const Failure *failure) {
    worker_reply(line_of_failure(solving->job->path, failure));
    if (failure->code == CODE_FAULT)
        _Exit(CODE_YES);
}

/* What one board leaves allocated must not count against the next one's limit on memory. */
static void reply_with_result(const Solving *solving, const Outcome *found) {
    Outcome outcome = *found;
    em_result *merged = solving->bound ? merge_earlier_run(solving, &outcome) : NULL;
    json_t *line = line_of(solving, &outcome);
    if (solving->believes_bound && outcome.bound < found->bound)
        report_add(&line, "believed", json_true());
    Failure failure;
    fail_memory(&failure);
    if (!line || (solving->keep && !solving->keep(&outcome, line, solving->user, &failure))) {
        reply_with_failure(solving, &failure);
    } else {
        if (outcome_code(&outcome) == CODE_FAULT) {
            say("%s: out of memory", solving->job->path);
            report_add(&line, "exit_code", json_integer(CODE_FAULT));
        }
        worker_reply(json_incref(line));
    }
    if (solving->settings.memory_limit || outcome.out_of_memory)
        _Exit(CODE_YES);
    json_decref(line);
    em_result_free(merged);
}

static ExitCode report_search(LimitedSearch *search, void *user) {
    const Solving *const solving = user;
    Outcome outcome;
    while (search_wait(search, &outcome))
        if (solving->keep)
            save(solving, outcome, false);
    if (search_failure(search) && solving->keep && outcome.answer)
        save(solving, outcome, true);
    if (search_failure(search))
        reply_with_failure(solving, search_failure(search));
    else
        reply_with_result(solving, &outcome);
    return CODE_YES;
}

void solving_run(Solving *solving) {
    search_run(&(SearchRequest){&solving->settings, .board = solving->job->board}, report_search,
               solving);
}
