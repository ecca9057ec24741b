#include "companions/lattice.h"

#include "companions/modular.h"
#include "text/reader.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>

typedef struct {
    int size;     /* N */
    int *trap_at; /* by step, from 1: which right step it must be, or 0 */
    bool impossible;
    uint64_t modulus, *factorial, *inverse; /* the latter are the factorials' inverses */
} House;

typedef struct {
    int right, down;
} Place;

static bool read_traps(Reader *reader, House *house, int count) {
    for (int done = 0; done < count; done++) {
        int step = 0, right = 0;
        reader_skip_blank(reader);
        if (cursor_peek(&reader->at) == TEXT_END)
            return reader_fail(reader, &reader->at, "M is %d, but the text ends after %d trap%s",
                               count, done, done == 1 ? "" : "s");
        if (!reader_int(reader, "a trap's step a", 1, INT_MAX, &step) ||
            !reader_int(reader, "a trap's count b", 1, INT_MAX, &right))
            return false;
        if (step > 2 * house->size || right > step / 2 || step - right > house->size ||
            (house->trap_at[step] && house->trap_at[step] != right))
            house->impossible = true;
        else
            house->trap_at[step] = right;
    }
    return reader_skip_to_end(reader) ||
           reader_fail(reader, &reader->at, "M is %d, but more follows that many traps", count);
}

/* The most steps between two traps, or a trap and an end. No larger factorial is needed. */
static int longest_stretch(const House *house) {
    int longest = 0;
    for (int step = 1, stretch = 0; step <= 2 * house->size; step++) {
        stretch = house->trap_at[step] ? 0 : stretch + 1;
        longest = stretch > longest ? stretch : longest;
    }
    return longest;
}

static void tabulate(House *house) {
    const int last = longest_stretch(house);
    house->factorial[0] = 1;
    for (int n = 1; n <= last; n++)
        house->factorial[n] = modular_product(house->factorial[n - 1], n, house->modulus);
    house->inverse[last] =
        modular_power(house->factorial[last], house->modulus - 2, house->modulus);
    for (int n = last; n > 0; n--)
        house->inverse[n - 1] = modular_product(house->inverse[n], n, house->modulus);
}

static uint64_t choose(const House *house, int n, int k) {
    if (k <= 0 || k >= n)
        return k == 0 || k == n;
    const uint64_t below =
        modular_product(house->inverse[k], house->inverse[n - k], house->modulus);
    return modular_product(house->factorial[n], below, house->modulus);
}

/* A path that leaves the triangle meets the line right = down + 1. Reflecting it up to there
 * matches such paths with all those from the reflected start. */
static uint64_t paths_between(const House *house, Place from, Place to) {
    if (to.right < from.right || to.down < from.down)
        return 0;
    const int steps = to.right - from.right + to.down - from.down;
    const uint64_t all = choose(house, steps, to.right - from.right);
    const uint64_t astray = choose(house, steps, to.right - from.down - 1);
    return all >= astray ? all - astray : all + (house->modulus - astray);
}

static uint64_t count_paths(const House *house) {
    uint64_t count = 1;
    Place at = {0, 0};
    for (int step = 1; step <= 2 * house->size; step++) {
        const int right = house->trap_at[step];
        if (!right)
            continue;
        const uint64_t ways = paths_between(house, at, (Place){right - 1, step - right});
        count = modular_product(count, ways, house->modulus);
        at = (Place){right, step - right};
    }
    return modular_product(count, paths_between(house, at, (Place){house->size, house->size}),
                           house->modulus);
}

em_code lattice_count(const char *text, size_t size, uint64_t modulus, uint64_t *count,
                      Notes *notes, em_error *error) {
    Reader reader;
    House house = {.modulus = modulus};
    int traps = 0;
    if (!reader_open(&reader, text, size, LATTICE_MAX_BYTES, error) ||
        !reader_skip_preamble(&reader))
        return EM_ERROR_INPUT;
    if (!reader_int(&reader, "the size N", 0, LATTICE_MAX_SIZE, &house.size) ||
        !reader_int(&reader, "the number of traps M", 0, LATTICE_MAX_SIZE, &traps))
        return EM_ERROR_INPUT;
    const size_t steps = 2 * (size_t)house.size;
    if (modulus <= steps || !is_prime(modulus))
        return error_set(error, EM_ERROR_ARGUMENT,
                         "the modulus must be a prime above 2N = %zu, and %" PRIu64 " is not",
                         steps, modulus);
    house.trap_at = calloc(steps + 1, sizeof *house.trap_at);
    house.factorial = malloc((steps + 1) * sizeof *house.factorial);
    house.inverse = malloc((steps + 1) * sizeof *house.inverse);
    em_code code = EM_ERROR_INPUT;
    if (!house.trap_at || !house.factorial || !house.inverse) {
        code = error_set(error, EM_ERROR_MEMORY, "out of memory");
    } else if (read_traps(&reader, &house, traps)) {
        tabulate(&house);
        *count = house.impossible ? 0 : count_paths(&house);
        reader_notes(&reader, notes);
        code = EM_OK;
    }
    free(house.trap_at);
    free(house.factorial);
    free(house.inverse);
    return code;
}
