"""Runs shell commands in a fresh folder, with the programs under test on the PATH."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ["EXACTMIRRORS_PROGRAM"])


def matches(expected: object, found: object) -> bool:
    """An object may have further keys, and a type stands for any value of that type."""
    if isinstance(expected, dict) and isinstance(found, dict):
        return all(key in found and matches(value, found[key]) for key, value in expected.items())
    if isinstance(expected, list) and isinstance(found, list):
        return len(expected) == len(found) and all(map(matches, expected, found))
    if isinstance(expected, type):
        return type(found) is expected
    return expected == found and isinstance(expected, bool) == isinstance(found, bool)


class InFolder(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def output(self, line: str, code: int = 0) -> str:
        """Fails unless the line exits with this code."""
        environment = os.environ | {"PATH": f"{PROGRAM.parent}:{os.environ['PATH']}"}
        done = subprocess.run(
            line, shell=True, cwd=self.folder, env=environment, capture_output=True, text=True
        )
        self.assertEqual(done.returncode, code, f"{line}\n{done.stderr}")
        return done.stdout

    def expect(self, line: str, *objects: object, code: int = 0) -> None:
        """Fails unless the line prints a matching line of JSON for each of the objects."""
        found = [json.loads(text) for text in self.output(line, code).splitlines()]
        self.assertTrue(matches([*objects], found), f"{line}\n{found}\nlacks\n{objects}")
