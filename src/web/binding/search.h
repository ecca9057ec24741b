/* The module's commands that search. Their settings are a WebSearch. */
#ifndef WEB_BINDING_SEARCH_H
#define WEB_BINDING_SEARCH_H

#include "commands/scoring.h"

typedef struct {
    CommonSettings common;
    ScoringSettings scoring; /* of `prove` */
    const char *start, *table;
    bool certificate, progress, svg;
} WebSearch;

/* Beside SEARCH_GROUPS: for every search, for those of one board, and for two of the commands. */
extern const Option WEB_SEARCH_OPTIONS[], WEB_BOARD_OPTIONS[], WEB_EXPLAIN_OPTIONS[],
    WEB_MISSIONS_OPTIONS[];

/* `solve`, `count` and `explain`. */
bool web_search(const void *parsed, Reply *reply, Failure *failure);
bool web_prove(const void *parsed, Reply *reply, Failure *failure);
bool web_missions(const void *parsed, Reply *reply, Failure *failure);

/* The host has this. It is told of each improvement, if the request asks for `progress`. */
void host_progress(const char *json);

#endif
