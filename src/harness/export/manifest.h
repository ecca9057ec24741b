/* The names of the files in the folder of `export --out`, and its manifest.jsonl, which has a line
 * for each of them. Several runs may fill one folder, in turn or at once. */
#ifndef HARNESS_EXPORT_MANIFEST_H
#define HARNESS_EXPORT_MANIFEST_H

#include "cli/output.h"
#include "commands/export.h"

typedef struct {
    char path[PATH_SIZE], lock_path[PATH_SIZE];
    Output output;
    uv_stat_t written; /* as this run left the file */
    /* The rest is in use between manifest_begin and manifest_end. */
    int lock;     /* -1 while it is not held */
    Text lines;   /* those of the other files */
    json_t *line; /* NULL if the manifest needs no change */
} Manifest;

/* Makes the folder. Fails if something else has the manifest's name. */
bool manifest_open(Manifest *manifest, const char *folder, Failure *failure);
/* Names the export's file within the folder, after the board's name in found.h. */
bool manifest_name_file(char file[PATH_SIZE], const char *name, const Instance *instance,
                        Failure *failure);
/* Call this just before the export takes the file's place. It locks the manifest, and removes a
 * line that is about to become false, so that not even a killed run leaves one. */
bool manifest_begin(Manifest *manifest, const char *file, const Instance *instance,
                    Failure *failure);
/* Adds the new line if the file was `written`, and unlocks. It is needed after a failure too.
 * Returns whether both the file and its line are there. */
bool manifest_end(Manifest *manifest, bool written, Failure *failure);

/* "satisfiable", "unsatisfiable" or "unknown". */
const char *manifest_expected(const Instance *instance);

#endif
