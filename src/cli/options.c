#include "cli/options.h"

#include "board/generate.h"
#include "companions/lattice.h"
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *const BACKEND_NAMES[] = {"auto", "sat", "ilp", NULL};
const char *const ENCODING_NAMES[] = {"trail", "flow", NULL};
const char *const TRACE_FORMAT_NAMES[] = {"board", "box", NULL};
static const char *const EXPORT_FORMAT_NAMES[] = {"cnf", "wcnf", "opb", "lp", "mps", NULL};
static const char *const PICTURE_FORMAT_NAMES[] = {"text", "svg", "html", NULL};
static const char *const COLOR_NAMES[] = {"auto", "always", "never", NULL};

#define INTO(member, value_kind) .field = offsetof(Settings, member), .kind = (value_kind)
#define INTEGER(member, low, high) INTO(member, VALUE_INT), .min = (low), .max = (high)

const Option OPTIONS[] = {
    {"format", "cnf|wcnf|opb|lp|mps", "the export's format", .group = GROUP_EXCHANGE,
     INTO(export_format, VALUE_CHOICE), .choices = EXPORT_FORMAT_NAMES},
    {"wcnf-2022", NULL, "WCNF in its 2022 form, with no 'p' line", .group = GROUP_EXCHANGE,
     INTO(wcnf_2022, VALUE_NONE)},

    {"target", "N", "ask for a beam of at least this strength", .group = GROUP_TARGET,
     INTEGER(target, 1, INT_MAX)},
    {"mission", "K", "ask for the full-marks strength of mission K, 1 to 12", .group = GROUP_TARGET,
     INTEGER(mission, 1, 12)},

    {"mission", "K", "score as the contest's mission K, 1 to 12", .group = GROUP_SCORE,
     INTEGER(mission, 1, 12)},
    {"points", "S", "score out of S points, with --alpha and --beta", .group = GROUP_SCORE,
     INTEGER(points, 0, INT_MAX)},
    {"alpha", "A", "the strength that earns three fifths of the points", .group = GROUP_SCORE,
     INTEGER(alpha, 1, INT_MAX)},
    {"beta", "B", "the strength that earns all of them", .group = GROUP_SCORE,
     INTEGER(beta, 1, INT_MAX)},
    {"lenient", NULL, "forgive in the answer what is forgiven in a board", .group = GROUP_SCORE,
     INTO(lenient, VALUE_NONE)},

    {"size", "HxW", "rows and columns, each up to 1000 (default 9x20)", .group = GROUP_GENERATE,
     INTO(size, VALUE_PATH)},
    {"family", "mixed|open|dense|sparse|walls|cross|wild|rooms|pillars|checker",
     "the kind of board (default mixed)", .group = GROUP_GENERATE, INTO(family, VALUE_CHOICE),
     .choices = FAMILY_NAMES},
    {"seed", "N", "the board's seed, or the first one (default 0)", .group = GROUP_GENERATE,
     INTO(seed, VALUE_SEED)},
    {"count", "N", "make the boards of N seeds in a row", .group = GROUP_GENERATE,
     INTEGER(count, 1, INT_MAX)},
    {"out", "DIR", "write one file a board in DIR", .group = GROUP_GENERATE,
     INTO(boards_folder, VALUE_PATH)},
    {"shares", "A,B,C,D,E", "weights of free, empty, diagonal, flat and block cells",
     .group = GROUP_GENERATE, INTO(shares, VALUE_PATH)},
    {"holes", "K", "exactly this many holes", .group = GROUP_GENERATE, INTEGER(holes, 1, 4000)},
    {"allow-no-beam", NULL, "keep a board even if it has no valid beam", .group = GROUP_GENERATE,
     INTO(allow_no_beam, VALUE_NONE)},

    {"jobs", "N", "solve N boards at once (default: cores / threads)", .group = GROUP_BATCH,
     INTEGER(jobs, 1, 4096)},
    {"out", "DIR", "keep each answer and result in DIR, and resume from it", .group = GROUP_BATCH,
     INTO(results_folder, VALUE_PATH)},
    {"certificates", NULL, "keep each result's proof in DIR too", .group = GROUP_BATCH,
     INTO(certificates, VALUE_NONE)},
    {"start", "DIR", "begin from the answers in DIR, paired by name", .group = GROUP_BATCH,
     INTO(starts, VALUE_PATH)},

    {"backend", "auto|sat|ilp", "the search to run (default auto)", .group = GROUP_SEARCH,
     INTO(backend, VALUE_CHOICE), .choices = BACKEND_NAMES},
    {"encoding", "trail|flow", "the model of the board (default trail)",
     .group = GROUP_SEARCH | GROUP_EXCHANGE, INTO(encoding, VALUE_CHOICE),
     .choices = ENCODING_NAMES},
    {"time-limit", "SECONDS", "stop after this wall-clock time, reading included",
     .group = GROUP_SEARCH, INTO(time_limit, VALUE_SECONDS)},
    {"memory-limit", "MB", "stop rather than allocate more than this", .group = GROUP_SEARCH,
     INTEGER(memory_limit, 1, INT_MAX)},
    {"threads", "N", "search on up to N threads, 1 to 64 (default 1)", .group = GROUP_SEARCH,
     INTEGER(threads, 1, 64)},
    {"seed", "N", "seed the search's random choices (default 0)", .group = GROUP_SEARCH,
     INTO(seed, VALUE_SEED)},
    {"start", "ANSWER", "begin from this valid answer", .group = GROUP_START,
     INTO(start, VALUE_PATH)},
    {"certificate", "FILE", "write a proof of the result, for exactmirrors-verify",
     .group = GROUP_START, INTO(certificate, VALUE_PATH)},

    {"run", "COMMAND", "run this under 'sh -c', the board on standard input", .group = GROUP_JUDGE,
     INTO(run, VALUE_PATH)},
    {"answers", "DIR", "judge the answers in DIR, paired by name", .group = GROUP_JUDGE,
     INTO(answers, VALUE_PATH)},
    {"references", "PATH", "take optima from a folder or JSON lines of batch", .group = GROUP_JUDGE,
     INTO(references, VALUE_PATH)},
    {"max-gap", "PERCENT", "exit 1 if an answer is further below the optimum", .group = GROUP_JUDGE,
     INTO(max_gap, VALUE_PERCENT)},
    {"time-limit", "SECONDS", "for each run of COMMAND (default 10)", .group = GROUP_JUDGE,
     INTO(run_time_limit, VALUE_SECONDS)},
    {"solve-time-limit", "SECONDS", "for solving each board that has no reference",
     .group = GROUP_JUDGE, INTO(time_limit, VALUE_SECONDS)},
    {"repeat", "N", "run N times on each board (default 1)", .group = GROUP_JUDGE,
     INTEGER(repeat, 1, 1000000)},
    {"seed", "N", "{seed} in COMMAND counts from N (default 1)", .group = GROUP_JUDGE,
     INTEGER(first_seed, 0, INT_MAX)},
    {"jobs", "N", "have N runs going at once (default 1)", .group = GROUP_JUDGE,
     INTEGER(jobs, 1, 4096)},
    {"keep", "DIR", "keep what COMMAND printed in DIR", .group = GROUP_JUDGE,
     INTO(keep, VALUE_PATH)},
    {"lenient", NULL, "forgive in an answer what is forgiven in a board", .group = GROUP_JUDGE,
     INTO(lenient, VALUE_NONE)},

    {"format", "text|svg|html", "the kind of picture (default: by -o, or text)",
     .group = GROUP_RENDER, INTO(picture_format, VALUE_CHOICE), .choices = PICTURE_FORMAT_NAMES},
    {"mission", "K", "show the score of mission K, 1 to 12", .group = GROUP_RENDER,
     INTEGER(mission, 1, 12)},
    {"time-limit", "SECONDS", "for finding a page's optimum (default 10)", .group = GROUP_RENDER,
     INTO(page_time_limit, VALUE_SECONDS)},
    {"show", NULL, "draw the answer on standard error", .group = GROUP_SHOW,
     INTO(show, VALUE_NONE)},
    {"color", "auto|always|never", "colour a text picture (default auto)", .group = GROUP_TERMINAL,
     INTO(color, VALUE_CHOICE), .choices = COLOR_NAMES},
    {"ascii", NULL, "draw a text picture in ASCII alone", .group = GROUP_TERMINAL,
     INTO(ascii, VALUE_NONE)},
    {"format", "board|box", "read a board (the default) or a mirror box", .group = GROUP_TRACE,
     INTO(trace_format, VALUE_CHOICE), .choices = TRACE_FORMAT_NAMES},
    {"modulus", "P", "count modulo this prime above 2N (default 1000000007)",
     .group = GROUP_LATTICE, INTO(modulus, VALUE_SEED)},

    {"output", "FILE", "write the result to FILE, replacing it atomically", .letter = 'o',
     .group = GROUP_COMMON, INTO(output, VALUE_PATH)},
    {"json", NULL, "write the result as one JSON object", .group = GROUP_COMMON,
     INTO(json, VALUE_NONE)},
    {"quiet", NULL, "write only errors on standard error", .letter = 'q', .group = GROUP_COMMON,
     INTO(quiet, VALUE_NONE)},
    {"verbose", NULL, "report progress in plain lines", .letter = 'v', .group = GROUP_COMMON,
     INTO(verbose, VALUE_NONE)},
    {"help", NULL, "show this help", .letter = 'h', .group = GROUP_COMMON, INTO(help, VALUE_NONE)},
    {"version", NULL, "show the version", .group = GROUP_COMMON, INTO(version, VALUE_NONE)},
    {.name = NULL}};

Settings settings_default(void) {
    return (Settings){.time_limit = INFINITY,
                      .memory_limit = NOT_GIVEN,
                      .threads = 1,
                      .modulus = LATTICE_MODULUS,
                      .count = 1,
                      .run_time_limit = NOT_GIVEN,
                      .page_time_limit = NOT_GIVEN,
                      .max_gap = 100,
                      .repeat = 1,
                      .first_seed = 1,
                      .target = NOT_GIVEN,
                      .mission = NOT_GIVEN,
                      .points = NOT_GIVEN,
                      .alpha = NOT_GIVEN,
                      .beta = NOT_GIVEN,
                      .picture_format = NOT_GIVEN,
                      .export_format = NOT_GIVEN};
}

static bool read_choice(const Option *option, const char *text, int *index, Failure *failure) {
    for (int i = 0; option->choices[i]; i++)
        if (strcmp(option->choices[i], text) == 0) {
            *index = i;
            return true;
        }
    return fail(failure, CODE_USAGE, NULL, "--%s takes %s, not '%s'", option->name, option->value,
                text);
}

static bool read_whole(const Option *option, const char *text, uint64_t max, uint64_t *number,
                       Failure *failure) {
    errno = 0;
    *number = strtoull(text, NULL, 10);
    const bool digits = text[0] && !text[strspn(text, "0123456789")];
    if (digits && errno == 0 && *number >= (uint64_t)option->min && *number <= max)
        return true;
    return fail(failure, CODE_USAGE, NULL,
                "--%s takes a whole number from %d to %" PRIu64 ", not '%s'", option->name,
                option->min, max, text);
}

static bool read_seconds(const Option *option, const char *text, double *seconds,
                         Failure *failure) {
    char *end = NULL;
    *seconds = strtod(text, &end);
    if (end != text && !*end && *seconds >= 0)
        return true;
    return fail(failure, CODE_USAGE, NULL, "--%s takes seconds, such as 10 or 0.5, not '%s'",
                option->name, text);
}

static bool read_percent(const Option *option, const char *text, double *percent,
                         Failure *failure) {
    char *end = NULL;
    *percent = strtod(text, &end);
    if (end != text && (!*end || strcmp(end, "%") == 0) && *percent >= 0 && *percent <= 100)
        return true;
    return fail(failure, CODE_USAGE, NULL, "--%s takes a percentage from 0 to 100, not '%s'",
                option->name, text);
}

bool option_store(const Option *option, const char *value, Settings *settings, Failure *failure) {
    void *field = (char *)settings + option->field;
    uint64_t number = 0;
    switch (option->kind) {
    case VALUE_NONE:
        *(bool *)field = true;
        return true;
    case VALUE_PATH:
        *(const char **)field = value;
        return value[0] || fail(failure, CODE_USAGE, NULL, "--%s has an empty name", option->name);
    case VALUE_CHOICE:
        return read_choice(option, value, field, failure);
    case VALUE_SEED:
        return read_whole(option, value, UINT64_MAX, field, failure);
    case VALUE_SECONDS:
        return read_seconds(option, value, field, failure);
    case VALUE_PERCENT:
        return read_percent(option, value, field, failure);
    case VALUE_INT:
        break;
    }
    if (!read_whole(option, value, (uint64_t)option->max, &number, failure))
        return false;
    *(int *)field = (int)number;
    return true;
}
