#include "harness/batch/resume.h"

#include "cli/input.h"
#include "harness/batch/store.h"
#include "harness/solving.h"

#include <stdlib.h>

typedef struct {
    const BatchSettings *settings;
    const Job *job;
    StoredFiles stored;
    Reference earlier;
    char *certificate; /* the earlier result's, verified, or NULL */
    em_claim claim;    /* what that shows */
    em_answer *kept;   /* from the answer file, which may be stronger than the result; or NULL */
    int kept_strength, start_strength;
    bool believed; /* the earlier result's bound has not been proved in this run */
} Resuming;

static bool certifies(const BatchSettings *settings) {
    return settings->certificates || settings->common.search.verify;
}

/* With certificates this is not needed, since only a certified bound is then used. */
static void examine_bound(Resuming *resuming) {
    const Job *job = resuming->job;
    const int optimum = reference_prove_again(&resuming->earlier, job->board, job->path);
    resuming->believed = optimum == NOT_PROVED_AGAIN;
    if (optimum > resuming->earlier.bound)
        reference_free(&resuming->earlier);
}

static bool recall(Resuming *resuming, Failure *failure) {
    const Job *job = resuming->job;
    StoredFiles *stored = &resuming->stored;
    if (!store_locate(resuming->settings->out, job->words[0], job->board, stored, failure))
        return false;
    if (!reference_improve_from(&resuming->earlier, job->board, stored->result))
        return fail(failure, CODE_USAGE, stored->result,
                    "written by a later release of exactmirrors, and left as it is");
    for (int i = 1; i < JOB_MOST_WORDS && job->words[i]; i++)
        if (!paths_are_same(job->words[i], stored->result))
            (void)reference_improve_from(&resuming->earlier, job->board, job->words[i]);
    (void)input_start(&QUIET, stored->answer, job->board, &resuming->kept, &resuming->kept_strength,
                      &(Failure){0});
    if (resuming->earlier.line && !certifies(resuming->settings))
        examine_bound(resuming);
    if (resuming->earlier.line && (certifies(resuming->settings) || resuming->settings->fresh))
        resuming->certificate = store_certificate(&resuming->earlier, job->board, &resuming->claim);
    return true;
}

static bool has_stronger_start(const Resuming *resuming, int strength) {
    return resuming->start_strength > strength || resuming->kept_strength > strength;
}

/* Under --fresh a stored result stays if it is the better. A stored certificate stays for as long
 * as it shows the result's bound. */
static bool keep(const Outcome *outcome, const json_t *line, void *user, Failure *failure) {
    const Resuming *resuming = user;
    const Reference *earlier = &resuming->earlier;
    if (resuming->settings->fresh && earlier->line &&
        (has_stronger_start(resuming, outcome->strength) || earlier->strength > outcome->strength ||
         (earlier->strength == outcome->strength && earlier->bound < outcome->bound)))
        return true;
    const char *certificate =
        resuming->claim.bound == outcome->bound ? resuming->certificate : NULL;
    if (resuming->settings->certificates && outcome->certificate)
        certificate = outcome->certificate;
    return store_put(&resuming->stored, line, outcome->answer, certificate, failure);
}

static bool is_reusable(const Resuming *resuming) {
    const Reference *earlier = &resuming->earlier;
    const int open = earlier->bound - earlier->strength;
    if (!earlier->line || resuming->settings->fresh ||
        has_stronger_start(resuming, earlier->strength) ||
        (open &&
         (!earlier->strength || open > resuming->settings->common.search.gap * earlier->bound)))
        return false;
    const em_claim_kind proof = earlier->strength ? EM_CLAIM_OPTIMUM : EM_CLAIM_NO_BEAM;
    return !certifies(resuming->settings) ||
           (resuming->certificate && resuming->claim.number == earlier->bound &&
            resuming->claim.kind == (open ? EM_CLAIM_BOUND : proof));
}

static json_t *reuse(Resuming *resuming) {
    Reference *earlier = &resuming->earlier;
    Failure failure;
    report_add(&earlier->line, "board", report_string(resuming->job->path));
    /* A limit may have stopped only the making of a certificate. */
    report_add(&earlier->line, "stopped_by",
               json_pack("s?", earlier->strength == earlier->bound ? NULL : "gap"));
    if (!store_restore(&resuming->stored, earlier, resuming->certificate, &failure))
        return line_of_failure(resuming->job->path, &failure);
    (void)json_object_del(earlier->line, "verified");
    (void)json_object_del(earlier->line, "believed");
    if (resuming->believed)
        report_add(&earlier->line, "believed", json_true());
    if (resuming->settings->common.search.verify)
        report_add(&earlier->line, "verified", json_true());
    if (!resuming->settings->common.search.stats)
        (void)json_object_del(earlier->line, "stats");
    report_add(&earlier->line, "reused", json_true());
    return json_incref(earlier->line);
}

static void solve(Resuming *resuming) {
    const BatchSettings *settings = resuming->settings;
    const Reference *earlier = &resuming->earlier;
    Solving solving = {settings->common, resuming->job, .keep = settings->out ? keep : NULL,
                       .user = resuming};
    em_options *const options = &solving.settings.search;
    options->start = resuming->job->start;
    options->certificate = certifies(settings);
    if (!settings->fresh) {
        if (resuming->kept_strength > resuming->start_strength)
            options->start = resuming->kept;
        if (!has_stronger_start(resuming, earlier->strength))
            options->start = earlier->answer;
        const int certified = resuming->certificate ? resuming->claim.bound : 0;
        solving.bound = options->certificate ? certified : earlier->bound;
        solving.certificate = resuming->certificate;
        solving.believes_bound = resuming->believed;
    }
    solving_run(&solving);
}

void batch_serve(const void *settings, const Job *job) {
    em_verdict start = {0};
    if (job->start)
        (void)em_check(job->board, job->start, &start);
    Resuming resuming = {.settings = settings, .job = job, .start_strength = start.strength};
    Failure failure;
    if (resuming.settings->out && job->words[0] && !recall(&resuming, &failure))
        worker_reply(line_of_failure(job->path, &failure));
    else if (is_reusable(&resuming))
        worker_reply(reuse(&resuming));
    else
        solve(&resuming);
    free(resuming.certificate);
    em_answer_free(resuming.kept);
    reference_free(&resuming.earlier);
}
