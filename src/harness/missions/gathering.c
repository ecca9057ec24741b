/* An answer is weighed and written under a lock, and its file is replaced atomically. So the
 * folder's answer only ever gets stronger.
 *
 * A file's name tells only the mission, and an answer that is valid on this board may still be the
 * best to another board with the same number. So the lock's file has a line for each answer that
 * was written, with its board. An answer that it does not list for this board is set aside, and
 * never simply replaced. */
#include "harness/missions/gathering.h"

#include "cli/input.h"
#include "cli/output.h"
#include "commands/check.h"
#include "os/walk.h"

#include <inttypes.h>
#include <string.h>

static const char RECORD_NAME[] = ".exactmirrors.gathered";
#define LINE_START "version 1 mission "
enum { LINE_SIZE = 96, MOST_RECORD_BYTES = 64 << 20 };

bool gathering_path(const AnswerSlot *slot, const char *ending, char path[PATH_SIZE],
                    Failure *failure) {
    char name[32];
    (void)snprintf(name, sizeof name, "output%02d", slot->mission);
    return path_join(path, slot->folder, name, ending) ||
           fail_errno(failure, CODE_USAGE, slot->folder, "write");
}

bool gathering_answer_path(const AnswerSlot *slot, char path[PATH_SIZE], Failure *failure) {
    return gathering_path(slot, ".txt", path, failure) &&
           (!holds_board(path) || replacing_allows(path, CONTENTS_ANSWER, failure));
}

/* It is read strictly, since it is to be submitted as it is. */
int gathering_strength(const AnswerSlot *slot) {
    char path[PATH_SIZE];
    AnswerCheck check;
    Failure ignored;
    return gathering_path(slot, ".txt", path, &ignored) && input_is_within(path, SIZE_MAX) &&
                   check_file(&QUIET, path, slot->board, false, &check, &ignored)
               ? check.verdict.strength
               : 0;
}

/* ---- The record ---- */

/* The descriptor, which holds the lock until it is closed, or -1. */
static int lock_record(const AnswerSlot *slot, Failure *failure) {
    char path[PATH_SIZE];
    const int record = path_join(path, slot->folder, RECORD_NAME, "")
                           ? file_open(path, UV_FS_O_RDWR | UV_FS_O_CREAT)
                           : -1;
    if (record >= 0)
        system_await_lock(record);
    else
        fail_errno(failure, CODE_FAULT, slot->folder, "write");
    return record;
}

/* Writes the line, and returns the length of the part that names the mission. */
static size_t describe(const AnswerSlot *slot, int strength, char line[LINE_SIZE]) {
    const int length = snprintf(line, LINE_SIZE, LINE_START "%d ", slot->mission);
    (void)snprintf(line + length, LINE_SIZE - length, "board %016" PRIx64 " strength %d\n",
                   em_board_fingerprint(slot->board), strength);
    return (size_t)length;
}

/* Whether the mission's last line is of this board and this strength. It reads to the file's end,
 * where the next line then goes. */
static bool is_recorded(const AnswerSlot *slot, int record, int strength) {
    char line[LINE_SIZE];
    const size_t mission = describe(slot, strength, line);
    Text lines = {0};
    bool recorded = false;
    const char *at = file_read_all(record, MOST_RECORD_BYTES, &lines) ? lines.bytes : NULL;
    for (; at && (at = strstr(at, LINE_START)); at++)
        if (strncmp(at, line, mission) == 0)
            recorded = strncmp(at, line, strlen(line)) == 0;
    text_free(&lines);
    return recorded;
}

bool gathering_lists(const AnswerSlot *slot, int strength) {
    const int record = lock_record(slot, &(Failure){0});
    return record >= 0 && file_close(record, is_recorded(slot, record, strength));
}

bool gathering_has_begun(const char *folder) {
    char path[PATH_SIZE];
    uv_stat_t status;
    return path_join(path, folder, RECORD_NAME, "") && file_status(path, &status) &&
           status.st_size > 0;
}

/* ---- Keeping an answer ---- */

/* If the line cannot be added, the answer will later be set aside, which loses nothing. */
static bool keep_if_stronger(const AnswerSlot *slot, const em_answer *answer, int strength,
                             int record, Failure *failure) {
    static char path[PATH_SIZE]; /* a failure points at it */
    char line[LINE_SIZE];
    const int held = gathering_strength(slot);
    Output output;
    if (strength <= held)
        return true;
    const em_board *const known = is_recorded(slot, record, held) ? slot->board : NULL;
    if (!gathering_path(slot, ".txt", path, failure) ||
        !output_locate(&output, path, CONTENTS_ANSWER, known, failure) ||
        !output_answer(&output, answer, failure))
        return false;
    describe(slot, strength, line);
    (void)file_put(record, line, strlen(line));
    return true;
}

bool gathering_offer(const AnswerSlot *slot, const Text *text, bool lenient, Failure *failure) {
    em_answer *answer = NULL;
    em_verdict verdict;
    bool fine = em_answer_parse(slot->board, text->bytes, text->size, (em_reading)lenient, &answer,
                                NULL) != EM_ERROR_MEMORY ||
                fail_memory(failure);
    if (answer && em_check(slot->board, answer, &verdict)) {
        const int record = lock_record(slot, failure);
        fine = record >= 0 && keep_if_stronger(slot, answer, verdict.strength, record, failure);
        if (record >= 0)
            (void)file_close(record, true);
    }
    em_answer_free(answer);
    return fine;
}

bool gathering_offer_file(const AnswerSlot *slot, const char *path, bool lenient,
                          Failure *failure) {
    Text text = {0};
    const bool fine = !input_is_within(path, EM_MAX_BOARD_BYTES) ||
                      !input_read(path, EM_MAX_BOARD_BYTES, &text, &(Failure){0}) ||
                      gathering_offer(slot, &text, lenient, failure);
    text_free(&text);
    return fine;
}

typedef struct {
    const AnswerSlot *slot;
    const char *name; /* of the answer's file */
    Failure *failure;
} AsideSearch;

/* The file itself is offered too, since only a lenient reading may find it valid. */
static bool offer_if_aside(const char *path, int error, void *user) {
    const AsideSearch *const search = user;
    const char *const name = path_last_part(path);
    const size_t length = strlen(search->name);
    const bool is_its = strncmp(name, search->name, length) == 0 &&
                        (!name[length] || name[strlen(name) - 1] == '~');
    return error || !is_its || gathering_offer_file(search->slot, path, true, search->failure);
}

bool gathering_open(const AnswerSlot *slot, Failure *failure) {
    static char path[PATH_SIZE]; /* a failure points at it */
    Destination file;
    if (!gathering_answer_path(slot, path, failure))
        return false;
    if (!file_prepare(&file, path))
        return fail_errno(failure, CODE_USAGE, path, "write");
    if (!file.replaceable)
        return fail(failure, CODE_USAGE, path, "an answer can be kept only in a regular file");
    const int record = lock_record(slot, failure);
    AsideSearch search = {slot, path_last_part(path), failure};
    if (record < 0)
        return false;
    (void)file_close(record, true);
    fail_memory(failure); /* the only other reason for a walk to fail */
    return walk_folder(slot->folder,
                       &(Walk){.visit = offer_if_aside, .user = &search, .shallow = true});
}
