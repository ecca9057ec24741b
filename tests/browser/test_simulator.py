"""Plays the page that `render` makes in headless Chromium, and holds it to `check`."""

import json
import os
import random
import subprocess
import tempfile
import time
import unittest
from pathlib import Path
from typing import Any

from browser import CONTROL, DOWN, ENTER, LEFT, RIGHT, SHIFT, UP, Browser

PROGRAM = os.environ["EXACTMIRRORS_PROGRAM"]
BOARDS = Path(__file__).resolve().parents[2] / "benchmarks" / "boards"
EXAMPLE = BOARDS / "statement" / "example.txt"
BLANK = "0 3\n/...\n.@..\n.|..\n..\\.\n"
CHOICES = "./\\|-"  # in the order of turning
TAB = "\ue004"


def run(*arguments: str | Path, text: str = "") -> subprocess.CompletedProcess[str]:
    command = [PROGRAM, *arguments]
    return subprocess.run(command, input=text, capture_output=True, text=True, errors="replace")


def check(board: Path, answer: str, *options: str) -> Any:
    return json.loads(run("check", "--json", *options, board, "-", text=answer).stdout)


def random_board(chance: random.Random) -> tuple[list[str], list[tuple[int, int]]]:
    height, width = chance.randint(1, 7), chance.randint(1, 7)
    rows = [
        "".join(chance.choices("?./\\|-@", [20, 6, 4, 4, 1, 1, 1], k=width)) for _ in range(height)
    ]
    border = [(x, y) for x in (0, 2 * width) for y in range(1, 2 * height, 2)]
    border += [(x, y) for y in (0, 2 * height) for x in range(1, 2 * width, 2)]
    return rows, chance.sample(border, len(border) * 2 // 3)


class Simulator(unittest.TestCase):
    folder: Path
    browser: Browser

    @classmethod
    def setUpClass(cls) -> None:
        # Not in /tmp, which a Chromium that is a snap cannot see.
        scratch = tempfile.TemporaryDirectory(dir=Path.cwd(), ignore_cleanup_errors=True)
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name)
        cls.browser = Browser(cls.folder)
        cls.addClassCleanup(cls.browser.close)

    def tearDown(self) -> None:
        self.assertEqual(self.browser.errors(), [])

    def open(self, *arguments: str | Path, text: str = "", code: int = 0) -> None:
        page = self.folder / "page.html"
        made = run("render", "-o", page, *arguments, text=text)
        self.assertEqual(made.returncode, code, made.stderr)
        self.browser.open(page)

    def shows(self, **texts: str) -> None:
        self.assertEqual({name: self.browser.text(name) for name in texts}, texts)

    def click(self, points: list[tuple[int, int]], side: int = 4, button: int = 0) -> None:
        """Clicks points of a square board; a hole is clicked just outside the wall."""
        box = self.browser.box("floor")
        unit = box["width"] / (2 * side)
        moved = {0: -0.5, 2 * side: 2 * side + 0.5}
        pixels = [
            (box["x"] + unit * moved.get(x, x), box["y"] + unit * moved.get(y, y))
            for x, y in points
        ]
        self.browser.click_at(pixels, button)

    def test_clicks_reach_the_statements_answers(self) -> None:
        self.open(EXAMPLE, "--mission", "2")
        # Mission 2 has S = 7, alpha = 24 and beta = 29.
        for strength, score in (("20", "3.5"), ("15", "2.6"), ("26", "5.3")):
            answer = EXAMPLE.with_name(f"strength-{strength}.answer").read_text()
            x, y, *rows = answer.split()
            points = [(int(x), int(y))]
            for row, now in enumerate(self.browser.text("answer").split()[2:]):
                for column, (old, new) in enumerate(zip(now, rows[row], strict=True)):
                    turns = (CHOICES.find(new) - CHOICES.find(old)) % len(CHOICES)
                    points += [(2 * column + 1, 2 * row + 1)] * turns
            self.click(points)
            self.shows(answer=answer, strength=strength, score=score)
        self.browser.click("download")
        saved = self.folder / "example.answer"
        deadline = time.monotonic() + 60
        while not (saved.exists() and saved.stat().st_size) and time.monotonic() < deadline:
            time.sleep(0.02)
        self.assertEqual(saved.read_text(), answer)

    def test_history_and_reveal(self) -> None:
        self.open(EXAMPLE)
        self.shows(answer=BLANK, strength="0", score="", best="The proved optimum is 30.")
        self.shows(verdict="Invalid: the beam is absorbed by a block at (3, 3).")
        self.click([(1, 1), (1, 3)], button=2)  # the first cell is fixed
        turned = BLANK.replace(".@", "-@")
        self.shows(answer=turned)
        self.browser.click("reveal")
        self.shows(strength="30")
        optimum = self.browser.text("answer")
        self.assertEqual(check(EXAMPLE, optimum)["strength"], 30)
        steps = [("undo", turned), ("redo", optimum), ("reset", BLANK), ("undo", optimum)]
        for button, answer in steps:
            self.browser.click(button)
            self.shows(answer=answer)

    def test_keyboard_alone(self) -> None:
        self.open(EXAMPLE)
        self.browser.press(TAB * 8)
        self.shows(spoken="Row 1, column 3: free, empty.")
        self.browser.press(f"{UP} {ENTER}{RIGHT}{RIGHT}|{DOWN * 3}{LEFT}-{LEFT * 2}/h")
        answer = EXAMPLE.with_name("strength-20.answer").read_text()
        self.shows(answer=answer, strength="20")
        self.assertIn("Strength 20", self.browser.text("spoken"))
        self.browser.press("u")
        self.browser.press("z", holding=CONTROL)
        self.shows(answer=BLANK.replace("/...", "/.\\|"))
        self.browser.press("uu", holding=SHIFT)
        self.shows(answer=answer)

    def test_typed_fillings_agree_with_check(self) -> None:
        self.open(EXAMPLE, "--mission", "2")
        self.click([(1, 1)])
        chance = random.Random(2)
        for _ in range(3):
            rows = (RIGHT.join(chance.choices(CHOICES, [4, 4, 4, 1, 1], k=4)) for _ in range(4))
            self.browser.press((DOWN + LEFT * 3).join(rows) + UP * 3 + LEFT * 3 + "h")
            found = check(EXAMPLE, self.browser.text("answer"), "--mission", "2")
            self.shows(strength=str(found["strength"]), score=f"{found['score']:.1f}")
            self.assertIn(found.get("reason", "Valid"), self.browser.text("verdict"))

    def test_tracer_agrees_with_check(self) -> None:
        self.open(EXAMPLE)
        chance = random.Random(1)
        path = self.folder / "random.txt"
        cases, expected = [], []
        for _ in range(150):
            rows, holes = random_board(chance)
            size = {"height": len(rows), "width": len(rows[0])}
            lines = [f"{len(rows)} {len(rows[0])}", *rows, str(len(holes))]
            path.write_text("\n".join(lines + [f"{x} {y}" for x, y in holes]))
            filled = [
                "".join(chance.choices(CHOICES, [4, 6, 6, 1, 1])[0] if c == "?" else c for c in row)
                for row in rows
            ]
            alpha = chance.randint(1, 8)
            points = chance.choice([7, 11, 2**31 - 1])
            mission = {"points": points, "alpha": alpha, "beta": alpha + chance.randint(1, 12)}
            answer = "\n".join(["{} {}".format(*holes[0]), *filled])
            found = check(path, answer, *(f"--{key}={value}" for key, value in mission.items()))
            expected.append([found.get(key) for key in ("strength", "score", "reason", "at")])
            cases.append([{**size, "holes": holes}, "".join(filled), mission])
        script = """return arguments[0].map(([board, cells, mission]) => {
            const {strength, reason, at} = Rules.trace(board, cells, board.holes[0]);
            return [strength, Number(Rules.score(mission, strength)), reason, reason && at];
        })"""
        self.assertEqual(self.browser.run(script, cases), expected)
        endings = {(reason, strength % 2) for strength, _, reason, _ in expected}
        self.assertEqual(len(endings), 5, "out, back, and three ways to be absorbed")

    def test_names_stay_text(self) -> None:
        folder = self.folder / "<!--<script><"
        folder.mkdir()
        board = folder / os.fsdecode("script><b>\"'&amp;\\é@data@".encode() + b"\xff.txt")
        board.write_text("1 1\n?\n1\n0 1\n")
        self.open(board)
        self.shows(name=str(board).replace("\udcff", "?"))
        self.click([(1, 1)] * 3, side=1)
        self.shows(strength="1", answer="0 1\n|\n")

    def test_unproved_answer_is_not_called_optimum(self) -> None:
        self.open(BOARDS / "100x100" / "mixed.txt", "--time-limit", "0", code=3)
        self.assertRegex(self.browser.text("best"), r"no beam is stronger than \d+")
        self.assertNotIn("optim", self.browser.run("return document.body.innerText"))
        self.assertGreaterEqual(self.browser.box("floor")["width"], 100 * 17)

    def test_board_without_holes(self) -> None:
        self.open("-", text="1 1\n?\n0\n")
        self.click([(1, 1)], side=1)
        self.browser.press("h")
        self.shows(best="It is proved that this board has no valid beam.", reveal="")
        self.shows(verdict="Invalid: the board has no hole.")

    def test_given_answer_cannot_break_the_rules(self) -> None:
        self.open(EXAMPLE, "-", text="0 1\n..@?\n/@..\n.|..\n..\\.\n")
        self.shows(answer=BLANK.replace(".@", "/@"))
        self.assertIn("the fixed cell '/' was changed", self.browser.text("flaw"))


if __name__ == "__main__":
    unittest.main()
