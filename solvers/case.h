/* A case is the beams of a wire graph whose ends lie in certain places. The cases of a solve form a
 * tree, which the search builds and from which a certificate is written. */
#ifndef SOLVERS_CASE_H
#define SOLVERS_CASE_H

#include "bounds/relaxation.h"
#include "solvers/proof.h"

typedef struct Case Case;

struct Case {
    int index; /* in the order of their making; 0 is the case of all beams */
    bool *out; /* by wire: ruled out */
    Ints dead; /* junctions that the splits above have just cut off */
    int bound;
    bool *first_beam; /* repaired from the matching, and kept until it has had its walk; or NULL */
    bool needs_backend;     /* the presolve can do no more for it */
    Relaxation *relaxation; /* NULL until it has been relaxed */
    /* If it is split: child 0 has this end outside the junctions marked, and child 1 inside. */
    int end;
    const bool *marked;
    Case *children[2];
    Proof proof; /* if asked for */
};

#endif
