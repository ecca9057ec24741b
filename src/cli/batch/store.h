/* The folder of --out, which several runs may fill at once. */
#ifndef CLI_BATCH_STORE_H
#define CLI_BATCH_STORE_H

#include "cli/many/references.h"

typedef struct {
    const char *folder;
    int lock;
    References *earlier; /* the results that it held at the start */
} Store;

/* Makes the folder if need be. */
bool store_open(Store *store, const char *folder, Failure *failure);
/* The last run to leave removes the temporary files that killed runs left. */
void store_close(Store *store);

#endif
