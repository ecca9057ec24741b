/* Runs the program as a user does, and captures what it writes and how it ends. */
#ifndef TESTS_SUPPORT_COMMAND_H
#define TESTS_SUPPORT_COMMAND_H

#include "files.h"

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/types.h>

/* A zero field asks for nothing special. */
typedef struct {
    const char *program; /* in place of exactmirrors */
    const char *line;    /* the arguments, split at spaces */
    const char *input;   /* the text on standard input */
    int in, out, err;    /* descriptors to hand over in place of the input and the captures */
    int file_limit;      /* the largest file that it may write, in bytes */
    int data_limit;      /* the memory that it may allocate, in bytes */
    int ignored;         /* a signal that it inherits as ignored */
} Launch;

typedef struct {
    pid_t pid;
    FILE *out_file, *err_file;
    /* Set by command_wait: */
    int code;   /* -1 if it died of a signal */
    int signal; /* 0 if it exited */
    char *out, *err;
} Process;

/* The programs of this build, unless the variable EXACTMIRRORS_PROGRAM names another. */
const char *program_path(void);
const char *verifier_path(void);
/* Whether they are Windows' programs, as scripts/check-windows has them. */
bool program_is_for_windows(void);
/* If so, skips the rest of the test, and says what it needs. */
void skip_on_windows(const char *need);

Process command_start(Launch launch);
/* Returns once the running program has written this on standard error. */
void command_await_text(const Process *process, const char *text);
void command_wait(Process *process);
Process command_run(Launch launch);
void command_free(Process *process);
/* Runs the line, and fails unless it exits with this code and writes `text` on either stream. */
void command_expect(const char *line, int code, const char *text);
/* The same for another program, or with NULL for exactmirrors. */
void program_expect(const char *program, const char *line, int code, const char *text);

/* Starts a shell script, with the programs on its PATH. In it, "$EM" is the program. */
Process script_start(const char *script);
/* Fails unless the script succeeds and, unless `output` is NULL, prints exactly that. */
void expect_script(const char *script, const char *output);

/* Reads JSON with ' for ". */
json_t *json_quoted(const char *text);
/* Fails unless the text is one JSON object on one line that has every key of `expected` with the
 * same value. `expected` is for json_quoted. The caller frees the object. */
json_t *expect_json(const char *text, const char *expected);
/* The same for the output of a line, which must exit with this code. */
json_t *command_json(const char *line, int code, const char *expected);
int json_int_at(const json_t *object, const char *key);

/* cmocka fixtures: work in a fresh folder, in which `boards` links to the board sets. The
 * teardown also ends a program that a failed test left running. */
int scratch_enter(void **state);
int scratch_leave(void **state);
/* Tests in such a folder. `set_up` must call scratch_enter. */
#define TEST_AFTER(set_up, name) TEST_BETWEEN(set_up, scratch_leave, name)
#define SCRATCH_TEST(name) TEST_AFTER(scratch_enter, name)
/* The number of files in that folder, hidden ones included and `boards` not. */
int scratch_count(void);

#endif
