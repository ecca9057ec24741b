#include "harness/judge/groups.h"

#include "os/paths.h"

#include <assert.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

const char *const GROUPING_NAMES[GROUPING_COUNT] = {"size", "folder", "family"};

enum { MOST_ROWS = 16 }; /* more than there are families */

void sums_add(GapSums *sums, const GapSums *more) {
    sums->boards += more->boards;
    sums->optimal += more->optimal;
    sums->unproved += more->unproved;
    sums->gaps += more->gaps;
    sums->gap_sum += more->gap_sum;
    sums->compared += more->compared;
    sums->compared_gaps += more->compared_gaps;
    sums->compared_sum += more->compared_sum;
    sums->baseline_sum += more->baseline_sum;
}

double sums_mean(const GapSums *sums) {
    assert(sums->gaps > 0);
    return sums->gap_sum / (double)sums->gaps;
}

TableCell sums_mean_cell(const GapSums *sums) {
    return gap_cell(sums_mean(sums), !sums->unproved);
}

/* ---- Which groups a board is in ---- */

/* A number or the ending must follow, so that `cross-check.txt` is of no family. */
const char *family_of(const char *path) {
    const char *const name = path_last_part(path);
    const char *family;
    for (int i = 0; (family = em_family_name(i)); i++) {
        if (strncmp(name, family, strlen(family)) != 0)
            continue;
        const char *const rest = name + strlen(family);
        if (!*rest || *rest == '.' || isdigit((unsigned char)rest[strspn(rest, "-_")]))
            break;
    }
    return family;
}

/* The name, which may be in `room`, or NULL for no group. */
static const char *group_name(Grouping by, const BoardFacts *board, char room[PATH_SIZE]) {
    if (by == BY_FAMILY)
        return family_of(board->path);
    if (by == BY_FOLDER)
        return path_folder(room, board->path) ? room : NULL;
    (void)snprintf(room, PATH_SIZE, "%dx%d", board->height, board->width);
    return board->height ? room : NULL;
}

static BoardGroup *look_up(const BoardGroups *groups, Grouping by, const char *name) {
    const json_t *const place = json_object_get(groups->places[by], name);
    return place ? &groups->at[json_integer_value(place)] : NULL;
}

const BoardGroup *groups_find(const BoardGroups *groups, Grouping by, const BoardFacts *board) {
    char room[PATH_SIZE];
    return look_up(groups, by, group_name(by, board, room));
}

bool groups_add_named(BoardGroups *groups, Grouping by, const char *name, const GapSums *sums) {
    BoardGroup *const group = look_up(groups, by, name);
    if (group) {
        sums_add(&group->sums, sums);
        return true;
    }
    json_t **const places = &groups->places[by];
    *places = *places ? *places : json_object();
    BoardGroup *const grown = realloc(groups->at, (groups->count + 1) * sizeof *grown);
    groups->at = grown ? grown : groups->at;
    if (!grown || json_object_set_new_nocheck(*places, name, report_count(groups->count)) != 0)
        return false;
    grown[groups->count] = (BoardGroup){by, strdup(name), *sums};
    return grown[groups->count++].name != NULL;
}

bool groups_add(BoardGroups *groups, const BoardFacts *board, const GapSums *sums) {
    char room[PATH_SIZE];
    for (Grouping by = 0; by < GROUPING_COUNT; by++) {
        const char *const name = group_name(by, board, room);
        if (name && !groups_add_named(groups, by, name, sums))
            return false;
    }
    return true;
}

void groups_free(BoardGroups *groups) {
    for (size_t i = 0; i < groups->count; i++)
        free(groups->at[i].name);
    free(groups->at);
    for (Grouping by = 0; by < GROUPING_COUNT; by++)
        json_decref(groups->places[by]);
}

/* ---- Listing them ---- */

/* A number counts by its value, so 9x20 comes before 10x10. */
static int compare_names(const char *first, const char *second) {
    for (;; first++, second++) {
        const size_t digits = strspn(first, "0123456789"), others = strspn(second, "0123456789");
        if (digits && others && digits != others)
            return digits < others ? -1 : 1;
        if (*first != *second || !*first)
            return (unsigned char)*first - (unsigned char)*second;
    }
}

static int by_kind_and_name(const void *a, const void *b) {
    const BoardGroup *const first = *(const BoardGroup *const *)a;
    const BoardGroup *const second = *(const BoardGroup *const *)b;
    return first->by != second->by ? (int)first->by - (int)second->by
                                   : compare_names(first->name, second->name);
}

static int by_falling_gap(const void *a, const void *b) {
    const double first = sums_mean(&(*(const BoardGroup *const *)a)->sums);
    const double second = sums_mean(&(*(const BoardGroup *const *)b)->sums);
    return first == second ? by_kind_and_name(a, b) : (first < second) - (first > second);
}

/* A list that ends with NULL, for free. NULL when out of memory. */
static const BoardGroup **list_by_name(const BoardGroups *groups) {
    const BoardGroup **const list = (const BoardGroup **)calloc(groups->count + 1, sizeof(void *));
    for (size_t i = 0; list && i < groups->count; i++)
        list[i] = &groups->at[i];
    if (list)
        qsort((void *)list, groups->count, sizeof(void *), by_kind_and_name);
    return list;
}

static json_t *group_json(const BoardGroup *group) {
    const GapSums *const sums = &group->sums;
    json_t *object = json_pack("{ss so so so sf}", "by", GROUPING_NAMES[group->by], "name",
                               report_string(group->name), "boards", report_count(sums->boards),
                               "optimal", report_count(sums->optimal), "mean_gap", sums_mean(sums));
    if (!sums->compared)
        return object;
    report_add(&object, "compared", report_count(sums->compared));
    report_add(&object, "baseline_mean_gap", report_mean(sums->baseline_sum, sums->compared_gaps));
    report_add(&object, "mean_gap_change",
               report_mean(sums->compared_sum - sums->baseline_sum, sums->compared_gaps));
    return object;
}

json_t *groups_json(const BoardGroups *groups) {
    const BoardGroup **const list = list_by_name(groups);
    json_t *array = list ? json_array() : NULL;
    for (size_t i = 0; array && i < groups->count; i++)
        report_append(&array, group_json(list[i]));
    free((void *)list);
    return array;
}

/* Families have no order of their own, so the one with the widest gap comes first. */
static void print_table(Text *text, const BoardGroup **rows, size_t count, bool all,
                        GroupPrinter print, const void *user) {
    const size_t shown = all || count <= MOST_ROWS ? count : MOST_ROWS;
    const char *const kind = GROUPING_NAMES[rows[0]->by];
    int width = (int)strlen(kind);
    if (rows[0]->by == BY_FAMILY || shown < count)
        qsort((void *)rows, count, sizeof(void *), by_falling_gap);
    for (size_t i = 0; i < shown; i++)
        column_fit(&width, rows[i]->name);
    text_print(text, "\n%-*s  boards", width, kind);
    print(text, NULL, user);
    for (size_t i = 0; i < shown; i++) {
        text_put(text, "\n");
        column_show(text, width, rows[i]->name);
        text_print(text, "  %6zu", rows[i]->sums.boards);
        print(text, rows[i], user);
    }
    text_put(text, "\n");
    if (shown < count)
        text_print(text, "and %zu more, which --all lists\n", count - shown);
}

/* A single group would only repeat the totals. */
void groups_print(Text *text, const BoardGroups *groups, bool all, GroupPrinter print,
                  const void *user) {
    const BoardGroup **const list = list_by_name(groups);
    text->failed |= !list;
    for (size_t first = 0, count = 0; list && first < groups->count; first += count) {
        count = json_object_size(groups->places[list[first]->by]);
        if (count > 1)
            print_table(text, list + first, count, all, print, user);
    }
    free((void *)list);
}
