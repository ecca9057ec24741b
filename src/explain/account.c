#include "explain/account.h"

#include "board/trace.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Account *account_share(Account *account) {
    if (account)
        account->owners++;
    return account;
}

void account_release(Account *account) {
    if (!account || --account->owners > 0)
        return;
    free(account->steps);
    free(account->regions);
    free(account->paths);
    free(account->cells);
    free(account->points);
    free(account);
}

AccountStep step_new(StepKind kind, const char *title) {
    static const char *const NAMES[] = {"wires",     "hole",  "ends",     "mirror", "unreachable",
                                        "dead_ends", "pairs", "cheapest", "search", "conclusion"};
    return (AccountStep){.kind = kind,
                         .reason.kind = NAMES[kind],
                         .evidence.title = title,
                         .evidence.computed = kind == STEP_CHEAPEST || kind == STEP_SEARCH};
}

void step_say(AccountStep *step, const char *format, ...) {
    const size_t used = strlen(step->reason.text);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(step->reason.text + used, sizeof step->reason.text - used, format, arguments);
    va_end(arguments);
}

static void add_point(Draft *draft, Point point) {
    PUSH(draft->arena, draft->points, point.x);
    PUSH(draft->arena, draft->points, point.y);
    draft->paths.at[draft->paths.count - 1].point_count++;
}

void draft_begin_path(Draft *draft, Point from) {
    PUSH(draft->arena, draft->paths, (em_path){0});
    draft->step.drawn_count++;
    add_point(draft, from);
}

/* A beam takes an odd length to mean that it stands at a cell's centre. */
void draft_extend_path(Draft *draft, Direction heading) {
    const int *const end = draft->points.at + draft->points.count - 2;
    const Point from = {end[0], end[1]};
    Beam beam = {draft->board, draft->board->cells, from, heading, is_centre(from), BEAM_MOVING};
    for (; beam_step(&beam); heading = beam.heading) {
        draft->paths.at[draft->paths.count - 1].length++;
        if (beam.heading != heading || beam.state != BEAM_MOVING)
            add_point(draft, beam.at);
    }
}

int draft_length(const Draft *draft) {
    int length = 0;
    for (int i = draft->paths.count - draft->step.drawn_count; i < draft->paths.count; i++)
        length += draft->paths.at[i].length;
    return length;
}

void draft_add_cell(Draft *draft, int cell) {
    PUSH(draft->arena, draft->cells, cell);
    if (draft->step.reason.region_count > 0)
        draft->regions.at[draft->regions.count - 1].cell_count++;
    else
        draft->step.reason.cell_count++;
}

void draft_begin_region(Draft *draft, int cost) {
    PUSH(draft->arena, draft->regions, (em_region){.cost = cost});
    draft->step.reason.region_count++;
}

void draft_end_step(Draft *draft) {
    AccountStep *const step = &draft->step;
    const bool darkens = step->kind >= STEP_ENDS && step->kind <= STEP_PAIRS;
    step->evidence.path_count = darkens || step->kind == STEP_SEARCH ? step->drawn_count : 0;
    step->reason.loss = darkens ? draft_length(draft) : 0;
    step->reason.left = draft->left -= step->reason.loss;
    PUSH(draft->arena, draft->steps, *step);
}

/* NULL only when out of memory. */
static void *copy_of(const void *items, int count, size_t size) {
    void *const copy = calloc((size_t)count + 1, size);
    return copy && count > 0 ? memcpy(copy, items, (size_t)count * size) : copy;
}

static void set_pointers(const Account *account) {
    em_region *region = account->regions;
    em_path *path = account->paths;
    const int *cells = account->cells, *points = account->points;
    for (AccountStep *step = account->steps; step < account->steps + account->step_count; step++) {
        step->reason.cells = cells;
        cells += step->reason.cell_count;
        step->reason.regions = region;
        for (int i = 0; i < step->reason.region_count; i++, region++) {
            region->cells = cells;
            cells += region->cell_count;
        }
        step->evidence.paths = path;
        for (int i = 0; i < step->drawn_count; i++, path++) {
            path->points = points;
            points += (ptrdiff_t)2 * path->point_count;
        }
    }
}

Account *draft_finish(const Draft *draft) {
    Account *const account = malloc(sizeof *account);
    if (!account)
        arena_fail(draft->arena, OUT_OF_MEMORY);
    *account =
        (Account){.owners = 1,
                  .fingerprint = em_board_fingerprint(draft->board),
                  .total = draft->total,
                  .bound = draft->left,
                  .ends = {draft->ends[0], draft->ends[1]},
                  .step_count = draft->steps.count,
                  .steps = copy_of(draft->steps.at, draft->steps.count, sizeof(AccountStep)),
                  .regions = copy_of(draft->regions.at, draft->regions.count, sizeof(em_region)),
                  .paths = copy_of(draft->paths.at, draft->paths.count, sizeof(em_path)),
                  .cells = copy_of(draft->cells.at, draft->cells.count, sizeof(int)),
                  .points = copy_of(draft->points.at, draft->points.count, sizeof(int))};
    if (!account->steps || !account->regions || !account->paths || !account->cells ||
        !account->points) {
        account_release(account);
        arena_fail(draft->arena, OUT_OF_MEMORY);
    }
    set_pointers(account);
    return account;
}
