/* One stored result, as docs/batch.md describes it. */
#ifndef CLI_MANY_REFERENCE_H
#define CLI_MANY_REFERENCE_H

#include "cli/report.h"

#define RESULT_ENDING ".result.json"

enum { RESULT_MAX_BYTES = 16 * 1024 * 1024 };

/* All zero is none. */
typedef struct {
    int strength, bound;
    bool proved;       /* optimal, or shown to have no beam */
    em_answer *answer; /* NULL with no beam */
    json_t *result;    /* the whole object */
    const char *file;  /* where it was found in a folder, or NULL; not owned */
} Reference;

/* False unless the object is a result for this very board, whose figures agree with each other and
 * with a new trace of its answer. The object is shared, not taken over. */
bool reference_from(json_t *result, const em_board *board, Reference *reference);
void reference_free(Reference *reference);
/* The file's JSON, or NULL. */
json_t *reference_load(const char *path);
/* Whether the object is in a format from after this release. */
bool reference_is_newer(const json_t *result);

#endif
