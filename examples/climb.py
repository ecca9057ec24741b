"""A small heuristic in Python: it changes a few cells at a time, and seldom keeps a loss."""

import random

import exactmirrors as em

CELLS = "./\\|-"
SETBACK_CHANCE = 0.05


def climb(board: em.Board, steps: int = 3000, seed: int = 0) -> em.Answer | None:
    chance = random.Random(seed)
    free = [(r, c) for r, row in enumerate(board.rows) for c, cell in enumerate(row) if cell == "?"]
    best, most = None, 0
    for entry in board.holes:
        rows = [list(row.replace("?", ".")) for row in board.rows]
        held = 0
        for _ in range(steps):
            changed = [row.copy() for row in rows]
            for r, c in chance.sample(free, min(len(free), chance.randint(1, 3))):
                changed[r][c] = chance.choice(CELLS)
            answer = em.Answer.from_rows(board, changed, entry)
            strength = em.check(board, answer).strength
            if strength >= held or (strength > 0 and chance.random() < SETBACK_CHANCE):
                rows, held = changed, strength
            if strength > most:
                best, most = answer, strength
    return best
