/* The one table of options, which drives both parsing and help. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "cli/failure.h"

/* A command takes whole groups of options. */
enum {
    GROUP_COMMON = 1U << 0U,
    GROUP_SEARCH = 1U << 1U,
    GROUP_START = 1U << 2U,
    GROUP_TARGET = 1U << 3U,
    GROUP_SCORE = 1U << 4U,
    GROUP_EXCHANGE = 1U << 5U,
    GROUP_GENERATE = 1U << 6U,
    GROUP_BATCH = 1U << 7U,
    GROUP_JUDGE = 1U << 8U,
    GROUP_TRACE = 1U << 9U,
    GROUP_LATTICE = 1U << 10U,
    GROUP_RENDER = 1U << 11U,
    GROUP_TERMINAL = 1U << 12U,
    GROUP_SHOW = 1U << 13U
};

enum { NOT_GIVEN = -1 };

typedef enum { PICTURE_TEXT, PICTURE_SVG, PICTURE_HTML } PictureFormat;
typedef enum { COLOR_AUTO, COLOR_ALWAYS, COLOR_NEVER } ColorChoice;

typedef struct {
    char **operands;
    int operand_count;

    const char *output; /* NULL for standard output */
    bool json, quiet, verbose, help, version;

    int backend;       /* an em_backend */
    int encoding;      /* an em_encoding */
    double time_limit; /* INFINITY for none */
    int memory_limit;  /* in MiB, or NOT_GIVEN */
    int threads;
    uint64_t seed;
    const char *start;
    const char *certificate;

    int jobs; /* 0 for the default */
    const char *results_folder, *starts;
    bool certificates;

    const char *run, *answers, *references, *keep;
    double run_time_limit; /* may be NOT_GIVEN */
    double max_gap;        /* in percent */
    int repeat, first_seed;

    int target, mission, points, alpha, beta; /* each may be NOT_GIVEN */
    bool lenient;

    const char *size, *shares, *boards_folder;
    int family, count;
    int holes; /* 0 for the family's */
    bool allow_no_beam;

    int export_format; /* an ExportFormat, or NOT_GIVEN */
    bool wcnf_2022;

    double page_time_limit; /* may be NOT_GIVEN */
    int picture_format;     /* a PictureFormat, or NOT_GIVEN */
    int color;              /* a ColorChoice */
    bool ascii, show;

    int trace_format; /* an index of TRACE_FORMAT_NAMES */
    uint64_t modulus;
} Settings;

/* The kind fixes the field's type: bool, const char *, int, int, uint64_t, and two doubles. */
typedef enum {
    VALUE_NONE,
    VALUE_PATH,
    VALUE_CHOICE,
    VALUE_INT,
    VALUE_SEED,
    VALUE_SECONDS,
    VALUE_PERCENT
} ValueKind;

typedef struct {
    const char *name;
    const char *value; /* its name in the help; NULL for a switch */
    const char *help;
    const char *const *choices; /* ends with NULL; the field takes the index */
    size_t field;               /* an offset in Settings */
    unsigned group;
    ValueKind kind;
    int min, max;
    char letter;
} Option;

extern const Option OPTIONS[]; /* ends with a NULL name */
extern const char *const BACKEND_NAMES[];
extern const char *const ENCODING_NAMES[];
extern const char *const TRACE_FORMAT_NAMES[];

Settings settings_default(void);
/* Checks the value, which is NULL for a switch, and stores it. */
bool option_store(const Option *option, const char *value, Settings *settings, Failure *failure);

#endif
