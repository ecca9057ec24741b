/* Writes a solve's proof in the format of docs/certificates.md. */
#ifndef CERTIFICATE_WRITER_WRITER_H
#define CERTIFICATE_WRITER_WRITER_H

#include "search/worker.h"

/* After the search, whose cases these are (or NULL): proves what is not yet in a kept tree, and
 * gives the incumbent a certificate. */
void certificate_make(Worker *worker, Cases *cases);

#endif
