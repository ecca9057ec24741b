#include "solvers/sweep/table.h"

#include <assert.h>

enum { VOLUME_PER_EFFORT = 1000 };
/* A step has at most three uses for each of four sides, with or without its stop. */
enum { MOST_SOURCES = 2 * 3 * 3 * 3 * 3 };
enum { EFFORT_PER_POLL = 100 };

int64_t table_effort(const Frontier *frontier) {
    return frontier->step_count / 2 + (int64_t)frontier->volume / VOLUME_PER_EFFORT;
}

Table *table_new(Arena *arena, const Frontier *frontier, int most_mirrors, const Kernels *kernels) {
    const int steps = frontier->step_count, planes = larger(most_mirrors + 1, 1);
    const size_t widest = (size_t)2 << frontier->width;
    Table *const table = NEW(arena, Table, 1);
    *table =
        (Table){.frontier = frontier,
                .kernels = kernels,
                .most_mirrors = most_mirrors,
                .planes = planes,
                .layers = NEW(arena, Layer, steps + 1),
                .first_filled = steps,
                .scratch = {NEW(arena, Loss, planes * widest), NEW(arena, Loss, planes * widest)},
                .odd = NEW(arena, Loss, widest)};
    for (size_t half = 1; half < widest; half *= 2)
        for (size_t i = 0; i < half; i++)
            table->odd[half + i] = (Loss)~table->odd[i];
    Loss *next = NEW(arena, Loss, 2 * ((size_t)frontier->volume + 1) * planes);
    for (int step = steps; step >= 0; step--) {
        table->layers[step].losses = next;
        next += (size_t)2 * planes << frontier->steps[step].width;
    }
    for (int plane = 0; plane < planes; plane++)
        table->layers[steps].losses[2 * plane] = MOST_LOSS;
    return table;
}

/* The next layer, reordered so that the wires opened are its top bits, below the last wire's. */
static const Loss *opened_on_top(const Table *table, const Step *step, const Loss *losses) {
    size_t size = (size_t)1 << step[1].width;
    const size_t total = 2 * size * table->planes;
    for (int i = step->opened_count - 1; i >= 0; i--, size /= 2) {
        if ((size_t)2 << step->place[i] == size)
            continue;
        Loss *const to = table->scratch[losses == table->scratch[0]];
        for (size_t block = 0; block < total; block += size)
            table->kernels->split(to + block, losses + block, size, step->place[i]);
        losses = to;
    }
    return losses;
}

static Loss loss_of(int length) {
    return (Loss)smaller(length, MOST_LOSS);
}

/* What a step does to the entries that agree in the last wire and the wires that it closes. */
typedef struct {
    const Table *table;
    const Step *step;
    const Loss *next; /* from opened_on_top */
    size_t size;      /* the subsets of the wires that stay on the frontier */
    int gains[16];    /* by subset of the wires opened */
} Transfer;

static bool takes_mirror(const Step *step, const Local *local, unsigned closed, unsigned opened) {
    const unsigned sides = step_sides(step, closed, opened) | local->sides;
    return (sides >> 2) != (sides & 3); /* unless each side's opposite is in use too */
}

static int list_sources(const Transfer *transfer, int plane, unsigned has_last, unsigned closed,
                        Source *sources) {
    const Step *const step = transfer->step;
    const Local *const locals = transfer->table->frontier->locals.at + step->first_local;
    /* Adding `size` to an index changes its parity. */
    const bool flipped = (bit_count(closed) + has_last) % 2;
    const Loss *const where_placed = transfer->table->odd + (flipped ? transfer->size : 0);
    const Loss *const where_unplaced = transfer->table->odd + (flipped ? 0 : transfer->size);
    int count = 0;
    for (const Local *local = locals; local < locals + step->local_count; local++) {
        if (has_last && (local->ends & HAS_LAST))
            continue;
        const Loss *const barred = (local->ends & HAS_ENTRY) ? where_placed
                                   : local->needs_entry      ? where_unplaced
                                                             : NULL;
        for (unsigned opened = 0; opened < 1U << step->opened_count; opened++) {
            if (!local_fits(local, bit_count(closed) + bit_count(opened)))
                continue;
            const int placed = plane + (transfer->table->most_mirrors >= 0 &&
                                        takes_mirror(step, local, closed, opened));
            const size_t top =
                (2 * placed + (has_last | local->ends / HAS_LAST)) << step->opened_count | opened;
            if (placed < transfer->table->planes)
                sources[count++] =
                    (Source){transfer->next + top * transfer->size, barred,
                             loss_of(step->most_gain - transfer->gains[opened] - local->gain)};
        }
    }
    assert(count <= MOST_SOURCES);
    return count;
}

static void fill_layer(Table *table, int index) {
    const Step *const step = &table->frontier->steps[index];
    Layer *const layer = &table->layers[index];
    Transfer transfer = {table,
                         step,
                         opened_on_top(table, step, layer[1].losses),
                         (size_t)1 << (step->width - step->closed_count),
                         {0}};
    for (unsigned opened = 1; opened < 1U << step->opened_count; opened++)
        transfer.gains[opened] = step_gain(table->frontier, step, opened);
    Source sources[MOST_SOURCES];
    for (unsigned top = 0; top < 2U * table->planes << step->closed_count; top++) {
        const unsigned high = top >> step->closed_count, closed = top ^ high << step->closed_count;
        const int count = list_sources(&transfer, (int)high / 2, high % 2, closed, sources);
        table->kernels->least(layer->losses + top * transfer.size, transfer.size, sources, count);
    }
    layer->most = layer[1].most + step->most_gain;
    layer->start = layer->most - layer->losses[0];
    table->best = larger(table->best, layer->start);
    /* No beam that has begun comes back to an empty frontier, unless it is complete. */
    for (size_t high = 0; high < 2U * table->planes; high++)
        layer->losses[high << step->width] = high % 2 ? loss_of(layer->most) : MOST_LOSS;
}

bool table_fill(Table *table, const Search *search) {
    for (int64_t poll = 0; table->first_filled > 0;) {
        if (search->meter->effort >= poll) {
            if (search_paused(search))
                return false;
            poll = search->meter->effort + EFFORT_PER_POLL;
        }
        const int index = --table->first_filled;
        fill_layer(table, index);
        search->meter->effort +=
            (int64_t)table->planes *
            (index % 2 + (1 << table->frontier->steps[index].width) / VOLUME_PER_EFFORT);
    }
    return true;
}
