/* Reads an export's text back, as an outside solver would, to ask which values are solutions. */
#ifndef TESTS_SUPPORT_READING_H
#define TESTS_SUPPORT_READING_H

#include "encoders/export/request.h"

typedef struct ReadExport ReadExport;

/* LP and MPS pass through the file `problem` in the working folder. */
ReadExport *read_export(Arena *arena, const char *text, ExportFormat format);
/* Whether some solution makes these literals true. Variables count from 1. */
bool export_allows(ReadExport *read, const Ints *literals);
/* The objective's value at the solution that export_allows has just found. */
int export_objective(const ReadExport *read);
/* Removes the solutions that make all these literals true. */
void export_forbid(ReadExport *read, const Ints *literals);

#endif
