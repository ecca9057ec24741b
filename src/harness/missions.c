/* `missions`: the contest's total score, of the solver's answers or of a folder's. */
#include "commands/missions.h"
#include "cli/input.h"
#include "commands/check.h"
#include "harness/pairing.h"
#include "harness/pool.h"
#include "harness/solving.h"
#include "os/signals.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    CommonSettings common;
    const char *table, *answers, *out;
    bool certificates, lenient;
} MissionsSettings;

typedef struct {
    const MissionsSettings *settings;
    FoundFiles boards;
    Pairing pairing;
    Scores scores;
    Output output;
    ExitCode code; /* the worst of the solves */
} Contest;

static bool read_missions(Contest *contest, Failure *failure) {
    const MissionsSettings *settings = contest->settings;
    Scores *scores = &contest->scores;
    Numbers *const numbers = found_numbers(&contest->boards);
    if (!numbers)
        return fail_memory(failure);
    bool read = scores_read_table(scores, &settings->common, failure);
    for (size_t i = 0; read && i < contest->boards.count; i++)
        read = scores_assign(scores, contest->boards.at[i].path, i, &numbers[i], failure);
    free(numbers);
    return read && scores_read_boards(scores, &settings->common, failure);
}

static bool prepare(Contest *contest, Failure *failure) {
    const MissionsSettings *settings = contest->settings;
    const char *folder = settings->answers ? settings->answers : settings->out;
    if (settings->answers && settings->out)
        return fail(failure, CODE_USAGE, NULL, "give either --answers or --out, not both");
    if (settings->certificates && !settings->out)
        return fail(failure, CODE_USAGE, NULL, "--certificates needs --out DIR to write them in");
    if (settings->answers && !folder_exists(settings->answers))
        return fail(failure, CODE_USAGE, settings->answers, "not a folder of answers");
    return found_boards(&settings->common, (BoardSearch){folder, NULL, true}, &contest->boards,
                        failure) &&
           output_prepare(&contest->output, settings->common.output, CONTENTS_REPORT, failure) &&
           read_missions(contest, failure) &&
           (!settings->out || output_make_folder(settings->out, failure));
}

/* ---- Scoring a folder ---- */

/* The strongest of the mission's answers counts, or the first if none is valid. */
static bool score_answer(Contest *contest, Mission *mission, Failure *failure) {
    const MissionsSettings *settings = contest->settings;
    const FoundFile *file, *best = NULL;
    char reason[CHECK_TEXT_SIZE] = "no answer";
    for (size_t rank = 0; (file = pairing_answer(&contest->pairing, mission->place, rank));
         rank++) {
        AnswerCheck check;
        if (!check_file(&settings->common, file->path, mission->board, settings->lenient, &check,
                        failure))
            return false;
        mission->has_rivals = rank > 0;
        if (best && check.verdict.strength <= mission->strength)
            continue;
        best = file;
        mission->strength = check.verdict.strength;
        check_describe(&check, reason);
    }
    mission->answer = best ? report_string(best->path) : NULL;
    mission->reason = mission->strength ? NULL : report_string(reason);
    return true;
}

static bool score_answers(Contest *contest, Failure *failure) {
    Scores *scores = &contest->scores;
    bool scored =
        pairing_make(contest->settings->answers, &contest->boards, &contest->pairing, failure);
    for (Mission *at = scores->missions; scored && at < scores->missions + scores->count; at++)
        scored = !at->path || score_answer(contest, at, failure);
    return scored;
}

/* ---- Solving ---- */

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
static void serve(const void *parsed, const Job *job) {
    const MissionsSettings *settings = parsed;
    MissionFiles files = {.paths = job->words};
    Solving solving = {settings->common, job, .keep = job->words[0] ? keep_files : NULL,
                       .user = &files};
    solving.settings.search.start = job->start;
    solving.settings.search.certificate = settings->certificates;
    solving_run(&solving);
}

static bool out_path(const Contest *contest, const Mission *mission, const char *ending,
                     char path[PATH_SIZE]) {
    char name[32];
    (void)snprintf(name, sizeof name, "output%02d", mission->scoring.mission);
    return path_join(path, contest->settings->out, name, ending);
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
        const bool named = (out_path(contest, mission, ".txt", answer) &&
                            out_path(contest, mission, ".cert", certificate)) ||
                           fail_errno(&failure, CODE_USAGE, settings->out, "write");
        if (!named || (holds_board(answer) && !replacing_allows(answer, CONTENTS_ANSWER, &failure)))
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
    (void)failure;
    Contest *contest = user;
    Mission *mission = &contest->scores.missions[index];
    char answer[PATH_SIZE];
    if (line_has_failed(line))
        mission->reason = json_incref(json_object_get(line, "message"));
    else if (mission->path)
        mission->line = json_incref(line);
    mission->strength = report_int(line, "strength");
    if (mission->strength && contest->settings->out && out_path(contest, mission, ".txt", answer))
        mission->answer = report_string(answer);
    const ExitCode code = line_code(line);
    if (code > contest->code && (code != CODE_LIMIT || mission->strength < mission->scoring.beta))
        contest->code = code;
    return true;
}

static bool write_scores(Contest *contest, Failure *failure) {
    contest->scores.skipped = contest->boards.skipped;
    if (contest->settings->common.json)
        return report_write(&contest->output, scores_json(&contest->scores), failure);
    Text text = {0};
    scores_print(&text, &contest->scores);
    return output_text(&contest->output, &text, failure);
}

static ExitCode run_missions(void *parsed) {
    static Mission missions[EM_MAX_MISSIONS];
    const MissionsSettings *settings = parsed;
    Contest contest = {settings, .scores = {settings->table, settings->common.search.verify,
                                            .missions = missions}};
    const int jobs = settings->common.search.threads > 1 ? 1 : system_cores();
    Failure failure;
    const bool done =
        prepare(&contest, &failure) &&
        (settings->answers
             ? score_answers(&contest, &failure)
             : pool_run(&(Tasks){&settings->common, (size_t)contest.scores.count, jobs, false,
                                 prepare_mission, collect_mission, &contest},
                        &failure)) &&
        write_scores(&contest, &failure);
    if (contest.code == CODE_YES && !scores_are_full(&contest.scores))
        contest.code = CODE_NO;
    const ExitCode code = done ? contest.code : report_failure(&settings->common, &failure);
    scores_free(&contest.scores);
    pairing_free(&contest.pairing);
    found_free(&contest.boards);
    signals_die_if_caught();
    return code;
}

static const Option OPTIONS[] = {
    {OPTION(MissionsSettings, table, AS_TEXT("FILE"),
            "take the missions from this table, not the contest's")},
    {OPTION(MissionsSettings, answers, AS_TEXT("DIR"),
            "score the answers in DIR, and solve nothing")},
    {OPTION(MissionsSettings, out, AS_TEXT("DIR"), "write each answer as DIR/outputNN.txt")},
    {OPTION(MissionsSettings, certificates, AS_SWITCH(), "write each proof as DIR/outputNN.cert")},
    {OPTION(MissionsSettings, lenient, AS_SWITCH(),
            "forgive in an answer what is forgiven in a board")},
    {.kind = 0}};

const Command MISSIONS_COMMAND = {
    .name = "missions",
    .usage = "[--table FILE] [--answers DIR | --out DIR] [OPTIONS] PATH...",
    .summary = "solve or score the missions, and give the total",
    .details =
        "Pairs each board with the mission whose number is in its name, proves whether that\n"
        "mission's beta is reachable, and prints the scores and their total. A PATH is a\n"
        "board or a folder of them. Exits 0 at full marks, and 1 below.",
    .options = {sizeof(MissionsSettings), {{OPTIONS, 0}, SEARCH_GROUPS}, FOR_MISSIONS},
    .min_operands = 1,
    .max_operands = INT_MAX,
    .run = run_missions,
    .serve = serve};
