/* A solver's output as it is being read, and what the readers of its dialects share. A function
 * that returns false has set the reader's error, unless it says otherwise. */
#ifndef ENCODERS_DECODE_SOLUTION_H
#define ENCODERS_DECODE_SOLUTION_H

#include "text/reader.h"

#define SAME_OPTIONS "are the board, --format and --encoding those of the export?"

/* What the solver says about solutions: nothing yet, that it has one, that there is none, or that
 * it does not know. A claim that a solution is optimal is not recorded, since it cannot be
 * checked. */
typedef enum { CLAIM_MISSING, CLAIM_SOME, CLAIM_NONE, CLAIM_UNKNOWN } SolverClaim;

typedef struct {
    Reader reader;
    int model_count; /* the variables whose values matter */
    /* The number of variables that the export has at least, and at most, whatever its target. */
    int least_count, most_count;
    const bool *named; /* by variable below least_count: whether the export mentions it */
    int named_count;
    bool expects_zero; /* whether this format's solvers usually end their literals with 0 */

    SolverClaim claim;
    /* An optimising solver may print several assignments, and the last counts. */
    int assignments;    /* how many assignments have begun */
    Cursor start;       /* where the last one begins */
    bool *values;       /* by the model's variable: the last given, or 0 */
    int *assignment_of; /* by variable: the last assignment that gave it a value, counted from 1 */
    int given;          /* how many of the named variables have a value in the last assignment */
} Solution;

/* The words with which a solver makes a claim. */
typedef struct {
    const char *words; /* NULL ends a list of phrases */
    SolverClaim claim;
} ClaimPhrase;

/* Moves past these words, which single spaces separate, if they are next on the line. Otherwise it
 * returns false, and that is no error. */
bool take_words(Solution *solution, const char *words);
/* Does the same for the first of the phrases that is next on the line, and records its claim. */
bool take_claim(Solution *solution, const ClaimPhrase *phrases);
/* Takes the `c` that opens a comment, and notes it if the comment says that the solver gave up. */
bool take_comment(Solution *solution);
/* Moves to the next word, on whatever line; false, and no error, at the end of the text. */
bool next_word(Solution *solution);
/* Moves to the next word on this line; false, and no error, at its end. */
bool more_on_line(Solution *solution);
bool at_word_end(const Cursor *cursor);

/* Starts a new assignment at the cursor. */
void begin_values(Solution *solution);
/* Variables count from 1 here. `place` is where the variable is named. */
bool set_value(Solution *solution, const Cursor *place, int64_t variable, bool value);
/* Reads a real number as the variable's value, which must be near 0 or 1 if it is the model's. */
bool read_value(Solution *solution, const Cursor *place, int64_t variable);
/* Reads a variable's number, which must follow an `x` if `has_prefix` is true. */
bool read_variable(Solution *solution, bool has_prefix, int64_t *variable);
/* Fails unless the export can have this many variables. */
bool expect_count(Solution *solution, const Cursor *place, int64_t count);
/* Fails unless every named variable has a value. */
bool expect_all_values(Solution *solution);

#endif
