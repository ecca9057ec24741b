"""Boards whose strengths follow from the rules at a glance.

A board is one row of free cells with a hole on the left. A flat mirror in cell k, counted from 1,
sends the beam back with the strength 2k - 1, and so the optimum of n cells is 2n - 1.
"""

import re


def row_board(cells: int) -> str:
    return f"1 {cells}\n{'?' * cells}\n1\n0 1\n"


def row_answer(cells: int, mirror: int) -> str:
    """With 0 for the mirror, the beam is absorbed by the border."""
    return "0 1\n" + "".join("|" if k == mirror else "." for k in range(1, cells + 1)) + "\n"


def row_strength(answer: str) -> int:
    found = re.fullmatch(r"0 1\n(\.*)\|\.*\n", answer)
    return 2 * len(found[1]) + 1 if found else 0
