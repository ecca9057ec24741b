#include "harness/judge/execution.h"

#include "os/signals.h"
#include "os/spool.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

enum { GRACE_SECONDS = 3 }; /* after a signal: far longer than ending the command takes */
enum { QUOTED_BYTES = 160 };
enum { NOT_RUNNABLE = 126, NOT_FOUND = 127 }; /* a shell's exit codes */

void execution_note_repeats(const CommonSettings *common, const char *command, int repeat) {
    if (repeat > 1 && !strstr(command, SEED_MARK) && !common->quiet)
        say("note: the command has no {seed}, so --repeat runs the very same command each time");
}

void execution_begin_job(Text *job, const char *path, const em_board *board, uint64_t seed) {
    char digits[24];
    (void)snprintf(digits, sizeof digits, "%" PRIu64, seed);
    job_begin(job, path, board, NULL);
    job_add(job, digits);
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

static bool ends_with(const char *word, size_t length, const char *ending) {
    return length > strlen(ending) &&
           memcmp(word + length - strlen(ending), ending, strlen(ending)) == 0;
}

/* Every failed assertion has one signal, and every uncaught exception of Python or Java one exit
 * code. So the cause also has the last assertion or kind of exception that standard error names.
 * The rest of a message is left out, since it may change with the board. */
static void name_cause(Judgement *judgement, const Text *err) {
    const char *const end = err->bytes + err->size, *name = "";
    size_t name_length = 0, length = 0;
    for (const char *word = err->bytes; word < end; word += length + 1) {
        for (length = 0; word + length < end && isalpha((unsigned char)word[length]);)
            length++;
        const bool is_assertion = strncmp(word, "Assertion ", strlen("Assertion ")) == 0;
        if (is_assertion || ends_with(word, length, "Error") ||
            ends_with(word, length, "Exception")) {
            name = word;
            name_length = length;
            while (is_assertion && name_length < CAUSE_SIZE && !strchr("\n", word[name_length]))
                name_length++;
        }
    }
    (void)snprintf(judgement->cause, CAUSE_SIZE, "%.40s %.*s", judgement->reason, (int)name_length,
                   name);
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
    name_cause(&judgement, &execution->err);
    quote_message(&judgement, &execution->err);
    judgement.declined =
        status == 1 && trimmed_size(execution->out.bytes, execution->out.size) == 0;
    judgement.not_started = status == NOT_RUNNABLE || status == NOT_FOUND;
    return judgement;
}

Judgement execution_judge(const Execution *execution, const em_board *board, bool lenient) {
    Judgement judgement = judge_ending(execution, board, lenient);
    judgement.usage = execution->usage;
    return judgement;
}
