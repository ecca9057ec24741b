#include "harness/found.h"

#include "cli/input.h"
#include "cli/output.h"
#include "os/walk.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

const char *const ANSWER_ENDINGS[] = {".answer", ".ans", ".out", ".a", NULL};
static const char *const LITTER_ENDINGS[] = {
    /* What this program and others keep beside boards and answers. */
    ".json", ".jsonl", ".cert", ".svg", ".html", ".png", ".md", ".csv", ".tsv", ".log", ".err",
    ".yaml", ".yml", ".desc", ".cnf", ".wcnf", ".opb", ".lp", ".mps",
    /* What systems and editors leave behind. */
    "/Thumbs.db", "/desktop.ini", "Zone.Identifier", NULL};
static const char *const BACKUP_ENDINGS[] = {"~", ".bak", ".orig", ".old", NULL};

static const char NO_BOARD[] = "is not a board";

bool is_litter(const char *path) {
    return path_ends_in(path, LITTER_ENDINGS) || path_ends_in(path, PROGRAM_ENDINGS) ||
           path_ends_in(path, BACKUP_ENDINGS);
}

typedef struct {
    FoundFiles *files;
    size_t operand_length; /* 0 while the operand is itself the file */
    /* The rest is for boards. */
    bool sifts, among_answers;
    char working[PATH_SIZE]; /* the working folder, with no final slash even if it is the root */
    json_t *names;           /* as a set */
} Finder;

static bool add_file(const char *path, int error, void *user) {
    const Finder *finder = user;
    FoundFiles *files = finder->files;
    if (files->count == files->capacity) {
        FoundFile *grown = realloc(files->at, (2 * files->capacity + 16) * sizeof *grown);
        if (!grown)
            return false;
        files->at = grown;
        files->capacity = 2 * files->capacity + 16;
    }
    char *copy = strdup(path);
    if (!copy)
        return false;
    const char *below = copy + finder->operand_length;
    const char *inner = below > copy ? below + strspn(below, "/") : path_last_part(copy);
    files->at[files->count++] = (FoundFile){copy, inner, .error = error};
    return true;
}

/* Takes `path` from the folder in `full`. Links keep their names, except that `..` leads up from
 * where a link points. */
static bool follow(char full[PATH_SIZE], const char *path) {
    for (const char *part = path; *part; part += strspn(part, "/")) {
        const size_t length = strcspn(part, "/"), used = strlen(full);
        if (used + length + 2 > PATH_SIZE)
            return succeeded(UV_ENAMETOOLONG);
        if (length > 1 || (length == 1 && *part != '.'))
            (void)snprintf(full + used, PATH_SIZE - used, "/%.*s", (int)length, part);
        if (strcmp(path_last_part(full), "..") == 0 && !folder_resolve(full))
            return false;
        part += length;
    }
    return true;
}

/* `/a` is named `_/a`, and on a system with drives `C:/a` is named `_/C/a`. */
static char *name_from_root(const char *full) {
    Text name = {0};
    const int drive = (int)strcspn(full, ":/");
    text_print(&name, "_/%.*s%s%s", drive, full, drive ? "/" : "", full + system_root_length(full));
    return name.failed ? NULL : name.bytes;
}

/* The name is described in found.h. So that no real folder can be taken for the `_` that stands for
 * the root, a first part that is all underscores gets one more. */
static char *name_of(const Finder *finder, const char *path, int *error) {
    char given[PATH_SIZE], full[PATH_SIZE];
    const size_t length = strlen(finder->working), root = system_root_length(path);
    const bool fits = path_join(given, "", path, "");
    /* A path that begins with a slash is on the working folder's drive, if there are drives. */
    const char *const base = root > 1 ? given : finder->working;
    const size_t drive = strcspn(base, ":/");
    (void)snprintf(full, sizeof full, "%.*s", (int)(root ? drive + (base[drive] == ':') : length),
                   base);
    if (!fits || !follow(full, given + root)) {
        *error = errno;
        return strdup(path);
    }
    if (strncmp(full, finder->working, length) != 0 || full[length] != '/')
        return name_from_root(full);
    char *inside = full + length + 1;
    if (strspn(inside, "_") == strcspn(inside, "/"))
        *--inside = '_';
    return strdup(inside);
}

static bool add_board(Finder *finder, const char *path, int error) {
    char *name = name_of(finder, path, &error);
    const bool repeated = json_object_get(finder->names, name) != NULL;
    const bool added = !repeated &&
                       json_object_set_new_nocheck(finder->names, name, json_true()) == 0 &&
                       add_file(path, error, finder);
    if (added)
        finder->files->at[finder->files->count - 1].name = name;
    else
        free(name);
    return added || repeated;
}

/* A text with a `?` may be a damaged board, which must be reported and not passed over. */
static bool is_plainly_no_board(const char *path) {
    Text text;
    const bool filled = input_read(path, EM_MAX_BOARD_BYTES, &text, &(Failure){0}) &&
                        !memchr(text.bytes, '?', text.size);
    text_free(&text);
    return filled && !holds_board(path);
}

/* Among the answers, it is for the pairing to name a file that is no board. */
static bool visit_board(const char *path, int error, void *user) {
    Finder *finder = user;
    if ((!error || error == ENOENT) && (path_ends_in(path, ANSWER_ENDINGS) || is_litter(path))) {
        if (holds_board(path) && !path_ends_in(path, (const char *const[]){"~", NULL}))
            found_skip(finder->files, path, "holds a board, but has the wrong ending");
        return true;
    }
    const bool sifts = finder->sifts || finder->among_answers;
    if (error || !(holds_binary(path) || (sifts && is_plainly_no_board(path))))
        return add_board(finder, path, error);
    if (!finder->among_answers)
        found_skip(finder->files, path, NO_BOARD);
    return true;
}

/* A wildcard gives a folder's other files too. */
static bool is_stray_binary(const char *operand) {
    return !input_is_stdin(operand) && input_is_within(operand, SIZE_MAX) && holds_binary(operand);
}

bool found_boards(const CommonSettings *settings, BoardSearch search, FoundFiles *boards,
                  Failure *failure) {
    Finder finder = {.files = boards, .sifts = search.sifts};
    const Walk walk = {visit_board, &finder, .skipped = {search.answers, search.written}};
    *boards = (FoundFiles){.skipped = json_array()};
    if (!folder_working(finder.working))
        return fail_errno(failure, CODE_USAGE, NULL, "find the working folder");
    finder.names = json_object();
    bool found = true;
    for (int i = 0; found && i < settings->operand_count; i++) {
        const char *operand = settings->operands[i];
        const bool is_searched = !input_is_stdin(operand) && folder_exists(operand);
        finder.operand_length = is_searched ? strlen(operand) : 0;
        finder.among_answers = is_searched && paths_are_same(operand, search.answers);
        if (is_searched)
            found = walk_folder(operand, &walk);
        else if (settings->operand_count > 1 && is_stray_binary(operand))
            found_skip(boards, operand, NO_BOARD);
        else
            found = add_board(&finder, operand, 0);
    }
    json_decref(finder.names);
    if (found && boards->count == 0)
        return fail(failure, CODE_USAGE,
                    settings->operand_count == 1 ? settings->operands[0] : NULL, "no boards found");
    return (found && boards->skipped) || fail_memory(failure);
}

bool found_in_folder(const char *folder, const char *except, FoundFiles *files) {
    Finder finder = {.files = files, .operand_length = strlen(folder)};
    return walk_folder(folder, &(Walk){.visit = add_file, .user = &finder, .skipped = {except}});
}

Numbers *found_numbers(const FoundFiles *boards) {
    Numbers *const all = calloc(boards->count, sizeof *all);
    for (size_t i = 0; all && i < boards->count; i++)
        all[i] = numbers_in(boards->at[i].inner);
    if (all)
        numbers_drop_shared(all, boards->count);
    return all;
}

void found_skip(FoundFiles *boards, const char *path, const char *reason) {
    report_append(&boards->skipped, json_pack("{so so}", "file", report_string(path), "reason",
                                              report_string(reason)));
}

void found_say_skipped(const CommonSettings *settings, const FoundFiles *boards) {
    const json_t *skipped = boards->skipped;
    for (size_t i = 0; !settings->quiet && i < json_array_size(skipped); i++)
        say("note: passed over: %s %s", report_text(json_array_get(skipped, i), "file"),
            report_text(json_array_get(skipped, i), "reason"));
}

void found_free(FoundFiles *files) {
    for (size_t i = 0; i < files->count; i++) {
        free(files->at[i].path);
        free(files->at[i].name);
    }
    free(files->at);
    json_decref(files->skipped);
    *files = (FoundFiles){0};
}

bool found_read_board(const CommonSettings *settings, const FoundFile *file, em_board **board,
                      Failure *failure) {
    errno = file->error;
    return file->error ? fail_errno(failure, CODE_USAGE, file->path, "open")
                       : input_board(settings, file->path, board, failure);
}
