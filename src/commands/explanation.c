#include "commands/explanation.h"

static json_t *cells_json(const int *cells, int count, int width) {
    json_t *list = json_array();
    for (int i = 0; list && i < count; i++)
        report_append(&list, json_pack("[ii]", cells[i] / width, cells[i] % width));
    return list;
}

static json_t *step_json(const em_reason *step, int width) {
    json_t *regions = json_array();
    for (const em_region *at = step->regions; at && at < step->regions + step->region_count; at++)
        report_append(&regions, json_pack("{si so}", "cost", at->cost, "cells",
                                          cells_json(at->cells, at->cell_count, width)));
    return json_pack("{ss si si so ss so}", "kind", step->kind, "loss", step->loss, "left",
                     step->left, "cells", cells_json(step->cells, step->cell_count, width), "text",
                     step->text, "regions", regions);
}

void explanation_report(json_t **object, const em_board *board, const em_result *result) {
    const int total = result ? em_result_total(result) : -1;
    json_t *steps = json_array();
    em_reason step;
    for (int i = 0; result && em_result_reason(result, i, &step); i++)
        report_append(&steps, step_json(&step, em_board_width(board)));
    report_add(object, "total", total < 0 ? json_null() : json_integer(total));
    report_add(object, "steps", steps);
}
