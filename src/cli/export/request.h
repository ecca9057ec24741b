/* Which export of a board is meant, by the options that `export` and `decode` share. */
#ifndef CLI_EXPORT_REQUEST_H
#define CLI_EXPORT_REQUEST_H

#include "cli/options.h"

typedef struct {
    CommonSettings common;
    int format;   /* an em_format, or NOT_GIVEN */
    int encoding; /* an em_encoding */
    bool wcnf_2022, opb_2024;
    const char *target;
    int mission;
    double time_limit;
    const char *folder; /* of `export` only */
} ExportSettings;

extern const Option EXPORT_OPTIONS[];

/* TARGET_GIVEN is a number, a mission or no target at all. */
typedef enum { TARGET_GIVEN, TARGET_OPTIMUM, TARGET_ABOVE_OPTIMUM } TargetKind;

enum { NOT_PROVED = -1 };

/* One board as a problem for an outside solver. */
typedef struct {
    TargetKind target_kind;
    em_export_request request; /* a target that depends on the optimum is 0 until that is proved */
    em_board *board;           /* the caller frees it, after a failure too */
    int optimum;               /* 0 with no beam, or NOT_PROVED */
    em_export_size size;       /* known once it has been written */
} Instance;

/* Fills in all that does not depend on the board. */
bool export_read_options(const ExportSettings *settings, Instance *instance, Failure *failure);
/* Solves the board, and sets a target that depends on its optimum. If the time limit or a signal
 * comes before the proof, that fails only for such a target. */
bool export_solve(const ExportSettings *settings, Instance *instance, Failure *failure);
/* Reads the board, and solves it if the target depends on its optimum. */
bool export_load(const ExportSettings *settings, const char *path, Instance *instance,
                 Failure *failure);

#endif
