#include "command.h"

#include "unit.h"

#include <dirent.h>
#include <ftw.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_WORDS = 32 };

static pid_t running;
static char scratch[4096];

const char *program_path(void) {
    const char *const chosen = getenv("EXACTMIRRORS_PROGRAM");
    return chosen ? chosen : EXACTMIRRORS_PROGRAM;
}

const char *verifier_path(void) {
    static char path[4096];
    (void)snprintf(path, sizeof path, "%s-verify", program_path());
    return path;
}

bool program_is_for_windows(void) {
    return getenv("EXACTMIRRORS_UNDER_WINE") != NULL;
}

void skip_on_windows(const char *need) {
    if (!program_is_for_windows())
        return;
    print_message("not for Windows from here on, since it needs %s\n", need);
    skip();
}

/* With pread, since a running program shares the file's offset. */
static char *contents(FILE *file) {
    struct stat status;
    assert_int_equal(fstat(fileno(file), &status), 0);
    char *text = calloc((size_t)status.st_size + 1, 1);
    assert_non_null(text);
    assert_int_equal(pread(fileno(file), text, (size_t)status.st_size, 0), status.st_size);
    return text;
}

static void limit(int resource, int bytes) {
    if (bytes)
        setrlimit(resource, &(struct rlimit){(rlim_t)bytes, (rlim_t)bytes});
}

/* ThreadSanitizer would sleep for a second at each exit, because a thread still awaits signals. */
static void exit_promptly(void) {
    const char *given = getenv("TSAN_OPTIONS");
    char options[1024];
    (void)snprintf(options, sizeof options, "atexit_sleep_ms=0 %s", given ? given : "");
    setenv("TSAN_OPTIONS", options, 1);
}

static _Noreturn void become_program(const Launch *launch, FILE *in, const Process *process) {
    char *words[MAX_WORDS + 1] = {(char *)(launch->program ? launch->program : program_path())};
    char line[1024];
    char *rest = NULL;
    (void)snprintf(line, sizeof line, "%s", launch->line);
    for (int i = 1; i < MAX_WORDS; i++)
        words[i] = strtok_r(i == 1 ? line : NULL, " ", &rest);
    dup2(launch->in ? launch->in : fileno(in), STDIN_FILENO);
    dup2(launch->out ? launch->out : fileno(process->out_file), STDOUT_FILENO);
    dup2(launch->err ? launch->err : fileno(process->err_file), STDERR_FILENO);
    (void)signal(SIGINT, SIG_DFL);
    (void)signal(SIGTERM, SIG_DFL);
    if (launch->ignored)
        (void)signal(launch->ignored, SIG_IGN);
    limit(RLIMIT_FSIZE, launch->file_limit);
    limit(RLIMIT_DATA, launch->data_limit);
    exit_promptly();
    execv(words[0], words);
    _exit(127);
}

Process command_start(Launch launch) {
    FILE *in = tmpfile();
    Process process = {.out_file = tmpfile(), .err_file = tmpfile()};
    assert_true(in && process.out_file && process.err_file);
    if (launch.input)
        assert_int_equal(pwrite(fileno(in), launch.input, strlen(launch.input), 0),
                         strlen(launch.input));
    process.pid = fork();
    if (process.pid == 0)
        become_program(&launch, in, &process);
    assert_true(process.pid > 0);
    running = process.pid;
    (void)fclose(in);
    return process;
}

void command_await_text(const Process *process, const char *text) {
    for (int naps = 0;; nap(&naps)) {
        char *so_far = contents(process->err_file);
        const bool found = strstr(so_far, text) != NULL;
        free(so_far);
        if (found)
            return;
    }
}

void command_wait(Process *process) {
    int status = 0;
    for (int naps = 0; waitpid(process->pid, &status, WNOHANG) != process->pid;)
        nap(&naps);
    running = 0;
    process->code = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    process->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    process->out = contents(process->out_file);
    process->err = contents(process->err_file);
    (void)fclose(process->out_file);
    (void)fclose(process->err_file);
    /* A program that dies of a signal has no exit code to show a sanitizer's report in. */
    if (strstr(process->err, "Sanitizer"))
        fail_msg("%s", process->err);
}

Process command_run(Launch launch) {
    Process process = command_start(launch);
    command_wait(&process);
    return process;
}

void command_free(Process *process) {
    free(process->out);
    free(process->err);
}

void program_expect(const char *program, const char *line, int code, const char *text) {
    Process process = command_run((Launch){.program = program, .line = line});
    if (process.code != code || !(strstr(process.out, text) || strstr(process.err, text)))
        fail_msg("%s %s\nexpected exit %d and \"%s\", got exit %d and\n%s%s",
                 program ? program : "exactmirrors", line, code, text, process.code, process.out,
                 process.err);
    command_free(&process);
}

void command_expect(const char *line, int code, const char *text) {
    program_expect(NULL, line, code, text);
}

Process script_start(const char *script) {
    char text[4096];
    (void)snprintf(text, sizeof text, "set -e\nPATH=$(dirname \"$EM\"):$PATH\n%s\n", script);
    assert_int_equal(setenv("EM", program_path(), 1), 0);
    assert_int_equal(setenv("TESTS", TESTS_DIR, 1), 0);
    file_write(".script", text);
    return command_start((Launch){.program = "/bin/sh", .line = ".script", .input = "unread"});
}

void expect_script(const char *script, const char *output) {
    Process process = script_start(script);
    command_wait(&process);
    if (process.code != 0 || (output && strcmp(process.out, output) != 0))
        fail_msg("%s\nexpected\n%sgot exit %d and\n%s%s", script, output ? output : "",
                 process.code, process.out, process.err);
    command_free(&process);
}

json_t *json_quoted(const char *text) {
    char quoted[1024];
    (void)snprintf(quoted, sizeof quoted, "%s", text);
    for (char *quote = strchr(quoted, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    json_t *value = json_loads(quoted, 0, NULL);
    assert_non_null(value);
    return value;
}

json_t *expect_json(const char *text, const char *expected) {
    json_t *wanted = json_quoted(expected), *object = json_loads(text, 0, NULL);
    if (!json_is_object(object) || strcspn(text, "\n") + 1 != strlen(text))
        fail_msg("not one JSON object on one line: %s", text);
    for (void *pair = json_object_iter(wanted); pair; pair = json_object_iter_next(wanted, pair))
        if (!json_equal(json_object_iter_value(pair),
                        json_object_get(object, json_object_iter_key(pair))))
            fail_msg("expected %s, got %s", expected, text);
    json_decref(wanted);
    return object;
}

int json_int_at(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    assert_true(json_is_integer(value));
    return (int)json_integer_value(value);
}

int scratch_enter(void **state) {
    (void)state;
    const char *parent = getenv("TMPDIR");
    (void)snprintf(scratch, sizeof scratch, "%s/exactmirrors-XXXXXX", parent ? parent : "/tmp");
    return mkdtemp(scratch) && chdir(scratch) == 0 ? symlink(BOARDS_DIR, "boards") : -1;
}

int scratch_count(void) {
    DIR *folder = opendir(".");
    if (!folder)
        return -1;
    int count = 0;
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder))
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            count += strcmp(entry->d_name, "boards") != 0;
    closedir(folder);
    return count;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

int scratch_leave(void **state) {
    (void)state;
    if (running && kill(running, SIGKILL) == 0)
        waitpid(running, NULL, 0);
    running = 0;
    return chdir("/") == 0 ? nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS) : -1;
}

json_t *command_json(const char *line, int code, const char *expected) {
    Process process = command_run((Launch){.line = line});
    assert_int_equal(process.code, code);
    json_t *result = expect_json(process.out, expected);
    command_free(&process);
    return result;
}
