/* One writer for each format, and the header comment that they share. */
#ifndef ENCODERS_EXPORT_WRITERS_H
#define ENCODERS_EXPORT_WRITERS_H

#include "encoders/export/printer.h"

ExportSize write_cnf(Printer *printer, const Export *export);
ExportSize write_wcnf(Printer *printer, const Export *export);
ExportSize write_opb(Printer *printer, const Export *export);
ExportSize write_lp(Printer *printer, const Export *export);
ExportSize write_mps(Printer *printer, const Export *export);

/* `mark` begins a comment line, and `objective` says how that relates to the strength. */
void write_header(Printer *printer, const Export *export, char mark, const char *objective);

#endif
