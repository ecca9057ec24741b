/* Runs `judge` from a shell, whose quoting a command to be judged needs. */
#ifndef TESTS_SUPPORT_JUDGING_H
#define TESTS_SUPPORT_JUDGING_H

#include "command.h"

/* A cmocka fixture: a scratch folder that holds `board`, two free cells with a hole at the left,
 * and its answers `best` (strength 3) and `weak` (1); and `closed`, a board with no beam. */
int judging_enter(void **state);
#define JUDGING_TEST(name) TEST_AFTER(judging_enter, name)

static inline void shell_expect_success(const char *script) {
    expect_script(script, NULL);
}

/* The arguments are for script_start. */
Process judge_start(const char *arguments);
/* Fails unless `judge` exits with this code and writes `text` on either stream. */
void judge_expect(const char *arguments, int code, const char *text);
/* Adds --json, and holds the object and its first result to these, as expect_json does. */
void judge_expect_json(const char *arguments, int code, const char *whole, const char *first);

#endif
