#include "outside.h"

#include "command.h"
#include "unit.h"

#include <fcntl.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

const Route CNF_ROUTE = {"cnf", "cadical -q problem"};
const Route WCNF_ROUTE = {"wcnf", "clasp problem"};
const Route OPB_ROUTE = {"opb", "clasp problem"};
const Route LP_ROUTE = {"lp", "glpsol --lp problem -w solution"};
const Route MPS_ROUTE = {"mps", "glpsol --freemps problem -o solution"};

enum { MAX_WORDS = 12 };

static void run_solver(const char *command) {
    char line[256], *words[MAX_WORDS + 1] = {0}, *rest = NULL;
    (void)snprintf(line, sizeof line, "%s", command);
    for (int i = 0; i < MAX_WORDS; i++)
        words[i] = strtok_r(i == 0 ? line : NULL, " ", &rest);
    const char *const out = strstr(command, "solution") ? "log" : "solution";
    (void)remove("solution");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, out, O_WRONLY | O_CREAT | O_TRUNC,
                                     0600);
    pid_t pid = 0;
    const int cause = posix_spawnp(&pid, line, &actions, NULL, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (cause != 0)
        fail_msg("cannot run %s: %s; install cadical, clasp and glpk-utils", line, strerror(cause));
    int status = 0;
    assert_int_equal(waitpid(pid, &status, 0), pid);
    /* SAT solvers give their verdict as 10, 20 or 30. */
    if (!WIFEXITED(status) || WEXITSTATUS(status) % 10 != 0)
        fail_msg("%s failed:\n%s", command, file_read(out));
}

static OracleText command_line(const char *command, Trip trip, const char *files) {
    char target[32] = "";
    OracleText line;
    if (trip.target)
        (void)snprintf(target, sizeof target, "--target %d", trip.target);
    (void)snprintf(line.text, sizeof line.text, "%s --format %s --encoding %s %s %s", command,
                   trip.route->format, trip.encoding, target, files);
    return line;
}

void outside_solve(Trip trip) {
    (void)remove("problem"); /* replacing a file would wait for the disk */
    command_expect(command_line("export", trip, "board -o problem").text, 0, "exported: ");
    run_solver(trip.route->solver);
}

static int traced(const OracleBoard *board, const json_t *object) {
    OracleAnswer answer = {0};
    const json_t *rows = json_object_get(object, "rows");
    if (json_unpack(json_object_get(object, "entry"), "[ii]", &answer.entry.x, &answer.entry.y))
        return 0;
    for (int row = 0; row < board->height; row++)
        (void)snprintf(answer.cells[row], sizeof answer.cells[row], "%s",
                       json_string_value(json_array_get(rows, row)));
    return oracle_trace(board, &answer);
}

void expect_round_trip(const OracleBoard *board, Trip trip, int optimum) {
    const OracleText text = oracle_board_text(board);
    const OracleText line = command_line("decode", trip, "--json board solution");
    file_write("board", text.text);
    outside_solve(trip);
    Process process = command_run((Launch){.line = line.text});
    json_t *object = expect_json(process.out, "{'schema':1}");
    const int strength = traced(board, object);
    const int least = trip.route == &CNF_ROUTE ? trip.target : optimum;
    const bool right = optimum == 0 || trip.target > optimum
                           ? process.code == 1 && strstr(process.out, "\"unsatisfiable\"")
                           : process.code == 0 && strength >= least && strength <= optimum &&
                                 strength == json_int_at(object, "strength");
    if (!right)
        fail_msg("%s\n%shas optimum %d, but gave exit %d and\n%s%s", line.text, text.text, optimum,
                 process.code, process.out, process.err);
    json_decref(object);
    command_free(&process);
}
