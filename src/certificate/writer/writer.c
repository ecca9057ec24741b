#include "certificate/writer/writer.h"

#include "base/sets.h"
#include "board/fingerprint.h"
#include "certificate/writer/text.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    ProofText text;
    int bound;
    const Case **dead_in; /* by junction: the case on the way here that found it dead */
} CertificateWriter;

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
static void write_tree(CertificateWriter *writer, const Proof *proof) {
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
static void write_dead(CertificateWriter *writer, const Case *at) {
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

static void write_case(CertificateWriter *writer, const Case *at) {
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

/* A component comes after its parent, so the reverse order takes the leaves first. */
static void write_rooms(CertificateWriter *writer, const Case *all) {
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

static void write_claim(ProofText *text, const Conclusion *conclusion) {
    const Board *const board = text->board;
    const em_status status = conclusion->status;
    proof_text_print(text, "exactmirrors-certificate 2\nboard %d %d %s\n", board->height,
                     board->width, board_fingerprint(board).text);
    if (status == EM_STATUS_INFEASIBLE)
        proof_text_print(text, "claim no-beam\n");
    else if (status == EM_STATUS_UNREACHABLE || status == EM_STATUS_REACHABLE)
        proof_text_print(text, "claim %sreachable %d\n", status == EM_STATUS_REACHABLE ? "" : "un",
                         conclusion->target);
    else
        proof_text_print(text, "claim %s %d\n", status == EM_STATUS_OPTIMAL ? "optimum" : "bound",
                         conclusion->bound);
    const Answer *const answer = conclusion->answer;
    if (!answer || status == EM_STATUS_UNREACHABLE)
        return;
    proof_text_print(text, "answer %d %d\n", answer->entry.x, answer->entry.y);
    for (int row = 0; row < board->height; row++)
        proof_text_print(text, "%.*s\n", board->width, answer->cells + row * board->width);
}

char *certificate_write(Arena *arena, const Board *board, const Conclusion *conclusion,
                        const Argument *argument) {
    CertificateWriter writer = {.text = {.arena = arena, .board = board},
                                .bound = conclusion->bound};
    ProofText *const text = &writer.text;
    write_claim(text, conclusion);
    if (conclusion->status != EM_STATUS_REACHABLE) {
        // NOLINTNEXTLINE(bugprone-sizeof-expression): holds pointers
        writer.dead_in = NEW(arena, const Case *, argument->graph->junction_count);
        proof_text_use(text, argument->graph, argument->rows);
        proof_text_unreached(text);
        (argument->by_rooms ? write_rooms : write_case)(&writer, argument->all_beams);
    }
    proof_text_print(text, "end\n");
    char *const certificate = strdup(text->bytes.at);
    if (!certificate)
        arena_fail(arena, OUT_OF_MEMORY);
    return certificate;
}
