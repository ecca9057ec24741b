// Usage: time_library auto|sat LIMIT COUNT FAMILY...
// Solves COUNT generated 9x20 boards, taking the families in turn with seeds from 0, and prints a
// line for each: family, seed, strength, bound, and the seconds that em_solve took.
// It is also linked with the baseline's library, so it calls only functions that both have.
#include <exactmirrors.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { HEIGHT = 9, WIDTH = 20, FIRST_FAMILY = 4 };

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static bool time_board(const char *family, long seed, const em_options *options) {
    em_board *board = NULL;
    em_result *result = NULL;
    em_error error;
    em_code code = em_board_generate(family, HEIGHT, WIDTH, (uint64_t)seed, &board, &error);
    const double start = now();
    if (code == EM_OK)
        code = em_solve(board, options, &result, &error);
    const double seconds = now() - start;
    if (code == EM_OK)
        printf("%s %ld %d %d %.9f\n", family, seed, em_result_strength(result),
               em_result_bound(result), seconds);
    else
        fprintf(stderr, "%s, seed %ld: %s\n", family, seed, error.message);
    em_result_free(result);
    em_board_free(board);
    return code == EM_OK;
}

static bool set_backend(em_options *options, const char *name) {
    return strcmp(name, "auto") == 0 ||
           (strcmp(name, "sat") == 0 && em_options_set_backend(options, EM_BACKEND_SAT) == EM_OK);
}

int main(int argc, char **argv) {
    em_options *const options = em_options_new();
    bool good = options && argc > FIRST_FAMILY && set_backend(options, argv[1]) &&
                em_options_set_time_limit(options, strtod(argv[2], NULL)) == EM_OK;
    if (!good)
        fputs("usage: time_library auto|sat LIMIT COUNT FAMILY...\n", stderr);
    const long count = good ? strtol(argv[3], NULL, 10) : 0, families = argc - FIRST_FAMILY;
    for (long i = 0; good && i < count; i++)
        good = time_board(argv[FIRST_FAMILY + i % families], i / families, options);
    em_options_free(options);
    return good ? 0 : 2;
}
