"""The solver's page on a phone and a low desktop screen: what is in sight, and what stays put."""

import unittest

from simulator import BOARDS, EXAMPLE, STAND_IN, run
from solver_page import DRAWN, PAGE, Finger, OnSolverPage

TABS = ("play", "boards", "edit", "solve", "explain", "missions")
# A tick's label is what is pressed.
CONTROLS = """return [...document.querySelectorAll("button, select, input, summary, textarea")]
    .map((node) => [node.id || node.textContent, node.closest(".tick") ?? node])
    .map(([name, node]) => [name, node.getBoundingClientRect()])
    .filter(([, box]) => box.width)
    .map(([name, box]) => [name, box.x + scrollX, box.y + scrollY, box.width, box.height])"""


class Screens(OnSolverPage):
    def assert_in_sight(self, *names: str) -> None:
        """Wholly within the window, and with nothing over its middle."""
        script = """const node = document.getElementById(arguments[0]);
            const {left, top, right, bottom, width} = node.getBoundingClientRect();
            const middle = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
            return width > 0 && left >= 0 && top >= 0 && node.contains(middle)
                && right <= innerWidth && bottom <= innerHeight + 1"""
        self.assertEqual([name for name in names if not self.browser.run(script, name)], [])

    def answer_cells(self) -> str:
        return "".join(self.browser.text("answer").split()[2:])

    def test_the_first_screen_is_a_board_to_play(self) -> None:
        self.assertLess(PAGE.stat().st_size, 2_000_000)
        self.browser.be_window(1366, 650)
        self.start()
        self.assert_in_sight("how", "viewport", "strength", "verdict", "rules", "hint")
        self.assertEqual(self.answer_cells().count("/"), self.board_text().count("/"))
        self.hand.press_cell(2, 1)
        self.assertEqual(self.answer_cells()[11], "/")
        self.browser.be_phone(390, 664)
        self.start()
        self.assert_in_sight("how", "viewport", "strength", "verdict", "hint")

    def test_a_verdict_is_in_sight_and_has_its_own_colour(self) -> None:
        self.browser.be_window(1366, 650)
        self.start()
        self.give(STAND_IN)
        colours = set()
        self.press("hint")
        self.assert_in_sight("status")
        self.press("solve-tab", "settings")
        for target, words in (("396", "Yes"), ("397", "No"), ("0", "target")):
            self.hand.type("#target", target)
            self.press("prove")
            self.says(words)
            self.assert_in_sight("status", "viewport")
            colours.add(self.browser.run("return getComputedStyle(message).color"))
        self.assertEqual(len(colours), 3)

    def test_each_control_is_large_enough_for_a_finger(self) -> None:
        self.browser.be_phone(390, 664)
        self.start()
        self.browser.drop(
            {f"{n}.txt": (BOARDS / f"standins/{n}.txt").read_bytes() for n in ("01", "02")}
        )
        self.says("Total")
        self.press("play-tab")
        self.give(STAND_IN)
        self.browser.run(
            "for (const part of document.querySelectorAll('details')) part.open = true"
        )
        for tab in TABS:
            self.press(f"{tab}-tab", *(["solve"] if tab == "solve" else []))
            controls = self.browser.run(CONTROLS)
            self.assertGreater(len(controls), 10)
            self.assertEqual([name for name, _, _, *sides in controls if min(sides) < 43.9], [])
            self.assertLessEqual(self.browser.run("return document.body.scrollWidth"), 390)

    def test_no_list_cuts_its_text_off(self) -> None:
        script = """return [...document.querySelectorAll("select")].filter((list) => {
            const width = list.offsetWidth;
            list.style.width = "max-content";
            const needed = list.offsetWidth;
            list.style.width = "";
            return width < needed;
        }).map(({id}) => id)"""
        self.start()
        self.give(STAND_IN)
        self.browser.run(
            "for (const part of document.querySelectorAll('details')) part.open = true"
        )
        for size in ((1366, 650), (390, 664)):
            self.browser.be_window(*size)
            for tab in TABS:
                self.press(f"{tab}-tab")
                self.assertEqual(self.browser.run(script), [])

    def test_a_step_is_in_sight_with_its_picture(self) -> None:
        self.browser.be_phone(390, 664)
        self.start()
        for name in ("02", "08", "12"):
            self.give(BOARDS / f"standins/{name}.txt")
            self.press("explain-tab")
            for _ in range(self.browser.run("return steps.children.length")):
                self.assert_in_sight("viewport", "next", "step-title", "step-sum", "step-text")
                self.press("next")
            Finger(self.browser).press("#steps li:nth-child(2) button")
            self.assert_in_sight("viewport", "step-text")

    def test_nothing_moves_under_the_pointer(self) -> None:
        self.browser.be_phone(390, 664)
        self.start()
        self.press("boards-tab")
        hand = Finger(self.browser)
        hand.type("#new-width", "20")
        generate = self.browser.box("generate")
        self.press("generate")
        self.says("6×20", "facts")
        self.assertEqual(self.browser.box("generate"), generate)
        for tab, buttons in (
            ("play", ["hint", "take-hint", "reveal", "copy"]),
            ("edit", ["clear", "undo", "resize"]),
            ("solve", ["prove", "solve"]),
        ):
            self.press(f"{tab}-tab")
            before = {name: place for name, *place in self.browser.run(CONTROLS) if name in buttons}
            for button in buttons:
                self.press(button)
                now = {
                    name: place for name, *place in self.browser.run(CONTROLS) if name in buttons
                }
                for name in buttons:
                    self.assertAlmostEqual(now[name][1], before[name][1], delta=0.1, msg=name)

    def test_the_log_follows_the_search_unless_it_is_scrolled_back(self) -> None:
        self.start()
        self.browser.paste(run("generate", "--family=open", "--size=4x1000", "--seed=1").stdout)
        self.says("4×1000", "facts")
        self.press("solve-tab", "settings")
        self.hand.choose("#backend", "sat")  # which takes thousands of steps
        self.browser.click("solve")
        at_end = "log.scrollHeight - log.scrollTop - log.clientHeight <= 1"
        self.browser.wait_for(f"log.scrollTop && !log.textContent.includes('At first') && {at_end}")
        for top, condition in ((0, "log.scrollTop === 0"), (1e6, at_end)):
            self.browser.run(f"log.scrollTop = {top}; window.newest = log.lastChild")
            self.browser.wait_for("newest.nextSibling || !newest.isConnected")
            self.browser.run(f"return {DRAWN}")
            self.browser.wait_for(condition)
        self.press("stop")
        self.assertEqual(self.browser.run("return log.children.length"), 200)

    def test_two_taps_on_one_point_change_one_cell_at_every_zoom(self) -> None:
        self.browser.be_phone(390, 664)
        self.start()
        self.browser.paste("9 20\n" + ("?" * 20 + "\n") * 9 + "1\n0 1\n")
        self.says("9×20", "facts")
        for zoom in range(7):
            self.browser.run("scrollTo(0, 0)")
            view, floor = self.browser.box("viewport"), self.browser.box("floor")
            # As near to the view's corner as the scroll bars allow.
            pixel = [min(view[side] - 22, floor[side] - 4) for side in ("right", "bottom")]
            self.browser.tap((pixel[0], pixel[1]))
            self.browser.tap((pixel[0], pixel[1]))
            self.assertEqual(self.answer_cells().replace(".", ""), "\\", zoom)
            self.assertEqual(self.browser.box("floor"), floor)
            self.press("reset", "larger")

    def test_a_press_on_an_axis_changes_nothing(self) -> None:
        self.start()
        self.give(BOARDS / "100x100/open.txt")
        self.browser.run("document.getElementById('viewport').scrollTo(500, 500)")
        view, before = self.browser.box("viewport"), self.browser.text("answer")
        self.browser.click_at(
            [(view["left"] + 6, view["top"] + 99), (view["left"] + 99, view["top"] + 6)]
        )
        self.shows(answer=before)

    def test_a_drag_paints_and_is_one_edit(self) -> None:
        self.start()
        self.give(EXAMPLE)
        self.press("edit-tab")
        self.browser.drag([self.hand.pixel_of(x, y) for x, y in ((1, 5), (7, 5), (7, 7))])
        self.assertEqual(self.board_text().split()[4:6], ["@@@@", "?.\\@"])
        self.press("undo")
        self.assertEqual(self.board_text(), EXAMPLE.read_text())
        self.press("clear")
        self.assertEqual(self.board_text(), "4 4\n" + "????\n" * 4 + "0\n")


if __name__ == "__main__":
    unittest.main()
