/* scripts/run-page must fail a page that is wrong, or the pages' own tests would show nothing. */
#include "support/command.h"
#include "support/unit.h"

#include <libgen.h>
#include <unistd.h>

static void expect_page(const char *page, int code, const char *text) {
    file_write("page.md", page);
    program_expect(TESTS_DIR "/../scripts/run-page", "build page.md", code, text);
}

static int link_build(void **state) {
    char build[] = EXACTMIRRORS_PROGRAM;
    return scratch_enter(state) == 0 ? symlink(dirname(build), "build") : -1;
}

TEST_AFTER(link_build, a_true_page_passes) {
    expect_page("```sh\nword='[a]*'; cd examples\nfalse    # no, exit 1\n```\n"
                "<!-- not run: it fails -->\n```sh\nfalse\n```\n```c\nfalse\n```\n"
                "```console\n$ ls -d \\\n  examples\nexamples\n"
                "$ echo \"$word\" 1.5 s; seq 3\n[a]* 0.25 s\n...\n3\n```\n",
                0, "page.md: 2 blocks ran");
}

TEST_AFTER(link_build, a_false_page_fails) {
    expect_page("text\n```sh\nfalse | true\ntrue\n```\n", 1, "page.md:2: failed");
    expect_page("```sh\ntrue    # exit 1\n```\n", 1, "expected exit 1, got 0");
    expect_page("```console\n$ true\n$ false\n```\n", 1, "page.md:3: failed");
    expect_page("```console\n$ echo ab\na*\n```\n", 1, "other output");
    expect_page("```sh\nexit 0\n```\n", 1, "failed");
    expect_page("text\n", 1, "no block to run");
}
