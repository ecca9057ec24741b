/* A stop signal, such as Ctrl-C's, is noted first and died of later, so that results can
 * be saved in between. A thread of its own listens, so nothing here runs in a signal handler. */
#ifndef OS_SIGNALS_H
#define OS_SIGNALS_H

#include <stdbool.h>

/* Before signals_catch: the end of this pipe is to count as SIGTERM. */
void signals_follow(int pipe);
/* From now on the first stop signal is noted, and is fatal only after `grace` seconds. `notify`,
 * unless NULL, is then called on the listening thread. A signal inherited as ignored stays ignored.
 * A later call replaces the two arguments. False, with errno set, if the thread cannot start. */
bool signals_catch(int grace, void (*notify)(void));
/* The signal that was noted, or 0. */
int signals_caught(void);
bool signals_is_stop(int number);
/* Dies of the signal that was noted, if there is one. A shell ends its loop only if the child died
 * of the signal, and not if it merely exited. */
void signals_die_if_caught(void);

#endif
