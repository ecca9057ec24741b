/* The results of `batch`, as docs/heuristics.md describes them, from its folder or its JSON lines.
 * They are found by a board's fingerprint. */
#ifndef CLI_RUNNER_REFERENCES_H
#define CLI_RUNNER_REFERENCES_H

#include "cli/output.h"
#include "report/line.h"

#define RESULT_ENDING ".result.json"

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
