"""Each job of the solver's page, done by mouse, by keyboard, and by touch on a phone."""

import io
import json
import subprocess
import unittest
import zipfile

from simulator import BOARDS, EXAMPLE, PROGRAM, STAND_IN, check, run
from solver_page import ENDLESS, Finger, Keyboard, OnSolverPage, optimum_of


class ByMouse(OnSolverPage):
    def setUp(self) -> None:
        if self.kind is Finger:
            self.browser.be_phone(390, 740)
        self.start()

    def tearDown(self) -> None:
        self.assertLessEqual(*self.browser.run("return [document.body.scrollWidth, innerWidth]"))
        super().tearDown()

    def expect_optimum(self) -> None:
        self.settle()
        self.shows(optimum=str(optimum_of(self.board_text()) or "no beam"))

    def test_generate_a_board_and_go_back(self) -> None:
        first = self.board_text()
        self.press("boards-tab", "recipe")
        self.hand.type("#new-height", "9")
        self.hand.type("#new-width", "12")
        self.hand.choose("#family", "rooms")
        self.hand.type("#seed", "7")
        self.press("generate")
        expected = run("generate", "--family=rooms", "--size=9x12", "--seed=7").stdout
        self.assertEqual(self.board_text(), expected)
        self.expect_optimum()
        self.press("edit-tab", "save-board")
        self.assertEqual(self.browser.downloaded("rooms-9x12-7.txt").decode(), expected)
        self.press("boards-tab")
        self.hand.press("#kept-boards li:last-child button")
        self.assertEqual(self.board_text(), first)
        self.press("play-tab", "another")
        self.says("rooms-4x5-", "name")

    def test_draw_a_board_and_share_it(self) -> None:
        self.browser.paste("1 1\n?\n0\n")
        self.says("no beam", "optimum")
        self.press("edit-tab")
        self.hand.type("#height", "3")
        self.hand.type("#width", "4")
        self.press("resize")
        self.hand.press_left_hole(1)
        self.expect_optimum()
        self.hand.press_cell(0, 2)
        self.expect_optimum()
        self.hand.press("[name=brush][value='/']")
        self.hand.press_cell(2, 1)
        self.expect_optimum()
        drawn = "3 4\n??@?\n????\n?/??\n1\n0 3\n"
        self.assertEqual(self.board_text(), drawn)
        self.press("share")
        link = self.browser.text("link")
        self.assertRegex(link, "^exactmirrors.html#")
        self.press("undo")
        self.assertEqual(self.board_text(), drawn.replace("/", "?"))
        self.start(link[link.index("#") :])
        self.assertEqual(self.board_text(), drawn)

    def test_open_a_file(self) -> None:
        self.browser.run("""document.getElementById("board-file").onclick = (event) => {
            event.preventDefault();
            window.asked = true;
        }""")
        self.press("boards-tab", "open-board")
        self.assertTrue(self.browser.run("return window.asked"))
        self.give(STAND_IN)
        self.says("396", "optimum")

    def test_solve_prove_and_certify(self) -> None:
        self.give(STAND_IN)
        self.press("solve-tab", "settings")
        self.hand.choose("#backend", "sat")
        self.press("solve")
        self.says("The optimum is 396. Proved by the SAT solver")
        self.assertGreater(self.browser.text("log").count("Proved that none beats"), 5)
        self.hand.press("#log li:first-child button")
        self.assertEqual(self.browser.run("return placed.getAttribute('d')"), "")
        self.press("replay")
        self.browser.wait_for("log.querySelector('li:nth-child(2) [aria-pressed=true]')")
        self.press("save-answer")
        self.assertEqual(
            check(STAND_IN, self.browser.downloaded("12.answer").decode())["strength"], 396
        )
        self.hand.choose("#mission", "12")
        self.press("prove")
        self.says("396 is reachable")
        self.hand.type("#target", "397")
        self.press("prove")
        self.says("397 is unreachable")
        self.press("save-certificate")
        proof = self.folder / "proof.cert"
        proof.write_bytes(self.browser.downloaded("12.cert"))
        checker = [f"{PROGRAM}-verify", "-q", "--expect-unreachable=397", str(STAND_IN), str(proof)]
        subprocess.run(checker, check=True)
        self.pick("certificate", proof)
        self.says("Verified: no beam reaches 397.")

    def test_stop_and_keep_the_best(self) -> None:
        self.give(ENDLESS)
        self.hand.press("#solve-tab")
        self.hand.press("#solve")
        self.browser.wait_for("/Found a beam of [1-9]\\d{4}/.test(log.textContent)")
        self.hand.press("#stop")
        self.says("Stopped. The best beam so far is kept")
        self.hand.press("#save-answer")
        strength = check(ENDLESS, self.browser.downloaded("knight.answer").decode())["strength"]
        self.assertGreater(strength, 15000)

    def test_play_with_hints(self) -> None:
        self.give(EXAMPLE)
        self.hand.press_cell(1, 0)
        # The mirror is now fixed, and the program says what that leaves.
        possible = optimum_of(EXAMPLE.read_text().replace("?@", "/@"))
        self.press("hint")
        self.says(f"possible is {possible}. To reach 30, the framed mirror at (1, 3) must change.")
        for _ in range(10):
            self.press("take-hint", "hint")
            if "You have it" in self.browser.text("status"):
                break
        self.shows(strength="30")

    def test_see_the_explanation(self) -> None:
        self.give(STAND_IN)
        self.press("explain-tab")
        self.says("Why no beam is stronger than 396", "why")
        steps = json.loads(run("explain", "--json", STAND_IN).stdout)["steps"]
        labels = "return [...overlay.querySelectorAll(arguments[0])].map((at) => +at.textContent)"
        for step in steps:
            self.assertEqual(self.browser.text("step-title"), step["title"])
            self.assertEqual(sum(self.browser.run(labels, ".length text")), step["loss"])
            costs: list[int] = []
            while len(costs) < len(step["regions"]):
                self.press("regions")
                costs += self.browser.run(labels, ".costs text")
            self.assertEqual(sum(costs), step["loss"] if step["kind"] == "pairs" else 0)
            self.press("next")
        self.press("save-picture")
        self.assertTrue(self.browser.downloaded("12.svg").startswith(b"<svg"))

    def test_score_the_missions(self) -> None:
        boards = sorted((BOARDS / "standins").glob("*.txt"))
        self.press("missions-tab")
        self.pick("missions", *boards)
        self.says("Total 100.0 of 100", "total")
        self.press("save-answers")
        archive = zipfile.ZipFile(io.BytesIO(self.browser.downloaded("answers.zip")))
        archive.extractall(self.folder / "answers")
        self.assertEqual(
            run("missions", "--answers", self.folder / "answers", *boards).returncode, 0
        )
        self.hand.press("[aria-label='Open mission 12']")
        self.says("396", "optimum")
        self.press("play-tab", "reveal")
        self.shows(score="11.0")


class ByKeyboard(ByMouse):
    kind = Keyboard


class ByTouch(ByMouse):
    kind = Finger


if __name__ == "__main__":
    unittest.main()
