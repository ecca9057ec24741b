#include "cli/replacing.h"

#include "cli/input.h"
#include "commands/line.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* What a file shows of one board. */
typedef struct {
    int strength;   /* of its first answer */
    int bound;      /* INT_MAX if it gives none */
    int64_t detail; /* the higher, the more it tells beyond those two */
} Worth;

/* An old bound that the new beam refutes is worth nothing. */
static bool is_worth_no_more(Worth old, Worth fresh) {
    return old.strength <= fresh.strength &&
           (old.bound >= fresh.bound || old.bound < fresh.strength) &&
           (old.detail <= fresh.detail || old.strength < fresh.strength);
}

static OldFile weigh(Worth old, Worth fresh, bool is_same_question) {
    if (is_worth_no_more(old, fresh))
        return OLD_GOES;
    const int order = result_compare(old.strength, old.bound, fresh.strength, fresh.bound);
    return is_same_question && order >= 0 ? OLD_STAYS : OLD_MOVES;
}

/* ---- Answers in the contest's format ---- */

/* NULL if there is none. `count` gets the number of answers, which `--top` parts by blank lines. */
static em_answer *first_answer(const em_board *board, const Text *text, int *count) {
    em_answer *answer = NULL;
    *count = 1;
    if (!board || !text->size ||
        em_answer_parse(board, text->bytes, text->size, EM_READ_LENIENT, &answer, NULL) == EM_OK)
        return answer;
    const char *const end = strstr(text->bytes, "\n\n");
    for (const char *gap = end; gap; gap = strstr(gap + 2, "\n\n"))
        ++*count;
    if (end)
        (void)em_answer_parse(board, text->bytes, end - text->bytes, EM_READ_STRICT, &answer, NULL);
    return answer;
}

/* More answers tell more and, if the fewest mirrors are sought, so do more empty cells. */
static Worth worth_of_answers(const Output *output, const em_answer *first, int count) {
    em_verdict verdict = {0};
    if (first)
        (void)em_check(output->board, first, &verdict);
    const int cells = verdict.strength && output->options && output->options->fewest_mirrors
                          ? em_answer_height(first) * em_answer_width(first)
                          : 0;
    int empty = 0;
    for (int i = 0; i < cells; i++)
        empty += em_answer_cells(first)[i] == '.';
    return (Worth){verdict.strength, INT_MAX, (int64_t)(count - 1) * EM_MAX_STRENGTH + empty};
}

/* The library takes a start only if it obeys the question's restrictions. */
static bool answers_question(const Output *output, const em_answer *first, int count) {
    if (!output->options)
        return count == 1;
    em_options options = *output->options;
    em_solver *solver = NULL;
    options.start = first;
    const bool obeys = em_solver_new(output->board, &options, &solver, NULL) == EM_OK;
    em_solver_free(solver);
    return obeys && (count == 1 || count <= options.top);
}

/* Whether the text's first grid has this board's width and fixed cells, as far as it goes. */
static bool is_attempt_at(const em_board *board, const char *text) {
    static const char CELLS[] = "./\\|@-";
    const size_t width = (size_t)em_board_width(board);
    const char *given = em_board_cells(board);
    int rows = 0;
    for (const char *line = text; (line = strchr(line, '\n')) && rows < em_board_height(board);) {
        const size_t length = strspn(++line, CELLS);
        if (length == 0)
            continue;
        if (length != width)
            return false;
        for (size_t i = 0; i < width; i++, given++)
            if (*given != '?' && *given != line[i])
                return false;
        rows++;
    }
    return rows > 0;
}

/* An answer that is not valid here may be another board's best, so it is kept. What a judged
 * program has printed goes if it is no answer at all, or a failed attempt at this very board. */
static OldFile weigh_answers(const Output *output, Contents held, const Text *old,
                             const Text *fresh) {
    int old_count = 0, fresh_count = 0;
    em_answer *const before = first_answer(output->board, old, &old_count);
    em_answer *const now = first_answer(output->board, fresh, &fresh_count);
    const Worth worth = worth_of_answers(output, before, old_count);
    const Worth fresh_worth = worth_of_answers(output, now, fresh_count);
    OldFile fate = OLD_MOVES;
    if (worth.strength)
        fate = weigh(worth, fresh_worth,
                     !is_worth_no_more(worth, fresh_worth) &&
                         answers_question(output, before, old_count));
    else if (output->kind == CONTENTS_PRINTED &&
             (held >= CONTENTS_MESSAGE || held == CONTENTS_NUMBERS ||
              (held == CONTENTS_ANSWER && is_attempt_at(output->board, old->bytes))))
        fate = OLD_GOES;
    em_answer_free(before);
    em_answer_free(now);
    return fate;
}

/* ---- JSON ---- */

/* A finished run has answered all of its question, as by a count, a ranking or a check. */
static Worth worth_of_result(const json_t *result) {
    const bool bounded = json_object_get(result, "bound");
    const int answers = (int)json_array_size(json_object_get(result, "answers"));
    return (Worth){report_int(result, "strength"), bounded ? report_int(result, "bound") : INT_MAX,
                   answers + !*report_text(result, "stopped_by")};
}

/* Each option that asks for more adds its key. */
static bool ask_the_same(const json_t *first, const json_t *second) {
    static const char *const KEYS[] = {"valid", "answers", "beams", "by_strength", "steps", NULL};
    static const char *const VALUES[] = {"target", "restrictions", NULL};
    bool same = true;
    for (const char *const *key = KEYS; *key; key++)
        same &= !json_object_get(first, *key) == !json_object_get(second, *key);
    for (const char *const *key = VALUES; *key; key++) {
        const json_t *const value = json_object_get(first, *key);
        same &= value ? json_equal(value, json_object_get(second, *key))
                      : !json_object_get(second, *key);
    }
    /* A run that has finished was asked for what it gives: a shorter list, or just a yes or no. */
    return same && (*report_text(second, "stopped_by") || json_object_get(second, "valid"));
}

/* A result with no beam does not tell its board. Its proof is kept if this run has none. */
static OldFile weigh_results(const Output *output, const Text *old, const Text *fresh) {
    json_t *const before = line_parse(old->bytes, old->size);
    json_t *const now = line_parse(fresh->bytes, fresh->size);
    const Worth worth = worth_of_result(before);
    em_answer *const answer = output->board ? line_answer(before, output->board) : NULL;
    const Worth fresh_worth = worth_of_result(now);
    OldFile fate =
        before && !worth.strength && (!worth.detail || fresh_worth.detail) ? OLD_GOES : OLD_MOVES;
    if (answer)
        fate = weigh(worth, fresh_worth, ask_the_same(before, now));
    em_answer_free(answer);
    json_decref(before);
    json_decref(now);
    return fate;
}

/* The line of JSON at `*at`, or NULL. It moves `*at` to the next. */
static json_t *next_line(const char **at) {
    const size_t length = strcspn(*at, "\n");
    json_t *const line = line_parse(*at, length);
    *at += length + ((*at)[length] == '\n');
    return line;
}

/* Whether each board that the first lines solve is in the second, with as good a result. */
static bool are_matched(const char *first, const char *second) {
    json_t *const by_board = json_object();
    for (const char *at = second; *at;) {
        json_t *const line = next_line(&at);
        (void)json_object_set_new(by_board, report_text(line, "fingerprint"),
                                  json_pack("{si si}", "strength", report_int(line, "strength"),
                                            "bound", report_int(line, "bound")));
        json_decref(line);
    }
    bool matched = true;
    for (const char *at = first; matched && *at;) {
        json_t *const line = next_line(&at);
        const char *const board = report_text(line, "fingerprint");
        const json_t *const match = json_object_get(by_board, board);
        Worth worth = worth_of_result(line);
        worth.detail = 0;
        matched = !*board || (match && is_worth_no_more(worth, worth_of_result(match)));
        json_decref(line);
    }
    json_decref(by_board);
    return matched;
}

static size_t count_of(const char *text, const char *word) {
    size_t count = 0;
    for (; (text = strstr(text, word)); text++)
        count++;
    return count;
}

/* A board's own file in a folder must go with its certificate, so it never stays. */
static OldFile weigh_lines(const Output *output, const char *old, const char *fresh) {
    if (are_matched(old, fresh))
        return OLD_GOES;
    return !output->board && count_of(old, "\n") == count_of(fresh, "\n") && are_matched(fresh, old)
               ? OLD_STAYS
               : OLD_MOVES;
}

/* Whether two reports of `judge` name one command, or one folder of answers. No string can hold
 * these keys, since its quotation marks are escaped. */
static bool have_one_subject(const char *old, const char *fresh) {
    static const char FIRST[] = "\"command\": ", NEXT[] = "\"time_limit\": ";
    const char *const before = strstr(old, FIRST), *const now = strstr(fresh, FIRST);
    const char *const end = now ? strstr(now, NEXT) : NULL;
    return before && end && strncmp(before, now, end - now) == 0;
}

/* The number after the first such key, or 0. */
static double number_after(const char *text, const char *key) {
    const char *const found = strstr(text, key);
    return found ? strtod(found + strlen(key), NULL) : 0;
}

/* Whether the new report of `judge` has all the old one's boards, no fewer runs, and no wider mean
 * gap. The keys are looked for as text, since a report may be very large. */
static bool covers_report(const char *old, const char *fresh) {
    static const char KEY[] = "\"fingerprint\": \"", RUNS[] = "\"runs\":", GAP[] = "\"mean_gap\":";
    enum { LENGTH = sizeof KEY - 1 + 16 };
    json_t *const boards = json_object();
    for (const char *at = fresh; (at = strstr(at, KEY)); at++)
        (void)json_object_setn_nocheck(boards, at, strnlen(at, LENGTH), json_true());
    bool covers = number_after(old, RUNS) <= number_after(fresh, RUNS) &&
                  number_after(old, GAP) >= number_after(fresh, GAP);
    for (const char *at = old; covers && (at = strstr(at, KEY)); at++)
        covers = json_object_getn(boards, at, strnlen(at, LENGTH));
    json_decref(boards);
    return covers;
}

/* ---- Certificates ---- */

static bool read_claim(const em_board *board, const Text *text, em_claim *claim) {
    const bool verified =
        board && text->size && em_verify(board, text->bytes, text->size, claim, NULL) == EM_OK;
    claim->bound = claim->bound < 0 ? INT_MAX : claim->bound;
    return verified;
}

static int target_of(const em_claim *claim) {
    const bool has_one = claim->kind == EM_CLAIM_REACHABLE || claim->kind == EM_CLAIM_UNREACHABLE;
    return has_one ? claim->number : 0;
}

static OldFile weigh_certificates(const em_board *board, const Text *old, const Text *fresh) {
    em_claim before = {0}, now = {0};
    if (!read_claim(board, old, &before))
        return OLD_MOVES;
    if (!read_claim(board, fresh, &now))
        return fresh->size ? OLD_MOVES : OLD_STAYS;
    return weigh((Worth){before.strength, before.bound, 0}, (Worth){now.strength, now.bound, 0},
                 target_of(&before) == target_of(&now));
}

/* ---- The rule ---- */

bool replacing_allows(const char *path, Contents kind, Failure *failure) {
    const Contents held = contents_of(path);
    return held == CONTENTS_NOTHING || held == kind ||
           (kind == CONTENTS_MESSAGE && held == CONTENTS_NUMBERS) ||
           fail(failure, CODE_USAGE, path,
                "the output would overwrite %s; name another file, or remove this one",
                contents_name(held));
}

static OldFile compare(const Output *output, Contents held, const Text *old, const Text *fresh) {
    if (old->size == fresh->size && memcmp(old->bytes, fresh->bytes, old->size) == 0)
        return OLD_IS_EQUAL;
    if (output->kind == CONTENTS_LOG)
        return held == CONTENTS_BOARD || held == CONTENTS_PROGRAM || held == CONTENTS_BINARY
                   ? OLD_MOVES
                   : OLD_GOES;
    if (output->kind == CONTENTS_ANSWER || output->kind == CONTENTS_PRINTED)
        return weigh_answers(output, held, old, fresh);
    switch (held == output->kind ? held : CONTENTS_OTHER) {
    case CONTENTS_RESULT:
        return weigh_results(output, old, fresh);
    case CONTENTS_LINES:
        return weigh_lines(output, old->bytes, fresh->bytes);
    case CONTENTS_BASELINE:
        return have_one_subject(old->bytes, fresh->bytes) && covers_report(old->bytes, fresh->bytes)
                   ? OLD_GOES
                   : OLD_MOVES;
    case CONTENTS_CERTIFICATE:
        return weigh_certificates(output->board, old, fresh);
    default:
        return OLD_MOVES;
    }
}

/* The name has a hash (FNV-1a) of the bytes, so that no file takes another's and a repeated command
 * makes no further copy. Its `~` keeps it out of wildcards, and out of searches for boards. */
static void name_aside(const char *path, const void *bytes, size_t size, char aside[PATH_SIZE]) {
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3U;
    (void)snprintf(aside, PATH_SIZE, "%.*s.%012" PRIx64 "~", PATH_SIZE - 16, path,
                   (hash ^ hash >> 48U) & 0xffffffffffffU);
}

static bool is_unchanged(const uv_stat_t *was, const uv_stat_t *now) {
    return was && was->st_size == now->st_size && was->st_ino == now->st_ino &&
           was->st_mtim.tv_sec == now->st_mtim.tv_sec &&
           was->st_mtim.tv_nsec == now->st_mtim.tv_nsec;
}

OldFile replacing_decide(const Output *output, const char *bytes, size_t size,
                         char aside[PATH_SIZE]) {
    const char *const path = output->file.path;
    uv_stat_t status;
    if (!output->file.replaceable || !file_status(path, &status) ||
        is_unchanged(output->written, &status))
        return OLD_GOES;
    const Contents held = contents_of(path);
    /* These can be made again from files that are kept. */
    const bool is_derived =
        held == CONTENTS_REPORT || held == CONTENTS_EXPORT || held == CONTENTS_NUMBERS;
    /* A new manifest has the old one's lines for every other file. */
    if (held == CONTENTS_NOTHING ||
        (held == output->kind && (is_derived || held == CONTENTS_MANIFEST)))
        return OLD_GOES;
    Text old, fresh = {0};
    text_add(&fresh, bytes, size);
    const bool read = input_read(path, EM_MAX_TEXT_BYTES, &old, &(Failure){0});
    const OldFile fate = read && !fresh.failed ? compare(output, held, &old, &fresh) : OLD_MOVES;
    if (fate == OLD_MOVES)
        name_aside(path, read ? (void *)old.bytes : &status, read ? old.size : sizeof status,
                   aside);
    text_free(&old);
    text_free(&fresh);
    return fate;
}
