#include "encoders/flow/flow.h"

#include "encoders/flow/states.h"
#include "graph/network.h"

#include <assert.h>
#include <string.h>

int state_beyond(const Board *board, Point side, Direction heading) {
    const Point centre = {side.x + STEP_X[heading], side.y + STEP_Y[heading]};
    if (centre.x < 0 || centre.y < 0 || centre.x > 2 * board->width || centre.y > 2 * board->height)
        return board_has_hole(board, side) ? FINISHED : ABSORBED;
    return 4 * cell_index(board, centre) + (int)heading;
}

int state_leaving(const Board *board, int cell, Direction heading) {
    const Point centre = centre_of(board, cell);
    return state_beyond(board, (Point){centre.x + STEP_X[heading], centre.y + STEP_Y[heading]},
                        heading);
}

int state_reverse(const Board *board, int state) {
    return state_leaving(board, state / 4, opposite((Direction)(state % 4)));
}

int state_next(const Board *board, int state, char mirror) {
    const char given = board->cells[state / 4];
    const Direction heading = (Direction)(state % 4);
    if (given != '?' && given != mirror)
        return ABSORBED;
    if (is_flat(mirror))
        return mirror == facing_mirror(heading) ? FINISHED : ABSORBED;
    return state_leaving(board, state / 4, deflect(mirror, heading));
}

/* Numbers the variables and returns how many there are. Each state is also a node of the model, and
 * the root is the node after them. So `model->root` is also the number of states. */
static int number_variables(Arena *arena, Flow *flow) {
    const Board *const board = flow->board;
    const int cells = board->height * board->width;
    int count = 0;
    flow->first_choice = new_ints(arena, cells, -1);
    for (int cell = 0; cell < cells; cell++)
        if (board->cells[cell] == '?') {
            flow->first_choice[cell] = count;
            count += CHOICE_COUNT;
        }
    flow->first_state = count;
    count += 4 * cells + board->hole_count;
    flow->moves = new_ints(arena, 4 * cells * CHOICE_COUNT, -1);
    for (int i = 0; i < 4 * cells * CHOICE_COUNT; i++)
        if (state_next(board, i / CHOICE_COUNT, CHOICES[i % CHOICE_COUNT]) != ABSORBED)
            flow->moves[i] = count++;
    return count;
}

static void add_link(Model *model, int variable, int from, int to) {
    PUSH(model->arena, model->links, (Link){variable, from, to, false});
}

/* Gives the model the gains, links and ends of the entries and the moves. */
static void describe_moves(const Flow *flow) {
    Model *const model = flow->model;
    const Board *const board = flow->board;
    for (int i = 0; i < board->hole_count; i++) {
        const Point hole = board->holes[i];
        const int variable = flow->first_state + model->root + i;
        model_add_end(model, FIRST_END, (End){variable, hole.x, hole.y, 0});
        add_link(model, variable, model->root,
                 state_beyond(board, hole, board_inward(board, hole)));
    }
    for (int i = 0; i < model->root * CHOICE_COUNT; i++) {
        const int variable = flow->moves[i], state = i / CHOICE_COUNT;
        const char mirror = CHOICES[i % CHOICE_COUNT];
        if (variable < 0)
            continue;
        const int next = state_next(board, state, mirror);
        const Point centre = centre_of(board, state / 4);
        model->gain[variable] = is_flat(mirror) ? 1 : 2;
        if (next == FINISHED)
            model_add_end(model, LAST_END, (End){variable, centre.x, centre.y, is_flat(mirror)});
        else
            add_link(model, variable, state, next);
    }
}

static void add_move(const Flow *flow, int state, int choice) {
    if (flow->moves[state * CHOICE_COUNT + choice] >= 0)
        rows_term(flow->model->rows, flow->moves[state * CHOICE_COUNT + choice], 1);
}

/* Writes a state's rows. Its variable equals the sum of the links into it, and also the sum of the
 * moves out of it. The side that it comes through is not crossed the other way too. */
static void write_state(const Flow *flow, int state, const int *first_link, const int *next_link) {
    Rows *const rows = flow->model->rows;
    const int variable = flow->first_state + state;
    for (int link = first_link[state]; link >= 0; link = next_link[link])
        rows_term(rows, flow->model->links.at[link].variable, 1);
    rows_term(rows, variable, -1);
    rows_close(rows, EXACTLY, 0);
    for (int choice = 0; choice < CHOICE_COUNT; choice++)
        add_move(flow, state, choice);
    rows_term(rows, variable, -1);
    rows_close(rows, EXACTLY, 0);
    const int reverse = state_reverse(flow->board, state);
    if (reverse > state) {
        rows_term(rows, variable, 1);
        rows_term(rows, flow->first_state + reverse, 1);
        rows_close(rows, AT_MOST, 1);
    }
}

/* Writes a free cell's rows. It gets exactly one choice. Each path through it needs the choice that
 * makes that path, and is taken in at most one direction. `back` is the heading with which the
 * reverse beam enters the cell. */
static void write_choices(const Flow *flow, int cell) {
    Rows *const rows = flow->model->rows;
    for (int choice = 0; choice < CHOICE_COUNT; choice++)
        rows_term(rows, flow->first_choice[cell] + choice, 1);
    rows_close(rows, EXACTLY, 1);
    for (int choice = 0; choice < CHOICE_COUNT; choice++)
        for (int heading = 0; heading < 4; heading++) {
            const int back = (int)opposite(deflect(CHOICES[choice], (Direction)heading));
            if (back < heading)
                continue;
            add_move(flow, 4 * cell + heading, choice);
            add_move(flow, 4 * cell + back, choice);
            rows_term(rows, flow->first_choice[cell] + choice, -1);
            rows_close(rows, AT_MOST, 0);
        }
}

static void write_rows(Arena *scratch, const Flow *flow) {
    Model *const model = flow->model;
    int *const first_link = new_ints(scratch, model->root, -1);
    int *const next_link = NEW(scratch, int, model->links.count);
    for (int link = 0; link < model->links.count; link++) {
        next_link[link] = first_link[model->links.at[link].to];
        first_link[model->links.at[link].to] = link;
    }
    for (int end = FIRST_END; end <= LAST_END; end++) {
        for (int i = 0; i < model->ends[end].count; i++)
            rows_term(model->rows, model->ends[end].at[i].variable, 1);
        rows_close(model->rows, EXACTLY, 1);
    }
    for (int state = 0; state < model->root; state++) {
        write_state(flow, state, first_link, next_link);
        if (state % 4 == 0 && flow->first_choice[state / 4] >= 0)
            write_choices(flow, state / 4);
    }
    model->own_rows = model->rows->rows.count;
}

/* Adds cuts against stray loops. A beam that uses a state must enter every set of states that holds
 * it, so the state's value is at most that of the links into the set. A violated cut is found as a
 * minimum cut between the state and the root, with every link reversed. */
void flow_separate(Model *model, const double *point) {
    const int first_state = ((const Flow *)model->state)->first_state;
    Arena *const scratch = arena_nest(model->arena);
    Network *const network = network_new(scratch, model->node_count);
    for (int i = 0; i < model->links.count; i++) {
        const Link link = model->links.at[i];
        if (point[link.variable] > WHOLE)
            network_link(network, link.to, link.from, point[link.variable], 0);
    }
    network->is_target[model->root] = true;
    for (int state = 0; state < model->root; state++) {
        double flow;
        if (!network->is_target[state] &&
            !network_carries(network, state, point[first_state + state] - 2 * VIOLATED, &flow)) {
            for (int i = 0; i < model->links.count; i++) {
                const Link link = model->links.at[i];
                if (network_on_side(network, link.to) && !network_on_side(network, link.from))
                    rows_term(model->rows, link.variable, -1);
            }
            rows_term(model->rows, first_state + state, 1);
            rows_close(model->rows, AT_MOST, 0);
            for (int i = 0; i < network->cut_side_count; i++)
                network->is_target[network->cut_side[i]] = true;
        }
        network->is_target[state] |= point[first_state + state] > 1 - WHOLE;
    }
    arena_free(scratch);
}

static bool is_entered(const Flow *flow, const bool *values, int cell) {
    return memchr(values + flow->first_state + 4 * cell, true, 4) != NULL;
}

static void decode(const Model *model, const Board *board, const bool *values, Answer *answer) {
    const Flow *const flow = model->state;
    for (int cell = 0; cell < board->height * board->width; cell++)
        for (int choice = 0; flow->first_choice[cell] >= 0 && choice < CHOICE_COUNT; choice++)
            if (values[flow->first_choice[cell] + choice] &&
                (!flow->keeps_mirrors || is_entered(flow, values, cell)))
                answer->cells[cell] = CHOICES[choice];
    for (int i = 0; i < board->hole_count; i++)
        if (values[model->ends[FIRST_END].at[i].variable])
            answer->entry = board->holes[i];
}

static int choice_of(char mirror) {
    return (int)(strchr(CHOICES, mirror) - CHOICES);
}

bool flow_values(const Model *model, const Board *board, const Answer *answer, bool *values) {
    const Flow *const flow = model->state;
    memset(values, 0, model->variable_count);
    for (int cell = 0; cell < board->height * board->width; cell++)
        if (flow->first_choice[cell] >= 0)
            values[flow->first_choice[cell] + choice_of(answer->cells[cell])] = true;
    for (int i = 0; i < board->hole_count; i++)
        values[model->ends[FIRST_END].at[i].variable] =
            board->holes[i].x == answer->entry.x && board->holes[i].y == answer->entry.y;
    int state = state_beyond(board, answer->entry, board_inward(board, answer->entry));
    while (state >= 0) {
        const char mirror = answer->cells[state / 4];
        values[flow->first_state + state] = true;
        values[flow->moves[state * CHOICE_COUNT + choice_of(mirror)]] = true;
        state = state_next(board, state, mirror);
    }
    assert(state == FINISHED);
    return true;
}

/* The two states that cross a side come together, at the later of its two cells. */
int *flow_states_along_board(Arena *arena, const Board *board) {
    const int cells = board->height * board->width;
    const bool by_columns = board->width > board->height;
    int *const order = NEW(arena, int, 4 * cells), count = 0;
    for (int i = 0; i < cells; i++) {
        const int cell = by_columns ? i % board->height * board->width + i / board->height : i;
        for (int heading = RIGHT; heading <= UP; heading++) {
            const int state = 4 * cell + heading, reverse = state_reverse(board, state);
            if (reverse < state)
                order[count++] = state;
            if (reverse < state && reverse >= 0)
                order[count++] = reverse;
        }
    }
    assert(count == 4 * cells);
    return order;
}

Model *flow_encode(Arena *arena, const Board *board) {
    const int states = 4 * board->height * board->width;
    Flow *const flow = NEW(arena, Flow, 1);
    flow->board = board;
    Model *const model = flow->model =
        model_new(arena, number_variables(arena, flow), states + 1, states);
    model->state = flow;
    model->decode = decode;
    model->encode = flow_values;
    model->separate = flow_separate;
    describe_moves(flow);
    Arena *const scratch = arena_nest(arena);
    write_rows(scratch, flow);
    arena_free(scratch);
    return model;
}
