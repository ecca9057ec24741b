/* What the parser takes for granted about the commands' tables of options. */
#include "cli/commands.h"
#include "support/unit.h"

#include <string.h>

/* Before it knows the command, the parser must tell an option's value from an operand. */
static void expect_agreement(const Option *option, const Command *command, const Command *other) {
    Option table[MAX_OPTIONS];
    int namesakes = 0;
    command_options(other, table);
    for (const Option *rival = table; rival->name; rival++)
        if (strcmp(rival->name, option->name) == 0) {
            assert_int_equal(!rival->value, !option->value);
            namesakes++;
        }
    if (other == command)
        assert_int_equal(namesakes, 1);
}

static void every_row_is_consistent(void **state) {
    (void)state;
    for (const Command *const *command = COMMANDS; *command; command++) {
        Option table[MAX_OPTIONS];
        const int own = command_options(*command, table);
        assert_true(own > 0);
        for (const Option *option = table; option->name; option++) {
            const bool common = option - table >= own;
            assert_true(common || !option->letter);
            assert_int_equal(option->field < sizeof(CommonSettings), common);
            assert_true(option->field < (*command)->settings_size);
            assert_int_equal(option->kind == VALUE_NONE, !option->value);
            for (const Command *const *other = COMMANDS; *other; other++)
                expect_agreement(option, *command, *other);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_row_is_consistent)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
