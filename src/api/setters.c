/* The public functions that make and set an em_options. The ranges are those of its table. */
#include "api/options.h"
#include "text/error.h"

#include <stdlib.h>

em_options *em_options_new(void) {
    em_options *const options = malloc(sizeof *options);
    if (options)
        *options = options_default();
    return options;
}

void em_options_free(em_options *options) {
    free(options);
}

em_code em_options_set(em_options *options, const char *name, const em_value *value,
                       em_error *error) {
    const Option *const option = option_find(SEARCH_OPTIONS, name);
    return option ? option_set(option, value, options, error)
                  : error_set(error, EM_ERROR_ARGUMENT, "there is no option '%s'", name);
}

/* These setters also take the default, even where that is outside the range. */
static em_code set_number(em_options *options, const char *name, double number) {
    const Option *const option = option_find(SEARCH_OPTIONS, name);
    if (number != option->initial)
        return option_set(option, &(em_value){EM_VALUE_NUMBER, .number = number}, options, NULL);
    option_reset(option, options);
    return EM_OK;
}

static em_code set_word(em_options *options, const char *name, const char *word) {
    return em_options_set(options, name, &(em_value){EM_VALUE_WORD, .word = word}, NULL);
}

static em_code set_switch(bool *member, bool wanted) {
    *member = wanted;
    return EM_OK;
}

em_code em_options_set_backend(em_options *options, em_backend backend) {
    return set_word(options, "backend", em_backend_name(backend));
}

em_code em_options_set_encoding(em_options *options, em_encoding encoding) {
    return set_word(options, "encoding", em_encoding_name(encoding));
}

em_code em_options_set_time_limit(em_options *options, double seconds) {
    return set_number(options, "time_limit", seconds);
}

em_code em_options_set_threads(em_options *options, int threads) {
    return set_number(options, "threads", threads);
}

em_code em_options_set_target(em_options *options, int strength) {
    return set_number(options, "target", strength);
}

em_code em_options_set_gap(em_options *options, double fraction) {
    return set_number(options, "gap", fraction);
}

em_code em_options_set_max_mirrors(em_options *options, int most) {
    return set_number(options, "max_mirrors", most);
}

em_code em_options_set_top(em_options *options, int count) {
    return set_number(options, "top", count);
}

em_code em_options_set_listing_memory(em_options *options, int megabytes) {
    return megabytes ? set_number(options, "listing_memory", megabytes) : EM_ERROR_ARGUMENT;
}

em_code em_options_set_count(em_options *options, bool wanted, int at_least) {
    const em_code code = set_number(options, "at_least", wanted || at_least < 0 ? at_least : 0);
    return code == EM_OK ? set_switch(&options->counts, wanted) : code;
}

em_code em_options_set_certificate(em_options *options, bool wanted) {
    return set_switch(&options->certificate, wanted);
}

em_code em_options_set_verify(em_options *options, bool wanted) {
    return set_switch(&options->verify, wanted);
}

em_code em_options_set_explain(em_options *options, bool wanted) {
    return set_switch(&options->explain, wanted);
}

em_code em_options_set_presolve(em_options *options, bool wanted) {
    return set_switch(&options->presolve, wanted);
}

em_code em_options_set_trace(em_options *options, bool wanted) {
    return set_switch(&options->stats, wanted);
}

em_code em_options_set_fewest_mirrors(em_options *options, bool wanted) {
    return set_switch(&options->fewest_mirrors, wanted);
}

em_code em_options_set_seed(em_options *options, uint64_t seed) {
    options->seed = seed;
    return EM_OK;
}

em_code em_options_set_entry(em_options *options, int x, int y) {
    options->entry = (BeamEnd){EM_EXIT_AT, x, y};
    return EM_OK;
}

em_code em_options_set_exit(em_options *options, em_exit exit, int x, int y) {
    if ((unsigned)exit > EM_EXIT_MIRROR)
        return EM_ERROR_ARGUMENT;
    options->exit = exit == EM_EXIT_AT ? (BeamEnd){exit, x, y} : (BeamEnd){exit, 0, 0};
    return EM_OK;
}

em_code em_options_set_start(em_options *options, const em_answer *start) {
    options->start = start;
    return EM_OK;
}

em_code em_options_set_progress(em_options *options, em_progress_fn progress, void *user) {
    options->progress = progress;
    options->progress_user = user;
    return EM_OK;
}

em_code em_options_set_cancel(em_options *options, em_cancel_fn cancel, void *user) {
    options->cancel = cancel;
    options->cancel_user = user;
    return EM_OK;
}
