/* `check` as the checker of a judging system. docs/setting.md has each one's conventions. */
#ifndef CLI_PROTOCOL_H
#define CLI_PROTOCOL_H

#include "cli/options.h"

typedef enum { PROTOCOL_TESTLIB, PROTOCOL_KATTIS, PROTOCOL_CMS } Protocol;

/* Takes the system's own operands, and returns its own exit code. Without thresholds in `scoring`,
 * the answer must be as strong as the jury's. */
int protocol_check(Protocol protocol, const CommonSettings *settings, int sized_mission,
                   const em_scoring *scoring, bool lenient);
/* Reports a failure of the setter's, never the contestant's, and returns the exit code for that. */
int protocol_fail(Protocol protocol, const Failure *failure);

#endif
