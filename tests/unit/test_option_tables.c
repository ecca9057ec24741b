/* What the parser takes for granted about the commands' tables of options. */
#include "cli/commands.h"
#include "support/unit.h"

#include <string.h>

/* Before it knows the command, the parser must tell an option's value from an operand. */
static void expect_agreement(const Option *flag, const Command *command, const Command *other) {
    Option table[MAX_OPTIONS];
    int namesakes = 0;
    command_flags(other, table);
    for (const Option *rival = table; rival->name[0]; rival++)
        if (strcmp(rival->name, flag->name) == 0) {
            assert_int_equal(flag_takes_value(rival), flag_takes_value(flag));
            namesakes++;
        }
    if (other == command)
        assert_int_equal(namesakes, 1);
}

TEST(every_row_is_consistent) {
    for (const Command *const *command = COMMANDS; *command; command++) {
        Option table[MAX_OPTIONS];
        const int own = command_flags(*command, table);
        const size_t size = (*command)->options.settings_size;
        for (const Option *flag = table; flag->name[0]; flag++) {
            assert_true(flag - table >= own || !flag->letter);
            assert_true(flag->offset + flag->size <= size);
            assert_int_equal(flag_takes_value(flag), flag_help(flag).value[0] != '\0');
            for (const Command *const *other = COMMANDS; *other; other++)
                expect_agreement(flag, *command, *other);
        }
    }
}
