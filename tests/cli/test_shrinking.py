"""`judge --shrink`, on programs with planted faults."""

import json
import os
import shutil
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path
from random import Random
from typing import Any

PROGRAM = Path(os.environ["EXACTMIRRORS_PROGRAM"])
PLANTED = PROGRAM.with_name("tests") / "planted"
# For each fault: its verdict, and a family whose board of seed 0 shows it.
FAULTS = {
    "never-returns": ("suboptimal", "mixed"),
    "first-hole": ("suboptimal", "mixed"),
    "misreads": ("invalid", "mixed"),
    "crashes": ("crash", "dense"),
    "slow": ("timeout", "rooms"),
}
# The bug that is wanted, another one, and what the reason for the first has.
TWO_BUGS = [
    ("kill -SEGV $$", "exit 3", "signal 11"),
    ("exit 4", "exit 3", "exit code 4"),
    ("exit 4", "./absent", "exit code 4"),
    ("SOLVE | sed '1s/.*/0 0/'", "echo debug; SOLVE", "the entry is not a hole"),
    ("SOLVE | sed '$d'", "SOLVE | sed '2s/$/./'", "rows of cells"),
    ("echo IndexError: $w >&2; exit 1", "echo ValueError: $w >&2; exit 1", "IndexError"),
]
TWO_BUGS += [
    (ending.format("wanted"), ending.format("other"), "wanted")
    for ending in (
        "echo 'p: {}.c:5: main: Assertion 0 failed.' >&2; exit 134",
        "echo \"terminate called after throwing an instance of '{}'\" >&2; exit 134",
        "echo 'File \"{}.py\", line 5' >&2; exit 1",
        "echo 'SUMMARY: AddressSanitizer: {}' >&2; exit 1",
    )
]
SEEDS = range(3)
# Under a sanitizer, the program is slow to start, and one fault takes it through the same code.
if "EXACTMIRRORS_FEWER_CASES" in os.environ:
    FAULTS = {"misreads": FAULTS["misreads"]}
    TWO_BUGS, SEEDS = TWO_BUGS[3::2], range(1)


class Shrinking(unittest.TestCase):
    def setUp(self) -> None:
        self.work = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.run_program("generate", "-o", "board.txt")

    def run_program(self, *words: str) -> subprocess.CompletedProcess[str]:
        environment = {**os.environ, "LC_ALL": "C"}
        return subprocess.run(
            [PROGRAM, *words],
            cwd=self.work,
            env=environment,
            capture_output=True,
            text=True,
            check=False,
        )

    def judge(self, command: str, *words: str) -> Any:
        return json.loads(self.run_program("judge", "--json", "--run", command, *words).stdout)

    def shrink(self, command: str, *words: str) -> Any:
        return self.judge(command, "--shrink", "small.txt", *words, "board.txt")["shrunk"]

    def size_in_file(self) -> list[int]:
        return [int(word) for word in (self.work / "small.txt").read_text().split()[:2]]

    def test_each_fault_is_shrunk_and_still_shows(self) -> None:
        for fault, (verdict, family) in FAULTS.items():
            with self.subTest(fault):
                self.run_program("generate", "--family", family, "-o", "board.txt")
                command, limit = f"{PLANTED} {fault}", "0.2" if fault == "slow" else "60"
                shrunk = self.shrink(command, "--time-limit", limit)
                self.assertEqual((shrunk["verdict"], shrunk["stopped_by"]), (verdict, None))
                self.assertLessEqual(shrunk["height"] * shrunk["width"], 16)
                self.assertLessEqual(shrunk["runs"], 2000)
                self.assertEqual(self.size_in_file(), [shrunk["height"], shrunk["width"]])
                (again,) = self.judge(command, "--time-limit", limit, "small.txt")["results"]
                for key in "verdict", "strength", "optimum":
                    self.assertEqual(again[key], shrunk[key])
                self.assertGreater(shrunk["optimum"], 0)

    def test_it_shows_progress_and_draws_both_beams(self) -> None:
        command = f"{PLANTED} never-returns"
        run = self.run_program("judge", "--run", command, "--shrink", "small.txt", "board.txt")
        self.assertEqual(run.returncode, 0)
        self.assertRegex(run.stderr, r"shrinking: \d+x\d+ after \d+ runs\n")
        self.assertRegex(
            run.stdout, r"(?s)as small.txt\n.*your beam:.*out at.*an optimal beam:.*sent back"
        )

    def test_the_worst_board_is_the_one_shrunk(self) -> None:
        (self.work / "worst.txt").write_text("1 3\n???\n2\n0 1\n1 0\n")  # 2 of 5
        report = self.judge(
            f"{PLANTED} never-returns", "--shrink", "small.txt", "board.txt", "worst.txt"
        )
        self.assertEqual(report["shrunk"]["from"], "worst.txt")

    def test_every_run_is_counted_and_the_limit_holds(self) -> None:
        shrunk = self.shrink(
            f"echo >>runs; {PLANTED} misreads", "--shrink-runs", "9", "--keep", "kept"
        )
        self.assertEqual((shrunk["runs"], shrunk["stopped_by"]), (9, "runs"))
        self.assertEqual(len((self.work / "runs").read_text()), 1 + 9)
        self.assertEqual(self.size_in_file(), [shrunk["height"], shrunk["width"]])
        self.assertLess(shrunk["width"], 20)
        self.assertEqual(len((self.work / "kept/board.txt.out").read_text().splitlines()), 1 + 9)

    def test_a_signal_keeps_the_smallest_so_far(self) -> None:
        for number in signal.SIGINT, signal.SIGKILL:
            (self.work / "small.txt").unlink(missing_ok=True)
            command = "head -n 1 | grep -q '^9 ' || sleep 60; exit 3"
            words = [
                PROGRAM,
                "judge",
                "--json",
                "--run",
                command,
                "--shrink",
                "small.txt",
                "board.txt",
            ]
            with subprocess.Popen(
                list(map(str, words)),
                cwd=self.work,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                text=True,
            ) as process:
                assert process.stderr
                self.assertIn("shrinking: 9x10", process.stderr.readline())
                process.send_signal(number)
                output, _ = process.communicate(timeout=30)
            self.assertEqual(process.returncode, -number)
            self.assertEqual(self.size_in_file()[0], 9)
            self.assertLessEqual(self.size_in_file()[1], 10)
            if number == signal.SIGINT:
                self.assertEqual(json.loads(output)["shrunk"]["stopped_by"], "signal")

    def test_a_failure_by_chance_is_not_trusted(self) -> None:
        """It always crashes with four rows or more, and on every third run whatever the board."""
        command = (
            "echo >>runs; cat >in; read -r height _ <in; "
            f'[ $(($(wc -l <runs) % 3)) != 0 ] && [ "$height" -lt 4 ] || exit 3; {PROGRAM} -q in'
        )
        shrunk = self.shrink(command)
        self.assertEqual((shrunk["height"], shrunk["width"]), (4, 1))

    def test_a_failure_that_never_comes_back_is_not_shrunk(self) -> None:
        shrunk = self.shrink(f"if [ -e ran ]; then {PROGRAM} -q; else : >ran; exit 3; fi")
        self.assertEqual((shrunk["stopped_by"], shrunk["verdict"]), ("not_repeated", "crash"))
        self.assertEqual(self.size_in_file(), [9, 20])

    def test_the_first_of_two_bugs_is_kept(self) -> None:
        """The wanted bug shows from 12 columns on, and another one takes over below 3 rows."""
        solve = f"{PROGRAM} -q in"
        for wanted, other, reason in TWO_BUGS:
            with self.subTest(wanted):
                command = (
                    f"cat >in; read -r h w <in; if [ $h -lt 3 ]; then {other}; "
                    f"elif [ $w -ge 12 ]; then {wanted}; else SOLVE; fi"
                )
                shrunk = self.shrink(command.replace("SOLVE", solve), "--shrink-runs", "90")
                self.assertEqual((shrunk["height"], shrunk["width"]), (3, 12))
                self.assertIn(reason, shrunk["reason"])

    def test_a_failure_in_three_runs_of_ten_is_shrunk(self) -> None:
        """It needs four columns. The program's luck is drawn here, so that it can be repeated."""
        command = (
            "echo >>runs; cat >in; read -r _ width <in; "
            f'[ $width -ge 4 ] && [ -e "bad/$(wc -l <runs)" ] && exit 7; {PROGRAM} -q in'
        )
        for seed in SEEDS:
            random = Random(seed)
            shutil.rmtree(self.work / "bad", ignore_errors=True)
            (self.work / "bad").mkdir()
            (self.work / "runs").write_text("")
            for run in range(1, 500):
                if random.random() < 0.3:
                    (self.work / f"bad/{run}").touch()
            shrunk = self.shrink(command, "--repeat", "20", "--shrink-runs", "300")
            self.assertLessEqual(shrunk["height"] * shrunk["width"], 16)
            self.assertGreaterEqual(shrunk["width"], 4)

    def test_a_board_that_got_no_smaller_is_not_called_shrunk(self) -> None:
        command = f"cmp -s - board.txt && exit 3; {PROGRAM} -q"
        words = "--shrink", "small.txt", "--shrink-runs", "20", "board.txt"
        shown = self.run_program("judge", "--run", command, *words).stdout
        self.assertIn("could not make board.txt smaller than 9x20", shown)
        self.assertNotIn("shrunk", shown)
        self.assertFalse(self.judge(command, *words)["shrunk"]["smaller"])

    def test_it_stops_once_the_program_is_gone(self) -> None:
        for command, ending, reason in (
            ("./program", "exit 3", "exit code 3"),
            ("cat program >copy || exit 2; . ./copy", "exit 2", "exit code 2"),
            ("./program | cat", "exit 0", "the answer is empty"),
        ):
            (self.work / "program").write_text(f"read h w; [ $w = 20 ] || rm program; {ending}")
            (self.work / "program").chmod(0o755)
            shrunk = self.shrink(command)
            self.assertEqual((shrunk["stopped_by"], self.size_in_file()), ("changed", [9, 20]))
            self.assertEqual(shrunk["reason"], reason)

    def test_a_command_that_cannot_start_is_not_shrunk(self) -> None:
        run = self.run_program("judge", "--run", "./absent", "--shrink", "small.txt", "board.txt")
        self.assertIn("nothing to shrink: the command could not be started", run.stdout)
        self.assertFalse((self.work / "small.txt").exists())

    def test_the_failing_seed_is_kept(self) -> None:
        shrunk = self.shrink(f"[ {{seed}} != 2 ] && {PROGRAM} -q || exit 3", "--repeat", "3")
        self.assertEqual((shrunk["seed"], shrunk["height"], shrunk["width"]), (2, 1, 1))

    def test_with_no_failure_nothing_is_written(self) -> None:
        self.assertIsNone(self.shrink(f"{PROGRAM} -q"))
        self.assertFalse((self.work / "small.txt").exists())

    def test_refusals(self) -> None:
        before = (self.work / "board.txt").read_text()
        for words, cause in (
            ("--run true --shrink board.txt", "would overwrite a board"),
            ("--run true --shrink -", "needs a regular file"),
            ("--run true --shrink same -o same", "need two files"),
            ("--run true --shrink same --save same", "need two files"),
            ("--answers . --shrink small.txt", "--shrink goes with --run"),
        ):
            run = self.run_program("judge", *words.split(), "board.txt")
            self.assertEqual((run.returncode, run.stdout), (2, ""))
            self.assertIn(cause, run.stderr)
        self.assertEqual((self.work / "board.txt").read_text(), before)


if __name__ == "__main__":
    unittest.main()
