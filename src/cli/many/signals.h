/* SIGINT, SIGTERM and SIGHUP in a process that has workers: noted first, died of later. */
#ifndef CLI_MANY_SIGNALS_H
#define CLI_MANY_SIGNALS_H

#include <sys/types.h>

/* From now on a signal is noted, and is fatal only after five seconds. */
void signals_catch(void);
/* The first signal noted, or 0. */
int signals_caught(void);
/* Dies of that signal, if there is one. */
void signals_obey(void);
/* As fork. The child catches nothing, and gets SIGTERM if its parent dies. */
pid_t signals_fork(void);

#endif
