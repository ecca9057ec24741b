"""Plays the page that `render` makes in a headless browser, and holds it to `check`."""

import json
import os
import random
import unittest
from fractions import Fraction

from browser import BROWSER
from selenium.webdriver import Keys
from simulator import BLANK, BOARDS, EXAMPLE, STAND_IN, OnSimulator, check, run

CHOICES = "./\\|-"  # in the order of turning
TAB, BACKSPACE, ENTER = Keys.TAB, Keys.BACKSPACE, Keys.ENTER
SHIFT, CONTROL = Keys.SHIFT, Keys.CONTROL
LEFT, UP, RIGHT, DOWN = Keys.LEFT, Keys.UP, Keys.RIGHT, Keys.DOWN


def random_board(chance: random.Random) -> tuple[list[str], list[tuple[int, int]]]:
    height, width = chance.randint(1, 7), chance.randint(1, 7)
    rows = [
        "".join(chance.choices("?./\\|-@", [20, 6, 4, 4, 1, 1, 1], k=width)) for _ in range(height)
    ]
    border = [(x, y) for x in (0, 2 * width) for y in range(1, 2 * height, 2)]
    border += [(x, y) for y in (0, 2 * height) for x in range(1, 2 * width, 2)]
    return rows, chance.sample(border, len(border) * 2 // 3)


class Simulator(OnSimulator):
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
        self.assertEqual(self.browser.downloaded("example.answer").decode(), answer)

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
        self.browser.expose("Rules")
        self.assertEqual(self.browser.run(script, cases), expected)
        endings = {(reason, strength % 2) for strength, _, reason, _ in expected}
        self.assertEqual(len(endings), 5, "out, back, and three ways to be absorbed")

    def test_names_stay_text(self) -> None:
        board = self.folder / os.fsdecode("<!--<script><b>\"'&amp;\\é@data@".encode() + b"\xff.txt")
        board.write_text("1 1\n?\n1\n0 1\n")
        self.open(board)
        self.shows(name=board.name.replace("\udcff", "?"))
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
        self.shows(best="It is proved that this board has no valid beam.")
        self.shows(verdict="Invalid: the board has no hole.")
        script = "return [...document.querySelectorAll('button:disabled')].map((node) => node.id)"
        self.assertEqual(self.browser.run(script), ["copy", "download"])

    def test_given_answer_cannot_break_the_rules(self) -> None:
        self.open(EXAMPLE, "-", text="0 1\n..@?\n/@..\n.|..\n..\\.\n")
        self.shows(answer=BLANK.replace(".@", "/@"))
        self.assertIn("the fixed cell '/' was changed", self.browser.text("flaw"))

    def test_reload_keeps_the_work_and_its_history(self) -> None:
        self.open(EXAMPLE)
        self.click([(1, 3), (0, 7)])
        work = BLANK.replace(".@", "/@").replace("0 3", "0 7")
        self.browser.reload()
        self.shows(answer=work, status="Your earlier work is back. Reset starts again.")
        self.browser.click("reveal")
        self.browser.reload()
        self.browser.click("undo")
        self.shows(answer=work)
        self.browser.click("reset")
        self.browser.reload()
        self.shows(answer=BLANK, status="")

    def test_work_is_kept_by_the_boards_contents(self) -> None:
        self.open(EXAMPLE)
        self.click([(1, 3)])
        self.open("-", text=EXAMPLE.read_text().replace("/.??", "..??"))
        self.shows(answer=BLANK.replace("/", "."))
        given = EXAMPLE.with_name("strength-20.answer")
        self.open(EXAMPLE, given)
        self.shows(answer=given.read_text())
        lines = EXAMPLE.read_text().splitlines()
        self.open("-", text="\r\n".join(lines[:6] + lines[:5:-1]))  # the holes in reverse
        self.shows(answer=BLANK.replace(".@", "/@"))

    def test_damaged_or_full_storage(self) -> None:
        self.open(EXAMPLE)
        self.click([(1, 3)])
        for value in ("[{", "7", "[{}]", '[{"entry": [1, 1], "rows": ["@@@"]}]'):
            self.browser.run("localStorage.setItem(localStorage.key(0), arguments[0])", value)
            self.browser.reload()
            self.shows(answer=BLANK)
        self.browser.run("""localStorage.clear();
            for (let size = 1 << 23; size; size >>= 1)
                try { localStorage.setItem(size, "x".repeat(size)); } catch {}""")
        self.click([(1, 3)])
        self.shows(answer=BLANK.replace(".@", "/@"))
        self.assertIn("cannot keep your work", self.browser.text("kept"))

    def test_list_and_laser_agree_after_back(self) -> None:
        self.open(EXAMPLE)
        self.browser.press(TAB * 4 + DOWN * 2)
        away = self.folder / "away.html"
        away.write_text("<p>Elsewhere")
        # The second time, nothing is stored and the browser still remembers the list.
        for script in ("", "localStorage.clear()"):
            self.browser.driver.get(away.as_uri())
            self.browser.run(script)
            self.browser.driver.back()
            listed = self.browser.run("return document.getElementById('hole').value")
            self.assertEqual(listed, "({}, {})".format(*self.browser.text("answer").split()))
            if not script:
                self.assertEqual(listed, "(3, 0)")

    def test_pasted_answers(self) -> None:
        self.open(EXAMPLE)
        answer = EXAMPLE.with_name("strength-20.answer").read_text()
        spaced = "0,\u00a07\n" + "\n\n".join(" ".join(row) for row in answer.split()[2:])
        fenced = f"\ufeffMy answer\n```\n{answer}```\n".replace("\n", "\r\n")
        for focus in ("how", "answer"):
            for text in (answer, spaced, fenced, answer.replace("\\", "₩")):
                self.assertEqual(check(EXAMPLE, text, "--lenient")["strength"], 20)
                self.browser.click(focus)
                self.browser.paste(text)
                self.shows(strength="20", answer_refusal="")
                self.browser.press("z", holding=CONTROL)
                self.shows(answer=BLANK)

    def test_bad_paste_names_its_cause_and_loses_nothing(self) -> None:
        given = EXAMPLE.with_name("strength-20.answer")
        self.open(EXAMPLE, given)
        refusals = {
            BLANK[4:]: "Line 1: expected the hole's x and y.",
            BLANK.replace("0 3", "0 1"): "Line 1: (0, 1) is not a hole.",
            BLANK.replace("/", "."): "Line 2: cell 1 is fixed as '/'.",
            BLANK.replace(".@", "?@"): "Line 3: cell 1 is free, and cannot be '?'.",
            BLANK.replace("\\", ""): "Line 5: expected 4 cells, found 3.",
            BLANK + "....\n": "Line 6: expected 4 rows, found 5.",
            BLANK[:-5]: "Line 4: expected 4 rows, found 3.",
        }
        for text, refusal in refusals.items():
            self.browser.paste(text)
            self.shows(answer_refusal=refusal, answer=text, strength="20")

    def test_answer_can_be_edited(self) -> None:
        self.open(EXAMPLE)
        self.browser.click("answer")
        self.browser.run("document.activeElement.setSelectionRange(8, 8)")
        self.browser.press(BACKSPACE)
        self.shows(answer_refusal="Line 2: expected 4 cells, found 3.")
        self.browser.press(f"|{LEFT}{BACKSPACE}-")
        self.browser.reload()
        self.shows(answer=BLANK.replace("/...", "/.-|"))

    def test_ctrl_z_undoes_reveal_and_reset(self) -> None:
        self.open(EXAMPLE)
        self.click([(1, 3)])
        work = self.browser.text("answer")
        for button in ("reveal", "reset"):
            self.browser.click(button)
            self.assertNotEqual(self.browser.text("answer"), work)
            self.browser.press("z", holding=CONTROL)
            self.shows(answer=work)
        self.browser.press("z", holding=CONTROL + SHIFT)
        self.shows(answer=BLANK)

    def test_tab_brings_the_cursor_into_view(self) -> None:
        self.open(STAND_IN)
        self.zoom_in()
        self.browser.run("document.getElementById('viewport').scrollTo(9999, 9999)")
        self.browser.press(TAB * 8)
        self.assert_within("cursor", self.browser.box("viewport"))

    def test_dragging_pans_and_turns_nothing(self) -> None:
        self.open(STAND_IN)
        self.zoom_in()
        before = self.browser.text("answer")
        x, y = self.pixel(19, 7)  # a free cell
        self.browser.drag([(x, y), (x - 30, y - 20), (x - 150, y - 60)])
        for found, wanted in zip(self.pixel(19, 7), (x - 150, y - 60), strict=True):
            self.assertAlmostEqual(found, wanted, delta=1)
        self.shows(answer=before)
        self.browser.drag([(x - 150, y - 60), (x - 148, y - 59)])  # an unsteady click
        self.assertEqual(self.browser.text("answer").split()[2 + 3][9], "/")

    @unittest.skipIf(BROWSER == "firefox", "the touches of Firefox's driver do not scroll")
    def test_a_finger_pans_and_turns_nothing(self) -> None:
        self.browser.be_phone(390, 664)
        self.open(STAND_IN)
        self.zoom_in()
        before = self.browser.text("answer")
        x, y = self.pixel(19, 7)
        scrolled = "document.getElementById('viewport').scrollLeft"
        start = self.browser.run(f"return {scrolled}")
        self.browser.touch([(x - step, y) for step in range(0, 120, 20)])
        self.browser.wait_for(f"{scrolled} > {start + 40}")
        self.shows(answer=before)

    def test_taps_reach_every_border_cell_and_hole(self) -> None:
        self.browser.be_phone(390, 664)
        self.open(STAND_IN)
        words = STAND_IN.read_text().split()
        given, holes = words[2:11], list(zip(words[12::2], words[13::2], strict=True))
        entry = self.browser.text("answer").split()[:2]
        rows = [list(row.replace("?", ".")) for row in given]
        border = [(r, c) for r in range(9) for c in range(20) if r in (0, 8) or c in (0, 19)]
        for row, column in border:
            self.tap(2 * column + 1, 2 * row + 1)
            if given[row][column] == "?":
                rows[row][column] = "/"
            self.assertEqual(self.browser.text("answer").split(), [*entry, *map("".join, rows)])
        self.assertEqual((len(border), len(holes)), (54, 13))
        for x, y in reversed(holes):
            # Outside the wall, and well to the side of the hole's middle.
            across = {"0": -1.0, "40": 41.0}.get(x, int(x) + 0.8)
            down = {"0": -1.0, "18": 19.0}.get(y, int(y) + 0.8)
            self.tap(across, down)
            self.assertEqual(self.browser.text("answer").split(), [x, y, *map("".join, rows)])

    def test_a_phones_first_screen(self) -> None:
        for width, height in ((390, 664), (360, 560), (844, 340), (667, 320)):
            self.browser.be_phone(width, height)
            for board, mission in ((STAND_IN, "12"), (EXAMPLE, "2")):
                with self.subTest(width=width, board=board.name):
                    self.open(board, "--mission", mission)
                    screen = {"left": 0.0, "top": 0.0, "right": width, "bottom": height}
                    for name in ("how", "board", "strength", "verdict"):
                        self.assert_within(name, screen)
                    self.assert_within("board", self.browser.box("viewport"))

    def test_axes_name_the_cells_centres(self) -> None:
        self.open(STAND_IN)
        script = """return [...document.getElementById(arguments[0]).children].map((label) => {
            const {x, y, width, height} = label.getBoundingClientRect();
            return [label.textContent, [x + width / 2, y + height / 2]];
        })"""
        for axis, (name, length) in enumerate((("x", 40), ("y", 18))):
            labels = dict(self.browser.run(script, f"{name}-axis"))
            self.assertEqual(list(labels), [*map(str, range(1, length, 2)), name])
            for at in range(1, length, 2):
                self.assertAlmostEqual(labels[str(at)][axis], self.pixel(at, at)[axis], delta=2)
            self.assert_within(f"{name}-axis", self.browser.box("board"))

    def test_page_without_a_solution(self) -> None:
        table = self.folder / "table.csv"
        table.write_text("mission,points,alpha,beta\n1,7.5,24,29\n")
        self.open(EXAMPLE, "--no-solution", "--table", table, "--mission", "1")
        data = json.loads(self.browser.run("return document.getElementById('data').textContent"))
        self.assertNotIn("best", data)
        self.assertIsNone(data["start"])
        self.shows(answer=BLANK, solution="", points=" / 7.5")
        self.browser.paste(EXAMPLE.with_name("strength-20.answer").read_text())
        self.shows(strength="20", score="3.7")  # 0.6 * 7.5 * 20 / 24 = 3.75
        self.browser.paste(run("solve", EXAMPLE).stdout)
        self.shows(strength="30", score="7.5")
        shown = self.browser.run("return document.body.innerText")
        self.assertNotRegex(shown, r"(?i)optim|reveal|stronger|best")

    def test_points_with_tenths(self) -> None:
        self.open(EXAMPLE)
        cases, expected = [], []
        for tenths in (0, 1, 3, 11, 75, 333, 2**31 - 1):
            for strength in range(32):
                share = min(Fraction(6, 10) + Fraction(4 * (strength - 23), 10 * 7), Fraction(1))
                if strength < 23:
                    share = Fraction(6 * strength, 10 * 23)
                cases.append([{"points": tenths / 10, "alpha": 23, "beta": 30}, strength])
                expected.append("{}.{}".format(*divmod(int(tenths * share), 10)))
        script = "return arguments[0].map((given) => Rules.score(...given))"
        self.browser.expose("Rules")
        self.assertEqual(self.browser.run(script, cases), expected)


if __name__ == "__main__":
    unittest.main()
