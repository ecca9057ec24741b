#include "harness/worker.h"

#include "os/signals.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef uint32_t JobSize;

/* Ends the last text, and brings the size up to date. */
static void end_text(Text *job) {
    text_add(job, "", 1);
    if (!job->failed)
        memcpy(job->bytes, &(JobSize){(JobSize)job->size}, sizeof(JobSize));
}

void job_add(Text *job, const char *word) {
    text_put(job, word);
    end_text(job);
}

void job_add_number(Text *job, uint64_t number) {
    text_print(job, "%" PRIu64, number);
    end_text(job);
}

void job_begin(Text *job, const char *path, const em_board *board, const em_answer *start) {
    text_add(job, (const char[sizeof(JobSize)]){0}, sizeof(JobSize));
    job_add(job, path);
    text_add_board(job, board);
    end_text(job);
    if (start)
        text_add_answer(job, start);
    end_text(job);
}

const char *job_path(const Text *job) {
    return job->bytes + sizeof(JobSize);
}

/* The parent sends a job only after the answer to the last, so no read takes part of another. */
static bool read_job(Text *job) {
    enum { PIECE_BYTES = 1 << 14 };
    JobSize size = sizeof size;
    for (job->size = 0; job->size < size;) {
        if (file_read_some(WORKER_CHANNEL, PIECE_BYTES, job) <= 0)
            return false;
        if (job->size >= sizeof size)
            memcpy(&size, job->bytes, sizeof size);
    }
    return true;
}

static const char *after(const char *text) {
    return text + strlen(text) + 1;
}

static void do_job(const Command *command, const void *settings, const Text *text) {
    Job job = {.path = job_path(text), .board_text = after(job_path(text))};
    const char *start_text = after(job.board_text), *word = after(start_text);
    for (int i = 0; i < JOB_MOST_WORDS && word < text->bytes + text->size; word = after(word))
        job.words[i++] = word;
    em_board *board = NULL;
    em_answer *start = NULL;
    Failure failure = {.code = CODE_FAULT};
    const bool read =
        em_board_parse(job.board_text, strlen(job.board_text), &board, &failure.error) == EM_OK &&
        (!*start_text || em_answer_parse(board, start_text, strlen(start_text), EM_READ_STRICT,
                                         &start, &failure.error) == EM_OK);
    job.board = board;
    job.start = start;
    if (read)
        command->serve(settings, &job);
    else
        worker_reply(line_of_failure(job.path, &failure));
    em_answer_free(start);
    em_board_free(board);
}

ExitCode worker_serve(const Command *command, const void *settings) {
    Text job = {0};
    signals_follow(WORKER_LIFELINE);
    while (read_job(&job))
        do_job(command, settings, &job);
    const ExitCode code = job.failed ? CODE_FAULT : CODE_YES;
    text_free(&job);
    return code;
}

void worker_reply(json_t *line) {
    if (!report_write(&TO_STANDARD_OUTPUT, line, &(Failure){0}))
        _Exit(CODE_FAULT);
}
