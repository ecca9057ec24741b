"""Usage: tidy.py BUILD PASSED JOBS FILE...

Runs clang-tidy on the files, as BUILD compiles them. A pass is recorded in the folder PASSED, and
the file is not checked again until something changes that the verdict depends on.
"""

import hashlib
import json
import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

SCRIPT = Path(__file__).resolve()


def included_files(command: str) -> list[Path]:
    words = shlex.split(command)
    output = words.index("-o")
    listing = [*words[:output], *words[output + 2 :], "-M"]
    rule = subprocess.run(listing, capture_output=True, text=True, check=False).stdout
    return [Path(word) for word in shlex.split(rule.replace("\\\n", " "))[1:]]


def key(build: Path, file: Path) -> str | None:
    """Returns a name for all that the verdict depends on, or None if that cannot be listed.

    Whole files count, since clang-tidy also reads the comments and macros that preprocessing drops.
    The checkout's own path does not count.
    """
    entries = json.loads((build / "compile_commands.json").read_text())
    commands = [entry["command"] for entry in entries if Path(entry["file"]) == file]
    files = [path for command in commands for path in included_files(command)]
    if not files:
        return None
    files += [SCRIPT, *filter(Path.exists, (folder / ".clang-tidy" for folder in file.parents))]
    program = Path(shutil.which("clang-tidy") or "clang-tidy").resolve()
    parts = [f"{program} {program.stat().st_mtime}", *commands]
    parts += [f"{path} {hashlib.sha256(path.read_bytes()).hexdigest()}" for path in files]
    return hashlib.sha256("\n".join(parts).replace(str(SCRIPT.parents[1]), "").encode()).hexdigest()


def passes(build: Path, passed: Path, file: Path) -> bool:
    name = key(build, file)
    if name and (passed / name).exists():
        return True
    command = ["clang-tidy", "--quiet", "-p", str(build), str(file)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        # One write keeps the findings of parallel runs apart.
        sys.stdout.write(done.stdout + done.stderr)
    elif name and name == key(build, file):  # The file may have been edited in the meantime.
        (passed / name).touch()
    return done.returncode == 0


def main(build: str, passed: str, jobs: str, *files: str) -> int:
    Path(passed).mkdir(parents=True, exist_ok=True)
    check = partial(passes, Path(build), Path(passed))
    with ThreadPoolExecutor(int(jobs)) as pool:
        verdicts = list(pool.map(check, (Path(file).resolve() for file in files)))
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
