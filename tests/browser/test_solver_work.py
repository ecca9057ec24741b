"""What the solver's page keeps: boards, their play, their best beams, and the missions."""

import base64
import json
import random
import re
import unittest

from simulator import BLANK, BOARDS, EXAMPLE, STAND_IN, STORED, run
from solver_page import ENDLESS, PAGE, OnSolverPage, optimum_of, with_cell

MISSIONS = {path.name: path.read_bytes() for path in sorted((BOARDS / "standins").glob("*.txt"))}
CHOICES = "./\\|-"  # in the order of turning
FILL_STORAGE = """for (let size = 1 << 23; size; size >>= 1)
    try { localStorage.setItem(size, "x".repeat(size)); } catch {}"""


def link_to(board: str) -> str:
    return "#board-1=" + base64.urlsafe_b64encode(board.encode()).decode().rstrip("=")


class OnKeptWork(OnSolverPage):
    def reload(self) -> None:
        self.browser.reload()
        self.settle()

    def store(self, name: str) -> None:
        """Replaces all that the browser keeps by a stored sample, and opens the page."""
        self.start()
        script = """localStorage.clear(); sessionStorage.clear();
            Object.assign(localStorage, arguments[0])"""
        self.browser.run(script, json.loads((STORED / name).read_text()))
        self.start()

    def reachable(self) -> dict[str, str]:
        """Opens each board of the list, and returns the answer in play by the board's text."""
        script = """document.getElementById("boards-tab").click();
            document.querySelector(`[data-id="${arguments[0]}"] button`).click();
            document.getElementById("play-tab").click();
            return ["text", "answer"].map((id) => document.getElementById(id).value)"""
        self.press("boards-tab")
        rows = "return [...document.querySelectorAll('.boards li')].map((row) => row.dataset.id)"
        return dict(self.browser.run(script, row) for row in self.browser.run(rows))

    def stop_a_search(self) -> int:
        """Returns the strength that is said to be kept."""
        self.browser.click("solve-tab")
        self.browser.click("solve")
        self.browser.wait_for("/Found a beam of [1-9]\\d{4}/.test(log.textContent)")
        self.browser.click("stop")
        self.says("Stopped. The best beam so far is kept")
        return int(re.findall(r"\d+", self.browser.text("status"))[0])

    def best_known(self) -> int:
        return int(self.browser.text("optimum").split()[0])


class MixedWork(OnKeptWork):
    """Each action notes what it has made, by the rules and not by asking the page."""

    def setUp(self) -> None:
        self.plays: dict[str, str | None] = {}
        self.missions: set[str] = set()
        self.searched = 0
        self.chance = random.Random(0)

    def generated(self) -> str:
        board = run("generate", "--size=4x5", f"--seed={self.chance.randrange(10**6)}").stdout
        self.plays.setdefault(board, None)
        return board

    def edit(self) -> None:
        board = self.board_text()
        row, column = self.chance.randrange(4), self.chance.randrange(5)
        self.press("edit-tab")
        self.hand.press_cell(row, column)
        cell = "?" if board.split()[2 + row][column] == "@" else "@"
        self.plays.setdefault(with_cell(board, row, column, cell), None)

    def move(self) -> None:
        board = self.board_text()
        self.press("play-tab")
        answer = self.plays[board] or self.browser.text("answer")
        free = [(r, c) for r in range(4) for c in range(5) if board.split()[2 + r][c] == "?"]
        row, column = self.chance.choice(free)
        self.hand.press_cell(row, column)
        turned = CHOICES[(CHOICES.index(answer.split()[2 + row][column]) + 1) % len(CHOICES)]
        self.plays[board] = with_cell(answer, row, column, turned)

    def follow_link(self) -> None:
        self.start(link_to(self.generated()))

    def drop_board(self) -> None:
        board = self.generated()
        self.press("play-tab")
        self.browser.drop({"dropped.txt": board.encode()})
        self.browser.wait_for(f"document.getElementById('text').value === {json.dumps(board)}")

    def drop_missions(self) -> None:
        names = self.chance.sample(sorted(MISSIONS), 2)
        self.browser.drop({name: MISSIONS[name] for name in names})
        self.says("Total")
        self.missions.update(names)
        for name in names:
            self.plays.setdefault(MISSIONS[name].decode(), None)

    def stop_search(self) -> None:
        self.press("play-tab")
        self.give(ENDLESS)
        self.plays.setdefault(ENDLESS.read_text(), None)
        self.searched = max(self.searched, self.stop_a_search())
        self.drop_board()

    def change_tab(self) -> None:
        others = set(self.browser.driver.window_handles) - {self.browser.tab()}
        if others:
            self.browser.go_to_tab(others.pop())
        else:
            self.browser.open_tab(PAGE)

    def test_everything_that_was_made_can_be_reached(self) -> None:
        self.follow_link()
        actions = [self.edit] * 10 + [self.move] * 12 + [self.reload] * 6 + [self.change_tab] * 8
        actions += [self.follow_link, self.drop_board, self.drop_missions, self.stop_search] * 2
        self.chance.shuffle(actions)
        for action in actions:
            action()
            self.settle()
        self.browser.open_tab(PAGE)
        self.browser.close_other_tabs()
        self.press("missions-tab")
        self.assertEqual(self.browser.text("rows").count("reached"), len(self.missions))
        found = self.reachable()
        self.assertEqual(
            {board: play and found[board] for board, play in self.plays.items()}, self.plays
        )
        self.assertLessEqual(set(self.plays), set(found))
        self.give(ENDLESS)
        self.assertGreaterEqual(self.best_known(), self.searched)


class KeptWork(OnKeptWork):
    def setUp(self) -> None:
        self.start()
        self.give(EXAMPLE)

    def test_undo_of_an_edit_survives_a_reload(self) -> None:
        self.hand.press_cell(1, 0)
        self.press("edit-tab")
        self.hand.press_cell(0, 2)
        self.reload()
        self.press("undo", "play-tab")
        self.shows(name="example.txt", answer=BLANK.replace(".@", "/@"))

    def test_an_idle_tab_keeps_its_own_board_and_spoils_no_other(self) -> None:
        idle = self.browser.tab()
        self.browser.open_tab(PAGE)
        self.press("edit-tab")
        self.hand.press_cell(0, 2)
        self.press("play-tab")
        self.hand.press_cell(1, 0)
        self.browser.go_to_tab(idle)
        self.browser.close_other_tabs()
        self.reload()
        self.assertEqual(self.board_text(), EXAMPLE.read_text())
        play = self.reachable()[with_cell(EXAMPLE.read_text(), 0, 2, "@")]
        self.assertEqual(play.split()[2:4], ["/.@.", "/@.."])

    def paint_blocks(self, count: int) -> None:
        """Each to the right of the last."""
        script = """const press = (key) => board.dispatchEvent(new KeyboardEvent("keydown", {key}));
            for (let i = 0; i < arguments[0]; i++) ["ArrowRight", "@"].forEach(press);"""
        self.browser.run(script, count)

    def test_neither_undo_nor_another_tab_crowds_out_the_newest_edit(self) -> None:
        self.press("edit-tab")
        self.browser.paste("190 190\n" + ("?" * 190 + "\n") * 190 + "0\n")
        self.says("190×190", "facts")
        self.paint_blocks(20)
        newest = self.board_text()
        self.browser.run("for (let i = 0; i < 18; i++) undo.click()")
        self.paint_blocks(1)
        first, shown = self.browser.tab(), self.board_text()
        self.browser.open_tab(PAGE)
        self.press("edit-tab")
        self.browser.run("board.focus()")
        self.browser.press("/")
        self.paint_blocks(40)
        self.browser.go_to_tab(first)
        self.reload()
        self.assertEqual(self.board_text(), shown)
        self.assertIn(newest, self.reachable())

    def test_a_broken_text_outlasts_an_edit_and_a_reload(self) -> None:
        self.browser.paste("1 2\n?x\n1\n0 1\n")
        self.says("That is no board.")
        self.hand.press_cell(0, 2)
        self.reload()
        self.shows(text="1 2\n?x\n1\n0 1\n")
        self.says("board:2", "text-refusal")
        self.press("text-restore")
        self.shows(text=with_cell(EXAMPLE.read_text(), 0, 2, "@"))

    def test_only_the_oldest_edits_make_room(self) -> None:
        self.press("edit-tab")
        self.browser.paste("2 300\n" + ("?" * 300 + "\n") * 2 + "0\n")
        self.says("2×300", "facts")
        self.paint_blocks(250)
        self.press("boards-tab")
        rows = (
            "return [...document.querySelectorAll('.boards')].map((list) => list.children.length)"
        )
        self.assertEqual(self.browser.run(rows), [4, 200])

    def test_a_removed_board_is_gone_with_its_play(self) -> None:
        self.store("simulator-2.json")
        self.give(STAND_IN)
        self.press("boards-tab")
        self.browser.run("window.confirm = () => true")
        self.hand.press("[aria-label='Remove played earlier']")
        self.reload()
        self.assertEqual(list(self.reachable()), [STAND_IN.read_text()])
        self.give(EXAMPLE)
        self.shows(answer=BLANK)

    def test_a_stopped_search_is_kept_and_used(self) -> None:
        """This board is too large for the optimum to follow it, so only the search is at work."""
        large = self.folder / "large.txt"
        run("generate", "--family=pillars", "--size=300x300", "-o", large)
        self.give(large)
        strength = self.stop_a_search()
        self.reload()
        self.assertEqual(self.best_known(), strength)
        self.stop_a_search()
        first = self.browser.run("return log.children[1].querySelector('span').textContent")
        self.assertEqual(first, f"Found a beam of {strength}")

    def test_missions_add_up_and_stay(self) -> None:
        *eleven, twelfth = MISSIONS
        self.browser.drop({name: MISSIONS[name] for name in eleven})
        self.says("Total 89.0 of 100", "total")
        self.browser.drop({twelfth: MISSIONS[twelfth]})
        self.says("Total 100.0 of 100", "total")
        self.reload()
        self.shows(total="Total 100.0 of 100")
        self.browser.drop({**MISSIONS, "01 (2).txt": MISSIONS["01.txt"]})
        self.says("Total 100.0 of 100.")
        self.shows(skipped="")

    def test_a_dropped_folder(self) -> None:
        self.browser.drop_folder(BOARDS / "standins")
        self.says("Total 100.0 of 100", "total")

    def test_full_storage_is_said_until_there_is_room(self) -> None:
        self.browser.run(FILL_STORAGE)
        self.hand.press_cell(1, 0)
        self.give(STAND_IN)
        self.press("solve-tab", "solve", "dismiss")
        self.says("its storage is full", "kept")
        self.assertEqual(self.reachable()[EXAMPLE.read_text()], BLANK.replace(".@", "/@"))
        self.says("its storage is full", "kept")
        self.browser.run("for (let size = 1 << 23; size; size >>= 1) localStorage.removeItem(size)")
        self.give(EXAMPLE)
        self.shows(kept="")
        self.reload()
        self.assertIn(STAND_IN.read_text(), self.reachable())

    def test_forbidden_storage_is_said_at_once(self) -> None:
        forbid = """<script>for (const name of ["localStorage", "sessionStorage"])
            Object.defineProperty(window, name, {configurable: true,
                get() { throw new DOMException("denied", "SecurityError"); }})</script>"""
        self.open_changed("<title>", forbid + "<title>")
        self.says("its storage is forbidden", "kept")
        self.give(STAND_IN)
        self.press("solve-tab", "solve")
        self.says("The optimum is 396")
        self.says("its storage is forbidden", "kept")
        self.assertEqual(len(self.reachable()), 2)
        self.start()

    def test_damaged_values_are_passed_over(self) -> None:
        self.press("solve-tab", "solve")
        script = """for (const key of Object.keys(localStorage))
            localStorage[key] = localStorage[key].replace(arguments[0], arguments[1])"""
        for old, new in (('"strength":30,"bound":30', '"strength":31,"bound":31'), ("{", "[")):
            self.assertIn(old, self.browser.run("return Object.values(localStorage).join()"))
            self.browser.run(script, old, new)
            self.reload()
            self.shows(optimum=str(optimum_of(self.board_text())))

    def test_work_of_each_release_opens(self) -> None:
        played = BLANK.replace(".@", "/@").replace("0 3", "0 7")
        for name in ("simulator-1.json", "simulator-2.json", "board-2.json"):
            self.store(name)
            self.assertEqual(self.reachable()[EXAMPLE.read_text()], played, name)
        self.press("missions-tab")
        self.says("Total 5.0 of 100", "total")
        self.store("board-1.json")
        self.shows(name="my board", optimum="3")
        link = (STORED / "link-1.txt").read_text().strip()
        self.start(link[link.index("#") :])
        self.assertEqual(self.board_text(), STAND_IN.read_text())
        self.assertIn("1 2\n??\n1\n0 1\n", self.reachable())

    def test_a_tabs_own_board_of_each_release_opens(self) -> None:
        self.store("board-2.json")
        script = "sessionStorage.clear(); Object.assign(sessionStorage, arguments[0])"
        for sample, name in (("board-1.json", "my board"), ("tab-1.json", "01.txt")):
            self.browser.run(script, json.loads((STORED / sample).read_text()))
            self.reload()
            self.shows(name=name)
        self.press("undo")
        self.shows(name="example.txt")

    def test_work_is_shared_with_the_page_that_render_writes(self) -> None:
        self.hand.press_cell(1, 0)
        stored = self.browser.run("return {...localStorage}")
        run("render", EXAMPLE, "-o", self.folder / "page.html")
        self.browser.open(self.folder / "page.html")
        # Firefox gives each file a storage of its own.
        self.browser.run("Object.assign(localStorage, arguments[0])", stored)
        self.browser.reload()
        self.shows(answer=BLANK.replace(".@", "/@"))

    def test_no_beam_is_shown_unasked(self) -> None:
        placed = "return document.getElementById('placed').getAttribute('d')"
        self.press("solve-tab", "solve")
        self.assertNotEqual(self.browser.run(placed), "")
        self.start(link_to(STAND_IN.read_text()))
        self.shows(optimum="396")
        self.assertEqual(self.browser.run("return document.body.dataset.tab"), "play")
        for tab in ("play", "boards", "edit", "solve", "explain", "missions"):
            self.press(f"{tab}-tab")
            self.reload()
            self.assertEqual(self.browser.run(placed), "", tab)


if __name__ == "__main__":
    unittest.main()
