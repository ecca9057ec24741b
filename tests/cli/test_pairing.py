"""Holds `missions`, `judge` and `batch --start` to one rule for pairing answers with boards.

The rule: a file that was meant as an answer counts for its own board, or is named in the report.
Each seed makes one folder. Its boards are rows of free cells, with a block at a place of their own.
Each answer has a strength of its own, which shows where it went.
"""

import json
import os
import random
import re
import subprocess
import tempfile
import unicodedata
import unittest
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any, ClassVar, NamedTuple

PROGRAM = os.environ["EXACTMIRRORS_PROGRAM"]
# Under Wine or a sanitizer, the program is slow to start.
SEEDS = range(40 if "EXACTMIRRORS_FEWER_CASES" in os.environ else 300)
WIDTH = 40


def row_end(mission: int) -> str:
    return "".join("@" if place == mission else "." for place in range(13))


def board_text(mission: int) -> str:
    return f"1 {WIDTH + 13}\n{'?' * WIDTH}{row_end(mission)}\n1\n0 1\n"


def decomposed(name: str) -> str:
    return unicodedata.normalize("NFD", name)


def in_other_form(name: str) -> str:
    return unicodedata.normalize("NFC" if name == decomposed(name) else "NFD", name)


# In these patterns, n is the mission's number, and name and stem are those of the board's file.
BOARD_NAMES = [
    *("input{n:02}.txt", "input{n}.txt", "{n}.in", "{n:04}.txt", "{n:02}", "INPUT{n}.TXT"),
    *(
        "m{n}_1x53.txt",
        "nypc2021_{n}.in",
        "mission {n}.txt",
        "tests/{n}.in",
        "미션{n}.txt",
        decomposed("미션{n}.txt"),
    ),
]
# These say plainly whose answer a file is, even where one folder mixes them.
PLAIN_NAMES = [
    *("{stem}.answer", "{name}.answer", "{stem}.ans", "{stem}.out", "{stem}.OUT", "{stem}.a"),
    *("{n}.out", "{n:03}.ans", "output{n:02}.txt", "OUTPUT{n}.TXT", "submission/output{n}.txt"),
    *("{other_form}.out", "답{n}.txt", decomposed("답{n}.txt"), "{name}"),
    *("mission{n}_v2.txt", "nypc2021_{n}.txt", "2021-09-30 output{n:02}.txt", "{n}.sol"),
    *("try2_mission{n}.out", "answer{n}_score3.txt", "{name}.7.out"),
]
# In these, name, stem and suffix are those of another answer to the same board.
RIVAL_NAMES = [
    *("{stem} (1){suffix}", "{stem} (2){suffix}", "{stem} - Copy{suffix}", "{stem} copy 2{suffix}"),
    *("{stem}_v2{suffix}", "old/{name}", "{stem}.ans", "{n:05}.out", "best{n}.txt"),
]
# Litter that may lie in any folder, beside the file that name and stem are taken from.
LITTER = [
    *("Thumbs.db", "desktop.ini", ".DS_Store", "{name}:Zone.Identifier", "__MACOSX/._{name}"),
    *("testdata.yaml", "{stem}.desc", "README.md", "solve{n}.py", "main{n}.cpp"),
]
ANSWER_LITTER = [*LITTER, "{stem}.err", "{n}.log"]
# An editor's backup holds an older answer, and is never used.
BACKUPS = ["{name}~", "{name}.bak", "{name}.orig", ".{name}.swp"]


def fill(pattern: str, mission: int, beside: str = "") -> str:
    path = PurePosixPath(beside)
    parts = {"name": path.name, "stem": path.stem, "suffix": path.suffix}
    return pattern.format(n=mission, other_form=in_other_form(path.stem), **parts)


class Answer(NamedTuple):
    mission: int
    path: str
    strength: int
    counts: bool  # or else it must be named


class Folder:
    """Boards, answers and litter. With no trouble, each board has one plainly named answer."""

    def __init__(self, seed: int) -> None:
        self.seed, self.random = seed, random.Random(seed)
        self.files: dict[str, str] = {}
        self.answers: list[Answer] = []
        self.mirror_places = self.random.sample(range(1, WIDTH), WIDTH - 1)
        names = [*PLAIN_NAMES, None]  # None mixes the plain ones
        pattern = names[seed % len(names)]
        # Answers that are named exactly as the boards are need a folder of their own.
        among_boards = self.random.random() < 0.25 and pattern not in ("{name}", None)
        self.answer_folder = "in" if among_boards else "out"
        self.add_boards()
        for mission, board in self.boards.items():
            self.add_answer(mission, pattern or self.random.choice(PLAIN_NAMES), board)
        self.trouble = TROUBLES[seed // 2 % len(TROUBLES)] if seed % 2 else None
        if self.trouble:
            self.trouble(self)
        if self.random.random() < 0.7:
            self.add_litter()

    def add_boards(self) -> None:
        count, pattern = self.random.randint(3, 5), self.random.choice(BOARD_NAMES)
        numbers = self.random.sample(range(1, self.random.choice([count, 12]) + 1), count)
        self.boards = {number: f"in/{fill(pattern, number)}" for number in sorted(numbers)}
        self.files |= {path: board_text(number) for number, path in self.boards.items()}

    def write_answer(self, path: str, mission: int) -> int:
        """Returns the strength. The beam crosses some cells twice, and the mirror's cell once."""
        before = self.mirror_places.pop()
        self.files[path] = f"0 1\n{'.' * before}|{'.' * (WIDTH - before - 1)}{row_end(mission)}\n"
        return 2 * before + 1

    def add_answer(self, mission: int, pattern: str, beside: str = "") -> None:
        path = f"{self.answer_folder}/{fill(pattern, mission, beside)}"
        if path not in self.files:
            counts = mission in self.boards and pattern != "final.txt"
            self.answers.append(Answer(mission, path, self.write_answer(path, mission), counts))

    def remove_answer(self) -> Answer:
        answer = self.answers.pop(self.random.randrange(len(self.answers)))
        del self.files[answer.path]
        return answer

    def add_litter(self) -> None:
        for _ in range(self.random.randint(1, 3)):
            mission, board = self.random.choice(list(self.boards.items()))
            name = fill(self.random.choice(LITTER), mission, board)
            self.files[f"in/{name}"] = "litter\n"
            mission, answer, *_ = self.random.choice(self.answers)
            name = fill(self.random.choice(ANSWER_LITTER), mission, answer)
            self.files[f"{self.answer_folder}/{name}"] = "litter\n"
        if self.random.random() < 0.3:
            backup = fill(self.random.choice(BACKUPS), mission, answer)
            self.write_answer(str(PurePosixPath(answer).with_name(backup)), mission)
        if self.random.random() < 0.3:
            for board in self.boards.values():
                copy = self.answer_folder + board.removeprefix("in")
                self.files.setdefault(copy, self.files[board])

    def strongest(self, mission: int) -> int:
        return max(
            (a.strength for a in self.answers if a.mission == mission and a.counts), default=0
        )

    def save(self, root: Path) -> None:
        for path, text in self.files.items():
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).write_text(text)
        rows = [f"{n},10,1,{self.strongest(n) or 3}\n" for n in self.boards]
        (root / "table.csv").write_text("mission,points,alpha,beta\n" + "".join(rows))

    def listing(self) -> str:
        roles = {path: f"board {mission}" for mission, path in self.boards.items()}
        roles |= {a.path: f"answer to {a.mission}, strength {a.strength}" for a in self.answers}
        return "".join(f"    {p:44} {roles.get(p, 'litter')}\n" for p in sorted(self.files))


def a_rival(folder: Folder) -> None:
    mission, path, *_ = folder.random.choice(folder.answers)
    folder.add_answer(mission, folder.random.choice(RIVAL_NAMES), path)


def several_rivals(folder: Folder) -> None:
    for mission, path, *_ in folder.random.sample(folder.answers, 2):
        for pattern in folder.random.sample(RIVAL_NAMES, 2):
            folder.add_answer(mission, pattern, path)


def a_rival_and_an_unanswered_board(folder: Folder) -> None:
    folder.remove_answer()
    a_rival(folder)


def a_name_with_no_number(folder: Folder) -> None:
    folder.add_answer(folder.remove_answer().mission, "final.txt")


def versions_of_one_answer(folder: Folder) -> None:
    """Only one number differs between these names, but it is not the mission's."""
    while folder.answers:
        mission = folder.remove_answer().mission
    pattern = folder.random.choice(["mission{n}_v%d.txt", "output{n} (%d).txt"])
    for version in (1, 2, 3):
        folder.add_answer(mission, pattern % version)


def each_answer_in_its_own_version(folder: Folder) -> None:
    while folder.answers:
        folder.remove_answer()
    for mission in folder.boards:
        folder.add_answer(mission, f"mission{{n}}_v{folder.random.randint(1, 3)}.txt")


def a_folder_for_each_answer(folder: Folder) -> None:
    while folder.answers:
        folder.remove_answer()
    for mission in folder.boards:
        folder.add_answer(mission, "task{n}/output.txt")


def an_answer_to_no_board(folder: Folder) -> None:
    folder.remove_answer()
    folder.add_answer(99, folder.random.choice(["output{n}.txt", "{n}.out"]))


TROUBLES: list[Callable[[Folder], None]] = [
    *(a_rival, several_rivals, a_rival_and_an_unanswered_board, a_name_with_no_number),
    *(versions_of_one_answer, each_answer_in_its_own_version, an_answer_to_no_board),
    a_folder_for_each_answer,
]


@dataclass
class Report:
    """What one command made of a folder."""

    command: str
    code: int
    words: str  # everything in the report that may name a file
    records: list[dict[str, Any]]  # one for each board that it took, or for each run

    def strengths(self, folder: Folder) -> dict[int, int]:
        return {
            mission: max(r.get("strength") or 0 for r in self.records if r["board"] == board)
            for mission, board in folder.boards.items()
        }

    def names(self, answer: Answer) -> bool:
        """Whether the path stands by itself, with or without the folder of answers before it."""
        top, rest = map(re.escape, answer.path.split("/", 1))
        pattern = rf"(?<![\w/.-])(?<!copy )({top}/)?{rest}(?![\w~]|[.:][A-Za-z])"
        return bool(re.search(pattern, self.words))


def run(root: Path, line: str) -> subprocess.CompletedProcess[str]:
    command = [PROGRAM, *line.split(), "in"]
    return subprocess.run(command, cwd=root, capture_output=True, encoding="utf-8", check=False)


def json_report(root: Path, line: str, records_key: str) -> Report:
    done = run(root, line)
    report = json.loads(done.stdout or "{}")
    records = report.get(records_key, [])
    words = [report.get("message", ""), *(record.get("reason") or "" for record in records)]
    words += [r["board"] for r in records if r.get("verdict") == "error"]
    words += [f"{entry['file']}: {entry['reason']}" for entry in report.get("skipped", [])]
    return Report(line.split()[0], done.returncode, "\n".join(filter(None, words)), records)


def reports_on(folder: Folder) -> list[Report]:
    with tempfile.TemporaryDirectory() as scratch:
        root, answers = Path(scratch), folder.answer_folder
        folder.save(root)
        batch = run(root, f"batch --jobs 1 --time-limit 0 --start {answers}")
        lines = [json.loads(line) for line in batch.stdout.splitlines()]
        return [
            json_report(root, f"missions --json --table table.csv --answers {answers}", "missions"),
            json_report(root, f"judge --json --jobs 1 --answers {answers}", "results"),
            Report("batch", batch.returncode, batch.stderr, lines),
        ]


def silent_losses(folder: Folder, report: Report) -> Iterator[str]:
    for answer in folder.answers:
        if not answer.counts and not report.names(answer):
            yield f"does not name {answer.path}"


def shortfalls(folder: Folder, report: Report) -> Iterator[str]:
    expected = {mission: folder.strongest(mission) for mission in folder.boards}
    if report.strengths(folder) != expected:
        yield f"finds the strengths {report.strengths(folder)}"
    if report.code not in ((0, 3) if report.command == "batch" else (0 in expected.values(),)):
        yield f"exits {report.code}"


def wrong_boards(folder: Folder, report: Report) -> Iterator[str]:
    taken = [record["board"] for record in report.records]
    if sorted(set(taken) if report.command == "judge" else taken) != sorted(folder.boards.values()):
        yield f"takes these for the boards: {taken}"


def wrong_files(folder: Folder, report: Report) -> Iterator[str]:
    """`judge` scores each answer, and `missions` each board's strongest."""
    expected = sorted(
        (folder.boards[a.mission], a.path, a.strength)
        for a in folder.answers
        if a.counts and (report.command == "judge" or a.strength == folder.strongest(a.mission))
    )
    scored = sorted(
        (r["board"], r["answer"], r["strength"]) for r in report.records if r.get("answer")
    )
    if report.command != "batch" and scored != expected:
        yield f"scores {scored}"


class Pairing(unittest.TestCase):
    cases: ClassVar[list[tuple[Folder, list[Report]]]]

    @classmethod
    def setUpClass(cls) -> None:
        cls.cases = [(folder, reports_on(folder)) for folder in map(Folder, SEEDS)]

    def expect_none(self, find: Callable[[Folder, Report], Iterator[str]]) -> None:
        """A failure shows the three smallest folders that have faults."""

        def faults_of(folder: Folder, reports: list[Report]) -> list[str]:
            return [f"{r.command} {fault}" for r in reports for fault in find(folder, r)]

        failed = [case for case in self.cases if faults_of(*case)]
        text = f"in {len(failed)} of {len(self.cases)} folders\n"
        for folder, reports in sorted(failed, key=lambda case: len(case[0].files))[:3]:
            text += f"\nseed {folder.seed}, answers in {folder.answer_folder}:\n{folder.listing()}"
            text += "".join(f"  FAULT: {fault}\n" for fault in faults_of(folder, reports))
            text += "".join(f"  {r.command} (exit {r.code}) said {r.words!r}\n" for r in reports)
        if failed:
            self.fail(text)

    def test_an_answer_that_cannot_count_is_named(self) -> None:
        self.expect_none(silent_losses)

    def test_each_board_gets_its_strongest_answer(self) -> None:
        self.expect_none(shortfalls)

    def test_each_board_is_taken_once_and_litter_is_not(self) -> None:
        self.expect_none(wrong_boards)

    def test_the_report_gives_the_files_that_were_scored(self) -> None:
        self.expect_none(wrong_files)


if __name__ == "__main__":
    unittest.main()
