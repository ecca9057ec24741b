"""The story of docs/heuristics.md, from four versions of a program to twelve answers to submit."""

import json
import re
import unittest
from pathlib import Path

from shell import ROOT, InFolder

SLACKS = 0, 4, 12, 60
SOURCES = f"-I{ROOT}/examples {ROOT}/examples/main.c"


class Story(InFolder):
    def rank_four_versions(self) -> tuple[str, str]:
        """Returns the best version's command, and its worst family."""
        self.output("exactmirrors generate --family open,rooms,maze --size 6x8 --count 8 --out b")
        for slack in SLACKS:
            self.output(f"cc -O1 -DSLACK={slack} -o v{slack} {SOURCES} {ROOT}/examples/heuristic.c")
            self.output(f"exactmirrors judge --run './v{slack} {{seed}}' --save v{slack}.json b")
        text = self.output("exactmirrors compare v*.json")
        ranked = re.findall(r"^ +\d  (v\d+\.json) .* s  (.*)$", text, re.M)
        reports = [json.loads((self.folder / name).read_text()) for name, _ in ranked]
        gaps = [sum(1 - run["strength"] / run["optimum"] for run in r["results"]) for r in reports]
        self.assertEqual((len(gaps), gaps), (4, sorted(gaps)))
        losses: dict[str, float] = {}
        for run in reports[0]["results"]:
            family = Path(run["board"]).name.split("-")[0]
            losses[family] = losses.get(family, 0) + run["gap"]
        worst = max(losses, key=lambda family: losses[family])
        self.assertRegex(text, rf"\nfamily .*\n{worst} ")
        return ranked[0][1], worst

    def test_from_versions_to_answers(self) -> None:
        command, family = self.rank_four_versions()

        # This version takes the whole border for holes.
        self.output(f"sed 's/? length : 0/? length : length/' {ROOT}/examples/heuristic.c >bug.c")
        self.output(f"cc -O1 -o bug {SOURCES} bug.c")
        line = "exactmirrors judge --json --run ./bug"
        shrunk = json.loads(self.output(f"{line} --shrink small.txt b/{family}-*", 1))["shrunk"]
        self.assertLessEqual(shrunk["height"] * shrunk["width"], 4)
        again = {"verdict": "invalid", "reason": shrunk["reason"]}
        self.expect(f"{line} small.txt", {"results": [again]}, code=1)

        line = f"exactmirrors missions --json {ROOT}/benchmarks/boards/standins"
        runs = [
            json.loads(self.output(f"{line} --run '{run}' --repeat 2 --out answers", 1))["missions"]
            for run in (command, "./v60 1{seed}")
        ]
        names = [f"output{mission:02}.txt" for mission in range(1, 13)]
        self.assertEqual(self.output("ls answers").split(), names)
        best = [{"strength": max(a["strength"], b["strength"])} for a, b in zip(*runs, strict=True)]
        self.expect(f"{line} --answers answers", {"missions": best}, code=1)
        self.assertNotIn({"strength": 0}, best)


if __name__ == "__main__":
    unittest.main()
