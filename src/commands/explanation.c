#include "commands/explanation.h"

static json_t *cells_json(const int *cells, int count, int width) {
    json_t *list = json_array();
    for (int i = 0; list && i < count; i++)
        report_append(&list, json_pack("[ii]", cells[i] / width, cells[i] % width));
    return list;
}

static json_t *paths_json(const em_evidence *evidence) {
    json_t *paths = json_array();
    for (int i = 0; paths && i < evidence->path_count; i++) {
        const em_path *const path = &evidence->paths[i];
        json_t *points = json_array();
        for (int at = 0; at < 2 * path->point_count; at += 2)
            report_append(&points, json_pack("[ii]", path->points[at], path->points[at + 1]));
        report_append(&paths, json_pack("{so si}", "points", points, "length", path->length));
    }
    return paths;
}

static json_t *step_json(const em_reason *step, const em_evidence *evidence, int width) {
    json_t *regions = json_array();
    for (const em_region *at = step->regions; at && at < step->regions + step->region_count; at++)
        report_append(&regions, json_pack("{si so}", "cost", at->cost, "cells",
                                          cells_json(at->cells, at->cell_count, width)));
    return json_pack("{ss ss si si sb ss so so so}", "kind", step->kind, "title", evidence->title,
                     "loss", step->loss, "left", step->left, "computed", evidence->computed, "text",
                     step->text, "paths", paths_json(evidence), "cells",
                     cells_json(step->cells, step->cell_count, width), "regions", regions);
}

void explanation_report(json_t **object, const em_board *board, const em_result *result) {
    const int total = result ? em_result_total(result) : -1;
    json_t *steps = json_array();
    em_reason step;
    em_evidence evidence;
    for (int i = 0;
         result && em_result_reason(result, i, &step) && em_result_evidence(result, i, &evidence);
         i++)
        report_append(&steps, step_json(&step, &evidence, em_board_width(board)));
    report_add(object, "total", total < 0 ? json_null() : json_integer(total));
    report_add(object, "steps", steps);
}
