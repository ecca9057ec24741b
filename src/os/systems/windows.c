/* What Windows does in its own way. windows.manifest makes the arguments and file names UTF-8. */
#include "os/system.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

/* This one must follow windows.h. */
#include <psapi.h>

enum { MEGABYTE = 1 << 20 };

/* Windows' shells pass wildcards on as they are. This has the C runtime expand them. */
int _dowildcard = -1;

static HANDLE handle_of(int file) {
    return (HANDLE)_get_osfhandle(file); // NOLINT(performance-no-int-to-ptr)
}

void system_init(void) {
    for (int stream = STANDARD_INPUT; stream <= STANDARD_ERROR; stream++) {
        DWORD mode = 0;
        (void)_setmode(stream, _O_BINARY);
        if (stream != STANDARD_INPUT && GetConsoleMode(handle_of(stream), &mode))
            (void)SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
    (void)setvbuf(stderr, NULL, _IONBF, 0); /* it has a buffer here, unless it is a console */
}

int system_cores(void) {
    DWORD_PTR allowed = 0, present = 0;
    (void)GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present);
    return allowed ? __builtin_popcountll(allowed)
                   : (int)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

/* ---- Paths and files ---- */

const char SYSTEM_SLASHES[] = "/\\";
const bool SYSTEM_IGNORES_CASE = true;

size_t system_root_length(const char *path) {
    const size_t drive = isalpha((unsigned char)path[0]) && path[1] == ':' ? 2 : 0;
    return drive + strspn(path + drive, SYSTEM_SLASHES);
}

/* The full name of NUL, CON or a named pipe begins with \\.\ */
bool system_is_device(const char *path) {
    char full[MAX_PATH] = "";
    return GetFullPathNameA(path, sizeof full, full, NULL) < sizeof full &&
           strncmp(full, "\\\\.\\", 4) == 0;
}

bool system_await(int file, bool writing) {
    (void)file, (void)writing;
    return false;
}

/* A file cannot be replaced while it is open, as it may be for a moment in another run, a virus
 * scanner or the search index. The waits add up to about a second. */
bool system_await_rename(int tries) {
    enum { MOST_TRIES = 20, STEP_MILLISECONDS = 5 };
    if (tries >= MOST_TRIES || (errno != EACCES && errno != EBUSY))
        return false;
    Sleep((DWORD)tries * STEP_MILLISECONDS);
    return true;
}

int system_file_mode(void) {
    return 0666;
}

bool system_may_replace(uint64_t file_owner, uint64_t folder_owner, uint64_t folder_mode) {
    (void)file_owner, (void)folder_owner, (void)folder_mode;
    return true;
}

/* The lock is on the file's first byte, which need not exist. */
void system_lock_shared(int file) {
    (void)LockFileEx(handle_of(file), 0, 0, 1, 0, &(OVERLAPPED){0});
}

bool system_lock_alone(int file) {
    return UnlockFileEx(handle_of(file), 0, 1, 0, &(OVERLAPPED){0}) &&
           LockFileEx(handle_of(file), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0,
                      &(OVERLAPPED){0});
}

void system_await_lock(int file) {
    (void)LockFileEx(handle_of(file), LOCKFILE_EXCLUSIVE_LOCK, 0, 1, 0, &(OVERLAPPED){0});
}

/* ---- The console ---- */

bool system_may_draw(void) {
    return system_is_console(STANDARD_ERROR);
}

bool system_is_console(int stream) {
    DWORD mode = 0;
    return stream >= 0 && stream <= STANDARD_ERROR && GetConsoleMode(handle_of(stream), &mode);
}

/* Bytes would be read in the console's code page, and a change of that outlasts the program. */
bool system_write_console(int stream, const char *bytes, size_t size) {
    enum { PIECE = 4096, LONGEST_LETTER = 4 };
    if (!system_is_console(stream))
        return false;
    for (size_t piece = 0; size > 0; bytes += piece, size -= piece) {
        piece = size < PIECE ? size : PIECE;
        while (piece < size && piece > PIECE - LONGEST_LETTER &&
               ((unsigned char)bytes[piece] & 0xC0U) == 0x80U)
            piece--; /* so as not to end within a letter */
        WCHAR letters[PIECE];
        const int count = MultiByteToWideChar(CP_UTF8, 0, bytes, (int)piece, letters, PIECE);
        (void)WriteConsoleW(handle_of(stream), letters, (DWORD)count, &(DWORD){0}, NULL);
    }
    return true;
}

/* ---- This process ---- */

const char *const SYSTEM_SELF = NULL;

/* A job is a set of processes that Windows limits and accounts for together. This process joins one
 * either to limit its own memory or to contain a command, and all that it then starts is in it. */
static HANDLE job;
static _Atomic int limit_megabytes;

static bool join_job(DWORD flags, SIZE_T bytes) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags = flags,
                                                   .ProcessMemoryLimit = bytes};
    const bool is_new = !job;
    job = is_new ? CreateJobObjectW(NULL, NULL) : job;
    const bool joined =
        job &&
        SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits) &&
        (!is_new || AssignProcessToJobObject(job, GetCurrentProcess()));
    errno = joined ? errno : EACCES;
    return joined;
}

static PROCESS_MEMORY_COUNTERS memory_of(HANDLE process) {
    PROCESS_MEMORY_COUNTERS counters = {0};
    (void)GetProcessMemoryInfo(process, &counters, sizeof counters);
    return counters;
}

bool system_limit_memory(int megabytes) {
    limit_megabytes = megabytes;
    return join_job(megabytes ? JOB_OBJECT_LIMIT_PROCESS_MEMORY : 0, (SIZE_T)megabytes * MEGABYTE);
}

/* Wine accepts the job's limit, but does not enforce it. */
bool system_is_over_limit(void) {
    const SIZE_T limit = (SIZE_T)limit_megabytes * MEGABYTE;
    return limit > 0 && memory_of(GetCurrentProcess()).PagefileUsage > limit;
}

/* libuv gives the closing of the console as signal 1, which is SIGHUP elsewhere. */
const int SYSTEM_STOP_SIGNALS[STOP_SIGNAL_COUNT] = {SIGINT, SIGBREAK, 1};

bool system_ignores(int signal) {
    (void)signal;
    return false; /* an ignored Ctrl-C stays ignored by itself */
}

void system_unblock_signals(void) {
}

/* This is the status of a program that Ctrl-C has ended, on which cmd offers to stop its script. */
void system_die_of(int number) {
    (void)number;
    _exit((int)CONTROL_C_EXIT);
}

/* ---- A command that it runs ---- */

/* A detached process has no console, so each program that it started would open a window. */
const bool SYSTEM_DETACHES = false;

/* To cmd, a `/` begins a switch even within a program's name, so there it becomes `\`. A name comes
 * first in the line, and after each `&` or `|` that is neither quoted nor escaped by `^`. */
static void respell_programs(char *line) {
    static const char BEFORE_NAME[] = " \t(@";
    bool quoted = false, in_name = true;
    for (char *at = line + strspn(line, BEFORE_NAME); *at; at++) {
        quoted ^= *at == '"';
        if (*at == '/' && in_name) {
            *at = '\\';
        } else if (!quoted && *at == '^' && at[1]) {
            at++;
        } else if (!quoted && strchr("&| \t<>", *at)) {
            in_name = *at == '&' || *at == '|';
            at += in_name ? strspn(at + 1, BEFORE_NAME) : 0;
        }
    }
}

/* With /s, cmd drops the outer quotation marks and keeps all others. /d skips its AutoRun. */
void system_shell(const char *command, const char *words[SHELL_WORD_COUNT]) {
    static char line[1 << 15]; /* cmd refuses a line of a quarter of this, so none is run in part */
    (void)snprintf(line, sizeof line, "%s", command);
    respell_programs(line);
    const char *const shell = getenv("ComSpec");
    const char *const all[SHELL_WORD_COUNT] = {shell ? shell : "cmd.exe", "/d /s /c \"", line,
                                               "\""};
    memcpy((void *)words, all, sizeof all);
}

/* The line must suit both cmd and PowerShell, and one of them expands each of these in quotes. */
void system_quote_path(Text *command, const char *path) {
    command->failed |= strpbrk(path, "\"%!$`") || strstr(path, "\u201C") ||
                       strstr(path, "\u201D") || strstr(path, "\u201E");
    text_print(command, "\"%s%s\"", *path == '-' ? "./" : "", path);
}

void system_quote_input(Text *command, const char *lines) {
    (void)lines;
    command->failed = true;
}

/* A program that Windows ends for a fault has the exception's code as its status. */
int system_signal_of(int64_t status, int signal) {
    if (signal || (DWORD)status == CONTROL_C_EXIT)
        return signal ? signal : SIGINT;
    return (DWORD)status >> 24U == 0xC0U ? (int)status : 0;
}

const char *system_describe_ending(int status, int signal) {
    static const struct {
        DWORD code;
        const char *name;
    } EXCEPTIONS[] = {{EXCEPTION_ACCESS_VIOLATION, " (access violation)"},
                      {EXCEPTION_STACK_OVERFLOW, " (stack overflow)"},
                      {EXCEPTION_INT_DIVIDE_BY_ZERO, " (division by zero)"},
                      {EXCEPTION_ILLEGAL_INSTRUCTION, " (illegal instruction)"},
                      {STATUS_STACK_BUFFER_OVERRUN, " (aborted)"},
                      {STATUS_DLL_NOT_FOUND, " (a DLL was not found)"}};
    static char text[64];
    const char *name = "";
    for (size_t i = 0; i < sizeof EXCEPTIONS / sizeof *EXCEPTIONS; i++)
        name = EXCEPTIONS[i].code == (DWORD)signal ? EXCEPTIONS[i].name : name;
    if (signal < 0)
        (void)snprintf(text, sizeof text, "exception 0x%08X%s", (unsigned)signal, name);
    else
        (void)snprintf(text, sizeof text, "exit code %d", status);
    return signal == SIGINT ? "Ctrl-C" : text;
}

static JOBOBJECT_BASIC_ACCOUNTING_INFORMATION job_totals(void) {
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION all = {0};
    (void)QueryInformationJobObject(job, JobObjectBasicAccountingInformation, &all, sizeof all,
                                    NULL);
    return all;
}

/* The processor time of the job, less this process's own. Windows counts it in units of 100 ns. */
static double seconds_of_others(void) {
    const JOBOBJECT_BASIC_ACCOUNTING_INFORMATION all = job_totals();
    FILETIME began, ended, kernel = {0}, user = {0};
    (void)GetProcessTimes(GetCurrentProcess(), &began, &ended, &kernel, &user);
    const double own = 0x1p32 * ((double)kernel.dwHighDateTime + user.dwHighDateTime) +
                       kernel.dwLowDateTime + user.dwLowDateTime;
    return 1e-7 * ((double)(all.TotalKernelTime.QuadPart + all.TotalUserTime.QuadPart) - own);
}

static double seconds_at_start;
static DWORD processes_at_start;

/* The job closes when this process ends, even if it is killed, and Windows then ends the others.
 * They inherit the deafness to Ctrl-C, so that the user's stop is not taken for their crash. */
bool system_contain(void) {
    const bool joined = join_job(
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION, 0);
    (void)SetConsoleCtrlHandler(NULL, TRUE);
    seconds_at_start = seconds_of_others();
    processes_at_start = job_totals().TotalProcesses;
    return joined;
}

/* cmd exits 1 if it cannot start a program, and says so in the user's language. So this goes by the
 * job's count: cmd has started nothing, and has complained, or may have done so out of sight. A
 * script's own `exit 1` is silent. The new status is the one that a POSIX shell gives. */
int system_shell_status(const char *command, int status, const Text *err) {
    enum { NOT_STARTED = 127 };
    const bool shell_alone = job_totals().TotalProcesses == processes_at_start + 1;
    const bool complained = err->size > 0 || strstr(command, "2>");
    return status == 1 && shell_alone && complained ? NOT_STARTED : status;
}

/* The most that `visit` returns for another process of the job, or 0. */
static double visit_others(double (*visit)(HANDLE)) {
    enum { MOST_LISTED = 1024 };
    static union {
        JOBOBJECT_BASIC_PROCESS_ID_LIST list;
        ULONG_PTR room[MOST_LISTED];
    } found;
    const ULONG_PTR *const numbers = found.list.ProcessIdList;
    found.list.NumberOfProcessIdsInList = 0;
    (void)QueryInformationJobObject(job, JobObjectBasicProcessIdList, &found, sizeof found, NULL);
    double most = 0;
    for (DWORD i = 0; i < found.list.NumberOfProcessIdsInList; i++) {
        HANDLE process = OpenProcess(PROCESS_ALL_ACCESS, FALSE, (DWORD)numbers[i]);
        BOOL is_member = FALSE; /* its number may have gone to a stranger since it was listed */
        if (process && numbers[i] != GetCurrentProcessId() &&
            IsProcessInJob(process, job, &is_member) && is_member)
            most = fmax(most, visit(process));
        if (process)
            (void)CloseHandle(process);
    }
    return most;
}

static double resident_megabytes(HANDLE process) {
    return (double)memory_of(process).PeakWorkingSetSize / MEGABYTE;
}

/* The job remembers the most that any process had committed, however briefly that lived. */
double system_poll_command(int shell, bool measures) {
    (void)shell, (void)measures;
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION used = {0};
    (void)QueryInformationJobObject(job, JobObjectExtendedLimitInformation, &used, sizeof used,
                                    NULL);
    return fmax((double)used.PeakProcessMemoryUsed / MEGABYTE, visit_others(resident_megabytes));
}

/* Returns 1 if it could. */
static double end_process(HANDLE process) {
    enum { PATIENCE_MILLISECONDS = 1000 };
    return TerminateProcess(process, 1) &&
           WaitForSingleObject(process, PATIENCE_MILLISECONDS) == WAIT_OBJECT_0;
}

/* A process may have started another since the list was made, so this goes on until none is left.
 */
void system_end_all(int shell, Usage *usage) {
    usage->megabytes = fmax(usage->megabytes, system_poll_command(shell, true));
    while (visit_others(end_process) > 0)
        continue;
    usage->cpu_seconds = fmax(0, seconds_of_others() - seconds_at_start);
}
