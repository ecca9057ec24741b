#include "cli/page.h"

#include "board/board.h"
#include "cli/progress.h"
#include "cli/reserve.h"
#include "cli/search.h"
#include "render/page_text.h"

#include <stdio.h>
#include <stdlib.h>

static const double DEFAULT_SECONDS = 10;

typedef struct {
    Settings settings;
    const em_board *board;
    const em_answer *answer;
    const char *name;
    const Output *output;
    em_mission mission; /* all zeros without --mission */
    em_verdict verdict; /* of the answer */
    Progress progress;
} Page;

static json_t *answer_json(const Answer *answer) {
    if (!answer)
        return json_null();
    return json_pack("{s[ii] so}", "entry", answer->entry.x, answer->entry.y, "rows",
                     report_rows(answer->cells, answer->height, answer->width));
}

static json_t *page_json(const Page *page, const Outcome *outcome) {
    const em_mission *mission = &page->mission;
    json_t *data = json_object();
    report_add(&data, "name", report_string(page->name));
    report_add(&data, "rows",
               report_rows(page->board->cells, page->board->height, page->board->width));
    report_add(&data, "holes", report_holes(page->board));
    report_add(&data, "start", answer_json(page->answer));
    report_add(&data, "flaw", report_string(page->verdict.reason));
    report_add(&data, "best",
               json_pack("{sb si si so}", "proved", outcome_settled(outcome), "strength",
                         outcome->strength, "bound", outcome->bound, "answer",
                         answer_json(outcome->answer)));
    if (mission->beta > 0)
        report_add(&data, "mission",
                   json_pack("{si si si}", "points", mission->points, "alpha", mission->alpha,
                             "beta", mission->beta));
    return data;
}

/* Only `<` can end a script element or open a comment in it, and JSON has it only in strings. */
static bool print_page(FILE *stream, const char *data, size_t size) {
    bool printed = fputs((const char *)PAGE_HEAD, stream) != EOF;
    for (size_t i = 0; printed && i < size; i++)
        printed = (data[i] == '<' ? fputs("\\u003c", stream) : fputc(data[i], stream)) != EOF;
    return printed && fputs((const char *)PAGE_TAIL, stream) != EOF;
}

static bool write_page(const Page *page, const Outcome *outcome, Failure *failure) {
    json_t *object = page_json(page, outcome);
    size_t data_size = 0;
    char *data = object ? report_line(object, &data_size) : NULL;
    json_decref(object);
    char *text = NULL;
    size_t size = 0;
    FILE *stream = data ? open_memstream(&text, &size) : NULL;
    const bool printed = stream && print_page(stream, data, data_size);
    const bool closed = stream && fclose(stream) == 0;
    const bool written = printed && closed && text ? output_write(page->output, text, size, failure)
                                                   : fail_memory(failure);
    free(text);
    reserve_free(data);
    return written;
}

static void observe(const Outcome *so_far, void *user) {
    Page *page = user;
    progress_show(&page->progress, &page->settings, so_far);
}

static ExitCode abandon(const Failure *failure, void *user) {
    Page *page = user;
    progress_clear(&page->progress);
    return report_failure(&page->settings, failure);
}

static ExitCode deliver(const Outcome *outcome, void *user) {
    Page *page = user;
    Failure failure;
    if (!write_page(page, outcome, &failure))
        return abandon(&failure, page);
    progress_clear(&page->progress);
    const ExitCode code = outcome_code(outcome, &page->settings);
    if (code == CODE_FAULT)
        say("exactmirrors: out of memory");
    if (!page->settings.quiet)
        outcome_print(outcome);
    /* The page of a board with no beam is as complete as any other. */
    return code == CODE_NO ? CODE_YES : code;
}

ExitCode render_page(const Settings *settings, const em_board *board, const em_answer *answer,
                     const char *board_name, const Output *output) {
    Page page = {*settings, board, answer, board_name, .output = output};
    (void)em_mission_get(settings->mission, &page.mission);
    page.settings.time_limit =
        settings->page_time_limit < 0 ? DEFAULT_SECONDS : settings->page_time_limit;
    const bool valid = answer && em_check(board, answer, &page.verdict);
    search_run(&(Search){&page.settings, board_name, 0, observe, deliver, abandon, &page,
                         .board = board, .start = valid ? answer : NULL});
}
