"""Holds `decode` to what real solvers print, and `export` to what they need.

The files in tests/stored/outputs are named BOARD.FORMAT.SOLVER, and are as the solvers wrote them,
except that Sat4j's comments are left out.
"""

import itertools
import json
import os
import re
import subprocess
import unittest
from pathlib import Path
from typing import Any

TESTS = Path(__file__).resolve().parents[1]
OUTPUTS = TESTS / "stored/outputs"
BOARDS = TESTS.parent / "benchmarks/boards"
EXAMPLE = BOARDS / "statement/example.txt"
# The wide board has a rank that nothing compares, and so a variable that its export never names.
WIDE = TESTS / "cli/wide.txt"
SMALL = [EXAMPLE, WIDE, BOARDS / "standins/03.txt", *sorted(BOARDS.glob("edge/*.txt"))]
ENCODINGS = ["trail", "flow"]

STORED = {
    "standin-03.opb.minisat-plus": ("valid", 31),
    "standin-03.opb.sat4j": ("valid", 31),
    "example-target-30.cnf.z3": ("valid", 30),
    "flow-target-30.cnf.z3": ("valid", 30),
    "example.lp.highs-sparse": ("valid", 30),
    "example.lp.highs-raw": ("valid", 30),
    "example.lp.cbc": ("valid", 30),
    "example.lp.scip": ("valid", 30),
    "example-target-31.lp.highs-glpsol-style": ("unsatisfiable", 0),
    "example-target-31.lp.highs-glpsol-report": ("unsatisfiable", 0),
    "example-target-31.lp.pyscipopt": ("unknown", 0),
    "example-target-31.cnf.cryptominisat": ("unknown", 0),
    "example-target-31.cnf.z3": ("unknown", 0),
    "flow.lp.highs-glpsol-style": ("unknown", 0),
    "flow.lp.highs-glpsol-report": ("unknown", 0),
}
OPTIONS = {
    "standin-03": [str(BOARDS / "standins/03.txt")],
    "example": [str(EXAMPLE)],
    "example-target-30": ["--target", "30", str(EXAMPLE)],
    "example-target-31": ["--target", "31", str(EXAMPLE)],
    "flow-target-30": ["--encoding", "flow", "--target", "30", str(EXAMPLE)],
    "flow": ["--encoding", "flow", str(EXAMPLE)],
}
# Those of HiGHS 1.15 that say nothing of whether a solution exists.
HIGHS_STATUSES = [
    *("Not Set", "Empty", "Unbounded", "Unknown", "Interrupted by user", "Interrupted by HiGHS"),
    *(f"{step} error" for step in ("Load", "Model", "Presolve", "Solve", "Postsolve")),
    *(f"{limit} limit reached" for limit in ("Time", "Iteration", "Solution", "Memory")),
    *("Bound on objective reached", "Target for objective reached"),
]


def run(command: list[str], text: str = "") -> str:
    return subprocess.run(command, input=text, capture_output=True, text=True, check=False).stdout


def export(options: list[str]) -> str:
    text = run([os.environ["EXACTMIRRORS_PROGRAM"], "export", *options])
    assert text, options
    return text


def decode(options: list[str], text: str) -> Any:
    program = os.environ["EXACTMIRRORS_PROGRAM"]
    return json.loads(run([program, "decode", "--json", *options, "-"], text))


def decode_stored(name: str, text: str | None = None) -> Any:
    board, form, _ = name.split(".")
    return decode(["--format", form, *OPTIONS[board]], text or (OUTPUTS / name).read_text())


def verdict(result: Any) -> tuple[str, int]:
    return result["status"], result["strength"]


def body(problem: str) -> list[str]:
    return [line for line in problem.splitlines() if line[0] not in "cp*"]


def named_in(problem: str, form: str) -> set[int]:
    if form == "opb":
        return {int(number) for line in body(problem) for number in re.findall(r"x(\d+)", line)}
    return {abs(int(word)) for line in body(problem) for word in line.split()[1:-1]}


def number_of(literal: str) -> int:
    return int(literal.lstrip("-x"))


class Decode(unittest.TestCase):
    def test_stored_outputs(self) -> None:
        for name, expected in STORED.items():
            with self.subTest(name):
                self.assertEqual(verdict(decode_stored(name)), expected)

    def test_a_lost_last_value_is_noticed(self) -> None:
        for name in ("example-target-30.cnf.z3", "example.lp.highs-sparse", "standin-03.opb.sat4j"):
            with self.subTest(name):
                text = (OUTPUTS / name).read_text()
                cut = re.sub(r"(x41 3 40| \S+)\s*\Z", "", text)
                self.assertIn("truncated", decode_stored(name, cut)["reason"])

    def test_each_status_of_highs(self) -> None:
        name = "example.lp.highs-raw"
        for status in HIGHS_STATUSES:
            with self.subTest(status):
                found = (OUTPUTS / name).read_text().replace("Optimal", status)
                self.assertEqual(verdict(decode_stored(name, found)), ("valid", 30))
                none = f"Model status\n{status}\n\n# Primal solution values\nNone\n"
                self.assertEqual(verdict(decode_stored(name, none)), ("unknown", 0))

    def test_a_solver_that_was_stopped(self) -> None:
        name = "standin-03.opb.sat4j"
        interrupted = "c\nc caught signal 2 (SIGINT)\nc\nc raising signal 2 (SIGINT)\n"
        for text in ("s TIMELIMIT\n", "o -3\ns MEMOUT\n", interrupted, f"o -3\n{interrupted}"):
            with self.subTest(text):
                self.assertEqual(verdict(decode_stored(name, text)), ("unknown", 0))
        found = (OUTPUTS / name).read_text()
        self.assertEqual(verdict(decode_stored(name, found + interrupted)), ("valid", 31))
        refuted = decode_stored(name, f"s UNSATISFIABLE\n{interrupted}")
        self.assertEqual(refuted["status"], "unsatisfiable")
        self.assertEqual(decode_stored(name, "c a banner alone\n")["status"], "invalid")

    def test_the_ways_to_write_a_value(self) -> None:
        name = "example.lp.scip"
        good = ["1.", "+1.0", ".99999999", "10e-1", "0.01E+2"]
        for value in [*good, "1,0", "1e", "e0", ".", "1.0.0", "1e999", "nan", "0.5"]:
            text = (OUTPUTS / name).read_text().replace(" 1 \t", f" {value} \t")
            self.assertEqual(decode_stored(name, text)["valid"], value in good, value)

    def test_other_styles_are_told_which_are_read(self) -> None:
        for name in ("example.lp.highs-pretty", "example.mps.lp-solve"):
            with self.subTest(name):
                self.assertIn("HiGHS's raw or sparse", decode_stored(name)["reason"])

    def test_only_named_variables_need_values(self) -> None:
        shortened = set()
        for board, encoding, form in itertools.product(SMALL, ENCODINGS, ["opb", "wcnf"]):
            options = ["--format", form, "--encoding", encoding, str(board)]
            problem = export(options)
            output = run(["clasp", "--quiet=1", "--solve-limit=2000"], problem)
            lines = [line.split()[1:] for line in output.splitlines() if line[:2] == "v "]
            values = [word for line in lines for word in line if word != "0"]
            named = named_in(problem, form)
            kept = [word for word in values if number_of(word) in named]
            if len(kept) == len(values):
                continue
            shortened.add(form)
            expected = ("valid", decode(options, output)["strength"])
            texts = [" ".join(kept)]
            if form == "wcnf":
                options.append("--wcnf-2022")
                texts.append("".join(str(int(word[0] != "-")) for word in values[: max(named)]))
            for text in texts:
                with self.subTest(options):
                    self.assertEqual(verdict(decode(options, f"v {text}\n")), expected)
        self.assertEqual(shortened, {"opb", "wcnf"})


class Export(unittest.TestCase):
    def test_no_clause_repeats_a_literal(self) -> None:
        for board, encoding, target in itertools.product(SMALL, ENCODINGS, ["1", "3", "21"]):
            options = ["--format", "cnf", "--encoding", encoding, "--target", target, str(board)]
            clauses = [line.split() for line in body(export(options))]
            self.assertEqual([c for c in clauses if len(set(c)) < len(c)], [], options)

    def test_the_2024_form_of_opb_adds_only_the_unused_variables(self) -> None:
        for board, encoding, target in itertools.product(SMALL, ENCODINGS, [[], ["--target", "9"]]):
            options = ["--format", "opb", "--encoding", encoding, *target, str(board)]
            first, rest = export(options).split("\n", 1)
            variables = int(first.split()[2])
            unused = sorted(set(range(1, variables + 1)) - named_in(rest, "opb"))
            rest += "".join(f"+1 x{number} >= 0 ;\n" for number in unused)
            lines = body(rest)
            equations = sum(" = " in line for line in lines)
            size = max(sum(map(int, re.findall(r"\b\d+", line))) for line in lines).bit_length()
            counts = f"#variable= {variables} #constraint= {len(lines) - 1} #equal= {equations}"
            self.assertEqual(
                export([*options, "--opb-2024"]), f"* {counts} intsize= {size}\n{rest}"
            )


if __name__ == "__main__":
    unittest.main()
