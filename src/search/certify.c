#include "search/certify.h"

#include "certificate/checker/verify.h"
#include "certificate/writer/writer.h"

#include <assert.h>
#include <string.h>

/* The argument shows that no beam is stronger than both `proved` and the cutoff. */
static void write_certificate(SearchThread *thread, const Cases *cases, bool by_rooms, int proved) {
    Incumbent *const incumbent = thread->incumbent;
    em_result *const result = &incumbent->result;
    if (incumbent->failure && incumbent->failure != OUT_OF_MEMORY)
        return;
    meter_enter(&thread->meter, EM_PHASE_CERTIFICATE);
    const int bound =
        incumbent_reaches_target(incumbent) ? result->bound : larger(proved, incumbent->cutoff);
    const Conclusion conclusion = {status_of(result->strength, bound, result->target),
                                   result->target, bound, result->answer};
    const Argument argument = {thread->graph, cases->all.at[0],
                               cases->model ? cases->model->rows : NULL, by_rooms};
    char *const text =
        certificate_write(thread->arena, thread->problem->board, &conclusion, &argument);
    pthread_mutex_lock(&incumbent->lock);
    assert(bound >= result->strength);
    result_replace_bound(result, bound);
    result->certificate = text;
    pthread_mutex_unlock(&incumbent->lock);
}

/* A solve that has stopped within its gap needs a proof of only the bound that it has reached, so
 * the cutoff rises to that. */
void certify_by_cases(SearchThread *thread, Cases *cases) {
    Incumbent *const incumbent = thread->incumbent;
    if (incumbent->result.stopped_by == EM_STOP_GAP)
        incumbent->cutoff = incumbent->result.bound;
    write_certificate(thread, cases, false,
                      incumbent_reaches_target(incumbent) ? 0 : cases_prove(cases));
}

void certify_by_rooms(SearchThread *thread, const Cases *cases, int bound) {
    write_certificate(thread, cases, true, bound);
}

typedef struct {
    Limits *limits;
    bool ended;
} Check;

static bool check_must_end(void *context) {
    Check *const check = context;
    return check->ended = limits_end_solve(check->limits);
}

static bool is_claim_of(const em_claim *claim, const em_result *result) {
    if (claim->kind == EM_CLAIM_REACHABLE)
        return claim->strength >= result->target;
    return claim->bound == result->bound || claim->bound == result->target - 1;
}

void verify_result(SearchThread *thread) {
    Incumbent *const incumbent = thread->incumbent;
    const char *const text = incumbent->result.certificate;
    if (!text)
        return;
    meter_enter(&thread->meter, EM_PHASE_VERIFY);
    Check check = {&incumbent->limits, false};
    em_claim claim = {0};
    em_error error;
    const em_code code = verify_certificate(thread->problem->board, text, strlen(text),
                                            check_must_end, &check, &claim, &error);
    if (check.ended)
        return;
    if (code == EM_ERROR_MEMORY)
        arena_fail(thread->arena, OUT_OF_MEMORY);
    if (code != EM_OK || !is_claim_of(&claim, &incumbent->result))
        arena_fail(thread->arena, "the checker has rejected the result's certificate");
    pthread_mutex_lock(&incumbent->lock);
    incumbent->result.verified = true;
    pthread_mutex_unlock(&incumbent->lock);
}
