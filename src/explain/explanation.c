#include "explain/explanation.h"

#include <stdio.h>

void explanation_headline(const Explanation *explanation, char *text, size_t size) {
    if (explanation->bound > 0)
        (void)snprintf(text, size, "Why no beam is stronger than %d", explanation->bound);
    else
        (void)snprintf(text, size, "Why there is no beam");
}

static AccountStep search_step(const Explanation *explanation) {
    const Account *const account = explanation->account;
    AccountStep step = account->steps[account->step_count - 1];
    step.reason.loss = account->bound - explanation->bound;
    step.reason.left = explanation->bound;
    step_say(&step, "A search of all beams shows that each loses at least %d more. %s",
             step.reason.loss,
             explanation->verified ? "Its proof was checked." : "Its proof was not checked.");
    return step;
}

/* Of the `count` steps before the conclusion, the computed ones are the last. */
static void say_basis(const Explanation *explanation, int count, AccountStep *conclusion) {
    int seen = 0;
    while (seen < count && !explanation->account->steps[seen].evidence.computed)
        seen++;
    conclusion->evidence.computed = seen < count;
    step_say(conclusion, " You can check the wires of %s %d on the board.",
             seen > 1 ? "steps 1 to" : "step", seen);
    if (count == seen + 1)
        step_say(conclusion, " Step %d cannot be seen there: it was computed.", count);
    else if (count > seen)
        step_say(conclusion, " Steps %d and %d cannot be seen there: they were computed.",
                 count - 1, count);
    if (explanation->verified)
        step_say(conclusion, " A separate checker has confirmed the result.");
}

static AccountStep conclusion_step(const Explanation *explanation, int index) {
    const int strength = explanation->strength, bound = explanation->bound;
    AccountStep step = step_new(STEP_CONCLUSION, strength < bound ? "The explanation was cut short"
                                                 : bound > 0      ? "So that is the optimum"
                                                                  : "So there is no beam");
    step.reason.left = bound;
    if (strength < bound && strength > 0)
        step_say(&step,
                 "A beam reaches %d, and the steps so far show that none is stronger than %d.",
                 strength, bound);
    else if (strength < bound)
        step_say(&step, "The steps so far show that no beam is stronger than %d.", bound);
    else if (bound > 0)
        step_say(&step, "A beam reaches %d, so that is the optimum.", bound);
    else
        step_say(&step, "No wire is left.");
    if (strength > 0 && bound < explanation->account->bound &&
        account_has_ends(explanation->account))
        step_say(&step, " The search has chosen that beam's ends and dark wires anew.");
    else if (strength == bound && bound > 0 && explanation->verified)
        step_say(&step, " It runs along exactly the wires that were left.");
    say_basis(explanation, index, &step);
    return step;
}

bool explanation_step(const Explanation *explanation, int index, AccountStep *step) {
    const Account *const account = explanation->account;
    const int conclusion = account->step_count - (explanation->bound == account->bound);
    if (index < 0 || index > conclusion)
        return false;
    if (index == conclusion)
        *step = conclusion_step(explanation, index);
    else if (account->steps[index].kind == STEP_SEARCH)
        *step = search_step(explanation);
    else
        *step = account->steps[index];
    return true;
}
