/* `export`: writes one board as a problem for an outside solver, or many boards into a folder. */
#include "cli/command.h"
#include "cli/input.h"
#include "harness/export/manifest.h"
#include "harness/found.h"
#include "os/signals.h"

#include <errno.h>
#include <inttypes.h>

typedef struct {
    ExportSettings export;
    const char *out;
} ExportCommandSettings;

enum { GRACE_SECONDS = 5 }; /* after a signal: longer than a solve takes to stop */

/* ---- Writing a file ---- */

typedef struct {
    Instance *instance;
    Manifest *manifest; /* NULL without --out */
    const char *name;   /* of the file in the manifest */
    int file;
    int cause;       /* the errno of a failed write */
    Failure failure; /* any other; its code is CODE_YES while there is none */
} Writing;

static bool take_piece(const char *bytes, size_t size, void *context) {
    Writing *writing = context;
    const bool written = file_put(writing->file, bytes, size);
    writing->cause = errno;
    return written;
}

/* From here on a signal waits, so that the file and its line are replaced together. */
static bool begin_replacing(Writing *writing) {
    (void)signals_catch(GRACE_SECONDS, NULL);
    return !signals_caught() &&
           manifest_begin(writing->manifest, writing->name, writing->instance, &writing->failure);
}

static bool produce(int file, void *context) {
    Writing *writing = context;
    Instance *const instance = writing->instance;
    em_error error;
    writing->file = file;
    const em_code code = em_export(instance->board, &instance->request, take_piece, writing,
                                   &instance->size, &error);
    if (code != EM_OK && code != EM_ERROR_OUTPUT)
        return fail_library(&writing->failure, instance->request.board_name, &error);
    errno = writing->cause;
    return code == EM_OK && (!writing->manifest || begin_replacing(writing));
}

static bool write_file(const Output *output, Writing writing, Failure *failure) {
    const bool written = output_stream(output, produce, &writing, failure);
    if (writing.failure.code != CODE_YES)
        *failure = writing.failure;
    return writing.manifest ? manifest_end(writing.manifest, written, failure) : written;
}

/* ---- One board ---- */

static ExitCode export_one(const ExportSettings *settings, Instance instance) {
    Output output;
    Failure failure;
    const bool written =
        output_prepare(&output, settings->common.output, CONTENTS_EXPORT, &failure) &&
        export_load(settings, &instance, &failure) &&
        write_file(&output, (Writing){.instance = &instance}, &failure);
    em_board_free(instance.board);
    if (!written)
        return report_failure(&settings->common, &failure);
    char target[48] = "";
    if (instance.named_target)
        (void)snprintf(target, sizeof target, "; target %d, %s", instance.request.target,
                       manifest_expected(&instance));
    const bool has_clauses =
        settings->format <= EM_FORMAT_WCNF || settings->format == EM_FORMAT_WCNF_2022;
    if (!settings->common.quiet)
        say("exported: %" PRId64 " variables, %" PRId64 " %s%s", instance.size.variables,
            instance.size.constraints, has_clauses ? "clauses" : "constraints", target);
    return CODE_YES;
}

/* ---- A folder ---- */

typedef struct {
    const ExportSettings *settings;
    const char *out;
    Manifest manifest;
    char name[PATH_SIZE], path[PATH_SIZE]; /* of the present file; a failure may point at them */
    size_t written;
    ExitCode code; /* the highest of any board */
} ExportFolder;

/* A board with no beam has no satisfiable export. It gets that of `optimum+1`, under that name, so
 * that the manifest records it and every file named `optimum` is satisfiable. */
static bool load_board(const ExportSettings *settings, const FoundFile *board, Instance *instance,
                       Failure *failure) {
    const char *const name = instance->request.board_name = input_name(board->path);
    em_error error;
    if (!found_read_board(&settings->common, board, &instance->board, failure))
        return false;
    if (em_mission_fit(settings->mission, instance->board, &error) != EM_OK)
        return fail_library(failure, name, &error);
    if (!export_solve(settings, instance, failure) || signals_caught())
        return false;
    if (instance->named_target == TARGET_OPTIMUM && instance->optimum == 0) {
        say("%s: no valid beam, so it gets the unsatisfiable export of optimum+1 instead", name);
        instance->named_target = TARGET_ABOVE_OPTIMUM;
        instance->request.target = 1;
    }
    return true;
}

static bool store_export(ExportFolder *folder, const FoundFile *board, Instance *instance,
                         Failure *failure) {
    Output output;
    if (!manifest_name_file(folder->name, board->name, instance, failure))
        return false;
    if (!path_join(folder->path, folder->out, folder->name, "") || !folder_make_for(folder->path))
        return fail_errno(failure, CODE_FAULT, folder->path, "write");
    return output_locate(&output, folder->path, CONTENTS_EXPORT, NULL, failure) &&
           write_file(&output, (Writing){instance, &folder->manifest, .name = folder->name},
                      failure);
}

/* What a signal has cut short is no failure of the board's. */
static ExitCode add_board(ExportFolder *folder, const FoundFile *board, Instance instance) {
    const CommonSettings *const common = &folder->settings->common;
    Failure failure;
    const bool written = load_board(folder->settings, board, &instance, &failure) &&
                         store_export(folder, board, &instance, &failure);
    em_board_free(instance.board);
    if (!written)
        return signals_caught() ? CODE_LIMIT : report_failure(common, &failure);
    folder->written++;
    if (!common->quiet && instance.optimum == NOT_PROVED)
        say("%s: the optimum was not proved within the time limit", instance.request.board_name);
    else if (!common->quiet && common->verbose)
        say("%s: optimum %d, %s", folder->path, instance.optimum, manifest_expected(&instance));
    return instance.optimum == NOT_PROVED ? CODE_LIMIT : CODE_YES;
}

static void add_boards(ExportFolder *folder, const FoundFiles *boards, const Instance *instance) {
    const bool quiet = folder->settings->common.quiet;
    for (size_t i = 0; i < boards->count && !signals_caught(); i++) {
        if (!quiet)
            say_for_now("exporting: board %zu of %zu", i + 1, boards->count);
        const ExitCode code = add_board(folder, &boards->at[i], *instance);
        folder->code = code > folder->code ? code : folder->code;
    }
    if (!quiet)
        say("exported: %zu of %zu board%s, listed in %s", folder->written, boards->count,
            plural(boards->count), folder->manifest.path);
}

static ExitCode export_many(const ExportSettings *settings, const char *out,
                            const Instance *instance) {
    ExportFolder folder = {settings, .out = out};
    FoundFiles boards;
    Failure failure;
    const bool ready =
        found_boards(&settings->common, (BoardSearch){.written = out}, &boards, &failure) &&
        manifest_open(&folder.manifest, out, &failure);
    found_say_skipped(&settings->common, &boards);
    if (ready)
        add_boards(&folder, &boards, instance);
    const ExitCode code = ready ? folder.code : report_failure(&settings->common, &failure);
    found_free(&boards);
    signals_die_if_caught();
    return code;
}

/* ---- The command ---- */

static bool check_usage(const CommonSettings *common, const char *out, Failure *failure) {
    if (out && common->output)
        return fail(failure, CODE_USAGE, NULL, "give either -o FILE or --out DIR, not both");
    if (out && common->operand_count == 0)
        return fail(failure, CODE_USAGE, NULL, "--out needs boards, as files or folders");
    const char *const first = input_path(common);
    if (!out && (common->operand_count > 1 || (!input_is_stdin(first) && folder_exists(first))))
        return fail(failure, CODE_USAGE, NULL,
                    "several boards, or a folder of them, need --out DIR, for one file a board");
    return true;
}

static bool is_interrupted(void *unused) {
    (void)unused;
    return signals_caught() != 0;
}

static ExitCode run_export(void *parsed) {
    ExportSettings *const settings = parsed;
    const char *const out = ((const ExportCommandSettings *)parsed)->out;
    Instance instance;
    Failure failure;
    settings->common.search.cancel = is_interrupted;
    if (!export_read_options(settings, &instance, &failure) ||
        !export_check_target(&instance, &failure) || !check_usage(&settings->common, out, &failure))
        return report_failure(&settings->common, &failure);
    return out ? export_many(settings, out, &instance) : export_one(settings, instance);
}

static const Option OPTIONS[] = {{OPTION(ExportCommandSettings, out, AS_TEXT("DIR"),
                                         "write one file a board in DIR, and manifest.jsonl")},
                                 {.kind = 0}};

const Command EXPORT_COMMAND = {
    .name = "export",
    .usage = "--format F [OPTIONS] [BOARD | --out DIR PATH...]",
    .summary = "write the board as a problem for a SAT, MaxSAT, PB or MIP solver",
    .details = "Writes a complete model whose solutions are the valid beams, or with a target\n"
               "those at least that strong. cnf needs a target; the other formats also ask for\n"
               "the strongest. 'decode' reads the solver's output. The targets optimum and\n"
               "optimum+1 solve the board first, and give a satisfiable and an unsatisfiable\n"
               "model. With --out it solves and exports each board in the files and folders\n"
               "named, and lists each file with its expected result in DIR/manifest.jsonl.",
    .options = {sizeof(ExportCommandSettings), {EXPORT_GROUPS, {OPTIONS, 0}}, FOR_EXPORT},
    .max_operands = INT_MAX,
    .has_no_json = true,
    .run = run_export};
