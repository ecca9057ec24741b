#include "cli/judge/bulletin.h"

#include "cli/judge/hearing.h"
#include "cli/judge/record.h"

#include <stdlib.h>

bool bulletin_begin(Bulletin *bulletin, const JudgeSettings *settings, const Output *output,
                    const Docket *docket, Failure *failure) {
    *bulletin =
        (Bulletin){settings, output, .table = table_new(settings->run != NULL, settings->max_gap)};
    if (settings->common.json)
        return (bulletin->results = json_array()) || fail_memory(failure);
    bulletin->stream = open_memstream(&bulletin->text, &bulletin->size);
    if (!bulletin->stream)
        return fail_memory(failure);
    for (size_t i = 0; i < docket->files.count; i++)
        table_fit_board(&bulletin->table, docket->files.at[i].path, docket->items[i].optimum);
    if (hearing_is_seeded(settings))
        table_fit_seed(&bulletin->table, (uint64_t)settings->first_seed + settings->repeat - 1);
    table_print_head(bulletin->stream, &bulletin->table);
    return true;
}

static bool write_text(Bulletin *bulletin, Failure *failure) {
    if (fflush(bulletin->stream) != 0 || ferror(bulletin->stream))
        return fail_memory(failure);
    const bool written = output_write(bulletin->output, bulletin->text, bulletin->size, failure);
    rewind(bulletin->stream);
    return written;
}

bool bulletin_add(Bulletin *bulletin, const Ruling *ruling, Failure *failure) {
    tally_add(&bulletin->tally, ruling);
    if (bulletin->settings->common.json) {
        json_t *result = ruling_json(ruling, hearing_is_seeded(bulletin->settings));
        return json_array_append_new(bulletin->results, result) == 0 || fail_memory(failure);
    }
    table_print_row(bulletin->stream, &bulletin->table, ruling);
    return bulletin->output->stream < 0 || write_text(bulletin, failure);
}

bool bulletin_end(Bulletin *bulletin, bool stopped, Failure *failure) {
    tally_end_board(&bulletin->tally);
    if (bulletin->settings->common.json)
        return report_write(bulletin->output,
                            tally_json(&bulletin->tally, json_incref(bulletin->results),
                                       hearing_is_seeded(bulletin->settings), stopped),
                            failure);
    table_print_summary(bulletin->stream, &bulletin->table, &bulletin->tally);
    if (stopped)
        (void)fputs("stopped by a signal before the last run had ended\n", bulletin->stream);
    return write_text(bulletin, failure);
}

void bulletin_free(Bulletin *bulletin) {
    if (bulletin->stream)
        (void)fclose(bulletin->stream);
    free(bulletin->text);
    json_decref(bulletin->results);
}
