/* Usage: heuristic [SEED] <BOARD >ANSWER */
#include "heuristic.h"

#include <stdlib.h>

int main(int argc, char **argv) {
    if (heuristic(stdin, stdout, argc > 1 ? strtoull(argv[1], NULL, 10) : 0))
        return EXIT_SUCCESS;
    fputs("cannot read the board\n", stderr);
    return EXIT_FAILURE;
}
