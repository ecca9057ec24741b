#include "cli/question.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const Option RESTRICTION_OPTIONS[] = {
    {"entry", "X,Y", "the beam goes in at this hole", AS_TEXT(QuestionSettings, entry)},
    {"exit", "X,Y|hole|mirror", "it leaves here, at another hole, or comes back",
     AS_TEXT(QuestionSettings, exit)},
    {"max-mirrors", "K", "at most K free cells hold a mirror",
     AS_INT(QuestionSettings, max_mirrors, 0, INT_MAX), .initial = NOT_GIVEN},
    {0}};

const Option RANKING_OPTIONS[] = {
    {"fewest-mirrors", NULL, "of the strongest beams, one with the fewest mirrors",
     AS_SWITCH(QuestionSettings, fewest_mirrors)},
    {"top", "K", "the K strongest different beams", AS_INT(QuestionSettings, top, 1, EM_MAX_TOP)},
    {0}};

/* Takes `5,8`, and also `5 8` and `(5, 8)` as boards and messages write a hole. */
static bool read_hole(const char *text, int hole[2]) {
    char digits[2][10], rest[2] = "";
    if (sscanf(text + strspn(text, "( "), "%9[0-9]%*[, ]%9[0-9] %1[^)]", digits[0], digits[1],
               rest) != 2 ||
        text[strspn(text, "(), 0123456789")])
        return false;
    for (int i = 0; i < 2; i++)
        hole[i] = (int)strtol(digits[i], NULL, 10);
    return true;
}

static em_exit exit_kind(const char *text) {
    if (!text)
        return EM_EXIT_ANY;
    return strcmp(text, "hole") == 0     ? EM_EXIT_HOLE
           : strcmp(text, "mirror") == 0 ? EM_EXIT_MIRROR
                                         : EM_EXIT_AT;
}

bool question_apply(const QuestionSettings *question, em_options *options, Failure *failure) {
    int entry[2] = {0}, exit[2] = {0};
    if (question->entry && !read_hole(question->entry, entry))
        return fail(failure, CODE_USAGE, NULL, "--entry takes a hole as X,Y, not '%s'",
                    question->entry);
    if (exit_kind(question->exit) == EM_EXIT_AT && !read_hole(question->exit, exit))
        return fail(failure, CODE_USAGE, NULL, "--exit takes X,Y, hole or mirror, not '%s'",
                    question->exit);
    /* The options' tables have checked the ranges. */
    if (question->entry)
        (void)em_options_set_entry(options, entry[0], entry[1]);
    (void)em_options_set_exit(options, exit_kind(question->exit), exit[0], exit[1]);
    (void)em_options_set_max_mirrors(options, question->max_mirrors);
    (void)em_options_set_fewest_mirrors(options, question->fewest_mirrors);
    (void)em_options_set_top(options, question->top);
    (void)em_options_set_count(options, question->counts, question->at_least);
    return true;
}

static json_t *end_json(const char *text) {
    int hole[2];
    return read_hole(text, hole) ? json_pack("[ii]", hole[0], hole[1]) : report_string(text);
}

void question_describe(const QuestionSettings *question, char text[QUESTION_TEXT_SIZE]) {
    int length = 0;
    if (question->entry)
        length += sprintf(text + length, "entry %.32s, ", question->entry);
    if (question->exit)
        length += sprintf(text + length, "exit %.32s, ", question->exit);
    if (question->max_mirrors != NOT_GIVEN)
        length += sprintf(text + length, "at most %d mirrors, ", question->max_mirrors);
    text[length] = '\0';
}

/* A board with no beam has 0 of them. NULL if they have not been counted. */
static const char *optimal_beams(const em_result *result) {
    if (!result)
        return NULL;
    return em_result_status(result) == EM_STATUS_INFEASIBLE
               ? "0"
               : em_result_count(result, em_result_strength(result));
}

static void report_counts(json_t **object, const QuestionSettings *question,
                          const em_result *result) {
    const char *beams = optimal_beams(result);
    report_add(object, "beams", json_pack("s?", beams));
    report_add(object, "unique", beams ? json_boolean(strcmp(beams, "1") == 0) : json_null());
    if (!question->at_least)
        return;
    json_t *list = beams ? json_array() : json_null();
    for (int strength = beams ? em_result_strength(result) : 0; strength >= question->at_least;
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

void question_report(json_t **object, const QuestionSettings *question, const em_result *result) {
    if (question->entry || question->exit || question->max_mirrors != NOT_GIVEN) {
        json_t *asked = json_object();
        if (question->entry)
            report_add(&asked, "entry", end_json(question->entry));
        if (question->exit)
            report_add(&asked, "exit", end_json(question->exit));
        if (question->max_mirrors != NOT_GIVEN)
            report_add(&asked, "max_mirrors", json_integer(question->max_mirrors));
        report_add(object, "restrictions", asked);
    }
    if (question->top)
        report_add(object, "answers", answers_json(result));
    if (question->counts)
        report_counts(object, question, result);
}

static void print_counts(FILE *stream, const QuestionSettings *question, const em_result *result) {
    const char *beams = optimal_beams(result);
    if (!beams)
        return;
    const int optimum = em_result_strength(result);
    if (optimum == 0)
        (void)fputs("0 beams\n", stream);
    else if (strcmp(beams, "1") == 0)
        (void)fprintf(stream, "1 optimal beam of strength %d: unique\n", optimum);
    else
        (void)fprintf(stream, "%s optimal beams of strength %d\n", beams, optimum);
    if (question->at_least)
        (void)fputs("strength  beams\n", stream);
    for (int strength = optimum; question->at_least && strength >= question->at_least; strength--)
        if (strcmp(em_result_count(result, strength), "0") != 0)
            (void)fprintf(stream, "%8d  %s\n", strength, em_result_count(result, strength));
}

static bool print_answers(FILE *stream, const em_result *result) {
    const size_t size =
        em_answer_format(em_result_top(result, 0, NULL), NULL, 0) + sizeof "2000 2000";
    char *text = malloc(size);
    for (int i = 0; text && em_result_top(result, i, NULL); i++) {
        (void)em_answer_format(em_result_top(result, i, NULL), text, size);
        (void)fprintf(stream, "%s%s", i ? "\n" : "", text);
    }
    const bool printed = text != NULL;
    free(text);
    return printed;
}

char *question_text(const QuestionSettings *question, const em_result *result, size_t *size) {
    char *text = NULL;
    FILE *stream = open_memstream(&text, size);
    if (!stream)
        return NULL;
    if (question->counts)
        print_counts(stream, question, result);
    const bool printed = (question->counts || print_answers(stream, result)) && !ferror(stream);
    if (fclose(stream) == 0 && printed)
        return text;
    free(text);
    return NULL;
}
