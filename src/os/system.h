/* What the programs need of a system and libuv lacks. The folder `systems` implements it, with one
 * file for each, and no other file asks which system it is on. It needs no library, since the
 * certificate checker uses it too. */
#ifndef OS_SYSTEM_H
#define OS_SYSTEM_H

#include "base/clock.h"
#include "text/buffer.h"

#include <stdint.h>

enum { STANDARD_INPUT, STANDARD_OUTPUT, STANDARD_ERROR };

/* Comes first in main. Afterwards the standard streams carry bytes unchanged, and a closed pipe or
 * a limit on file size fails the write, and does not end the process. */
void system_init(void);
/* The processors that this process may use. */
int system_cores(void);

/* ---- Paths and files ---- */

/* The characters that separate the parts of a path. `/` is always one of them. */
extern const char SYSTEM_SLASHES[];
/* Whether names that differ only in case are usually one file. */
extern const bool SYSTEM_IGNORES_CASE;
/* The length of the path's root, such as `/` or `C:\`. It is 0 for a relative path. */
size_t system_root_length(const char *path);
/* Whether the path names a device that cannot be examined as a file can. */
bool system_is_device(const char *path);
/* After a failed read or write: waits until it is worth another try, unless it never will be. */
bool system_await(int file, bool writing);
/* The same after a rename has failed so many times. */
bool system_await_rename(int tries);
/* The permissions that a new file gets. */
int system_file_mode(void);
/* Whether the rules of a folder with this mode and owner let this user replace a file in it. */
bool system_may_replace(uint64_t file_owner, uint64_t folder_owner, uint64_t folder_mode);
/* Takes a lock that other processes may share. Closing the file releases it. */
void system_lock_shared(int file);
/* Gives that lock up, and takes it alone if no other process holds it. */
bool system_lock_alone(int file);
/* Waits until no other process holds the lock, and takes it alone. */
void system_await_lock(int file);

/* ---- Terminals ---- */

/* Whether standard error is a terminal that is not busy with another job. */
bool system_may_draw(void);
/* Whether the stream is a console that shows Unicode and colour, whatever the environment says. */
bool system_is_console(int stream);
/* Writes UTF-8 to such a console, which does not take bytes. False if the stream is none. */
bool system_write_console(int stream, const char *bytes, size_t size);

/* ---- This process ---- */

/* A path to its program that holds even after the file has been replaced, or NULL. */
extern const char *const SYSTEM_SELF;
/* Lowers the limit on its memory, or with 0 restores the one that it began with. */
bool system_limit_memory(int megabytes);
/* Whether it is past that limit, which happens only where the system does not refuse the memory. */
bool system_is_over_limit(void);

/* The signals that ask a program to stop. */
enum { STOP_SIGNAL_COUNT = 3 };
extern const int SYSTEM_STOP_SIGNALS[STOP_SIGNAL_COUNT];
/* Whether it was started with the signal ignored. */
bool system_ignores(int signal);
/* Lets the calling thread receive the signals that were blocked when the process began. */
void system_unblock_signals(void);
_Noreturn void system_die_of(int number);

/* ---- A command that it runs ---- */

/* Whether a child should be detached, so that it gets no signal from the terminal. */
extern const bool SYSTEM_DETACHES;
enum { SHELL_WORD_COUNT = 5 };
/* Writes the words that make the system's shell run the command, and then NULL. They last until
 * the next call. */
void system_shell(const char *command, const char *words[SHELL_WORD_COUNT]);
/* After that shell has ended with this status and standard error: the same status, unless the shell
 * could not start the command. It is then never 0 or 1. */
int system_shell_status(const char *command, int status, const Text *err);
/* These append to a command line for the user's shell: a path, or the start of a pipeline that
 * feeds it the lines, which hold no quotation mark. They mark it as failed if there is no way. */
void system_quote_path(Text *command, const char *path);
void system_quote_input(Text *command, const char *lines);

/* What killed a child, given libuv's account of its end, or 0 if it exited by itself. */
int system_signal_of(int64_t status, int signal);
/* Such as "exit code 3" or "signal 6 (Aborted)". The text lasts until the next call. */
const char *system_describe_ending(int status, int signal);

/* From now on, whatever this process starts has as large a stack as can be given, and can be found
 * again by the next two functions. */
bool system_contain(void);
/* Called now and then while the shell runs. If asked, returns the largest process's memory. */
double system_poll_command(int shell, bool measures);
/* After the shell has ended: ends all that it has left behind, and adds what they all used. */
void system_end_all(int shell, Usage *usage);

#endif
