/* The questions that go beyond one strongest beam: the fewest mirrors, the top beams, and how many
 * there are. */
#ifndef SEARCH_QUESTIONS_H
#define SEARCH_QUESTIONS_H

#include "search/worker.h"

/* Answers whatever the options ask. Returns the cases of a plain solve, as schedule_run does. */
Cases *questions_run(Worker *worker);

#endif
