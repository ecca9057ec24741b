"""What the benchmark does without the peers: help, refusals, boards, exports and pages."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from harness import exports, pages, plan, process, report, results, rules, verify
from harness.runner import Runner

BENCHMARKS = Path(__file__).resolve().parents[2] / "benchmarks"
LIST_BOARDS = "import sys, harness.plan as p; print(*(b[0] for b in p.schedule(sys.argv[1], 7)))"
INSTALLING = 125


def machine(date: str) -> results.Machine:
    return results.Machine(date, "a processor", 1, 1, ["a version"])


class BenchmarkRun(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        for name in ("mine/a.txt", "mine/b.in", "mine/b.ans", "mine/.c.txt", "mine/more/a.txt"):
            (self.folder / name).parent.mkdir(exist_ok=True)
            (self.folder / name).write_text("1 1\n?\n1\n0 1\n")
        (self.folder / "empty").mkdir()

    def call(self, *command: str | Path) -> subprocess.CompletedProcess[str]:
        environment = os.environ | {
            "PYTHONPATH": str(BENCHMARKS),
            # No folder can be made there, so the exit code shows whether an install began.
            "EXACTMIRRORS_PEERS": "/dev/null/peers",
        }
        return subprocess.run(
            command, cwd=self.folder, env=environment, capture_output=True, text=True, check=False
        )

    def test_help_installs_nothing(self) -> None:
        for words in (["--help"], ["contest", "-h"]):
            done = self.call(BENCHMARKS / "run", *words)
            self.assertEqual((done.returncode, done.stderr), (0, ""))
            self.assertIn("--time-limit", done.stdout)

    def test_a_refusal_installs_nothing(self) -> None:
        for word in ("--no-such-option", "--solvers=nobody", "no-such-board", "empty"):
            self.assertEqual(self.call(BENCHMARKS / "run", word).returncode, 2, word)

    def test_a_folder_stands_for_its_boards(self) -> None:
        self.assertEqual(self.call(BENCHMARKS / "run", "mine").returncode, INSTALLING)
        for word, names in {
            "mine": "extra/a.txt extra/b.in extra/more/a.txt",
            "./mine/more/": "extra/a.txt",
            ".": "extra/mine/a.txt extra/mine/b.in extra/mine/more/a.txt",
            "mine/b.in": "extra/b.in",
            "200x200/dense": "200x200/dense-7.txt",
            "1000x1000": "1000x1000/dense-7.txt",
            "statement": "statement/example.txt",
            str(BENCHMARKS / "boards/statement"): "statement/example.txt",
        }.items():
            done = self.call(sys.executable, "-B", "-c", LIST_BOARDS, word)
            self.assertEqual(done.stdout, f"{names}\n", done.stderr)


class Exports(unittest.TestCase):
    """The part `exports` on one small board, with clasp in the place of RC2."""

    folder: Path

    @classmethod
    def setUpClass(cls) -> None:
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name)
        stopwatch = cls.folder / "stopwatch"
        subprocess.run(["cc", BENCHMARKS / "stopwatch.c", "-o", stopwatch], check=True)

    def measure(
        self, solvers: dict[str, str], limit: float | None = None, baseline: bool = False
    ) -> list[results.Export]:
        """Each solver is a shell command, which gets the export as $0."""
        name, program = "standins/01.txt", Path(os.environ["EXACTMIRRORS_PROGRAM"])
        path = plan.board_path(name)
        runner = Runner(program, name, path, rules.read_board(path), program if baseline else None)
        questions = {
            question: plan.QUESTIONS[question]._replace(solver=("/bin/sh", "-c", command))
            for question, command in solvers.items()
        }
        with (
            mock.patch.object(process, "BUILD", self.folder),
            mock.patch.dict(plan.QUESTIONS, questions, clear=True),
            mock.patch("harness.repeat.MOST_RUNS", 1),
        ):
            return list(exports.measure_exports(runner, limit))

    def test_right_verdicts_are_timed(self) -> None:
        solvers = {"find": "cadical -q $0", "refute": "cadical -q $0", "maximise": "clasp $0"}
        runs = self.measure(solvers, baseline=True)
        self.assertEqual(len({run.title for run in runs}), 12)
        self.assertEqual([run for run in runs if not (run.seconds and run.size)], [])
        self.assertEqual({(run.baseline, run.limit) for run in runs}, {(False, 15), (True, 2)})

    def test_any_other_verdict_is_a_fault(self) -> None:
        for question, command in [
            ("find", "echo s UNSATISFIABLE"),
            ("find", "echo s SATISFIABLE; echo v 1 0"),
            ("refute", "echo s SATISFIABLE"),
            ("refute", "kill -KILL $$"),
            ("maximise", "echo s UNKNOWN"),
        ]:
            measured = results.Results()
            for run in self.measure({question: command}):
                measured.add(run)
            self.assertEqual(len(verify.faults(measured)), len(plan.ENCODINGS), command)

    def test_a_beam_is_traced_again(self) -> None:
        with mock.patch.object(verify, "trace", return_value=17):
            for run in self.measure({"find": "cadical -q $0"}):
                self.assertEqual(run.fault, "claims strength 18, but the beam has 17")

    def test_the_limit_is_no_fault(self) -> None:
        runs = self.measure({"refute": "exec sleep 10"}, limit=0.01)
        self.assertEqual({(run.seconds, run.fault) for run in runs}, {(None, None)})


class Pages(unittest.TestCase):
    def publish(self, *records: results.Record) -> dict[str, str]:
        """The pages that are written, by name."""
        with tempfile.TemporaryDirectory() as folder:
            root, raw = Path(folder), Path(folder) / "results.jsonl"
            (root / "benchmarks").mkdir()
            (root / "docs").mkdir()
            for page in ("docs/benchmarks.md", "README.md"):
                (root / page).write_text(f"{report.BEGIN}{report.END}")
            for record in records:
                results.append(raw, record)
            with mock.patch("harness.plot.draw", return_value=False):
                pages.publish(raw, root)
            texts = {page.name: page.read_text() for page in root.rglob("*.md")}
            return {name: text for name, text in texts.items() if text != report.BEGIN + report.END}

    def test_exports_alone_keep_the_other_pages(self) -> None:
        runs = [
            results.Export(f"hard/{seconds}.txt", "refute", "flow", True, 2, 3000, seconds)
            for seconds in (0.5, 1.5, None)
        ]
        written = self.publish(machine("today"), *runs, results.Part("exports", 4))
        self.assertEqual(list(written), ["exports.md"])
        row = "| hard | `flow` | baseline | 2 s | 2/3 | 1.5 s | limit | 3 kB |"
        self.assertIn(row, written["exports.md"])

    def test_a_figure_stands_on_one_page_with_its_own_date(self) -> None:
        others = [results.Part(part, 1) for part in plan.DEFAULT_PARTS]
        run = results.Solve("hard/1.txt", "baseline-bare-flow-sat", 2)
        bare = results.Part("bare", 2)
        written = self.publish(machine("Monday"), *others, machine("Tuesday"), run, bare)
        for text, names in {
            "--presolve off": {"bare.md"},
            "Tuesday": {"bare.md"},
            "Monday": {"results.md", "each-board.md", "benchmarks.md"},
        }.items():
            self.assertEqual({name for name, page in written.items() if text in page}, names)

    def test_the_headline_figures_come_from_the_results(self) -> None:
        board = "hard/1.txt"
        written = self.publish(
            *(results.Part(part, 1) for part in plan.DEFAULT_PARTS),
            results.Solve(board, "scip", 10, 7, 7, 0.06),
            results.Solve(board, "rc2", 10, 7, 7, 0.03),
            results.Solve(board, "default", 10, 7, 7, 0.002, solving=0.0005, settled_by="sweep"),
            results.Solve(board, "sat", 10, 7, 7, 0.003, solving=0.001, settled_by="presolve"),
            results.Solve("200x200/open-4.txt", "threads", 30, 7, 7, 1),
            results.Solve("200x200/open-5.txt", "threads", 30, 6, 8, 30),
        )
        for text in ("about 2 ms", "15 times as fast", "or 60 times", "10 and 30", "1 of 2 at 200"):
            self.assertIn(text, written["README.md"])
        for text in ("| 15.0× | 15.0× (hard/1) | 60.0× |", "1 by `sweep`", "| 1/1, 0/1 | 25.00% |"):
            self.assertIn(text, written["benchmarks.md"])


if __name__ == "__main__":
    unittest.main()
