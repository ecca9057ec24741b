"""The statistics of `judge --baseline`, and the gate on them."""

import json
import math
import os
import statistics
import subprocess
import tempfile
import unittest
from pathlib import Path
from random import Random
from typing import Any

PROGRAM = os.environ["EXACTMIRRORS_PROGRAM"]
# The 97.5th percentile of Student's t by degrees of freedom, as in any printed table.
T_TABLE = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776, 9: 2.262, 20: 2.086, 39: 2.023}
BOARDS = 40
# Under a sanitizer, the program is slow to start.
COMPARISONS = 25 if "EXACTMIRRORS_FEWER_CASES" in os.environ else 200


class Significance(unittest.TestCase):
    """Board i is a row of 10 + i free cells, with a hole on the left. A flat mirror in the last
    cell is optimal, and each cell sooner loses 2."""

    def setUp(self) -> None:
        self.work = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for folder in "boards", "answers":
            (self.work / folder).mkdir()
        for i in range(BOARDS):
            (self.work / f"boards/{i}.txt").write_text(f"1 {10 + i}\n{'?' * (10 + i)}\n1\n0 1\n")

    def answer(self, board: int, short: int) -> str:
        return f"0 1\n{'.' * (9 + board - short)}|{'.' * short}\n"

    def run_judge(self, *words: str) -> subprocess.CompletedProcess[str]:
        command = [PROGRAM, "judge", *words]
        return subprocess.run(command, cwd=self.work, capture_output=True, text=True, check=False)

    def judge(self, shortfalls: list[int], *words: str) -> subprocess.CompletedProcess[str]:
        for i, short in enumerate(shortfalls):
            (self.work / f"answers/{i}.txt").write_text(self.answer(i, short))
        boards = (f"boards/{i}.txt" for i in range(len(shortfalls)))
        return self.run_judge("--answers", "answers", *words, *boards)

    def compare(
        self, before: list[int], now: list[int], *words: str
    ) -> subprocess.CompletedProcess[str]:
        self.judge(before, "--json", "-o", "before.json")
        return self.judge(now, "--baseline", "before.json", "--no-significant-regression", *words)

    def report(self, before: list[int], now: list[int]) -> Any:
        return json.loads(self.compare(before, now, "--json").stdout)

    def test_values_worked_out_independently(self) -> None:
        random = Random(1)
        for freedom, quantile in T_TABLE.items():
            before, now = ([random.randint(0, 9) for _ in range(freedom + 1)] for _ in range(2))
            changes = [2 * (now[i] - before[i]) / (19 + 2 * i) for i in range(freedom + 1)]
            wins, losses = sum(c < 0 for c in changes), sum(c > 0 for c in changes)
            tail = sum(math.comb(wins + losses, k) for k in range(min(wins, losses) + 1))
            mean, error = (
                statistics.mean(changes),
                statistics.stdev(changes) / math.sqrt(freedom + 1),
            )
            report = self.report(before, now)
            self.assertAlmostEqual(report["p_value"], min(1, 2 * tail / 2 ** (wins + losses)))
            self.assertAlmostEqual(report["mean_gap_change"], mean)
            low, high = report["mean_gap_change_interval"]
            self.assertAlmostEqual((mean - low) / error, quantile, 3)
            self.assertAlmostEqual((high - mean) / error, quantile, 3)

    def test_too_little_to_tell(self) -> None:
        one = self.report([0], [1])
        self.assertEqual((one["p_value"], one["mean_gap_change_interval"]), (1, None))
        ties = self.report([1] * 9, [1] * 9)
        self.assertEqual((ties["p_value"], ties["mean_gap_change_interval"]), (1, [0, 0]))

    def test_the_sentence_and_the_gate(self) -> None:
        collapse = [0] * 30 + [9 + i for i in range(30, 40)]
        for now, code, change, sentence in (
            ([2, 0] * 5, 0, "unclear", "there is no difference beyond chance"),
            ([2] * 6, 1, "worse", "6 losses (sign test, p = 0.031)"),
            ([0] * 20, 0, "better", "it is better than the baseline, beyond chance"),
            ([2, 2, 2, 0] * 10, 1, "worse", "it is worse than the baseline, beyond chance"),
            (collapse, 1, "mixed", "it is mixed"),
            ([9] * 5, 1, "worse", "it is worse than the baseline, beyond chance"),
            ([1] * 5, 1, "unclear", "needs six different boards"),
        ):
            run = self.compare([1] * len(now), now)
            self.assertEqual(run.returncode, code)
            self.assertIn(sentence, run.stdout)
            self.assertEqual(self.report([1] * len(now), now)["change"], change)

    def test_a_gate_does_not_pass_on_few_of_the_baselines_boards(self) -> None:
        self.judge([1] * 20, "--json", "-o", "before.json")
        for gate in "--no-regression", "--no-significant-regression":
            for boards, code in (10, 0), (9, 1):
                run = self.judge([1] * boards, "--baseline", "before.json", gate)
                self.assertEqual(run.returncode, code)
                self.assertEqual("fewer than half" in run.stdout, code == 1)

    def test_the_sign_test_leaves_out_boards_with_more_runs_in_one_version(self) -> None:
        """A program that is lucky once in four runs is mostly below its own mean, and as good."""
        for i in range(BOARDS):
            for seed, short in enumerate([0, 4, 4]):
                (self.work / f"answers/{i}.{seed}.out").write_text(self.answer(i, short))
        self.judge([4] * BOARDS, "--json", "-o", "before.json")
        for path in self.work.glob("answers/*.out"):
            path.unlink()
        now = [4 * (i % 4 > 0) for i in range(BOARDS)]
        run = self.judge(now, "--json", "--baseline", "before.json", "--no-significant-regression")
        report = json.loads(run.stdout)
        self.assertEqual((run.returncode, report["losses"], report["change"]), (0, 30, "unclear"))

    def test_copies_of_a_board_are_runs_on_one(self) -> None:
        for i in range(6):
            (self.work / f"boards/{i}.txt").write_text(f"1 10\n{'?' * 10}\n1\n0 1\n")
        boards = [f"boards/{i}.txt" for i in range(6)]
        for answer, words in ("|.........", ["-o", "old"]), (".........|", ["--baseline", "old"]):
            (self.work / "answer").write_text(f"0 1\n{answer}\n")
            run = self.run_judge("--json", "--run", "cat answer", *words, *boards)
        report = json.loads(run.stdout)
        keys = "runs", "wins", "ties", "not_compared", "p_value", "change"
        self.assertEqual([report[key] for key in keys], [6, 1, 0, 0, 1, "unclear"])

    def test_a_random_program_seldom_fails_against_itself(self) -> None:
        failures = 0
        for seed in range(COMPARISONS):
            random = Random(seed)
            before, now = ([random.randint(0, 9) for _ in range(20)] for _ in range(2))
            failures += {0: 0, 1: 1}[self.compare(before, now).returncode]
        self.assertLessEqual(failures, 0.08 * COMPARISONS)

    def test_a_slight_loss_on_most_boards_and_a_great_one_on_a_fifth_are_caught(self) -> None:
        for seed in range(COMPARISONS // 20):
            random = Random(seed)
            before, noisy = ([random.randint(0, 2) for _ in range(BOARDS)] for _ in range(2))
            slight = [short + (random.random() < 0.7) for short in before]
            great = [9 + i if i % 5 == 0 else short for i, short in enumerate(noisy)]
            self.assertEqual(self.compare(before, slight).returncode, 1)
            self.assertEqual(self.compare(before, great).returncode, 1)

    def test_the_gate_needs_a_baseline(self) -> None:
        run = self.judge([0], "--no-significant-regression")
        self.assertEqual(run.returncode, 2)
        self.assertIn("--no-significant-regression needs --baseline", run.stderr)


if __name__ == "__main__":
    unittest.main()
