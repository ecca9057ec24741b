/* The results of `batch`, as docs/heuristics.md describes them, from its folder or its JSON lines.
 * They are found by a board's fingerprint. */
#ifndef HARNESS_REFERENCES_H
#define HARNESS_REFERENCES_H

#include "cli/output.h"
#include "commands/line.h"

#define RESULT_ENDING ".result.json"

/* A line whose figures agree with each other, and with a new trace of its answer. All zero is none.
 */
typedef struct {
    json_t *line;
    int strength, bound;
    em_answer *answer; /* NULL with no beam */
    const char *file;  /* where it was found in a folder, or NULL; not owned */
} Reference;

/* Makes the line the reference if it is for this very board and is better, and else frees it. So no
 * bound is taken that a stored beam contradicts. */
void reference_improve(Reference *reference, const em_board *board, json_t *line, const char *file);
void reference_free(Reference *reference);
/* As reference_improve, with the line in a file. Returns false only if that is in a format from
 * after this release. */
bool reference_improve_from(Reference *reference, const em_board *board, const char *path);

enum { NOT_PROVED_AGAIN = -1 };
/* The board's optimum, if a short turn of the sweep can prove it, as on most narrow boards. If that
 * refutes the reference's bound, it says so for the board at `path`. */
int reference_prove_again(const Reference *reference, const em_board *board, const char *path);

typedef struct References References;

/* Passes over the lines of failed boards. Anything else that is no result fails the call, as does
 * finding none, unless it is `forgiving`. NULL after a failure. */
References *references_read(const char *path, bool forgiving, Failure *failure);
/* The best of them for the board, or none. */
Reference references_find(const References *references, const em_board *board);
/* The files of a folder that claim to be for the board, from the best at 0; NULL after the last. */
const char *references_file(const References *references, const em_board *board, size_t rank);
/* Accepts NULL. */
void references_free(References *references);

#endif
