#include "commands/beams.h"

#include "commands/text.h"

#include <string.h>

/* A board with no beam has 0 of them. NULL if they have not been counted. */
static const char *optimal_beams(const em_result *result) {
    if (!result)
        return NULL;
    return em_result_status(result) == EM_STATUS_INFEASIBLE
               ? "0"
               : em_result_count(result, em_result_strength(result));
}

static void report_counts(json_t **object, const em_options *options, const em_result *result) {
    const char *beams = optimal_beams(result);
    report_add(object, "beams", json_pack("s?", beams));
    report_add(object, "unique", beams ? json_boolean(strcmp(beams, "1") == 0) : json_null());
    if (!options->at_least)
        return;
    json_t *list = beams ? json_array() : json_null();
    for (int strength = beams ? em_result_strength(result) : 0; strength >= options->at_least;
         strength--)
        if (strcmp(em_result_count(result, strength), "0") != 0)
            report_append(&list, json_pack("{si ss}", "strength", strength, "beams",
                                           em_result_count(result, strength)));
    report_add(object, "by_strength", list);
}

static json_t *answers_json(const em_result *result) {
    json_t *answers = json_array();
    const em_answer *answer;
    for (int i = 0, strength; result && (answer = em_result_top(result, i, &strength)); i++) {
        json_t *item = json_pack("{si}", "strength", strength);
        report_add_answer(&item, answer);
        report_append(&answers, item);
    }
    return answers;
}

void beams_report(json_t **object, const em_options *options, const em_result *result) {
    if (options->top)
        report_add(object, "answers", answers_json(result));
    if (options->counts)
        report_counts(object, options, result);
}

static void print_counts(Text *text, const em_options *options, const em_result *result) {
    const char *beams = optimal_beams(result);
    if (!beams)
        return;
    const int optimum = em_result_strength(result);
    if (optimum == 0)
        text_put(text, "0 beams\n");
    else if (strcmp(beams, "1") == 0)
        text_print(text, "1 optimal beam of strength %d: unique\n", optimum);
    else
        text_print(text, "%s optimal beams of strength %d\n", beams, optimum);
    if (options->at_least)
        text_put(text, "strength  beams\n");
    for (int strength = optimum; options->at_least && strength >= options->at_least; strength--)
        if (strcmp(em_result_count(result, strength), "0") != 0)
            text_print(text, "%8d  %s\n", strength, em_result_count(result, strength));
}

void beams_print(Text *text, const em_options *options, const em_result *result) {
    if (options->counts)
        print_counts(text, options, result);
    for (int i = 0; options->top && em_result_top(result, i, NULL); i++) {
        text_put(text, i ? "\n" : "");
        text_add_answer(text, em_result_top(result, i, NULL));
    }
}
