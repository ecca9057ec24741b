"""`export` with a target at the optimum, and into a folder with a manifest.

The expected optima are those of benchmarks/boards/optima.tsv, which outside solvers proved.
"""

import json
import os
import resource
import shlex
import shutil
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path
from typing import Any

PROGRAM = os.environ["EXACTMIRRORS_PROGRAM"]
TESTS = Path(__file__).resolve().parents[1]
BOARDS = TESTS.parent / "benchmarks/boards"
ROWS = [line.split("\t") for line in (BOARDS / "optima.tsv").read_text().splitlines()[1:]]
SOURCES = {
    "a/x.txt": "statement/example.txt",
    "b/x.txt": "standins/01.txt",
    "dark.txt": "edge/no-beam-wall.txt",
}
OPTIMA = {name: int(row[1]) for name in SOURCES for row in ROWS if row[0] == SOURCES[name]}
HARD = BOARDS / "patterns/room-loops-50x50.txt"
CADICAL = {10: "satisfiable", 20: "unsatisfiable"}


class Exports(unittest.TestCase):
    def setUp(self) -> None:
        self.work = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.out = self.work / "out"
        self.manifest = self.out / "manifest.jsonl"
        for name, source in SOURCES.items():
            (self.work / name).parent.mkdir(exist_ok=True)
            shutil.copy(BOARDS / source, self.work / name)

    def start(self, line: str) -> subprocess.Popen[str]:
        process = subprocess.Popen(
            [PROGRAM, *shlex.split(line)],
            cwd=self.work,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.enterContext(process)
        self.addCleanup(process.kill)
        return process

    def expect(self, line: str, code: int = 0, words: str = "") -> str:
        process = self.start(line)
        output, errors = process.communicate()
        self.assertEqual(process.returncode, code, f"{line}\n{errors}")
        self.assertIn(words, errors, line)
        return output

    def lines(self) -> dict[str, dict[str, Any]]:
        """The manifest by file, which must list each file of the folder exactly once."""
        lines = [json.loads(line) for line in self.manifest.read_text().splitlines()]
        files = {str(path.relative_to(self.out)) for path in self.out.rglob("*") if path.is_file()}
        files -= {"manifest.jsonl", ".manifest.lock"}
        self.assertEqual(sorted(line["file"] for line in lines), sorted(files))
        return {line["file"]: line for line in lines}

    def test_a_word_gives_the_bytes_of_its_number(self) -> None:
        for options in "cnf", "lp --encoding flow", "wcnf --wcnf-2022":
            for name, word, more in (
                ("a/x.txt", "optimum", 0),
                ("a/x.txt", "optimum+1", 1),
                ("dark.txt", "optimum+1", 1),
            ):
                line = f"export --format {options} {name} --target "
                self.assertEqual(
                    self.expect(line + word), self.expect(f"{line}{OPTIMA[name] + more}")
                )

    def test_no_beam_has_no_satisfiable_export(self) -> None:
        self.assertFalse(
            self.expect("export --format cnf --target optimum dark.txt", 1, "no valid beam")
        )
        self.expect(
            "export -q --format cnf --target optimum --out out dark.txt", 0, "no valid beam"
        )
        line = self.lines().pop("dark.txt.trail.optimum+1.cnf")
        self.assertEqual(
            (line["target"], line["optimum"], line["expected"]), (1, 0, "unsatisfiable")
        )

    def test_cadical_agrees_with_the_manifest(self) -> None:
        for target in "optimum", "optimum+1", "19":
            self.expect(f"export --format cnf --target {target} --out out .", 0, "3 of 3 boards")
        self.assertEqual(len(self.lines()), 8)
        for file, line in self.lines().items():
            solved = subprocess.run(
                ["cadical", "-q", self.out / file], capture_output=True, check=False
            )
            self.assertEqual(line["expected"], CADICAL[solved.returncode], file)
            self.assertEqual(line["optimum"], OPTIMA[os.path.normpath(line["board"])])
            text = (self.out / file).read_text()
            self.assertIn(f"\np cnf {line['variables']} {line['constraints']}\n", text)
            alone = f"export --format cnf --target {line['target']} {line['board']}"
            self.assertEqual(text, self.expect(alone))
            if file == "a/x.txt.trail.optimum.cnf":
                (self.work / "solution").write_bytes(solved.stdout)
        decode = "decode --format cnf a/x.txt solution --target"
        self.expect(f"{decode} optimum", 0, "valid: strength 30")
        self.expect(f"{decode} optimum+1", 1, "31")
        (self.work / "solution").write_text("s UNSATISFIABLE\n")
        self.expect(f"{decode} optimum", 1, "a beam of strength 30 exists")

    def test_a_file_is_no_folder(self) -> None:
        self.expect("export --format lp --out dark.txt a", 2, "make the folder: File exists")

    def test_runs_at_once_keep_their_files_and_lines_apart(self) -> None:
        forms = [
            "wcnf",
            "wcnf --wcnf-2022",
            "opb",
            "opb --opb-2024",
            "lp",
            "lp --encoding flow",
            "mps",
        ]
        runs = [self.start(f"export --format {form} --out out a b dark.txt") for form in forms]
        self.assertEqual([run.wait() for run in runs], [0] * len(forms))
        self.assertEqual(len(self.lines()), 3 * len(forms))
        for line in self.lines().values():
            optimum = OPTIMA[line["board"]]
            self.assertEqual((line["target"], line["optimum"]), (None, optimum))
            self.assertEqual(line["expected"], "satisfiable" if optimum else "unsatisfiable")

    def test_a_rewritten_file_gets_a_new_line(self) -> None:
        self.expect("export --format cnf --target 19 --out out a b")
        before = self.manifest.read_text()
        self.expect("export --format cnf --target 19 --out out a")
        self.assertEqual(self.manifest.read_text(), before)
        shutil.copy(self.work / "b/x.txt", self.work / "a/x.txt")
        self.expect("export -q --format cnf --target 19 --out out a", 0, "a different board")
        self.assertEqual(
            [line["expected"] for line in self.lines().values()], ["unsatisfiable"] * 2
        )

    def test_a_bad_board_costs_only_its_own_file(self) -> None:
        (self.work / "a/bad.txt").write_text("2 2\n..\n?x\n")
        self.expect("export --format lp --out out a missing b", 2, "a/bad.txt:3:2: ")
        self.assertEqual(set(self.lines()), {"a/x.txt.trail.lp", "b/x.txt.trail.lp"})
        self.expect("export --format lp --mission 2 --out out b a/x.txt", 2, "mission 2 is 4x4")
        self.assertEqual(self.lines()["a/x.txt.trail.target29.lp"]["target"], 29)

    def test_exports_among_the_boards_are_not_read_as_boards(self) -> None:
        for _ in range(2):
            self.expect("export --format lp --out a a", 0, "1 of 1 board")

    def test_a_stopped_solve_claims_nothing(self) -> None:
        shutil.copy(HARD, self.work / "hard.txt")
        stopped = "export --format lp --time-limit 0 hard.txt"
        self.assertFalse(self.expect(f"{stopped} --target optimum", 3, "not proved"))
        self.expect(f"{stopped} --target optimum+1 --out out", 3, "0 of 1 board")
        self.expect(f"{stopped} --target 5 --out out", 3, "not proved")
        (line,) = self.lines().values()
        self.assertEqual((line["optimum"], line["expected"]), (None, "unknown"))

    def test_a_stopped_solve_keeps_an_earlier_proof_for_the_same_board(self) -> None:
        self.expect("export --format lp --out out a")
        before = self.lines()
        self.expect("export --format lp --time-limit 0 --out out a", 3)
        self.assertEqual(self.lines(), before)
        shutil.copy(BOARDS / "standins/07.txt", self.work / "a/x.txt")
        self.expect("export --format lp --time-limit 0 --out out a", 3)
        self.assertEqual(self.lines()["a/x.txt.trail.lp"]["expected"], "unknown")

    def test_a_signal_leaves_the_finished_files_listed(self) -> None:
        self.expect("export --format lp --out out b")
        for count, options in enumerate(["--target optimum", "--target 5"], 2):
            process = self.start(f"export -v --format lp {options} --out out a {HARD} b")
            assert process.stderr
            self.assertIn("optimum 30, satisfiable", process.stderr.readline())
            time.sleep(0.05)
            process.terminate()
            self.assertEqual(process.wait(), -signal.SIGTERM)
            self.assertEqual(len(self.lines()), count)

    def test_a_failed_write_leaves_the_old_file_and_its_line(self) -> None:
        self.expect("export --format lp --out out a")
        before = self.lines()
        (self.work / "a/x.txt").unlink()
        os.mkfifo(self.work / "a/x.txt")
        process = self.start("export --format lp --out out a/x.txt")
        # The program waits for its board, so the limit is there before it writes.
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (1000, 1000))
        (self.work / "a/x.txt").write_text((BOARDS / "standins/07.txt").read_text())
        self.assertIn("cannot write", process.communicate()[1])
        self.assertEqual((process.returncode, self.lines()), (4, before))

    def test_a_manifest_of_version_1_is_extended(self) -> None:
        """Users keep such folders, so the stored file is never to be rewritten."""
        stored = (TESTS / "stored/manifest-1.jsonl").read_text()
        self.out.mkdir()
        self.manifest.write_text(stored)
        self.expect("export --format mps --out out b")
        self.assertTrue(self.manifest.read_text().startswith(stored))
        self.expect("export --format cnf --target optimum --out out a")
        self.expect("export --format wcnf --wcnf-2022 --out out a dark.txt")
        lines = [json.loads(line) for line in self.manifest.read_text().splitlines()]
        self.assertEqual(len(lines), stored.count("\n") + 1)
        for old in map(json.loads, stored.splitlines()):
            (new,) = (line for line in lines if line["file"] == old["file"])
            for key in old.keys() - {"variables", "constraints"}:
                self.assertEqual(new[key], old[key], key)
            self.assertEqual({type(new["variables"]), type(new["constraints"])}, {int})


if __name__ == "__main__":
    unittest.main()
