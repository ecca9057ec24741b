/* A folder that gathers the user's strongest answer to each mission, as `outputNN.txt`. Any number
 * of processes may offer answers to it at once, and be killed at any time. */
#ifndef HARNESS_MISSIONS_GATHERING_H
#define HARNESS_MISSIONS_GATHERING_H

#include "commands/failure.h"
#include "commands/text.h"
#include "os/paths.h"

/* The place of one mission's answer. */
typedef struct {
    const char *folder;
    int mission;
    const em_board *board;
} AnswerSlot;

/* `ending` is ".txt" for the answer. */
bool gathering_path(const AnswerSlot *slot, const char *ending, char path[PATH_SIZE],
                    Failure *failure);
/* The answer's path. It fails if that file holds a board. */
bool gathering_answer_path(const AnswerSlot *slot, char path[PATH_SIZE], Failure *failure);
/* Before the work: fails unless an answer could be kept. It brings back a stronger one that has
 * been set aside, as for another board's. */
bool gathering_open(const AnswerSlot *slot, Failure *failure);
/* Keeps the answer, in the contest's plain format, if it is valid and stronger than the folder's.
 * The text may be anything. */
bool gathering_offer(const AnswerSlot *slot, const Text *text, bool lenient, Failure *failure);
/* The same for the text of a file. One that cannot be read is passed over. */
bool gathering_offer_file(const AnswerSlot *slot, const char *path, bool lenient, Failure *failure);
/* 0 unless the folder holds a valid answer. */
int gathering_strength(const AnswerSlot *slot);
/* Whether the folder's answer, which has this strength, was gathered for this very board. */
bool gathering_lists(const AnswerSlot *slot, int strength);
/* Whether any answer has been gathered in the folder. */
bool gathering_has_begun(const char *folder);

#endif
