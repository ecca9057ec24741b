/* The numbers in a file's name, by which `input3.txt` goes with `output03.txt` and with mission 3.
 */
#ifndef COMMANDS_NUMBERS_H
#define COMMANDS_NUMBERS_H

#include <stdbool.h>
#include <stddef.h>

enum { MOST_NUMBERS = 16 };

typedef struct {
    int at[MOST_NUMBERS];
    int count;
} Numbers;

/* The numbers in the path's last part, less those that mark a version or a copy. If that leaves
 * none, those in the whole path. A size, such as `8x16`, is never one. */
Numbers numbers_in(const char *path);
bool numbers_have(const Numbers *numbers, int number);
/* A number that stands in the same place in every board's name, as in `nypc2021_1` and
 * `nypc2021_2`, tells none from another. Drops it, unless a name would be left with none. */
void numbers_drop_shared(Numbers *all, size_t count);

#endif
