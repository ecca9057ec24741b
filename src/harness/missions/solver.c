/* `missions` by itself: solves each board, and with --out writes the answers and their proofs. */
#include "cli/input.h"
#include "harness/missions/contest.h"
#include "harness/solving.h"

#include <string.h>

typedef struct {
    const char *const
        *paths;        /* the job's words: of the answer and, if asked for, the certificate */
    uv_stat_t written; /* the answer's file, as this job has left it */
} MissionFiles;

/* The name of the file tells only a number, so even an answer that is valid here may be another
 * board's best. Without a board it is not weighed, and is always kept. It was this job's start, so
 * the new answer is no weaker. */
static bool keep_files(const Outcome *outcome, const json_t *line, void *user, Failure *failure) {
    (void)line;
    MissionFiles *const files = user;
    const char *const *paths = files->paths, *proof = outcome->certificate;
    Output output;
    if (!output_locate(&output, paths[0], CONTENTS_ANSWER, NULL, failure))
        return false;
    output.written = &files->written;
    return output_answer(&output, outcome->answer, failure) &&
           (!paths[1] || !proof ||
            (output_locate(&output, paths[1], CONTENTS_CERTIFICATE, outcome->board, failure) &&
             output_write(&output, proof, strlen(proof), failure)));
}

/* The optimum decides whether beta is reachable, and scores best where it is not. */
void serve_solver(const MissionsSettings *settings, const Job *job) {
    MissionFiles files = {.paths = job->words};
    Solving solving = {settings->common, job, .keep = job->words[0] ? keep_files : NULL,
                       .user = &files};
    solving.settings.search.start = job->start;
    solving.settings.search.certificate = settings->certificates;
    solving_run(&solving);
}

/* An earlier answer in the folder is the start, so that a stopped run is continued. */
static json_t *prepare_mission(size_t index, Text *job, void *user) {
    const Contest *contest = user;
    const MissionsSettings *settings = contest->settings;
    const Mission *mission = &contest->scores.missions[index];
    char answer[PATH_SIZE], certificate[PATH_SIZE];
    em_answer *start = NULL;
    Failure failure;
    if (!mission->path)
        return json_null();
    if (settings->out) {
        const AnswerSlot slot = slot_of(contest, mission);
        if (!gathering_path(&slot, ".cert", certificate, &failure) ||
            !gathering_answer_path(&slot, answer, &failure))
            return pool_refuse(mission->path, &failure);
        (void)input_start(&QUIET, answer, mission->board, &start, &(int){0}, &failure);
    }
    job_begin(job, mission->path, mission->board, start);
    if (settings->out)
        job_add(job, answer);
    if (settings->out && settings->certificates)
        job_add(job, certificate);
    em_answer_free(start);
    return NULL;
}

static bool collect_mission(size_t index, json_t *line, void *user, Failure *failure) {
    Contest *contest = user;
    Mission *mission = &contest->scores.missions[index];
    const AnswerSlot slot = slot_of(contest, mission);
    char answer[PATH_SIZE];
    if (line_has_failed(line))
        mission->reason = json_incref(json_object_get(line, "message"));
    else if (mission->path)
        mission->line = json_incref(line);
    mission->strength = report_int(line, "strength");
    if (mission->strength && slot.folder && gathering_path(&slot, ".txt", answer, failure))
        mission->answer = report_string(answer);
    const ExitCode code = line_code(line);
    if (code > contest->code && (code != CODE_LIMIT || mission->strength < mission->scoring.beta))
        contest->code = code;
    return true;
}

bool score_solver(Contest *contest, Failure *failure) {
    const MissionsSettings *settings = contest->settings;
    return pool_run(&(Tasks){&settings->common, (size_t)contest->scores.count,
                             solver_jobs(settings), false, prepare_mission, collect_mission,
                             contest},
                    failure);
}
