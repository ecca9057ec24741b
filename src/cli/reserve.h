/* Memory set aside for writing the result, since a search may take all the rest and keep it. */
#ifndef CLI_RESERVE_H
#define CLI_RESERVE_H

#include "exactmirrors.h"

/* Sets aside enough for this board's result, if there is room. */
void reserve_keep(const em_board *board);
/* As malloc, but falls back on the reserve. */
void *reserve_allocate(size_t size);
/* Frees what either of those two returned. */
void reserve_free(void *memory);

#endif
