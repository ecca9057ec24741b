/* The `main` of a test program, unless it has its own for a fixture that its tests share. */
#include "unit.h"

#include <stdlib.h>

enum { MOST_CASES = 256 };

static struct CMUnitTest tests[MOST_CASES];
static int lines[MOST_CASES];
static size_t test_count;

/* Systems differ in the order in which they run constructors, so the cases are sorted here. */
void tests_add(int line, const struct CMUnitTest *cases, size_t count) {
    if (test_count + count > MOST_CASES)
        abort();
    for (size_t i = 0; i < count; i++) {
        size_t place = test_count++;
        for (; place > 0 && lines[place - 1] > line; place--) {
            tests[place] = tests[place - 1];
            lines[place] = lines[place - 1];
        }
        tests[place] = cases[i];
        lines[place] = line;
    }
}

int main(void) {
    return test_count == 0 || _cmocka_run_group_tests("tests", tests, test_count, NULL, NULL) != 0;
}
