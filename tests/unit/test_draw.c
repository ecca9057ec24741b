/* The library's pictures, page, names and gap rule, as a C caller sees them. */
#include "exactmirrors.h"
#include "support/unit.h"
#include "text/buffer.h"

#include <string.h>

typedef struct {
    em_board *board, *larger;
    em_answer *best, *misfit;
    Text text;
} Fixture;

/* The best beam on two free cells is sent back from the second, and has strength 3. */
static int set_up(void **state) {
    static Fixture fixture;
    fixture = (Fixture){0};
    *state = &fixture;
    return em_board_parse("1 2\n??\n1\n0 1\n", 13, &fixture.board, NULL) ||
           em_answer_parse(fixture.board, "0 1\n.|\n", 7, EM_READ_STRICT, &fixture.best, NULL) ||
           em_board_new(2, 2, &fixture.larger, NULL) ||
           em_answer_new(fixture.larger, &fixture.misfit, NULL);
}

static int tear_down(void **state) {
    Fixture *fixture = *state;
    em_board_free(fixture->board);
    em_board_free(fixture->larger);
    em_answer_free(fixture->best);
    em_answer_free(fixture->misfit);
    text_free(&fixture->text);
    return 0;
}

static em_code draw(Fixture *fixture, em_picture picture) {
    return em_draw(fixture->board, &picture, text_write, &fixture->text, NULL);
}

static em_code draw_page(Fixture *fixture, em_page page) {
    return em_draw_page(fixture->board, &page, text_write, &fixture->text, NULL);
}

TEST_BETWEEN(set_up, tear_down, a_callers_words_stay_text) {
    Fixture *fixture = *state;
    const em_picture picture = {EM_STYLE_SVG, .answer = fixture->best, .other_name = "<a&\033\xFF"};
    assert_int_equal(draw(fixture, picture), EM_OK);
    assert_non_null(strstr(fixture->text.bytes, "Gains 3 against &#60;a&#38;?\? (0)"));
    assert_int_equal(draw_page(fixture, (em_page){.name = "</script>\"\n\xFF"}), EM_OK);
    assert_non_null(strstr(fixture->text.bytes, "\"\\u003c/script>\\\"\\u000a?\""));
}

static bool refuse(const char *bytes, size_t size, void *user) {
    (void)bytes, (void)size, (void)user;
    return false;
}

TEST_BETWEEN(set_up, tear_down, a_bad_request_writes_nothing) {
    Fixture *fixture = *state;
    const em_scoring backwards = {1, 10, 5, 4};
    const em_code codes[] = {
        draw(fixture, (em_picture){.style = (em_style)3}),
        draw(fixture, (em_picture){.answer = fixture->misfit}),
        draw(fixture, (em_picture){.other = fixture->misfit}),
        draw(fixture, (em_picture){.scoring = &backwards}),
        draw_page(fixture, (em_page){.start = fixture->misfit}),
        draw_page(fixture, (em_page){.solved = true, .best = fixture->best, .bound = 2}),
        em_draw(fixture->board, NULL, text_write, &fixture->text, NULL)};
    for (size_t i = 0; i < sizeof codes / sizeof *codes; i++)
        assert_int_equal(codes[i], EM_ERROR_ARGUMENT);
    assert_int_equal(fixture->text.size, 0);
    assert_int_equal(em_draw(fixture->board, &(em_picture){0}, refuse, NULL, NULL),
                     EM_ERROR_OUTPUT);
}

TEST(a_strength_is_judged_by_the_best_beam_and_the_bound) {
    assert_int_equal(em_standing_of(7, 8, 10), EM_STANDING_SUBOPTIMAL);
    assert_int_equal(em_standing_of(8, 8, 10), EM_STANDING_UNPROVED);
    assert_int_equal(em_standing_of(10, 8, 10), EM_STANDING_OPTIMAL);
    assert_int_equal(em_standing_of(11, 8, 10), EM_STANDING_ABOVE_BOUND);
    assert_int_equal(em_standing_of(0, 0, 0), EM_STANDING_OPTIMAL);
    assert_true(em_gap(6, 8) == 0.25 && em_gap(0, 8) == 1 && em_gap(9, 8) == 0 &&
                em_gap(0, 0) == 0);
}

TEST(names_end_with_their_enums) {
    assert_string_equal(em_status_name(EM_STATUS_UNREACHABLE), "unreachable");
    assert_string_equal(em_stop_name(EM_STOP_CANCEL), "signal");
    assert_string_equal(em_stop_name(EM_STOP_MEMORY), "memory");
    assert_string_equal(em_backend_name(EM_BACKEND_SWEEP), "sweep");
    assert_string_equal(em_encoding_name(EM_ENCODING_FLOW), "flow");
    assert_false(em_stop_name(EM_STOP_NONE) || em_stop_name((em_stop)5) ||
                 em_status_name((em_status)6) || em_backend_name((em_backend)4) ||
                 em_encoding_name((em_encoding)2));
    assert_true(*em_sat_solver() && strncmp(em_lp_solver(), "GLPK ", 5) == 0);
}
