"""Holds the programs to what a release did with the same command lines.

Usage: test_commands.py FOLDER_OF_PROGRAMS RECORD [--write | --sanitized]

--write fills the record in from a release's own programs; a test never does that.
--sanitized drops --memory-limit, under which a sanitizer cannot map its own memory.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

STORED = Path(__file__).resolve().parent
BOARDS = STORED.parents[1] / "benchmarks/boards"
Case = dict[str, Any]


def keys_of(value: object, path: str) -> set[str]:
    """Each leaf's path and type, and each status's value."""
    if isinstance(value, dict):
        return {key for name, item in value.items() for key in keys_of(item, f"{path}.{name}")}
    if isinstance(value, list):
        return {key for item in value for key in keys_of(item, f"{path}[]")}
    if path.endswith((".status", ".schema")):
        return {f"{path}={value}"}
    if value is None:
        return {path}
    return {path, f"{path}:{'number' if type(value) in (int, float) else type(value).__name__}"}


def json_keys(text: str) -> set[str]:
    objects = [json.loads(line) for line in text.splitlines() if line.startswith('{"')]
    return {key for item in objects for key in keys_of(item, "")}


def keeps(old: str, new: str) -> bool:
    """The same lines, except that a JSON object may have gained keys."""
    if len(old.splitlines()) != len(new.splitlines()):
        return False
    return all(
        json.loads(was).items() <= json.loads(now).items() if was[:1] == "{" else was == now
        for was, now in zip(old.splitlines(), new.splitlines(), strict=True)
    )


def prepare(folder: Path) -> None:
    shutil.copy(BOARDS / "statement/example.txt", folder / "board")
    shutil.copy(BOARDS / "statement/strength-26.answer", folder / "weak")
    shutil.copy(BOARDS / "100x100/pillars.txt", folder / "large")
    (folder / "dark").write_text("1 1\n@\n1\n0 1\n")
    (folder / "bad").write_text("2 2\n?x\n")
    (folder / "invalid").write_text("1 1\n....\n....\n....\n....\n")


def faults_of(case: Case, code: int, output: str) -> list[str]:
    faults = [f"exit {code}, not {case['exit']}"] if code != case["exit"] else []
    if "--json" in case["run"]:
        faults += [f"lost {key}" for key in sorted(set(case["keys"].split()) - json_keys(output))]
    if "output" in case and not keeps(case["output"], output):
        faults.append(f"printed {output!r}, not {case['output']!r}")
    return faults


def main() -> int:
    programs, record = Path(sys.argv[1]).resolve(), Path(sys.argv[2])
    writing = sys.argv[3:] == ["--write"]
    sanitized = sys.argv[3:] == ["--sanitized"]
    cases: list[Case] = json.loads(record.read_text())
    search = f"{programs}:{os.environ['PATH']}"
    environment = {**os.environ, "PATH": search, "STORED": str(STORED), "LC_ALL": "C"}
    failed = False
    with tempfile.TemporaryDirectory() as folder:
        prepare(Path(folder))
        for case in cases:  # in order: some read what earlier ones wrote
            line = re.sub(r"--memory-limit \d{3,}", "", case["run"]) if sanitized else case["run"]
            done = subprocess.run(
                ["sh", "-c", line],
                cwd=folder,
                env=environment,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                encoding="utf-8",
                check=False,
            )
            if writing:
                case["exit"] = done.returncode
                if "--json" in case["run"]:
                    case["keys"] = " ".join(sorted(json_keys(done.stdout)))
                if "output" in case:
                    case["output"] = done.stdout
            for fault in faults_of(case, done.returncode, done.stdout):
                print(f"{case['run']}\n    {fault}")
                failed = True
    if writing:
        record.write_text(json.dumps(cases, indent=1) + "\n")
    return int(failed or not cases)


if __name__ == "__main__":
    sys.exit(main())
