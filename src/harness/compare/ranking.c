/* The standings in words, and as JSON. */
#include "harness/compare/showing.h"

#include <string.h>

enum { MOST_COLUMNS = 5 }; /* the versions whose gap in each group is shown, without --all */

static const char BEST_OF_ALL[] = "best of all";

static size_t rank_of(const Standings *standings, const Version *version) {
    return (size_t)(version - standings->versions) + 1;
}

/* ---- JSON ---- */

static void add_figures(json_t **object, const Version *version) {
    report_add(object, "boards", report_count(version->sums.boards));
    report_add(object, "optimal", report_count(version->sums.optimal));
    report_add(object, "mean_gap", json_real(sums_mean(&version->sums)));
    report_add(object, "groups", groups_json(&version->groups));
}

static json_t *version_json(const Version *version) {
    const SavedReport *const report = &version->report;
    const Score *const runs = &version->runs;
    json_t *object = json_pack(
        "{so ss? so so so so sb}", "report", report_string(report->name), "command",
        *saved_command(report) ? saved_command(report) : NULL, "runs",
        report_count((size_t)runs->runs), "failed", report_count((size_t)runs->failures),
        "mean_seconds", report_mean(runs->seconds, (size_t)runs->timed), "left_out",
        report_count(report->count - version->sums.boards), "stopped", saved_was_stopped(report));
    add_figures(&object, version);
    return object;
}

static json_t *pair_json(json_t *object, const Version *first, const Version *second,
                         const Comparison *comparison) {
    report_add(&object, "report", report_string(first->report.name));
    report_add(&object, "against", report_string(second->report.name));
    comparison_report(&object, comparison);
    return object;
}

static size_t count_believed(const Standings *standings) {
    size_t count = 0;
    for (size_t i = 0; i < standings->board_count; i++)
        count += standings->boards[i].believed;
    return count;
}

json_t *ranking_json(const Standings *standings) {
    const BoardGroups *const groups = &standings->best_of_all.groups;
    json_t *ranking = json_array(), *neighbours = json_array(), *winners = json_array();
    json_t *best = json_object();
    for (const Version *at = standings->versions; at < standings->versions + standings->count;
         at++) {
        report_append(&ranking, version_json(at));
        if (rank_of(standings, at) < standings->count)
            report_append(&neighbours, pair_json(json_object(), at, at + 1, &at->to_next));
    }
    for (size_t i = 0; standings->winners && i < groups->count; i++) {
        const GroupWinner *const winner = &standings->winners[i];
        json_t *const group = json_pack("{ss so}", "by", GROUPING_NAMES[groups->at[i].by], "name",
                                        report_string(groups->at[i].name));
        report_append(&winners,
                      pair_json(group, winner->first, winner->second, &winner->comparison));
    }
    add_figures(&best, &standings->best_of_all);
    return json_pack("{si ss so so so so so so}", "schema", REPORT_SCHEMA, "status", "ranked",
                     "ranking", ranking, "neighbours", neighbours, "winners", winners,
                     "best_of_all", best, "unproved",
                     report_count(standings->best_of_all.sums.unproved), "believed",
                     report_count(count_believed(standings)));
}

/* ---- Words ---- */

static void print_figures(Text *text, const char *name, int width, const GapSums *sums) {
    column_show(text, width, name);
    text_print(text, "  %8s  %7zu  %5.1f%%", sums_mean_cell(sums).text, sums->optimal,
               100.0 * (double)sums->optimal / (double)sums->boards);
}

static void print_versions(Text *text, const Standings *standings) {
    int width = (int)strlen(BEST_OF_ALL);
    for (size_t i = 0; i < standings->count; i++)
        column_fit(&width, standings->versions[i].report.name);
    text_print(text, "\nrank  %-*s  mean gap  optimal   share  failed       time  command\n", width,
               "report");
    for (size_t i = 0; i < standings->count; i++) {
        const Version *const version = &standings->versions[i];
        const char *const command = saved_command(&version->report);
        text_print(text, "%4zu  ", i + 1);
        print_figures(text, version->report.name, width, &version->sums);
        text_print(text, "  %6.0f  %9s  ", version->runs.failures,
                   amount_cell(version_seconds(version), 3, "s").text);
        text_show(text, *command ? command : "-");
        text_put(text, "\n");
    }
    text_put(text, "      ");
    print_figures(text, BEST_OF_ALL, width, &standings->best_of_all.sums);
    text_put(text, "\n");
}

static bool is_tie(const Comparison *comparison) {
    return comparison->wins + comparison->losses == 0;
}

/* The first of the two has the narrower mean gap, or an equal one. */
static const char *lead_in_words(const Comparison *comparison) {
    static const char *const WORDS[] = {[CHANGE_UNCLEAR] = "could be chance",
                                        [CHANGE_BETTER] = "beyond chance",
                                        [CHANGE_WORSE] = "but it loses more often, beyond chance",
                                        [CHANGE_MIXED] = "mixed: it loses more often, and by less"};
    return is_tie(comparison) ? "a tie" : WORDS[comparison->change];
}

static void print_neighbours(Text *text, const Standings *standings) {
    text_put(text, "\n   ranks   wins   ties  losses   sign test    lead      95% interval\n");
    for (size_t i = 0; i + 1 < standings->count; i++) {
        const Comparison *const comparison = &standings->versions[i].to_next;
        const double lead = 0 - (100 * comparison->gap_changes.mean);
        const double margin = 100 * comparison->margin;
        char ranks[48], interval[48] = "-";
        (void)snprintf(ranks, sizeof ranks, "%zu to %zu", i + 1, i + 2);
        if (comparison->gap_changes.count > 1)
            (void)snprintf(interval, sizeof interval, "%+.2f to %+.2f", lead - margin,
                           lead + margin);
        text_print(text, "%8s  %5zu  %5zu  %6zu  %10s  %+6.2f  %16s  %s", ranks, comparison->wins,
                   comparison->ties, comparison->losses, comparison_p_cell(comparison).text, lead,
                   interval, lead_in_words(comparison));
        if (comparison->unequal)
            text_print(text, "; the sign test leaves out %zu with unequal runs",
                       comparison->unequal);
        text_put(text, "\n");
    }
}

typedef struct {
    const Standings *standings;
    size_t columns;
} WinnerTable;

/* The groups are those of the first version. */
static void print_winner(Text *text, const BoardGroup *group, const void *user) {
    const WinnerTable *const table = user;
    const Standings *const standings = table->standings;
    for (size_t i = 0; !group && i < table->columns; i++)
        text_print(text, "  %*s %zu", i + 1 < 10 ? 6 : 5, "rank", i + 1);
    if (!group) {
        text_put(text, "  winner");
        return;
    }
    const size_t place = (size_t)(group - standings->versions[0].groups.at);
    const GroupWinner *const winner = &standings->winners[place];
    for (size_t i = 0; i < table->columns; i++)
        text_print(text, "  %8s",
                   sums_mean_cell(&standings->versions[i].groups.at[place].sums).text);
    text_put(text, "  ");
    text_show(text, winner->first->report.name);
    if (rank_of(standings, winner->first) > table->columns)
        text_print(text, " with %s", sums_mean_cell(&winner->first->groups.at[place].sums).text);
    text_print(text, ", %s", lead_in_words(&winner->comparison));
    if (is_tie(&winner->comparison))
        text_print(text, " with rank %zu", rank_of(standings, winner->second));
}

static void print_left_out(Text *text, const Standings *standings) {
    const SavedReport *most = &standings->versions[0].report, *fewest = most;
    for (size_t i = 1; i < standings->count; i++) {
        const SavedReport *const report = &standings->versions[i].report;
        most = report->count >= most->count ? report : most;
        fewest = report->count < fewest->count ? report : fewest;
    }
    if (most->count == standings->board_count)
        return;
    text_print(text, "left out: all but the %zu board%s that every report has; ",
               standings->board_count, plural(standings->board_count));
    text_show(text, most->name);
    text_print(text, " has %zu, and ", most->count);
    text_show(text, fewest->name);
    text_print(text, " has %zu\n", fewest->count);
}

static void print_note_on(Text *text, const SavedReport *report, const char *note) {
    text_show(text, report->name);
    text_print(text, " %s\n", note);
}

/* A report from before 1.3 does not give its limits. */
static bool limits_differ(const Standings *standings, const char *key) {
    const json_t *last = NULL;
    for (size_t i = 0; i < standings->count; i++) {
        const json_t *const limit = json_object_get(standings->versions[i].report.json, key);
        if (limit && last && !json_equal(limit, last))
            return true;
        last = limit ? limit : last;
    }
    return false;
}

static void print_conditions(Text *text, const Standings *standings) {
    bool runs_differ = false;
    for (size_t i = 0; i < standings->count; i++)
        runs_differ |= standings->versions[i].to_next.unequal > 0;
    if (limits_differ(standings, "time_limit") || limits_differ(standings, "memory_limit"))
        text_put(text,
                 "the versions ran under different limits; 'compare REPORT' shows a report's\n");
    if (runs_differ)
        text_put(text, "the versions have different numbers of runs on a board, and more runs are "
                       "less often all optimal\n");
}

void ranking_print_notes(Text *text, const Standings *standings) {
    const size_t unproved = standings->best_of_all.sums.unproved;
    print_left_out(text, standings);
    print_conditions(text, standings);
    bool has_copies = false;
    for (size_t i = 0; i < standings->count; i++) {
        const SavedReport *const report = &standings->versions[i].report;
        has_copies |= report->has_copies;
        if (saved_was_stopped(report))
            print_note_on(text, report, "is of a run that was stopped before its end");
        if (standings->versions[i].refuted)
            print_note_on(text, report, "has a bound that a known beam exceeds, which is not used");
        if (report->lacks_fingerprints && standings->count > 1)
            print_note_on(text, report, "has no fingerprints, and is matched by path and optimum");
    }
    text_put(text, has_copies ? "copies of a board count as further runs on it\n" : "");
    if (unproved)
        text_print(text, "not proved: the optimum of %zu board%s, so gaps are to the bound\n",
                   unproved, plural(unproved));
    print_believed(text, count_believed(standings));
}

void ranking_print(Text *text, const Standings *standings, bool all) {
    const WinnerTable table = {standings, all || standings->count < MOST_COLUMNS ? standings->count
                                                                                 : MOST_COLUMNS};
    text_print(text, "%zu reports on %zu board%s\n", standings->count, standings->board_count,
               plural(standings->board_count));
    ranking_print_notes(text, standings);
    print_versions(text, standings);
    print_neighbours(text, standings);
    groups_print(text, &standings->versions[0].groups, all, print_winner, &table);
}
