"""`missions --run`, and the folder in which `missions --out` gathers the user's own answers."""

import json
import os
import shutil
import signal
import subprocess
import time
import unittest
from random import Random
from typing import Any

from rows import row_answer, row_board, row_strength
from shell import PROGRAM, ROOT, InFolder

# Mission m has 100 + m cells. Its alpha is 100 and its beta 200, which 101 cells can reach.
MISSIONS = 1, 2, 3
MISSIONS_LINE = "exactmirrors missions --table table boards"
# It prints the file that is named after the board's width and the seed, notes that it has, and then
# does what the file beside that one says.
RUN = "read h w; cat given/$w.{seed} && echo $w.{seed} >>log; . given/$w.{seed}.then"
SEEDS = range(2 if "EXACTMIRRORS_FEWER_CASES" in os.environ else 6)


class WithMissions(InFolder):
    def setUp(self) -> None:
        super().setUp()
        self.write("table", "mission,points,alpha,beta\n1,10,100,200\n2,10,100,200\n3,10,100,200\n")
        for mission in MISSIONS:
            self.write(f"boards/{mission}.in", row_board(100 + mission))

    def write(self, name: str, text: str) -> None:
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_text(text)

    def give(self, seed: int, mirrors: list[int], then: str = "") -> None:
        for mission, mirror in zip(MISSIONS, mirrors, strict=True):
            self.write(f"given/{100 + mission}.{seed}", row_answer(100 + mission, mirror))
            self.write(f"given/{100 + mission}.{seed}.then", then)

    def score(self, options: str = "", code: int = 1) -> str:
        return self.output(f"{MISSIONS_LINE} --run '{RUN}' {options}", code)

    def report(self, options: str = "", code: int = 1) -> Any:
        return json.loads(self.score(f"--json {options}", code))

    def kept(self) -> list[int]:
        paths = (self.folder / f"out/output0{mission}.txt" for mission in MISSIONS)
        return [row_strength(path.read_text()) if path.exists() else 0 for path in paths]

    def visible(self) -> list[str]:
        return self.output("ls out").split()


class Scoring(WithMissions):
    def test_the_best_run_is_scored_in_points(self) -> None:
        """Strength 49 scores 10 * 3/5 * 49/100, and 149 scores 10 * (3/5 + 2/5 * 49/100)."""
        self.give(1, [25, 101, 0])
        self.give(2, [75, 25, 0])
        rows = [
            {"strength": 149, "score": 7.9, "seed": "2", "failed": 0, "possible": 10.0},
            {"strength": 201, "score": 10.0, "seed": "1", "reachable": True},
            {"strength": 0, "score": 0.0, "seed": None, "failed": 2, "reason": str},
        ]
        report = {"total": 17.9, "mean_total": 11.85, "possible": 30.0, "missions": rows}
        self.expect(f"{MISSIONS_LINE} --json --run '{RUN}' --repeat 2", report, code=1)
        text = self.score("--repeat 2")
        self.assertIn("invalid: the beam is absorbed by the border", text)
        self.assertIn("total 17.9 of 30\n", text)
        self.assertEqual(self.report("--seed 2")["total"], 10.8)
        self.give(1, [101, 101, 101])
        self.assertEqual(self.report("", 0)["status"], "full")

    def test_a_board_may_allow_less_than_full_marks(self) -> None:
        self.write(
            "table", "mission,points,alpha,beta\n1,10,101,301\n2,10,1,2\n3,10,1,2\n4,5,1,2\n"
        )
        self.give(1, [51, 9, 9])
        text = self.score()
        self.assertRegex(text, r" 101 +101 +301 +6.0 +10.0 +8.0  beta unreachable\n")
        self.assertIn("total 26.0 of 35\nthe boards allow 28.0\n", text)
        text = self.score("--solve-time-limit 0")
        self.assertRegex(text, r" 10.0 +<=\d.*\n(.*\n)*the boards allow at most ")

    def test_the_limits_are_the_programs_and_a_failure_is_said(self) -> None:
        self.give(1, [9, 9, 9], "sleep 60")
        self.give(2, [5, 5, 5])
        text = self.score("--repeat 2 --time-limit 1 --jobs 3 --out out")
        self.assertEqual(text.count("1 of 2 runs failed, the first as timeout"), 3)
        self.assertRegex(text, r"\n +1 +9 .* 17  improved from 0; seed 2")
        self.assertEqual(self.report("--seed 2 --memory-limit 1")["total"], 0)

    def test_refusals(self) -> None:
        self.write("out/output02.txt", row_board(5))
        for options, cause in (
            ("--run true --answers boards", "either --run or --answers"),
            ("--repeat 2", "--repeat goes with --run"),
            ("--run true --out other --certificates", "goes with the solver's answers"),
            ("--run 'touch ran' --out out", "would overwrite a board"),
        ):
            self.assertIn(cause, self.output(f"{MISSIONS_LINE} {options} 2>&1", 2))
        self.assertFalse((self.folder / "ran").exists())


class Gathering(WithMissions):
    def test_the_table_says_which_improved(self) -> None:
        self.give(1, [5, 5, 0])
        self.assertIn("kept in out: 1.0 of 30, with 2 improved", self.score("--out out"))
        self.assertEqual(self.visible(), ["output01.txt", "output02.txt"])
        self.give(1, [6, 4, 1])
        rows = self.report("--out out")["missions"]
        found = [(row["kept_before"], row["kept"], row["improved"]) for row in rows]
        self.assertEqual(found, [(9, 11, True), (9, 9, False), (0, 1, True)])
        self.assertNotIn("improved", self.score("--out out"))
        self.assertEqual((self.kept(), len(self.visible())), ([11, 9, 1], 3))

    def test_answers_are_gathered_in_the_plain_format(self) -> None:
        self.write("mine/1.out", "\ufeff" + row_answer(101, 7).replace("\n", "\r\n"))
        self.write("mine/2.out", row_answer(102, 3))
        self.write("mine/2.second.out", row_answer(102, 4))
        self.write("out/output03.txt", "\ufeff" + row_answer(103, 8))
        self.write("out/solved/output01.txt", row_answer(101, 101))
        text = self.output(f"{MISSIONS_LINE} --answers mine --lenient --out out", 1)
        self.assertIn("improved from 0; the strongest is mine/2.second.out", text)
        self.assertEqual(self.kept(), [13, 7, 15])

    def test_another_boards_answer_is_set_aside_and_comes_back(self) -> None:
        """The first answer is valid on both boards, and the second only on the free one."""
        fixed = row_board(101).replace("?????", "????|", 1)
        for board, mirror, kept in (fixed, 5, 9), (row_board(101), 7, 13), (fixed, 0, 9):
            self.write("boards/1.in", board)
            self.give(1, [mirror, 0, 0])
            self.score("--out out")
            self.assertEqual(self.kept(), [kept, 0, 0])
        self.write("boards/1.in", row_board(101))
        self.score("--out out")
        self.assertEqual(self.kept(), [13, 0, 0])

    def test_the_solvers_answers_are_not_taken_for_the_users(self) -> None:
        self.give(1, [5, 5, 5])
        self.score("--out out")
        self.assertIn("gathers your own", self.output(f"{MISSIONS_LINE} --out out 2>&1", 2))
        self.assertEqual(self.kept(), [9, 9, 9])
        self.output(f"{MISSIONS_LINE} --out solved")
        self.assertIn("3 of those came there in another way", self.score("--out solved"))

    def test_only_what_is_given_is_scored(self) -> None:
        self.give(1, [51, 51, 51])
        self.score("--out mine/out")
        self.write("mine/1.out", row_answer(101, 1))
        line = "exactmirrors missions --table table --answers mine --out mine/out boards/1.in"
        text = self.output(line, 1)
        self.assertRegex(text, r"\n +1 +1 .* 101\n +2 .* -  no board\n")
        self.assertIn("for the boards given: 6.0 of 10, as before", text)

    def test_a_stored_folder_goes_on(self) -> None:
        shutil.copytree(ROOT / "tests/stored/gathered-1", self.folder / "out")
        self.give(1, [6, 1, 0])
        self.score("--out out")
        self.assertEqual((self.kept(), len(self.visible())), ([11, 9, 0], 2))


class Sequences(WithMissions):
    def start(self, *words: str) -> subprocess.Popen[bytes]:
        """The workers share standard error, so it ends only when the last of them has."""
        return subprocess.Popen(
            [PROGRAM, "missions", "-q", "--table", "table", "--out", "out", "boards", *words],
            cwd=self.folder,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            start_new_session=True,
        )

    def logged(self) -> list[str]:
        return (self.folder / "log").read_text().split()

    def step(self, random: Random, first: int, height: int) -> None:
        """Two commands run at once. The second may be stopped, or killed with its group."""
        stop = random.choice([None, signal.SIGINT, signal.SIGTERM, signal.SIGKILL, signal.SIGKILL])
        for seed in range(first, first + 4):
            mirrors = [random.randint(0, height) for _ in MISSIONS]
            hangs = stop and seed == first + 3
            self.give(seed, mirrors, "sleep 60" if hangs else random.choice(["", "", "exit 3"]))
        awaited = len(self.logged()) + random.randint(0, 4)
        words = "--run", RUN, "--repeat", "2", "--jobs", str(random.randint(1, 3)), "--seed"
        with self.start(*words, str(first)) as one, self.start(*words, str(first + 2)) as other:
            while stop and len(self.logged()) < awaited:
                time.sleep(0.001)
            if stop:
                os.killpg(other.pid, stop)
            self.assertEqual([one.communicate()[1], other.communicate()[1]], [b"", b""])

    def test_a_stop_says_where_to_go_on(self) -> None:
        """The shell notes its process, becomes the command, and is stopped by the fourth run."""
        self.give(7, [5, 5, 5])
        self.give(8, [6, 6, 6], "kill $(cat parent); sleep 60")
        line = f"echo $$ >parent; exec {MISSIONS_LINE} --run '{RUN}' --seed 7 --repeat 9 --out out"
        text = self.output(line, -signal.SIGTERM)
        self.assertIn("after 1 run on every board; --seed 8 goes on", text)
        self.assertEqual(self.kept(), [11, 9, 9])

    def test_the_folder_always_holds_the_strongest_answer_given(self) -> None:
        for seed in SEEDS:
            random = Random(seed)
            self.output("rm -rf out given; : >log")
            for step in range(10):
                self.step(random, 4 * step, 10 * step + 10)
                logged = [0] * len(MISSIONS)
                for name in self.logged():
                    place, text = int(name[:3]) - 101, (self.folder / "given" / name).read_text()
                    logged[place] = max(logged[place], row_strength(text))
                for mission, least, kept in zip(MISSIONS, logged, self.kept(), strict=True):
                    # A program may be ended between printing an answer and noting that.
                    given = self.folder.glob(f"given/{100 + mission}.*")
                    self.assertIn(kept, {row_strength(path.read_text()) for path in given})
                    self.assertGreaterEqual(kept, least, (seed, step, mission))
                self.assertEqual(len(self.visible()), sum(kept > 0 for kept in self.kept()))


if __name__ == "__main__":
    unittest.main()
