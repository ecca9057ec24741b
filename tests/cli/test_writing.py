"""No command loses a board, a program or a stronger answer, and each can be repeated."""

import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import tempfile
import unittest
from collections.abc import Iterator
from pathlib import Path
from random import Random

PROGRAM = os.environ["EXACTMIRRORS_PROGRAM"]
BOARDS = Path(__file__).resolve().parents[2] / "benchmarks/boards"
SEEDS = range(3 if "EXACTMIRRORS_FEWER_CASES" in os.environ else 20)
STEPS = 30
TURNS = {"/": lambda dx, dy: (-dy, -dx), "\\": lambda dx, dy: (dy, dx)}


def strength(board: str, entry: list[int], rows: list[str]) -> int:
    """Traces an answer by the rules. It is 0 if the answer is not valid on this board."""
    words = board.split()
    height, width = int(words[0]), int(words[1])
    given, numbers = "".join(words[2 : 2 + height]), list(map(int, words[3 + height :]))
    holes = set(zip(numbers[::2], numbers[1::2], strict=True))
    x, y = entry
    if [len(row) for row in rows] != [width] * height or (x, y) not in holes:
        return 0
    if any(
        b not in ("./\\|-" if a == "?" else a) for a, b in zip(given, "".join(rows), strict=True)
    ):
        return 0
    dx, dy = (x == 0) - (x == 2 * width), (y == 0) - (y == 2 * height)
    length = 0
    while True:
        cell = rows[(y + dy) // 2][(x + dx) // 2]
        if cell in "|-@":
            return length + 1 if cell == ("|" if dx else "-") else 0
        x, y, length = x + dx, y + dy, length + 2
        dx, dy = TURNS[cell](dx, dy) if cell in TURNS else (dx, dy)
        x, y = x + dx, y + dy
        if x in (0, 2 * width) or y in (0, 2 * height):
            return length if (x, y) in holes else 0


def answers_in(text: str) -> Iterator[tuple[list[int], list[str]]]:
    for line in text.splitlines():
        if line.startswith('{"schema"') and (result := json.loads(line)).get("entry"):
            yield result["entry"], result["rows"]
    if found := re.match(r"(\d+) (\d+)\n((?:[-./\\|@]+\n)+)(\n|$)", text):
        yield [int(found[1]), int(found[2])], found[3].split()


def is_board(text: str) -> bool:
    return bool(re.fullmatch(r"\d+ \d+\n([-?./\\|@]+\n)+\d+\n(\d+ \d+\n)*", text))


class InFolder(unittest.TestCase):
    """A folder of boards, answers and programs, as a contestant might have."""

    def setUp(self) -> None:
        self.work = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for folder in "boards", "other":
            (self.work / folder).mkdir()
        for number in 1, 2, 3:
            shutil.copy(BOARDS / f"standins/0{number}.txt", self.work / "boards")
        shutil.copy(BOARDS / "statement/example.txt", self.work / "in.txt")
        shutil.copy(BOARDS / "statement/strength-26.answer", self.work / "mine.ans")
        shutil.copy(BOARDS / "20x20/pillars.txt", self.work / "large.txt")
        self.write("other/1.txt", "3 3\n???\n?@?\n???\n1\n0 1\n")
        self.write("good.sh", f"#!/bin/sh\nexec {shlex.quote(PROGRAM)} -q\n")
        self.write("poor", f"exec {shlex.quote(PROGRAM)} -q --max-mirrors 1\n")
        self.write("notes.txt", "Ideas to try\n")
        (self.work / "a.out").write_bytes(b"\x7fELF\x02\x01\x01\0")
        for name in "good.sh", "poor":
            (self.work / name).chmod(0o755)

    def write(self, name: str, text: str) -> None:
        (self.work / name).write_text(text)

    def read(self, name: str) -> str:
        return (self.work / name).read_text()

    def files(self) -> dict[str, str]:
        paths = (path for path in self.work.rglob("[!.]*") if path.is_file())
        return {str(path.relative_to(self.work)): path.read_text() for path in paths}

    def start(self, line: str) -> subprocess.Popen[str]:
        return subprocess.Popen(
            ["sh", "-c", f"exec {shlex.quote(PROGRAM)} {line}"],
            cwd=self.work,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def expect(self, line: str, code: int, words: str = "") -> str:
        with self.start(line) as process:
            output = process.communicate()[0]
        self.assertEqual(process.returncode, code, f"{line}\n{output}")
        self.assertIn(words, output, line)
        return output

    def strength_in(self, name: str, board: str) -> int:
        return strength(self.read(board), *next(answers_in(self.read(name))))

    def expect_moved(self, line: str, code: int, name: str) -> None:
        before = self.read(name)
        output = self.expect(line, code, f"{name}: what it held is now in ")
        self.assertEqual(self.read(re.findall(rf"now in ({name}\S+)", output)[0]), before)
        self.assertNotEqual(self.read(name), before)


class Cases(InFolder):
    def test_another_kind_of_file_is_refused(self) -> None:
        self.expect("batch -o lines boards", 0)
        self.expect("--certificate proof in.txt", 0)
        self.write("damaged.txt", "2 2\n..\n?x\n")
        self.write("drawn", "   ####\n   # solver\nputs 1\n")
        self.write("traps", "3 1 2 1\n")
        self.expect("export --format lp --out models in.txt", 0)
        self.write("other/manifest.jsonl", '{"version": 1, "name": "my own"}\n')
        before = self.files()
        for line, held in (
            ("judge --run ./poor --shrink boards/*.txt", "a board"),
            ("judge --run ./poor --shrink boards/03.txt boards", "a board"),
            ("judge --run ./good.sh --shrink good.sh boards", "a program"),
            ("judge --run ./poor --shrink poor boards", "a text of another kind"),
            ("judge --run ./poor --shrink other/*.txt boards/*.txt", "a board"),
            ("check -o drawn in.txt mine.ans", "a text of another kind"),
            ("render -o traps in.txt", "a line of numbers"),
            ("lattice -o traps traps", "the input"),
            ("batch -o boards/*.txt", "a board"),
            ("render -o in.txt large.txt", "a board"),
            ("--certificate in.txt large.txt", "a board"),
            ("--certificate mine.ans in.txt", "an answer"),
            ("-o a.out in.txt", "a program or other binary data"),
            ("-o damaged.txt in.txt", "a text of another kind"),
            ("-o proof in.txt", "a certificate"),
            ("count -o mine.ans in.txt", "an answer"),
            ("generate -o mine.ans", "an answer"),
            ("export --format lp -o in.txt large.txt", "a board"),
            ("export --format lp -o models/manifest.jsonl in.txt", "a manifest of exports"),
            ("batch -o models/manifest.jsonl boards", "a manifest of exports"),
            ("export --format lp --out other in.txt", "a text of another kind"),
            ("judge --json --run ./poor -o lines boards", "results of batch"),
            ("missions -o boards/*.txt", "a board"),
        ):
            self.expect(line, 2, f"the output would overwrite {held}")
        for name in "large.txt", "good.sh", "damaged.txt", "mine.ans":
            line = f"check --protocol testlib in.txt mine.ans mine.ans {name}"
            self.expect(line, 3, "the output would overwrite")
        self.assertEqual(self.files(), before)

    def test_a_stronger_answer_to_the_same_question_stays(self) -> None:
        shutil.copy(BOARDS / "50x50/mixed.txt", self.work / "large.txt")
        self.expect("--gap 20 -o weak.txt large.txt", 3)
        for form in "-o best.txt", "--json -o best.json", "-o best.txt --certificate proof":
            self.expect(f"{form} large.txt", 0, "strength 5357")
            before = self.files()
            for limit in "--gap 20", "--time-limit 0 --start weak.txt":
                self.expect(f"-q {form} {limit} large.txt", 3, "left as it is")
                self.assertEqual(self.files(), before)

    def test_proofs_outlast_a_run_that_is_stopped_at_once(self) -> None:
        self.expect("batch -o lines boards", 0)
        self.expect("batch --time-limit 0 -o lines boards", 3, "lines: left as it is")
        self.assertEqual(self.read("lines").count('"optimal"'), 3)
        self.expect("prove --target 31 --json -o no.json in.txt", 1)
        self.expect_moved("prove --target 31 --time-limit 0 --json -o no.json in.txt", 3, "no.json")

    def test_an_undecided_result_gives_way_to_a_verdict_with_a_weaker_beam(self) -> None:
        line = "prove --target 31 --json -o no.json in.txt"
        self.expect(f"{line} --start mine.ans --time-limit 0", 3)
        self.expect_moved(line, 1, "no.json")

    def test_a_weaker_answer_is_replaced(self) -> None:
        names = set(self.files())
        self.write("mine.ans", "Why not this?\r\n" + self.read("mine.ans"))
        self.expect("--start mine.ans -o mine.ans in.txt", 0)
        self.assertEqual(self.strength_in("mine.ans", "in.txt"), 30)
        self.assertEqual(set(self.files()), names)

    def test_an_answer_to_another_question_or_board_is_kept_beside(self) -> None:
        for name, form in ("best.txt", "-q"), ("best.json", "-q --json"):
            self.expect(f"{form} --top 3 -o {name} in.txt", 0)
            self.expect_moved(f"{form} --max-mirrors 1 -o {name} in.txt", 0, name)
            self.assertLess(self.strength_in(name, "in.txt"), 30)
            self.expect_moved(f"{form} -o {name} boards/01.txt", 0, name)
            self.assertEqual(self.strength_in(name, "boards/01.txt"), 18)

    def test_a_list_of_beams_outlasts_a_shorter_one(self) -> None:
        for name, form in ("top.txt", "-q"), ("top.json", "-q --json"):
            self.expect(f"{form} --top 3 -o {name} in.txt", 0)
            self.expect_moved(f"{form} --top 2 -o {name} in.txt", 0, name)

    def test_a_proof_of_something_else_is_kept_beside(self) -> None:
        self.expect("prove --target 31 --certificate proof in.txt", 1)
        self.expect_moved("prove --target 20 --certificate proof in.txt", 0, "proof")
        self.expect_moved("--certificate proof boards/01.txt", 0, "proof")

    def test_an_earlier_board_is_kept_beside(self) -> None:
        self.expect_moved("generate -o in.txt", 0, "in.txt")
        self.expect("judge --run ./poor --shrink small.txt boards/01.txt", 0)
        self.expect_moved("judge --run true --shrink small.txt boards/01.txt", 1, "small.txt")

    def test_results_for_other_boards_are_kept_beside(self) -> None:
        for line in "batch -o lines", "judge --json --run ./poor -o report":
            self.expect(f"{line} boards", 0)
            self.expect_moved(f"{line} in.txt other boards/0[12].txt", 0, line.split()[-1])

    def test_a_folder_of_answers_loses_none_to_another_board(self) -> None:
        self.expect("missions --out ans boards", 1)
        self.expect_moved("missions --out ans other", 1, "ans/output01.txt")
        holes = "".join(f"0 {at}\n6 {at}\n{at} 0\n{at} 6\n" for at in (1, 3, 5))
        self.write("other/1.txt", f"3 3\n???\n???\n???\n12\n{holes}")
        self.expect("missions --out ans boards", 1)
        self.assertTrue(self.strength_in("ans/output01.txt", "other/1.txt"))
        self.expect_moved("missions --out ans other", 1, "ans/output01.txt")
        self.expect("batch --out stored in.txt", 0)
        shutil.copy(self.work / "boards/01.txt", self.work / "in.txt")
        self.expect_moved("batch --out stored in.txt", 0, "stored/in.txt.answer")

    def test_a_folder_of_exports_loses_no_other_file(self) -> None:
        shutil.copy(self.work / "large.txt", self.work / "other/in.txt.trail.lp")
        self.expect_moved("export --format lp --out other in.txt", 0, "other/in.txt.trail.lp")

    def test_kept_answers_outlast_a_poorer_program(self) -> None:
        self.expect("judge --run ./good.sh --keep k boards", 0)
        self.expect("judge -q --run ./poor --keep k boards", 0, "k: for 3 runs, a stronger answer")
        self.assertLess(self.strength_in("k/boards/01.txt.out", "boards/01.txt"), 18)
        self.expect("judge --run 'echo no' --keep k boards", 1)
        self.assertEqual(self.read("k/boards/01.txt.out"), "no\n")
        self.expect("missions --answers k boards", 1, "total 19.0 of 100")

    def test_a_programs_failed_attempts_and_logs_leave_no_copies(self) -> None:
        self.write("row.txt", "1 2\n??\n1\n0 1\n")
        for row in "..", "./", ".|\\ntook 1", ".-":
            self.expect(
                f"judge --run 'printf \"0 1\\n{row}\\n\" | tee /dev/stderr' --keep k row.txt", 1
            )
        self.assertEqual(
            sorted(p.name for p in (self.work / "k").iterdir()), ["row.txt.log", "row.txt.out"]
        )

    def test_every_output_replaces_its_own_kind(self) -> None:
        self.write("fixed.txt", "1 1\n.\n2\n0 1\n2 1\n")
        self.write("open.txt", "1 1\n?\n4\n0 1\n1 0\n1 2\n2 1\n")
        self.write("dark.txt", "1 1\n@\n1\n0 1\n")
        self.write("up.ans", "1 2\n.\n")
        self.write("down.ans", "1 0\n@\n")
        self.write("box", "1 1\n1\n")
        self.write("traps", "3 0\n")
        drawn = ("in.txt", "in.txt mine.ans", "open.txt up.ans", "open.txt down.ans", "large.txt")
        looks = ("", "--ascii", "--color always", "--format svg", "--format html --time-limit 0")
        reports = [
            *(f"render {look} {files}" for look in looks for files in drawn),
            "render in.txt mine.ans --against optimum",
            *(f"{word} {b}" for word in ("count", "explain") for b in ("in.txt", "dark.txt")),
            *("count boards/01.txt", "explain --format svg in.txt", "check open.txt down.ans"),
            *("judge --run ./poor in.txt", "judge --run './poor {seed}' in.txt"),
            *("judge --run ./poor --repeat 21 --save saved in.txt", "compare saved"),
            *(f"compare {form} saved saved" for form in ("", "--json", "--format svg")),
            "missions --run ./poor --out gathered boards",
            *(
                f"{line} {form}"
                for line in (
                    *("check in.txt mine.ans", "missions boards"),
                    "trace fixed.txt",
                )
                for form in ("", "--json")
            ),
        ]
        numbers = ["lattice traps", "trace --format box box"]
        exports = [
            f"export --format {f} --target 3 in.txt" for f in ("cnf", "wcnf", "opb", "lp", "mps")
        ]
        self.expect("judge --run ./poor --repeat 21 --save saved in.txt", 0)
        self.expect("missions --run ./poor --out gathered boards", 1)
        for name, lines in ("report", reports), ("model", exports), ("numbers", numbers):
            names = {*self.files(), name}
            for line in [*lines, lines[0]]:
                for locale in "C", "C.UTF-8":
                    os.environ["LC_ALL"] = locale
                    with self.start(f"{line} -o {name}") as process:
                        self.assertNotIn("overwrite", process.communicate()[0], line)
                    self.assertIn(process.returncode, (0, 1, 3), line)
            self.assertEqual(set(self.files()), names)


# In these, the word after each option of WRITING is written to.
WRITING = ("-o", "--certificate", "--shrink", "--out", "--keep", "--save")
ORDINARY = [
    *("-o best.txt in.txt", "-o best.txt boards/02.txt", "--json -o best.json in.txt"),
    *("--top 3 -o best.txt in.txt", "--max-mirrors 1 -o best.txt in.txt"),
    *("prove --target 9 -o best.txt in.txt", "--certificate proof -o best.txt boards/03.txt"),
    *("--gap 50 -o best.txt large.txt", "--gap 50 --json -o best.json large.txt"),
    *("batch -o lines.jsonl boards/*.txt", "batch --certificates --out stored boards other"),
    *("missions --out answers boards", "missions --certificates --out answers other"),
    *("judge --run ./good.sh --keep kept boards", "judge --run ./poor --keep kept boards"),
    "judge --run ./poor --shrink small.txt --shrink-runs 6 boards/*.txt",
    "judge --run ./poor --shrink bug.txt in.txt other/1.txt --shrink-runs 6",
    "judge --run ./poor --json -o report.json boards/*.txt",
    "judge --run ./good.sh --save saved.json boards/*.txt",
    *("missions --run ./poor --out mine boards", "missions --run ./good.sh --out mine other"),
    *("generate --size 3x3 -o new.txt", "generate --size 3x4 --seed 1 -o new.txt"),
    *("generate --size 3x3 --count 2 --out made", "render -o picture.svg in.txt mine.ans"),
    *("export --format lp -o model.lp in.txt", "check -o verdict in.txt mine.ans"),
    *("export --format lp --out models boards", "export --format opb --out models in.txt other"),
    *("count -o count.txt in.txt", "explain -o why.txt in.txt"),
]


class Sequences(InFolder):
    def slip(self, line: str, random: Random) -> str:
        words = line.split()
        written = random.choice([i + 1 for i, word in enumerate(words) if word in WRITING])
        kind = random.choice(["forgotten", "swapped", "other file", "other file", "limit"])
        if kind == "forgotten":
            del words[written]
        elif kind == "swapped":
            words[written], words[-1] = words[-1], words[written]
        elif kind == "other file":
            words[written] = random.choice([*sorted(self.files()), "boards", "."])
        else:
            words.append(random.choice(["--time-limit 0", "--gap 50", "--max-mirrors 0"]))
        return " ".join(words)

    def strongest(self, boards: list[str]) -> list[int]:
        answers = [answer for text in set(self.files().values()) for answer in answers_in(text)]
        return [max((strength(board, *a) for a in answers), default=0) for board in boards]

    def take_step(self, line: str, random: Random) -> None:
        """Runs the command, and perhaps stops it at any moment. That moment affects no verdict.
        A slip may ask a hard question of the large board, so every command is stopped soon."""
        stop = random.choice([0, 0, 0, 0, signal.SIGINT, signal.SIGKILL])
        seconds = random.uniform(0, 0.04) if stop else 2
        with self.start(line) as process:
            try:
                process.communicate(timeout=seconds)
            except subprocess.TimeoutExpired:
                process.send_signal(stop or signal.SIGINT)
                process.communicate()

    def run_sequence(self, random: Random) -> None:
        own = self.files()
        del own["mine.ans"]
        boards = [text for text in own.values() if is_board(text)]
        kept, best, history = set(own.values()), self.strongest(boards), ""
        for _ in range(STEPS):
            line = random.choice(ORDINARY)
            line = self.slip(line, random) if random.random() < 0.5 else line
            history += f"\n{line}"
            self.take_step(line, random)
            texts, now = set(self.files().values()), self.strongest(boards)
            self.assertEqual(kept - texts, set(), history)
            self.assertTrue(all(map(int.__ge__, now, best)), f"{best} became {now}{history}")
            kept, best = kept | set(filter(is_board, texts)), now

    def test_nothing_is_ever_lost(self) -> None:
        for seed in SEEDS:
            with self.subTest(seed):
                self.setUp()
                self.run_sequence(Random(seed))

    def test_an_ordinary_command_can_be_repeated(self) -> None:
        """The second run succeeds as the first did, and leaves no further file."""
        for line in Random(0).sample(ORDINARY, len(ORDINARY)):
            code = 1 if line.startswith("missions") else 3 if "--gap" in line else 0
            self.expect(line, code)
            names = set(self.files())
            self.expect(line, code)
            self.assertEqual(set(self.files()), names, line)


if __name__ == "__main__":
    unittest.main()
