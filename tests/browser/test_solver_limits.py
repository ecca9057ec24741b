"""The solver's page with bad input, hostile input, and boards that are too much for it."""

import base64
import json
import re
import unittest

from simulator import BOARDS, EXAMPLE, STORED, run
from solver_page import ENDLESS, OnSolverPage, optimum_of, with_cell

HOSTILE = "<img src=x onerror=alert(1)><b>\"'&amp;"


class Input(OnSolverPage):
    def setUp(self) -> None:
        self.start()
        self.give(EXAMPLE)

    def tearDown(self) -> None:
        self.assertEqual(self.browser.run("return document.images.length"), 0)
        super().tearDown()

    def test_a_bad_board_gets_the_programs_message_and_loses_nothing(self) -> None:
        for text in ("1 2\n?x\n1\n0 1\n", "2 2\n??\n", f"1 1\n?\n1\n{HOSTILE}\n"):
            message = json.loads(run("--json", text=text).stdout)["message"]
            self.browser.paste(text)
            self.says(message.replace("<stdin>", "pasted text"))
            self.shows(text=text)
            self.press("text-restore")
            self.browser.drop({HOSTILE: text.encode()})
            self.says(message.replace("<stdin>", HOSTILE))
            self.assertEqual(self.board_text(), EXAMPLE.read_text())

    def test_typing_in_the_boards_text(self) -> None:
        self.press("edit-tab")
        self.hand.type("#text", "1 2\n?")
        self.says("board:2", "text-refusal")
        self.assertEqual(self.browser.run("return text.style.getPropertyValue('--bad-line')"), "2")
        self.press("save-board")
        self.says("Nothing was downloaded. board:2")
        self.shows(optimum="30")
        self.hand.type("#text", "1 2\n??\n1\n0 1")
        self.settle()
        self.shows(optimum="3", text="1 2\n??\n1\n0 1")

    def test_a_titled_board_that_is_pasted_into_the_box_opens(self) -> None:
        self.press("edit-tab", "text")
        self.browser.paste("Mission 5\n1 2\n??\n1\n0 1\n")
        self.says("1×2", "facts")
        self.shows(text="1 2\n??\n1\n0 1\n")

    def test_a_certificate_is_of_the_last_result(self) -> None:
        self.press("solve-tab")
        self.hand.type("#target", "1")
        self.press("prove")
        self.says("1 is reachable: the beam on the board has strength 30.")
        self.press("solve")
        self.hand.choose("#mission", "12")
        self.press("prove")
        self.says("9x20")
        self.press("save-certificate")
        self.assertIn(b"claim optimum 30", self.browser.downloaded("example.cert"))

    def test_a_hint_shows_a_mirror_that_must_change(self) -> None:
        board = BOARDS / "standins/05.txt"
        self.give(board)
        self.says("47", "optimum")
        for x, y in ((7, 11), (7, 9), (3, 7), (1, 5)):
            self.hand.press_cell(y // 2, x // 2)
        self.press("hint")
        x, y = map(
            int, re.findall(r"at \((\d+), (\d+)\) must change", self.browser.text("status"))[0]
        )
        self.assertLess(optimum_of(with_cell(board.read_text(), y // 2, x // 2, "/")), 47)

    def test_a_site_that_forbids_the_worker_is_named_as_the_cause(self) -> None:
        self.open_changed("worker-src blob:;", "")
        self.says("this site forbids its worker")
        self.hand.press_cell(1, 0)
        self.assertIn("\n/", self.browser.text("answer"))
        self.browser.errors()  # which are of that refusal
        self.start()

    def test_a_dropped_file_is_a_board_an_answer_or_a_certificate(self) -> None:
        self.browser.drop({HOSTILE: EXAMPLE.read_text().replace("\n", "\r\n").encode("utf-16")})
        self.says(HOSTILE, "name")
        self.browser.drop({"a": EXAMPLE.with_name("strength-26.answer").read_bytes()})
        self.says("26", "strength")
        proof = (STORED / "example-1.cert").read_bytes()
        self.browser.drop({"c": proof})
        self.says("Verified: the optimum is 30.")
        self.browser.drop({HOSTILE: proof.replace(b"optimum 30", b"bound 26")})
        self.says("rejected")

    def test_dropped_missions_name_what_they_pass_over(self) -> None:
        first = (BOARDS / "standins/01.txt").read_bytes()
        self.browser.drop({"input01.txt": first, HOSTILE: b"\0"})
        self.says(f"Passed over: {HOSTILE} is no board", "skipped")
        self.assertEqual(self.browser.text("rows").count("no board"), 11)
        other = run("generate", "--size=3x3").stdout.encode()
        self.browser.drop({"input01.txt": first, "input01 (2).txt": other, "input02.txt": other})
        self.says("Total 5.0 of 100. Passed over: 2 files")
        self.says("mission 1 is named twice", "skipped")

    def test_links(self) -> None:
        hostile = base64.urlsafe_b64encode(f"1 1\n{HOSTILE}".encode()).decode().rstrip("=")
        for link, words in (
            (f"#board-1={hostile}", "shared board:2"),
            (f"#board-1={HOSTILE}", "the link is damaged"),
            ("#board-2=MSAx", "a later release"),
        ):
            self.start(link)
            self.says(words)
            self.assertEqual(self.board_text(), EXAMPLE.read_text())


class Limits(OnSolverPage):
    def play_and_go_to_solve(self) -> str:
        self.browser.click("play-tab")
        self.browser.run("board.focus()")
        self.browser.press("|")
        work = self.browser.text("verdict")
        self.browser.click("solve-tab")
        return work

    def expect_kept(self, work: str, size: str) -> None:
        self.browser.click("play-tab")
        self.shows(verdict=work)
        self.assertIn(size, self.browser.text("facts"))
        self.assertEqual(self.browser.run("return undo.ariaDisabled"), "false")

    def test_the_largest_board_until_memory_runs_out(self) -> None:
        largest = self.folder / "largest.txt"
        run("generate", "--size=1000x1000", "--family=dense", "-o", largest)
        self.start()
        self.give(largest)
        work = self.play_and_go_to_solve()
        self.browser.click("fit")
        self.browser.click("settings")
        self.hand.type("#megabytes", "4096")
        self.browser.click("solve")
        self.says("from 1 to 2048 MB")
        self.hand.type("#megabytes", "64")
        self.browser.click("solve")
        self.says("The search has run out of memory. The best beam so far is kept")
        self.browser.click("explain-tab")
        self.browser.click("explain")
        self.says("out of memory")
        self.expect_kept(work, "1000×1000")

    def test_a_stop_in_any_job(self) -> None:
        self.start()
        self.give(ENDLESS)
        work = self.play_and_go_to_solve()
        for buttons in (["solve"], ["save-certificate"], ["explain-tab"], ["play-tab", "hint"]):
            for button in buttons:
                self.browser.click(button)
            self.says("…")
            self.browser.click("stop")
            self.says("Stopped.")
        self.expect_kept(work, "100×100")

    def test_a_time_limit_ends_a_search_with_its_best(self) -> None:
        self.start()
        self.give(ENDLESS)
        self.press("solve-tab", "settings")
        self.hand.type("#seconds", "0.5")
        self.press("solve")
        self.says("The time limit has stopped the search. The best beam so far is kept")

    def test_a_board_past_the_limit_is_refused(self) -> None:
        huge = self.folder / "huge.txt"
        huge.write_text("?" * (17 << 20))
        self.start()
        self.pick("board", huge)
        self.says("larger than the limit")
        self.press("edit-tab")
        self.hand.type("#height", "1001")
        self.press("resize")
        self.says("from 1 to 1000 rows")


if __name__ == "__main__":
    unittest.main()
