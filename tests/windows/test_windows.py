"""What the Windows programs must do in Windows' own way, and what they must share with Linux's."""

import json
import os
import pty
import re
import shutil
import signal
import subprocess
import tempfile
import time
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any

BOARDS = Path(__file__).resolve().parents[2] / "benchmarks/boards"
BUILD = Path(os.environ["WINDOWS_BUILD"])
WINDOWS = os.environ["EXACTMIRRORS_PROGRAM"]
LINUX = str(Path(os.environ["LINUX_BUILD"], "exactmirrors"))
BOARD, BEST, WEAK = "1 2\n??\n1\n0 1\n", "0 1\n.|\n", "0 1\n|.\n"  # strengths 3 and 1
NO_BEAM = "1 1\n@\n1\n0 1\n"
ENDLESS = BOARDS / "slow/knight.txt"  # no search proves it within a test
CONTROL_C_EXIT = 0xC000013A % 256  # as much of the status as Linux sees


def run(*words: object, code: int = 0, text: str = "") -> str:
    """What the command prints, with its line endings as they are. Standard error comes last."""
    done = subprocess.run([*map(str, words)], input=text.encode(), capture_output=True, check=False)
    printed = (done.stdout + done.stderr).decode()
    assert done.returncode == code, f"{words} gave exit {done.returncode} and\n{printed}"
    return printed


def in_cmd(line: str, code: int = 0) -> str:
    """Runs a line of cmd, to which the program is `exactmirrors`."""
    Path("line.cmd").write_text(f"@{line}\r\n")
    return run("wine", "cmd", "/c", "line.cmd", code=code)


def first_run(command: str, *options: object, code: int = 1) -> Any:
    report = run(WINDOWS, "judge", "-q", "--json", "--run", command, *options, "board", code=code)
    return json.loads(report)["results"][0]


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "waited for a minute in vain"
        time.sleep(0.02)


def holders(mark: str) -> int:
    """How many processes of hold.exe have this last argument."""
    listing = run("ps", "-e", "-o", "args")
    return len(re.findall(rf"^\S*hold(\.exe)? +\d+ {mark} *$", listing, re.MULTILINE))


def on_console(*words: object, until: str) -> str:
    """What Wine's console shows. Ctrl-C is typed once that has `until`."""
    child, screen = pty.fork()
    if child == 0:
        os.environ.pop("TERM", None)
        os.execv(WINDOWS, [WINDOWS, *map(str, words)])
    seen, typed = b"", False
    try:
        while piece := os.read(screen, 4096):
            seen += piece
            if not typed and until.encode() in seen:
                typed = os.write(screen, b"\x03") > 0
    except OSError:  # this is how a terminal ends
        pass
    os.waitpid(child, 0)
    os.close(screen)
    return re.sub(r"\x1b\[(\?25[lh]|K)", "", re.sub(r"\x1b\[1?C", " ", seen.decode()))


class InScratch(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.mkdtemp(prefix="거울 é ")
        self.addCleanup(shutil.rmtree, folder)
        os.chdir(folder)
        for name, text in {"board": BOARD, "best": BEST, "weak": WEAK}.items():
            Path(name).write_text(text)


class Files(InScratch):
    def test_korean_names_and_backslashes(self) -> None:
        Path("판 들/속").mkdir(parents=True)
        Path("판 들/속/거울🔦.txt").write_text(BOARD)
        board = "판 들\\속\\거울🔦.txt"
        run(WINDOWS, board, "-o", ".\\판 들\\답.txt", "--certificate", "증명")
        self.assertEqual(Path("판 들/답.txt").read_bytes(), BEST.encode())
        self.assertIn("optimum is 3", run(f"{WINDOWS}-verify", board, "증명"))
        self.assertIn("없음: cannot open: No such file", run(WINDOWS, ".\\없음", code=2))

    def test_every_spelling_of_a_path_is_one_board(self) -> None:
        Path("판").mkdir()
        Path("판/가").write_text(BOARD)
        whole = "Z:" + str(Path("판/가").resolve()).replace("/", "\\")
        lines = run(WINDOWS, "batch", "-q", "--out", "답\\", "판\\", whole, "판\\..\\판\\가")
        self.assertEqual(len(lines.splitlines()), 1)
        self.assertEqual(Path("답/판/가.answer").read_text(), BEST)
        self.assertIn("optimal on 1 of 1", run(WINDOWS, "judge", "--answers", "답\\", "판\\"))

    def test_wildcards(self) -> None:
        Path("판").mkdir()
        for name in ("가.txt", "나.txt", "다.in"):
            Path("판", name).write_text(BOARD)
        lines = run(WINDOWS, "batch", "-q", "판\\*.txt").splitlines()
        names = sorted(json.loads(line)["board"] for line in lines)
        self.assertEqual(names, ["판\\가.txt", "판\\나.txt"])

    def test_a_file_is_replaced_whole_and_no_input_is(self) -> None:
        Path("older").hardlink_to("weak")
        run(WINDOWS, "board", "-o", "weak")
        self.assertEqual((Path("weak").read_text(), Path("older").read_text()), (BEST, WEAK))
        self.assertIn("overwrite a board", run(WINDOWS, "board", "-o", "BOARD", code=2))
        self.assertIn("overwrite a board", in_cmd("exactmirrors -o board <board", code=2))
        self.assertIn("same place", run(WINDOWS, "board", "-oA", "--certificate", "a", code=2))
        self.assertEqual(Path("board").read_text(), BOARD)

    def test_nul_and_pipes(self) -> None:
        self.assertEqual(run(WINDOWS, "-q", "board", "-o", "NUL"), "")
        self.assertIn("strength 3", in_cmd("exactmirrors -q board | exactmirrors check board -"))

    def test_nothing_beyond_the_systems_libraries(self) -> None:
        system = {"advapi32", "iphlpapi", "kernel32", "msvcrt", "user32", "userenv", "ws2_32"}
        files = [*BUILD.glob("exactmirrors*.exe"), *BUILD.glob("libexactmirrors*.dll")]
        self.assertEqual(len(files), 4)
        for file in files:
            headers = run("x86_64-w64-mingw32-objdump", "-p", file)
            self.assertLessEqual(set(re.findall(r"dll name: (.*)\.dll", headers.lower())), system)

    def test_the_library_exports_what_linuxs_does(self) -> None:
        headers = run("x86_64-w64-mingw32-objdump", "-p", BUILD / "libexactmirrors.dll")
        exported = set(re.findall(r"^\t\[ *\d+\] (\w+)$", headers, re.MULTILINE))
        symbols = run("nm", "-D", "--defined-only", Path(LINUX).with_name("libexactmirrors.so"))
        self.assertEqual(exported, set(re.findall(r"\w+$", symbols, re.MULTILINE)))


class Console(InScratch):
    def test_letters_and_colour(self) -> None:
        self.assertIn("없음: cannot open", on_console(".\\없음", until="never"))
        picture = on_console("render", "board", "best", until="never")
        self.assertIn("┃", picture)
        self.assertRegex(picture, r"\[0;1;3\dm")

    def test_ctrl_c_keeps_the_best_answer(self) -> None:
        shown = on_console(ENDLESS, "-o", "answer", until="gap")
        strength = re.search(r"feasible: strength (\d+)", shown)
        assert strength, shown
        self.assertEqual(run(LINUX, "check", ENDLESS, "answer"), f"valid: strength {strength[1]}\n")

    def test_ctrl_c_is_passed_on_in_the_exit_code(self) -> None:
        with subprocess.Popen([WINDOWS, "-q", ENDLESS, "-o", "answer"]) as process:
            wait_until(Path("answer").exists)
            process.send_signal(signal.SIGINT)
        self.assertEqual(process.returncode, CONTROL_C_EXIT)

    def test_ctrl_c_ends_a_batch_with_its_best_answers(self) -> None:
        shutil.copy(ENDLESS, "endless")
        on_console(
            "batch", "-v", "--jobs", "2", "--out", "out", "board", "endless", until="optimal"
        )
        self.assertIn("strength 3", run(LINUX, "check", "board", "out/board.answer"))


class Judging(InScratch):
    def test_the_command_is_cmds(self) -> None:
        Path("가 나").write_text(BEST)
        for command in ('cat "가 나"', "type best", "(echo 0 1& echo .^|)", '"exactmirrors" -q'):
            self.assertEqual(first_run(command, code=0)["verdict"], "optimal", command)
        self.assertEqual(first_run("cat best >NUL & cat *eak", code=1)["verdict"], "crash")

    def test_a_program_is_named_with_slashes(self) -> None:
        for folder in (".", "build", "내 것 & 네 것"):
            Path(folder).mkdir(exist_ok=True)
            shutil.copy(BUILD / "tests/windows/for-windows/cat.exe", folder)
        Path("1").write_text(BEST)
        for command in (
            "./cat best",
            "./cat {seed}",
            "build/cat.exe best",
            '"./내 것 & 네 것/cat" best',
            "cd build && ../cat ../best",
            "./cat best|build/cat",
        ):
            self.assertEqual(first_run(command, code=0)["verdict"], "optimal", command)

    def test_arguments_keep_their_slashes(self) -> None:
        first_run('echo a/b "& c/d" ^& e/f>seen& cat best', code=0)
        self.assertEqual(Path("seen").read_text(), 'a/b "& c/d" & e/f\n')

    def test_a_command_that_cannot_start_is_never_right(self) -> None:
        """With no beam, a program is right to print nothing and exit 1."""
        Path("board").write_text(NO_BEAM)
        for command in ("absent", "./absent", "absent/cat", "./absent 2>NUL"):
            self.assertEqual(first_run(command)["verdict"], "crash", command)
        for command in ("exactmirrors", "cat absent 2>NUL", "exit 1"):
            self.assertEqual(first_run(command, code=0)["verdict"], "optimal", command)

    def test_a_shell_that_exits_1_for_such_a_command(self) -> None:
        """Wine's cmd takes `./` and exits 9009, so `refuse` stands in for Windows' own."""
        Path("board").write_text(NO_BEAM)
        line = 'set ComSpec=refuse.exe& exactmirrors judge -q --json --run "{}" board'
        for command, given in {
            "./a b/c": r".\a b/c",
            "( @a/b)&& c/d e/f|g/h>i/j": r"( @a\b)&& c\d e/f|g\h>i/j",
        }.items():
            result = json.loads(in_cmd(line.format(command), code=1))["results"][0]
            self.assertEqual(result["verdict"], "crash")
            self.assertIn("exit code 127", result["reason"])
            self.assertIn(given, result["reason"])

    def test_the_input_is_plain(self) -> None:
        first_run("cat >seen & cat best", code=0)
        self.assertEqual(Path("seen").read_bytes(), BOARD.encode())

    def test_failures_have_their_reasons(self) -> None:
        self.assertIn("0xC0000005 (access violation)", first_run("cat best & crash")["reason"])
        self.assertEqual(first_run("cat best & exit 3")["reason"], "exit code 3")
        self.assertIn("absent", first_run("absent")["reason"])
        self.assertEqual(first_run("true")["verdict"], "missing")
        self.assertEqual(first_run("yes")["verdict"], "flood")

    def test_memory_is_measured_and_limited(self) -> None:
        within = first_run("hold 200 0.3 & cat best", "--memory-limit", 400, code=0)
        self.assertTrue(200 <= within["memory_mb"] <= 250, within)
        self.assertEqual(first_run("hold 200 100", "--memory-limit", 100)["verdict"], "memory")

    def test_children_are_ended_and_not_waited_for(self) -> None:
        first_run("detach hold 0 101 & cat best", code=0)
        self.assertEqual(holders("101"), 0)
        late = first_run("detach hold 0 102 & hold 0 102", "--time-limit", 1)
        self.assertEqual((late["verdict"], holders("102")), ("timeout", 0))

    def test_the_command_does_not_outlive_the_judge(self) -> None:
        words = ["judge", "--time-limit", "inf", "--run", "detach hold 0 103 & hold 0 103", "board"]
        for number in (signal.SIGINT, signal.SIGKILL):
            with subprocess.Popen([WINDOWS, *words], stdout=subprocess.DEVNULL) as process:
                wait_until(lambda: holders("103") == 2)
                process.send_signal(number)
            wait_until(lambda: holders("103") == 0)

    def test_a_failing_board_is_shrunk(self) -> None:
        run(WINDOWS, "judge", "--run", "crash", "--shrink", "작은.txt", "board", code=1)
        self.assertEqual(Path("작은.txt").read_text().split()[:2], ["1", "1"])

    def test_versions_are_ranked_and_their_answers_gathered(self) -> None:
        Path("1.in").write_text(BOARD)
        Path("table").write_text("mission,points,alpha,beta\n1,5,2,9\n")
        for name in ("weak", "best", "weak"):
            run(WINDOWS, "judge", "--run", f"cat {name}", "--save", f"{name}.json", "board")
            words = "--table", "table", "--run", f"cat {name}", "--out", "답", "1.in"
            run(WINDOWS, "missions", *words, code=1)
        ranking = json.loads(run(WINDOWS, "compare", "--json", "weak.json", "best.json"))["ranking"]
        self.assertEqual([row["command"] for row in ranking], ["cat best", "cat weak"])
        self.assertEqual([path.name for path in Path("답").glob("o*")], ["output01.txt"])
        self.assertEqual(Path("답/output01.txt").read_text(), Path("best").read_text())

    def test_the_drawing_command_runs_as_printed(self) -> None:
        Path("a & b").write_text(BOARD)
        table = run(WINDOWS, "judge", "--run", "cat weak", "--keep", "kept", "a & b")
        drawn = run(WINDOWS, "render", "board", "weak", "--against", "optimum")
        self.assertEqual(
            in_cmd(table.splitlines()[-1]).split("optimal:")[0], drawn.split("optimal:")[0]
        )


class BesideLinux(InScratch):
    def test_the_stand_ins_score_100(self) -> None:
        for backend in ("auto", "sat", "ilp"):
            report = run(
                WINDOWS, "missions", "-q", "--json", "--backend", backend, BOARDS / "standins"
            )
            self.assertEqual(json.loads(report)["total"], 100, backend)

    def test_each_verifies_the_others_certificates(self) -> None:
        shutil.copytree(BOARDS / "hard", "hard")
        for maker, checker in ((WINDOWS, LINUX), (LINUX, WINDOWS)):
            lines = run(maker, "batch", "-q", "--certificates", "--out", "out", "hard").splitlines()
            self.assertGreater(len(lines), 5)
            for result in map(json.loads, lines):
                board, claim = result["board"], f"--expect-optimum={result['strength']}"
                run(f"{checker}-verify", claim, board, f"out/{board}.cert")
            shutil.rmtree("out")

    def test_each_resumes_the_others_batch(self) -> None:
        run(LINUX, "generate", "--size", "5x6", "--count", 8, "--out", "판/속")
        for out, first, second in (("a", WINDOWS, LINUX), ("b", LINUX, WINDOWS)):
            run(
                first, "batch", "--certificates", "--out", out, *sorted(Path("판/속").iterdir())[:5]
            )
            summary = run(second, "batch", "--certificates", "--verify", "--out", out, "판")
            self.assertIn("8 boards: 8 optimal, 5 reused", summary)

    def test_generated_boards_and_exports_are_the_same_bytes(self) -> None:
        for out, program in (("linux", LINUX), ("windows", WINDOWS)):
            run(program, "generate", "--family", "all", "--count", 20, "--out", out)
            for form in ("wcnf", "opb", "lp", "mps"):
                run(
                    program,
                    "export",
                    "--format",
                    form,
                    BOARDS / "hard/1.txt",
                    "-o",
                    f"{out}/{form}",
                )
        self.assertGreater(len(list(Path("linux").iterdir())), 100)
        run("diff", "-r", "linux", "windows")


if __name__ == "__main__":
    unittest.main()
