/* A table of missions, as a spreadsheet saves it. */
#include "text/error.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MISSION, POINTS, ALPHA, BETA, COLUMN_COUNT };
enum { FIELD_SIZE = 64, MOST_NUMBER = 100000000 };

static const char *const NAMES[COLUMN_COUNT][3] = {{"mission", "#", "missions"},
                                                   {"points", "S", "score"},
                                                   {"alpha", "α", "Α"},
                                                   {"beta", "β", "Β"}};
static const char SEPARATORS[] = ",;\t| ";

struct em_table {
    int count;
    em_scoring rows[]; /* in the order of their numbers */
};

typedef struct {
    const char *at;
    int line;
    char separator;
    int place[COLUMN_COUNT]; /* among the fields of a row */
    int field_count;         /* of the header */
    em_error *error;
} TableReader;

typedef struct {
    char text[COLUMN_COUNT][FIELD_SIZE];
    int line;
    int field_count; /* up to the last that is not empty */
} TableLine;

/* The bytes of a space, plain or no-break, or else 0. */
static size_t space_at(const char *text) {
    return *text == ' ' || *text == '\t' ? 1 : strncmp(text, "\u00A0", 2) == 0 ? 2 : 0;
}

/* Copies a field without its quotes and spaces, cut short if need be. False after a row's last. */
static bool read_field(TableReader *reader, char field[FIELD_SIZE]) {
    size_t length = 0;
    bool quoted = false;
    while (reader->separator == ' ' && space_at(reader->at))
        reader->at += space_at(reader->at);
    for (char next;
         (next = *reader->at) && (quoted || (next != '\n' && next != reader->separator));) {
        const size_t space = space_at(reader->at);
        if (next == '"' && (quoted || length == 0 || reader->at[-1] == '"'))
            quoted = !quoted;
        else if (!space && length + 1 < FIELD_SIZE)
            field[length++] = next;
        reader->line += next == '\n';
        reader->at += space ? space : 1;
    }
    field[length] = '\0';
    const char end = *reader->at;
    reader->at += end != '\0';
    reader->line += end == '\n';
    return end == reader->separator;
}

static int column_named(const char *field) {
    for (int column = 0; column < COLUMN_COUNT; column++)
        for (size_t i = 0; i < sizeof *NAMES / sizeof **NAMES; i++)
            if (strcasecmp(field, NAMES[column][i]) == 0)
                return column;
    return -1;
}

/* Whether this line names each column once, when cut at the reader's separator. */
static bool read_header(TableReader *reader) {
    int found[COLUMN_COUNT] = {0};
    char field[FIELD_SIZE];
    reader->field_count = 0;
    for (bool more = true; more; reader->field_count++) {
        more = read_field(reader, field);
        const int column = column_named(field);
        if (column >= 0 && found[column]++ == 0)
            reader->place[column] = reader->field_count;
    }
    return found[MISSION] == 1 && found[POINTS] == 1 && found[ALPHA] == 1 && found[BETA] == 1;
}

/* Lines above the header, such as a title, are passed over. The header decides the separator. */
static bool find_header(TableReader *reader) {
    for (; *reader->at; reader->at += strcspn(reader->at, "\n"), reader->at += *reader->at != '\0',
                        reader->line++) {
        char line[1024] = "";
        (void)strncat(line, reader->at, strcspn(reader->at, "\n") % sizeof line);
        for (const char *separator = SEPARATORS; *separator; separator++) {
            TableReader attempt = {line, .separator = *separator};
            reader->separator = *separator;
            if (read_header(&attempt))
                return read_header(reader);
        }
    }
    return false;
}

static TableLine read_line(TableReader *reader) {
    TableLine line = {.line = reader->line};
    char field[FIELD_SIZE];
    bool more = true;
    for (int place = 0; more; place++) {
        more = read_field(reader, field);
        line.field_count = field[0] ? place + 1 : line.field_count;
        for (int column = 0; column < COLUMN_COUNT; column++)
            if (reader->place[column] == place)
                memcpy(line.text[column], field, FIELD_SIZE);
    }
    return line;
}

/* In tenths, or -1. More decimals must be zeros, and three could be thousands, so are refused. */
static int tenths_of(const char *text) {
    const size_t digits = strspn(text, "0123456789");
    const char *rest = text + digits;
    const long whole = digits > 0 && digits < 10 ? strtol(text, NULL, 10)
                       : digits == 0 && *rest    ? 0
                                                 : -1;
    int tenths = 0;
    if ((*rest == '.' || *rest == ',') && isdigit((unsigned char)rest[1]) && strlen(rest) != 4) {
        tenths = rest[1] - '0';
        rest += 2 + strspn(rest + 2, "0");
    }
    return whole < 0 || whole > MOST_NUMBER || *rest ? -1 : (int)whole * 10 + tenths;
}

static bool refuse(const TableReader *reader, int line, const char *format, ...) PRINTF_LIKE(3, 4);

static bool refuse(const TableReader *reader, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error_vset(reader->error, EM_ERROR_INPUT, format, arguments);
    va_end(arguments);
    if (reader->error) {
        reader->error->line = line;
        em_text_clean(reader->error->message, EM_CLEAN_PRINTABLE);
    }
    return false;
}

static bool add_row(const TableReader *reader, const TableLine *line, em_table *table) {
    int values[COLUMN_COUNT];
    if (line->field_count > reader->field_count)
        return refuse(reader, line->line,
                      "the row has more fields than the header; a decimal comma needs quotes");
    for (int column = 0; column < COLUMN_COUNT; column++) {
        const int tenths = tenths_of(line->text[column]);
        values[column] = column == POINTS                 ? tenths
                         : tenths % 10 == 0 && tenths > 0 ? tenths / 10
                                                          : -1;
        if (values[column] < 0)
            return refuse(
                reader, line->line, "%s must be %s, without separators of thousands, not '%s'",
                NAMES[column][0],
                column == POINTS ? "a number with at most one decimal" : "a whole number above 0",
                line->text[column]);
    }
    if (values[ALPHA] >= values[BETA])
        return refuse(reader, line->line, "alpha (%d) must be less than beta (%d)", values[ALPHA],
                      values[BETA]);
    if (em_table_find(table, values[MISSION], NULL))
        return refuse(reader, line->line, "mission %d is named twice", values[MISSION]);
    if (table->count == EM_MAX_MISSIONS)
        return refuse(reader, line->line, "there are more than %d missions", EM_MAX_MISSIONS);
    int at = table->count++;
    for (; at > 0 && table->rows[at - 1].mission > values[MISSION]; at--)
        table->rows[at] = table->rows[at - 1];
    table->rows[at] = (em_scoring){values[MISSION], values[POINTS], values[ALPHA], values[BETA]};
    return true;
}

/* An empty row, a rule of dashes, or a total: no threshold, and no mission's number. */
static bool is_no_mission(const TableLine *line) {
    return !strpbrk(line->text[ALPHA], "0123456789") && !strpbrk(line->text[BETA], "0123456789") &&
           tenths_of(line->text[MISSION]) < 0;
}

static bool read_table(TableReader *reader, size_t length, em_table *table) {
    if (strlen(reader->at) < length)
        return refuse(reader, 1, "the file is not text; save the table as CSV");
    if (!find_header(reader))
        return refuse(reader, 1,
                      "no line names each of the columns mission, points, alpha and beta once");
    const int first_row = reader->line;
    while (*reader->at) {
        const TableLine line = read_line(reader);
        if (!is_no_mission(&line) && !add_row(reader, &line, table))
            return false;
    }
    return table->count > 0 || refuse(reader, first_row, "the table has no mission");
}

em_code em_table_parse(const char *text, size_t size, em_table **table, em_error *error) {
    char *decoded = NULL;
    size_t length = 0;
    *table = NULL;
    if (size > EM_MAX_TABLE_BYTES)
        return error_set(error, EM_ERROR_INPUT, "the table is larger than %d MiB",
                         EM_MAX_TABLE_BYTES >> 20);
    em_code code = em_text_decode(text, size, &decoded, &length, error);
    if (code != EM_OK)
        return code;
    em_table *const made = calloc(1, sizeof *made + EM_MAX_MISSIONS * sizeof *made->rows);
    if (!made)
        code = error_set(error, EM_ERROR_MEMORY, "out of memory");
    else if (!read_table(&(TableReader){decoded, 1, .error = error}, length, made))
        code = EM_ERROR_INPUT;
    em_text_free(decoded);
    if (code == EM_OK)
        *table = made;
    else
        free(made);
    return code;
}

void em_table_free(em_table *table) {
    free(table);
}

bool em_table_row(const em_table *table, int index, em_scoring *scoring) {
    em_mission mission;
    if (table && index >= 0 && index < table->count)
        *scoring = table->rows[index];
    else if (!table && index < INT_MAX && em_mission_get(index + 1, &mission))
        *scoring =
            (em_scoring){index + 1, 10 * (int64_t)mission.points, mission.alpha, mission.beta};
    else
        return false;
    return true;
}

bool em_table_find(const em_table *table, int mission, em_scoring *scoring) {
    em_scoring row;
    for (int i = 0; em_table_row(table, i, &row); i++)
        if (row.mission == mission) {
            if (scoring)
                *scoring = row;
            return true;
        }
    return false;
}
