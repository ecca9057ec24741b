/* `trace` and `lattice`, the contest's two other problems. */
#ifndef COMMANDS_COMPANIONS_H
#define COMMANDS_COMPANIONS_H

#include "commands/settings.h"

enum { TRACE_BOARD, TRACE_BOX };

typedef struct {
    CommonSettings common;
    int format;       /* of `trace` */
    uint64_t modulus; /* of `lattice` */
} CompanionSettings;

extern const Option TRACE_OPTIONS[], LATTICE_OPTIONS[];

bool trace_respond(const void *parsed, Reply *reply, Failure *failure);
bool lattice_respond(const void *parsed, Reply *reply, Failure *failure);

#endif
