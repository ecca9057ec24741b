"""The scripts' cache must save work, and never hide a change or hand out half a result."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SCRIPTS = Path(__file__).resolve().parents[2] / "scripts"
UNSAFE_MACRO = "#define TWICE(x) x * 2"


class InFolder(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()


class Folders(InFolder):
    def start(self, body: str, argument: str = "a") -> "subprocess.Popen[str]":
        script = f'source "$0"; fill() {{ echo >>runs; {body}; }}; cached entry fill {argument}'
        return subprocess.Popen(
            ["bash", "-c", script, SCRIPTS / "common.sh"],
            cwd=self.folder,
            env=os.environ | {"EXACTMIRRORS_CACHE": "cache"},
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )

    def cached(self, body: str, argument: str = "a") -> str:
        return self.start(body, argument).communicate()[0].strip()

    def runs(self) -> int:
        return len((self.folder / "runs").read_text())

    def test_the_key_is_the_function_and_its_arguments(self) -> None:
        calls = [("true", "a"), ("true", "a"), ("true", "b"), (":", "a")]
        self.assertEqual((len({self.cached(*call) for call in calls}), self.runs()), (3, 3))

    def test_a_killed_run_leaves_nothing_that_counts(self) -> None:
        body = '[[ -e killed ]] || { touch killed "$1/half"; kill -KILL $BASHPID; }'
        self.assertEqual(self.cached(body), "")
        self.assertEqual([file.name for file in Path(self.cached(body)).iterdir()], [".complete"])

    def test_a_failed_run_is_repeated(self) -> None:
        self.assertEqual([self.cached("false; true") for _ in range(2)], ["", ""])
        self.assertEqual(self.runs(), 2)

    def test_runs_at_once_fill_it_once(self) -> None:
        processes = [self.start('sleep 0.2; echo whole >"$1/file"') for _ in range(4)]
        for process in processes:
            self.assertEqual(Path(process.communicate()[0].strip(), "file").read_text(), "whole\n")
        self.assertEqual(self.runs(), 1)


class Verdicts(InFolder):
    def passes(self, header: str, flags: str = "", check: str = "macro-parentheses") -> bool:
        """Each call makes a new checkout."""
        root = Path(tempfile.mkdtemp(dir=self.folder))
        (root / "scripts").mkdir()
        script = shutil.copy(SCRIPTS / "tidy.py", root / "scripts")
        source = root / "a.c"
        source.write_text('#include "a.h"\n')
        (root / "a.h").write_text(f"{header}\n")
        settings = {
            "Checks": f"bugprone-{check}",
            "WarningsAsErrors": "*",
            "HeaderFilterRegex": ".",
        }
        (root / ".clang-tidy").write_text(json.dumps(settings))
        command = f"cc {flags} -o a.o -c {source}"
        entry = {"directory": str(root), "file": str(source), "command": command}
        (root / "compile_commands.json").write_text(json.dumps([entry]))
        words = [sys.executable, script, root, self.folder / "passed", "1", source]
        return subprocess.run(words, capture_output=True, check=False).returncode == 0

    def test_checkouts_share_a_pass(self) -> None:
        self.assertTrue(self.passes("") and self.passes(""))
        self.assertEqual(len(list((self.folder / "passed").iterdir())), 1)

    def test_a_comment_in_a_header_counts(self) -> None:
        self.assertTrue(self.passes(f"{UNSAFE_MACRO} // NOLINT"))
        self.assertFalse(self.passes(UNSAFE_MACRO) or self.passes(UNSAFE_MACRO))

    def test_the_flags_count(self) -> None:
        header = f"#ifdef UNSAFE\n{UNSAFE_MACRO}\n#endif"
        self.assertTrue(self.passes(header))
        self.assertFalse(self.passes(header, "-DUNSAFE"))

    def test_the_settings_count(self) -> None:
        self.assertTrue(self.passes(UNSAFE_MACRO, check="branch-clone"))
        self.assertFalse(self.passes(UNSAFE_MACRO))
