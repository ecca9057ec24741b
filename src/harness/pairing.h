/* The one rule by which every command pairs boards with a folder of answers. A file is a candidate
 * for each board with its name or, failing that, for each with one of its numbers. It counts where
 * it is valid, and is reported once if it is valid nowhere. */
#ifndef HARNESS_PAIRING_H
#define HARNESS_PAIRING_H

#include "harness/found.h"

/* All zero is no folder. */
typedef struct {
    FoundFiles files;
    json_t *answers; /* for each board, a list of places among the files */
} Pairing;

/* A file that is valid nowhere is among its board's answers if it can only be that board's, and is
 * otherwise added to the files that the boards have skipped. `except` is as in found_in_folder. */
bool pairing_make(const char *folder, const char *except, FoundFiles *boards, Pairing *pairing,
                  Failure *failure);
/* The board's answers, from rank 0; NULL after the last. */
const FoundFile *pairing_answer(const Pairing *pairing, size_t board, size_t rank);
void pairing_free(Pairing *pairing);

#endif
