/* `missions`: what is known of each mission, and the report. */
#ifndef COMMANDS_MISSIONS_H
#define COMMANDS_MISSIONS_H

#include "commands/numbers.h"
#include "commands/scoring.h"

typedef struct {
    em_scoring scoring;
    const char *path; /* of its board; NULL if it has none */
    size_t place;     /* of that file among the boards */
    em_board *board;
    json_t *answer;  /* the path of the file that was scored or written, or NULL */
    bool has_rivals; /* that file was the strongest of several */
    int strength;
    json_t *reason; /* why there is no valid answer, or NULL */
    json_t *line;   /* the solver's, if it has solved the board */
    /* Of a program, whose strongest run is the one scored. */
    int runs, failed;
    int64_t tenths_sum;
    uint64_t seed;         /* of that run */
    json_t *failure;       /* why the first that failed did, or NULL */
    int kept, kept_before; /* the strengths in the folder that gathers answers */
    bool kept_unlisted;    /* that answer has come there in some other way */
} Mission;

typedef struct {
    const char *table; /* NULL for the contest's */
    bool verifies;
    Mission *missions; /* room for EM_MAX_MISSIONS, all zero at first */
    int count;
    json_t *skipped;     /* the files that were passed over, as {file, reason}; or NULL */
    const char *command; /* that is scored, or NULL */
    uint64_t first_seed; /* of its runs */
    bool stopped;        /* a signal has cut those short */
    const char *folder;  /* that gathers the user's answers, or NULL */
} Scores;

/* Takes the missions from the table. */
bool scores_read_table(Scores *scores, const CommonSettings *common, Failure *failure);
/* Gives the board at that place to the one mission that has a number of its name. */
bool scores_assign(const Scores *scores, const char *path, size_t place, const Numbers *numbers,
                   Failure *failure);
/* Reads the boards that have been assigned. */
bool scores_read_boards(const Scores *scores, const CommonSettings *common, Failure *failure);
/* Frees what the missions own. */
void scores_free(const Scores *scores);

/* Whether the mission's beta is reachable, as far as its answers and the solver's line tell. */
em_status mission_reach(const Mission *mission);
bool scores_are_full(const Scores *scores);
json_t *scores_json(const Scores *scores);
void scores_print(Text *text, const Scores *scores);
/* Appends a line for each file of such a list. */
void skipped_print(Text *text, const json_t *skipped);

#endif
