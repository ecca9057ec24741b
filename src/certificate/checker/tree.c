/* The step `tree`: an exact bound for a board of small rooms joined by single doors.
 *
 * The rooms come in an order in which each has at most one door to a later one. A beam uses a door
 * at most once, so behind it lies only the beam's beginning, or only its finish, or none of it, or
 * all. Trying every set of wires in a room gives the longest of each. To the next room, the door is
 * then just one more first wire and one more last wire, with those lengths. */
#include "certificate/checker/checker.h"

#include <string.h>

enum { MOST_CELLS = 64, MOST_PIECES = MOST_CELLS * PORTS, IMPOSSIBLE = -(1 << 28) };

/* One use of a wire within a room. Its junctions are numbered within the room. */
typedef struct {
    Role role;
    int length;                  /* negative if it cannot be used */
    int from, to;                /* from <= to */
    unsigned from_side, to_side; /* as bits; 0 for none */
} Piece;

typedef struct {
    Checker *checker;
    Piece pieces[MOST_PIECES]; /* in the order of `from` */
    int count;
    int most[MOST_PIECES + 1][3]; /* by Role, from each piece on: the sum of INNERs, the best end */
    bool used[MOST_PIECES];
    unsigned sides[MOST_CELLS]; /* those in use, and STOPPED */
    int best;
} Room;

enum { STOPPED = 16 };

typedef struct {
    Checker *checker;
    const unsigned char *usable; /* by wire: what the goal allows */
    int *number;      /* by cell: 1 + its number in its room, or 0 until that room has come */
    int (*behind)[3]; /* by door and Role: the longest beginning and finish, the door included */
    int cells[MOST_CELLS], cell_count;
} TreeCheck;

static bool obeys_rule(unsigned sides) {
    const int count = __builtin_popcount(sides & ~(unsigned)STOPPED);
    return sides & STOPPED ? count == 1 : count % 2 == 0;
}

static bool is_connected(const Room *room) {
    uint64_t reached = 0, touched = 0;
    for (uint64_t before = ~reached; reached != before;) {
        before = reached;
        for (int i = 0; i < room->count; i++) {
            const Piece *const piece = &room->pieces[i];
            const uint64_t ends =
                room->used[i] ? UINT64_C(1) << piece->from | UINT64_C(1) << piece->to : 0;
            touched |= ends;
            reached |= piece->role == FIRST || (reached & ends) ? ends : 0;
        }
    }
    return reached == touched;
}

static void flip(Room *room, int index) {
    const Piece *const piece = &room->pieces[index];
    room->used[index] ^= true;
    room->sides[piece->from] ^= piece->from_side;
    room->sides[piece->to] ^= piece->to_side;
}

/* Tries the pieces from this one on. `ends` has a bit for each Role that is in use. A junction is
 * complete after its own pieces, of which its stop is one, since those of later ones do not touch
 * it. */
static void try_pieces(Room *room, int index, int length, unsigned ends) {
    const int *const most = room->most[index];
    const Piece *const piece = &room->pieces[index];
    if (length + most[INNER] + (ends >> FIRST & 1U ? 0 : most[FIRST]) +
            (ends >> LAST & 1U ? 0 : most[LAST]) <=
        room->best)
        return;
    count_work(room->checker, 1);
    if (index > 0 && (index == room->count || piece->from != piece[-1].from) &&
        !obeys_rule(room->sides[piece[-1].from]))
        return;
    if (index == room->count) {
        room->best = is_connected(room) ? length : room->best;
        return;
    }
    if (piece->length >= 0 && (piece->role == INNER || !(ends >> piece->role & 1U)) &&
        !(room->sides[piece->from] & piece->from_side)) {
        flip(room, index);
        try_pieces(room, index + 1, length + piece->length, ends | 1U << piece->role);
        flip(room, index);
    }
    try_pieces(room, index + 1, length, ends);
}

/* The side by which an INNER wire arrives at a cell, other than `not_side`. */
static unsigned side_of(const Checker *checker, int wire, int cell, int not_side) {
    int side = 0;
    while (checker->port[cell][side] != wire || side == not_side)
        side++;
    return 1U << side;
}

/* With a `door_role`, the door to a later room is the only end of that Role. */
static void add_piece(Room *room, Piece piece, Role door_role, bool is_door) {
    if (piece.role != INNER && is_door != (piece.role == door_role))
        piece.length = -1;
    room->pieces[room->count++] = piece;
}

static void add_port(const TreeCheck *tree, Room *room, int at, int port, Role door_role) {
    const Checker *const checker = tree->checker;
    const int cell = tree->cells[at], wire = checker->port[cell][port];
    if (wire == NO_WIRE || (port != PORT_STOP && !(tree->usable[wire] & USED)))
        return;
    const TracedWire *const traced = &checker->wires[wire];
    const int far = traced->from + traced->to - cell;
    Piece piece = {
        traced->role, traced->length, at, at, port == PORT_STOP ? STOPPED : 1U << port % 4, 0};
    if (crosses(checker, wire)) {
        for (piece.role = FIRST; piece.role <= LAST; piece.role++) {
            piece.length = tree->number[far] ? tree->behind[wire][piece.role] : traced->length;
            add_piece(room, piece, door_role, !tree->number[far]);
        }
        return;
    }
    if (piece.role == INNER) {
        piece.to = tree->number[far] - 1;
        piece.to_side = side_of(checker, wire, far, far == cell ? port : -1);
    }
    if (piece.role != INNER || piece.to > at || (piece.to == at && piece.to_side > piece.from_side))
        add_piece(room, piece, door_role, false);
}

/* The longest beam in the room and those behind it, if the door is its end of this Role; INNER for
 * a beam that does not use the door. Negative if there is none. */
static int longest(const TreeCheck *tree, Room *room, Role door_role) {
    room->count = 0;
    for (int at = 0; at < tree->cell_count; at++) {
        for (int port = 0; port < PORTS; port++)
            add_port(tree, room, at, port, door_role);
    }
    int *most = room->most[room->count];
    most[INNER] = 0;
    most[FIRST] = most[LAST] = IMPOSSIBLE;
    for (int i = room->count - 1; i >= 0; i--) {
        const Piece *const piece = &room->pieces[i];
        most = memcpy(room->most[i], most, sizeof *room->most);
        if (piece->role == INNER)
            most[INNER] += piece->length;
        else if (piece->length >= 0 && piece->length > most[piece->role])
            most[piece->role] = piece->length;
    }
    room->best = -1;
    try_pieces(room, 0, 0, 0);
    return room->best;
}

/* Numbers the junctions of the set just read. Returns its door to a later room, or NO_WIRE. */
static int enter_room(TreeCheck *tree) {
    Checker *const checker = tree->checker;
    tree->cell_count = 0;
    for (int i = 0; i < checker->port_count; i++) {
        const int cell = checker->wires[checker->ports[i]].from;
        if (checker->ports[i] != checker->port[cell][PORT_STOP])
            continue;
        require(checker, !tree->number[cell], "a junction is in two rooms");
        require(checker, tree->cell_count < MOST_CELLS, "a room has more than 64 junctions");
        tree->cells[tree->cell_count++] = cell;
        tree->number[cell] = tree->cell_count;
    }
    int door = NO_WIRE;
    for (int i = 0; i < checker->port_count; i++) {
        const int wire = checker->ports[i];
        if (!(tree->usable[wire] & USED) ||
            (tree->number[checker->wires[wire].from] && tree->number[checker->wires[wire].to]))
            continue;
        require(checker, door == NO_WIRE, "a room has two doors to later rooms");
        door = wire;
    }
    return door;
}

void take_tree(Checker *checker, const unsigned char *usable, int bound) {
    require(checker, !checker->has_tree, "a proof may have only one tree");
    checker->has_tree = true;
    const int cells = checker->board->height * checker->board->width;
    TreeCheck tree = {checker, usable, allocate(checker, cells, sizeof(int)),
                      allocate(checker, checker->wire_count, sizeof *tree.behind), .cell_count = 0};
    Room *const room = allocate(checker, 1, sizeof *room);
    room->checker = checker;
    while (has_word(checker)) {
        take_set(checker);
        const int door = enter_room(&tree);
        require(checker, longest(&tree, room, INNER) <= bound, "the tree holds a stronger beam");
        if (door != NO_WIRE) {
            tree.behind[door][FIRST] = longest(&tree, room, LAST);
            tree.behind[door][LAST] = longest(&tree, room, FIRST);
        }
    }
    for (int wire = 0; wire < checker->wire_count; wire++)
        require(checker,
                !(usable[wire] & USED) || (tree.number[checker->wires[wire].from] &&
                                           tree.number[checker->wires[wire].to]),
                "a junction is in no room");
}
