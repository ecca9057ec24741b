/* The folder of --out, which several runs may fill at once. */
#ifndef HARNESS_BATCH_STORE_H
#define HARNESS_BATCH_STORE_H

#include "harness/references.h"

typedef struct {
    const char *folder;
    int lock;
    References *earlier; /* the results that it held at the start */
} Store;

/* Makes the folder if need be. */
bool store_open(Store *store, const char *folder, Failure *failure);
/* Does nothing to a store that is all zero. The last run to leave removes the temporary files that
 * killed runs left. */
void store_close(Store *store);

/* One board's files in the folder. */
typedef struct {
    char answer[PATH_SIZE], result[PATH_SIZE], certificate[PATH_SIZE];
    const em_board *board;
} StoredFiles;

/* Makes the folder that the files go in. */
bool store_locate(const char *folder, const char *name, const em_board *board, StoredFiles *files,
                  Failure *failure);
/* The certificate beside a recalled result, if it verifies and shows a bound, or else NULL. The
 * caller frees it. */
char *store_certificate(const Reference *reference, const em_board *board, em_claim *claim);
/* Writes whichever files differ, the result last. A NULL answer or certificate removes its file. */
bool store_put(const StoredFiles *files, const json_t *result, const em_answer *answer,
               const char *certificate, Failure *failure);
/* As store_put for a recalled result, but without a certificate it keeps the result's own. */
bool store_restore(const StoredFiles *files, const Reference *reference, const char *certificate,
                   Failure *failure);

#endif
