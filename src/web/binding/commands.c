#include "web/binding/commands.h"

#include "commands/check.h"
#include "commands/decode.h"
#include "commands/drawing.h"
#include "commands/generate.h"
#include "commands/text.h"
#include "web/binding/search.h"

#include <string.h>

static bool about(const void *parsed, Reply *reply, Failure *failure) {
    (void)parsed, (void)failure;
    json_t *families = json_array(), *missions = json_array();
    for (int i = 0; em_family_name(i); i++)
        report_append(&families, json_string(em_family_name(i)));
    em_mission one;
    for (int number = 1; em_mission_get(number, &one); number++)
        report_append(&missions, json_pack("{si si si si si si}", "mission", number, "height",
                                           one.height, "width", one.width, "points", one.points,
                                           "alpha", one.alpha, "beta", one.beta));
    reply->json = json_pack("{ss ss ss so so ss}", "version", em_version(), "sat_solver",
                            em_sat_solver(), "lp_solver", em_lp_solver(), "families", families,
                            "missions", missions, "wires", EM_WIRES_TEXT);
    return true;
}

static bool read_board(const void *parsed, Reply *reply, Failure *failure) {
    if (!input_board(parsed, input_path(parsed), &reply->board, failure))
        return false;
    json_t *notes = json_array();
    for (int i = 0; em_board_note(reply->board, i); i++)
        report_append(&notes, report_string(em_board_note(reply->board, i)));
    reply->json =
        json_pack("{si ss so}", "schema", REPORT_SCHEMA, "status", "read", "notes", notes);
    report_add_board(&reply->json, reply->board);
    text_add_board(&reply->text, reply->board);
    return true;
}

/* The keys are those of exactmirrors-verify, and the text is its sentence. */
static bool verify(const void *parsed, Reply *reply, Failure *failure) {
    const CommonSettings *const common = parsed;
    Text certificate;
    em_claim claim;
    em_error error;
    char sentence[EM_CLAIM_TEXT_SIZE];
    if (!input_board(common, common->operands[0], &reply->board, failure) ||
        !common->read(common->operands[1], EM_MAX_CERTIFICATE_BYTES, &certificate, failure))
        return false;
    const em_code code =
        em_verify(reply->board, certificate.bytes, certificate.size, &claim, &error);
    text_free(&certificate);
    if (code == EM_ERROR_INPUT)
        reply->json = json_pack("{si ss so* so}", "schema", REPORT_SCHEMA, "status", "rejected",
                                "line", error.line ? json_integer(error.line) : NULL, "message",
                                report_string(error.message));
    if (code != EM_OK)
        return true;
    em_claim_describe(&claim, sentence);
    text_put(&reply->text, sentence);
    reply->json = json_pack("{si ss ss si so}", "schema", REPORT_SCHEMA, "status", "verified",
                            "claim", em_claim_name(claim.kind), "strength", claim.strength, "bound",
                            claim.bound < 0 ? json_null() : json_integer(claim.bound));
    return true;
}

typedef struct {
    RecipeSettings recipe;
    const char *family;
    int height, width;
} WebRecipe;

static const Option WEB_RECIPE_OPTIONS[] = {
    {OPTION(WebRecipe, family, AS_TEXT("NAME"), NULL)},
    {OPTION(WebRecipe, height, AS_WHOLE("H", 1, EM_MAX_SIDE), NULL), .initial = 9},
    {OPTION(WebRecipe, width, AS_WHOLE("W", 1, EM_MAX_SIDE), NULL), .initial = 20},
    {.kind = 0}};

static bool generate(const void *parsed, Reply *reply, Failure *failure) {
    const WebRecipe *const settings = parsed;
    em_recipe recipe;
    const bool read = recipe_read(&settings->recipe, &recipe, failure);
    recipe.family = settings->family ? settings->family : em_family_name(0);
    recipe.height = settings->height;
    recipe.width = settings->width;
    return read && recipe_respond(&settings->recipe, &recipe, reply, failure);
}

typedef struct {
    DrawingSettings drawing;
    bool ascii, color, svg;
} WebDrawing;

static const Option WEB_DRAWING_OPTIONS[] = {
    {OPTION(DrawingSettings, against, AS_TEXT("ANSWER"), NULL)},
    {OPTION(WebDrawing, ascii, AS_SWITCH(), NULL)},
    {OPTION(WebDrawing, color, AS_SWITCH(), NULL)},
    {OPTION(WebDrawing, svg, AS_SWITCH(), NULL)},
    {.kind = 0}};

static bool draw(const void *parsed, Reply *reply, Failure *failure) {
    const WebDrawing *const settings = parsed;
    const em_style style = settings->svg     ? EM_STYLE_SVG
                           : settings->ascii ? EM_STYLE_ASCII
                                             : EM_STYLE_UNICODE;
    Drawing drawing = {0};
    em_error error;
    bool drawn = drawing_read(&settings->drawing, &drawing, failure);
    const em_picture picture = {
        style, settings->color, drawing.answer, &drawing.scoring, drawing.other, NULL};
    drawn = drawn && (em_draw(drawing.board, &picture, text_write, &reply->text, &error) == EM_OK ||
                      fail_library(failure, NULL, &error));
    drawing_free(&drawing);
    reply->json = json_object();
    return drawn;
}

typedef struct {
    CommonSettings common;
    ScoringSettings scoring;
    int strength;
} WebScore;

static const Option WEB_SCORE_OPTIONS[] = {
    {OPTION(WebScore, strength, AS_WHOLE("N", 0, INT_MAX), NULL), .initial = NOT_GIVEN},
    {.kind = 0}};

static bool score(const void *parsed, Reply *reply, Failure *failure) {
    const WebScore *const settings = parsed;
    em_scoring scoring;
    if (!scoring_choose(&settings->common, &settings->scoring, &scoring, failure))
        return false;
    const int64_t tenths = em_scoring_tenths(&scoring, settings->strength);
    reply->json = json_pack("{sf}", "score", (double)tenths / 10);
    return tenths >= 0 || fail(failure, CODE_USAGE, NULL, "score needs a strength and a mission");
}

static bool export(const void *parsed, Reply *reply, Failure *failure) {
    Instance instance;
    em_error error;
    const bool loaded = export_read_options(parsed, &instance, failure) &&
                        export_check_target(&instance, failure) &&
                        export_load(parsed, &instance, failure);
    reply->board = instance.board;
    reply->json = json_object();
    return loaded && (em_export(instance.board, &instance.request, text_write, &reply->text, NULL,
                                &error) == EM_OK ||
                      reply->text.failed || fail_library(failure, NULL, &error));
}

/* clang-format off */
#define SCORING_GROUP(Settings) {SCORING_OPTIONS, offsetof(Settings, scoring)}
#define BOARD_GROUPS SEARCH_GROUPS, {WEB_SEARCH_OPTIONS, 0}, {WEB_BOARD_OPTIONS, 0}

static const WebCommand COMMANDS[] = {
    {"solve", web_search, {sizeof(WebSearch), {BOARD_GROUPS}, FOR_SOLVE}, NULL},
    {"prove", web_prove, {sizeof(WebSearch), {BOARD_GROUPS, SCORING_GROUP(WebSearch)}, FOR_PROVE}, NULL},
    {"count", web_search, {sizeof(WebSearch), {BOARD_GROUPS}, FOR_COUNT}, NULL},
    {"explain", web_search, {sizeof(WebSearch), {BOARD_GROUPS, {WEB_EXPLAIN_OPTIONS, 0}}, FOR_EXPLAIN}, NULL},
    {"missions", web_missions,
     {sizeof(WebSearch), {SEARCH_GROUPS, {WEB_SEARCH_OPTIONS, 0}, {WEB_MISSIONS_OPTIONS, 0}}, FOR_MISSIONS}, NULL},
    {"check", check_respond, {sizeof(CheckSettings), {CHECK_GROUPS}, 0}, NULL},
    {"score", score, {sizeof(WebScore), {{WEB_SCORE_OPTIONS, 0}, SCORING_GROUP(WebScore)}, 0}, NULL},
    {"verify", verify, {.settings_size = sizeof(CommonSettings)}, "text"},
    {"read", read_board, {.settings_size = sizeof(CommonSettings)}, "text"},
    {"generate", generate, {sizeof(WebRecipe), {{WEB_RECIPE_OPTIONS, 0}, {RECIPE_OPTIONS, 0}}, 0}, "text"},
    {"draw", draw, {sizeof(WebDrawing), {{WEB_DRAWING_OPTIONS, 0}, SCORING_GROUP(DrawingSettings)}, 0}, "text"},
    {"export", export, {sizeof(ExportSettings), {EXPORT_GROUPS}, FOR_EXPORT}, "text"},
    {"decode", decode_respond, {sizeof(ExportSettings), {EXPORT_GROUPS}, FOR_EXPORT}, "answer"},
    {"about", about, {.settings_size = sizeof(CommonSettings)}, NULL}};
/* clang-format on */

const WebCommand *web_command(const char *name) {
    const WebCommand *command = COMMANDS;
    while (strcmp(command->name, name) != 0)
        command++;
    return command;
}
