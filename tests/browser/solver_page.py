"""What the tests of the solver's page share: the page, and three ways to work it."""

import json
from pathlib import Path

from browser import Browser, InBrowser, Pixel
from selenium.webdriver import Keys
from simulator import BOARDS, run

PAGE = Path(__file__).resolve().parents[2] / "build-web/exactmirrors.html"
ENDLESS = BOARDS / "slow/knight.txt"  # no test's search comes to its end
IDLE = """document.getElementById("stop").hidden && about.ariaBusy === "false"
    && (optimum.ariaBusy === "false" || facts.textContent.startsWith("100×"))"""
DRAWN = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"


def optimum_of(board: str) -> int:
    return int(json.loads(run("--json", text=board).stdout)["strength"])


def with_cell(text: str, row: int, column: int, cell: str) -> str:
    """In a board and in an answer, the rows follow one line."""
    lines = text.split("\n")
    lines[row + 1] = lines[row + 1][:column] + cell + lines[row + 1][column + 1 :]
    return "\n".join(lines)


class Mouse:
    def __init__(self, browser: Browser) -> None:
        self.browser = browser

    def press_at(self, pixel: Pixel) -> None:
        self.browser.click_at([pixel])

    def press(self, selector: str) -> None:
        self.press_at(self.browser.middle_of(selector))

    def pixel_of(self, x: float, y: float) -> Pixel:
        self.browser.middle_of("#viewport")
        floor = self.browser.box("floor")
        unit = floor["width"] / self.browser.run("return floor.width.baseVal.value")
        return floor["x"] + x * unit, floor["y"] + y * unit

    def press_cell(self, row: int, column: int) -> None:
        self.press_at(self.pixel_of(2 * column + 1, 2 * row + 1))

    def press_left_hole(self, row: int) -> None:
        self.press_at(self.pixel_of(-0.7, 2 * row + 1))

    def type(self, selector: str, text: str) -> None:
        self.press(selector)
        self.browser.press("a", holding=Keys.CONTROL)
        self.browser.press(text + Keys.TAB)

    def choose(self, selector: str, value: str) -> None:
        """The open list belongs to the browser and not to the page, so no pointer can reach it."""
        self.browser.middle_of(selector)
        self.browser.driver.find_element("css selector", f"{selector} [value='{value}']").click()


class Finger(Mouse):
    def press_at(self, pixel: Pixel) -> None:
        self.browser.tap(pixel)


class Keyboard(Mouse):
    def focus(self, selector: str) -> None:
        """Tabs towards it. Tabs and brushes are each one stop, within which the arrows move."""
        script = """const now = document.activeElement;
            const goal = document.querySelector(arguments[0]);
            const group = (node) => node.closest("[role=tablist], fieldset") ?? node;
            if (now === goal) return "here";
            if (group(now) === group(goal)) return "beside";
            const place = now.compareDocumentPosition(goal);
            return place & Node.DOCUMENT_POSITION_FOLLOWING ? "after" : "before";"""
        for _ in range(80):
            where = self.browser.run(script, selector)
            if where == "here":
                return
            key = Keys.RIGHT if where == "beside" else Keys.TAB
            self.browser.press(key, holding=Keys.SHIFT if where == "before" else "")
        raise AssertionError(f"the keys do not reach {selector}")

    def press(self, selector: str) -> None:
        self.focus(selector)
        self.browser.press(" ")

    def go_to(self, row: int, column: int) -> None:
        self.focus("#board")
        self.browser.press((Keys.UP + Keys.LEFT) * 2, holding=Keys.SHIFT)
        self.browser.press(Keys.DOWN * row + Keys.RIGHT * column)

    def press_cell(self, row: int, column: int) -> None:
        self.go_to(row, column)
        self.browser.press(" ")

    def press_left_hole(self, row: int) -> None:
        self.go_to(row, 0)
        self.browser.press("h")

    def type(self, selector: str, text: str) -> None:
        self.focus(selector)
        self.browser.press("a", holding=Keys.CONTROL)
        self.browser.press(text + Keys.TAB)

    def choose(self, selector: str, value: str) -> None:
        self.focus(selector)
        self.browser.press(Keys.HOME)
        while self.browser.run("return document.activeElement.value") != value:
            self.browser.press(Keys.DOWN)


class OnSolverPage(InBrowser):
    kind = Mouse

    @property
    def hand(self) -> Mouse:
        return self.kind(self.browser)

    def start(self, ending: str = "") -> None:
        self.browser.open(PAGE, ending)
        self.settle()

    def settle(self) -> None:
        """Waits for two idle frames: one job may start the next, and a resize takes two to show."""
        self.browser.wait_for(f"{DRAWN}.then(() => {IDLE} && {DRAWN}.then(() => {IDLE}))")

    def open_changed(self, old: str, new: str) -> None:
        """Opens a copy of the page, changed so as to meet what no driver can set up."""
        copy = self.folder / "changed.html"
        copy.write_text(PAGE.read_text().replace(old, new, 1))
        self.browser.open(copy)

    def press(self, *names: str) -> None:
        for name in names:
            self.hand.press(f"#{name}")
            self.settle()

    def give(self, path: Path) -> None:
        self.pick("board", path)
        self.browser.wait_for(f"document.title.startsWith({json.dumps(path.name)})")

    def pick(self, kind: str, *paths: Path) -> None:
        """As the system's dialog does, which no driver can work."""
        picker = self.browser.driver.find_element("id", f"{kind}-file")
        picker.send_keys("\n".join(map(str, paths)))

    def says(self, words: str, name: str = "status") -> None:
        script = f"document.getElementById('{name}').textContent.includes({json.dumps(words)})"
        try:
            self.browser.wait_for(script)
        finally:
            self.assertIn(words, self.browser.text(name))

    def board_text(self) -> str:
        return str(self.browser.run("return document.getElementById('text').value"))
