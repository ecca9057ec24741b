#include "certificate/writer/writer.h"

#include "base/sets.h"
#include "board/fingerprint.h"
#include "certificate/writer/text.h"
#include "search/room_tree.h"

#include <stdlib.h>
#include <string.h>

/* A large graph whose components have at most so many wires (5 by 5 cells) is proved as a tree. Its
 * moats would be nested deeply, and so take space that grows as the square of the board. */
enum { LEAST_FOR_TREE = 200, LARGEST_CHECKED_ROOM = 40 };

typedef struct {
    ProofText text;
    int bound;
    const Case **dead_in; /* by junction: the case on the way here that found it dead */
} Writer;

static void write_region(ProofText *text, int end) {
    proof_text_print(text, "split %s", end == FIRST_END ? "first" : "last");
    proof_text_set(text);
    proof_text_print(text, "\n");
}

static void write_split(ProofText *text, Split split) {
    if (split.kind == SPLIT_PARITY) {
        proof_text_print(text, "split parity\n");
    } else if (split.kind == SPLIT_RESIDUE) {
        proof_text_print(text, "split residue %s\n", split.end == FIRST_END ? "first" : "last");
    } else if (split.kind == SPLIT_VARIABLE) {
        proof_text_print(text, "split wire");
        proof_text_wire(text, split.at);
        proof_text_print(text, "\n");
    } else {
        for (int j = 0; j < text->graph->junction_count; j++) {
            const Point centre = text->graph->junctions[j].centre;
            if ((split.kind == SPLIT_X ? centre.x : centre.y) > split.at)
                proof_text_gather(text, j);
        }
        write_region(text, split.end);
    }
}

static void write_steps(ProofText *text, const Proof *proof, const Node *node) {
    for (int i = 0; i < node->step_count; i++)
        proof_text_sum(text, &proof->steps.at[node->first_step + i]);
}

/* The checker applies each step under the final bound, and so rules out at least what the search
 * did. A node that was split under a lower cutoff may therefore close at once. */
static void write_tree(Writer *writer, const Proof *proof) {
    ProofText *const text = &writer->text;
    Ints waiting = {0};
    PUSH(text->arena, waiting, 0);
    while (waiting.count > 0) {
        const Node *const node = &proof->nodes.at[waiting.at[--waiting.count]];
        write_steps(text, proof, node);
        if (node->bound <= writer->bound) {
            proof_text_print(text, "close\n");
            continue;
        }
        write_split(text, node->split);
        PUSH(text->arena, waiting, node->first_child + 1);
        PUSH(text->arena, waiting, node->first_child);
    }
    arena_free(waiting.at);
}

/* Each connected group of the junctions that died in this case has at most one door. */
static void write_dead(Writer *writer, const Case *at) {
    ProofText *const text = &writer->text;
    const Graph *const graph = text->graph;
    Arena *const scratch = arena_nest(text->arena);
    for (int i = 0; i < at->dead.count; i++)
        if (!writer->dead_in[at->dead.at[i]])
            writer->dead_in[at->dead.at[i]] = at;
    int *const sets = sets_new(scratch, graph->junction_count);
    for (int w = 0; w < graph->wire_count; w++) {
        const Wire *const wire = &graph->wires[w];
        if (wire->kind == WIRE_INNER && writer->dead_in[wire->from] == at &&
            writer->dead_in[wire->to] == at)
            sets_join(sets, wire->from, wire->to);
    }
    const int *const next = sets_chain(scratch, sets, graph->junction_count);
    for (int root = 0; root < graph->junction_count; root++) {
        if (writer->dead_in[root] != at || sets[root] >= 0)
            continue;
        for (int j = root; j >= 0; j = next[j])
            proof_text_gather(text, j);
        proof_text_print(text, "dead");
        proof_text_set(text);
        proof_text_print(text, "\n");
    }
    arena_free(scratch);
}

static void write_case(Writer *writer, const Case *at) {
    ProofText *const text = &writer->text;
    write_dead(writer, at);
    if (proof_bound(&at->proof) <= writer->bound) {
        write_tree(writer, &at->proof);
    } else if (at->children[0]) {
        for (int j = 0; j < text->graph->junction_count; j++)
            if (at->marked[j])
                proof_text_gather(text, j);
        write_region(text, at->end);
        write_case(writer, at->children[0]);
        write_case(writer, at->children[1]);
    } else {
        proof_text_print(text, "sum\nclose\n");
    }
    for (int i = 0; i < at->dead.count; i++)
        if (writer->dead_in[at->dead.at[i]] == at)
            writer->dead_in[at->dead.at[i]] = NULL;
}

static bool suits_tree(Arena *arena, const Cases *cases) {
    const Relaxation *const relaxation = cases->all.at[0]->relaxation;
    return relaxation && cases->setup.graph->junction_count > LEAST_FOR_TREE &&
           room_tree_largest(arena, relaxation) <= LARGEST_CHECKED_ROOM;
}

/* A component comes after its parent, so the reverse order takes the leaves first. */
static void write_rooms(Writer *writer, const Case *all) {
    ProofText *const text = &writer->text;
    const Components *const components = &all->relaxation->components;
    write_dead(writer, all);
    proof_text_print(text, "tree");
    for (int c = components->all.count - 1; c >= 0; c--) {
        if (relaxation_is_dead(all->relaxation, c))
            continue;
        for (int i = 0; i < components->all.at[c].count; i++)
            proof_text_gather(text, components->junctions[components->all.at[c].first + i]);
        proof_text_set(text);
    }
    proof_text_print(text, "\nclose\n");
}

static void write_claim(ProofText *text, const em_result *result) {
    const Board *const board = text->board;
    const em_status status = result_status(result);
    proof_text_print(text, "exactmirrors-certificate 2\nboard %d %d %s\n", board->height,
                     board->width, board_fingerprint(board).text);
    if (status == EM_STATUS_INFEASIBLE)
        proof_text_print(text, "claim no-beam\n");
    else if (status == EM_STATUS_UNREACHABLE || status == EM_STATUS_REACHABLE)
        proof_text_print(text, "claim %sreachable %d\n", status == EM_STATUS_REACHABLE ? "" : "un",
                         result->target);
    else
        proof_text_print(text, "claim %s %d\n", status == EM_STATUS_OPTIMAL ? "optimum" : "bound",
                         result->bound);
    const Answer *const answer = result->answer;
    if (!answer || status == EM_STATUS_UNREACHABLE)
        return;
    proof_text_print(text, "answer %d %d\n", answer->entry.x, answer->entry.y);
    for (int row = 0; row < board->height; row++)
        proof_text_print(text, "%.*s\n", board->width, answer->cells + row * board->width);
}

/* The cases have proved the result's bound, or are NULL if its target is reached. */
static char *write_certificate(Arena *arena, const Board *board, const Cases *cases,
                               const em_result *result) {
    Writer writer = {.text = {.arena = arena, .board = board}, .bound = result->bound};
    ProofText *const text = &writer.text;
    write_claim(text, result);
    if (cases) {
        // NOLINTNEXTLINE(bugprone-sizeof-expression): holds pointers
        writer.dead_in = NEW(arena, const Case *, cases->setup.graph->junction_count);
        proof_text_use(text, cases->setup.graph, cases->model ? cases->model->rows : NULL);
        proof_text_unreached(text);
        (suits_tree(arena, cases) ? write_rooms : write_case)(&writer, cases->all.at[0]);
    }
    proof_text_print(text, "end\n");
    char *const certificate = strdup(text->bytes.at);
    if (!certificate)
        arena_fail(arena, OUT_OF_MEMORY);
    return certificate;
}

/* A certificate always speaks of the trail model. No other thread writes to the incumbent now. */
void certificate_make(Worker *worker, Cases *cases) {
    Incumbent *const incumbent = worker->incumbent;
    worker_keep_proving(worker);
    if (incumbent->result.stopped_by == EM_STOP_GAP) /* then only this bound needs a proof */
        incumbent->cutoff = incumbent->result.bound;
    if (!cases || !cases->setup.keeps_proof)
        cases = worker_cases(worker, true);
    /* The checker works a tree out exactly, so it confirms any true bound. */
    const int proved = worker_reached(worker)             ? 0
                       : suits_tree(worker->arena, cases) ? incumbent->bound
                                                          : cases_prove(cases);
    if (incumbent->failure && incumbent->failure != OUT_OF_MEMORY)
        return;
    meter_enter(&worker->meter, EM_PHASE_CERTIFICATE);
    const bool reached = worker_reached(worker);
    em_result claim = incumbent->result;
    claim.bound = reached ? claim.bound : larger(proved, incumbent->cutoff);
    char *const certificate =
        write_certificate(worker->arena, worker->problem->board, reached ? NULL : cases, &claim);
    incumbent_certified(incumbent, certificate, claim.bound);
}
