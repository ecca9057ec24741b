/* Tables that a spreadsheet or a slip of the hand could make. None may be misread in silence. */
#include "support/command.h"
#include "support/unit.h"

#define HEADER "mission,points,alpha,beta,note\n"
#define FILES " boards/statement/example.txt boards/statement/strength-20.answer"
/* At half of alpha, an answer earns half of 60% of the points. */
#define ROW "1,10,40,50"
#define SCORE "score 3.0"

static void expect_table(const char *table, int code, const char *text) {
    file_write("t", table);
    command_expect("check --table t --mission 1" FILES, code, text);
}

SCRATCH_TEST(a_stray_quote_hides_no_mission) {
    expect_table(HEADER ROW ",\"easy\n2,5,1,3,hard\n", 2, "t:2: a quotation mark is not closed");
    expect_table(HEADER ROW ",a\n2,5,1,3,\"hard", 2, "t:3: a quotation mark");
    expect_table(HEADER ROW ",\"easy\n2,5,1,3,\"hard\"\n3,5,1,3,\n", 2, "t:2: a quotation mark");
    expect_table(HEADER ROW ",\"easy\n2,5,one,3,\"hard\n", 2, "t:2: a quotation mark");
    expect_table(HEADER ROW ",\"\n2,5,1,3,\"\n", 2, "t:2: a quotation mark");
    expect_table("mission,points,alpha,beta,\"note\n" ROW "\n", 2, "t:1: a quotation mark");
    expect_table("mission,points,alpha,beta,\"note\n2,5,1,3,\"\n" ROW "\n", 2, "t:1: a quotation");
}

SCRATCH_TEST(proper_quotes_are_read) {
    expect_table(HEADER ROW ",\"a \"\"long\"\"\nnote, 2\" \n", 0, SCORE);
    expect_table(HEADER ROW ",a 5\" disk\n2,5,1,3,\n", 0, SCORE);
    expect_table("note,mission,points,alpha,beta\n\"a\nb\"," ROW "\n", 0, SCORE);
    expect_table("\"My cup\n" HEADER ROW "\n", 0, SCORE);
}

SCRATCH_TEST(a_decimal_comma_shifts_no_column) {
    expect_table(HEADER "1,2,5,10,18,\n", 2, "t:2: the row has more fields");
    expect_table(HEADER "1,2,5,10,18,easy\n", 2, "a decimal comma needs quotes");
    expect_table("mission,alpha,beta,points,,\n1,10,18,2,5,,\n", 2, "a decimal comma");
    expect_table(HEADER ROW ",,,\n", 0, SCORE);
    expect_table(HEADER ROW ",easy,\n", 0, SCORE);
    expect_table(HEADER ROW ",18\n", 0, SCORE);
}

SCRATCH_TEST(a_header_may_have_line_breaks) {
    expect_table("mission,\"my\nnote\",points,alpha,beta\n1,,10,40,50\n", 0, SCORE);
    expect_table("mission,\"\npoints\n\",\"alpha\r\n(60%)\",\"beta\n(100%)\"\n" ROW, 0, SCORE);
    expect_table("\"score\nlast year\",mission,points,alpha,beta\n99," ROW "\n", 0, SCORE);
    expect_table("mission,\"a\nb\",points,alpha,beta\n1,,\"1\n0\",40,50\n", 2, "t:3: points must");
}

SCRATCH_TEST(another_encoding_is_named_as_the_cause) {
    expect_table("#,S,\xA5\xE1,\xA5\xE2\n" ROW "\n", 2, "save it as UTF-8"); /* CP949 */
    expect_table(HEADER ROW ",\xB0\xC5\xBF\xEF\n", 0, SCORE);
}

SCRATCH_TEST(a_mission_may_have_the_number_0) {
    file_write("t", HEADER "0,10,40,50\n1,5,1,3\n");
    command_expect("check --table t --mission 0" FILES, 0, SCORE);
    command_expect("render --table t --mission 0" FILES, 0, SCORE " of 10");
    command_expect("check --table t" FILES, 2, "choose one with --mission");
    command_expect("check --mission 0" FILES, 2, "from 1 to 12, not '0'");
    command_expect("check --mission 0 --points 1 --alpha 1 --beta 2" FILES, 2, "either --mission");
    expect_table(HEADER "-1,10,40,50\n", 2, "mission must be a whole number");
    expect_table(HEADER "1,10,0,50\n", 2, "alpha must be a whole number above 0");
}
