#include "harness/judge/execution.h"

#include "os/signals.h"
#include "os/spool.h"

#include <string.h>

enum { GRACE_SECONDS = 3 }; /* after a signal: far longer than ending the command takes */
enum { QUOTED_BYTES = 160 };
enum { NOT_RUNNABLE = 126, NOT_FOUND = 127 }; /* a shell's exit codes */

void execution_note_repeats(const CommonSettings *common, const char *command, int repeat) {
    if (repeat > 1 && !strstr(command, SEED_MARK) && !common->quiet)
        say("note: the command has no {seed}, so --repeat runs the very same command each time");
}

void execution_begin_job(Text *job, const char *path, const em_board *board, uint64_t seed) {
    job_begin(job, path, board, NULL);
    job_add_number(job, seed);
}

static void fill_in_seed(Text *text, const char *command, const char *seed) {
    for (const char *mark; (mark = strstr(command, SEED_MARK)); command = mark + strlen(SEED_MARK))
        text_print(text, "%.*s%s", (int)(mark - command), command, seed);
    text_put(text, command);
}

/* The input is a file, so a program may read it late, in part, or by mapping it. */
bool execution_run(const char *command, const Job *job, double seconds, int megabytes,
                   Execution *execution, Failure *failure) {
    const ProcessLimits limits = {seconds, EM_MAX_BOARD_BYTES, megabytes};
    Spool input = {0};
    Text line = {0};
    fill_in_seed(&line, command, job->words[0]);
    return (!line.failed && signals_catch(GRACE_SECONDS, NULL) &&
            spool_add(&input, job->board_text, strlen(job->board_text)) &&
            process_run(line.bytes, input.file, limits, execution)) ||
           fail_errno(failure, CODE_FAULT, NULL, "run the program");
}

/* The end of standard error often says what went wrong. A short message is quoted whole, with a
 * space for each line end, and of a longer one the last line. */
static void quote_message(Judgement *judgement, const Text *err) {
    const size_t end = trimmed_size(err->bytes, err->size);
    size_t start = end > QUOTED_BYTES ? end : 0;
    while (start > 0 && err->bytes[start - 1] != '\n')
        start--;
    char *next = judgement->reason + strlen(judgement->reason);
    next += sprintf(next, "%s", end > start ? ": " : "");
    for (size_t i = start; i < end && i < start + QUOTED_BYTES; i++)
        if (err->bytes[i] != '\r')
            *next++ = (char)(err->bytes[i] == '\n' ? ' ' : err->bytes[i]);
    (void)sprintf(next, "%s", end - start > QUOTED_BYTES ? "..." : "");
}

/* Every failed assertion has one signal, and every uncaught exception of a language one exit code.
 * So the cause also has the last of each of these marks on standard error, with the text around it
 * that names the kind of fault or its place. The rest of a message may change with the board. */
static void add_marks(Judgement *judgement, const char *err) {
    static const char LINE[] = "\n", WORD[] = "\n\r\t .,:;=()[]'\"0123456789";
    static const struct {
        const char *mark, *before, *after; /* the text reaches as far as one of these characters */
    } MARKS[] = {{"Error", WORD, WORD},         {"Exception", WORD, WORD},
                 {"Assertion ", LINE, LINE},    /* C's, with its place */
                 {"instance of '", WORD, LINE}, /* an exception of C++ */
                 {"File \"", WORD, LINE},       /* the place of one in Python */
                 {"panicked at ", WORD, "'\n"}, /* and in Rust */
                 {"SUMMARY: ", WORD, LINE},     /* a sanitizer's */
                 {"No such file", WORD, WORD},  /* a part of the command may be gone */
                 {"not found", WORD, WORD}};
    for (size_t i = 0; i < sizeof MARKS / sizeof *MARKS; i++) {
        const char *start = NULL;
        for (const char *at = err; (at = strstr(at, MARKS[i].mark)); at++)
            start = at;
        if (!start)
            continue;
        const char *const end = start + strlen(MARKS[i].mark);
        while (start > err && !strchr(MARKS[i].before, start[-1]))
            start--;
        const size_t used = strlen(judgement->cause);
        (void)snprintf(judgement->cause + used, CAUSE_SIZE - used, " %.*s",
                       (int)(end + strcspn(end, MARKS[i].after) - start), start);
    }
}

static Judgement judge_ending(const Execution *execution, const em_board *board, bool lenient) {
    const int status = execution->signal ? -1 : execution->status;
    if (execution->ending == ENDED_BY_TIME)
        return judgement_refused(VERDICT_TIMEOUT, "still running at the time limit");
    if (execution->ending == ENDED_BY_MEMORY)
        return judgement_refused(VERDICT_MEMORY, "used more than the memory limit");
    if (execution->ending == ENDED_BY_FLOOD)
        return judgement_refused(VERDICT_FLOOD, "printed more than %d MiB",
                                 (int)(EM_MAX_BOARD_BYTES >> 20U));
    if (status == 0)
        return judgement_of_text(board, &execution->out, lenient);
    Judgement judgement = judgement_refused(
        VERDICT_CRASH, "%s", system_describe_ending(execution->status, execution->signal));
    (void)snprintf(judgement.cause, CAUSE_SIZE, "%.100s", judgement.reason);
    quote_message(&judgement, &execution->err);
    judgement.declined =
        status == 1 && trimmed_size(execution->out.bytes, execution->out.size) == 0;
    judgement.not_started = status == NOT_RUNNABLE || status == NOT_FOUND;
    return judgement;
}

Judgement execution_judge(const Execution *execution, const em_board *board, bool lenient) {
    Judgement judgement = judge_ending(execution, board, lenient);
    if (!judgement.valid && execution->ending == ENDED_BY_ITSELF)
        add_marks(&judgement, execution->err.bytes);
    judgement.usage = execution->usage;
    return judgement;
}
