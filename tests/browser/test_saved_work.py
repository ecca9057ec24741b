"""The page that `render` makes: its saved work, its answer box, and boards larger than the view."""

import json
import unittest

from selenium.webdriver import Keys
from simulator import BLANK, BOARDS, EXAMPLE, STAND_IN, STORED, OnSimulator, check, run

TURNED = BLANK.replace(".@", "/@")  # after a click on (1, 3)


class SavedWork(OnSimulator):
    def test_an_older_tab_catches_up(self) -> None:
        driver = self.browser.driver
        self.open(EXAMPLE)
        older = driver.current_window_handle
        driver.switch_to.new_window("tab")
        self.browser.open(self.folder / "page.html")
        self.click([(1, 3), (0, 7)])
        driver.close()
        driver.switch_to.window(older)
        self.click([(1, 7)])
        work = TURNED.replace("0 3", "0 7")
        self.shows(answer=work.replace("..\\", "/.\\"))
        self.browser.click("undo")
        self.shows(answer=work)

    def test_a_page_without_a_solution_keeps_its_own_work(self) -> None:
        self.open(EXAMPLE)
        self.browser.click("reveal")
        self.open(EXAMPLE, "--no-solution")
        self.shows(answer=BLANK)
        self.click([(1, 3)])
        self.open(EXAMPLE)
        self.shows(strength="30")
        self.open(EXAMPLE, "--no-solution")
        self.shows(answer=TURNED)

    def test_redo_survives_a_reload(self) -> None:
        self.open(EXAMPLE)
        self.click([(1, 3), (0, 7)])
        self.browser.press("zz", holding=Keys.CONTROL)
        self.browser.reload()
        self.shows(answer=BLANK)
        self.browser.click("redo")
        self.browser.press("y", holding=Keys.CONTROL)
        self.shows(answer=TURNED.replace("0 3", "0 7"))

    def test_work_stored_in_each_version_opens(self) -> None:
        for version, options in ((1, []), (1, ["--no-solution"]), (2, []), (3, [])):
            self.open(EXAMPLE, *options)
            stored = json.loads((STORED / f"simulator-{version}.json").read_text())
            self.browser.run(
                "localStorage.clear(); Object.assign(localStorage, arguments[0])", stored
            )
            self.browser.reload()
            if options:  # that version may hold a solution, which such a page must not show unasked
                self.shows(answer=BLANK)
                self.browser.click("open-earlier")
            self.shows(answer=TURNED.replace("0 3", "0 7"))
            self.browser.click("undo")
            self.shows(answer=TURNED)

    def test_undo_reaches_past_a_reveal_after_a_reload(self) -> None:
        self.open(BOARDS / "50x50/open.txt")
        self.browser.run("board.focus()")
        self.browser.press("|")
        own = self.browser.text("answer")
        self.browser.click("reveal")
        self.browser.run("board.focus()")
        self.browser.press(" " * 10)
        self.browser.reload()
        self.browser.press("z" * 11, holding=Keys.CONTROL)
        self.shows(answer=own)


class AnswerBox(OnSimulator):
    def test_a_typo_is_pointed_out_and_nothing_is_saved(self) -> None:
        self.open(EXAMPLE)
        typo = BLANK.replace(".@..", ".@.")
        self.browser.paste(typo)
        for button, done in (("download", "downloaded"), ("copy", "copied")):
            self.browser.click(button)
            self.shows(
                status=f"Nothing was {done}. Line 3: expected 4 cells, found 3.", answer=typo
            )
        self.assertEqual(list(self.folder.glob("*.answer")), [])

    def test_rows_are_pasted_at_the_caret(self) -> None:
        self.open(EXAMPLE)
        self.browser.click("answer")
        self.browser.press("a", holding=Keys.CONTROL)
        self.browser.press("0 7" + Keys.ENTER)
        self.browser.paste(BLANK[4:])
        self.shows(answer=BLANK.replace("0 3", "0 7"), answer_refusal="", strength="6")

    def test_a_bad_answer_gives_way_to_the_boards(self) -> None:
        self.open(EXAMPLE)
        for button in ("reset", "answer-restore", "reveal", "reveal"):
            self.browser.click("how")
            self.browser.paste("1 2\nnonsense\n")
            self.assertNotEqual(self.browser.text("answer-refusal"), "")
            self.browser.click(button)
            self.shows(answer_refusal="")
            strength = check(EXAMPLE, self.browser.text("answer"))["strength"]
            self.shows(strength=str(strength))
            self.assertEqual(self.browser.text("answer") == BLANK, button != "reveal")


class LargeBoards(OnSimulator):
    def labels(self, axis: str) -> list[dict[str, float]]:
        """Those in the view."""
        script = """return [...document.getElementById(arguments[0]).children]
            .map((label) => label.getBoundingClientRect().toJSON()).filter((box) => box.width)"""
        view = self.browser.box("viewport")
        return [
            box
            for box in self.browser.run(script, axis)
            if view["left"] <= box["left"] < view["right"]
            and view["top"] - 2 <= box["top"] < view["bottom"]
        ]

    def test_the_axes_stay_in_sight_and_apart(self) -> None:
        self.open(BOARDS / "300x300/dense.txt", "--no-solution")
        self.browser.run("document.getElementById('viewport').scrollTo(3000, 3000)")
        for button in ("larger", "fit"):
            self.browser.click(button)
            for axis, near, far in (("x-axis", "left", "right"), ("y-axis", "top", "bottom")):
                labels = self.labels(axis)
                self.assertGreater(len(labels), 10)
                for first, second in zip(labels, labels[1:], strict=False):
                    self.assertLessEqual(first[far], second[near] + 1)

    def test_an_undone_move_comes_into_view(self) -> None:
        self.open(BOARDS / "100x100/open.txt", "--no-solution")
        self.browser.press(Keys.TAB * 8 + "/")
        self.browser.press((Keys.RIGHT + Keys.DOWN) * 9, holding=Keys.SHIFT)
        self.browser.click("undo")
        self.assertNotIn("/", self.browser.text("answer"))
        corner = self.browser.box("floor")
        self.assertGreater(corner["left"], self.browser.box("viewport")["left"])
        self.assertGreater(corner["top"], self.browser.box("viewport")["top"])

    def test_fit_follows_a_turned_phone(self) -> None:
        self.browser.be_phone(844, 390)
        self.open(BOARDS / "50x50/open.txt", "--no-solution")
        self.browser.click("fit")
        self.browser.be_phone(390, 844)
        self.browser.wait_for("board.getBoundingClientRect().height > 330")
        self.assert_within("board", self.browser.box("viewport"))

    def test_the_laser_starts_where_a_beam_is_possible(self) -> None:
        self.open(STAND_IN, "--mission", "12")
        self.shows(name="12.txt · mission 12")
        entry = ",".join(self.browser.text("answer").split()[:2])
        self.assertEqual(run("--entry", entry, STAND_IN).returncode, 0)
        self.assertRegex(self.browser.text("verdict"), "^Valid")


if __name__ == "__main__":
    unittest.main()
