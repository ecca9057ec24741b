/* `check` as the checker of a judging system. docs/missions.md has each one's conventions. */
#ifndef CLI_PROTOCOL_H
#define CLI_PROTOCOL_H

#include "commands/check.h"

enum { PROTOCOL_TESTLIB, PROTOCOL_KATTIS, PROTOCOL_CMS };
/* How a score of 8.3 out of 10 is written: as 8.3, as 0.83 or as 8. */
enum { SCORE_AS_POINTS, SCORE_AS_SHARE, SCORE_AS_WHOLE };

/* For options that cannot be parsed. All three read it as the judge's failure, whereas to testlib
 * the usual 2 would blame the contestant. */
enum { PROTOCOL_FAILED = 3 };

typedef struct {
    CheckSettings check;    /* with a protocol, its operands are the judging system's own */
    int protocol, score_as; /* each may be NOT_GIVEN */
} ProtocolSettings;

/* Returns the judging system's own exit code. */
int protocol_check(ProtocolSettings *settings);

#endif
