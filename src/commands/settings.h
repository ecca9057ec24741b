/* What a command is given, and what it gives back. */
#ifndef COMMANDS_SETTINGS_H
#define COMMANDS_SETTINGS_H

#include "api/options.h"
#include "commands/json.h"

/* The first member of each command's settings. */
typedef struct {
    char **operands; /* the names of its files */
    int operand_count;
    em_options search;
    int memory_limit; /* in MiB; 0 for none */
    bool json, quiet;
    /* The front end gives these two, since a command touches no file or terminal. `max_size` is a
     * whole number of MiB, and a larger file fails with EM_ERROR_INPUT. `note` may be NULL. */
    bool (*read)(const char *path, size_t max_size, Text *text, Failure *failure);
    void (*note)(const char *path, const char *note);
    /* Only the program has the rest. */
    const char *output; /* NULL for standard output */
    bool verbose, help, version;
    Text words; /* the command and its options for a worker, with a zero after each */
} CommonSettings;

enum { MAX_GROUPS = 6, MAX_OPTIONS = 64 }; /* of one command */

/* A table of options, and the offset of its struct within a command's settings. */
typedef struct {
    const Option *table;
    size_t offset;
} OptionGroup;

extern const Option MEMORY_OPTIONS[];

/* The groups of a command that searches. */
/* clang-format off */
#define SEARCH_GROUPS {SEARCH_OPTIONS, offsetof(CommonSettings, search)}, {MEMORY_OPTIONS, 0}
/* clang-format on */

typedef struct {
    size_t settings_size;
    OptionGroup groups[MAX_GROUPS]; /* in the help's order */
    unsigned question;              /* a FOR_ bit, which picks rows from SEARCH_OPTIONS; or 0 */
} OptionSet;

/* Makes one table of the set's options, with offsets in the settings. Returns how many it has. */
int settings_options(const OptionSet *set, Option table[MAX_OPTIONS]);
/* Settings with every option at its default, for free. NULL when out of memory. */
CommonSettings *settings_new(const OptionSet *set);
/* As option_set. */
bool settings_set(CommonSettings *settings, const Option *option, const em_value *value,
                  Failure *failure);
/* The options of the search. A higher limit on memory also raises the default cap on a listing. */
em_options settings_search(const CommonSettings *settings);

/* All zero is empty. */
typedef struct {
    ExitCode code;
    json_t *json;    /* it is there at least if the settings ask for JSON */
    Text text;       /* and this, at least if they do not */
    em_board *board; /* that it speaks of, or NULL */
    Failure flaw; /* unless its code is CODE_YES: why a file that was to be judged is malformed */
    Text summary; /* a line for standard error; may be empty */
} Reply;

/* A command that needs no watched search. Its settings begin with a CommonSettings. A reply whose
 * JSON is missing, or whose text has failed, stands for a lack of memory. */
typedef bool (*Responder)(const void *settings, Reply *reply, Failure *failure);

/* Needed after a failure too. */
void reply_free(Reply *reply);

#endif
