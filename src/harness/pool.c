#include "harness/pool.h"

#include "base/clock.h"
#include "os/process.h"
#include "os/signals.h"

#include <stdlib.h>
#include <string.h>

enum { TICK_MILLISECONDS = 100 };
enum { GRACE_SECONDS = 5 }; /* after a signal: longer than a search takes to end */
/* A job whose worker leaves without a fault goes to a new one, so many times at most. */
enum { MOST_TRIES = 3 };
/* No task starts while so much waits for an earlier one. */
enum { MOST_WAITING_BYTES = 64 << 20 };

typedef struct {
    size_t index;
    Text job; /* empty if there is no task */
    int tries;
} PendingTask;

typedef struct {
    uv_process_t process;
    uv_pipe_t lifeline, channel;
    uv_write_t writing;
    Text reply;
    PendingTask task;
    bool in_use; /* its handles are open, or still closing */
    bool ended;
    int signal, status; /* with which it has ended */
} Worker;

typedef struct {
    json_t *line; /* NULL if a signal has stopped the task */
    size_t size;
    bool done;
} FinishedTask;

typedef struct {
    const Tasks *tasks;
    uv_loop_t loop;
    uv_timer_t timer;
    char program[PATH_SIZE];
    char **words;
    Worker *workers;
    int jobs, running;
    PendingTask next; /* made ahead, so that no worker waits for it */
    FinishedTask *finished;
    size_t prepared, done, collected, waiting_bytes;
    double began;
    bool failed;
    Failure *failure;
} WorkerPool;

json_t *pool_refuse(const char *path, const Failure *failure) {
    failure_print(failure);
    return line_of_failure(path, failure);
}

static bool is_stopping(const WorkerPool *pool) {
    return pool->failed || signals_caught();
}

static void finish_task(WorkerPool *pool, PendingTask *task, json_t *line, size_t size) {
    if (!line && !is_stopping(pool))
        pool->failed = !fail_memory(pool->failure);
    pool->finished[task->index] = (FinishedTask){line, size, true};
    pool->waiting_bytes += size;
    pool->done++;
    text_free(&task->job);
}

static void collect_ready(WorkerPool *pool) {
    for (FinishedTask *first; (first = &pool->finished[pool->collected])->done; pool->collected++) {
        say_erase();
        if (first->line && !pool->failed)
            pool->failed = !pool->tasks->collect(pool->collected, first->line, pool->tasks->user,
                                                 pool->failure);
        json_decref(first->line);
        pool->waiting_bytes -= first->size;
    }
}

/* Returns whether there is a next task for a worker. */
static bool prepare_next(WorkerPool *pool) {
    PendingTask *next = &pool->next;
    while (!next->job.size && pool->prepared < pool->tasks->count && !is_stopping(pool) &&
           pool->waiting_bytes < MOST_WAITING_BYTES) {
        *next = (PendingTask){.index = pool->prepared++};
        json_t *line = pool->tasks->prepare(next->index, &next->job, pool->tasks->user);
        if (line || next->job.failed || !next->job.size)
            finish_task(pool, next, line, 0);
        collect_ready(pool);
    }
    return next->job.size && !is_stopping(pool);
}

/* ---- One worker ---- */

static void note_exit(uv_process_t *process, int64_t status, int signal) {
    Worker *worker = process->data;
    worker->ended = true;
    worker->signal = system_signal_of(status, signal);
    worker->status = (int)status;
}

static void close_pipe(uv_pipe_t *pipe) {
    if (!uv_is_closing((uv_handle_t *)pipe))
        uv_close((uv_handle_t *)pipe, NULL);
}

static void release(uv_handle_t *process) {
    ((Worker *)process->data)->in_use = false;
}

static void close_worker(Worker *worker) {
    close_pipe(&worker->lifeline);
    close_pipe(&worker->channel);
    uv_close((uv_handle_t *)&worker->process, release);
    text_free(&worker->reply);
}

static bool start_worker(WorkerPool *pool, Worker *worker) {
    *worker = (Worker){.task = worker->task, .in_use = true};
    uv_pipe_init(&pool->loop, &worker->lifeline, 0);
    uv_pipe_init(&pool->loop, &worker->channel, 0);
    uv_stdio_container_t streams[] = {
        [WORKER_LIFELINE] = {UV_CREATE_PIPE | UV_READABLE_PIPE, {(uv_stream_t *)&worker->lifeline}},
        [WORKER_CHANNEL] = {UV_CREATE_PIPE | UV_READABLE_PIPE | UV_WRITABLE_PIPE,
                            {(uv_stream_t *)&worker->channel}},
        [STANDARD_ERROR] = {UV_INHERIT_FD, .data.fd = STANDARD_ERROR}};
    const bool detaches = pool->tasks->runs_commands && SYSTEM_DETACHES;
    const bool replaced = SYSTEM_SELF && !paths_are_same(pool->program, SYSTEM_SELF);
    const uv_process_options_t options = {.exit_cb = note_exit,
                                          .file = replaced ? SYSTEM_SELF : pool->program,
                                          .args = pool->words,
                                          .flags = detaches ? UV_PROCESS_DETACHED : 0,
                                          .stdio_count = 3,
                                          .stdio = streams};
    const int code = uv_spawn(&pool->loop, &worker->process, &options);
    worker->process.data = worker;
    worker->channel.data = &worker->reply;
    if (code == 0)
        uv_read_start((uv_stream_t *)&worker->channel, stream_reserve, stream_commit);
    else
        close_worker(worker);
    pool->running += code == 0;
    return succeeded(code);
}

/* If the write fails, the worker has ended, and that is dealt with when it shows. */
static void send_job(Worker *worker) {
    const uv_buf_t job = uv_buf_init(worker->task.job.bytes, (unsigned)worker->task.job.size);
    worker->task.tries++;
    (void)uv_write(&worker->writing, (uv_stream_t *)&worker->channel, &job, 1, NULL);
}

static void give_next(WorkerPool *pool, Worker *worker) {
    worker->task = pool->next;
    pool->next = (PendingTask){0};
    send_job(worker);
}

/* The worker gets its next task before its line is read, so that it waits as little as it can. */
static void take_reply(WorkerPool *pool, Worker *worker) {
    PendingTask done = worker->task;
    worker->task = (PendingTask){0};
    if (pool->next.job.size && !is_stopping(pool))
        give_next(pool, worker);
    json_t *line = json_loadb(worker->reply.bytes, worker->reply.size, 0, NULL);
    if (line_has_failed(line))
        say("%s", report_text(line, "message"));
    finish_task(pool, &done, line, worker->reply.size);
    worker->reply.size = 0;
}

static json_t *crash_line(const WorkerPool *pool, const Worker *worker) {
    const char *path = job_path(&worker->task.job);
    const char *who =
        pool->tasks->runs_commands ? "the process that watched the run" : "the solver";
    Failure failure;
    if (worker->signal)
        fail(&failure, CODE_FAULT, path, "%s died of %s", who,
             system_describe_ending(0, worker->signal));
    else
        fail(&failure, CODE_FAULT, path, "%s exited with status %d and no result", who,
             worker->status);
    return pool_refuse(path, &failure);
}

/* A worker that has left by its own choice, or was asked to, has not failed at its task. */
static void remove_ended(WorkerPool *pool, Worker *worker) {
    const bool left = worker->signal ? signals_is_stop(worker->signal) : worker->status == 0;
    if (worker->task.job.size && !is_stopping(pool) && (!left || worker->task.tries == MOST_TRIES))
        finish_task(pool, &worker->task, crash_line(pool, worker), 0);
    close_worker(worker);
    pool->running--;
}

static void advance_running(WorkerPool *pool, Worker *worker) {
    const Text *reply = &worker->reply;
    if (reply->size && reply->bytes[reply->size - 1] == '\n' && worker->task.job.size)
        take_reply(pool, worker);
    if (reply->failed && !pool->failed)
        pool->failed = !fail_memory(pool->failure);
    if (worker->ended && !uv_is_active((uv_handle_t *)&worker->channel)) {
        remove_ended(pool, worker);
    } else if (!worker->task.job.size && !uv_is_closing((uv_handle_t *)&worker->channel) &&
               prepare_next(pool)) {
        give_next(pool, worker);
    } else if (is_stopping(pool) || !worker->task.job.size) {
        close_pipe(&worker->lifeline);
        if (!worker->task.job.size || pool->failed)
            close_pipe(&worker->channel);
    }
}

/* Where the system allows fewer processes than were asked for, those will do. */
static void advance_vacant(WorkerPool *pool, Worker *worker) {
    if (worker->task.job.size && is_stopping(pool))
        finish_task(pool, &worker->task, NULL, 0);
    if (pool->running >= pool->jobs || (!worker->task.job.size && !prepare_next(pool)))
        return;
    if (!start_worker(pool, worker)) {
        pool->jobs = pool->running;
        if (pool->running == 0)
            pool->failed = !fail_errno(pool->failure, CODE_FAULT, NULL, "start a worker");
    } else if (worker->task.job.size) {
        send_job(worker);
    } else {
        advance_running(pool, worker);
    }
}

/* ---- The run ---- */

static void draw_bar(uv_timer_t *timer) {
    static const char FULL[] = "########################";
    enum { WIDTH = sizeof FULL - 1 };
    const WorkerPool *pool = timer->data;
    const double seconds = clock_seconds() - pool->began;
    const size_t total = pool->tasks->count;
    char left[48] = "";
    if (pool->done > 0)
        (void)snprintf(left, sizeof left, ", about %.0f s left",
                       seconds * (double)(total - pool->done) / (double)pool->done);
    if (!pool->tasks->common->quiet && !pool->tasks->common->verbose)
        say_for_now("[%-*.*s] %zu/%zu, %.0f s%s", WIDTH, (int)(pool->done * WIDTH / total), FULL,
                    pool->done, total, seconds, left);
}

/* libuv's callbacks only take notes. This loop acts on them, and the timer keeps it turning. */
static void supervise(WorkerPool *pool) {
    uv_timer_init(&pool->loop, &pool->timer);
    pool->timer.data = pool;
    uv_timer_start(&pool->timer, draw_bar, TICK_MILLISECONDS, TICK_MILLISECONDS);
    for (bool busy = true; busy;) {
        busy = false;
        for (Worker *worker = pool->workers; worker < pool->workers + pool->tasks->jobs; worker++) {
            if (!worker->in_use)
                advance_vacant(pool, worker);
            else if (!uv_is_closing((uv_handle_t *)&worker->process))
                advance_running(pool, worker);
            busy |= worker->in_use || worker->task.job.size;
        }
        collect_ready(pool);
        busy |= prepare_next(pool);
        if (busy)
            uv_run(&pool->loop, pool->running ? UV_RUN_ONCE : UV_RUN_NOWAIT);
    }
    uv_close((uv_handle_t *)&pool->timer, NULL);
    uv_run(&pool->loop, UV_RUN_DEFAULT);
    uv_loop_close(&pool->loop);
}

/* The operand at the end only satisfies the command's usage. */
static char **worker_words(char *program, const Text *given) {
    char **words = given->failed ? NULL : (char **)calloc(given->size + 5, sizeof *words);
    if (!words)
        return NULL;
    char **next = words;
    *next++ = program;
    *next++ = WORKER_WORD;
    for (size_t at = 0; at < given->size; at += strlen(given->bytes + at) + 1)
        *next++ = given->bytes + at;
    *next++ = "--quiet";
    *next = "-";
    return words;
}

bool pool_run(const Tasks *tasks, Failure *failure) {
    WorkerPool pool = {.tasks = tasks,
                       .workers = calloc((size_t)tasks->jobs, sizeof(Worker)),
                       .jobs = tasks->jobs,
                       .finished = calloc(tasks->count + 1, sizeof(FinishedTask)),
                       .began = clock_seconds(),
                       .failure = failure};
    pool.words = worker_words(pool.program, &tasks->common->words);
    if (!pool.workers || !pool.finished || !pool.words)
        pool.failed = !fail_memory(failure);
    else if (!signals_catch(GRACE_SECONDS, NULL) ||
             !succeeded(uv_exepath(pool.program, &(size_t){sizeof pool.program})) ||
             !succeeded(uv_loop_init(&pool.loop)))
        pool.failed = !fail_errno(failure, CODE_FAULT, NULL, "start a worker");
    else
        supervise(&pool);
    say_erase();
    text_free(&pool.next.job);
    free((void *)pool.words);
    free(pool.finished);
    free(pool.workers);
    return !pool.failed;
}
