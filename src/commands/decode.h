/* `decode`: turns an outside solver's output for an export into a checked answer. */
#ifndef COMMANDS_DECODE_H
#define COMMANDS_DECODE_H

#include "commands/export.h"

/* The settings are an ExportSettings, whose operands are the board and that output. The reply's
 * text is the answer, or empty with none. */
bool decode_respond(const void *parsed, Reply *reply, Failure *failure);

#endif
