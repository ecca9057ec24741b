#include "encoders/cnf/totalizer.h"

struct Totalizer {
    Totalizer *left, *right;
    int size;
    int made;     /* how many of the outputs have been defined so far */
    int *outputs; /* outputs[k] is true if at least k + 1 of the node's inputs are */
};

typedef struct {
    Totalizer *nodes;
    int *outputs;
} Storage;

static Totalizer *build(Storage *storage, const int *literals, int count) {
    Totalizer *const node = storage->nodes++;
    *node = (Totalizer){.size = count, .made = count == 1, .outputs = storage->outputs};
    storage->outputs += count;
    if (count == 1) {
        node->outputs[0] = literals[0];
    } else {
        node->left = build(storage, literals, count / 2);
        node->right = build(storage, literals + count / 2, count - count / 2);
    }
    return node;
}

Totalizer *totalizer_new(Clauses *clauses, const int *literals, int count) {
    size_t levels = 2;
    for (int rest = count; rest > 1; rest /= 2)
        levels++;
    Storage storage = {NEW(clauses->arena, Totalizer, 2 * count),
                       NEW(clauses->arena, int, levels *count)};
    return build(&storage, literals, count);
}

Totalizer *totalizer_leaf(Clauses *clauses, int *at_least, int size) {
    Totalizer *const node = NEW(clauses->arena, Totalizer, 1);
    *node = (Totalizer){.size = size, .made = size};
    node->outputs = at_least;
    return node;
}

Totalizer *totalizer_join(Clauses *clauses, Totalizer *left, Totalizer *right) {
    Totalizer *const node = NEW(clauses->arena, Totalizer, 1);
    const int size = left->size + right->size;
    *node = (Totalizer){left, right, size, 0, NEW(clauses->arena, int, size)};
    return node;
}

/* If i inputs are true on the left and j on the right, then at least i + j are true here. */
void totalizer_extend(Clauses *clauses, Totalizer *node, int count) {
    count = count < node->size ? count : node->size;
    if (node->made >= count)
        return;
    totalizer_extend(clauses, node->left, count);
    totalizer_extend(clauses, node->right, count);
    for (int sum = node->made + 1; sum <= count; sum++) {
        const int output = node->outputs[node->made++] = clauses_variable(clauses);
        for (int left = 0; left <= sum && left <= node->left->size; left++) {
            const int right = sum - left;
            if (right <= node->right->size)
                clauses_short(clauses, output, left ? -node->left->outputs[left - 1] : 0,
                              right ? -node->right->outputs[right - 1] : 0);
        }
    }
}

int totalizer_at_least(Clauses *clauses, Totalizer *totalizer, int count) {
    if (count > totalizer->size)
        return 0;
    totalizer_extend(clauses, totalizer, count);
    return totalizer->outputs[count - 1];
}
