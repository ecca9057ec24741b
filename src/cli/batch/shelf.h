/* One board's files in the folder of --out. */
#ifndef CLI_BATCH_SHELF_H
#define CLI_BATCH_SHELF_H

#include "cli/batch/store.h"

typedef struct {
    char answer[PATH_MAX], result[PATH_MAX], certificate[PATH_MAX];
} Shelf;

/* Makes the folder that the files go in. */
bool shelf_open(Shelf *shelf, const Store *store, const char *name, Failure *failure);
/* The best result for the board, from this shelf or from any other, or none. Fails only if the
 * shelf belongs to a later release. */
bool shelf_recall(const Shelf *shelf, const Store *store, const em_board *board,
                  Reference *reference, Failure *failure);
/* The certificate beside a recalled result if it proves that result, or NULL. The caller
 * frees it. */
char *shelf_certificate(const Reference *reference, const em_board *board);
/* Writes whichever files differ, the result last. A NULL answer or certificate removes its file. */
bool shelf_put(const Shelf *shelf, const json_t *result, const em_answer *answer,
               const char *certificate, Failure *failure);
/* As shelf_put for a recalled result, but without a certificate it keeps the result's own. */
bool shelf_restore(const Shelf *shelf, const Reference *reference, const char *certificate,
                   Failure *failure);

#endif
