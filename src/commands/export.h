/* `export` and `decode`: which export of a board is meant, by the options that they share. */
#ifndef COMMANDS_EXPORT_H
#define COMMANDS_EXPORT_H

#include "commands/reading.h"

/* Targets that are known once the board has been solved. */
enum { TARGET_OPTIMUM = FIRST_WORD, TARGET_ABOVE_OPTIMUM = FIRST_WORD - 1 };

typedef struct {
    CommonSettings common;
    int format; /* an em_format, or NOT_GIVEN */
    bool wcnf_2022, opb_2024;
    int target, mission; /* each is 0 if it is not given */
    double time_limit;
} ExportSettings;

extern const Option EXPORT_OPTIONS[];

/* clang-format off */
#define EXPORT_GROUPS {EXPORT_OPTIONS, 0}, {SEARCH_OPTIONS, offsetof(CommonSettings, search)}
/* clang-format on */

enum { NOT_PROVED = -1 };

/* One board as a problem for an outside solver. */
typedef struct {
    int named_target;          /* TARGET_OPTIMUM, TARGET_ABOVE_OPTIMUM or 0 */
    em_export_request request; /* a named target is 0 until the optimum is proved */
    em_board *board;           /* the caller frees it, after a failure too */
    int optimum;               /* 0 with no beam, or NOT_PROVED */
    em_export_size size;       /* known once it has been written */
} Instance;

/* Fills in all that does not depend on the board. */
bool export_read_options(const ExportSettings *settings, Instance *instance, Failure *failure);
/* Refuses a CNF with no target, which can be decoded but not written. */
bool export_check_target(const Instance *instance, Failure *failure);
/* Solves the board, and sets a named target. If the time limit or the settings' `search.cancel`
 * comes before the proof, that fails only for such a target. */
bool export_solve(const ExportSettings *settings, Instance *instance, Failure *failure);
/* Reads the first operand's board, and solves it if the target is a named one. */
bool export_load(const ExportSettings *settings, Instance *instance, Failure *failure);

#endif
