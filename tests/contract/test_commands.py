"""What the manual promises of every command, of the JSON keys and of the CMake options.

Each command has its own tests in tests/cli. The values here follow from the rules: the only beams
of `row` are sent back from the centre of one of its cells, and so have the strengths 1, 3 and 5.
"""

import json
import re
import unittest

from shell import PROGRAM, ROOT, InFolder, matches

CMAKE_CACHE = PROGRAM.with_name("CMakeCache.txt").read_text()
SANITIZED = bool(re.search("^EXACTMIRRORS_SANITIZE:STRING=(address|thread)", CMAKE_CACHE, re.M))
FILES = {
    "row": "1 3\n???\n1\n0 1\n",
    "holes": "1 3\n???\n3\n0 1\n3 0\n6 1\n",
    "dark": "1 1\n@\n1\n0 1\n",
    "bad": "2 2\n?x\n",
    "short": "0 1\n.|.\n",
    "best": "0 1\n..|\n",
    "weak": "0 1\n|..\n",
    # The variables of the entry, of both inner wires and of the stop in the last cell.
    "found": "s SATISFIABLE\nv 1 2 -3 4 -5 -6 7 -8 0\n",
    "traps": "4 0\n",
    "box": "1 1\n1\n",
    "input1.txt": "1 3\n???\n1\n0 1\n",
    "table": "mission,points,alpha,beta\n2,10,20,30\n1,2.5,3,5\n",
    "hard": "mission,points,alpha,beta\n1,5,3,6\n",
}
SEARCH = (
    "--verify --backend sweep --encoding trail --presolve off --time-limit 60 --threads 2 --seed 3"
)
# A line for each command, and its exit code.
COMMANDS = {
    f"solve {SEARCH} row": 0,
    f"prove {SEARCH} --target 5 row": 0,
    "count --backend sweep --presolve off --threads 2 row": 0,
    "explain row": 0,
    "check row short": 0,
    "render row short": 0,
    "generate": 0,
    "export --format lp row": 0,
    "decode --format cnf --target 5 row found": 0,
    "trace dark": 0,
    "lattice traps": 0,
    f"batch {SEARCH} row": 0,
    "judge --run 'cat best' row": 0,
    "judge --run 'cat best' --repeat 21 --save saved row": 0,
    "compare saved": 0,
    "compare saved saved": 0,
    f"missions {SEARCH} --table table input1.txt": 1,
    "missions --run 'cat best' --table table input1.txt": 1,
}
COUNTERS = (
    "variables",
    "constraints",
    "sat_calls",
    "cores",
    "lp_solves",
    "nodes",
    "cuts",
    "states",
)
PHASES = ("presolve", "polish", "sweep", "sat", "ilp", "certificate", "verify")
VERDICTS = "optimal suboptimal unproved invalid crash timeout memory flood missing error fault"
# The FNV-1a hash of `row`.
FINGERPRINT = "695421cf26babe6e"


class WithFiles(InFolder):
    def setUp(self) -> None:
        super().setUp()
        for name, text in FILES.items():
            (self.folder / name).write_text(text)


class EveryCommand(WithFiles):
    def test_help_and_version(self) -> None:
        for name in (line.split()[0] for line in COMMANDS):
            for line in (f"{name} -h", f"{name} --help", f"help {name}"):
                self.assertIn(f"exactmirrors {name}", self.output(f"exactmirrors {line}"))
            self.assertRegex(self.output(f"exactmirrors {name} --version"), r"^exactmirrors \d")
        self.assertIn("--expect-optimum", self.output("exactmirrors-verify -h"))
        self.assertRegex(self.output("exactmirrors-verify --version"), r"^exactmirrors-verify \d")

    def test_quiet_verbose_and_output(self) -> None:
        for line, code in COMMANDS.items():
            shown = self.output(f"exactmirrors {line} --verbose", code)
            quiet = f"rm -f out; exactmirrors {line} --quiet --output out 2>&1"
            self.assertEqual(self.output(quiet, code), "", line)
            written = (self.folder / "out").read_text()
            self.assertEqual(written.count("\n"), shown.count("\n"), line)

    def test_a_failed_write_is_exit_4(self) -> None:
        for line in COMMANDS:
            self.output(f"exactmirrors {line} >/dev/full", 4)

    def test_verbose_names_each_board(self) -> None:
        self.assertIn("row: optimal", self.output("exactmirrors batch -v --out kept row 2>&1"))
        judged = self.output("exactmirrors judge -v --answers kept row 2>&1 >/dev/null")
        self.assertIn("row: best 5, bound 5", judged)
        self.assertIn("row: optimal", judged)

    def test_refusals(self) -> None:
        for line in (
            "solve --backend sweep --encoding flow row",
            "solve --gap 101 row",
            "solve --max-mirrors -1 row",
            "generate --size 1001x1",
            "decode --format lp bad found",
            "missions --answers . --run true --table table input1.txt",
        ):
            self.assertEqual(self.output(f"exactmirrors {line}", 2), "")


class Keys(WithFiles):
    def test_solve(self) -> None:
        stats = {
            **dict.fromkeys(COUNTERS, int),
            "seconds": dict.fromkeys(PHASES, float),
            "trace": list,
        }
        result = {"status": "optimal", "strength": 5, "bound": 5, "gap": 0, "mirrors": 1}
        result |= {"entry": [0, 1], "rows": ["..|"], "settled_by": str, "stopped_by": None}
        result |= {"backend": "auto", "encoding": "trail", "version": str, "seconds": float}
        self.expect("exactmirrors --json --stats row", result | {"schema": 1, "stats": stats})
        last = json.loads(self.output("exactmirrors --json --stats row"))["stats"]["trace"][-1]
        self.assertTrue(matches({"seconds": float, "strength": 5, "bound": 5, "by": str}, last))
        failure = {"status": "error", "message": str, "file": "bad", "line": 2, "column": 2}
        self.expect("exactmirrors --json bad", failure, code=2)

    def test_restrictions(self) -> None:
        asked = {"entry": [0, 1], "exit": [3, 0], "max_mirrors": 1}
        for name in ("solve", "prove --target 4", "count"):
            line = f"exactmirrors {name} --json --entry 0,1 --exit 3,0 --max-mirrors 1 holes"
            self.expect(line, {"strength": 4, "restrictions": asked})
        for way_out, strength in (("mirror", 5), ("hole", 6)):
            self.expect(f"exactmirrors --json --exit {way_out} holes", {"strength": strength})

    def test_judge(self) -> None:
        run = {"board": "row", "fingerprint": FINGERPRINT, "verdict": "suboptimal", "valid": True}
        run |= {"strength": 3, "gap": 0.4, "proved": True, "optimum": 5, "best": 5, "bound": 5}
        run |= dict.fromkeys(("seconds", "cpu_seconds", "memory_mb"), float)
        report = {"status": "passed", "boards": 1, "runs": 1, "mean_gap": 0.4, "render": str}
        report |= dict.fromkeys(("optimal", "ever_optimal", "unproved", "beyond_max_gap"), 0)
        report |= dict.fromkeys(("mean_seconds", "mean_cpu_seconds", "memory_mb"), float)
        report |= {"verdicts": dict.fromkeys(VERDICTS.split(), 0) | {"suboptimal": 1}}
        report |= {"results": [run], "worst": [run]}
        self.expect("exactmirrors judge --json --run 'cat short' row", report)

    def test_missions(self) -> None:
        line = "exactmirrors missions input1.txt"
        scoring = {"mission": 1, "points": 2.5, "alpha": 3, "beta": 5}
        solved = scoring | {"score": 2.5, "reachable": True, "verified": True}
        missions = [solved, {"mission": 2, "score": 0}]
        self.expect(
            f"{line} --json --table table --verify",
            {"total": 2.5, "full": 12.5, "missions": missions},
            code=1,
        )
        self.expect(f"{line} --json --table hard", {"missions": [{"reachable": False}]}, code=1)
        self.assertIn("beta undecided", self.output(f"{line} --table hard --time-limit 0", 3))
        undecided = {"missions": [{"reachable": None}]}
        self.expect(f"{line} --json --table hard --time-limit 0", undecided, code=3)

    def test_the_other_commands(self) -> None:
        self.expect("exactmirrors batch row", {"board": "row", "fingerprint": FINGERPRINT})
        self.expect("exactmirrors batch - <row", {"board": "-", "strength": 5})
        board = {"family": "open", "seed": "2", "rows": [str], "holes": [[int, int]]}
        self.expect(
            "exactmirrors generate --json --family open --size 1x2 --seed 2 --holes 1", board
        )
        self.expect("exactmirrors trace --json --format box box", {"exits": [4, 3, 2, 1]})
        # With no trap the count is the Catalan number 14.
        self.expect(
            "exactmirrors lattice --json --modulus 11 traps", {"count": "3", "modulus": "11"}
        )

    def test_the_checker(self) -> None:
        self.output("exactmirrors --certificate proof row")
        self.assertEqual(self.output("exactmirrors-verify -q -- row - <proof"), "")
        rejected = {"status": "rejected", "message": str, "line": int}
        self.expect("exactmirrors-verify --json holes proof", rejected, code=1)
        self.expect("exactmirrors-verify --json row", {"status": "error"}, code=2)


class Options(WithFiles):
    def test_render_marks_what_only_one_beam_uses(self) -> None:
        line = "exactmirrors render --ascii row"
        self.assertIn("xxxxx", self.output(f"{line} best --against weak"))
        self.assertIn("ooooo", self.output(f"{line} weak --against best"))
        self.output(f"{line} best --against bad", 1)

    def test_a_page_holds_its_mission(self) -> None:
        page = self.output("exactmirrors render --format html --table table --mission 1 row")
        self.assertIn(json.dumps({"number": 1, "points": 2.5, "alpha": 3, "beta": 5}), page)

    def test_a_name_shows_the_recipe(self) -> None:
        self.output(
            "exactmirrors generate --seed 1 --size 3x3 --holes 2 --allow-no-beam --out made"
        )
        self.assertEqual(
            [file.name for file in self.folder.glob("made/*")], ["mixed-3x3-holes2-any-1.txt"]
        )

    @unittest.skipIf(SANITIZED, "a sanitizer needs more memory than any limit")
    def test_a_memory_limit_above_that_of_a_listing(self) -> None:
        self.expect(
            "exactmirrors --backend=sweep count --json --memory-limit 2000 row", {"beams": "1"}
        )

    @unittest.skipIf(SANITIZED, "a sanitizer needs more memory than any limit")
    def test_a_full_listing_names_its_own_limit(self) -> None:
        line = "count --at-least 1 --listing-memory 1 --memory-limit 500"
        said = self.output(f"exactmirrors generate --family open | exactmirrors {line} 2>&1", 3)
        self.assertIn("more than 1 MB; --listing-memory", said)

    def test_an_option_of_another_search_is_taken_at_its_default(self) -> None:
        self.expect("exactmirrors count --gap 0 --json row", {"beams": "1"})

    def test_testlib_may_add_its_own_options(self) -> None:
        self.output("exactmirrors check --protocol testlib -- row best best --testset t --group 1")

    def test_a_stopped_run_keeps_the_certificate(self) -> None:
        self.output("exactmirrors --certificate proof row")
        self.output("exactmirrors --certificate proof --time-limit 0 row", 3)
        self.output("exactmirrors-verify --expect-optimum 5 row proof")

    def test_cmake_declares_the_options_of_the_manual(self) -> None:
        manual = (ROOT / "docs/building.md").read_text()
        documented = set(re.findall(r"^\| `(EXACTMIRRORS_\w+)` \|", manual, re.M))
        declared = set(re.findall(r"^(EXACTMIRRORS_\w+):(?:BOOL|STRING)=", CMAKE_CACHE, re.M))
        # Only scripts/cross sets this one.
        self.assertEqual(documented, declared - {"EXACTMIRRORS_ORIGINS"})


if __name__ == "__main__":
    unittest.main()
