/* The report of `missions`, as JSON and as a table. */
#include "commands/missions.h"
#include "commands/text.h"

#include <inttypes.h>
#include <math.h>

/* ---- What is known of a mission ---- */

static int bound_of(const Mission *mission) {
    return mission->line ? report_int(mission->line, "bound") : INT_MAX;
}

/* The strongest beam that is known. */
static int best_of(const Mission *mission) {
    return (int)fmax(mission->strength, report_int(mission->line, "strength"));
}

em_status mission_reach(const Mission *mission) {
    return em_status_of(best_of(mission), bound_of(mission), mission->scoring.beta);
}

static bool is_proved(const Mission *mission) {
    return best_of(mission) == bound_of(mission);
}

static bool is_verified(const Mission *mission) {
    return json_is_true(json_object_get(mission->line, "verified"));
}

/* ---- Points, in tenths ---- */

static int64_t scored(const Mission *mission) {
    return em_scoring_tenths(&mission->scoring, mission->strength);
}

static int64_t full(const Mission *mission) {
    return mission->scoring.tenths;
}

static int64_t kept(const Mission *mission) {
    return em_scoring_tenths(&mission->scoring, mission->kept);
}

static int64_t given(const Mission *mission) {
    return mission->path ? full(mission) : 0;
}

/* No answer scores more than the first, and some answer scores the second. */
static int64_t possible(const Mission *mission) {
    return mission->path ? em_scoring_tenths(&mission->scoring, bound_of(mission)) : 0;
}

static int64_t certain(const Mission *mission) {
    return em_scoring_tenths(&mission->scoring, best_of(mission));
}

static int64_t total(const Scores *scores, int64_t (*tenths)(const Mission *mission)) {
    int64_t sum = 0;
    for (int i = 0; i < scores->count; i++)
        sum += tenths(&scores->missions[i]);
    return sum;
}

bool scores_are_full(const Scores *scores) {
    return total(scores, scored) == total(scores, full);
}

/* In points: what the program scores with a single run on each board. */
static double mean_total(const Scores *scores) {
    double sum = 0;
    for (const Mission *at = scores->missions; at < scores->missions + scores->count; at++)
        sum += at->runs ? (double)at->tenths_sum / at->runs / 10 : 0;
    return sum;
}

/* The runs that every mission with a board has had. */
static int complete_runs(const Scores *scores) {
    int fewest = INT_MAX;
    for (const Mission *at = scores->missions; at < scores->missions + scores->count; at++)
        fewest = at->path && at->runs < fewest ? at->runs : fewest;
    return fewest;
}

/* ---- JSON ---- */

static json_t *tenths_json(int64_t tenths) {
    return json_real((double)tenths / 10);
}

static json_t *reachable_json(const Mission *mission) {
    const em_status reach = mission_reach(mission);
    return reach == EM_STATUS_UNKNOWN ? json_null() : json_boolean(reach == EM_STATUS_REACHABLE);
}

static void add_runs(json_t **object, const Mission *mission) {
    report_add(object, "runs", json_integer(mission->runs));
    report_add(object, "failed", json_integer(mission->failed));
    report_add(object, "seed", mission->strength ? report_digits(mission->seed) : json_null());
    report_add(object, "reachable", reachable_json(mission));
    report_add(object, "possible", tenths_json(possible(mission)));
    if (mission->failure)
        report_add(object, "failure", json_incref(mission->failure));
}

static void add_proof(json_t **object, const Mission *mission) {
    report_add(object, "reachable", reachable_json(mission));
    report_add(object, "bound", json_integer(bound_of(mission)));
    report_add(object, "proved", json_boolean(is_proved(mission)));
    report_add(object, "verified", json_boolean(is_verified(mission)));
    report_add(object, "stopped_by", json_incref(json_object_get(mission->line, "stopped_by")));
}

static json_t *mission_json(const Scores *scores, const Mission *mission) {
    const em_scoring *scoring = &mission->scoring;
    json_t *object =
        json_pack("{si so sO? si so so si si sO*}", "mission", scoring->mission, "board",
                  report_string_or_null(mission->path), "answer", mission->answer, "strength",
                  mission->strength, "score", tenths_json(scored(mission)), "points",
                  tenths_json(full(mission)), "alpha", scoring->alpha, "beta", scoring->beta,
                  "reason", mission->reason);
    if (scores->command)
        add_runs(&object, mission);
    else if (mission->line)
        add_proof(&object, mission);
    if (scores->folder && mission->path) {
        report_add(&object, "kept", json_integer(mission->kept));
        report_add(&object, "kept_before", json_integer(mission->kept_before));
        report_add(&object, "improved", json_boolean(mission->kept > mission->kept_before));
    }
    return object;
}

json_t *scores_json(const Scores *scores) {
    json_t *missions = json_array();
    for (int i = 0; i < scores->count; i++)
        report_append(&missions, mission_json(scores, &scores->missions[i]));
    json_t *object =
        json_pack("{si ss so so so so so}", "schema", REPORT_SCHEMA, "status",
                  scores_are_full(scores) ? "full" : "partial", "total",
                  tenths_json(total(scores, scored)), "full", tenths_json(total(scores, full)),
                  "table", report_string_or_null(scores->table), "missions", missions, "skipped",
                  scores->skipped ? json_incref(scores->skipped) : json_array());
    if (scores->command) {
        report_add(&object, "command", report_string(scores->command));
        report_add(&object, "stopped", json_boolean(scores->stopped));
        report_add(&object, "mean_total", json_real(mean_total(scores)));
        report_add(&object, "possible", tenths_json(total(scores, possible)));
    }
    if (scores->folder)
        report_add(&object, "kept_total", tenths_json(total(scores, kept)));
    return object;
}

/* ---- The table ---- */

/* Begins a remark at the end of a row. `count` is how many it has had. */
static Text *remark(Text *text, int *count) {
    text_put(text, (*count)++ ? "; " : "  ");
    return text;
}

static void print_solved(Text *text, const Scores *scores, const Mission *mission, int *remarks) {
    const em_status reach = mission_reach(mission);
    if (scores->command && reach == EM_STATUS_REACHABLE && !scores->verifies)
        return;
    text_print(remark(text, remarks), "beta %s",
               reach == EM_STATUS_UNKNOWN ? "undecided" : em_status_name(reach));
    if (!scores->command && !is_proved(mission))
        text_print(text, ", stopped early with bound %d", bound_of(mission));
    if (scores->verifies)
        text_put(text, is_verified(mission) ? ", verified" : ", not verified");
}

static void print_remarks(Text *text, const Scores *scores, const Mission *mission) {
    int remarks = 0;
    if (mission->kept > mission->kept_before)
        text_print(remark(text, &remarks), "improved from %d", mission->kept_before);
    if (mission->kept_unlisted)
        text_put(remark(text, &remarks), "what is kept was not gathered here");
    if (mission->runs > 1 && mission->strength)
        text_print(remark(text, &remarks), "seed %" PRIu64, mission->seed);
    if (mission->line)
        print_solved(text, scores, mission, &remarks);
    if (mission->reason) {
        text_show(remark(text, &remarks), json_string_value(mission->reason));
    } else if (mission->failure) {
        text_print(remark(text, &remarks), "%d of %d runs failed, the first as ", mission->failed,
                   mission->runs);
        text_show(text, json_string_value(mission->failure));
    }
    if (mission->has_rivals) {
        text_put(mission->reason ? text : remark(text, &remarks),
                 mission->reason ? ", in " : "the strongest is ");
        text_show(text, json_string_value(mission->answer));
    }
}

static void print_mission(Text *text, const Scores *scores, const Mission *mission) {
    const em_scoring *scoring = &mission->scoring;
    char allowed[32];
    (void)snprintf(allowed, sizeof allowed, "%s%s",
                   certain(mission) < possible(mission) ? "<=" : "",
                   tenths_text(possible(mission)).text);
    text_print(text, "%7d  %8d  %5d  %5d  %5s  %6s", scoring->mission, mission->strength,
               scoring->alpha, scoring->beta, tenths_text(scored(mission)).text,
               tenths_text(full(mission)).text);
    if (scores->command)
        text_print(text, "  %8s", allowed);
    if (scores->folder && mission->path)
        text_print(text, "  %4d", mission->kept);
    else if (scores->folder)
        text_put(text, "     -");
    print_remarks(text, scores, mission);
    text_put(text, "\n");
}

static void print_run_totals(Text *text, const Scores *scores) {
    const int runs = complete_runs(scores);
    if (total(scores, certain) < total(scores, full))
        text_print(text, "the boards allow %s%s\n",
                   total(scores, certain) < total(scores, possible) ? "at most " : "",
                   tenths_text(total(scores, possible)).text);
    if (scores->stopped)
        text_print(text,
                   "stopped by a signal, after %d run%s on every board; --seed %" PRIu64
                   " goes on from there\n",
                   runs, plural((size_t)runs), scores->first_seed + (uint64_t)runs);
    else if (runs > 1)
        text_print(text, "that is the best of %d runs; one run scores %.1f on average\n", runs,
                   mean_total(scores));
}

/* An answer can be scored only if its board is given. */
static void print_kept_total(Text *text, const Scores *scores) {
    int improved = 0, unlisted = 0;
    for (const Mission *at = scores->missions; at < scores->missions + scores->count; at++) {
        improved += at->kept > at->kept_before;
        unlisted += at->kept_unlisted;
    }
    text_put(text, "kept in ");
    text_show(text, scores->folder);
    text_print(text, "%s: %s of %.15g, ",
               total(scores, given) < total(scores, full) ? " for the boards given" : "",
               tenths_text(total(scores, kept)).text, (double)total(scores, given) / 10);
    if (improved)
        text_print(text, "with %d improved\n", improved);
    else
        text_put(text, "as before\n");
    if (unlisted)
        text_print(text, "%d of those came there in another way, and may be the solver's\n",
                   unlisted);
}

void scores_print(Text *text, const Scores *scores) {
    text_print(text, "mission  strength  alpha   beta  score  points%s%s  by ",
               scores->command ? "  possible" : "", scores->folder ? "  kept" : "");
    text_show(text, scores->table ? scores->table : "the contest's table");
    text_put(text, "\n");
    for (int i = 0; i < scores->count; i++)
        print_mission(text, scores, &scores->missions[i]);
    skipped_print(text, scores->skipped);
    text_print(text, "total %s of %.15g\n", tenths_text(total(scores, scored)).text,
               (double)total(scores, full) / 10);
    if (scores->command)
        print_run_totals(text, scores);
    if (scores->folder)
        print_kept_total(text, scores);
}

void skipped_print(Text *text, const json_t *skipped) {
    for (size_t i = 0; i < json_array_size(skipped); i++) {
        const json_t *file = json_array_get(skipped, i);
        text_put(text, "passed over: ");
        text_show(text, report_text(file, "file"));
        text_put(text, " ");
        text_show(text, report_text(file, "reason"));
        text_put(text, "\n");
    }
}
