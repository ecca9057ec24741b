/* `missions`: the contest's total score, of the solver's answers or of a folder's. */
#include "cli/commands.h"
#include "cli/finding.h"
#include "cli/input.h"
#include "cli/runner/numbers.h"
#include "cli/runner/solving.h"
#include "cli/scoring.h"
#include "os/process.h"
#include "os/signals.h"
#include "os/walk.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    CommonSettings common;
    SearchSettings search;
    const char *table, *answers, *out;
    bool lenient;
} MissionsSettings;

typedef struct {
    em_scoring scoring;
    const char *path; /* of its board; NULL if it has none */
    em_board *board;
    const char *answer; /* with --answers; NULL if it has none */
    int strength, bound;
    bool solved; /* the solver has given `bound` */
    char reason[FINDING_TEXT_SIZE];
} Mission;

typedef struct {
    const MissionsSettings *settings;
    BoardFiles boards, answers;
    Mission missions[EM_MAX_MISSIONS];
    int count;
    Output output;
    ExitCode code; /* the worst of the solves */
} Contest;

/* ---- Pairing ---- */

/* Two files with one number are refused, since either choice might be wrong. */
static bool only_file(const BoardFiles *files, int number, const char **path, Failure *failure) {
    const size_t first = find_number(files, number, 0);
    const size_t second = first < files->count ? find_number(files, number, first + 1) : first;
    *path = first < files->count ? files->at[first].path : NULL;
    return second == files->count ||
           fail(failure, CODE_USAGE, files->at[second].path,
                "mission %d is named twice: by this and by %s", number, *path);
}

static bool check_names(const BoardFiles *boards, const em_table *table, Failure *failure) {
    for (size_t i = 0; i < boards->count; i++) {
        const char *path = boards->at[i].path;
        const int number = name_number(path);
        if (number < 0)
            return fail(failure, CODE_USAGE, path, "its name has %s, so its mission is unknown",
                        number == NO_NUMBER ? "no number" : "several numbers");
        if (!em_table_find(table, number, NULL))
            return fail(failure, CODE_USAGE, path, "there is no mission %d", number);
    }
    return true;
}

static bool pair_up(Contest *contest, const em_table *table, Failure *failure) {
    const MissionsSettings *settings = contest->settings;
    for (em_scoring scoring; em_table_row(table, contest->count, &scoring);) {
        Mission *mission = &contest->missions[contest->count++];
        mission->scoring = scoring;
        if (!only_file(&contest->boards, scoring.mission, &mission->path, failure) ||
            !only_file(&contest->answers, scoring.mission, &mission->answer, failure) ||
            !output_spares(&contest->output, mission->answer, "an answer", failure) ||
            (mission->path &&
             !input_mission_board(&settings->common, mission->path, table ? 0 : scoring.mission,
                                  &mission->board, failure)))
            return false;
        if (!mission->path)
            (void)snprintf(mission->reason, sizeof mission->reason, "no board");
    }
    return true;
}

static bool prepare(Contest *contest, Failure *failure) {
    const MissionsSettings *settings = contest->settings;
    if (settings->answers && settings->out)
        return fail(failure, CODE_USAGE, NULL, "give either --answers or --out, not both");
    if (settings->search.gap >= 0 || settings->search.stats)
        return fail(failure, CODE_USAGE, NULL,
                    "missions asks yes or no of many boards, so it takes no --gap or --stats");
    if (settings->answers && !folder_exists(settings->answers))
        return fail(failure, CODE_USAGE, settings->answers, "not a folder of answers");
    em_table *table = NULL;
    const bool ready =
        scoring_read_table(settings->table, &table, failure) &&
        boards_collect(&settings->common, settings->answers ? settings->answers : settings->out,
                       &contest->boards, failure) &&
        check_names(&contest->boards, table, failure) &&
        (!settings->answers ||
         numbered_answers(settings->answers, &contest->boards, &contest->answers, failure)) &&
        output_prepare(&contest->output, settings->common.output, failure) &&
        output_spares(&contest->output, settings->table, "the table", failure) &&
        boards_spared(NULL, &contest->boards, &contest->output, failure) &&
        pair_up(contest, table, failure) &&
        (!settings->out || output_make_folder(settings->out, failure));
    em_table_free(table);
    return ready;
}

/* ---- Scoring a folder ---- */

static bool score_answer(const MissionsSettings *settings, Mission *mission, Failure *failure) {
    Finding finding;
    if (!mission->answer) {
        (void)snprintf(mission->reason, sizeof mission->reason, "no answer");
        return true;
    }
    if (!finding_make(&settings->common, mission->answer, mission->board, settings->lenient,
                      &finding, failure))
        return false;
    mission->strength = finding.verdict.strength;
    finding_describe(&finding, mission->reason);
    return true;
}

/* ---- Solving ---- */

typedef struct {
    Output output;
    char path[PATH_MAX];
} AnswerFile;

static bool keep_answer(const Outcome *outcome, const json_t *result, void *user,
                        Failure *failure) {
    (void)result;
    return outcome_write(outcome, false, &((const AnswerFile *)user)->output, failure);
}

/* An earlier answer in the folder is the start, so that a stopped run never replaces a better one.
 */
static bool open_answer(const Contest *contest, const Mission *mission, AnswerFile *file,
                        em_answer **start, Failure *failure) {
    char name[32];
    int strength;
    (void)snprintf(name, sizeof name, "output%02d", mission->scoring.mission);
    if (!path_join(file->path, contest->settings->out, name, ".txt"))
        return fail_errno(failure, CODE_USAGE, contest->settings->out, "write");
    (void)input_start(&(CommonSettings){.quiet = true}, file->path, mission->board, start,
                      &strength, failure);
    return output_prepare(&file->output, file->path, failure) &&
           boards_spared(NULL, &contest->boards, &file->output, failure);
}

/* The optimum decides whether beta is reachable, and scores best where it is not. */
static ExitCode solve_mission(size_t index, int out, void *user) {
    const Contest *contest = user;
    const MissionsSettings *settings = contest->settings;
    const Mission *mission = &contest->missions[index];
    static AnswerFile file;
    em_answer *start = NULL;
    Failure failure;
    if (!mission->board)
        return CODE_YES;
    const ExitCode code =
        settings->out && !open_answer(contest, mission, &file, &start, &failure)
            ? solving_fail(out, mission->path, &failure)
            : solving_run(&(Solving){&settings->search, mission->path, mission->board, out, start,
                                     .certifies = settings->search.verify,
                                     .keep = settings->out ? keep_answer : NULL, .user = &file});
    em_answer_free(start);
    return code;
}

static bool collect_mission(const Reply *reply, void *user, Failure *failure) {
    (void)failure;
    Contest *contest = user;
    Mission *mission = &contest->missions[reply->index];
    if (!mission->board)
        return true;
    ExitCode code = CODE_YES;
    json_t *result = solving_result(reply, mission->path, &code);
    mission->solved = json_unpack(result, "{si si}", "strength", &mission->strength, "bound",
                                  &mission->bound) == 0;
    const char *message = json_string_value(json_object_get(result, "message"));
    (void)snprintf(mission->reason, sizeof mission->reason, "%s", message ? message : "");
    em_text_clean(mission->reason, EM_CLEAN_PRINTABLE);
    json_decref(result);
    if (code == CODE_LIMIT && mission->strength >= mission->scoring.beta)
        code = CODE_YES;
    contest->code = code > contest->code ? code : contest->code;
    return true;
}

static bool find_strengths(Contest *contest, Failure *failure) {
    const MissionsSettings *settings = contest->settings;
    if (!settings->answers) {
        const int jobs = settings->search.threads > 1 ? 1 : process_cores();
        return runner_run(&(Tasks){!settings->common.quiet, (size_t)contest->count, jobs,
                                   solve_mission, collect_mission, contest},
                          failure);
    }
    for (int i = 0; i < contest->count; i++)
        if (contest->missions[i].board && !score_answer(settings, &contest->missions[i], failure))
            return false;
    return true;
}

/* ---- The report ---- */

static em_status reach_of(const Mission *mission) {
    return mission->solved ? em_status_of(mission->strength, mission->bound, mission->scoring.beta)
                           : EM_STATUS_UNKNOWN;
}

static json_t *tenths_json(int64_t tenths) {
    return json_real((double)tenths / 10);
}

static json_t *mission_json(const Mission *mission) {
    const em_scoring *scoring = &mission->scoring;
    const em_status reach = reach_of(mission);
    json_t *object = json_pack(
        "{si so si so so si si}", "mission", scoring->mission, "board",
        mission->path ? report_string(mission->path) : json_null(), "strength", mission->strength,
        "score", tenths_json(em_scoring_tenths(scoring, mission->strength)), "points",
        tenths_json(scoring->tenths), "alpha", scoring->alpha, "beta", scoring->beta);
    if (mission->solved)
        report_add(&object, "reachable",
                   reach == EM_STATUS_UNKNOWN ? json_null()
                                              : json_boolean(reach == EM_STATUS_REACHABLE));
    if (mission->reason[0])
        report_add(&object, "reason", report_string(mission->reason));
    return object;
}

static bool write_json(const Contest *contest, int64_t total, int64_t full, Failure *failure) {
    json_t *missions = json_array();
    for (int i = 0; i < contest->count; i++)
        report_append(&missions, mission_json(&contest->missions[i]));
    return report_write(&contest->output,
                        json_pack("{si ss so so so}", "schema", REPORT_SCHEMA, "status",
                                  total == full ? "full" : "partial", "total", tenths_json(total),
                                  "full", tenths_json(full), "missions", missions),
                        failure);
}

static void print_mission(FILE *stream, const Mission *mission) {
    const em_scoring *scoring = &mission->scoring;
    const em_status reach = reach_of(mission);
    const char *remark = !mission->solved                 ? mission->reason
                         : reach == EM_STATUS_REACHABLE   ? "beta reachable"
                         : reach == EM_STATUS_UNREACHABLE ? "beta unreachable"
                                                          : "beta undecided";
    (void)fprintf(stream, "%7d  %8d  %5d  %5d  %5s  %6s%s%s\n", scoring->mission, mission->strength,
                  scoring->alpha, scoring->beta,
                  tenths_text(em_scoring_tenths(scoring, mission->strength)).text,
                  tenths_text(scoring->tenths).text, *remark ? "  " : "", remark);
}

static bool write_table(const Contest *contest, int64_t total, int64_t full, Failure *failure) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    if (!stream)
        return fail_memory(failure);
    (void)fputs("mission  strength  alpha   beta  score  points\n", stream);
    for (int i = 0; i < contest->count; i++)
        print_mission(stream, &contest->missions[i]);
    (void)fprintf(stream, "total %s of %.15g\n", tenths_text(total).text, (double)full / 10);
    const bool written = fclose(stream) == 0 ? output_write(&contest->output, text, size, failure)
                                             : fail_memory(failure);
    free(text);
    return written;
}

static bool write_report(Contest *contest, Failure *failure) {
    int64_t total = 0, full = 0;
    for (int i = 0; i < contest->count; i++) {
        total += em_scoring_tenths(&contest->missions[i].scoring, contest->missions[i].strength);
        full += contest->missions[i].scoring.tenths;
    }
    if (contest->code == CODE_YES && total < full)
        contest->code = CODE_NO;
    return (contest->settings->common.json ? write_json : write_table)(contest, total, full,
                                                                       failure);
}

static ExitCode run_missions(const void *parsed) {
    static Contest contest;
    Failure failure;
    contest.settings = parsed;
    const bool done = prepare(&contest, &failure) && find_strengths(&contest, &failure) &&
                      write_report(&contest, &failure);
    const ExitCode code = done ? contest.code : report_failure(&contest.settings->common, &failure);
    for (int i = 0; i < contest.count; i++)
        em_board_free(contest.missions[i].board);
    boards_free(&contest.boards);
    boards_free(&contest.answers);
    signals_obey();
    return code;
}

static const Option OPTIONS[] = {
    {"table", "FILE", "take the missions from this table, not the contest's",
     AS_TEXT(MissionsSettings, table)},
    {"answers", "DIR", "score the answers in DIR, and solve nothing",
     AS_TEXT(MissionsSettings, answers)},
    {"out", "DIR", "write each answer as DIR/outputNN.txt", AS_TEXT(MissionsSettings, out)},
    {"lenient", NULL, "forgive in an answer what is forgiven in a board",
     AS_SWITCH(MissionsSettings, lenient)},
    {0}};

const Command MISSIONS_COMMAND = {
    .name = "missions",
    .usage = "[--table FILE] [--answers DIR | --out DIR] [OPTIONS] PATH...",
    .summary = "solve or score the missions, and give the total",
    .details =
        "Pairs each board with the mission whose number is in its name, proves whether that\n"
        "mission's beta is reachable, and prints the scores and their total. A PATH is a\n"
        "board or a folder of them. Exits 0 at full marks, and 1 below.",
    .groups = {{OPTIONS, 0}, {SEARCH_OPTIONS, offsetof(MissionsSettings, search)}},
    .settings_size = sizeof(MissionsSettings),
    .min_operands = 1,
    .max_operands = INT_MAX,
    .run = run_missions};
