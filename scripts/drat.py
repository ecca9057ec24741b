"""A command line for dratify, which is only a library. See scripts/drat."""

import argparse
import sys
from pathlib import Path

import dratify


def main() -> int:
    parser = argparse.ArgumentParser("scripts/drat", description="Checks a DRAT proof by dratify.")
    parser.add_argument("formula", type=Path, help="in DIMACS form")
    parser.add_argument("proof", type=Path, help="in text form, as from `cadical --no-binary`")
    files = parser.parse_args()
    try:
        proof = files.proof.read_bytes()
        # Every step of the binary form ends in a zero byte.
        if b"\0" in proof:
            parser.error(f"{files.proof} is a binary proof: give cadical --no-binary")
        formula = dratify.parse_dimacs(files.formula.read_text())
        result = dratify.check_proof(formula, proof.decode())
    except (OSError, ValueError) as error:
        parser.error(str(error))
    print(result.report())
    return 0 if result.ok else 1


sys.exit(main())
