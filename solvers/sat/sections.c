#include "solvers/sat/sections.h"

/* A section that more links cross says too little to be worth its clauses. */
enum { MOST_CROSSING = 12 };

/* The narrow sections cut the board into parts. All but the last part end at such a section. */
typedef struct {
    Ints ends[2];  /* by FIRST_END and LAST_END: the literals of the candidates within it */
    Ints crossing; /* the literals of the links across the section after it */
    /* These two are true if the beam visits this part or an earlier one, and this or a later one.
     * Nothing makes them false otherwise, and nothing needs to. */
    int visits_up_to, visits_from;
} Part;

/* Returns each slice's part, and sets *count to the number of parts. */
static int *find_parts(Arena *arena, const Literals *literals, int *count) {
    const Slices slices = literals->slices;
    const Domain *const domain = literals->domain;
    int *const change = NEW(arena, int, slices.count);
    for (int v = 0; v < literals->model->variable_count; v++) {
        change[slices.span[v].first] += domain[v] != ZERO;
        change[slices.span[v].last] -= domain[v] != ZERO;
    }
    int *const part_of = NEW(arena, int, slices.count);
    for (int slice = 0, crossing = 0; slice + 1 < slices.count; slice++) {
        crossing += change[slice];
        part_of[slice + 1] = part_of[slice] + (crossing <= MOST_CROSSING);
    }
    *count = part_of[slices.count - 1] + 1;
    return part_of;
}

/* Returns a literal that is true exactly when one of the two is and the other is not. */
static int differs(Clauses *clauses, int first, int second) {
    const int result = clauses_variable(clauses);
    clauses_short(clauses, -first, -second, -result);
    clauses_short(clauses, first, second, -result);
    clauses_short(clauses, first, -second, result);
    clauses_short(clauses, -first, second, result);
    return result;
}

/* Takes the literal that says that an end lies before a part, and that end's candidates within the
 * part. Returns the literal that says that it lies before the next part. */
static int pass_candidates(Arena *arena, Clauses *clauses, int lies_before, Ints *candidates) {
    for (int i = 0; i < candidates->count; i++)
        clauses_short(clauses, -lies_before, -candidates->at[i], 0);
    PUSH(arena, *candidates, lies_before);
    return clauses_any(clauses, candidates->at, candidates->count);
}

/* Writes the section between this part and the next. `lies_before` is by end. */
static void write_section(Clauses *clauses, const Part *part, const int lies_before[2]) {
    const Part *const next = part + 1;
    clauses_short(clauses, -part->visits_up_to, next->visits_up_to, 0);
    clauses_short(clauses, -next->visits_from, part->visits_from, 0);
    for (int end = FIRST_END; end <= LAST_END; end++) {
        clauses_short(clauses, -lies_before[end], part->visits_up_to, 0);
        clauses_short(clauses, lies_before[end], next->visits_from, 0);
    }
    clauses_literal(clauses, -part->visits_up_to);
    clauses_literal(clauses, -next->visits_from);
    for (int i = 0; i < part->crossing.count; i++)
        clauses_literal(clauses, part->crossing.at[i]);
    clauses_close(clauses);

    int odd = differs(clauses, lies_before[FIRST_END], lies_before[LAST_END]);
    for (int i = 0; i < part->crossing.count; i++)
        odd = differs(clauses, odd, part->crossing.at[i]);
    clauses_short(clauses, -odd, 0, 0);
}

static Part *fill_parts(Arena *arena, Clauses *clauses, const Literals *literals,
                        const int *part_of, int count) {
    const Model *const model = literals->model;
    const SliceSpan *const span = literals->slices.span;
    Part *const parts = NEW(arena, Part, count);
    for (int p = 0; p < count; p++) {
        parts[p].visits_up_to = clauses_variable(clauses);
        parts[p].visits_from = clauses_variable(clauses);
    }
    for (int v = 0; v < model->variable_count; v++) {
        const int first = part_of[span[v].first], last = part_of[span[v].last];
        if (literals->domain[v] == ZERO)
            continue;
        if (model->end_of[v] != NO_END) {
            PUSH(arena, parts[first].ends[model->end_of[v]], literals->of[v]);
            continue;
        }
        clauses_short(clauses, -literals->of[v], parts[first].visits_up_to, 0);
        clauses_short(clauses, -literals->of[v], parts[last].visits_from, 0);
        for (int p = first; p < last; p++)
            PUSH(arena, parts[p].crossing, literals->of[v]);
    }
    return parts;
}

static void write_parts(Arena *arena, Clauses *clauses, Part *parts, int count) {
    const int never = clauses_variable(clauses);
    clauses_short(clauses, -never, 0, 0);
    int lies_before[2] = {never, never};
    for (int p = 0; p < count; p++) {
        for (int end = FIRST_END; end <= LAST_END; end++)
            lies_before[end] =
                pass_candidates(arena, clauses, lies_before[end], &parts[p].ends[end]);
        if (p + 1 < count)
            write_section(clauses, &parts[p], lies_before);
    }
    for (int end = FIRST_END; end <= LAST_END; end++)
        clauses_short(clauses, lies_before[end], 0, 0);
}

void write_sections(Clauses *clauses, const Literals *literals) {
    if (!literals->slices.span)
        return;
    Arena *const scratch = arena_nest(clauses->arena);
    int count;
    const int *const part_of = find_parts(scratch, literals, &count);
    if (count > 1)
        write_parts(scratch, clauses, fill_parts(scratch, clauses, literals, part_of, count),
                    count);
    arena_free(scratch);
}
