"""`judge --save` and `compare`. The figures are worked out here, in exact fractions."""

import json
import math
import re
import shutil
import statistics
import unittest
from fractions import Fraction
from itertools import pairwise
from random import Random
from typing import Any
from xml.etree import ElementTree

from rows import row_answer, row_board
from shell import ROOT, InFolder

FAMILIES = "maze", "open", "rooms"
BOARDS = {f"{FAMILIES[i % 3]}-{i}.txt": 10 + i for i in range(21)}
T_QUANTILE = 2.086  # the 97.5th percentile of Student's t, with 20 degrees of freedom
SVG = "{http://www.w3.org/2000/svg}"
# For each board, the cell of the flat mirror in each run.
Mirrors = dict[str, list[int]]


def gap(board: str, mirrors: list[int]) -> Fraction:
    strengths = [max(2 * mirror - 1, 0) for mirror in mirrors]
    return 1 - Fraction(sum(strengths), len(strengths) * (2 * BOARDS[board] - 1))


def mean_gap(version: Mirrors, family: str = "") -> Fraction:
    return statistics.mean(gap(b, runs) for b, runs in version.items() if b.startswith(family))


def draw_version(random: Random, runs: int) -> Mirrors:
    """It falls short by up to some number of cells, and now and then fails."""
    most = random.randint(1, 8)
    return {
        board: [(cells - random.randint(0, most)) * (random.random() > 0.05) for _ in range(runs)]
        for board, cells in BOARDS.items()
    }


class WithBoards(InFolder):
    def setUp(self) -> None:
        super().setUp()
        (self.folder / "boards").mkdir()
        for name, cells in BOARDS.items():
            (self.folder / "boards" / name).write_text(row_board(cells))

    def judge(self, name: str, version: Mirrors, options: str = "") -> str:
        """The program prints the file that is named after the board's width and the seed."""
        (self.folder / name).mkdir(exist_ok=True)
        for board, mirrors in version.items():
            for seed, mirror in enumerate(mirrors, 1):
                answer = row_answer(BOARDS[board], mirror)
                (self.folder / name / f"{BOARDS[board]}.{seed}").write_text(answer)
        runs = len(next(iter(version.values())))
        return self.output(
            f"exactmirrors judge --run 'read h w; cat {name}/$w.{{seed}}' --repeat {runs} "
            f"--save {name}.json {options} {' '.join(f'boards/{board}' for board in version)}",
            int(any(0 in mirrors for mirrors in version.values())),
        )

    def short_by(self, cells: int, family: str = "") -> Mirrors:
        return {b: [n - cells * b.startswith(family)] for b, n in BOARDS.items()}

    def load(self, name: str) -> Any:
        return json.loads((self.folder / name).read_text())

    def compare(self, reports: str) -> Any:
        return json.loads(self.output(f"exactmirrors compare --json {reports}"))


class Saving(WithBoards):
    def test_one_run_shows_the_summary_and_keeps_the_json(self) -> None:
        shown = self.judge("v", self.short_by(2, "rooms"), "--time-limit 5")
        self.assertIn("optimal on 14 of 21 boards", shown)
        self.assertEqual(shown.count("suboptimal\n"), 3 + 1)
        self.assertLess(shown.count("\n"), 45)
        self.assertRegex(shown, r"family .*\nrooms +7 +0 .*\nmaze +7 +7 +0.00%\nopen ")
        saved = self.load("v.json")
        self.assertEqual((saved["command"], saved["time_limit"]), ("read h w; cat v/$w.{seed}", 5))
        self.assertEqual(len(saved["results"]), 21)
        self.assertEqual(
            json.loads(self.judge("v", self.short_by(1), "--json")), self.load("v.json")
        )

    def test_all_lists_every_run_group_and_loss(self) -> None:
        self.judge("old", self.short_by(0))
        brief = self.judge("new", self.short_by(1), "--baseline old.json")
        self.assertEqual((brief.count(" was "), brief.count("more, which --all lists")), (3, 2))
        self.assertRegex(brief, r"than the baseline:\nboards/maze-0.txt +17  was 19\n")
        full = self.judge("new", self.short_by(1), "--baseline old.json --all")
        self.assertEqual((full.count(" was "), len(re.findall(r"\n1x\d+ ", full))), (21, 21))
        self.assertEqual(full.count("  suboptimal\n"), 21 + 3)

    def test_a_group_shows_the_baseline_on_the_boards_that_both_have(self) -> None:
        old, new = self.short_by(3), self.short_by(1)
        del old["rooms-2.txt"]
        self.judge("old", old)
        shown = self.judge("new", new, "--baseline old.json")
        before = float(mean_gap(old, "rooms"))
        change = float(mean_gap({board: new[board] for board in old}, "rooms")) - before
        figures = f"{100 * before:.2f}% +{100 * change:+.2f}  the baseline has 6 of them"
        figures += f", now at {100 * (before + change):.2f}%"
        self.assertRegex(shown, f"\nrooms .* {figures}\n")
        (group,) = (group for group in self.load("new.json")["groups"] if group["name"] == "rooms")
        self.assertAlmostEqual(group["baseline_mean_gap"], before)
        self.assertAlmostEqual(group["mean_gap_change"], change)

    def test_only_a_familys_name_makes_a_family(self) -> None:
        names = "rooms-9x20-unique-1.txt", "rooms.in", "maze7", "cross-check.txt", "opening-1.txt"
        for cells, name in enumerate(names, 1):
            (self.folder / name).write_text(row_board(cells))
        self.output(f"exactmirrors judge --run exactmirrors --save r {' '.join(names)}")
        groups = [(g["name"], g["boards"]) for g in self.load("r")["groups"] if g["by"] == "family"]
        self.assertEqual(groups, [("maze", 1), ("rooms", 2)])

    def test_another_commands_report_is_never_lost(self) -> None:
        line = "exactmirrors judge boards/maze-0.txt --save r --run"
        for command in "exactmirrors", "exactmirrors", "'exactmirrors -q'":
            self.output(f"{line} {command}")
        (aside,) = self.folder.glob("r.*~")
        self.assertEqual(self.load(aside.name)["command"], "exactmirrors")
        for slip in "-o r", "--baseline r", "--save -", "--save boards/open-1.txt":
            self.assertEqual(self.output(f"{line} true {slip}", 2), "")
        self.assertEqual(self.load("r")["command"], "exactmirrors -q")

    def test_a_report_outlasts_a_worse_build_of_its_program(self) -> None:
        for cells, kept in (2, 0), (1, 0), (1, 0), (3, 1):
            self.judge("v", self.short_by(cells))
            self.assertEqual(len(list(self.folder.glob("v.json.*~"))), kept)

    def test_a_report_that_cannot_be_saved_is_still_shown(self) -> None:
        line = "exactmirrors judge --run exactmirrors --save /dev/full boards/maze-0.txt"
        self.assertIn("optimal on 1 of 1", self.output(line, 4))


class Figures(WithBoards):
    def check_neighbours(self, pair: Any, first: Mirrors, second: Mirrors) -> None:
        changes = [float(gap(board, first[board]) - gap(board, second[board])) for board in BOARDS]
        failures = [first[board].count(0) - second[board].count(0) for board in BOARDS]
        orders = [change or failed for change, failed in zip(changes, failures, strict=True)]
        wins, losses = sum(order < 0 for order in orders), sum(order > 0 for order in orders)
        tail = sum(math.comb(wins + losses, k) for k in range(min(wins, losses) + 1))
        chance = min(1, 2 * tail / 2 ** (wins + losses))
        mean = statistics.mean(changes)
        margin = T_QUANTILE * statistics.stdev(changes) / math.sqrt(len(changes))
        self.assertEqual((pair["wins"], pair["losses"]), (wins, losses))
        self.assertAlmostEqual(pair["p_value"], chance)
        self.assertAlmostEqual(pair["mean_gap_change_interval"][0], mean - margin, 4)
        self.assertAlmostEqual(pair["mean_gap_change_interval"][1], mean + margin, 4)
        better = mean + margin < 0 or (chance < 0.05 and wins > losses)
        worse = chance < 0.05 and wins < losses
        self.assertEqual(
            pair["change"], ["unclear", "better", "worse", "mixed"][better + 2 * worse]
        )

    def check_row(self, row: Any, version: Mirrors) -> None:
        self.assertAlmostEqual(row["mean_gap"], float(mean_gap(version)))
        optimal = sum(gap(board, runs) == 0 for board, runs in version.items())
        self.assertEqual((row["boards"], row["optimal"]), (len(version), optimal))
        groups = {group["name"]: group["mean_gap"] for group in row["groups"]}
        for family in FAMILIES:
            self.assertAlmostEqual(groups[family], float(mean_gap(version, family)))
        self.assertAlmostEqual(groups["1x12"], float(gap("rooms-2.txt", version["rooms-2.txt"])))

    def test_every_figure(self) -> None:
        for runs in 1, 2:
            random = Random(runs)
            versions = {f"v{runs}{i}.json": draw_version(random, runs) for i in range(4)}
            for name, version in versions.items():
                self.judge(name.removesuffix(".json"), version)
            report = self.compare(" ".join(versions))
            order = sorted(versions, key=lambda name: mean_gap(versions[name]))
            self.assertEqual([row["report"] for row in report["ranking"]], order)
            for row in report["ranking"]:
                self.check_row(row, versions[row["report"]])
                saved = self.load(row["report"])
                seconds = statistics.mean(run["seconds"] for run in saved["results"])
                self.assertAlmostEqual(row["mean_seconds"], seconds)
                self.assertEqual(row["command"], saved["command"])
                self.assertEqual(row["failed"], saved["verdicts"]["invalid"])
            for pair, names in zip(report["neighbours"], pairwise(order), strict=True):
                self.check_neighbours(pair, *(versions[name] for name in names))
            best = {b: [max(max(version[b]) for version in versions.values())] for b in BOARDS}
            self.check_row(report["best_of_all"], best)
            winners = {winner["name"]: winner["report"] for winner in report["winners"]}
            for family in FAMILIES:
                _, rank = min((mean_gap(versions[name], family), i) for i, name in enumerate(order))
                self.assertEqual(winners[family], order[rank])

    def test_the_words(self) -> None:
        self.judge("even", self.short_by(1))
        self.judge("uneven", self.short_by(9, "rooms"))
        self.judge("same", self.short_by(1))
        text = self.output("exactmirrors compare uneven.json even.json same.json")
        even = f"{100 * float(mean_gap(self.short_by(1))):.2f}%"
        self.assertRegex(
            text, rf"\n +[12]  even.json +{even} +0 +0.0% +0 .* s  read h w; cat even/"
        )
        self.assertRegex(text, r"\n +3  uneven.json .* 14 +66.7% ")
        self.assertRegex(text, r"\n +1 to 2 +0 +21 +0 .* a tie\n +2 to 3 +7 +0 +14 .* could be")
        self.assertRegex(text, r"\nmaze +7 .* 0.00%  uneven.json, beyond chance\n")

    def test_one_report_is_shown_as_judge_showed_it(self) -> None:
        for options in "", "--all --max-gap 7.7 --max-mean-gap 0.3":
            shown = self.judge("v", draw_version(Random(3), 2), options)
            heading, rest = self.output(f"exactmirrors compare v.json {options[:5]}").split(
                "\n\n", 1
            )
            self.assertIn("command: read h w", heading)
            self.assertEqual(rest, shown)

    def test_gaps_are_to_the_best_bound_that_no_answer_refutes(self) -> None:
        self.judge("a", {"maze-0.txt": [5]})
        for name, strength, bound in ("open", 7, 40), ("false", 7, 7), ("above", 21, 20):
            report = self.load("a.json")
            report["results"][0] |= {"strength": strength, "best": 7, "bound": bound}
            report["results"][0]["verdict"] = "fault" if strength > bound else "unproved"
            (self.folder / name).write_text(json.dumps(report))
        for reports, gaps in (
            ("open a.json", [10 / 19, 12 / 19]),
            ("false a.json", [10 / 19, 12 / 19]),
            ("open", [33 / 40]),
            ("above a.json", [0, 12 / 21]),
        ):
            found = [round(row["mean_gap"], 9) for row in self.compare(reports)["ranking"]]
            self.assertEqual(found, [round(value, 9) for value in gaps])
        self.assertIn("false has a bound that", self.output("exactmirrors compare false a.json"))
        self.assertIn("not proved: the optimum of 1", self.output("exactmirrors compare open open"))

    def test_many_large_reports(self) -> None:
        """Version v loses 2 on every (v + 1)-th board, and lists the boards in its own order."""
        self.judge("a", {"maze-0.txt": [10]})
        report = self.load("a.json")
        (run,) = report["results"]
        for version in range(20):
            runs = [
                run | {"fingerprint": f"{i:016x}", "strength": 19 - 2 * (i % (version + 1) == 0)}
                for i in Random(version).sample(range(1000), 1000)
            ]
            text = json.dumps(report | {"runs": 1000, "results": runs})
            (self.folder / f"v{version}").write_text(text)
        for row, version in zip(self.compare("v*")["ranking"], range(19, -1, -1), strict=True):
            self.assertEqual(row["report"], f"v{version}")
            self.assertAlmostEqual(row["mean_gap"], math.ceil(1000 / (version + 1)) / 9500)


class OtherReports(WithBoards):
    def refusal(self, words: str) -> str:
        return self.output(f"exactmirrors compare {words} 2>&1", 2)

    def test_only_shared_boards_count_and_the_others_are_named(self) -> None:
        version = self.short_by(1)
        for name, families in ("a", "mo"), ("b", "or"), ("c", "rm"), ("r", "r"):
            self.judge(name, {board: version[board] for board in BOARDS if board[0] in families})
        for row in self.compare("a.json b.json")["ranking"]:
            self.assertEqual((row["boards"], row["left_out"]), (7, 7))
            self.assertAlmostEqual(row["mean_gap"], float(mean_gap(version, "open")))
        for form in "", "--json", "-o plot.svg":
            said = self.output(f"exactmirrors compare -q {form} b.json r.json 2>&1")
            self.assertIn("b.json has 14, and r.json has 7", said)
        self.assertIn("r.json: it shares no board with a.json", self.refusal("a.json r.json"))
        self.assertIn("c.json: no board is in all 3", self.refusal("a.json b.json c.json"))

    def test_unequal_conditions_are_said(self) -> None:
        self.judge("a", {"maze-0.txt": [9]})
        self.judge("b", {"maze-0.txt": [9, 8]}, "--time-limit 5")
        self.output(
            "cp b*/maze-0* copy; exactmirrors judge --run exactmirrors --save c copy b*/maze-0*"
        )
        text = self.output("exactmirrors compare a.json b.json c")
        for note in "different limits", "different numbers of runs", "copies of a board":
            self.assertIn(note, text)
            self.assertNotIn(note, self.output("exactmirrors compare a.json a.json"))

    def test_a_damaged_report_is_named_with_the_cause(self) -> None:
        self.judge("a", {"maze-0.txt": [9]})
        for damage, cause in (
            ("head -c 500", "bad:1: not a whole report"),
            ("sed s/results/x/", "bad: not a report"),
            ("sed 's/schema\": 1/schema\": 2/'", "bad: written by a later release"),
            ("sed 's/strength\": 17/strength\": 21/g'", '"strength" of result 1'),
            ('sed \'s/verdict": "suboptimal/verdict": "crash/g\'', '"strength" of result 1'),
            ("sed 's/\"seconds\": /&-/g'", '"seconds" of result 1'),
            ("exactmirrors compare --json", "bad: not a report"),
        ):
            self.output(f"{damage} a.json >bad")
            self.assertIn(cause, self.refusal("a.json bad"))
            self.assertIn(cause, self.refusal("bad"))
        self.output("exactmirrors judge --run true --save none absent", 2)
        for reports in "none a.json", "a.json none":
            self.assertIn("none: no run in this report could be judged", self.refusal(reports))

    def test_slips_lose_no_report(self) -> None:
        self.judge("a", {"maze-0.txt": [9]})
        for slip, cause in (
            ("-o a.json a.json", "would overwrite a JSON report"),
            ("--json -o a.json a.json", "would overwrite a JSON report"),
            ("-o plot.png a.json", "the formats are"),
            ("-o ranks.json a.json", "JSON (--json)"),
            ("--json -o plot.svg a.json", "not both"),
            ("- - <a.json", "only one report"),
        ):
            self.assertIn(cause, self.refusal(slip))

    def test_reports_of_every_release_open(self) -> None:
        """Each has the statement's example, whose optimum is 30, under the name `board`."""
        for path in (ROOT / "tests/stored").glob("judge-*.json"):
            shutil.copy(path, self.folder)
            self.assertIn("mean gap", self.output(f"exactmirrors compare {path.name}"))
        ranking = self.compare("judge-*.json")["ranking"]
        self.assertEqual(
            [(row["report"], round(30 * row["mean_gap"], 9)) for row in ranking],
            [
                ("judge-1.1.json", 0),
                ("judge-1.json", 4),
                ("judge-1.2.json", 10),
                ("judge-1.3.json", 15),
            ],
        )
        shown = self.output("exactmirrors compare judge-1.2.json")
        self.assertRegex(shown, r"\n1x1 +1 +0 +100.00%\n4x4 +1 +0 +33.33%\n")


class Plot(WithBoards):
    def test_each_curve_gives_the_share_within_each_gap(self) -> None:
        versions = [self.short_by(9, "rooms"), self.short_by(1)]
        versions[1]["maze-0.txt"] = [0]
        self.judge("a", versions[0])
        self.judge("b", versions[1])
        self.output("exactmirrors compare -o plot.svg a.json b.json")
        svg = ElementTree.parse(self.folder / "plot.svg")
        marks: dict[str, list[tuple[float, float]]] = {"middle": [], "end": []}
        for text in svg.iter(f"{SVG}text"):
            if re.fullmatch(r"\d+%", text.text or ""):
                anchor = text.attrib["text-anchor"]
                place = float(text.attrib["x" if anchor == "middle" else "y"])
                marks[anchor].append((place, int((text.text or "")[:-1]) / 100))
        (left, _), (right, last_gap) = marks["middle"][0], marks["middle"][-1]
        bottom, top = marks["end"][0][0] - 4, marks["end"][-1][0] - 4
        best = {board: [max(version[board][0] for version in versions)] for board in BOARDS}
        curves = [path.attrib["d"] for path in svg.iter(f"{SVG}path") if path.get("class")]
        for curve, version in zip(curves, [*versions, best], strict=True):
            steps = re.findall(r"[MH](\d+)[ V]([\d.]+)", curve)
            for x in range(int(left), int(right)):
                height = float([y for start, y in steps if int(start) <= x][-1])
                most = last_gap * (x - left) / (right - left) + 1e-9
                share = sum(gap(board, runs) <= most for board, runs in version.items()) / 21
                self.assertAlmostEqual((bottom - height) / (bottom - top), share, 3)

    def test_names_and_commands_stay_text(self) -> None:
        self.judge("a", {"maze-0.txt": [9]})
        name = "<g>&amp;]]>거울.json"
        command = "</text><script>alert(1)</script> %s \x1b[2J\n\ufffe" + "거" * 99
        (self.folder / name).write_text(json.dumps(self.load("a.json") | {"command": command}))
        self.output("exactmirrors compare -o plot.svg *.json")
        svg = ElementTree.parse(self.folder / "plot.svg")
        self.assertEqual(list(svg.iter(f"{SVG}script")), [])
        titles = {title.text for title in svg.iter(f"{SVG}title")}
        self.assertLessEqual({name, re.sub("[\x1b\n\ufffe]", "?", command)}, titles)
        for reports in "*.json", f"'{name}'":
            self.assertNotIn("\x1b", self.output(f"exactmirrors compare {reports}"))


if __name__ == "__main__":
    unittest.main()
