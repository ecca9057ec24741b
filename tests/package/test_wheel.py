"""The Linux wheel that EXACTMIRRORS_WHEEL names, among other packages and tools."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

WHEEL = Path(os.environ["EXACTMIRRORS_WHEEL"])
EXAMPLE = Path(__file__).parents[2] / "benchmarks/boards/statement/example.txt"
SOLVE = f"""
board = exactmirrors.Board.read({str(EXAMPLE)!r})
print(exactmirrors.solve(board, backend="ilp", presolve=False).strength)
"""


def output_of(*command: str | Path, **variables: str) -> str:
    done = subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def python(target: Path, *words: str | Path) -> str:
    return output_of(sys.executable, *words, PYTHONPATH=str(target))


@pytest.fixture(scope="module")
def target(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """An earlier package has made the folder `bin`, so pip leaves out this one's commands."""
    folder = tmp_path_factory.mktemp("target")
    (folder / "bin").mkdir()
    python(folder, "-m", "pip", "install", "--no-index", "--target", folder, WHEEL)
    return folder


def test_auditwheel_agrees_with_the_tag() -> None:
    """A wheel that pip builds has the tag `linux`, but must need as little of the system."""
    report = " ".join(output_of(sys.executable, "-m", "auditwheel", "show", WHEEL).split())
    found = re.search(r'following platform tag: "(manylinux_\d+_\d+)_(\w+)"', report)
    assert found, report
    assert WHEEL.stem.split("-")[-1] in (f"{found[1]}_{found[2]}", f"linux_{found[2]}")


@pytest.mark.parametrize("modules", ["exactmirrors, gmpy2", "gmpy2, exactmirrors"])
def test_beside_gmpy2(target: Path, modules: str) -> None:
    """Debian's gmpy2 asks for GMP by its usual name, and must get the system's, not the wheel's."""
    program = f"""import {modules}
print(gmpy2.next_prime(5))
print(any(" /usr/lib/" in line and "/libgmp.so" in line for line in open("/proc/self/maps")))"""
    printed = output_of("/usr/bin/python3", "-c", program + SOLVE, PYTHONPATH=str(target))
    assert printed == "7\nTrue\n30\n"


@pytest.mark.parametrize("name", ["libglpk.so.40", "libgmp.so.10", "libltdl.so.7", "libamd.so.2"])
def test_no_library_is_loaded_under_its_usual_name(target: Path, name: str) -> None:
    program = f"""import ctypes, os, exactmirrors
print(ctypes.CDLL(None).dlopen({name.encode()!r}, os.RTLD_NOLOAD | os.RTLD_LAZY))"""
    assert python(target, "-c", program) == "0\n"


def test_the_program_in_a_target_folder(target: Path) -> None:
    answer = target / "answer.txt"
    python(target, "-m", "exactmirrors", "-o", answer, EXAMPLE)
    assert python(target, "-m", "exactmirrors", "check", EXAMPLE, answer) == "valid: strength 30\n"


def test_pyinstaller(target: Path, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    Path("app.py").write_text(f"import exactmirrors{SOLVE}")
    python(target, "-m", "PyInstaller", "app.py")
    assert output_of("dist/app/app") == "30\n"
    assert len(list(Path("dist").rglob("SOURCES"))) == 1
