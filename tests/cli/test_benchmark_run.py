"""What benchmarks/run does before it needs the peers: help, refusals, and finding the boards."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

BENCHMARKS = Path(__file__).resolve().parents[2] / "benchmarks"
LIST_BOARDS = "import sys, harness.plan as p; print(*(b[0] for b in p.schedule(sys.argv[1], 7)))"
INSTALLING = 125


class BenchmarkRun(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        for name in ("mine/a.txt", "mine/b.in", "mine/b.ans", "mine/.c.txt", "mine/more/a.txt"):
            (self.folder / name).parent.mkdir(exist_ok=True)
            (self.folder / name).write_text("1 1\n?\n1\n0 1\n")
        # This installer fails at once, so the exit code shows whether it was called.
        (self.folder / "bin").mkdir()
        (self.folder / "bin/micromamba").write_text("#!/bin/sh\nexit 1\n")
        (self.folder / "bin/micromamba").chmod(0o755)

    def call(self, *command: str | Path) -> subprocess.CompletedProcess[str]:
        environment = os.environ | {
            "PATH": f"{self.folder}/bin:{os.environ['PATH']}",
            "PYTHONPATH": str(BENCHMARKS),
            "EXACTMIRRORS_PEERS": str(self.folder / "peers"),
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
        for word in ("--no-such-option", "--solvers=nobody", "no-such-board", "bin"):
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


if __name__ == "__main__":
    unittest.main()
