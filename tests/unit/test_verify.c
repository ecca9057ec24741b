/* The checker rejects what is false or malformed. */
#include "base/random.h"
#include "board/fingerprint.h"
#include "support/certifying.h"
#include "support/optima.h"
#include "support/unit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TEXT_SIZE = 1 << 18 };
static char text[TEXT_SIZE];

/* Sets `text` to a certificate for the board with this claim, answer (or NULL) and proof. */
static void compose(const OracleBoard *board, const char *claim, int number,
                    const OracleAnswer *answer, const char *proof) {
    em_board *parsed = to_board(board);
    const int length = snprintf(
        text, sizeof text, "exactmirrors-certificate 2\nboard %d %d %s\nclaim %s %d\n%s%s%s",
        board->height, board->width, board_fingerprint(parsed).text, claim, number,
        answer ? "answer " : "", answer ? oracle_answer_text(board, answer).text : "", proof);
    assert_true(length < TEXT_SIZE);
    em_board_free(parsed);
}

/* What follows the claim and the answer. */
static char *proof_in(char *certificate, const OracleBoard *board) {
    for (int lines = strstr(certificate, "\nanswer") ? 4 + board->height : 3; lines > 0; lines--)
        certificate = strchr(certificate, '\n') + 1;
    return certificate;
}

static void expect_rejection(const OracleBoard *board, const char *cause) {
    em_claim claim;
    const char *found = rejection_of(board, text, &claim);
    if (!found || !strstr(found, cause))
        fail_msg("expected \"%s\", got \"%s\" for\n%s", cause, found ? found : "verified", text);
}

static bool is_verified(const OracleBoard *board) {
    em_claim claim;
    return rejection_of(board, text, &claim) == NULL;
}

/* Two junctions in a row, and a hole to the left: the best beam stops on the second, after 3. */
static const OracleBoard PAIR = {1, 2, {"??"}, 1, {{0, 1}}};

TEST(a_proof_written_by_hand) {
    /* Unaided, the sum counts the hole's wire as the way in and as the way out. */
    compose(&PAIR, "bound", 4, NULL, "sum\nclose\nend\n");
    assert_true(is_verified(&PAIR));
    /* Version 2 knows that such a beam cannot have strength 4. */
    compose(&PAIR, "bound", 3, NULL, "sum\nclose\nend\n");
    assert_true(is_verified(&PAIR));
    *strchr(text, '2') = '1';
    expect_rejection(&PAIR, "may hold a stronger beam");
    compose(&PAIR, "bound", 3, NULL, "row junction 0 0 0 1 0 0\nsum 0 1048576\nclose\nend\n");
    assert_true(is_verified(&PAIR));
    compose(&PAIR, "bound", 2, NULL, "row junction 0 0 0 1 0 0\nsum 0 1048576\nclose\nend\n");
    expect_rejection(&PAIR, "may hold a stronger beam");
}

/* Four junctions in a ring, whose wires add up to 10 with the hole as way in and way out. */
TEST(only_version_2_knows_residues) {
    const OracleBoard ring = {2, 2, {"??", "??"}, 1, {{0, 1}}};
    static const char PROOF[] = "split residue last\nsum\nclose\nsum\nclose\nend\n";
    compose(&ring, "bound", 10, NULL, PROOF);
    assert_true(is_verified(&ring));
    *strchr(text, '2') = '1';
    expect_rejection(&ring, "unknown kind of split");
    compose(&ring, "bound", 10, NULL, "split residue first\nsum\nclose\nend\n");
    expect_rejection(&ring, "a branch of the proof is missing");
    compose(&ring, "bound", oracle_optimum(&ring, NULL) - 1, NULL, PROOF);
    expect_rejection(&ring, "may hold a stronger beam");
}

TEST(rooms_of_a_tree_are_small_and_have_one_door) {
    compose(&PAIR, "bound", 3, NULL, "tree { 0 } { 1 }\nclose\nend\n");
    assert_true(is_verified(&PAIR));
    *strchr(text, '2') = '1';
    expect_rejection(&PAIR, "unknown kind of step");
    compose(&PAIR, "bound", 2, NULL, "tree { 0 } { 1 }\nclose\nend\n");
    expect_rejection(&PAIR, "the tree holds a stronger beam");
    OracleBoard open = {9, 9, .hole_count = 1, .holes = {{0, 1}}};
    for (int row = 0; row < open.height; row++)
        memset(open.cells[row], '?', open.width);
    compose(&open, "bound", 999, NULL, "tree { 0 } { 1-80 }\n");
    expect_rejection(&open, "two doors to later rooms");
    compose(&open, "bound", 999, NULL, "tree { 0-80 }\n");
    expect_rejection(&open, "more than 64 junctions");
}

TEST(blank_lines_come_anywhere) {
    static const char LEAD[] = "\xEF\xBB\xBF\r\n \t\n";
    compose(&PAIR, "bound", 4, NULL, "\nsum \r\n\r\n\tclose\nend\n\n");
    memmove(text + strlen(LEAD), text, strlen(text) + 1);
    memcpy(text, LEAD, sizeof LEAD - 1);
    assert_true(is_verified(&PAIR));
}

/* The beam crosses the `?`, comes round to it by three mirrors, and leaves upwards after 10. */
TEST(a_wire_that_loops_to_its_own_junction) {
    const OracleBoard loop = {2, 2, {"?\\", "\\/"}, 2, {{0, 1}, {1, 0}}};
    static const char PROOF[] =
        "row junction 0 1 1 0 0 0\nrow order 0 2\nsum 0 7 1 7\nclose\nend\n";
    compose(&loop, "bound", 10, NULL, PROOF);
    assert_true(is_verified(&loop));
    compose(&loop, "bound", 9, NULL, PROOF);
    expect_rejection(&loop, "may hold a stronger beam");
    compose(&loop, "bound", 9, NULL, "dead { 0 }\nsum\nclose\nend\n");
    expect_rejection(&loop, "two doors");
}

TEST(unsound_steps) {
    static const char *const PROOFS[][2] = {
        {"split parity\nsum\nclose\nend\n", "a branch of the proof is missing"},
        {"close\nend\n", "may hold a stronger beam"},
        {"row order 0 2\nsum 0 -1\n", "negative"},
        {"row junction 0 9 0 9 0 0\nsum 0 999999999999999999\n", "overflows"},
        {"row order 0 2\nsum 0 18446744073709551617\n", "more than 18 digits"},
        {"row order 0 2\nsum 1 5\n", "out of range"},
        {"sum 0 5\n", "out of range"},
        {"row parity 1 0 { 0 }\n", "even number"},
        {"row parity 0 0 { 0-1 }\n", "even number"},
        {"row parity 0 0 { 1 1 }\n", "out of range"},
        {"row connected 0 3 0 0 0 0 { 0 }\n", "can exceed 2"},
        {"row connected 0 2 0 0 0 0 { 1 }\n", "not in the set"},
        {"dead { 1 }\n", "two doors"},
        {"dead { 0-1 }\n", "two doors"},
        {"tree { 0 }\nclose\nend\n", "in no room"},
        {"tree { 0 } { 0-1 }\n", "in two rooms"},
        {"tree { 0-1 }\ntree { 0-1 }\n", "only one tree"},
        {"split wire 1 0\n", "no such wire"},
        {"row order 0 0\n", "not a way in"},
        {"row order 0 6\n", "not a way in"},
        {"row junction 0 1-1 0 0 0\n", "space after the number"},
        {"row order 0 2\nsum 0 -0\n", "negative"},
        {"split last { 0}\n", "space after the number"},
        {"split last { 0- 1 }\n", "expected a number"},
        {"split last { 0--0 }\n", "negative"},
        {"split last { 1-0 }\n", "out of range"},
        {"split middle { 0 }\n", "unknown kind of split"},
        {"sum\nclose\nend\nend\n", "text follows"},
        {"sum\nclose\nclose\nend\n", "expected `end`"},
    };
    for (size_t i = 0; i < sizeof PROOFS / sizeof *PROOFS; i++) {
        compose(&PAIR, "bound", 4, NULL, PROOFS[i][0]);
        expect_rejection(&PAIR, PROOFS[i][1]);
    }
}

TEST(claims_that_the_board_belies) {
    const OracleBoard corridor = {1, 2, {".."}, 2, {{0, 1}, {4, 1}}};
    compose(&corridor, "unreachable", 4, NULL, "sum\nclose\nend\n");
    expect_rejection(&corridor, "meets no `?`");
    expect_rejection(&PAIR, "another board");
    compose(&PAIR, "optimum", 4, &(OracleAnswer){{0, 1}, {".|"}}, "sum\nclose\nend\n");
    expect_rejection(&PAIR, "as strong as claimed");
    compose(&PAIR, "reachable", 4, &(OracleAnswer){{0, 1}, {".."}}, "end\n");
    expect_rejection(&PAIR, "not valid");
    compose(&PAIR, "reachable", 1, NULL, "end\n");
    expect_rejection(&PAIR, "as strong as claimed");
    strcpy(text,
           "exactmirrors-certificate 3\n"); // NOLINT(clang-analyzer-security.insecureAPI.strcpy)
    expect_rejection(&PAIR, "version 1 or 2");
}

typedef struct {
    int optimum, strength;
    OracleAnswer answer;
} RunnerUp;

static void note_runner_up(const OracleAnswer *answer, int strength, void *context) {
    RunnerUp *best = context;
    if (strength < best->optimum && strength > best->strength)
        *best = (RunnerUp){best->optimum, strength, *answer};
}

TEST(a_lowered_claim_with_a_matching_answer) {
    int tried = 0;
    for (int seed = 0; seed < 400; seed++) {
        const OracleBoard board = oracle_small_board(seed);
        RunnerUp second = {.optimum = oracle_optimum(&board, NULL)};
        oracle_each_beam(&board, note_runner_up, &second);
        if (!second.strength)
            continue;
        char *certificate = certificate_of(&board, (Request){0});
        compose(&board, "optimum", second.strength, &second.answer, proof_in(certificate, &board));
        expect_rejection(&board, "");
        free(certificate);
        tried++;
    }
    assert_true(tried > 100);
}

/* Each board differs from the certified one in one cell, and has a stronger beam. */
TEST(a_board_with_a_higher_optimum) {
    int tried = 0;
    for (int seed = 0; seed < 400; seed++) {
        const OracleBoard board = oracle_small_board(seed);
        const int optimum = oracle_optimum(&board, NULL);
        char *certificate = certificate_of(&board, (Request){0});
        for (int i = 0; i < 4; i++) {
            OracleBoard other = board;
            other.cells[(seed + i) % board.height][(seed / 7 + i) % board.width] = "?./\\"[i];
            if (oracle_optimum(&other, NULL) <= optimum)
                continue;
            compose(&other, "unreachable", optimum + 1, NULL, proof_in(certificate, &board));
            expect_rejection(&other, "");
            tried++;
        }
        free(certificate);
    }
    assert_true(tried > 100);
}

TEST(every_truncation) {
    const KnownBoard known = known_board("statement/");
    char *certificate = certificate_of(&known.board, (Request){0});
    for (int length = 0; certificate[length + 1]; length++) {
        (void)snprintf(text, sizeof text, "%.*s", length, certificate);
        expect_rejection(&known.board, "");
    }
    free(certificate);
}

static void mutate(char *proof, Random *random) {
    static const char LETTERS[] = "0123456789012 -\n{}";
    const int length = (int)strlen(proof);
    char *at = proof + random_below(random, length);
    const int choice = random_below(random, 4);
    if (choice == 0 && length > 40)
        memmove(at, at + 1, strlen(at));
    else if (choice == 1 && length > 40 && strchr(at, '\n'))
        memmove(at, strchr(at, '\n'), strlen(strchr(at, '\n')) + 1);
    else
        *at = LETTERS[random_below(random, sizeof LETTERS - 1)];
}

/* The proof of the optimum nearly proves one less, so it is the best start for a forgery. */
static void forge(const KnownBoard *known, const void *context) {
    (void)context;
    Random random = {known->optimum};
    char *certificate = certificate_of(&known->board, (Request){0});
    for (int attempt = 0; attempt < 400 && known->optimum > 0; attempt++) {
        compose(&known->board, "unreachable", known->optimum, NULL,
                proof_in(certificate, &known->board));
        for (int i = attempt % 4; i >= 0; i--)
            mutate(attempt % 8 ? proof_in(text, &known->board) : text, &random);
        em_claim claim;
        assert_true(rejection_of(&known->board, text, &claim) || claim.bound >= known->optimum);
    }
    free(certificate);
}

TEST(mutations_prove_nothing_false) {
    each_known_board("edge/", 15, forge, NULL);
    each_known_board("standins/", 12, forge, NULL);
    each_known_board("hard/", 8, forge, NULL);
}
