/* A report that `judge` has saved, in this release or an earlier one: the scores on its boards. */
#ifndef HARNESS_JUDGE_SAVED_H
#define HARNESS_JUDGE_SAVED_H

#include "harness/judge/comparison.h"

/* One board, however many files hold a copy of it. The runs on all of them are taken together. */
typedef struct SavedBoard {
    BoardFacts facts; /* with the first copy's path; an old report gives no size */
    char *key;        /* its fingerprint or, if it has none, its path; owned with the path */
    Score score;
    /* The rest is for a baseline. */
    Score now;
    const BoardFacts *judged; /* the first copy among the present boards, or NULL */
    size_t copies;            /* that have been judged now */
} SavedBoard;

/* All zero is empty. */
typedef struct {
    const char *name;
    json_t *json; /* its `results` are dropped, unless they were asked for */
    SavedBoard *boards;
    size_t count;
    json_t *by_path, *by_fingerprint; /* objects of places among the boards */
    bool has_copies;
    bool lacks_fingerprints; /* as a report of release 1.0 does, which alone is indexed by path */
} SavedReport;

/* Fails, with the cause, unless every result is sound. */
bool saved_read(SavedReport *report, const char *path, bool keeps_results, Failure *failure);
/* What one of its results says of the board. The path is the result's own string. */
BoardFacts saved_facts(const json_t *result);
/* NULL unless the report has this very board. `key` is as in SavedBoard. */
SavedBoard *saved_find(SavedReport *report, const char *key, const BoardFacts *board);
/* Why saved_find has found none of some boards. */
const char *saved_mismatch(const SavedReport *report);
/* The command that was run, or "" if the report names none. */
const char *saved_command(const SavedReport *report);
bool saved_was_stopped(const SavedReport *report);
void saved_free(SavedReport *report);

#endif
