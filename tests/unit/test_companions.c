/* trace, the mirror box and the trick house, against naive ways of getting the same answers. */
#include "base/random.h"
#include "companions/box.h"
#include "companions/lattice.h"
#include "companions/modular.h"
#include "support/command.h"
#include "support/unit.h"

#include <stdio.h>
#include <string.h>

static void expect_run(const char *line, const char *input, int code, const char *text) {
    Process process = command_run((Launch){.line = line, .input = input});
    if (process.code != code ||
        (code ? !strstr(process.err, text) : strcmp(process.out, text) != 0))
        fail_msg("%s < %s\nexpected exit %d and %s\ngot exit %d and\n%s%s", line, input, code, text,
                 process.code, process.out, process.err);
    command_free(&process);
}

TEST(trace_names_each_end) {
    expect_run("trace", "3 2\n..\n.|\n-@\n7\n0 1\n4 1\n0 3\n0 5\n4 5\n1 0\n3 0\n", 0,
               "0 1: strength 4, leaves by the hole at 4 1\n"
               "0 3: strength 3, is sent back by the flat mirror at 3 3\n"
               "0 5: strength 0, is absorbed by the edge of the flat mirror at 1 5\n"
               "1 0: strength 5, is sent back by the flat mirror at 1 5\n"
               "3 0: strength 0, is absorbed by the edge of the flat mirror at 3 3\n"
               "4 1: strength 4, leaves by the hole at 0 1\n"
               "4 5: strength 0, is absorbed by the block at 3 5\n");
    expect_run("trace --json", "1 1\n/\n1\n0 1\n", 0,
               "{\"schema\": 1, \"status\": \"traced\", \"beams\": [{\"entry\": [0, 1], \"end\": "
               "\"wall\", \"at\": [1, 0], \"strength\": 0}]}\n");
    expect_run("trace", "1 2\n.?\n1\n0 1\n", 2, "row 1 has one in column 2");
}

TEST(the_box_sample_in_many_forms) {
    static const char *const FORMS[] = {
        "2 3\n0 1 0\n0 1 1\n", "2 3\r\n0 1 0 \r\n0 1 1", "2 3\r0\t1\t0\r\r  0 1 1\r",
        "\xEF\xBB\xBFSample input\n```\n2, 3\n0, 1, 0\n0,1,1\n```\n", "2 3\n0\302\2401 0\n0 1 1\n"};
    for (size_t i = 0; i < sizeof FORMS / sizeof *FORMS; i++)
        expect_run("trace --format box", FORMS[i], 0, "9 7 10 8 6 5 2 4 1 3\n");
    static const char *const BAD[][2] = {
        {"2 3\n0 1\n0 1\n1 1\n", "2:4: M is 3, but this row has 2 numbers; N and M may be swapped"},
        {"2 3\n0 1 0 1\n0 1 1\n", "2:7: M is 3, but this row goes on"},
        {"2 3\n0 2 0\n0 1 1\n", "2:3: expected a cell"},
        {"1 2\n01 1\n", "2:1: expected a cell"},
        {"2 3\n0 1 0\n", "ends after 1 row"},
        {"1 1\n0\n1\n", "3:1: N is 1, but more follows"},
        {"1001 1\n", "1:1: the height N must be from 1 to 1000"}};
    for (size_t i = 0; i < sizeof BAD / sizeof *BAD; i++)
        expect_run("trace --format box", BAD[i][0], 2, BAD[i][1]);
}

enum { SIDE = 12 };

/* Walks cell by cell from a hole, numbered as the problem has them. */
static int naive_exit(bool mirror[SIDE][SIDE], int n, int m, int hole) {
    int row = hole - 1, column = 0, down = 0, right = 1;
    if (hole > 2 * n + m)
        row = 0, column = 2 * (n + m) - hole, down = 1, right = 0;
    else if (hole > n + m)
        row = 2 * n + m - hole, column = m - 1, right = -1;
    else if (hole > n)
        row = n - 1, column = hole - n - 1, down = -1, right = 0;
    for (; row >= 0 && row < n && column >= 0 && column < m; row += down, column += right)
        if (mirror[row][column]) {
            const int was_down = down;
            down = -right;
            right = -was_down;
        }
    if (column < 0 || row == n)
        return column < 0 ? row + 1 : n + column + 1;
    return column == m ? 2 * n + m - row : 2 * (n + m) - column;
}

TEST(random_boxes_pair_their_holes) {
    Random random = {1};
    for (int trial = 0; trial < 500; trial++) {
        const int n = 1 + random_below(&random, SIDE), m = 1 + random_below(&random, SIDE);
        bool mirror[SIDE][SIDE];
        char text[512];
        int length = snprintf(text, sizeof text, "%d %d\n", n, m), exits[4 * SIDE];
        for (int i = 0; i < n * m; i++) {
            mirror[i / m][i % m] = random_below(&random, 10) < trial % 11;
            text[length++] = mirror[i / m][i % m] ? '1' : '0';
            text[length++] = (i + 1) % m ? ' ' : '\n';
        }
        em_board *box = NULL;
        assert_int_equal(box_read(text, length, &box, NULL), EM_OK);
        box_pair_holes(box, exits);
        for (int hole = 1; hole <= 2 * (n + m); hole++) {
            assert_int_equal(exits[hole - 1], naive_exit(mirror, n, m, hole));
            assert_true(exits[hole - 1] != hole && exits[exits[hole - 1] - 1] == hole);
        }
        em_board_free(box);
    }
}

static uint64_t count_of(const char *text, uint64_t modulus) {
    uint64_t count = 0;
    Notes notes;
    assert_int_equal(lattice_count(text, strlen(text), modulus, &count, &notes, NULL), EM_OK);
    return count;
}

/* Bit i of `path` says that step i + 1 goes right. */
static bool is_good_path(unsigned path, int n, int traps[][2], int count) {
    int rights[32] = {0};
    for (int step = 1; step <= 2 * n; step++) {
        rights[step] = rights[step - 1] + (int)(path >> (step - 1) & 1U);
        if (2 * rights[step] > step)
            return false;
    }
    for (int i = 0; i < count; i++) {
        const int step = traps[i][0];
        if (step > 2 * n || rights[step] != traps[i][1] || rights[step] == rights[step - 1])
            return false;
    }
    return rights[2 * n] == n;
}

TEST(random_traps_agree_with_enumeration) {
    Random random = {2};
    int possible = 0;
    for (int trial = 0; trial < 4000; trial++) {
        const int n = 1 + random_below(&random, 6), count = random_below(&random, 4);
        char text[128];
        int length = snprintf(text, sizeof text, "%d %d\n", n, count), traps[3][2], paths = 0;
        for (int i = 0; i < count; i++) {
            traps[i][0] = 1 + random_below(&random, 2 * n + 1);
            traps[i][1] = 1 + random_below(&random, traps[i][0] / 2 + trial % 2);
            length +=
                snprintf(text + length, sizeof text - length, "%d %d\n", traps[i][0], traps[i][1]);
        }
        for (unsigned path = 0; path < 1U << 2 * n; path++)
            paths += is_good_path(path, n, traps, count);
        assert_int_equal(count_of(text, LATTICE_MODULUS), paths);
        assert_int_equal(count_of(text, 13), paths % 13);
        possible += count > 1 && paths > 0;
    }
    assert_true(possible > 50);
}

TEST(no_traps_give_the_catalan_numbers) {
    uint64_t catalan[36] = {1};
    for (int n = 0; n < 36; n++) {
        for (int i = 0; i < n; i++)
            catalan[n] += catalan[i] * catalan[n - 1 - i];
        char text[16];
        (void)snprintf(text, sizeof text, "%d 0", n);
        assert_int_equal(count_of(text, LATTICE_MODULUS), catalan[n] % LATTICE_MODULUS);
        assert_int_equal(count_of(text, UINT64_MAX - 58), catalan[n]); /* the largest prime */
    }
}

TEST(only_primes_above_2n_are_moduli) {
    for (uint64_t number = 0; number < 70000; number++) {
        uint64_t divisor = 2;
        while (divisor * divisor <= number && number % divisor != 0)
            divisor++;
        assert_int_equal(is_prime(number), number > 1 && divisor * divisor > number);
    }
    /* It passes for a prime in every base up to 31. */
    assert_false(is_prime(UINT64_C(149491) * 747451 * 34233211));
    expect_run("lattice --modulus 7", "3 0\n", 0, "5\n");
    expect_run("lattice --modulus 5", "3 0\n", 2, "a prime above 2N = 6");
    expect_run("lattice --modulus 561", "3 0\n", 2, "561 is not");
    expect_run("lattice", "Traps\r\n3, 2\r\n2 1, 2 1", 0, "2\n");
    expect_run("lattice", "3 2\n2 1\n", 2, "ends after 1 trap");
    expect_run("lattice", "3 1\n2 1\n4 2\n", 2, "3:1: M is 1, but more follows");
    expect_run("lattice", "3 1\n2 0\n", 2, "2:3: a trap's count b must be from 1");
}
