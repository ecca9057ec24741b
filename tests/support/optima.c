#include "optima.h"

#include "unit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Reads the board of a line "name, lower bound, upper bound, provers". */
static void load(const char *line, KnownBoard *known) {
    const int name_length = (int)strcspn(line, "\t");
    char path[4096], *rest;
    snprintf(path, sizeof path, "%s/%.*s", BOARDS_DIR, name_length, line);
    if (!oracle_read_board(path, &known->board))
        fail_msg("cannot read %s", path);
    known->optimum = (int)strtol(line + name_length, &rest, 10);
    assert_int_equal(strtol(rest, NULL, 10), known->optimum);
}

/* Loads board number `index` of those that match, and returns how many match. */
static int find(const char *prefix, int index, KnownBoard *known) {
    FILE *table = fopen(BOARDS_DIR "/optima.tsv", "r");
    assert_non_null(table);
    int matches = 0;
    char line[256];
    while (fgets(line, sizeof line, table))
        if (strncmp(line, prefix, strlen(prefix)) == 0 && matches++ == index)
            load(line, known);
    fclose(table);
    return matches;
}

void each_known_board(const char *prefix, int count,
                      void (*visit)(const KnownBoard *known, const void *context),
                      const void *context) {
    for (int index = 0; index < count; index++) {
        KnownBoard known = {0};
        assert_int_equal(find(prefix, index, &known), count);
        visit(&known, context);
    }
}

KnownBoard known_board(const char *prefix) {
    KnownBoard known = {0};
    assert_int_equal(find(prefix, 0, &known), 1);
    return known;
}
