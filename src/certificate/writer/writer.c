#include "certificate/writer/writer.h"

#include "base/sets.h"
#include "board/fingerprint.h"
#include "certificate/writer/syntax.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Script script;
    int bound;
    const Case **killer; /* by junction: the case on the way here that found it dead */
} Writer;

static void write_region(Script *script, int end) {
    script_print(script, "split %s", end == FIRST_END ? "first" : "last");
    script_set(script);
    script_print(script, "\n");
}

static void write_split(Script *script, Split split) {
    if (split.kind == SPLIT_PARITY) {
        script_print(script, "split parity\n");
    } else if (split.kind == SPLIT_VARIABLE) {
        script_print(script, "split wire");
        script_wire(script, split.at);
        script_print(script, "\n");
    } else {
        for (int j = 0; j < script->graph->junction_count; j++) {
            const Point centre = script->graph->junctions[j].centre;
            if ((split.kind == SPLIT_X ? centre.x : centre.y) > split.at)
                script_gather(script, j);
        }
        write_region(script, split.end);
    }
}

static void write_steps(Script *script, const Proof *proof, const Node *node) {
    for (int i = 0; i < node->step_count; i++)
        script_sum(script, &proof->steps.at[node->first_step + i]);
}

/* The checker applies each step under the final bound, and so rules out at least what the search
 * did. A node that was split under a lower floor may therefore close at once. */
static void write_tree(Writer *writer, const Proof *proof) {
    Script *const script = &writer->script;
    Ints waiting = {0};
    PUSH(script->arena, waiting, 0);
    while (waiting.count > 0) {
        const Node *const node = &proof->nodes.at[waiting.at[--waiting.count]];
        write_steps(script, proof, node);
        if (node->bound <= writer->bound) {
            script_print(script, "close\n");
            continue;
        }
        write_split(script, node->split);
        PUSH(script->arena, waiting, node->first_child + 1);
        PUSH(script->arena, waiting, node->first_child);
    }
    arena_free(waiting.at);
}

/* Each connected group of the junctions that died in this case has at most one door. */
static void write_dead(Writer *writer, const Case *at) {
    Script *const script = &writer->script;
    const Graph *const graph = script->graph;
    Arena *const scratch = arena_nest(script->arena);
    for (int i = 0; i < at->dead.count; i++)
        if (!writer->killer[at->dead.at[i]])
            writer->killer[at->dead.at[i]] = at;
    int *const sets = sets_new(scratch, graph->junction_count);
    for (int w = 0; w < graph->wire_count; w++) {
        const Wire *const wire = &graph->wires[w];
        if (wire->kind == WIRE_INNER && writer->killer[wire->from] == at &&
            writer->killer[wire->to] == at)
            sets_join(sets, wire->from, wire->to);
    }
    const int *const next = sets_chain(scratch, sets, graph->junction_count);
    for (int root = 0; root < graph->junction_count; root++) {
        if (writer->killer[root] != at || sets[root] >= 0)
            continue;
        for (int j = root; j >= 0; j = next[j])
            script_gather(script, j);
        script_print(script, "dead");
        script_set(script);
        script_print(script, "\n");
    }
    arena_free(scratch);
}

static void write_case(Writer *writer, const Case *at) {
    Script *const script = &writer->script;
    write_dead(writer, at);
    if (proof_bound(&at->proof) <= writer->bound) {
        write_tree(writer, &at->proof);
    } else if (at->children[0]) {
        for (int j = 0; j < script->graph->junction_count; j++)
            if (at->marked[j])
                script_gather(script, j);
        write_region(script, at->end);
        write_case(writer, at->children[0]);
        write_case(writer, at->children[1]);
    } else {
        script_print(script, "sum\nclose\n");
    }
    for (int i = 0; i < at->dead.count; i++)
        if (writer->killer[at->dead.at[i]] == at)
            writer->killer[at->dead.at[i]] = NULL;
}

static void write_claim(Script *script, const em_result *result) {
    const Board *const board = script->board;
    const em_status status = em_result_status(result);
    script_print(script, "exactmirrors-certificate 1\nboard %d %d %s\n", board->height,
                 board->width, board_fingerprint(board).text);
    if (status == EM_STATUS_INFEASIBLE)
        script_print(script, "claim no-beam\n");
    else if (status == EM_STATUS_UNREACHABLE || status == EM_STATUS_REACHABLE)
        script_print(script, "claim %sreachable %d\n", status == EM_STATUS_REACHABLE ? "" : "un",
                     result->target);
    else
        script_print(script, "claim %s %d\n", status == EM_STATUS_OPTIMAL ? "optimum" : "bound",
                     result->bound);
    const Answer *const answer = result->answer;
    if (!answer || status == EM_STATUS_UNREACHABLE)
        return;
    script_print(script, "answer %d %d\n", answer->entry.x, answer->entry.y);
    for (int row = 0; row < board->height; row++)
        script_print(script, "%.*s\n", board->width, answer->cells + row * board->width);
}

void certificate_write(Arena *arena, const Board *board, const Cases *cases, em_result *result) {
    Writer writer = {.script = {.arena = arena, .board = board}, .bound = result->bound};
    Script *const script = &writer.script;
    write_claim(script, result);
    if (cases) {
        // NOLINTNEXTLINE(bugprone-sizeof-expression): holds pointers
        writer.killer = NEW(arena, const Case *, cases->graph->junction_count);
        script_use(script, cases->graph, cases->model ? cases->model->rows : NULL);
        script_unlit(script);
        write_case(&writer, cases->all.at[0]);
    }
    script_print(script, "end\n");
    result->certificate = strdup(script->text.at);
    if (!result->certificate)
        arena_fail(arena, OUT_OF_MEMORY);
}
