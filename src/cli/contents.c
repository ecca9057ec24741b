#include "cli/contents.h"

#include "cli/input.h"

#include <assert.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

enum { HEAD_BYTES = 16 << 10 }; /* more than the widest picture's first two lines */

const char *const PROGRAM_ENDINGS[] = {
    ".c",  ".cc", ".cpp", ".h",  ".hpp", ".py", ".pyc", ".java", ".class", ".rs",  ".js",
    ".sh", ".go", ".rb",  ".kt", ".cs",  ".pl", ".hs",  ".ts",   ".bat",   ".exe", NULL};

#define JSON "{ \"schema\": %*d, "
#define JSON_STATUS JSON "\"status\": \"%*[a-z]\", "
#define COLOUR "\033[;0123456789m"

/* How each output of every release begins, as a format for sscanf. The first that fits counts. */
static const struct {
    Contents contents;
    const char *format;
} BEGINNINGS[] = {
    {CONTENTS_BOARD, JSON_STATUS "\"family\"%n"},
    {CONTENTS_RESULT, JSON_STATUS "\"strength\"%n"},
    {CONTENTS_RESULT, JSON_STATUS "\"valid\": %*[a-z], \"strength\": %*d, \"encoding\"%n"},
    {CONTENTS_LINES, JSON "\"board\"%n"},
    {CONTENTS_BASELINE, JSON_STATUS "\"boards\"%n"},
    {CONTENTS_BASELINE, JSON_STATUS "\"message\": \"%*[^\"]\", \"boards\"%n"},
    {CONTENTS_REPORT, JSON_STATUS "%n"},
    {CONTENTS_CERTIFICATE, "exactmirrors-certificate %*d%n"},
    {CONTENTS_EXPORT, "%*1[c*\\] exactmirrors export,%n"},
    {CONTENTS_EXPORT, "* #variable=%*[^*]* exactmirrors export,%n"},
    {CONTENTS_MANIFEST, "{ \"version\": %*d, \"file\"%n"},
    {CONTENTS_REPORT, "%*[invald]: strength %*d%n"},
    {CONTENTS_REPORT, "%*d optimal bea%*[ms] of strength%n"},
    {CONTENTS_REPORT, "0 beams%n"},
    {CONTENTS_REPORT, "Why %*[^\n] change left%n"},
    {CONTENTS_REPORT, "board %*[sedtrngh ]optimum gap%n"},
    {CONTENTS_REPORT, "%*d runs, which --all lists%n"},
    {CONTENTS_REPORT, "report: %*[^\n] status:%n"},
    {CONTENTS_REPORT, "%*d reports on %*d board%n"},
    {CONTENTS_REPORT, "<svg %*[^>]> <title>Boards within each gap<%n"},
    {CONTENTS_REPORT, "mission strength alpha beta score points%n"},
    {CONTENTS_REPORT, "%*d %*d: strength%n"},
    {CONTENTS_REPORT, "<svg %*[^>]> <title>%*[^<]</title> <rect %*[^#]#101725%n"},
    {CONTENTS_REPORT, "<!DOCTYPE html>%*[^']'none'%*[^<]<title>Survival Signal<%n"}};

static bool begins_as(const char *text, const char *format) {
    int length = 0;
    (void)sscanf(text, format, &length);
    return length > 0;
}

/* The second line is a wall or a row of cells, and the first a wall or an arrow that leads there.
 */
static bool is_text_picture(const char *text) {
    const char *const second = text + strspn(text, " #*^vXxo╔═╗│↑↓▼×░" COLOUR);
    const char *const end = second + (*second == '\n');
    return text[0] == ' ' && *second == '\n' &&
           (strstr(end, "╚") || strstr(end, "║") || strstr(end, " #")) &&
           end[strspn(end, " #*^v<>+Xxo.?@/\\|-╔═╗║─│┼·█╱╲┃━→↓←↑►◄×░" COLOUR)] == '\n';
}

/* `lattice` writes one number, and a mirror box's exits are at least four. */
static bool is_line_of_numbers(const char *text) {
    const size_t length = strspn(text, "0123456789 ");
    return length > 0 && strcmp(text + length, "\n") == 0 &&
           (!strchr(text, ' ') || begins_as(text, "%*d %*d %*d %*d%n"));
}

/* An answer may follow a title. One that has a `?` is more likely a damaged board. */
static bool has_answer(const char *text) {
    if (strchr(text, '?'))
        return false;
    for (const char *line = text; line; line = strchr(line + 1, '\n'))
        if (begins_as(line, "%*d%*[ \t,]%*d %*[./\\|@₩￦¥-]%n"))
            return true;
    return false;
}

static bool read_head(const char *path, Text *head) {
    const int file = file_open(path, UV_FS_O_RDONLY);
    return file >= 0 && file_close(file, file_read_some(file, HEAD_BYTES, head) >= 0);
}

/* The file's first bytes as text, for em_text_free. NULL if it cannot be read. */
static char *decode_head(const char *path, size_t *length) {
    Text head = {0};
    char *text = NULL;
    if (read_head(path, &head))
        (void)em_text_decode(head.bytes, head.size, &text, length, NULL);
    text_free(&head);
    return text;
}

/* Of the control characters, a text may have white space, DOS's end mark and colours. */
static bool is_binary(const char *text, size_t length) {
    for (size_t i = 0; i < length; i++)
        if ((unsigned char)text[i] < ' ' && (!text[i] || !strchr("\n\t\r\v\f\032\033", text[i])))
            return true;
    return false;
}

static Contents contents_of_head(const char *path, const char *text, size_t length) {
    if (is_binary(text, length))
        return CONTENTS_BINARY;
    if (strspn(text, " \t\n") == length && length < HEAD_BYTES / 2)
        return CONTENTS_NOTHING;
    for (size_t i = 0; i < sizeof BEGINNINGS / sizeof *BEGINNINGS; i++)
        if (begins_as(text, BEGINNINGS[i].format))
            return BEGINNINGS[i].contents;
    if (strncmp(text, "#!", 2) == 0 || path_ends_in(path, PROGRAM_ENDINGS))
        return CONTENTS_PROGRAM;
    if (is_text_picture(text))
        return CONTENTS_REPORT;
    if (is_line_of_numbers(text))
        return CONTENTS_NUMBERS;
    if (has_answer(text))
        return CONTENTS_ANSWER;
    return strcspn(text, "\n") + 1 == length ? CONTENTS_MESSAGE : CONTENTS_OTHER;
}

Contents contents_of(const char *path) {
    if (!file_status(path, &(uv_stat_t){0}) && errno == ENOENT)
        return CONTENTS_NOTHING;
    if (holds_board(path))
        return CONTENTS_BOARD;
    size_t length = 0;
    char *const text = decode_head(path, &length);
    const Contents contents = text ? contents_of_head(path, text, length) : CONTENTS_OTHER;
    em_text_free(text);
    return contents;
}

const char *contents_name(Contents contents) {
    static const char *const NAMES[] = {[CONTENTS_NOTHING] = "nothing",
                                        [CONTENTS_BOARD] = "a board",
                                        [CONTENTS_ANSWER] = "an answer",
                                        [CONTENTS_RESULT] = "a result in JSON",
                                        [CONTENTS_LINES] = "results of batch",
                                        [CONTENTS_BASELINE] = "a JSON report of judge",
                                        [CONTENTS_CERTIFICATE] = "a certificate",
                                        [CONTENTS_EXPORT] = "an export",
                                        [CONTENTS_MANIFEST] = "a manifest of exports",
                                        [CONTENTS_REPORT] = "a report or a picture",
                                        [CONTENTS_NUMBERS] = "a line of numbers",
                                        [CONTENTS_MESSAGE] = "a text of another kind",
                                        [CONTENTS_PROGRAM] = "a program",
                                        [CONTENTS_BINARY] = "a program or other binary data",
                                        [CONTENTS_OTHER] = "a text of another kind"};
    assert(contents <= CONTENTS_OTHER);
    return NAMES[contents];
}

bool holds_board(const char *path) {
    em_board *board = NULL;
    const bool holds =
        input_is_within(path, SIZE_MAX) && input_board(&QUIET, path, &board, &(Failure){0});
    em_board_free(board);
    return holds;
}

/* Every board of a folder is asked this, so only a file that may be UTF-16 is decoded. */
bool holds_binary(const char *path) {
    Text head = {0};
    const bool may_be = read_head(path, &head) && is_binary(head.bytes, head.size);
    text_free(&head);
    return may_be && contents_of(path) == CONTENTS_BINARY;
}
