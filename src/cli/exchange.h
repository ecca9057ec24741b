/* What `export` and `decode` share: the options that describe an export. */
#ifndef CLI_EXCHANGE_H
#define CLI_EXCHANGE_H

#include "cli/options.h"
#include "encoders/export/export.h"

bool exchange_request(const Settings *settings, const char *board_path, ExportRequest *request,
                      Failure *failure);

#endif
