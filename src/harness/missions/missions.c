/* The command `missions`: its options, and the order of its work. */
#include "commands/check.h"
#include "harness/judge/execution.h"
#include "harness/missions/contest.h"
#include "os/signals.h"

#include <stdlib.h>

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

static bool check_usage(const MissionsSettings *settings, Failure *failure) {
    static const char *const OF_RUN[] = {"--repeat", "--jobs", "--solve-time-limit", NULL};
    if (settings->answers && settings->run)
        return fail(failure, CODE_USAGE, NULL, "give either --run or --answers, not both");
    for (const char *const *flag = OF_RUN; *flag && !settings->run; flag++)
        if (settings_were_given(&settings->common, *flag))
            return fail(failure, CODE_USAGE, NULL, "%s goes with --run", *flag);
    if (settings->certificates && (settings->answers || settings->run))
        return fail(failure, CODE_USAGE, NULL,
                    "--certificates goes with the solver's answers, not with --%s",
                    settings->run ? "run" : "answers");
    if (settings->certificates && !settings->out)
        return fail(failure, CODE_USAGE, NULL, "--certificates needs --out DIR to write them in");
    if (settings->answers && !folder_exists(settings->answers))
        return fail(failure, CODE_USAGE, settings->answers, "not a folder of answers");
    if (settings->out && !settings->run && !settings->answers && gathering_has_begun(settings->out))
        return fail(failure, CODE_USAGE, settings->out,
                    "it gathers your own answers; give --run or --answers, or name another folder "
                    "for the solver's");
    if (settings->run)
        execution_note_repeats(&settings->common, settings->run, settings->repeat);
    return true;
}

static bool prepare(Contest *contest, Failure *failure) {
    const MissionsSettings *settings = contest->settings;
    const BoardSearch search = {settings->answers ? settings->answers : settings->out,
                                settings->out, true};
    return check_usage(settings, failure) &&
           found_boards(&settings->common, search, &contest->boards, failure) &&
           output_prepare(&contest->output, settings->common.output, CONTENTS_REPORT, failure) &&
           read_missions(contest, failure) &&
           (!settings->out || output_make_folder(settings->out, failure));
}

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
    const AnswerSlot slot = slot_of(contest, mission);
    return !slot.folder || !best ||
           gathering_offer_file(&slot, best->path, settings->lenient, failure);
}

static bool score_answers(Contest *contest, Failure *failure) {
    Scores *scores = &contest->scores;
    bool scored = pairing_make(contest->settings->answers, contest->settings->out, &contest->boards,
                               &contest->pairing, failure);
    for (Mission *at = scores->missions; scored && at < scores->missions + scores->count; at++)
        scored = !at->path || score_answer(contest, at, failure);
    return scored;
}

/* The user's own answers, of a folder or of a program. With --out, that folder is read before and
 * after. */
static bool score_user(Contest *contest, Failure *failure) {
    Scores *scores = &contest->scores;
    Mission *const end = scores->missions + scores->count;
    scores->folder = contest->settings->out;
    for (Mission *at = scores->missions; scores->folder && at < end; at++) {
        const AnswerSlot slot = slot_of(contest, at);
        if (at->path && !gathering_open(&slot, failure))
            return false;
        at->kept_before = at->path ? gathering_strength(&slot) : 0;
    }
    if (!(scores->command ? score_program : score_answers)(contest, failure))
        return false;
    for (Mission *at = scores->missions; scores->folder && at < end; at++) {
        const AnswerSlot slot = slot_of(contest, at);
        at->kept = at->path ? gathering_strength(&slot) : 0;
        at->kept_unlisted = at->kept && !gathering_lists(&slot, at->kept);
    }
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
                                            .missions = missions, .command = settings->run}};
    Failure failure;
    const bool done =
        prepare(&contest, &failure) &&
        (settings->answers || settings->run ? score_user : score_solver)(&contest, &failure) &&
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

static void serve(const void *parsed, const Job *job) {
    const MissionsSettings *settings = parsed;
    (settings->run ? serve_program : serve_solver)(settings, job);
}

static const Option OPTIONS[] = {
    {OPTION(MissionsSettings, table, AS_TEXT("FILE"),
            "take the missions from this table, not the contest's")},
    {OPTION(MissionsSettings, answers, AS_TEXT("DIR"),
            "score the answers in DIR, and solve nothing")},
    {OPTION(MissionsSettings, run, AS_TEXT("COMMAND"),
            "score this command, the board on standard input")},
    {OPTION(MissionsSettings, repeat, AS_WHOLE("N", 1, 1000000),
            "run it N times on each board, and score the best"),
     .initial = 1},
    {OPTION(MissionsSettings, jobs, AS_WHOLE("N", 1, 4096), "have N runs going at once"),
     .initial = 1},
    {OPTION(MissionsSettings, solve_time_limit, AS_SECONDS(),
            "with --run, for finding what a board allows"),
     .initial = 10},
    {OPTION(MissionsSettings, out, AS_TEXT("DIR"), "keep each best answer as DIR/outputNN.txt")},
    {OPTION(MissionsSettings, certificates, AS_SWITCH(), "write each proof as DIR/outputNN.cert")},
    {OPTION(MissionsSettings, lenient, AS_SWITCH(),
            "forgive in an answer what is forgiven in a board")},
    {.kind = 0}};

const Command MISSIONS_COMMAND = {
    .name = "missions",
    .usage = "[--run COMMAND | --answers DIR] [--out DIR] [OPTIONS] PATH...",
    .summary = "solve or score the missions, and give the total",
    .details =
        "Pairs each board with the mission whose number is in its name, proves whether that\n"
        "mission's beta is reachable, and prints the scores and their total. A PATH is a\n"
        "board or a folder of them. Exits 0 at full marks, and 1 below.\n\n"
        "With --run or --answers it scores your own answers instead, and --out gathers your\n"
        "strongest to each mission over any number of runs. With --run, --time-limit (then\n"
        "10 by default) and --memory-limit are for each run, and {seed} in COMMAND counts\n"
        "from --seed (then 1 by default).",
    .options = {sizeof(MissionsSettings), {{OPTIONS, 0}, SEARCH_GROUPS}, FOR_MISSIONS},
    .min_operands = 1,
    .max_operands = INT_MAX,
    .run = run_missions,
    .serve = serve};
