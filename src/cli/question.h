/* The options that change the question: restrictions, rankings and counts. */
#ifndef CLI_QUESTION_H
#define CLI_QUESTION_H

#include "cli/report.h"

typedef struct {
    const char *entry, *exit; /* as typed, or NULL */
    int max_mirrors;          /* or NOT_GIVEN */
    bool fewest_mirrors;
    int top;
    bool counts;
    int at_least;
} QuestionSettings;

extern const Option RESTRICTION_OPTIONS[], RANKING_OPTIONS[];

enum { QUESTION_TEXT_SIZE = 160 };

/* Reads the holes, which the library then checks against the board. */
bool question_apply(const QuestionSettings *question, em_options *options, Failure *failure);
/* The restrictions, each followed by a comma and a space. */
void question_describe(const QuestionSettings *question, char text[QUESTION_TEXT_SIZE]);
/* Adds `restrictions`, `answers` and the counts, as far as they were asked. `result` may be NULL.
 */
void question_report(json_t **object, const QuestionSettings *question, const em_result *result);
/* The counts or the ranked answers, as text for free(); NULL when out of memory. */
char *question_text(const QuestionSettings *question, const em_result *result, size_t *size);

#endif
