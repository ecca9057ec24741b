"""Boards that the tests share, and what is recorded of them."""

import csv
from pathlib import Path

ROOT = Path(__file__).parents[2]
BOARDS = ROOT / "benchmarks/boards"
EXAMPLE = (BOARDS / "statement/example.txt").read_text()
BEST = "8 5\n/..\\\n.@..\n.|/.\n\\.\\/\n"
STRAIGHT = "7 0\n/...\n.@..\n.|..\n..\\.\n"  # down the last column, into the wall
ACROSS = "0 7\n/...\n.@..\n.|..\n..\\.\n"  # three cells along the last row, and out at (5, 8)
NO_BEAM = "1 1\n.\n1\n0 1\n"
HARD = BOARDS / "slow/knight.txt"


def recorded(table: str, *folders: str) -> list[dict[str, str]]:
    rows = csv.DictReader((BOARDS / table).read_text().splitlines(), delimiter="\t")
    return [row for row in rows if row["board"].startswith(folders)]
