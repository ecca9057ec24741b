"""One list of cases for the program, Python and JavaScript.

Usage: cases.py PROGRAM
Holds the program to each case, and prints the cases with its replies as JSON. The tests of Python
and JavaScript then require those same replies. The expected values come from the rules, or from
the recorded results in benchmarks/boards.
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

Json = dict[str, Any]

BOARDS = Path(__file__).parents[2] / "benchmarks/boards"
EXAMPLE = (BOARDS / "statement/example.txt").read_text()  # its optimum is 30, in two ways
WEAK = (BOARDS / "statement/strength-26.answer").read_text()
ROW = "1 3\n???\n1\n0 1\n"  # a flat mirror in one of the cells gives a strength of 1, 3 or 5
HOLES = "1 3\n???\n3\n0 1\n3 0\n6 1\n"
NO_BEAM = "1 1\n.\n1\n0 1\n"
TABLE = "mission,points,alpha,beta\n1,5,1,3\n7,7.5,24,32\n"
OWN = {"points": 7.5, "alpha": 24, "beta": 32}
FILES = ("answer", "output", "start", "table", "against")  # options that are a file's text

# The call, its board, its options, and what the reply must have. `text` is a part of a reply that
# is a text. A string in that place is a part of the refusal, with any flag written as a keyword.
CASES: list[tuple[str, str, Json, Json | str]] = [
    ("solve", EXAMPLE, {}, {"status": "optimal", "strength": 30, "bound": 30}),
    ("solve", NO_BEAM, {}, {"status": "infeasible", "strength": 0, "rows": None}),
    ("solve", EXAMPLE, {"backend": "sat", "presolve": False}, {"settled_by": "sat", "bound": 30}),
    ("solve", EXAMPLE, {"backend": "ilp", "encoding": "flow", "seed": 7}, {"strength": 30}),
    ("solve", ROW, {"threads": 2, "listing_memory": 9, "verify": True}, {"verified": True}),
    ("solve", EXAMPLE, {"start": WEAK, "time_limit": 0}, {"strength": 26, "stopped_by": "time"}),
    ("solve", EXAMPLE, {"start": WEAK, "gap": 0.75}, {"strength": 26, "stopped_by": "gap"}),
    ("solve", EXAMPLE, {"entry": [8, 7]}, {"strength": 24, "entry": [8, 7]}),
    ("solve", EXAMPLE, {"fewest_mirrors": True}, {"strength": 30, "mirrors": 3}),
    ("solve", HOLES, {"exit": "hole"}, {"strength": 6}),
    ("solve", HOLES, {"exit": [3, 0]}, {"strength": 4}),
    ("solve", HOLES, {"exit": "mirror", "max_mirrors": 0}, {"status": "infeasible"}),
    ("solve", ROW, {"top": 2}, {"rows": ["..|"]}),
    ("solve", "1 2\n?x\n", {}, "'x'"),
    ("solve", ROW, {"backend": "lp"}, "backend takes auto, sat, ilp or sweep, not 'lp'"),
    ("solve", ROW, {"threads": 65}, "threads takes a whole number from 1 to 64, not '65'"),
    ("solve", ROW, {"top": 0}, "top takes a whole number from 1 to 10000, not '0'"),
    ("solve", ROW, {"seed": -1}, "seed takes a whole number from 0 to 18446744073709551615"),
    ("solve", ROW, {"time_limit": -1}, "time_limit takes seconds, such as 10 or 0.5, not '-1'"),
    ("solve", ROW, {"gap": 2}, "gap takes a"),
    ("solve", ROW, {"exit": "door"}, "exit takes hole, mirror or a hole as"),
    ("solve", ROW, {"entry": [1, 1]}, "the entry (1, 1) is not one of the board's holes"),
    ("solve", ROW, {"start": "0 1\n...\n"}, "valid answer"),
    ("solve", ROW, {"top": 2, "verify": True}, "a certificate speaks of all beams"),
    ("solve", ROW, {"top": 2, "gap": 0.5}, "need the optimum, and so no gap"),
    ("solve", ROW, {"backend": "sweep", "encoding": "flow"}, "cannot use the flow encoding"),
    ("prove", EXAMPLE, {"target": 30}, {"status": "reachable", "strength": 30}),
    ("prove", EXAMPLE, {"target": 31}, {"status": "unreachable", "bound": 30}),
    ("prove", EXAMPLE, {"mission": 2}, {"status": "reachable", "target": 29}),
    ("prove", EXAMPLE, {"mission": 7, "table": TABLE}, {"status": "unreachable", "target": 32}),
    ("prove", EXAMPLE, {"mission": OWN}, {"status": "unreachable", "target": 32}),
    ("prove", ROW, {}, "prove needs either"),
    ("prove", EXAMPLE, {"target": 3, "mission": 2}, "prove needs either"),
    ("prove", ROW, {"target": 0}, "target takes a whole number from 1 to 2147483647, not '0'"),
    ("prove", ROW, {"mission": 2}, "the board is 1x3, but mission 2 is 4x4"),
    ("prove", ROW, {"mission": 13}, "mission takes a whole number from 1 to 12, not '13'"),
    ("prove", ROW, {"target": 3, "gap": 0.5}, "gap cannot go with prove, whose answer is"),
    ("prove", ROW, {"target": 3, "top": 2}, "top cannot go with prove"),
    ("count", EXAMPLE, {}, {"strength": 30, "beams": "2", "unique": False}),
    ("count", ROW, {"at_least": 2, "max_mirrors": 1}, {"beams": "1", "unique": True}),
    ("count", NO_BEAM, {}, {"beams": "0"}),
    ("count", ROW, {"at_least": 0}, "at_least takes a whole number from 1"),
    ("count", ROW, {"gap": 0}, {"beams": "1"}),
    ("count", ROW, {"verify": True}, "verify cannot go with count"),
    ("count", ROW, {"backend": "sat"}, "only the sweep can count"),
    ("explain", EXAMPLE, {}, {"bound": 30, "verified": True}),
    ("explain", ROW, {"entry": [0, 1]}, "entry cannot go with explain"),
    ("check", EXAMPLE, {"answer": WEAK}, {"valid": True, "strength": 26}),
    ("check", EXAMPLE, {"answer": WEAK, "mission": 2}, {"score": 5.3}),
    ("check", EXAMPLE, {"answer": WEAK, "mission": OWN}, {"score": 5.2}),
    ("check", EXAMPLE, {"answer": WEAK, "mission": 7, "table": TABLE}, {"score": 5.2}),
    ("check", ROW, {"answer": "0 1\n...\n", "mission": OWN}, {"at": [6, 1], "score": 0}),
    ("check", ROW, {"answer": "0 1\n|..\n", "mission": 1}, "the board is 1x3, but mission 1 is"),
    ("check", ROW, {"answer": "0 1\n|..\n", "mission": OWN | {"beta": 24}}, "less than beta"),
    ("check", ROW, {"answer": "0 1\n|..\n", "mission": OWN | {"points": 0.25}}, "whole tenths"),
    ("generate", "", {"height": 1, "width": 2, "shares": [1, 0, 0, 0, 0]}, {"rows": ["??"]}),
    ("generate", "", {"family": "maze", "seed": 2**53 - 1, "holes": 3}, {"family": "maze"}),
    ("generate", "", {"height": 4, "width": 4, "unique": True}, {"status": "generated"}),
    ("generate", "", {"holes": 0}, "holes takes a whole number from 1"),
    ("picture", ROW, {"ascii": True}, {"text": "Board 1x3"}),
    ("picture", EXAMPLE, {"answer": WEAK, "mission": OWN, "ascii": True}, {"text": "5.2 of 7.5"}),
    ("picture", ROW, {"answer": "0 1\n|..\n", "mission": 1}, "the board is 1x3, but mission 1 is"),
    ("check", ROW, {"answer": "0 1\n|..\n", "mission": OWN | {"points": 1e8 + 0.01}}, "tenths"),
    ("svg", ROW, {"answer": "0 1\n|..\n", "against": "0 1\n..|\n"}, {"text": "the other answer"}),
    ("export", EXAMPLE, {"format": "cnf", "target": 31, "encoding": "flow"}, {"text": "\np cnf "}),
    ("export", ROW, {"format": "wcnf-2022"}, {"text": "\nh "}),
    ("export", ROW, {"format": "lp", "target": "optimum+1"}, {"text": "target: 6"}),
    ("export", NO_BEAM, {"format": "cnf", "target": "optimum"}, "no export is satisfiable"),
    ("export", ROW, {"format": "cnf"}, "CNF has no objective, so it needs"),
    ("export", ROW, {"format": "smt"}, "format takes cnf, wcnf, opb, lp, mps, wcnf-2022 or"),
    ("decode", ROW, {"format": "cnf", "target": 6, "output": "UNSAT\n"}, {"valid": False}),
]  # fmt: skip


def flag_of(name: str, value: Any) -> str:
    flag = "--" + name.replace("_", "-")
    if isinstance(value, bool):
        return flag if value else f"{flag}=off"
    if isinstance(value, list):
        return f"{flag}={','.join(map(str, value))}"
    return f"{flag}={value * 100 if name == 'gap' else value}"


def words_of(call: str, board: str, given: Json, folder: Path) -> list[str]:
    options: Json = given | {name: name for name in FILES if name in given}
    for name, text in ({"board": board} | given).items():
        if name in ("board", *FILES):
            (folder / name).write_text(text)
    operands = [options.pop(name) for name in ("answer", "output") if name in options]
    if isinstance(options.get("mission"), dict):
        options |= options.pop("mission")
    if "height" in options:
        options["size"] = f"{options.pop('height')}x{options.pop('width')}"
    command = {"picture": ["render"], "svg": ["render", "--format=svg"], "export": ["export"]}
    words = [*command.get(call, [call, "--json"]), *map(flag_of, options, options.values())]
    return [*words, "board", *operands] if board else words


def as_keywords(message: str) -> str:
    return re.sub(r"--([a-z-]+)", lambda flag: flag[1].replace("-", "_"), message)


def replies(program: str) -> list[Json]:
    found = []
    for call, board, options, expected in CASES:
        with tempfile.TemporaryDirectory() as folder:
            words = [program, "-q", *words_of(call, board, options, Path(folder))]
            done = subprocess.run(words, cwd=folder, capture_output=True, text=True)
        case: Json = {"call": call, "board": board, "options": options}
        if isinstance(expected, str):
            assert done.returncode in (1, 2) and expected in as_keywords(done.stderr), done
            case["refusal"] = expected
        elif "text" in expected:
            assert done.returncode == 0 and expected["text"] in done.stdout, done
            case["text"] = done.stdout
        else:
            case["reply"] = json.loads(done.stdout)
            assert expected.items() <= case["reply"].items(), done
        found.append(case)
    return found


if __name__ == "__main__":
    print(json.dumps(replies(str(Path(sys.argv[1]).resolve()))))
